//! A webview behind the icons, watched for signs of life.

use std::sync::Arc;
use std::time::{Duration, Instant};

use desktop::Monitor;
use engine::{Arrangement, Surface};
use parking_lot::Mutex;
use tauri::{AppHandle, Manager, WebviewWindow, WindowEvent};

use underlay::{Native, Way};

use super::OVERLAP;
use super::error::{Result, WindowError};
use crate::handle::on_main;
use crate::windows;

const HEARTBEAT: Duration = Duration::from_secs(5);
/// Long enough for a machine that is only busy.
const MAX_SILENCE: Duration = Duration::from_secs(20);

/// Answers 0 before the first picture, 1 while all is well, and 2 while it waits in vain for its turn to draw.
const QUESTION: &str = "globalThis.drawingState?.() ?? 0";

pub(super) struct Page {
    window: WebviewWindow,
    monitor: Monitor,
    /// `None` once its process has died.
    last_answer: Arc<Mutex<Option<Answer>>>,
    last_asked: Instant,
    opened: Instant,
    /// When it last drew, or had no need to.
    last_excused: Instant,
    unveiled_at: Option<Instant>,
}

#[derive(Clone, Copy)]
struct Answer {
    at: Instant,
    is_drawing: bool,
}

impl Page {
    /// It cannot be seen until it has a picture.
    pub fn open(app: &AppHandle, surface: Surface, monitor: &Monitor, way: Way) -> Result<Self> {
        let window = windows::wallpaper(app, surface, bleed(monitor))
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
        let page = Self {
            window,
            monitor: monitor.clone(),
            last_answer: Arc::new(Mutex::new(Some(Answer { at: now, is_drawing: false }))),
            last_asked: now,
            opened: now,
            last_excused: now,
            unveiled_at: None,
        };
        page.window.on_window_event(|event| {
            // Alt+F4 on an empty desktop must not leave the app running with nothing to show.
            if let WindowEvent::CloseRequested { api, .. } = event {
                api.prevent_close();
            }
        });
        #[cfg(not(target_os = "macos"))]
        page.watch_process()?;
        page.natively(move |window, monitor| underlay::place_page(window, monitor, way))??;
        Ok(page)
    }

    fn natively<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Native, &Monitor) -> T + Send + 'static,
    ) -> tauri::Result<T> {
        let (window, monitor) = (self.window.clone(), self.monitor.clone());
        on_main(self.window.app_handle(), move || {
            #[cfg(target_os = "linux")]
            let native = window.gtk_window();
            #[cfg(target_os = "macos")]
            let native = window.ns_window();
            #[cfg(windows)]
            let native = window.hwnd();
            Ok(work(&native?, &monitor))
        })?
    }

    /// macOS tells the whole app instead, which reloads the page.
    #[cfg(not(target_os = "macos"))]
    fn watch_process(&self) -> tauri::Result<()> {
        let last_answer = Arc::clone(&self.last_answer);
        self.window.with_webview(|view| {
            #[cfg(target_os = "linux")]
            let view = view.inner();
            #[cfg(windows)]
            let view = view.controller();
            underlay::on_web_process_gone(&view, move || {
                *last_answer.lock() = None;
                desktop::announce_change();
            });
        })
    }

    pub fn is_unveiled(&self) -> bool {
        self.unveiled_at.is_some()
    }

    /// Whether what it replaces can go.
    pub fn has_arrived(&self) -> bool {
        self.unveiled_at.is_some_and(|at| at.elapsed() >= OVERLAP)
    }

    pub fn is_starting(&self) -> bool {
        !self.has_arrived() && self.opened.elapsed() < MAX_SILENCE
    }

    /// Says whether it draws as it should. Out of view, a compositor may withhold frames as it sees fit.
    pub fn check(
        &mut self,
        Arrangement { is_paused, is_in_view, .. }: Arrangement,
    ) -> Result<bool> {
        // On Windows it goes down with Explorer.
        let is_open = self.window.get_webview_window(self.window.label()).is_some();
        // Nothing was asked during a pause, or while this thread was held up.
        let is_unasked = is_paused || self.last_asked.elapsed() > 2 * HEARTBEAT;
        let Answer { at, is_drawing } = match self.last_answer.lock().as_mut().filter(|_| is_open) {
            None => return Err(WindowError::Ended),
            Some(answer) => {
                answer.at = if is_unasked { Instant::now() } else { answer.at };
                *answer
            }
        };
        let is_excused = is_drawing || is_unasked || !is_in_view;
        if is_excused {
            self.last_excused = Instant::now();
        }
        if at.elapsed() > MAX_SILENCE {
            return Err(WindowError::Hung);
        }
        if self.last_excused.elapsed() > MAX_SILENCE + HEARTBEAT {
            return Err(WindowError::Blank);
        }
        if is_drawing && !self.is_unveiled() {
            self.natively(underlay::unveil)?;
            self.unveiled_at = Some(Instant::now());
        }
        let is_due = !is_drawing || self.last_asked.elapsed() > HEARTBEAT;
        if self.is_starting() || (is_due && !is_paused) {
            self.ask()?;
        }
        Ok(is_excused)
    }

    fn ask(&mut self) -> tauri::Result<()> {
        self.last_asked = Instant::now();
        let last_answer = Arc::clone(&self.last_answer);
        self.window.eval_with_callback(QUESTION, move |text| {
            if let Some((answer, state)) = last_answer.lock().as_mut().zip(text.parse::<u8>().ok())
            {
                *answer = Answer { at: Instant::now(), is_drawing: state == 1 };
            }
        })
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        #[cfg(windows)]
        let _ = self.natively(|window, _| underlay::hide(window));
        let _ = self.window.destroy();
    }
}

/// How far the monitor reaches beyond the page's window: left, top, right and bottom, in percent of it.
fn bleed(monitor: &Monitor) -> [f64; 4] {
    let (whole, part) = (monitor.area, underlay::page_area(monitor));
    let (left, top) = (part.x - whole.x, part.y - whole.y);
    let (right, bottom) = (whole.width - part.width - left, whole.height - part.height - top);
    [(left, part.width), (top, part.height), (right, part.width), (bottom, part.height)]
        .map(|(beyond, side)| 100.0 * f64::from(beyond) / f64::from(side.max(1)))
}
