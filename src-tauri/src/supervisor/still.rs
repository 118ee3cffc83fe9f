//! Paints a monitor's stills on another thread, so that the other monitors are not kept waiting.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use desktop::{BackdropKind, Monitor};
use engine::Painted;
use tauri::AppHandle;
use underlay::Way;

use super::error::Result;
use crate::handle::{engine, on_main};

/// An overview shows the desktop's own wallpaper even while we rest under its windows, so that one
/// follows the light through a pause too, slowly.
const OVERVIEW_REFRESH: Duration = Duration::from_secs(30 * 60);

/// Where a still goes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Targets {
    pub window: Option<Way>,
    pub backdrop: Option<BackdropKind>,
}

#[derive(Default)]
pub(super) struct StillPainter {
    targets: Targets,
    /// What was last painted, which a scene's panic may have kept from showing.
    painted: Option<Painted>,
    shown_at: Option<Instant>,
    job: Option<JoinHandle<Result<Job>>>,
}

#[derive(Default)]
struct Job {
    painted: Option<Painted>,
    is_shown: bool,
}

impl StillPainter {
    /// Starts a new picture if one is due, and says whether any is showing yet.
    pub fn keep_current(
        &mut self,
        app: &AppHandle,
        monitor: &Monitor,
        targets: Targets,
    ) -> Result<bool> {
        if targets != self.targets {
            *self = Self { targets, painted: None, shown_at: None, job: None };
        }
        if let Some(job) = self.job.take_if(|job| job.is_finished()) {
            let Job { painted, is_shown } = job.join().unwrap_or_else(|_| Ok(Job::default()))?;
            self.painted = painted;
            self.shown_at = is_shown.then(Instant::now).or(self.shown_at);
        }
        let has_overview =
            matches!(targets.backdrop, Some(BackdropKind::Gnome | BackdropKind::Cinnamon));
        if let Some(shown_at) =
            self.shown_at.as_mut().filter(|it| has_overview && it.elapsed() > OVERVIEW_REFRESH)
        {
            *shown_at = Instant::now();
            self.repaint();
        }
        if self.job.is_none()
            && targets != Targets::default()
            && engine(app).is_still_due(monitor, self.painted.as_ref())
        {
            let (app, monitor) = (app.clone(), monitor.clone());
            self.job = Some(thread::spawn(move || paint(&app, monitor, targets)));
        }
        Ok(self.shown_at.is_some())
    }

    pub fn repaint(&mut self) {
        self.painted = None;
    }
}

/// A picture that came late would cover whatever follows it, or replace the user's own wallpaper
/// after that has been put back.
impl Drop for StillPainter {
    fn drop(&mut self) {
        let _ = self.job.take().map(JoinHandle::join);
    }
}

fn paint(app: &AppHandle, monitor: Monitor, targets: Targets) -> Result<Job> {
    let (engine, mut painted) = (engine(app), None);
    let Some(picture) = engine.still(&monitor, &mut painted) else {
        return Ok(Job { painted, is_shown: false });
    };
    let picture = Arc::new(picture);
    if let Some(way) = targets.window {
        let (monitor, picture) = (monitor.clone(), picture.clone());
        on_main(app, move || underlay::place_still(&monitor, &picture.0, way))??;
    }
    if let Some(desktop) = targets.backdrop {
        engine.library().set_backdrop(desktop, &monitor, &picture)?;
    }
    engine.note_still_shown(&monitor.name);
    Ok(Job { painted, is_shown: true })
}
