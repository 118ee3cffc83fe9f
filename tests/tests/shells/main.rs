//! The app on GNOME, KDE, Cinnamon and MATE.

mod screen;

use living_tree_tests::{App, signal, wait_until};
use screen::Screen;

const LIVE: &[&str] = &["--background", "--mode", "live"];

#[derive(Clone, Copy, PartialEq)]
enum Icons {
    Shown,
    /// The desktop paints them and its wallpaper in one opaque window.
    Hidden,
}

fn expect_tree(screen: &Screen, icons: Icons, when: &str) {
    screen.expect(&format!("the tree {when}"), |now| {
        screen.has_tree(now) && screen.has_icons(now) == (icons == Icons::Shown)
    });
}

/// What a user does in a day.
fn use_desktop(screen: &Screen, icons: Icons) -> App<'_> {
    // MATE puts a new window under a desktop that has the focus.
    screen.click(1);
    let app = screen.start_app(LIVE);
    expect_tree(screen, icons, "at first");
    screen.expect_motion();
    screen.click(1);
    expect_tree(screen, icons, "after a click");
    screen.open_and_close_menu();
    expect_tree(screen, icons, "after the menu");

    let window = screen.cover();
    for (away, back, when) in [
        ("show_desktop", "show_windows", "in Show Desktop"),
        ("go_to_workspace 2", "go_to_workspace 1", "on a second workspace"),
    ] {
        screen.expect("a window over it", |now| !screen.has_tree(now));
        screen.wait_for_states(&["paused covered"]);
        screen.wait_until_frames_stop(0);
        screen.act(away);
        expect_tree(screen, icons, when);
        if screen.name == "kde-wayland" && away == "show_desktop" {
            screen.wait_for_states(&["paused covered"]);
        } else {
            screen.expect_motion();
        }
        screen.act(back);
    }
    screen.wait_for_states(&["paused covered"]);
    drop(window);
    expect_tree(screen, icons, "uncovered");
    screen.expect_motion();
    app
}

fn restart_shell(screen: &Screen, icons: Icons) {
    screen.act("restart_shell");
    expect_tree(screen, icons, "after a restart");
    screen.expect_motion();
}

fn expect_users_own(screen: &Screen, when: &str) {
    screen.expect(&format!("their own wallpaper {when}"), |now| {
        screen.has_users_wallpaper(now) && screen.has_icons(now)
    });
}

fn quit(screen: &Screen, app: App) {
    app.quit();
    expect_users_own(screen, "after quit");
}

fn reset(screen: &Screen) {
    screen.cli(&["reset", "--yes"]).succeeds();
    expect_users_own(screen, "after reset");
}

fn crash_and_reset(screen: &Screen, app: App) {
    drop(app);
    expect_tree(screen, Icons::Shown, "after a crash");
    reset(screen);
}

fn keep_icons(screen: &Screen) -> App<'_> {
    screen.edit_settings(|it| it["preferences"]["icons"] = "keep".into());
    let app = screen.start_app(&["--background"]);
    screen.wait_for_states(&["still icons"]);
    expect_tree(screen, Icons::Shown, "as a still");
    app
}

fn look_at_overview(screen: &Screen) {
    screen.act("overview true");
    screen.expect("the tree in the overview", |now| now.green_pixels() > 20_000);
    screen.wait_for_states(&["paused covered"]);
    screen.act("overview false");
    screen.expect_motion();
}

fn log_out_of_plasma(screen: &Screen, mut app: App) {
    screen.act("end shell");
    signal("TERM", app.process.0.id());
    wait_until("the app to end", || app.process.has_ended());
    screen.act("start_shell");
    expect_users_own(screen, "after a logout");
}

fn start_live(screen: &Screen) -> App<'_> {
    let app = screen.start_app(LIVE);
    screen.expect_motion();
    app
}

#[test]
fn gnome_wayland() {
    let screen = Screen::start("gnome-wayland");
    let settings = || screen.act("gsettings list-recursively org.gnome.desktop.background");
    let (own, app) = (settings(), use_desktop(&screen, Icons::Shown));
    look_at_overview(&screen);
    quit(&screen, app);

    // This shell cannot restart: the session ends with it.
    let mut app = start_live(&screen);
    wait_until("our still", || settings() != own);
    screen.act("end shell");
    wait_until("the app to end", || app.process.has_ended());
    assert_eq!(settings(), own);
}

#[test]
fn gnome_x11() {
    let screen = Screen::start("gnome-x11");
    let app = use_desktop(&screen, Icons::Shown);
    look_at_overview(&screen);
    restart_shell(&screen, Icons::Shown);
    quit(&screen, app);
    crash_and_reset(&screen, start_live(&screen));
}

#[test]
fn kde_wayland() {
    let screen = Screen::start("kde-wayland");
    let app = use_desktop(&screen, Icons::Shown);
    restart_shell(&screen, Icons::Shown);
    quit(&screen, app);
    log_out_of_plasma(&screen, start_live(&screen));
    crash_and_reset(&screen, start_live(&screen));
    assert_eq!(screen.act("find .local .config -ipath '*living*tree*'"), "");
}

#[test]
fn kde_x11() {
    let screen = Screen::start("kde-x11");
    let app = use_desktop(&screen, Icons::Hidden);
    restart_shell(&screen, Icons::Hidden);
    quit(&screen, app);
    log_out_of_plasma(&screen, keep_icons(&screen));
    crash_and_reset(&screen, keep_icons(&screen));
}

#[test]
fn cinnamon() {
    let screen = Screen::start("cinnamon");
    let app = use_desktop(&screen, Icons::Shown);
    restart_shell(&screen, Icons::Shown);
    quit(&screen, app);
    let app = screen.start_app(&["--background", "--mode", "still"]);
    expect_tree(&screen, Icons::Shown, "as a still");
    quit(&screen, app);
}

#[test]
fn mate() {
    let screen = Screen::start("mate");
    let app = use_desktop(&screen, Icons::Hidden);
    restart_shell(&screen, Icons::Hidden);
    quit(&screen, app);
    quit(&screen, keep_icons(&screen));
    crash_and_reset(&screen, keep_icons(&screen));
}
