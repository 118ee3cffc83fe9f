//! The displays and window managers that a [`Desktop`] can have.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Stdio;

use crate::{Desktop, Home, Process, run, wait_for, wait_until};

/// sway refuses to run as root.
const NOBODY: u32 = 65534;

impl Desktop {
    /// Xvfb and Openbox. Software WebGL pays for every pixel, so take no larger a screen than needed.
    pub fn start(width: u32, height: u32) -> Self {
        let mut desktop = Self::without_window_manager(width, height);
        let openbox = desktop.start_openbox();
        desktop.processes.push(openbox);
        desktop
    }

    pub fn without_window_manager(width: u32, height: u32) -> Self {
        let home = Home::default();
        let mut xvfb = home.command("Xvfb");
        xvfb.args("-displayfd 1 -noreset -nolock -nolisten tcp".split(' '));
        xvfb.args(["-screen", "0", &format!("{width}x{height}x24")]);
        let mut server = Process::start(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Self {
            processes: vec![server],
            variables: vec![("DISPLAY".into(), format!(":{}", number.trim()))],
            home,
        }
    }

    pub fn x_display(&self) -> &str {
        &self.variables[0].1
    }

    /// Divides an X11 screen into so many monitors, side by side from its corner.
    pub fn set_monitors(&self, count: u32, width: u32, height: u32) {
        let list = self.tool("xrandr", &["--listmonitors"]);
        for name in list.split_whitespace().filter(|word| word.starts_with("part-")) {
            self.tool("xrandr", &["--delmonitor", name]);
        }
        for index in 0..count {
            let area = format!("{width}/1x{height}/1+{}+0", index * width);
            let output = if index == 0 { "screen" } else { "none" };
            self.tool("xrandr", &["--setmonitor", &format!("part-{index}"), &area, output]);
        }
    }

    pub fn start_openbox(&self) -> Process {
        let _ = fs::remove_file(self.path("openbox-is-ready"));
        let openbox = self.launch("openbox", &["--replace", "--startup", "touch openbox-is-ready"]);
        wait_until("Openbox", || self.path("openbox-is-ready").exists());
        openbox
    }

    /// Xvfb, xfwm4 and Xfce's settings service. [`Self::start_xfdesktop`] adds the icons.
    pub fn xfce(width: u32, height: u32) -> Self {
        let mut desktop = Self::without_window_manager(width, height);
        let start_xfconfd =
            "exec $(sed -n 's/^Exec=//p' /usr/share/dbus-1/services/org.xfce.Xfconf.service)";
        desktop.processes.push(desktop.launch("sh", &["-c", start_xfconfd]));
        wait_until("xfconfd", || desktop.bus_names().contains("org.xfce.Xfconf"));
        desktop
            .processes
            .push(desktop.launch("xfwm4", &["--compositor=off", "--sm-client-disable"]));
        wait_until("xfwm4", || run(desktop.command("wmctrl").arg("-m"), "").code == Some(0));
        desktop
    }

    pub fn start_xfdesktop(&self) -> Process {
        let xfdesktop = self.launch("xfdesktop", &["--sm-client-disable", "--disable-wm-check"]);
        self.window("Desktop");
        xfdesktop
    }

    /// Headless sway. Its outputs are named `HEADLESS-1` and so on.
    pub fn sway(outputs: u32, config: &str) -> Self {
        let mut desktop =
            Self { processes: Vec::new(), variables: Vec::new(), home: Home::default() };
        desktop.start_sway("headless", outputs, config);
        desktop
    }

    /// A sway whose outputs, `WL-1` and so on, are windows that share 800x260 pixels of a headless
    /// one. Before sway 1.8, only such an output can be unplugged.
    pub fn nested_sway(outputs: u32) -> Self {
        let mut desktop = Self::sway(1, "output * mode 800x260\ndefault_border none");
        let outer_socket = desktop.variables[1].1.clone();
        desktop.start_sway("wayland", outputs, "");
        desktop.variables.push(("OUTER_SWAYSOCK".into(), outer_socket));
        desktop
    }

    pub fn unplug(&self, output: &str) {
        self.tool("sh", &["-c", &format!("swaymsg -s $OUTER_SWAYSOCK '[title={output}] kill'")]);
    }

    fn start_sway(&mut self, backend: &str, outputs: u32, config: &str) {
        let home = &self.home;
        let config =
            home.write(&format!("{backend}/config"), format!("xwayland disable\n{config}"));
        let (folder, mut sway) = (home.path(backend), self.command("sway"));
        sway.env_remove("SWAYSOCK").env("WLR_WL_OUTPUTS", outputs.to_string());
        sway.args(["--config", &config]).env("XDG_RUNTIME_DIR", &folder).env("HOME", &folder);
        sway.envs([
            ("WLR_BACKENDS", backend),
            ("WLR_RENDERER", "pixman"),
            ("WLR_LIBINPUT_NO_DEVICES", "1"),
        ]);
        sway.env("WLR_HEADLESS_OUTPUTS", outputs.to_string())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        if folder.metadata().unwrap().uid() == 0 {
            fs::set_permissions(home.path(""), fs::Permissions::from_mode(0o711)).unwrap();
            std::os::unix::fs::chown(&folder, Some(NOBODY), Some(NOBODY)).unwrap();
            sway.uid(NOBODY).gid(NOBODY);
        }
        let sway = Process::start(&mut sway);
        let socket = |start: &str| {
            wait_for(start, || {
                let mut names = fs::read_dir(&folder)
                    .unwrap()
                    .map(|it| it.unwrap().file_name().display().to_string());
                let name =
                    names.find(|name| name.starts_with(start) && !name.ends_with(".lock"))?;
                Some(folder.join(name).display().to_string())
            })
        };
        self.variables = vec![
            ("WAYLAND_DISPLAY".into(), socket("wayland-")),
            ("SWAYSOCK".into(), socket("sway-ipc")),
        ];
        self.processes.push(sway);
    }
}
