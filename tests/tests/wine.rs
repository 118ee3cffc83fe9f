//! The Windows programs under Wine, which has no WebView2 and shows no other program's child window.
//! So the wallpaper is a still, and is judged by the tree of windows.

use living_tree_tests::{Wine, WordPress, wait_for, wait_until};

const STILL: &[&str] = &["--background", "--mode", "still"];

#[track_caller]
fn wait_for_summary(wine: &Wine, start: &str) {
    let mut last = serde_json::Value::Null;
    wait_until(start, || {
        let monitor = wine.status()["monitors"][0].clone();
        if monitor != last {
            println!("{monitor}");
            last = monitor;
        }
        last["summary"].as_str().is_some_and(|it| it.starts_with(start))
    });
}

/// Our still's place in the list of windows, and the list.
fn find_still(wine: &Wine) -> Option<(usize, Vec<String>)> {
    let windows = wine.windows();
    Some((windows.iter().position(|it| it == "  Static 0,0 640x360")?, windows))
}

#[test]
fn the_command_gives_what_it_gives_on_linux_and_keeps_a_password() {
    let (wine, site) = (Wine::start(640, 360), WordPress::start(&["rest-closed"]));
    let (_explorer, linux) = (wine.start_explorer(&[]), &wine.desktop);
    let snapshot = concat!(env!("CARGO_MANIFEST_DIR"), "/releases/0.1.0/snapshot.json");
    std::fs::copy(snapshot, linux.path("site.json")).unwrap();
    let inspect = ["inspect", "--snapshot", "site.json"];
    assert_eq!(wine.cli(&inspect, "").json(), linux.cli(&inspect).json());
    let render = |file| {
        let line = "render --now 2026-06-21T15:00:00Z --place Bergen --size 640x360 -o";
        Vec::from_iter(line.split(' ').chain([file]))
    };
    wine.cli(&render("wine.png"), "").succeeds();
    linux.cli(&render("linux.png")).succeeds();
    assert!(linux.read_picture("wine.png").difference(&linux.read_picture("linux.png")) < 0.1);

    let (url, password) = (site.url(), site.password("reader"));
    wine.cli(&["site", "add", &url, "--user", "reader", "--password-stdin"], &password).succeeds();
    assert_eq!(wine.cli(&["snapshot", &url], "").json()["totalPosts"], 230);
    assert_eq!(linux.files_containing(&password), [""; 0]);
    wine.cli(&["reset", "--yes"], "").succeeds();
    wine.cli(&["snapshot", &url], "").fails_with("signed in");
}

#[test]
fn the_still_lies_behind_the_icons_in_both_layouts_and_after_explorer_restarts() {
    let wine = Wine::start(640, 360);
    let explorer = wine.start_explorer(&[]);
    let mut app = wine.start_app(STILL);
    let (at, windows) = wait_for("the still", || find_still(&wine));
    assert!(windows[at - 1].starts_with("WorkerW"), "{windows:#?}");
    assert!(windows[..at].iter().any(|it| it.contains("SHELLDLL_DefView")), "{windows:#?}");
    wait_for_summary(&wine, "still (as you chose");

    drop(explorer);
    let _explorer = wine.start_explorer(&["raised"]);
    let (at, windows) = wait_for("the still in the layout of 24H2", || find_still(&wine));
    let classes: Vec<_> = windows.iter().filter_map(|it| it.split_whitespace().next()).collect();
    assert_eq!(classes[at - 2..=at + 1], ["Progman", "SHELLDLL_DefView", "Static", "WorkerW"]);

    wine.cli(&["quit"], "").succeeds();
    wait_until("the app to end", || app.has_ended() && find_still(&wine).is_none());
}

#[test]
fn with_no_webview2_there_is_a_still_and_one_message() {
    let wine = Wine::start(640, 360);
    let _explorer = wine.start_explorer(&[]);
    let _app = wine.start_app(&["--mode", "live"]);
    wait_for_summary(&wine, "still, with gentle motion (WebView2 is missing)");
    let dialogs = || wine.windows().iter().filter(|it| it.starts_with("#32770")).count();
    wait_until("the still and the message", || find_still(&wine).is_some() && dialogs() > 0);
    std::thread::sleep(std::time::Duration::from_secs(10));
    assert_eq!(dialogs(), 1);
}

#[test]
fn with_no_explorer_it_says_so_until_one_comes() {
    let wine = Wine::start(640, 360);
    let _app = wine.start_app(STILL);
    wait_for_summary(&wine, "blank (nothing reaches the screen)");
    assert!(wine.status()["monitors"][0]["problem"].as_str().unwrap().contains("Explorer"));
    let _explorer = wine.start_explorer(&[]);
    wait_for_summary(&wine, "still (as you chose; WebView2 is missing)");
    wait_for("the still", || find_still(&wine));
}

#[test]
fn where_explorer_makes_no_place_it_is_the_desktops_own_wallpaper_until_it_quits() {
    let wine = Wine::start(640, 360);
    let query = ["reg", "query", r"HKCU\Control Panel\Desktop", "/v", "Wallpaper"];
    let has_ours = || wine.run(&query).stdout.contains("living-tree-still-");
    let _explorer = wine.start_explorer(&["deaf"]);
    let mut app = wine.start_app(STILL);
    wait_for_summary(&wine, "still (as you chose; WebView2 is missing; as the desktop's own");
    assert!(has_ours());
    wine.cli(&["quit"], "").succeeds();
    wait_until("the app to end", || app.has_ended());
    assert!(!has_ours());
}
