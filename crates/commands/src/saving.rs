//! Commands that ask where to save something, and save it. Each answers with the path, unless cancelled.

use std::path::{Path, PathBuf};

use engine::{Engine, Problem};
use parking_lot::Mutex;
use scenes::{Shape, Size};
use serde::Deserialize;
use settings::SiteId;
use tokio::runtime::Handle;

use crate::{Host, Result};

/// The longer side of a picture that the window shows before it is saved.
const PREVIEW_PX: u32 = 640;

/// Kept here so that a page can have this folder opened, and no other.
static LAST_FOLDER: Mutex<Option<PathBuf>> = Mutex::new(None);

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ExportFormat {
    Csv,
    Json,
}

/// A picture of one site's tree.
#[derive(Deserialize)]
pub(crate) struct Sharing {
    site: SiteId,
    shape: Shape,
    card: bool,
}

impl Sharing {
    pub fn picture(&self, engine: &Engine, host: &impl Host) -> Result<Vec<u8>> {
        Ok(engine.picture_to_share(&self.site, self.shape.size(screen_size(host)?), self.card)?)
    }

    pub fn preview(&self, engine: &Engine, host: &impl Host) -> Result<Vec<u8>> {
        let full = self.shape.size(screen_size(host)?).pixels();
        let small = (full * PREVIEW_PX / full.max_element()).max([1; 2].into());
        let size = Size::new(small.x, small.y).map_err(Problem::new)?;
        Ok(engine.picture_to_share(&self.site, size, self.card)?)
    }

    pub fn save(&self, engine: &Engine, host: &impl Host) -> Result<Option<String>> {
        save(host, "Save picture", &file_name(engine, &self.site, "png")?, || {
            self.picture(engine, host)
        })
    }
}

pub(crate) fn clip(
    engine: &Engine,
    host: &impl Host,
    site: &SiteId,
    format: clip::Format,
    seconds: f32,
) -> Result<Option<String>> {
    format.check_available().map_err(Problem::new)?;
    let name = file_name(engine, site, format.extension())?;
    let Some(mut path) = host.choose_path("Save as a clip", &name)? else { return Ok(None) };
    if clip::Format::of(&path).is_err() {
        path.add_extension(format.extension());
    }
    let is_whole = Handle::current().block_on(engine.save_clip(site, seconds, &path))?;
    Ok(is_whole.then(|| saved(&path)))
}

pub(crate) fn covers(engine: &Engine, host: &impl Host, site: &SiteId) -> Result<Option<String>> {
    let Some(folder) = host.choose_folder("Save covers in")? else { return Ok(None) };
    Handle::current().block_on(engine.save_covers(site, &folder))?;
    Ok(Some(saved(&folder)))
}

/// After the site's address.
fn file_name(engine: &Engine, site: &SiteId, extension: &str) -> Result<String> {
    let settings = engine.library().settings()?;
    let label = settings.site(site).map_or("tree".into(), |site| site.address.label());
    Ok(format!("{}.{extension}", label.replace(|it: char| !it.is_alphanumeric(), "-")))
}

pub(crate) fn picture(engine: &Engine, host: &impl Host) -> Result<Option<String>> {
    let size = screen_size(host)?;
    save(host, "Save as picture", "living-tree.png", || Ok(engine.picture(size)))
}

pub(crate) fn export(
    engine: &Engine,
    host: &impl Host,
    format: ExportFormat,
) -> Result<Option<String>> {
    let library = engine.library();
    let name = |extension| format!("sites-{}.{extension}", library.now().date_naive());
    match format {
        ExportFormat::Csv => save(host, "Save a report", &name("csv"), || Ok(library.report()?)),
        ExportFormat::Json => save(host, "Export sites", &name("json"), || Ok(library.export()?)),
    }
}

pub(crate) fn show_in_folder(host: &impl Host) -> Result<()> {
    let folder = LAST_FOLDER.lock().clone().ok_or(Problem::new("Nothing has been saved yet."))?;
    let folder = folder.display().to_string();
    host.open_in_browser(&folder).map_err(|_| Problem::new(format!("Cannot open {folder}.")))
}

fn screen_size(host: &impl Host) -> Result<Size> {
    let [width, height] = host.screen_size().unwrap_or([1920, 1080]);
    Size::new(width, height).map_err(Problem::new)
}

fn save(
    host: &impl Host,
    title: &str,
    name: &str,
    make: impl FnOnce() -> Result<Vec<u8>>,
) -> Result<Option<String>> {
    let Some(path) = host.choose_path(title, name)? else { return Ok(None) };
    let explain = |error| Problem::new(format!("Cannot write {}: {error}", path.display()));
    settings::replace_file(&path, &make()?).map_err(explain)?;
    Ok(Some(saved(&path)))
}

fn saved(path: &Path) -> String {
    *LAST_FOLDER.lock() = if path.is_dir() { Some(path) } else { path.parent() }.map(Into::into);
    path.display().to_string()
}
