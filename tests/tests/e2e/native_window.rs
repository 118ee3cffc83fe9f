//! What the settings window does that a page in a browser cannot.

use std::fs;

use living_tree_tests::{
    Blog, Desktop, Process, Server, WebDriver, program, run, wait_for, wait_until,
};

use crate::SETTINGS;
use crate::settings_window::{desktop, open_settings};

#[test]
fn start_at_login_is_off_until_asked() {
    start_at_login("apps/living-tree-desktop", "Exec=/");
}

#[test]
fn start_at_login_works_from_a_path_with_spaces() {
    start_at_login("My Apps & $tuff/living tree", "Exec=\"");
}

#[test]
fn of_quick_clicks_on_start_at_login_the_last_one_counts() {
    let desktop = desktop();
    let entry = desktop.path(".config/autostart/living-tree.desktop");
    let window = open_settings(&desktop);
    let script = "const box = document.querySelector('[data-start-at-login]');
        for (let click = 0; click < 21; click++) {
            box.click();
            await new Promise((resolve) => setTimeout(resolve, click % 3));
        }
        await new Promise((resolve) => setTimeout(resolve, 1000));
        return box.checked";
    for is_on in [true, false, true, false] {
        assert_eq!(window.run(script, &[]), is_on);
        wait_until("the entry", || entry.exists() == is_on);
    }
    assert_eq!(window.text("#toast p"), "");
}

fn start_at_login(path: &str, line: &str) {
    let desktop = desktop();
    let app = desktop.path(path);
    fs::create_dir(app.parent().unwrap()).unwrap();
    desktop.tool("cp", &[program("living-tree-desktop").to_str().unwrap(), app.to_str().unwrap()]);
    let entry = desktop.path(".config/autostart/living-tree.desktop");
    let window = WebDriver::start_program(&desktop, &app, &[]);
    window.turn_to("settings");
    window.wait_for_text("#welcome", "log in");
    assert!(!entry.exists());

    for is_on in [true, false, true] {
        window.click("Start Living Tree when I log in");
        wait_until("the entry", || {
            fs::read_to_string(&entry).is_ok_and(|it| it.contains(line)) == is_on
        });
    }
    let icon = wait_for("its icon", || {
        Some(fs::read_to_string(&entry).ok()?.split_once("\nIcon=")?.1.trim().to_owned())
    });
    assert!(fs::read(icon).unwrap().starts_with(b"\x89PNG"));
    assert!(fs::read_to_string(&entry).unwrap().contains("\nName=Living Tree\n"));
    desktop.cli(&["quit"]).succeeds();
    drop(window);

    let _login =
        Process::start(desktop.log_output(desktop.command("gio").arg("launch").arg(&entry)));
    wait_until("the wallpaper", || desktop.screenshot().green_pixels() > 3000);
    assert_eq!(desktop.find_window(SETTINGS), None);
    desktop.cli(&["reset", "--yes"]).succeeds();
    assert!(!entry.exists() && desktop.status()["running"] == false);
    assert_eq!(desktop.tool("find", &[".config", ".local", "-ipath", "*living*"]), "");
}

fn accept_dialog(desktop: &Desktop, title: &str) {
    desktop.tool("xdotool", &["windowactivate", "--sync", &desktop.window(title)]);
    wait_until("the dialog to close", || {
        desktop.tool("xdotool", &["key", "Return"]);
        desktop.find_window(title).is_none()
    });
}

#[test]
fn a_picture_to_share_and_a_clip_are_saved_from_a_sites_page() {
    let (desktop, server) = (desktop(), Server::start(|request| Blog::default().answer(request)));
    desktop.cli(&["site", "add", &server.url]).succeeds();
    let window = open_settings(&desktop);
    let stem = server.url.trim_start_matches("http://").replace(['.', ':'], "-");
    let identify = |format, ending| {
        desktop.tool("identify", &["-ping", "-format", format, &format!("{stem}.{ending}")])
    };

    window.click("Share");
    window.click("Link preview");
    window.click_on("#save-share");
    accept_dialog(&desktop, "Save picture");
    window.wait_for_text("#share-result", "Saved as");
    assert_eq!(identify("%wx%h", "png"), "1200x630");
    window.press(&['\u{e00c}']);

    window.click("Life story");
    window.wait_for_text("#then-and-now", "A year ago");
    window.set_control("#clip-seconds", "10");
    window.click("Save as a clip");
    accept_dialog(&desktop, "Save as a clip");
    window.wait_for_text("#toast", "Saved as");
    let hundredths =
        identify("%T\n", "gif").lines().map(|it| it.parse::<u32>().unwrap()).sum::<u32>();
    assert_eq!(hundredths, 1000);
}

#[test]
fn the_preview_is_saved_as_a_picture_of_the_screens_size() {
    let desktop = desktop();
    let window = open_settings(&desktop);
    window.click("Wallpaper");
    window.click("Save as picture");
    let path = desktop.path("living-tree.png");
    accept_dialog(&desktop, "Save as picture");
    window.wait_for_text("#toast", "Saved as");

    desktop.render("1200x720");
    assert!(fs::read(path).unwrap() == fs::read(desktop.path("render.png")).unwrap());
}

#[test]
fn the_webview_exists_only_while_the_window_is_open() {
    let desktop = desktop();
    let app = desktop.start_app(&["--background"]);
    let webviews = || app.web_processes().len();
    for _ in 0..2 {
        wait_until("no webview", || webviews() == 0);
        run(&mut desktop.command(program("living-tree-desktop")), "").succeeds();
        let window = desktop.window(SETTINGS);
        wait_until("a webview", || webviews() == 1);
        desktop.tool("wmctrl", &["-i", "-c", &window]);
    }
    wait_until("no webview", || webviews() == 0);
    assert_eq!(desktop.status()["running"], true);
}
