//! The app on whole desktops, under Wine and in Chromium.

use std::fs;
use std::process::Command;

use crate::shell::{cargo, command, run, target};
use crate::{Result, packages, prepare_tests};

const WINDOWS: &str = "x86_64-pc-windows-gnu";
const AS_NOBODY: &str =
    r#"target.'cfg(unix)'.runner="setpriv --reuid 65534 --regid 65534 --clear-groups""#;

/// `name` is `chromium`, `wine`, a part of a desktop's name such as `kde`, or empty for all.
pub fn check(name: &str) -> Result {
    if !cfg!(target_os = "linux") {
        return Err("This job needs Linux.".into());
    }
    prepare_tests()?;
    run(&mut cargo("build --workspace --all-targets"))?;
    match name {
        "" => [chromium(), shells(""), wine()].into_iter().collect(),
        "chromium" => chromium(),
        "wine" => wine(),
        _ if SHELLS.iter().any(|shell| shell.contains(name)) => shells(name),
        _ => Err(format!("Choose chromium, wine, {}.", SHELLS.join(", ")).into()),
    }
}

const SHELLS: [&str; 6] =
    ["gnome_wayland", "gnome_x11", "kde_wayland", "kde_x11", "cinnamon", "mate"];

fn chromium() -> Result {
    packages::install(&[packages::CHROMIUM])?;
    let mut test = cargo("test --workspace --test e2e -- painters:: settings_window::");
    // These close and resize the app's own window, which a browser has not got.
    test.args(["--skip", "control_w_closes", "--skip", "fits_the_smallest_window"]);
    run(test.env("LIVING_TREE_BROWSER", "chromium"))
}

fn shells(name: &str) -> Result {
    packages::install(&[packages::SHELLS])?;
    // XWayland refuses a folder for its sockets that root does not own.
    run(&mut packages::as_root("install -d -m 1777 -o root /tmp/.X11-unix"))?;
    let pictures = target()?.join("desktops");
    let _ = fs::remove_dir_all(&pictures);
    run(command("install -d -m 1777").arg(&pictures))?;
    eprintln!("A picture of each step goes to {}.", pictures.display());
    run(one_by_one("shells").arg(name).env("LIVING_TREE_PICTURES", pictures))
}

fn wine() -> Result {
    packages::install(&[packages::WINE])?;
    run(command("rustup target add").arg(WINDOWS))?;
    run(cargo("build --package living-tree --package living-tree-desktop --target").arg(WINDOWS))?;
    run(one_by_one("wine")
        .env("LIVING_TREE_WINDOWS_PROGRAMS", target()?.join(WINDOWS).join("debug")))
}

/// One desktop in software takes all of a small machine. Several of them refuse to run as root.
fn one_by_one(suite: &str) -> Command {
    let mut test = cargo(&format!("test --workspace --test {suite}"));
    if packages::is_root() {
        test.args(["--config", AS_NOBODY]);
    }
    test.args(["--", "--test-threads=1"]);
    test
}
