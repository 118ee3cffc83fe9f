//! Makes the windows match the monitors, whenever either may have changed. Windows are disposable:
//! whatever goes wrong with one, it is closed and another is made.

mod attempts;
mod error;
mod gentle;
mod monitor_window;
mod pace;
mod page;
mod still;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

use desktop::{Monitor, Survey, Watcher};
use engine::{Medium, Presence};
use tauri::{AppHandle, Manager};

use self::error::Result;
use self::monitor_window::MonitorWindow;
use self::pace::{Activity, Pace, QUICK};
use crate::handle::{engine, on_main};

/// A new picture is given this long to reach the screen before the old one goes.
const OVERLAP: Duration = Duration::from_millis(120);
/// A window that the watcher has not dug out in this time stays buried.
const MAX_BURIAL: Duration = Duration::from_secs(3);
/// A round that takes this much longer than its wait was a sleep, or the clock has been set.
/// App Nap may hold a timer back by some tens of seconds.
const TIME_JUMP: Duration = Duration::from_secs(if cfg!(target_os = "macos") { 60 } else { 8 });

/// Time for the last webview's own process to end.
const WEBVIEW_EXIT: Duration = Duration::from_secs(1);

/// A supervisor at work. Dropping it waits until the desktop is as the user had it.
pub struct SupervisorHandle {
    is_ending: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl SupervisorHandle {
    /// Brings the next round forward.
    pub fn hurry(&self) {
        desktop::announce_change();
    }
}

impl Drop for SupervisorHandle {
    fn drop(&mut self) {
        self.is_ending.store(true, Ordering::Relaxed);
        self.hurry();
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
    /// When a webview was last seen, until what it left behind has been ended. Loading WebKit counts.
    webview_seen_at: Option<Instant>,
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
            webview_seen_at: Some(Instant::now()),
        }
    }

    /// The monitors are known when it returns, so that `status` lists them from the start.
    pub fn start(mut self) -> SupervisorHandle {
        warn_of(self.observe());
        let ((sender, nudges), is_ending) = (sync_channel(1), Arc::<AtomicBool>::default());
        desktop::on_change(move || _ = sender.try_send(()));
        let flag = Arc::clone(&is_ending);
        SupervisorHandle {
            is_ending,
            thread: Some(thread::spawn(move || self.run(&nudges, &flag))),
        }
    }

    fn run(mut self, nudges: &Receiver<()>, is_ending: &AtomicBool) {
        let mut pace = Pace::default();
        while !is_ending.load(Ordering::Relaxed) {
            self.timed_from = SystemTime::now();
            let round = self.make_round().inspect_err(|error| log::warn!("{error}"));
            let (activity, survey) = round.unwrap_or((Activity::Unsettled, Survey::default()));
            let wait = pace.next_wait(activity.min(self.free_webviews()), &survey);
            let began = Instant::now();
            if nudges.recv_timeout(wait).is_ok() {
                // A window that is dragged tells of every pixel.
                thread::sleep(QUICK.saturating_sub(began.elapsed()));
                pace.hurry();
            }
            if self.timed_from.elapsed().unwrap_or_else(|back| back.duration())
                > TIME_JUMP + began.elapsed().min(wait)
            {
                self.has_slept = true;
                engine(&self.app).note_waking();
            }
        }
        self.windows.clear();
        warn_of(on_main(&self.app, underlay::leave).map_err(Into::into));
        warn_of(engine(&self.app).library().restore_backdrop().map_err(Into::into));
    }

    /// Ends what the last webview has left behind.
    fn free_webviews(&mut self) -> Activity {
        if !self.app.webview_windows().is_empty() {
            self.webview_seen_at = Some(Instant::now());
            return Activity::Resting;
        }
        if self.webview_seen_at.take_if(|at| at.elapsed() > WEBVIEW_EXIT).is_some() {
            // Windows are made on that thread, so none can come between the look and the deed.
            #[cfg(target_os = "linux")]
            {
                let app = self.app.clone();
                let _ = on_main(&self.app, move || {
                    app.webview_windows().is_empty().then(underlay::free_webkit_leftovers)
                });
            }
        }
        if self.webview_seen_at.is_some() { Activity::Unsettled } else { Activity::Resting }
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

    fn make_round(&mut self) -> Result<(Activity, Survey)> {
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
        let activities = self.windows.values().map(MonitorWindow::activity);
        let activity = activities.chain(survey.is_buried.then_some(Activity::Unsettled)).min();
        Ok((activity.unwrap_or(Activity::Resting), survey))
    }
}

fn warn_of<T>(outcome: Result<T>) {
    if let Err(error) = outcome {
        log::warn!("{error}");
    }
}
