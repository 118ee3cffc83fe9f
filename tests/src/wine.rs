//! The Windows programs under Wine, from the folder `LIVING_TREE_WINDOWS_PROGRAMS`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::{Desktop, Outcome, Process, run};

pub struct Wine {
    pub desktop: Desktop,
    programs: PathBuf,
}

impl Wine {
    pub fn start(width: u32, height: u32) -> Self {
        let programs = std::env::var_os("LIVING_TREE_WINDOWS_PROGRAMS");
        let wine = Self {
            programs: programs.expect("use `cargo xtask desktops`").into(),
            desktop: Desktop::without_window_manager(width, height),
        };
        // Wine's server and services keep open the output of whichever program starts them, so they
        // are started here, to stay.
        fs::create_dir(wine.desktop.path(".wine")).unwrap();
        for (tool, flag) in [("wineserver", "--persistent"), ("wineboot", "-i")] {
            let mut step = Process::start(wine.desktop.log_output(wine.tool(tool).arg(flag)));
            assert!(step.0.wait().unwrap().success());
        }
        wine.compile(
            "bcryptprimitives.c",
            "-shared -ladvapi32 -o .wine/drive_c/windows/system32/bcryptprimitives.dll",
        );
        wine.compile("explorer.c", "-lgdi32 -o stand-in.exe");
        wine
    }

    fn compile(&self, source: &str, flags: &str) {
        let mut gcc = self.desktop.command("x86_64-w64-mingw32-gcc");
        gcc.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("wine").join(source));
        run(gcc.args(flags.split(' ')), "").succeeds();
    }

    fn tool(&self, name: &str) -> Command {
        let mut command = self.desktop.command(name);
        command.envs([("WINEDEBUG", "-all"), ("WINEDLLOVERRIDES", "mscoree=;mshtml=")]);
        command
    }

    fn program(&self, name: &str) -> Command {
        let mut wine = self.tool("wine");
        wine.arg(self.programs.join(name));
        wine
    }

    pub fn cli(&self, args: &[&str], input: &str) -> Outcome {
        run(self.program("living-tree.exe").args(args), input)
    }

    pub fn status(&self) -> Value {
        self.cli(&["status", "--json"], "").json()
    }

    pub fn start_app(&self, args: &[&str]) -> Process {
        Process::start(self.desktop.log_output(self.program("living-tree-desktop.exe").args(args)))
    }

    /// Runs one of Wine's own programs, such as `reg`.
    pub fn run(&self, args: &[&str]) -> Outcome {
        run(self.tool("wine").args(args), "")
    }

    pub fn start_explorer(&self, args: &[&str]) -> Process {
        let listing = File::create(self.desktop.path("windows.txt")).unwrap();
        Process::start(self.tool("wine").arg("stand-in.exe").args(args).stdout(listing))
    }

    /// The visible windows from the front back, as the stand-in last listed them. Children are indented.
    pub fn windows(&self) -> Vec<String> {
        let text = fs::read_to_string(self.desktop.path("windows.txt")).unwrap().replace('\r', "");
        text.rsplit("--\n").nth(1).unwrap_or_default().lines().map(Into::into).collect()
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}{:#?}", self.cli(&["status"], "").stdout, self.windows());
        }
        // It ends only what runs in this home's prefix.
        let _ = self.tool("wineserver").arg("-k").status();
    }
}
