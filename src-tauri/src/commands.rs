//! What the pages can call. `build.rs` and `capabilities` say which page may call what.

use checkup::FindingId;
use engine::{Action, Connection, Overview, Problem, Surface};
use paint::Report;
use places::Place;
use scenes::{Size, Target};
use settings::{Reliability, SiteId};
use tauri::ipc::{Invoke, Response};
use tauri::{AppHandle, Manager, Window, command};
use tauri_plugin_dialog::DialogExt;

use crate::handle::engine;
use crate::windows::surface_of;
use crate::{browser, login};

type Result<T> = std::result::Result<T, Problem>;

pub fn handler() -> impl Fn(Invoke) -> bool {
    tauri::generate_handler![
        pull,
        overview,
        act,
        thumbnail,
        is_on_trunk,
        progress,
        choose_data_file,
        places,
        save_picture,
        open_approval_page,
        sign_in_by_approval,
        open_site,
        reliability,
        starts_at_login,
        set_start_at_login,
        diagnostics,
    ]
}

/// Keeps slow work off both the event loop and the threads that poll.
async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tauri::async_runtime::spawn_blocking(work).await.map_err(Problem::new)
}

#[command]
async fn pull(app: AppHandle, window: Window, report: Report) -> Result<Response> {
    let bytes = blocking(move || {
        let (engine, surface) = (engine(&app), surface_of(&app, window.label())?);
        if engine.wants_pointer(&surface) {
            engine.point(&surface, pointer_in(&window));
        }
        engine.pull(&surface, &report)
    })
    .await?;
    bytes.map(Response::new).ok_or_else(|| Problem::new("This window has been closed."))
}

/// Wayland always answers with the origin. The garden ignores a pointer that never moves.
fn pointer_in(window: &Window) -> Option<[f32; 2]> {
    let (pointer, corner) = (window.cursor_position().ok()?, window.inner_position().ok()?);
    let size = window.inner_size().ok()?.cast::<f32>();
    Some([
        (pointer.x as f32 - corner.x as f32) / size.width,
        (pointer.y as f32 - corner.y as f32) / size.height,
    ])
}

#[command]
async fn overview(app: AppHandle) -> Overview {
    engine(&app).overview()
}

/// Answers with anything that the user should be told although it worked.
#[command]
async fn act(app: AppHandle, action: Action) -> Result<Vec<String>> {
    Ok(engine(&app).act(action).await?.iter().map(ToString::to_string).collect())
}

#[command]
async fn thumbnail(app: AppHandle, site: SiteId) -> Result<Response> {
    Ok(Response::new(blocking(move || engine(&app).thumbnail(&site)).await??))
}

#[command]
async fn is_on_trunk(app: AppHandle, x: f32, y: f32) -> Result<bool> {
    blocking(move || engine(&app).hit(&Surface::Preview, [x, y]) == Some(Target::Trunk)).await
}

#[command]
async fn progress(app: AppHandle) -> Result<Option<f32>> {
    blocking(move || engine(&app).progress()).await
}

#[command]
async fn choose_data_file(app: AppHandle, window: Window) -> Result<()> {
    let dialog = app.dialog().file().set_parent(&window).set_title("Choose a data file");
    let dialog =
        dialog.add_filter("Tables", &["csv", "tsv", "txt"]).add_filter("All files", &["*"]);
    blocking(move || match dialog.blocking_pick_file() {
        Some(choice) => {
            Ok(engine(&app).show_data_file(&choice.into_path().map_err(Problem::new)?)?)
        }
        None => Ok(()),
    })
    .await?
}

#[command]
async fn places() -> Vec<&'static str> {
    Place::names()
}

/// Saves the preview at the size of the window's monitor. Answers with the path, unless cancelled.
#[command]
async fn save_picture(app: AppHandle, window: Window) -> Result<Option<String>> {
    let monitor = window.current_monitor().map_err(Problem::new)?;
    let (width, height) = monitor.map_or((1920, 1080), |monitor| (*monitor.size()).into());
    let size = Size::new(width, height).map_err(Problem::new)?;
    blocking(move || {
        let folder =
            app.path().picture_dir().or_else(|_| app.path().home_dir()).unwrap_or_default();
        let dialog = app
            .dialog()
            .file()
            .set_parent(&window)
            .set_title("Save as picture")
            .set_directory(folder);
        let dialog = dialog.add_filter("PNG picture", &["png"]).set_file_name("living-tree.png");
        let Some(choice) = dialog.blocking_save_file() else { return Ok(None) };
        let path = choice.into_path().map_err(Problem::new)?;
        let name = path.display().to_string();
        match settings::replace_file(&path, &engine(&app).picture(size)) {
            Ok(()) => Ok(Some(name)),
            Err(error) => Err(Problem::new(format!("Cannot write {name}: {error}"))),
        }
    })
    .await?
}

#[command]
async fn open_approval_page(app: AppHandle, connection: Connection) -> Result<()> {
    open(&engine(&app).approval_page(connection).await?)
}

/// Answers like `act` once the user has approved, or with nothing if the password has to be pasted.
#[command]
async fn sign_in_by_approval(
    app: AppHandle,
    connection: Connection,
) -> Result<Option<Vec<String>>> {
    let approval = engine(&app).begin_approval(connection.clone()).await?;
    open(&approval.page)?;
    match blocking(move || approval.wait()).await?? {
        None => Ok(None),
        credentials => act(app, Action::Add { connection, credentials }).await.map(Some),
    }
}

/// The page names a site and not an address, so that it cannot have anything else opened.
#[command]
async fn open_site(app: AppHandle, site: SiteId, finding: Option<FindingId>) -> Result<()> {
    open(&engine(&app).link(&site, finding)?)
}

#[command]
async fn reliability(app: AppHandle, site: SiteId) -> Result<Option<Reliability>> {
    Ok(blocking(move || engine(&app).library().reliability(&site)).await??)
}

fn open(url: &str) -> Result<()> {
    browser::open(url)
        .map_err(|_| Problem::new(format!("No browser could be started. Open this page: {url}")))
}

#[command]
async fn starts_at_login(app: AppHandle) -> Result<bool> {
    blocking(move || login::is_on(&app).map_err(Problem::new)).await?
}

#[command]
async fn set_start_at_login(app: AppHandle, on: bool) -> Result<()> {
    let explain = |error| Problem::new(format!("Start at login could not be changed: {error}"));
    blocking(move || login::set(&app, on).map_err(explain)).await?
}

#[command]
async fn diagnostics(app: AppHandle) -> String {
    engine(&app).diagnostics(&tauri::webview_version().unwrap_or_default())
}
