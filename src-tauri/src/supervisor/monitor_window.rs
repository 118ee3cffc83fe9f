//! Whatever shows one monitor's scene.

use std::thread;
use std::time::{Duration, Instant};

use desktop::Monitor;
use engine::{Medium, Surface};
use tauri::AppHandle;

use super::error::Result;
use super::page::Page;
use super::still::StillPainter;
use crate::handle::{engine, on_main};

/// The wait after a failure doubles up to this. One that comes later counts as a first again.
const MAX_WAIT: Duration = Duration::from_secs(60);
const FIRST_WAIT: Duration = Duration::from_millis(400);
/// The desktop may just be late at login, so the user hears of it only after this many failures.
const QUIET_FAILURES: u32 = 4;

pub(super) struct MonitorWindow {
    app: AppHandle,
    monitor: Monitor,
    /// What is wanted.
    medium: Medium,
    page: Option<Page>,
    /// Whether the engine may hold a scene for a page here.
    has_scene: bool,
    stills: StillPainter,
    /// Whether a plain window with a still may be open.
    has_still_window: bool,
    failures: u32,
    next_try: Instant,
}

impl MonitorWindow {
    pub fn new(app: AppHandle, monitor: Monitor) -> Self {
        Self {
            app,
            monitor,
            medium: Medium::Nothing,
            page: None,
            has_scene: false,
            stills: StillPainter::default(),
            has_still_window: false,
            failures: 0,
            next_try: Instant::now(),
        }
    }

    /// A panel that comes or goes changes the work area, which is no reason for a new window.
    pub fn fits(&self, monitor: &Monitor) -> bool {
        self.monitor == Monitor { work_area: self.monitor.work_area, ..monitor.clone() }
    }

    /// Brings the window one step nearer to `medium`.
    pub fn tend(&mut self, medium: Medium, paused: bool) {
        let now = Instant::now();
        if medium != self.medium {
            self.medium = medium;
            self.stills = StillPainter::default();
            self.failures = 0;
        } else if now < self.next_try {
            return;
        }
        match self.show(paused) {
            // The old goes only once the new is there.
            Ok(false) => return,
            Ok(true) => {}
            Err(error) => {
                self.page.take_if(|_| medium == Medium::Page);
                self.stills = StillPainter::default();
                self.failures = if now > self.next_try + MAX_WAIT { 0 } else { self.failures + 1 };
                self.next_try =
                    Instant::now() + (FIRST_WAIT * (1 << self.failures.min(8))).min(MAX_WAIT);
                log::info!("{}: {error}", self.monitor.name);
                if self.failures == QUIET_FAILURES {
                    engine(&self.app).notify(error.to_string());
                }
            }
        }
        if medium != Medium::Page && std::mem::take(&mut self.has_scene) {
            self.page = None;
            let (engine, surface) = (engine(&self.app), self.surface());
            thread::spawn(move || engine.drop_scene(&surface));
        }
        if medium != Medium::Window && std::mem::take(&mut self.has_still_window) {
            self.close_still();
        }
    }

    /// Whether the next step would open a webview, which can take seconds.
    pub fn is_about_to_open(&self, medium: Medium) -> bool {
        medium == Medium::Page && self.page.is_none()
    }

    /// Says whether the wanted medium is there yet.
    fn show(&mut self, paused: bool) -> Result<bool> {
        let engine = engine(&self.app);
        match (self.medium, &mut self.page) {
            (Medium::Page, Some(page)) => {
                let outcome = page.check(paused);
                outcome.inspect_err(|_| engine.lose_page(&self.surface()))?;
            }
            (Medium::Page, None) => {
                let (surface, size) = (self.surface(), self.monitor.size_px);
                self.has_scene = true;
                thread::spawn(move || engine.warm_up(&surface, size));
                self.page = Some(Page::open(&self.app, self.surface(), &self.monitor)?)
            }
            (medium @ (Medium::Window | Medium::Backdrop(_)), _) => {
                self.has_still_window |= medium == Medium::Window;
                return self.stills.keep_current(&self.app, &self.monitor, medium);
            }
            (Medium::Nothing, _) => {}
        }
        Ok(true)
    }

    fn surface(&self) -> Surface {
        Surface::Wallpaper { monitor: self.monitor.name.clone() }
    }

    fn close_still(&self) {
        let monitor = self.monitor.clone();
        let _ = on_main(&self.app, move || underlay::close_still(&monitor));
    }
}

impl Drop for MonitorWindow {
    fn drop(&mut self) {
        self.stills = StillPainter::default();
        self.close_still();
    }
}
