//! A webview behind the icons, watched for signs of life.

use std::sync::Arc;
use std::time::{Duration, Instant};

use desktop::Monitor;
use engine::Surface;
use parking_lot::Mutex;
use tauri::{AppHandle, Manager, WebviewWindow, WindowEvent};

use super::error::{Result, WindowError};
use crate::handle::on_main;
use crate::windows;

const HEARTBEAT: Duration = Duration::from_secs(5);
/// Long enough for a machine that is only busy.
const MAX_SILENCE: Duration = Duration::from_secs(20);

pub(super) struct Page {
    window: WebviewWindow,
    /// When it last answered, or `None` once its process has died.
    last_heard: Arc<Mutex<Option<Instant>>>,
    last_asked: Instant,
}

impl Page {
    pub fn open(app: &AppHandle, surface: Surface, monitor: &Monitor) -> Result<Self> {
        let window = windows::wallpaper(app, surface)
            .title(underlay::TITLE)
            .decorations(false)
            .shadow(false)
            // GTK would hold a fixed window to a size of its own choosing.
            .resizable(cfg!(target_os = "linux"))
            .focusable(false)
            .focused(false)
            .skip_taskbar(true)
            .visible(false)
            .build()?;
        let now = Instant::now();
        let page = Self { window, last_heard: Arc::new(Mutex::new(Some(now))), last_asked: now };
        page.window.on_window_event(|event| {
            // Alt+F4 on an empty desktop must not leave the app running with nothing to show.
            if let WindowEvent::CloseRequested { api, .. } = event {
                api.prevent_close();
            }
        });
        #[cfg(not(target_os = "macos"))]
        page.watch_process()?;
        let (window, monitor) = (page.window.clone(), monitor.clone());
        on_main(app, move || -> Result {
            #[cfg(target_os = "linux")]
            let native = window.gtk_window();
            #[cfg(target_os = "macos")]
            let native = window.ns_window();
            #[cfg(windows)]
            let native = window.hwnd();
            Ok(underlay::attach(&native?, &monitor)?)
        })??;
        Ok(page)
    }

    /// macOS tells the whole app instead, which reloads the page.
    #[cfg(not(target_os = "macos"))]
    fn watch_process(&self) -> tauri::Result<()> {
        let last_heard = Arc::clone(&self.last_heard);
        self.window.with_webview(|view| {
            #[cfg(target_os = "linux")]
            let view = view.inner();
            #[cfg(windows)]
            let view = view.controller();
            underlay::on_web_process_gone(&view, move || *last_heard.lock() = None);
        })
    }

    /// Frames would be no heartbeat: a compositor stops them whenever it sees fit.
    pub fn check(&mut self, paused: bool) -> Result {
        // On Windows it goes down with Explorer.
        let is_open = self.window.get_webview_window(self.window.label()).is_some();
        let mut last_heard = self.last_heard.lock();
        let Some(heard) = last_heard.as_mut().filter(|_| is_open) else {
            return Err(WindowError::Ended);
        };
        // Nothing was asked during a pause, or while this thread was held up.
        if paused || self.last_asked.elapsed() > 2 * HEARTBEAT {
            *heard = Instant::now();
        }
        if heard.elapsed() > MAX_SILENCE {
            return Err(WindowError::Hung);
        }
        drop(last_heard);
        if !paused && self.last_asked.elapsed() > HEARTBEAT {
            self.last_asked = Instant::now();
            let last_heard = Arc::clone(&self.last_heard);
            self.window.eval_with_callback("1", move |answer| {
                if let Some(heard) = last_heard.lock().as_mut().filter(|_| answer == "1") {
                    *heard = Instant::now();
                }
            })?;
        }
        Ok(())
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        let _ = self.window.destroy();
    }
}
