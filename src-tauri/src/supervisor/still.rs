//! Paints a monitor's stills on another thread, so that the other monitors are not kept waiting.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use desktop::{BackdropKind, Monitor};
use engine::{Arrangement, Painted, Still};
use parking_lot::Mutex;
use tauri::AppHandle;
use underlay::Way;

use super::OVERLAP;
use super::error::Result;
use super::gentle::GentleMotion;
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
    /// Whether the last job was to bring gentle motion.
    is_gentle: bool,
    /// A job swaps it as it shows its picture, so that the old one moves on while the new is painted.
    motion: Arc<Mutex<Motion>>,
}

#[derive(Default)]
struct Motion {
    running: Option<GentleMotion>,
    beat: u64,
}

impl Motion {
    fn stop(&mut self) {
        self.beat = self.running.take().map_or(self.beat, |mut running| running.stop());
    }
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
        wanted: Arrangement,
    ) -> Result<bool> {
        if targets != self.targets {
            *self = Self::default();
            self.targets = targets;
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
        if self.job.is_none() {
            self.follow_motion(wanted);
            if targets != Targets::default()
                && engine(app).is_still_due(monitor, self.painted.as_ref())
            {
                let (app, monitor, motion) =
                    (app.clone(), monitor.clone(), Arc::clone(&self.motion));
                self.job = Some(thread::spawn(move || {
                    let outcome = paint(&app, monitor, targets, &motion);
                    desktop::announce_change();
                    outcome
                }));
            }
        }
        Ok(self.shown_at.is_some())
    }

    fn follow_motion(
        &mut self,
        Arrangement { is_gentle, is_paused, is_released, .. }: Arrangement,
    ) {
        // Released, all stays where it was.
        if std::mem::replace(&mut self.is_gentle, is_gentle) != is_gentle && !is_released {
            self.repaint();
        }
        let mut motion = self.motion.lock();
        match &mut motion.running {
            Some(running) if is_gentle => running.pause(is_paused),
            _ => motion.stop(),
        }
    }

    /// Whether what it replaces can go.
    pub fn has_arrived(&self) -> bool {
        self.shown_at.is_some_and(|at| at.elapsed() >= OVERLAP)
    }

    pub fn is_arriving(&self) -> bool {
        self.shown_at.is_some() && !self.has_arrived()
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

fn paint(
    app: &AppHandle,
    monitor: Monitor,
    targets: Targets,
    motion: &Mutex<Motion>,
) -> Result<Job> {
    let (engine, mut painted) = (engine(app), None);
    let Some(Still { picture, mut gentle }) = engine.paint_still(&monitor, &mut painted) else {
        return Ok(Job { painted, is_shown: false });
    };
    let picture = Arc::new(picture);
    if let Some(way) = targets.window {
        let mut motion = motion.lock();
        motion.stop();
        let (shown, patches) = match &mut gentle {
            Some(gentle) => (gentle.backdrop(), gentle.patches(motion.beat)),
            None => (Arc::clone(&picture), Vec::new()),
        };
        let place = monitor.clone();
        on_main(app, move || {
            underlay::place_still(&place, &shown.0, way)
                .map(|()| underlay::patch_still(&place.name, &patches))
        })??;
        let (name, beat) = (monitor.name.clone(), motion.beat);
        motion.running = gentle.map(|gentle| GentleMotion::start(app.clone(), name, gentle, beat));
    }
    if let Some(desktop) = targets.backdrop {
        engine.library().set_backdrop(desktop, &monitor, &picture)?;
    }
    engine.note_still_shown(&monitor.name);
    Ok(Job { painted, is_shown: true })
}
