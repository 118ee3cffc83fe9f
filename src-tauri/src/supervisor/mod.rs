//! Makes the windows match the monitors, twice a second. Windows are disposable: whatever goes wrong
//! with one, it is closed and another is made.

mod error;
mod monitor_window;
mod page;
mod still;

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};

use desktop::{Monitor, Watcher};
use engine::Medium;
use tauri::AppHandle;

use self::error::Result;
use self::monitor_window::MonitorWindow;
use crate::handle::{engine, on_main};

/// How soon an uncovered wallpaper moves again.
const ROUND: Duration = Duration::from_millis(500);
/// A round that takes this long was a sleep, or the clock has been set.
/// App Nap may hold a timer back by some tens of seconds.
const TIME_JUMP: Duration = Duration::from_secs(if cfg!(target_os = "macos") { 60 } else { 10 });

/// A supervisor at work. Dropping it waits until the desktop is as the user had it.
pub struct SupervisorHandle {
    nudges: Option<SyncSender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl SupervisorHandle {
    /// Brings the next round forward.
    pub fn hurry(&self) {
        let _ = self.nudges.as_ref().map(|nudges| nudges.try_send(()));
    }
}

impl Drop for SupervisorHandle {
    fn drop(&mut self) {
        self.nudges = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Gives each monitor the window that the engine says it should have.
pub struct WindowSupervisor {
    app: AppHandle,
    watcher: Watcher,
    /// Whether the settings may be opened to ask about the icons.
    may_ask: bool,
    /// By monitor.
    windows: HashMap<String, MonitorWindow>,
    /// Tells one life of the desktop's shell from the next.
    shell: ([u32; 2], isize),
    /// True at first, because an earlier run may have crashed.
    may_have_backdrop: bool,
    /// When this round began, or last opened a webview.
    timed_from: SystemTime,
}

impl WindowSupervisor {
    pub fn new(app: AppHandle, watcher: Watcher, may_ask: bool) -> Self {
        Self {
            app,
            watcher,
            may_ask,
            windows: HashMap::new(),
            shell: Default::default(),
            may_have_backdrop: true,
            timed_from: SystemTime::now(),
        }
    }

    /// The monitors are known when it returns, so that `status` lists them from the start.
    pub fn start(mut self) -> SupervisorHandle {
        warn_of(self.observe());
        let (sender, nudges) = sync_channel(1);
        SupervisorHandle {
            nudges: Some(sender),
            thread: Some(thread::spawn(move || self.run(&nudges))),
        }
    }

    fn run(mut self, nudges: &Receiver<()>) {
        loop {
            self.timed_from = SystemTime::now();
            warn_of(self.make_round());
            if nudges.recv_timeout(ROUND) == Err(RecvTimeoutError::Disconnected) {
                break;
            }
            if self.timed_from.elapsed().unwrap_or_else(|back| back.duration()) > TIME_JUMP {
                // Drivers lose surfaces in their sleep, and do not always say so.
                self.windows.clear();
                engine(&self.app).note_waking();
            }
        }
        self.windows.clear();
        warn_of(on_main(&self.app, underlay::leave).map_err(Into::into));
        warn_of(engine(&self.app).library().restore_backdrop().map_err(Into::into));
    }

    fn observe(&mut self) -> Result<Vec<Monitor>> {
        let (look, mut survey) = (on_main(&self.app, underlay::look)?, self.watcher.survey());
        survey.signals.reduced_motion |= look.reduced_motion;
        let monitors = survey.name(look.monitors);
        engine(&self.app).observe(&monitors, &survey);

        let shell = (survey.shell, look.host);
        if shell != self.shell {
            self.shell = shell;
            self.windows.clear();
        }
        self.windows.retain(|_, window| monitors.iter().any(|monitor| window.fits(monitor)));
        Ok(monitors)
    }

    fn make_round(&mut self) -> Result {
        let (engine, mut has_backdrop) = (engine(&self.app), false);
        for monitor in self.observe()? {
            let (mut medium, paused) = engine.medium(&monitor.name);
            match medium {
                Medium::Nothing if std::mem::take(&mut self.may_ask) => engine.open_settings(),
                Medium::Backdrop(desktop) if has_backdrop && !desktop.has_picture_per_monitor() => {
                    medium = Medium::Nothing
                }
                Medium::Backdrop(_) => has_backdrop = true,
                _ => {}
            }
            let window = self.windows.entry(monitor.name.clone());
            let window = window.or_insert_with(|| MonitorWindow::new(self.app.clone(), monitor));
            let is_slow = window.is_about_to_open(medium);
            window.tend(medium, paused);
            if is_slow {
                self.timed_from = SystemTime::now();
            }
        }
        let had_backdrop = std::mem::replace(&mut self.may_have_backdrop, has_backdrop);
        if had_backdrop && !has_backdrop {
            engine.library().restore_backdrop()?;
        }
        Ok(())
    }
}

fn warn_of<T>(outcome: Result<T>) {
    if let Err(error) = outcome {
        log::warn!("{error}");
    }
}
