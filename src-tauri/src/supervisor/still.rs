//! Paints a monitor's stills on another thread, so that the other monitors are not kept waiting.

use std::thread::{self, JoinHandle};

use desktop::Monitor;
use engine::{Medium, Painted};
use tauri::AppHandle;

use super::error::Result;
use crate::handle::{engine, on_main};

#[derive(Default)]
pub(super) struct StillPainter {
    /// What is showing.
    painted: Option<Painted>,
    job: Option<JoinHandle<Result<Option<Painted>>>>,
}

impl StillPainter {
    /// Starts a new picture if one is due, and says whether any is showing yet.
    pub fn keep_current(
        &mut self,
        app: &AppHandle,
        monitor: &Monitor,
        medium: Medium,
    ) -> Result<bool> {
        if let Some(job) = self.job.take_if(|job| job.is_finished()) {
            self.painted = job.join().unwrap_or(Ok(None))?;
        }
        let is_showing = self.painted.is_some();
        if self.job.is_none() && engine(app).is_still_due(monitor, self.painted.as_ref()) {
            let (app, monitor) = (app.clone(), monitor.clone());
            self.job = Some(thread::spawn(move || paint(&app, monitor, medium)));
        }
        Ok(is_showing)
    }
}

/// A picture that came late would cover whatever follows it, or replace the user's own wallpaper
/// after that has been put back.
impl Drop for StillPainter {
    fn drop(&mut self) {
        let _ = self.job.take().map(JoinHandle::join);
    }
}

fn paint(app: &AppHandle, monitor: Monitor, medium: Medium) -> Result<Option<Painted>> {
    let (engine, mut painted) = (engine(app), None);
    match (engine.still(&monitor, &mut painted), medium) {
        (None, _) => {}
        (Some(picture), Medium::Backdrop(desktop)) => {
            engine.library().set_backdrop(desktop, &monitor, &picture)?
        }
        (Some(picture), _) => on_main(app, move || underlay::show_still(&monitor, &picture.0))??,
    }
    Ok(painted)
}
