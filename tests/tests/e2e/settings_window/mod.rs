//! The real window, driven as a user drives it.

mod adding;
mod keyboard;
mod overview;
mod settings;
mod site;
mod wallpaper;

use living_tree_tests::{Desktop, Server, WebDriver, wait_until};
use serde_json::{Value, json};

const ENTER: char = '\u{e007}';

/// Stills leave the processor to the test.
pub fn desktop() -> Desktop {
    let desktop = Desktop::start(1200, 720);
    desktop.set_preferences(json!({ "still": true, "hour": 12 }));
    desktop
}

pub fn open_settings(desktop: &Desktop) -> WebDriver {
    let window = WebDriver::start(desktop, &[]);
    window.turn_to("settings");
    window.wait_for_text("nav", "Wallpaper");
    window
}

fn enter_address(window: &WebDriver, address: &str) {
    window.type_into("[name=address]", &format!("{address}{ENTER}"));
}

fn enter_password(window: &WebDriver, user: &str, password: &str) {
    window.type_into("#user", user);
    window.type_into("#password", &format!("{password}{ENTER}"));
}

/// The first is left on the wallpaper.
fn add_sites(desktop: &Desktop, server: &Server, paths: &[&str]) {
    for path in paths.iter().rev() {
        desktop.cli(&["site", "add", &format!("{}/{path}", server.url)]).succeeds();
    }
}

/// Waits for the Overview to list exactly these, in this order.
#[track_caller]
fn wait_for_rows(window: &WebDriver, names: &[&str]) {
    wait_until(&format!("the rows {names:?}"), || window.text("#sites strong") == names.join("\n"));
}

/// What the preview shows.
fn looked_at(window: &WebDriver) -> Value {
    window.run("return (await __TAURI__.core.invoke('overview')).looked", &[])
}
