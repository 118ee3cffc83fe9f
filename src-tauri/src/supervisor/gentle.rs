//! Repaints the small things that move in a still, on a thread of its own.

use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use scenes::Gentle;
use tauri::AppHandle;

use crate::handle::{engine, on_main};

/// It runs until it is stopped or dropped.
pub(super) struct GentleMotion {
    /// Says whether to pause.
    pauses: Option<Sender<bool>>,
    is_paused: bool,
    thread: Option<JoinHandle<u64>>,
}

impl GentleMotion {
    /// `beat` is where the last one stopped, so that a repainted still has everything in its place.
    pub fn start(app: AppHandle, monitor: String, mut gentle: Gentle, mut beat: u64) -> Self {
        let (pauses, orders) = channel();
        let run = move || {
            let (mut due, mut is_paused) = (Instant::now(), false);
            loop {
                let order = match is_paused {
                    true => orders.recv().map_err(|_| RecvTimeoutError::Disconnected),
                    false => orders.recv_timeout(due.saturating_duration_since(Instant::now())),
                };
                match order {
                    Ok(pause) => is_paused = pause,
                    Err(RecvTimeoutError::Disconnected) => return beat,
                    Err(RecvTimeoutError::Timeout) => {
                        beat += 1;
                        // A beat that is late is not caught up with.
                        due = (due + Gentle::BEAT).max(Instant::now());
                        let (patches, name) = (gentle.patches(beat), monitor.clone());
                        if !patches.is_empty() {
                            let _ = on_main(&app, move || underlay::patch_still(&name, &patches));
                            engine(&app).note_still_shown(&monitor);
                        }
                    }
                }
            }
        };
        Self { pauses: Some(pauses), is_paused: false, thread: Some(thread::spawn(run)) }
    }

    pub fn pause(&mut self, is_paused: bool) {
        if std::mem::replace(&mut self.is_paused, is_paused) != is_paused {
            let _ = self.pauses.as_ref().map(|pauses| pauses.send(is_paused));
        }
    }

    /// Returns the last beat, once no more patches can come.
    pub fn stop(&mut self) -> u64 {
        self.pauses = None;
        self.thread.take().and_then(|thread| thread.join().ok()).unwrap_or(0)
    }
}

impl Drop for GentleMotion {
    fn drop(&mut self) {
        self.stop();
    }
}
