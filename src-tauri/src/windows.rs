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

use crate::handle::{engine, on_main};

pub const SETTINGS: &str = "settings";
const SETTINGS_SIZE: [f64; 2] = [1120.0, 660.0];
const MIN_SETTINGS_SIZE: [f64; 2] = [940.0, 540.0];
/// Seen until the first frame, in place of a flash of white.
const DUSK: Color = Color(18, 26, 38, 255);
/// wry's own, and no guessing at what is covered: under Explorer's desktop it could guess "always".
/// Nor is WebGL to be withheld after a lost context. All webviews that share a data folder must have the same.
const WEBVIEW2_FLAGS: &str = "--disable-features=msWebOOUI,msPdfOOUI,msSmartScreenProtection,CalculateNativeWinOcclusion \
     --disable-domain-blocking-for-3d-apis";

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

/// A window that is not shown yet. Its picture reaches beyond it by `bleed`: left, top, right and
/// bottom, in percent.
pub fn wallpaper(
    app: &AppHandle,
    surface: Surface,
    bleed: [f64; 4],
) -> WebviewWindowBuilder<'_, Wry, AppHandle> {
    // A label is free again only some time after its window has been closed.
    static SERIAL: AtomicU32 = AtomicU32::new(0);
    let label = format!("wallpaper-{}", SERIAL.fetch_add(1, Ordering::Relaxed));
    let page = format!("wallpaper/index.html?bleed={}", bleed.map(|it| it.to_string()).join(","));
    let builder = builder(app, &label, &page, surface);
    // On macOS a colour makes the webview see-through, which costs power.
    if cfg!(target_os = "macos") { builder } else { builder.background_color(DUSK) }
}

/// Shows the scene in an ordinary window. Closing it ends the app.
pub fn open_windowed(app: &AppHandle) -> Result<()> {
    let surface = Surface::Wallpaper { monitor: "window".into() };
    engine(app).attach(surface.clone());
    let window =
        wallpaper(app, surface, [0.0; 4]).title("Living Tree").inner_size(1120.0, 630.0).build()?;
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
    let [width, height] = settings_size(app)?;
    let window = builder(app, SETTINGS, "settings/index.html", Surface::Preview)
        .title("Living Tree settings")
        .inner_size(width, height)
        .min_inner_size(MIN_SETTINGS_SIZE[0], MIN_SETTINGS_SIZE[1])
        .center()
        .build()?;
    on_destroyed(&window, |app| {
        engine(app).detach(&Surface::Preview);
        // It may have been the last webview.
        desktop::announce_change();
    });
    let engine = engine(app);
    window.on_window_event(move |event| {
        if let WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }) = event
            && let Some(path) = paths.first().cloned()
        {
            let engine = Arc::clone(&engine);
            tauri::async_runtime::spawn(async move {
                let taken = engine.take_dropped(path).await;
                taken.unwrap_or_else(|error| engine.notify(error.to_string()));
            });
        }
    });
    // An app with no Dock icon does not come to the front by itself, nor one that a second launch woke.
    if cfg!(target_os = "linux") { Ok(()) } else { window.set_focus() }
}

/// GNOME maximises a window that takes four fifths of the screen, which would hide the new wallpaper.
fn settings_size(app: &AppHandle) -> Result<[f64; 2]> {
    let handle = app.clone();
    let screen = on_main(app, move || {
        let monitor =
            handle.primary_monitor().ok().flatten().or(handle.available_monitors().ok()?.pop())?;
        Some(monitor.size().to_logical::<f64>(monitor.scale_factor()).into())
    })?;
    let screen: [f64; 2] = screen.unwrap_or([f64::INFINITY; 2]);
    Ok([0, 1].map(|axis| {
        (0.8 * screen[axis]).clamp(MIN_SETTINGS_SIZE[axis], SETTINGS_SIZE[axis]).round()
    }))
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
        // WKWebView ignores that folder, and `reset` would leave its files.
        .incognito(cfg!(target_os = "macos"))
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
