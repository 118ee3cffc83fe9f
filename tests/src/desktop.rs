//! A display, and the app on it.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::ops::Deref;
use std::process::{Command, Stdio};
use std::thread;

use serde_json::Value;

use crate::{Home, Process, program, run, wait_for, wait_until};

/// A display for the user of a [`Home`]. `displays` has the ways to start one.
pub struct Desktop {
    /// What makes the desktop, in the order in which it was started.
    pub(crate) processes: Vec<Process>,
    /// How programs find it.
    pub(crate) variables: Vec<(String, String)>,
    pub(crate) home: Home,
}

impl Deref for Desktop {
    type Target = Home;

    fn deref(&self) -> &Home {
        &self.home
    }
}

impl Desktop {
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = self.home.command(program);
        command.envs(self.variables.iter().cloned()).env("NO_AT_BRIDGE", "1");
        // The default path copies each frame three times when there is no GPU.
        command.env("WEBKIT_DISABLE_DMABUF_RENDERER", "1");
        command
    }

    /// Starts a program whose output does not matter.
    pub fn launch(&self, program: &str, args: &[&str]) -> Process {
        Process::start(self.command(program).args(args).stdout(Stdio::null()).stderr(Stdio::null()))
    }

    /// Runs a tool and returns what it printed.
    pub fn tool(&self, program: &str, args: &[&str]) -> String {
        run(self.command(program).args(args), "").succeeds().stdout
    }

    /// Starts `living-tree-desktop` and waits until it answers.
    pub fn start_app(&self, args: &[&str]) -> App<'_> {
        self.start_app_by(self.command(program("living-tree-desktop")).args(args))
    }

    pub fn start_app_by(&self, command: &mut Command) -> App<'_> {
        let app = App { process: Process::start(self.log_output(command)), desktop: self };
        wait_until("the app", || self.status()["running"] == true);
        app
    }

    /// Sends what a command prints to `app.log`, which a failing test shows.
    pub fn log_output<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        let log = || File::options().create(true).append(true).open(self.path("app.log")).unwrap();
        command.stdout(log()).stderr(log())
    }

    pub fn frames(&self) -> u64 {
        self.frames_on(0)
    }

    pub fn wait_for_frames(&self, count: u64) {
        self.wait_for_frames_on(0, count);
    }

    pub fn wait_for_frames_on(&self, monitor: usize, count: u64) {
        let target = self.frames_on(monitor) + count;
        wait_until("frames to be drawn", || self.frames_on(monitor) >= target);
    }

    fn frames_on(&self, monitor: usize) -> u64 {
        self.status()["monitors"][monitor]["frames"].as_u64().unwrap_or(0)
    }

    /// Waits until several looks in a row find no new frame on a monitor.
    pub fn wait_until_frames_stop(&self, monitor: usize) {
        let mut counts = Vec::new();
        wait_until("frames to stop", || {
            counts.push(self.status()["monitors"][monitor]["frames"].clone());
            counts.last_chunk::<15>().is_some_and(|last| last[0] == last[14])
        });
    }

    #[track_caller]
    pub fn wait_for_status(&self, pointer: &str, expected: impl Into<Value>) {
        let expected = expected.into();
        wait_until(&format!("{pointer} to be {expected}"), || {
            self.status().pointer(pointer) == Some(&expected)
        });
    }

    /// Waits until the monitors are these: each a state and then its reasons, with spaces between.
    #[track_caller]
    pub fn wait_for_states(&self, expected: &[&str]) {
        let describe = |monitor: &Value| {
            let words =
                [&monitor["state"]].into_iter().chain(monitor["reasons"].as_array().unwrap());
            words.map(|word| word.as_str().unwrap()).collect::<Vec<_>>().join(" ")
        };
        wait_until(&format!("the monitors to be {expected:?}"), || {
            self.status()["monitors"]
                .as_array()
                .unwrap()
                .iter()
                .map(describe)
                .eq(expected.iter().copied())
        });
    }

    /// The id of the window with this title, if the window manager has one.
    pub fn find_window(&self, title: &str) -> Option<String> {
        let list = run(self.command("wmctrl").arg("-l"), "").stdout;
        let line = list.lines().find(|line| line.ends_with(title))?;
        Some(format!("{:#x}", u64::from_str_radix(line.split(' ').next()?.get(2..)?, 16).ok()?))
    }

    pub fn window(&self, title: &str) -> String {
        wait_for(title, || self.find_window(title))
    }

    /// The ids of the windows from the bottom up, as `xprop` lists them.
    pub fn stack(&self) -> String {
        self.tool("xprop", &["-root", "_NET_CLIENT_LIST_STACKING"])
    }
}

/// The running app. Dropping it kills it without warning.
pub struct App<'a> {
    pub process: Process,
    desktop: &'a Desktop,
}

impl App<'_> {
    /// The ids of its webviews' processes.
    pub fn web_processes(&self) -> Vec<String> {
        self.processes_named("WebKitWebProces")
    }

    pub fn processes_named(&self, name: &str) -> Vec<String> {
        let group = self.process.0.id().to_string();
        let mut pgrep = Command::new("pgrep");
        let found = run(pgrep.args(["--pgroup", &group, "--runstates", "R,S,D,T", name]), "");
        found.stdout.lines().map(Into::into).collect()
    }

    pub fn quit(mut self) {
        self.desktop.cli(&["quit"]).succeeds();
        wait_until("the app to end", || self.process.has_ended());
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!(
                "The app's log:\n{}",
                fs::read_to_string(self.path("app.log")).unwrap_or_default()
            );
            eprintln!("Its status: {}", self.cli(&["status"]).stdout);
        }
    }
}
