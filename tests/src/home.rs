//! A user of our own, with a private home, session bus and keyring.

use std::ffi::OsStr;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use chrono::{Timelike, Utc};
use serde_json::Value;
use tempfile::TempDir;

use crate::{Outcome, Process, Server, run, wait_until};

/// No service is started on demand, so a test has a keyring only if it starts one.
const BUS_CONFIG: &str = r#"<busconfig>
  <type>session</type>
  <listen>unix:runtime=yes</listen>
  <policy context="default">
    <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
  </policy>
</busconfig>"#;

pub struct Home {
    _bus: Option<Process>,
    dir: TempDir,
}

/// One of our programs: in the folder `LIVING_TREE_PROGRAMS`, or else where cargo has built it.
pub fn program(name: &str) -> PathBuf {
    let holds_programs =
        |folder: &&Path| !folder.ends_with("deps") && !folder.ends_with("examples");
    let built = || Some(env::current_exe().ok()?.ancestors().skip(1).find(holds_programs)?.into());
    env::var_os("LIVING_TREE_PROGRAMS").map(PathBuf::from).or_else(built).unwrap().join(name)
}

impl Default for Home {
    fn default() -> Self {
        let mut home = Self::without_bus();
        let config = home.write("bus.conf", BUS_CONFIG);
        let mut bus = home.command("dbus-daemon");
        bus.args(["--nofork", "--config-file", &config]).stderr(Stdio::null());
        home._bus = Some(Process::start(&mut bus));
        wait_until("the session bus", || home.path("run/bus").exists());
        home
    }
}

impl Home {
    pub(crate) fn without_bus() -> Self {
        let home = Self { _bus: None, dir: TempDir::new().unwrap() };
        for folder in ["run", "bin"] {
            fs::create_dir(home.path(folder)).unwrap();
        }
        home
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.dir.path().join(relative)
    }

    /// Writes a file and returns its full path.
    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) -> String {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path.display().to_string()
    }

    /// Puts a shell script first on this user's `PATH`.
    pub fn install_script(&self, name: &str, script: &str) {
        let path = self.write(&format!("bin/{name}"), format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// A command that sees nothing of the real user's session.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let bus = |name| format!("unix:path={}", self.path(name).display());
        let mut command = Command::new(program);
        command
            .env_clear()
            .current_dir(self.dir.path())
            .stdin(Stdio::null())
            .env("PATH", format!("{}:{}", self.path("bin").display(), env::var("PATH").unwrap()))
            .env("LANG", "C.UTF-8")
            .env("HOME", self.dir.path())
            .env("XDG_RUNTIME_DIR", self.path("run"))
            .env("DBUS_SESSION_BUS_ADDRESS", bus("run/bus"))
            .env("DBUS_SYSTEM_BUS_ADDRESS", bus("run/no-system-bus"));
        command
    }

    /// Runs `living-tree`.
    pub fn cli(&self, args: &[&str]) -> Outcome {
        self.cli_with_input(args, "")
    }

    pub fn cli_with_input(&self, args: &[&str], input: &str) -> Outcome {
        run(self.command(program("living-tree")).args(args), input)
    }

    pub fn sign_in(&self, url: &str, user: &str, password: &str) -> Outcome {
        let args = ["site", "add", url, "--user", user, "--password-stdin"];
        self.cli_with_input(&args, &format!("{password}\n"))
    }

    pub fn status(&self) -> Value {
        self.cli(&["status", "--json"]).json()
    }

    pub fn sites(&self) -> Value {
        self.cli(&["site", "list", "--json"]).json()
    }

    pub fn settings_path(&self) -> PathBuf {
        self.path(".config/living-tree/settings.json")
    }

    pub fn settings(&self) -> Value {
        let text = fs::read_to_string(self.settings_path()).unwrap_or_else(|_| "{}".into());
        serde_json::from_str(&text).unwrap()
    }

    /// Changes the settings file as a person with an editor would.
    pub fn edit_settings(&self, edit: impl FnOnce(&mut Value)) {
        let mut settings = self.settings();
        edit(&mut settings);
        self.write(".config/living-tree/settings.json", settings.to_string());
    }

    /// A fixed hour brings summer with it, and a place where it is now noon, so that the picture has the
    /// same colours all year and its sky does not turn over during a test.
    pub fn set_preferences(&self, mut preferences: Value) {
        if preferences["hour"].is_number() && preferences["season"].is_null() {
            preferences["season"] = "summer".into();
        }
        if preferences["hour"].is_number() && preferences["place"].is_null() {
            preferences["place"] = format!("0,{}", 180 - 15 * Utc::now().hour() as i32).into();
        }
        self.edit_settings(|settings| settings["preferences"] = preferences);
    }

    /// A stand-in site on https with a new self-signed certificate, which is left here as `site.pem`.
    pub fn start_secure_site(&self) -> Server {
        self.start_site_signed("")
    }

    /// `issuer` is more arguments for `openssl req`, such as those that name an authority.
    pub fn start_site_signed(&self, issuer: &str) -> Server {
        self.make_certificate("site", &format!("-addext subjectAltName=IP:127.0.0.1 {issuer}"));
        let read = |name| fs::read(self.path(name)).unwrap();
        Server::start_tls(&read("site.pem"), &read("site.key"))
    }

    /// Leaves `NAME.pem` and `NAME.key` here.
    pub fn make_certificate(&self, name: &str, more: &str) {
        let args = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} \
             -keyout {name}.key -out {name}.pem {more}"
        );
        run(self.command("openssl").args(args.split_whitespace()), "").succeeds();
    }

    /// Starts gnome-keyring, unlocked. Its passwords outlive it.
    pub fn start_keyring(&self) -> Process {
        self.start_keyring_daemon(&["--unlock"])
    }

    pub fn start_locked_keyring(&self) -> Process {
        self.start_keyring_daemon(&[])
    }

    fn start_keyring_daemon(&self, flags: &[&str]) -> Process {
        let is_up = || self.bus_names().contains("org.freedesktop.secrets");
        wait_until("the last keyring to leave the bus", || !is_up());
        let mut command = self.command("gnome-keyring-daemon");
        command.args(["--foreground", "--components=secrets"]).args(flags);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut daemon = Process::start(&mut command);
        let _ = daemon.0.stdin.take().unwrap().write_all(b"login password");
        wait_until("the keyring", is_up);
        wait_until("the login keyring", || {
            self.path(".local/share/keyrings/login.keyring").exists()
        });
        daemon
    }

    /// Calls a method on the session bus and returns the answer as gdbus prints it.
    pub fn bus_call(&self, service: &str, path: &str, method: &str, args: &[&str]) -> Outcome {
        let mut gdbus = self.command("gdbus");
        gdbus.args(["call", "--session", "-d", service, "-o", path, "-m", method, "--"]);
        run(gdbus.args(args), "")
    }

    pub fn bus_names(&self) -> String {
        let list = "org.freedesktop.DBus.ListNames";
        self.bus_call("org.freedesktop.DBus", "/", list, &[]).succeeds().stdout
    }

    /// Records every message on the session bus from now on.
    pub fn watch_bus(&self) -> BusLog {
        let path = self.path("bus.log");
        let mut monitor = self.command("dbus-monitor");
        let _monitor = Process::start(monitor.stdout(fs::File::create(&path).unwrap()));
        let log = BusLog { _monitor, path };
        wait_until("dbus-monitor", || log.traffic().contains("NameLost"));
        log
    }

    /// The app's passwords, as another keyring client sees them.
    pub fn keyring_passwords(&self) -> Vec<String> {
        let mut search = self.command("secret-tool");
        let found = run(search.args(["search", "--all", "service", "living-tree"]), "").succeeds();
        found
            .stdout
            .lines()
            .filter_map(|line| line.strip_prefix("secret = "))
            .map(Into::into)
            .collect()
    }

    /// Every file in this home, logs included, that holds `text`.
    pub fn files_containing(&self, text: &str) -> Vec<String> {
        let found = run(self.command("grep").args(["-rlF", "--", text, "."]), "");
        found.stdout.lines().map(Into::into).collect()
    }
}

pub struct BusLog {
    _monitor: Process,
    path: PathBuf,
}

impl BusLog {
    pub fn traffic(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.path).unwrap()).into_owned()
    }
}
