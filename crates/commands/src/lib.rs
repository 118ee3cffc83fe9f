//! What the pages can call. Tauri carries the calls in the app, and HTTP in `cargo xtask serve`.

mod saving;

use std::io;
use std::path::PathBuf;

use checkup::FindingId;
use chrono::NaiveDate;
use engine::{Action, AdminPage, Choice, Connection, Engine, Problem, Surface};
use paint::Report;
use places::Place;
use scenes::Target;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use settings::SiteId;
use tokio::runtime::Handle;

use crate::saving::{ExportFormat, Sharing};

type Result<T> = std::result::Result<T, Problem>;

/// What only the program around a page can do. A choice is `None` if the user cancels.
pub trait Host {
    /// In shares of the page's width and height.
    fn pointer(&self) -> Option<[f32; 2]>;
    fn screen_size(&self) -> Option<[u32; 2]>;
    /// Offers files with these extensions first.
    fn choose_file(&self, title: &str, extensions: &[&str]) -> Result<Option<PathBuf>>;
    /// Where to save a file of the kind that `name` ends in.
    fn choose_path(&self, title: &str, name: &str) -> Result<Option<PathBuf>>;
    fn choose_folder(&self, title: &str) -> Result<Option<PathBuf>>;
    fn close_window(&self);
    fn open_in_browser(&self, url: &str) -> io::Result<()>;
    fn starts_at_login(&self) -> Result<bool>;
    fn set_start_at_login(&self, on: bool) -> Result<()>;
    /// Its version.
    fn webview(&self) -> &str;
}

pub enum Reply {
    Json(String),
    Bytes(Vec<u8>),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Command {
    Pull {
        report: Report,
    },
    Overview {},
    /// Answers with anything that the user should be told although it worked.
    Act {
        action: Action,
    },
    Thumbnail {
        site: SiteId,
    },
    Sample {
        choice: Choice,
    },
    IsOnTrunk {
        x: f32,
        y: f32,
    },
    Progress {},
    ChooseDataFile {},
    /// Towns that begin as `typed` does or, without it, every time zone.
    Places {
        typed: Option<String>,
    },
    /// Saves the preview at the size of the screen. Answers with the path, unless cancelled.
    SavePicture {},
    OpenApprovalPage {
        connection: Connection,
    },
    /// Answers like `Act` once the user has approved, or with nothing if the password has to be pasted.
    SignInByApproval {
        connection: Connection,
    },
    /// The page names a site and not an address, so that it cannot have anything else opened.
    OpenSite {
        site: SiteId,
        finding: Option<FindingId>,
        page: Option<AdminPage>,
    },
    Strips {
        sites: Vec<SiteId>,
    },
    History {
        site: SiteId,
    },
    ImportSites {},
    /// Answers with the path, unless cancelled.
    ExportSites {
        format: ExportFormat,
    },
    /// Opens the folder of the file that was last saved.
    ShowInFolder {},
    Life {
        site: SiteId,
    },
    PictureOn {
        site: SiteId,
        day: NaiveDate,
    },
    SaveClip {
        site: SiteId,
        format: clip::Format,
        seconds: f32,
    },
    /// A small one.
    SharePreview(Sharing),
    /// At its full size, for the clipboard.
    SharePicture(Sharing),
    SaveToShare(Sharing),
    SaveCovers {
        site: SiteId,
    },
    CloseWindow {},
    Reliability {
        site: SiteId,
    },
    StartsAtLogin {},
    SetStartAtLogin {
        on: bool,
    },
    Diagnostics {},
}

/// It blocks, and is for one of Tokio's blocking threads. `surface` is `None` for a page that has been
/// replaced.
pub fn answer(
    engine: &Engine,
    host: &impl Host,
    surface: Option<Surface>,
    name: &str,
    arguments: Value,
) -> Result<Reply> {
    let runtime = Handle::current();
    let act = |action| -> Result<Vec<String>> {
        Ok(runtime.block_on(engine.act(action))?.iter().map(ToString::to_string).collect())
    };
    let open = |url: &str| {
        let explain =
            |_| Problem::new(format!("No browser could be started. Open this page: {url}"));
        host.open_in_browser(url).map_err(explain)
    };
    match serde_json::from_value(json!({ name: arguments })).map_err(Problem::new)? {
        Command::Pull { report } => {
            let bytes = surface.and_then(|surface| {
                if engine.wants_pointer(&surface) {
                    engine.point(&surface, host.pointer());
                }
                engine.pull(&surface, &report)
            });
            bytes.map(Reply::Bytes).ok_or_else(|| Problem::new("This window has been closed."))
        }
        Command::Overview {} => reply(engine.overview()),
        Command::Act { action } => reply(act(action)?),
        Command::Thumbnail { site } => Ok(Reply::Bytes(engine.thumbnail(&site)?)),
        Command::Sample { choice } => Ok(Reply::Bytes(engine.sample(choice)?)),
        Command::IsOnTrunk { x, y } => {
            reply(engine.hit(&Surface::Preview, [x, y]) == Some(Target::Trunk))
        }
        Command::Progress {} => reply(engine.progress()),
        Command::ChooseDataFile {} => {
            let path = host.choose_file("Choose a data file", &["csv", "tsv", "txt"])?;
            reply(path.map(|path| engine.show_data_file(&path)).transpose()?)
        }
        Command::Places { typed: Some(typed) } => reply(Place::suggestions(&typed)),
        Command::Places { typed: None } => reply(Place::names()),
        Command::SavePicture {} => reply(saving::picture(engine, host)?),
        Command::OpenApprovalPage { connection } => {
            open(&runtime.block_on(engine.approval_page(connection))?).and_then(reply)
        }
        Command::SignInByApproval { connection } => {
            let approval = runtime.block_on(engine.begin_approval(connection.clone()))?;
            open(&approval.page)?;
            let add = |credentials| act(Action::Add { connection, credentials: Some(credentials) });
            reply(approval.wait()?.map(add).transpose()?)
        }
        Command::OpenSite { site, page: Some(page), .. } => {
            open(&engine.admin_link(&site, page)?).and_then(reply)
        }
        Command::OpenSite { site, finding, .. } => {
            open(&engine.link(&site, finding)?).and_then(reply)
        }
        Command::Strips { sites } => {
            let strips = sites.iter().map(|site| Ok(engine.library().strip(site)?));
            reply(strips.collect::<Result<Vec<_>>>()?)
        }
        Command::History { site } => reply(engine.library().history(&site)?),
        Command::ImportSites {} => {
            let path = host.choose_file("Import sites", &["csv", "tsv", "txt", "json"])?;
            reply(path.map(|path| runtime.block_on(engine.import(path))).transpose()?)
        }
        Command::ExportSites { format } => reply(saving::export(engine, host, format)?),
        Command::ShowInFolder {} => saving::show_in_folder(host).and_then(reply),
        Command::Life { site } => reply(runtime.block_on(engine.lifetime(site))?),
        Command::PictureOn { site, day } => Ok(Reply::Bytes(engine.picture_on(&site, day)?)),
        Command::SaveClip { site, format, seconds } => {
            reply(saving::clip(engine, host, &site, format, seconds)?)
        }
        Command::SharePreview(sharing) => sharing.preview(engine, host).map(Reply::Bytes),
        Command::SharePicture(sharing) => sharing.picture(engine, host).map(Reply::Bytes),
        Command::SaveToShare(sharing) => reply(sharing.save(engine, host)?),
        Command::SaveCovers { site } => reply(saving::covers(engine, host, &site)?),
        Command::CloseWindow {} => {
            host.close_window();
            reply(())
        }
        Command::Reliability { site } => reply(engine.library().reliability(&site)?),
        Command::StartsAtLogin {} => reply(host.starts_at_login()?),
        Command::SetStartAtLogin { on } => host.set_start_at_login(on).and_then(reply),
        Command::Diagnostics {} => reply(engine.diagnostics(host.webview())),
    }
}

fn reply(value: impl Serialize) -> Result<Reply> {
    serde_json::to_string(&value).map(Reply::Json).map_err(Problem::new)
}
