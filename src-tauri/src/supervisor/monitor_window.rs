//! Whatever shows one monitor's scene.

use std::thread;
use std::time::Instant;

use desktop::{BackdropKind, Monitor, SeeThrough};
use engine::{Arrangement, Medium, Presence, Surface};
use tauri::AppHandle;
use underlay::Way;

use super::attempts::Attempts;
use super::error::{Result, WindowError};
use super::pace::Activity;
use super::page::Page;
use super::still::{StillPainter, Targets};
use crate::handle::{engine, on_main};

/// How far the wanted medium has come.
enum Progress {
    OnItsWay,
    Shown,
    /// It has had a picture, and draws none now.
    Stalled,
}

pub(super) struct MonitorWindow {
    app: AppHandle,
    monitor: Monitor,
    /// What is wanted.
    medium: Medium,
    companion: Option<BackdropKind>,
    /// It comes before the pages, so that Plasma has its still back when they go.
    see_through: Option<SeeThrough>,
    /// While it is, Plasma shows the still, since other windows lie between it and the page.
    pub is_desktop_raised: bool,
    page: Option<Page>,
    /// Stays until `page` has a picture.
    old_page: Option<Page>,
    /// Whether the engine may hold a scene for a page here.
    has_scene: bool,
    stills: StillPainter,
    /// Whether a plain window with a still may be open.
    has_still_window: bool,
    attempts: Attempts,
    companion_attempts: Attempts,
    presence: Presence,
    is_moving: bool,
    is_new: bool,
}

impl MonitorWindow {
    pub fn new(app: AppHandle, monitor: Monitor) -> Self {
        Self {
            app,
            monitor,
            medium: Medium::Nothing,
            companion: None,
            see_through: None,
            is_desktop_raised: false,
            page: None,
            old_page: None,
            has_scene: false,
            stills: StillPainter::default(),
            has_still_window: false,
            attempts: Attempts::default(),
            companion_attempts: Attempts::default(),
            presence: Presence::default(),
            is_moving: false,
            is_new: true,
        }
    }

    /// A panel that comes or goes changes the work area, which alone is no reason for a new window.
    pub fn fits(&self, monitor: &Monitor) -> bool {
        self.monitor == Monitor { work_area: self.monitor.work_area, ..monitor.clone() }
    }

    /// Has the page replaced if its place has changed.
    pub fn follow(&mut self, monitor: Monitor) {
        if underlay::page_area(&monitor) != underlay::page_area(&self.monitor) {
            self.renew();
        }
        self.monitor = monitor;
    }

    /// Has the picture made anew, with no gap.
    pub fn renew(&mut self) {
        if let Some(page) = self.page.take().filter(Page::is_unveiled) {
            self.old_page = Some(page);
        }
        self.stills.repaint();
    }

    /// Whether the next step would open a webview, which can take seconds.
    pub fn is_about_to_open(&self, medium: Medium) -> bool {
        medium == Medium::Page && self.page.is_none()
    }

    pub fn activity(&self) -> Activity {
        let is_opening = self.medium == Medium::Page && self.page.is_none();
        if self.attempts.is_waiting() || self.companion_attempts.is_waiting() {
            Activity::Unsettled
        } else if is_opening
            || self.stills.is_arriving()
            || self.page.as_ref().is_some_and(Page::is_starting)
        {
            Activity::Expecting
        } else if self.is_moving {
            Activity::Moving
        } else {
            Activity::Resting
        }
    }

    /// Brings the window one step nearer to what is wanted, and says what is on screen now.
    pub fn tend(&mut self, wanted: Arrangement, is_buried: bool) -> Presence {
        if (wanted.medium, wanted.companion) != (self.medium, self.companion) {
            let was_under_plasma = self.is_under_plasma();
            (self.medium, self.companion) = (wanted.medium, wanted.companion);
            (self.attempts, self.companion_attempts) = Default::default();
            if self.medium == Medium::Page && was_under_plasma != self.is_under_plasma() {
                self.renew();
            }
        }
        self.is_moving = !wanted.is_paused && (wanted.is_gentle || self.medium == Medium::Page);
        // The toolkit draws nothing while it makes a webview, so that waits for the next round.
        if std::mem::take(&mut self.is_new)
            && self.show_first_picture()
            && self.medium == Medium::Page
        {
            return self.presence.clone();
        }
        let has_window = self.has_still_window || self.page.is_some();
        if is_buried && has_window && matches!(self.medium, Medium::Page | Medium::Window) {
            self.fail(&WindowError::Buried);
        }
        let is_due = self.attempts.is_due() && self.companion_attempts.is_due();
        match is_due.then(|| self.show(wanted)) {
            Some(Ok(Progress::Shown)) => self.settle(Some(self.medium)),
            Some(Ok(Progress::Stalled)) => self.settle(None),
            Some(Err(error)) => self.fail(&error),
            // The old goes only once the new is there.
            Some(Ok(Progress::OnItsWay)) | None => {}
        }
        self.presence.clone()
    }

    /// Says whether it did. A failure here comes again with the real picture, and is dealt with there.
    fn show_first_picture(&mut self) -> bool {
        let has_window =
            matches!(self.medium, Medium::Page | Medium::Window) && !self.is_under_plasma();
        let Some(picture) =
            has_window.then(|| engine(&self.app).first_picture(&self.monitor)).flatten()
        else {
            return false;
        };
        let (monitor, way) = (self.monitor.clone(), self.attempts.way);
        let placed = on_main(&self.app, move || underlay::place_still(&monitor, &picture.0, way));
        self.has_still_window = matches!(placed, Ok(Ok(())));
        self.has_still_window
    }

    fn show(&mut self, wanted: Arrangement) -> Result<Progress> {
        let targets = Targets {
            window: (self.medium == Medium::Window).then_some(self.attempts.way),
            backdrop: match self.medium {
                Medium::Backdrop(desktop) => Some(desktop),
                _ => self.companion,
            },
        };
        self.has_still_window |= targets.window.is_some();
        let has_still = self.stills.keep_current(&self.app, &self.monitor, targets, wanted)?;
        match self.medium {
            Medium::Page => self.show_page(wanted, has_still),
            Medium::Window | Medium::Backdrop(_) if !self.stills.has_arrived() => {
                Ok(Progress::OnItsWay)
            }
            _ => Ok(Progress::Shown),
        }
    }

    fn show_page(&mut self, wanted: Arrangement, has_still: bool) -> Result<Progress> {
        let (engine, surface, is_under_plasma) =
            (engine(&self.app), self.surface(), self.is_under_plasma());
        let Some(page) = &mut self.page else {
            let size = self.monitor.size_px;
            self.has_scene = true;
            thread::spawn(move || engine.warm_up(&surface, size));
            let way = if is_under_plasma { Way::Second } else { self.attempts.way };
            self.page = Some(Page::open(&self.app, self.surface(), &self.monitor, way)?);
            return Ok(Progress::OnItsWay);
        };
        let is_drawing = page.check(wanted).inspect_err(|error| {
            if cfg!(target_os = "linux") && matches!(error, WindowError::Ended) {
                engine.lose_page(&surface);
            }
        })?;
        if !page.has_arrived() || (is_under_plasma && !has_still) {
            return Ok(Progress::OnItsWay);
        }
        if self.is_desktop_raised {
            self.see_through = None;
        } else if is_under_plasma && self.see_through.is_none() {
            self.see_through = Some(engine.library().open_see_through(&self.monitor)?);
        }
        Ok(if is_drawing { Progress::Shown } else { Progress::Stalled })
    }

    /// Clears away all but the wanted medium.
    fn settle(&mut self, showing: Option<Medium>) {
        if showing != self.presence.showing {
            log::info!("{}: showing {showing:?}", self.monitor.name);
        }
        self.presence.showing = showing;
        self.old_page = None;
        if self.medium != Medium::Page {
            self.close_page();
            if std::mem::take(&mut self.has_scene) {
                let (engine, surface) = (engine(&self.app), self.surface());
                thread::spawn(move || engine.drop_scene(&surface));
            }
        }
        if self.medium != Medium::Window {
            self.close_still();
        }
    }

    fn fail(&mut self, error: &WindowError) {
        log::info!("{}: {error}", self.monitor.name);
        self.presence.problem = Some(error.to_string());
        let (attempts, medium) = match (error, self.companion) {
            (WindowError::Backdrop(_), Some(desktop)) => {
                (&mut self.companion_attempts, Medium::Backdrop(desktop))
            }
            _ => (&mut self.attempts, self.medium),
        };
        if attempts.fail(error, Instant::now()) {
            engine(&self.app).notify(error.to_string());
            engine(&self.app).give_up(&self.monitor.name, medium);
        }
        if medium == Medium::Page || matches!(error, WindowError::Buried) {
            self.close_page();
        }
        if medium != Medium::Page {
            self.stills = StillPainter::default();
        }
        if medium == Medium::Window || matches!(error, WindowError::Buried) {
            self.close_still();
        }
    }

    fn is_under_plasma(&self) -> bool {
        self.companion == Some(BackdropKind::KdeWayland)
    }

    fn surface(&self) -> Surface {
        Surface::Wallpaper { monitor: self.monitor.name.clone() }
    }

    fn close_page(&mut self) {
        let plasma = self.see_through.take().map(|_| Medium::Backdrop(BackdropKind::KdeWayland));
        (self.page, self.old_page) = (None, None);
        if self.presence.showing == Some(Medium::Page) {
            self.presence.showing = plasma;
        }
    }

    fn close_still(&mut self) {
        if std::mem::take(&mut self.has_still_window) {
            let monitor = self.monitor.clone();
            let _ = on_main(&self.app, move || underlay::close_still(&monitor));
            self.presence.showing.take_if(|showing| *showing == Medium::Window);
        }
    }
}

impl Drop for MonitorWindow {
    fn drop(&mut self) {
        self.stills = StillPainter::default();
        self.close_still();
    }
}
