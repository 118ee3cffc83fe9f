//! The system packages that each job needs on Linux. None of them starts a service.

use std::process::Command;

use crate::Result;
use crate::shell::{command, run, succeeds};

pub struct Need {
    /// A shell command that succeeds if the need is met.
    probe: &'static str,
    /// Its packages, in the order of [`MANAGERS`].
    packages: [&'static str; 3],
}

const MANAGERS: [(&str, &str); 3] = [
    ("apt-get", "install --yes --no-install-recommends"),
    ("dnf", "install --assumeyes"),
    ("pacman", "--sync --needed --noconfirm"),
];

const fn need(probe: &'static str, packages: [&'static str; 3]) -> Need {
    Need { probe, packages }
}

const fn debian(probe: &'static str, packages: &'static str) -> Need {
    need(probe, [packages; 3])
}

pub const BUILD: &[Need] = &[
    need("command -v pkg-config", ["pkg-config", "pkgconf-pkg-config", "pkgconf"]),
    need(
        "pkg-config webkit2gtk-4.1",
        ["libwebkit2gtk-4.1-dev", "webkit2gtk4.1-devel", "webkit2gtk-4.1"],
    ),
    need("pkg-config openssl", ["libssl-dev", "openssl-devel", "openssl"]),
    need("pkg-config dbus-1", ["libdbus-1-dev", "dbus-devel", "dbus"]),
];

pub const RUN: &[Need] = &[need(
    "ls /usr/lib*/libgtk-layer-shell.so.0 || ls /usr/lib/*/libgtk-layer-shell.so.0",
    ["libgtk-layer-shell0", "gtk-layer-shell", "gtk-layer-shell"],
)];

pub const TEST: &[Need] = &[
    need("command -v Xvfb", ["xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb"]),
    need(
        "ls /usr/lib*/dri/swrast_dri.so || ls /usr/lib/*/dri/swrast_dri.so",
        ["libgl1-mesa-dri", "mesa-dri-drivers", "mesa"],
    ),
    need("fc-list | grep -q DejaVu", ["fonts-dejavu-core", "dejavu-sans-fonts", "ttf-dejavu"]),
    need(
        "fc-list :lang=ja | grep -q .",
        ["fonts-droid-fallback", "google-droid-sans-fonts", "ttf-droid"],
    ),
    need(
        "fc-list | grep -q 'Color Emoji'",
        ["fonts-noto-color-emoji", "google-noto-color-emoji-fonts", "noto-fonts-emoji"],
    ),
    need("command -v openbox", ["openbox"; 3]),
    need("command -v xfwm4", ["xfwm4"; 3]),
    need("command -v xfdesktop", ["xfdesktop4", "xfdesktop", "xfdesktop"]),
    need("command -v xfconf-query", ["xfconf"; 3]),
    need("command -v sway", ["sway"; 3]),
    need("command -v grim", ["grim"; 3]),
    need("command -v foot", ["foot"; 3]),
    need("command -v pgrep", ["procps", "procps-ng", "procps-ng"]),
    need("command -v xmessage", ["x11-utils", "xmessage", "xorg-xmessage"]),
    need("command -v xrandr", ["x11-xserver-utils", "xrandr", "xorg-xrandr"]),
    need("command -v xsetroot", ["x11-xserver-utils", "xsetroot", "xorg-xsetroot"]),
    need("command -v xprop", ["x11-utils", "xprop", "xorg-xprop"]),
    need("command -v xdotool", ["xdotool"; 3]),
    need("command -v wmctrl", ["wmctrl"; 3]),
    need("command -v import", ["imagemagick", "ImageMagick", "imagemagick"]),
    need("command -v ffmpeg", ["ffmpeg", "ffmpeg-free", "ffmpeg"]),
    need("command -v WebKitWebDriver", ["webkit2gtk-driver", "webkitgtk6.0", "webkitgtk-6.0"]),
    need("command -v dbus-daemon", ["dbus-daemon", "dbus-daemon", "dbus"]),
    need("command -v dbus-monitor", ["dbus-bin", "dbus-tools", "dbus"]),
    need("command -v dunst", ["dunst"; 3]),
    need("command -v gdbus", ["libglib2.0-bin", "glib2", "glib2"]),
    need("command -v gnome-keyring-daemon", ["gnome-keyring"; 3]),
    need("command -v secret-tool", ["libsecret-tools", "libsecret", "libsecret"]),
    need("command -v openssl", ["openssl"; 3]),
    need("php -m | grep -q mysqli", ["php-cli php-mysql", "php-cli php-mysqlnd", "php"]),
    // WordPress's sitemap needs it.
    need("php -m | grep -q SimpleXML", ["php-xml", "php-xml", "php"]),
    need(
        "PATH=$PATH:/usr/sbin command -v mariadbd",
        ["mariadb-server-core", "mariadb-server", "mariadb"],
    ),
];

pub const CHROMIUM: &[Need] = &[need(
    "command -v chromedriver",
    ["chromium chromium-driver", "chromium chromedriver", "chromium"],
)];

pub const WINE: &[Need] = &[
    need("command -v wineboot", ["wine wine64", "wine", "wine"]),
    need(
        "command -v x86_64-w64-mingw32-gcc",
        ["gcc-mingw-w64-x86-64", "mingw64-gcc", "mingw-w64-gcc"],
    ),
];

/// The scripts in `tests/desktops` are for the versions in Debian 12.
pub const SHELLS: &[Need] = &[
    debian("command -v gnome-shell", "gnome-shell dconf-service"),
    debian("command -v Xwayland", "xwayland"),
    debian("ls /usr/share/gnome-shell/extensions/ding@*", "gnome-shell-extension-desktop-icons-ng"),
    debian(
        "ls /usr/share/gnome-shell/extensions/*appindicators@*",
        "gnome-shell-extension-appindicator",
    ),
    debian("ls /usr/share/plasma/shells/org.kde.plasma.desktop", "plasma-desktop plasma-workspace"),
    debian("command -v kwin_wayland", "kwin-wayland qtwayland5"),
    debian("command -v kwin_x11", "kwin-x11"),
    debian("command -v cinnamon", "cinnamon nemo xapp-sn-watcher"),
    debian(
        "command -v mate-panel && command -v caja",
        "marco caja mate-settings-daemon mate-panel",
    ),
];

pub const NODE: &[Need] = &[need("command -v npm", ["npm", "nodejs-npm", "npm"])];

/// Tauri's build script compiles the Windows icon and manifest even for clippy.
pub const LINT: &[Need] = &[need("command -v llvm-rc", ["llvm"; 3])];

pub const RELEASE: &[Need] = &[need("command -v rpm", ["rpm", "rpm", "rpm-tools"])];

pub fn install(needs: &[&[Need]]) -> Result {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let missing: Vec<_> = needs.iter().copied().flatten().filter(|it| !holds(it.probe)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let names = |column: usize| {
        missing.iter().map(|need| need.packages[column]).collect::<Vec<_>>().join(" ")
    };
    let Some(column) = MANAGERS.iter().position(|(name, _)| holds(&format!("command -v {name}")))
    else {
        return Err(
            format!("Install your system's equivalents of these packages: {}", names(0)).into()
        );
    };
    let (manager, verb) = MANAGERS[column];
    eprintln!("Installing missing system packages with {manager}: {}", names(column));
    if manager == "apt-get" {
        update_apt()?;
    }
    run(&mut as_root(&format!("{manager} {verb} {}", names(column))))
}

pub fn update_apt() -> Result {
    run(&mut as_root("apt-get update"))
}

pub fn as_root(line: &str) -> Command {
    let sudo = if is_root() { "" } else { "sudo " };
    command(&format!("{sudo}env DEBIAN_FRONTEND=noninteractive {line}"))
}

pub fn is_root() -> bool {
    holds("[ $(id -u) = 0 ]")
}

fn holds(probe: &str) -> bool {
    succeeds(Command::new("sh").args(["-c", probe]))
}
