//! The app's webview windows.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use engine::Surface;
use parking_lot::Mutex;
use tauri::window::Color;
use tauri::{
    AppHandle, DragDropEvent, Manager, Result, Url, WebviewUrl, WebviewWindow,
    WebviewWindowBuilder, WindowEvent, Wry,
};

use crate::handle::engine;

pub const SETTINGS: &str = "settings";
/// Seen until the first frame, in place of a flash of white.
const DUSK: Color = Color(18, 26, 38, 255);
/// wry's own, and no guessing at what is covered: under Explorer's desktop it could guess "always".
/// All webviews that share a data folder must have the same.
const WEBVIEW2_FLAGS: &str =
    "--disable-features=msWebOOUI,msPdfOOUI,msSmartScreenProtection,CalculateNativeWinOcclusion";

/// Which surface each window shows, by its label.
#[derive(Default)]
pub struct Labels(Mutex<HashMap<String, Surface>>);

pub fn surface_of(app: &AppHandle, label: &str) -> Option<Surface> {
    app.state::<Labels>().0.lock().get(label).cloned()
}

pub fn label_of(app: &AppHandle, surface: &Surface) -> Option<String> {
    let labels = app.state::<Labels>();
    let labels = labels.0.lock();
    labels.iter().find(|(_, other)| *other == surface).map(|(label, _)| label.clone())
}

/// A window that is not shown yet.
pub fn wallpaper(app: &AppHandle, surface: Surface) -> WebviewWindowBuilder<'_, Wry, AppHandle> {
    // A label is free again only some time after its window has been closed.
    static SERIAL: AtomicU32 = AtomicU32::new(0);
    let label = format!("wallpaper-{}", SERIAL.fetch_add(1, Ordering::Relaxed));
    builder(app, &label, "wallpaper/index.html", surface).background_color(DUSK)
}

/// Shows the scene in an ordinary window. Closing it ends the app.
pub fn open_windowed(app: &AppHandle) -> Result<()> {
    let surface = Surface::Wallpaper { monitor: "window".into() };
    engine(app).attach(surface.clone());
    let window = wallpaper(app, surface).title("Living Tree").inner_size(1120.0, 630.0).build()?;
    on_destroyed(&window, |app| engine(app).quit());
    Ok(())
}

/// The window and its webview are made on demand, and go when it is closed.
pub fn open_settings(app: &AppHandle) -> Result<()> {
    if let Some(window) = app.get_webview_window(SETTINGS) {
        window.unminimize()?;
        return window.set_focus();
    }
    engine(app).attach(Surface::Preview);
    let window = builder(app, SETTINGS, "settings/index.html", Surface::Preview)
        .title("Living Tree settings")
        .inner_size(1120.0, 660.0)
        .min_inner_size(940.0, 540.0)
        .center()
        .build()?;
    on_destroyed(&window, |app| engine(app).detach(&Surface::Preview));
    let engine = engine(app);
    window.on_window_event(move |event| {
        if let WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }) = event
            && let Some(path) = paths.first().cloned()
        {
            let engine = Arc::clone(&engine);
            tauri::async_runtime::spawn_blocking(move || {
                engine
                    .show_data_file(&path)
                    .unwrap_or_else(|error| engine.notify(error.to_string()));
            });
        }
    });
    // An app with no Dock icon does not come to the front by itself.
    if cfg!(target_os = "macos") { window.set_focus() } else { Ok(()) }
}

fn builder<'a>(
    app: &'a AppHandle,
    label: &str,
    page: &str,
    surface: Surface,
) -> WebviewWindowBuilder<'a, Wry, AppHandle> {
    let labels = app.state::<Labels>();
    let mut labels = labels.0.lock();
    labels.retain(|_, other| *other != surface);
    labels.insert(label.to_owned(), surface);
    WebviewWindowBuilder::new(app, label, WebviewUrl::App(page.into()))
        .data_directory(engine(app).webview_dir())
        .additional_browser_args(WEBVIEW2_FLAGS)
        .on_navigation(is_own_page)
}

/// Tauri serves the app's pages from its own scheme, or on Windows from a made-up host.
fn is_own_page(url: &Url) -> bool {
    url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost")
}

fn on_destroyed(window: &WebviewWindow, react: impl Fn(&AppHandle) + Send + 'static) {
    let app = window.app_handle().clone();
    window.on_window_event(move |event| {
        if matches!(event, WindowEvent::Destroyed) {
            react(&app);
        }
    });
}
