//! Makes the windows match the monitors, twice a second. Windows are disposable: whatever goes wrong
//! with one, it is closed and another is made.

mod attempts;
mod error;
mod monitor_window;
mod page;
mod still;

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

use desktop::{Monitor, Survey, Watcher};
use engine::{Medium, Presence};
use tauri::AppHandle;

use self::error::Result;
use self::monitor_window::MonitorWindow;
use crate::handle::{engine, on_main};

/// How soon an uncovered wallpaper moves again.
const ROUND: Duration = Duration::from_millis(500);
/// How soon a page is shown once it has its first picture.
const QUICK_ROUND: Duration = Duration::from_millis(50);
/// A window that the watcher has not dug out in this time stays buried.
const MAX_BURIAL: Duration = Duration::from_secs(3);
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
    /// Drivers lose surfaces in their sleep, and do not always say so.
    has_slept: bool,
    buried_since: Option<Instant>,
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
            has_slept: false,
            buried_since: None,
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
            let is_expecting = self.windows.values().any(MonitorWindow::is_expecting);
            let wait = if is_expecting { QUICK_ROUND } else { ROUND };
            if nudges.recv_timeout(wait) == Err(RecvTimeoutError::Disconnected) {
                break;
            }
            if self.timed_from.elapsed().unwrap_or_else(|back| back.duration()) > TIME_JUMP {
                self.has_slept = true;
                engine(&self.app).note_waking();
            }
        }
        self.windows.clear();
        warn_of(on_main(&self.app, underlay::leave).map_err(Into::into));
        warn_of(engine(&self.app).library().restore_backdrop().map_err(Into::into));
    }

    fn observe(&mut self) -> Result<(Vec<Monitor>, Survey)> {
        let engine = engine(&self.app);
        let (look, mut survey) = (on_main(&self.app, underlay::look)?, self.watcher.survey());
        survey.signals.reduced_motion |= look.reduced_motion;
        look.glimpses.inspect(|glimpses| survey.heed(glimpses));
        let monitors = survey.name(look.monitors);

        let shell = (survey.shell, look.host);
        if shell != self.shell {
            self.shell = shell;
            self.windows.clear();
            engine.note_new_shell();
        }
        self.windows
            .retain(|name, window| monitors.iter().any(|it| it.name == *name && window.fits(it)));
        for monitor in monitors.iter().filter(|it| !self.windows.contains_key(&it.name)) {
            engine.note_presence(&monitor.name, Presence::default());
        }
        engine.observe(&monitors, &survey);
        Ok((monitors, survey))
    }

    fn make_round(&mut self) -> Result {
        let (engine, (monitors, survey)) = (engine(&self.app), self.observe()?);
        // A page that is made in the dark may get no WebGL.
        if self.has_slept && !survey.signals.locked && !survey.signals.display_off {
            self.has_slept = false;
            self.windows.values_mut().for_each(MonitorWindow::renew);
        }
        self.buried_since = self.buried_since.or(Some(Instant::now())).filter(|_| survey.is_buried);
        let is_buried = self.buried_since.take_if(|since| since.elapsed() > MAX_BURIAL).is_some();
        // Of the first monitor whose still is the desktop's own wallpaper.
        let mut backdrop: Option<Presence> = None;
        for monitor in monitors {
            let (name, mut wanted) = (monitor.name.clone(), engine.arrangement(&monitor.name));
            if wanted.medium == Medium::Nothing && std::mem::take(&mut self.may_ask) {
                engine.open_settings();
            }
            let own =
                if let Medium::Backdrop(desktop) = wanted.medium { Some(desktop) } else { None };
            let desktop = own.or(wanted.companion);
            let shared = backdrop
                .clone()
                .filter(|_| desktop.is_some_and(|it| !it.has_picture_per_monitor()));
            if shared.is_some() {
                wanted.companion = None;
                wanted.medium = own.map_or(wanted.medium, |_| Medium::Nothing);
            }
            let window = self.windows.entry(name.clone());
            let window =
                window.or_insert_with(|| MonitorWindow::new(self.app.clone(), monitor.clone()));
            window.follow(monitor);
            window.is_desktop_raised = survey.is_raised;
            let is_slow = window.is_about_to_open(wanted.medium);
            let presence = window.tend(wanted, is_buried);
            if is_slow {
                self.timed_from = SystemTime::now();
            }
            backdrop = backdrop.or(desktop.map(|_| presence.clone()));
            engine.note_presence(&name, shared.filter(|_| own.is_some()).unwrap_or(presence));
        }
        self.may_have_backdrop |= backdrop.is_some();
        // A desktop that is only restarting would miss the change, or undo it.
        let is_desktop_there = survey.icon_desktop.or(survey.backdrop).is_some();
        if backdrop.is_none() && is_desktop_there && std::mem::take(&mut self.may_have_backdrop) {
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
