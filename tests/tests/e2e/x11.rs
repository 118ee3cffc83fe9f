//! Pausing, stills and recovery on X11, with Openbox and with Xfce.

use std::thread;
use std::time::Duration;

use living_tree_tests::{
    App, Desktop, Process, Server, WebDriver, fake_wordpress, program, signal, wait_for, wait_until,
};
use serde_json::json;

use crate::{LIVE, STILL, WALLPAPER};

const XFCE_PICTURE: &str = "/backdrop/screen0/monitorscreen/workspace0/last-image";

fn at_noon(desktop: Desktop) -> Desktop {
    desktop.set_preferences(json!({ "hour": 12 }));
    desktop
}

/// Starts a desktop, and the program that draws its icons.
type Starter = fn() -> (Desktop, Option<Process>);

fn desktops() -> [Starter; 2] {
    [
        || (at_noon(Desktop::start(480, 300)), None),
        || {
            let desktop = at_noon(Desktop::xfce(480, 300));
            let icons = desktop.start_xfdesktop();
            (desktop, Some(icons))
        },
    ]
}

fn open_window(desktop: &Desktop, title: &str, geometry: &str) -> (Process, String) {
    (
        desktop.launch("xmessage", &["-title", title, "-geometry", geometry, "Hello"]),
        desktop.window(title),
    )
}

fn wait_for_meadow(desktop: &Desktop) {
    wait_until("the meadow", || desktop.screenshot().green_pixels() > 10_000);
}

fn wait_for_new_page(desktop: &Desktop, app: &App, old: &str) -> String {
    let new = wait_for("a new page", || app.web_processes().into_iter().find(|id| id != old));
    desktop.wait_for_frames(20);
    wait_for_meadow(desktop);
    new
}

#[test]
fn it_pauses_exactly_while_nobody_can_see_it() {
    for start in desktops() {
        let ((desktop, _icons), server) = (start(), Server::start(fake_wordpress));
        let _app = desktop.start_app(LIVE);
        desktop.wait_for_frames(5);
        let (_left, left) = open_window(&desktop, "left", "240x280+0+0");
        desktop.wait_for_frames(30);
        desktop.wait_for_states(&["live"]);
        let (right, _) = open_window(&desktop, "right", "240x280+240+0");
        desktop.wait_for_states(&["paused covered"]);
        desktop.wait_until_frames_stop(0);

        desktop.cli(&["site", "add", &server.url]).succeeds();
        desktop.wait_until_frames_stop(0);
        desktop.wait_for_states(&["paused covered"]);
        for (away, back) in [(["-s", "1"], ["-s", "0"]), (["-k", "on"], ["-k", "off"])] {
            desktop.tool("wmctrl", &away);
            desktop.wait_for_states(&["live"]);
            desktop.wait_for_frames(10);
            desktop.tool("wmctrl", &back);
            desktop.wait_for_states(&["paused covered"]);
        }
        drop(right);
        desktop.wait_for_states(&["live"]);

        desktop.cli(&["pause"]).succeeds();
        desktop.tool("wmctrl", &["-i", "-r", &left, "-b", "add,fullscreen"]);
        desktop.wait_for_states(&["paused user covered fullscreen"]);
        desktop.tool("xdotool", &["windowminimize", &left]);
        desktop.wait_for_states(&["paused user"]);
        desktop.wait_until_frames_stop(0);
        desktop.cli(&["resume"]).succeeds();
        desktop.wait_for_frames(10);
    }
}

#[test]
fn a_click_on_the_wallpaper_opens_the_desktops_menu() {
    for start in desktops() {
        let (desktop, _icons) = start();
        let _app = desktop.start_app(LIVE);
        wait_for_meadow(&desktop);
        desktop.wait_for_frames(30);
        desktop.cli(&["pause"]).succeeds();
        desktop.wait_until_frames_stop(0);
        let before = desktop.screenshot();
        desktop.tool("xdotool", &["mousemove", "250", "20", "click", "3"]);
        wait_until("a menu", || desktop.screenshot().difference(&before) > 2.0);
    }
}

#[test]
fn it_comes_back_after_a_killed_or_hung_page_and_after_sleep() {
    let desktop = at_noon(Desktop::start(480, 300));
    let app = desktop.start_app(LIVE);
    let mut page = wait_for_new_page(&desktop, &app, "");
    for mishap in ["KILL", "STOP"] {
        signal(mishap, &page);
        page = wait_for_new_page(&desktop, &app, &page);
    }

    let window = desktop.window(WALLPAPER);
    signal("STOP", app.process.0.id());
    thread::sleep(Duration::from_secs(11));
    signal("CONT", app.process.0.id());
    wait_until("a new window", || desktop.window(WALLPAPER) != window);
    desktop.wait_for_frames(20);

    desktop.cli(&["pause"]).succeeds();
    desktop.wait_until_frames_stop(0);
    let frames = desktop.frames();
    app.web_processes().iter().for_each(|page| signal("KILL", page));
    wait_until("one frame, for a paused page too", || desktop.frames() > frames);
    wait_for_meadow(&desktop);
}

#[test]
fn it_outlasts_a_late_and_a_restarted_window_manager_and_follows_the_screens_size() {
    let desktop = at_noon(Desktop::without_window_manager(480, 300));
    let _app = desktop.start_app(LIVE);
    desktop.wait_for_frames(1);
    let mut earlier = String::new();
    for _ in 0..3 {
        let _openbox = desktop.start_openbox();
        let (_window, window) = open_window(&desktop, "note", "50x50+0+0");
        wait_until("a new wallpaper, below the window", || {
            let wallpaper = desktop.window(WALLPAPER);
            wallpaper != earlier && desktop.stack().ends_with(&format!("# {wallpaper}, {window}\n"))
        });
        desktop.wait_for_frames(20);
        wait_for_meadow(&desktop);
        earlier = desktop.window(WALLPAPER);
    }
    let _openbox = desktop.start_openbox();
    for command in [
        "--newmode small 0 400 0 0 0 260 0 0 0",
        "--addmode screen small",
        "--output screen --mode small",
    ] {
        desktop.tool("xrandr", &command.split(' ').collect::<Vec<_>>());
    }
    wait_until("a smaller wallpaper", || {
        let list = desktop.tool("wmctrl", &["-lG"]);
        list.split_whitespace().skip(2).take(4).eq(["0", "0", "400", "260"])
    });
}

#[test]
fn a_still_is_the_cpu_painters_picture_and_needs_no_webview() {
    let (desktop, server) = (at_noon(Desktop::start(480, 300)), Server::start(fake_wordpress));
    let app = desktop.start_app(STILL);
    let demo = desktop.render("480x300");
    wait_until("the demo", || desktop.screenshot().difference(&demo) < 0.2);
    desktop.cli(&["site", "add", &server.url]).succeeds();
    let site = desktop.render("480x300");
    assert!(site.difference(&demo) > 2.0);
    wait_until("the site", || desktop.screenshot().difference(&site) < 0.2);
    desktop.wait_for_states(&["still user"]);
    assert_eq!(app.web_processes(), [""; 0]);
}

#[test]
fn without_a_gpu_it_stands_still_says_so_and_animates_if_asked() {
    let desktop = at_noon(Desktop::start(1920, 1080));
    let app = desktop.start_app(&["--background"]);
    desktop.wait_for_states(&["still noGpu"]);
    wait_until("the webview to end", || app.web_processes().is_empty());
    wait_for_meadow(&desktop);
    app.quit();

    let page = WebDriver::start(&desktop, &[]);
    page.turn_to("settings");
    page.wait_for_text("#no-gpu", "no graphics acceleration");
    page.click("Animate anyway");
    desktop.wait_for_status("/monitors/0/state", "live");
    desktop.wait_for_frames(5);
    assert_eq!(desktop.settings()["preferences"]["rules"]["noGpu"], false);
}

#[test]
fn without_webgl_it_shows_a_still() {
    let desktop = at_noon(Desktop::start(480, 300));
    let mut command = desktop.command(program("living-tree-desktop"));
    let _app =
        desktop.start_app_by(command.args(LIVE).env("LIBGL_DRIVERS_PATH", desktop.path("bin")));
    desktop.wait_for_states(&["still noWebgl"]);
    wait_for_meadow(&desktop);
}

#[test]
fn xfce_asks_first_and_gives_the_users_wallpaper_back_even_after_a_crash() {
    let desktop = at_noon(Desktop::xfce(1200, 700));
    let xfconf =
        |args: &[&str]| desktop.tool("xfconf-query", &[&["-c", "xfce4-desktop"], args].concat());
    let own = desktop.path("my wallpaper.png").display().to_string();
    desktop.tool("convert", &["-size", "64x64", "xc:purple", &own]);
    xfconf(&["-p", XFCE_PICTURE, "--create", "--type", "string", "--set", &own]);
    let _icons = desktop.start_xfdesktop();
    let before = xfconf(&["--list", "--verbose"]);

    let page = WebDriver::start(&desktop, &[]);
    page.turn_to("settings");
    page.wait_for_text("#icons-question", "not both");
    desktop.wait_for_states(&["paused asking"]);
    assert_eq!(
        (xfconf(&["--list", "--verbose"]), desktop.find_window(WALLPAPER)),
        (before.clone(), None)
    );
    page.click("Keep icons");
    wait_until("our picture", || xfconf(&["-p", XFCE_PICTURE]).contains("living-tree"));
    drop(page);
    wait_for_meadow(&desktop);

    for ending in ["quit", "log out", "crash"] {
        let mut app = desktop.start_app(&["--background"]);
        desktop.wait_for_states(&["still icons"]);
        wait_until("a new picture", || {
            desktop.frames() > 0 && xfconf(&["-p", XFCE_PICTURE]).contains("living-tree")
        });
        assert_eq!((app.web_processes().len(), desktop.find_window(WALLPAPER)), (0, None));
        match ending {
            "quit" => drop(desktop.cli(&["quit"]).succeeds()),
            "log out" => signal("TERM", app.process.0.id()),
            _ => signal("KILL", app.process.0.id()),
        }
        wait_until("the app to end", || app.process.has_ended());
        if ending == "crash" {
            desktop.cli(&["reset", "--yes"]).succeeds();
        }
        assert_eq!(xfconf(&["--list", "--verbose"]), before, "after {ending}");
        wait_until("the user's wallpaper", || desktop.screenshot().green_pixels() < 1000);
    }
}

#[test]
fn an_animation_comes_back_over_a_late_xfdesktop() {
    let desktop = at_noon(Desktop::xfce(480, 300));
    let _app = desktop.start_app(LIVE);
    wait_for_meadow(&desktop);
    let _icons = desktop.start_xfdesktop();
    wait_until("the wallpaper on top", || {
        desktop.stack().contains(&format!(
            "{}, {}",
            desktop.window("Desktop"),
            desktop.window(WALLPAPER)
        ))
    });
    wait_for_meadow(&desktop);
}

#[test]
fn it_sinks_below_icons_that_are_drawn_on_glass() {
    let desktop = at_noon(Desktop::start(480, 300));
    // Stands in for Cinnamon's window: its class and its type are all that the app goes by.
    let _icons = desktop.launch("xmessage", &["-name", "nemo-desktop", "-title", "Icons", "Home"]);
    let icons = desktop.window("Icons");
    desktop.tool("xdotool", &["windowunmap", "--sync", &icons]);
    let kind = "_NET_WM_WINDOW_TYPE";
    desktop.tool(
        "xprop",
        &["-id", &icons, "-f", kind, "32a", "-set", kind, "_NET_WM_WINDOW_TYPE_DESKTOP"],
    );
    desktop.tool("xdotool", &["windowmap", "--sync", &icons]);
    let _app = desktop.start_app(LIVE);
    wait_until("the icons on top", || {
        desktop.stack().contains(&format!("{}, {icons}", desktop.window(WALLPAPER)))
    });
}
