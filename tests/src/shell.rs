//! A whole desktop such as GNOME, from its script in `tests/desktops`. It runs as any user but root.

use std::ops::Deref;
use std::path::Path;
use std::process::Stdio;
use std::{fs, thread};

use crate::{Desktop, Home, Process, run, signal, wait_until};

pub struct Shell {
    pub name: String,
    desktop: Desktop,
}

impl Deref for Shell {
    type Target = Desktop;

    fn deref(&self) -> &Desktop {
        &self.desktop
    }
}

impl Shell {
    /// `settings` are the script's, such as `SIZE`.
    pub fn start(name: &str, settings: &[(&str, &str)]) -> Self {
        let home = Home::without_bus();
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("desktops/{name}.sh"));
        let mut command = home.command("bash");
        command.arg(script).arg(home.path("")).envs(settings.iter().copied());
        let mut script = Process::start(command.stdout(Stdio::null()));
        wait_until(name, || {
            assert!(!script.has_ended(), "{name} did not start; use `cargo xtask desktops`");
            home.path("env").exists()
        });
        let listing = run(home.command("bash").args(["-c", ". ./env; env -0"]), "").succeeds();
        let pairs = listing.stdout.split('\0').filter_map(|pair| pair.split_once('='));
        let variables = pairs.map(|(name, value)| (name.into(), value.into())).collect();
        Self { name: name.into(), desktop: Desktop { processes: vec![script], variables, home } }
    }

    /// Runs a line that may use the script's functions, and returns what it printed.
    #[track_caller]
    pub fn act(&self, line: &str) -> String {
        self.tool("bash", &["-c", &format!(". ./env; {line}")])
    }

    /// Opens a maximised window.
    pub fn cover(&self) -> Process {
        self.launch("bash", &["-c", ". ./env; cover"])
    }

    /// Leaves a picture of the screen in the folder `LIVING_TREE_PICTURES`, if that is set.
    pub fn keep_picture(&self, title: &str) {
        if let Some(folder) = std::env::var_os("LIVING_TREE_PICTURES") {
            self.act("shot shot.png");
            let name = format!("{}-{}.png", self.name, title.replace(' ', "-"));
            fs::copy(self.path("shot.png"), Path::new(&folder).join(name)).unwrap();
        }
    }
}

impl Drop for Shell {
    fn drop(&mut self) {
        if thread::panicking() {
            self.keep_picture("failed");
            let log = fs::read_to_string(self.path(".local/share/living-tree/living-tree.log"));
            eprintln!("{}", log.unwrap_or_default());
        }
        // The script ends the daemons that have left its group.
        let script = &mut self.desktop.processes[0];
        signal("TERM", script.0.id());
        let _ = script.0.wait();
    }
}
