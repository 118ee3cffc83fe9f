//! The window without a pointer, and without eyes.

use living_tree_tests::{Server, WebDriver, fake_wordpress, wait_until};
use serde_json::json;

use super::{ENTER, add_sites, desktop, open_settings, wait_for_rows};
use crate::SETTINGS;

const TAB: char = '\u{e004}';
const SHIFT: char = '\u{e008}';
const CONTROL: char = '\u{e009}';
const ESCAPE: char = '\u{e00c}';
const DOWN: char = '\u{e015}';
const DELETE: char = '\u{e017}';
const F2: char = '\u{e032}';
const F10: char = '\u{e03a}';

fn has_focus(window: &WebDriver, selector: &str) -> bool {
    window.run("return document.activeElement.matches(args[0])", &[json!(selector)]) == true
}

#[track_caller]
fn tab_to(window: &WebDriver, selector: &str) {
    wait_until(selector, || {
        window.press(&[TAB]);
        has_focus(window, selector)
    });
}

fn write(window: &WebDriver, text: &str) {
    window.press(&text.chars().chain([ENTER]).collect::<Vec<_>>());
}

#[test]
fn the_keyboard_is_enough() {
    let (desktop, server) = (desktop(), Server::start(fake_wordpress));
    add_sites(&desktop, &server, &["a", "b"]);
    let window = open_settings(&desktop);
    let back_in_the_list = || wait_until("the list", || has_focus(&window, "#sites"));

    window.press_with(CONTROL, 'n');
    window.paste(&format!("{}/c", server.url));
    window.press(&[ENTER]);
    window.wait_for_text("#title", "Fake/c");
    window.press(&[ESCAPE]);
    back_in_the_list();

    window.press(&[DOWN, F2]);
    write(&window, "birch");
    wait_for_rows(&window, &["Fake/a", "birch", "Fake/c"]);
    back_in_the_list();
    window.press(&[DELETE]);
    wait_for_rows(&window, &["Fake/a", "Fake/c"]);
    window.press_with(CONTROL, 'z');
    wait_for_rows(&window, &["Fake/a", "birch", "Fake/c"]);

    window.press_with(CONTROL, 'f');
    window.press(&['b', 'i', DOWN]);
    window.press_with(SHIFT, F10);
    window.wait_for_text("#menu", "Put on wallpaper");
    window.press(&[DOWN, ENTER]);
    wait_until("the switch", || desktop.status()["site"]["url"] == format!("{}/b", server.url));
    window.press(&[ENTER]);
    window.wait_for_text("#title", "birch");
    tab_to(&window, "#legend li");
    window.press(&[DOWN]);
    window.wait_for_text("#picture-note", "More posts");

    window.press_with(CONTROL, '3');
    tab_to(&window, "[name=caption]");
    window.press(&[' ']);
    wait_until("the caption", || desktop.settings()["preferences"]["caption"] == true);
    window.press_with(CONTROL, ',');
    tab_to(&window, "[name='alerts.comments']");
    window.press(&[' ']);
    wait_until("the alert", || desktop.settings()["preferences"]["alerts"]["comments"] == true);
}

#[test]
fn control_w_closes_the_window_and_control_q_quits() {
    for (key, goes_on) in [("ctrl+w", true), ("ctrl+q", false)] {
        let desktop = desktop();
        let _window = open_settings(&desktop);
        // The driver would wait for an answer from a page that is gone.
        desktop
            .tool("xdotool", &["windowactivate", "--sync", &desktop.window(SETTINGS), "key", key]);
        wait_until("the window to close", || desktop.find_window(SETTINGS).is_none());
        wait_until(key, || desktop.status()["running"] == goes_on);
    }
}

#[test]
fn every_control_has_a_name_and_every_page_fits_the_smallest_window() {
    let (desktop, server) = (desktop(), Server::start(fake_wordpress));
    add_sites(&desktop, &server, &["a", "b"]);
    let window = open_settings(&desktop);
    desktop.tool("xdotool", &["windowsize", &desktop.window(SETTINGS), "940", "540"]);
    wait_until("the smallest size", || window.run("return innerWidth", &[]) == 940);
    let faults = "const shown = (selector) =>
          [...(document.querySelector('dialog[open]') ?? document).querySelectorAll(selector)]
            .filter((it) => it.getClientRects().length);
        const unnamed = shown('input, select, textarea, button').filter((it) =>
          !(it.ariaLabel || it.getAttribute('aria-labelledby')
            || (it.labels[0] ?? (it.tagName === 'BUTTON' ? it : null))?.textContent.trim()));
        const spilling = shown('header, .scrolls, .row, .segments, button, #list-tools')
          .filter((it) => it.scrollWidth > it.clientWidth + 1);
        return [...unnamed, ...spilling].map((it) => it.outerHTML.slice(0, 200))";
    let steps = [
        "Overview",
        "Fake/b",
        "Tree",
        "Details",
        "Rename…",
        "Cancel",
        "Share…",
        "Done",
        "Add sites",
        "Cancel",
        "Wallpaper",
        "Grove",
        "Undergrowth",
        "Covers",
        "Forest",
        "Data creature",
        "Settings",
        "Help",
    ];
    for step in steps {
        window.click(step);
        let settled =
            "await __TAURI__.core.invoke('overview'); await new Promise(requestAnimationFrame)";
        window.run(settled, &[]);
        assert_eq!(window.run(faults, &[]), json!([]), "{step}");
    }
}
