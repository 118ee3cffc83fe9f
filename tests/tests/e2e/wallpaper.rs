//! The running app, on a real X server with a window manager.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use living_tree_tests::{
    Desktop, Server, WebDriver, WordPress, fake_wordpress, program, run, wait_for, wait_until,
};
use serde_json::json;

use crate::{LIVE, SETTINGS, STILL, WALLPAPER};

/// A small desktop at noon, where sites are polled as often as the app allows.
fn desktop() -> Desktop {
    let desktop = Desktop::start(480, 300);
    desktop.set_preferences(json!({ "hour": 12, "pollSeconds": 5 }));
    desktop
}

#[test]
fn a_signed_in_site_grows_a_moving_tree_that_follows_new_posts() {
    let (desktop, site) = (desktop(), WordPress::start(&["snapshot-route"]));
    let _keyring = desktop.start_keyring();
    let password = site.password("reader");
    desktop.sign_in(&site.url(), "reader", &password).succeeds();

    let app = desktop.start_app(LIVE);
    // The upper half has only sky, unless a tree stands in it.
    let crown = || {
        let mut screen = desktop.screenshot();
        screen.0.truncate(screen.0.len() / 2);
        screen
    };
    let grown = wait_for("a crown", || Some(crown()).filter(|crown| crown.green_pixels() > 3000));
    wait_until("the tree to move", || crown().green_pixels() != grown.green_pixels());
    assert_eq!(desktop.status()["snapshot"]["traffic"], 4200, "the plugin's route answered");

    site.publish_post();
    desktop.wait_for_status("/snapshot/totalPosts", 231);
    desktop.wait_for_frames(5);
    app.quit();
    assert_eq!(desktop.files_containing(&password[..9]), [""; 0]);
}

#[test]
fn the_wallpaper_stays_below_everywhere_and_out_of_the_way() {
    let desktop = desktop();
    let _app = desktop.start_app(LIVE);
    let wallpaper = desktop.window(WALLPAPER);
    let properties = desktop.tool("xprop", &["-id", &wallpaper]);
    for hint in [
        "_NET_WM_WINDOW_TYPE_DESKTOP",
        "_NET_WM_STATE_SKIP_TASKBAR",
        "_NET_WM_STATE_SKIP_PAGER",
        "_NET_WM_DESKTOP(CARDINAL) = 4294967295",
        "Client accepts input or input focus: False",
    ] {
        assert!(properties.contains(hint), "{hint} is not in {properties}");
    }
    let geometry = desktop.tool("xdotool", &["getwindowgeometry", &wallpaper]);
    assert!(geometry.contains("Position: 0,0") && geometry.contains("480x300"), "{geometry}");
    assert_eq!(desktop.find_window(SETTINGS), None, "login is silent");

    desktop.tool("xdotool", &["mousemove", "100", "100", "click", "1"]);
    desktop.tool("wmctrl", &["-s", "1"]);
    wait_until("the second workspace", || desktop.tool("xdotool", &["get_desktop"]) == "1\n");
    wait_until("the meadow there", || desktop.screenshot().green_pixels() > 3000);
    assert!(!desktop.tool("xprop", &["-root", "_NET_ACTIVE_WINDOW"]).contains(&wallpaper));

    run(&mut desktop.command(program("living-tree-desktop")), "").succeeds();
    let settings = desktop.window(SETTINGS);
    desktop.tool("xdotool", &["windowraise", &wallpaper]);
    let stack = desktop.stack();
    assert!(stack.contains(&format!("{wallpaper}, {settings}")), "{stack}");
}

#[test]
fn the_wallpaper_page_can_pull_frames_and_nothing_else() {
    let desktop = desktop();
    let driver = WebDriver::start(&desktop, LIVE);
    driver.turn_to("wallpaper");
    let call = |command: &str| {
        let report = json!({ "cursor": 0, "width": 64, "height": 64, "framesDrawn": 0, "reducedMotion": false });
        let script =
            "return (await __TAURI__.core.invoke(args[0], { report: args[1] })).constructor.name";
        driver.try_run(script, &[json!(command), report])
    };
    assert_eq!(call("pull"), Ok(json!("ArrayBuffer")));
    for command in ["overview", "act", "diagnostics", "plugin:dialog|open", "plugin:event|emit"] {
        assert!(call(command).unwrap_err().contains("not allowed"), "{command}");
    }

    let server = Server::start(fake_wordpress);
    let escape = "const script = document.createElement('script');
        script.textContent = 'window.ran = true';
        document.body.append(script);
        await fetch(args[0], { mode: 'no-cors' }).catch(() => {});
        return window.ran ?? false";
    assert_eq!(driver.run(escape, &[json!(server.url)]), false);
    assert_eq!(server.requests().len(), 0);
}

#[test]
fn the_last_good_tree_outlives_the_site_and_a_crash() {
    let (desktop, site) = (desktop(), WordPress::start(&[]));
    let args = ["--site", &site.url()];
    site.stop();
    let app = desktop.start_app(&args);
    desktop.wait_for_status("/site/status", "cannot be reached");
    assert_eq!(desktop.status()["snapshot"]["siteAgeDays"], 0, "a sprout");

    site.resume();
    desktop.wait_for_status("/snapshot/totalPosts", 230);
    site.stop();
    drop(app);

    let _app = desktop.start_app(&args);
    assert_eq!(desktop.status()["snapshot"]["totalPosts"], 230);
    desktop.wait_for_status("/site/status", "cannot be reached");
    assert_eq!(desktop.status()["snapshot"]["totalPosts"], 230);
    assert_eq!(desktop.sites(), json!([]), "a flag adds no site");
}

#[test]
fn a_locked_or_late_keyring_neither_prompts_nor_loses_the_signed_in_figures() {
    let (desktop, site) = (desktop(), WordPress::start(&["snapshot-route"]));
    let keyring = desktop.start_keyring();
    desktop.sign_in(&site.url(), "reader", &site.password("reader")).succeeds();
    drop(keyring);

    let _app = desktop.start_app(STILL);
    desktop.wait_for_status("/site/signIn", "awaitingKeyring");
    let keyring = desktop.start_locked_keyring();
    let bus = desktop.watch_bus();
    site.publish_post();
    desktop.wait_for_status("/snapshot/totalPosts", 231);
    wait_until("a look into the keyring", || bus.traffic().contains("member=SearchItems"));
    site.publish_post();
    desktop.wait_for_status("/snapshot/totalPosts", 232);
    assert!(!bus.traffic().contains("member=Unlock"));
    assert_eq!(desktop.status()["snapshot"]["traffic"], 4200);
    assert_eq!(desktop.status()["site"]["signIn"], "awaitingKeyring");
    drop(keyring);

    let _keyring = desktop.start_keyring();
    desktop.wait_for_status("/site/signIn", "signedIn");
}

#[test]
fn the_command_line_controls_the_app() {
    let (desktop, server) = (desktop(), Server::start(fake_wordpress));
    let file = desktop.write("site.json", r#"{"siteUrl": "u", "totalPosts": 7}"#);
    let app = desktop.start_app(&["--snapshot", &file, "--mode", "live"]);
    assert_eq!(desktop.status()["snapshot"]["totalPosts"], 7);
    let mode = fs::metadata(desktop.path("run/living-tree")).unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o700, "other users cannot reach the socket");
    desktop.wait_for_frames(5);

    desktop.cli(&["pause"]).succeeds();
    let monitor = &desktop.status()["monitors"][0];
    assert_eq!((&monitor["state"], &monitor["reasons"]), (&json!("paused"), &json!(["user"])));
    desktop.wait_until_frames_stop(0);
    desktop.cli(&["resume"]).succeeds();
    desktop.wait_for_frames(5);
    assert!(desktop.cli(&["status"]).stdout.contains(": live, "));

    let [one, two] = ["one", "two"].map(|path| format!("{}/{path}", server.url));
    for (verb, url, shown) in
        [("add", &one, &one), ("add", &two, &two), ("use", &one, &one), ("remove", &one, &two)]
    {
        desktop.cli(&["site", verb, url]).succeeds();
        assert_eq!(desktop.status()["site"]["url"], *shown, "after {verb}");
    }
    app.quit();
    assert_eq!(desktop.status()["running"], false);
}

#[test]
fn a_still_in_a_window_draws_once_and_closing_it_ends_the_app() {
    let desktop = desktop();
    let mut app = desktop.start_app(&["--windowed", "--mode", "still", "--background"]);
    let window = desktop.window("Living Tree");
    assert!(desktop.tool("xprop", &["-id", &window]).contains("_NET_WM_WINDOW_TYPE_NORMAL"));
    wait_until("a picture", || desktop.screenshot().green_pixels() > 3000);
    desktop.wait_until_frames_stop(0);
    assert_eq!(desktop.status()["monitors"][0]["state"], "still");
    desktop.tool("wmctrl", &["-i", "-c", &window]);
    wait_until("the app to end", || app.process.has_ended());
}

#[test]
fn the_tray_menu_switches_pauses_opens_settings_and_quits() {
    let (desktop, server) = (desktop(), Server::start(fake_wordpress));
    for path in ["one", "two"] {
        desktop.cli(&["site", "add", &format!("{}/{path}", server.url)]).succeeds();
    }
    let mut app = desktop.start_app(STILL);
    let tray = wait_for("the tray icon", || {
        desktop
            .bus_names()
            .split('\'')
            .find(|it| it.contains("StatusNotifierItem"))
            .map(String::from)
    });
    // This is how a panel reads the menu and reports a click.
    let menu = |method: &str, args: &[&str]| {
        desktop
            .bus_call(&tray, "/MenuBar", &format!("com.canonical.dbusmenu.{method}"), args)
            .stdout
    };
    let item = |label: &str| {
        let layout = menu("GetLayout", &["0", "-1", "['label']"]);
        let (before, _) = layout.split_once(&format!(", {{'label': <'{label}'>}}"))?;
        before.rsplit('(').next().map(String::from)
    };
    // A click is lost if the menu is replaced between reading it and clicking.
    let click_until = |label: &str, has_worked: &mut dyn FnMut() -> bool| {
        wait_until(label, || {
            item(label).map(|id| menu("Event", &[&id, "clicked", "<0>", "0"]));
            has_worked()
        });
    };

    wait_for("the scene's item", || item("Tree ✓"));
    // Real ticks corrupt the heap, but only by chance: once in some hundreds of menus.
    assert!(!menu("GetLayout", &["0", "-1", "['toggle-type']"]).contains("checkmark"));
    click_until("Pause", &mut || desktop.status()["monitors"][0]["state"] == "paused");
    click_until("Resume", &mut || desktop.status()["monitors"][0]["state"] == "still");
    click_until("Fake/one", &mut || desktop.status()["site"]["name"] == "Fake/one");
    wait_for("the tick", || item("Fake/one ✓").and(item("Fake/two")));
    click_until("Settings…", &mut || desktop.find_window(SETTINGS).is_some());
    click_until("Quit", &mut || app.process.has_ended());
}
