//! Letting go while unseen, gentle motion, and the first picture.

use living_tree_tests::{
    App, Desktop, Screenshot, Server, fake_wordpress, program, wait_for, wait_until,
};
use raster::Picture;
use serde_json::json;

use crate::LIVE;

fn desktop() -> Desktop {
    let desktop = Desktop::start(480, 300);
    desktop.set_preferences(json!({ "hour": 12, "releaseSeconds": 5 }));
    desktop
}

fn wait_for_release(desktop: &Desktop, app: &App) {
    desktop.wait_for_status("/monitors/0/released", true);
    wait_until("the webview and its helpers to end", || app.processes_named("WebKit").is_empty());
}

/// The most that the screen differs from `picture` until the monitor is live, and for a moment after.
fn most_change_until_live(desktop: &Desktop, picture: &Screenshot) -> f64 {
    let (mut most, mut live_since) = (0.0_f64, None);
    wait_until("motion", || {
        most = most.max(desktop.screenshot().difference(picture));
        let is_live = desktop.status()["monitors"][0]["state"] == "live";
        is_live && desktop.frames() > *live_since.get_or_insert_with(|| desktop.frames()) + 45
    });
    most
}

/// Wind and clouds move a picture by less than this, and a tree that grows in by far more.
const MOTION: f64 = 7.0;

#[test]
fn a_long_pause_frees_the_webview_and_motion_goes_on_from_the_same_picture() {
    let desktop = desktop();
    let app = desktop.start_app(LIVE);
    // A page shows a frame only when it paints the next, and two differ most while the tree grows in.
    for frames in [200, 20] {
        desktop.wait_for_frames(frames);
        desktop.cli(&["pause"]).succeeds();
        desktop.wait_until_frames_stop(0);
        let paused = desktop.screenshot();
        assert!(!app.web_processes().is_empty() && paused.green_pixels() > 10_000);
        wait_for_release(&desktop, &app);
        desktop.wait_for_states(&["paused user"]);
        let change = desktop.screenshot().difference(&paused);
        assert!(change < 1.0, "the still differs from the page by {change}");

        desktop.cli(&["resume"]).succeeds();
        let change = most_change_until_live(&desktop, &paused);
        assert!(change > 0.0 && change < MOTION, "{change}");
    }
}

#[test]
fn a_covered_wallpaper_is_released_shows_an_outage_and_comes_back_when_uncovered() {
    let (desktop, server) = (desktop(), Server::start(fake_wordpress));
    desktop.cli(&["site", "add", &server.url]).succeeds();
    desktop.edit_settings(|settings| settings["preferences"]["watchSeconds"] = json!(5));
    let app = desktop.start_app(LIVE);
    desktop.wait_for_frames(20);
    let cover = desktop.launch("xmessage", &["-geometry", "480x300+0+0", "Cover"]);
    wait_for_release(&desktop, &app);
    let stills = desktop.frames();
    server.answer(|_| living_tree_tests::Response::new(500, ""));
    desktop.cli(&["check"]);
    wait_until("a still of the storm", || desktop.frames() > stills);
    assert!(app.web_processes().is_empty());
    drop(cover);
    desktop.wait_for_states(&["live"]);
    desktop.wait_for_frames(20);
}

#[test]
fn a_second_start_shows_the_last_picture_before_any_page_and_never_another_sites() {
    let desktop = desktop();
    let app = desktop.start_app(LIVE);
    desktop.wait_for_states(&["live"]);
    let last = desktop.screenshot();
    app.quit();

    desktop.tool("xsetroot", &["-solid", "black"]);
    // It is told from a page's first frame by a mark that no scene has.
    let path = desktop.path(".local/share/living-tree/last-pictures");
    let file = std::fs::read_dir(path).unwrap().next().unwrap().unwrap().path();
    let (mut picture, texts) =
        Picture::from_png(&std::fs::read(&file).unwrap(), [480, 300].into()).unwrap();
    picture.0.pixels[0] = [255, 0, 255, 255];
    let texts: Vec<_> = texts.iter().map(|(key, text)| (key.as_str(), text.as_str())).collect();
    std::fs::write(&file, picture.png_with(&texts)).unwrap();
    let app = desktop.start_app(LIVE);
    let first = wait_for("a picture", || {
        Some(desktop.screenshot()).filter(|it| it.green_pixels() > 10_000)
    });
    assert!(first.0[..3] == [255, 0, 255] && first.difference(&last) < MOTION);
    assert!(most_change_until_live(&desktop, &first) < MOTION);
    app.quit();

    let sprout = desktop.write("sprout.json", r#"{"siteUrl": "https://new.example"}"#);
    std::fs::copy(&file, desktop.path("stored.png")).unwrap();
    let stored = desktop.read_picture("stored.png");
    desktop.tool("xsetroot", &["-solid", "black"]);
    let _app = desktop.start_app(&["--mode", "live", "--snapshot", &sprout]);
    wait_until("the other site", || {
        assert!(desktop.screenshot().difference(&stored) > MOTION);
        desktop.status()["monitors"][0]["state"] == "live"
    });
}

#[test]
fn gentle_motion_moves_a_little_with_no_webview_and_a_still_moves_nothing() {
    let desktop = desktop();
    let app = desktop.start_app(&["--background", "--mode", "gentle"]);
    desktop.wait_for_status("/monitors/0/gentle", true);
    let before = desktop.screenshot();
    desktop.wait_for_frames(24);
    let after = desktop.screenshot();
    let moved = before.0.iter().zip(&after.0).filter(|(a, b)| a != b).count();
    assert!(moved > 30 && moved < before.0.len() / 20, "{moved}");
    assert!(app.processes_named("WebKit").is_empty() && after.green_pixels() > 10_000);

    desktop.cli(&["pause"]).succeeds();
    desktop.wait_for_status("/monitors/0/released", true);
    desktop.wait_until_frames_stop(0);
    desktop.cli(&["resume"]).succeeds();
    desktop.wait_for_frames(16);

    desktop.tool(program("living-tree-desktop").to_str().unwrap(), crate::STILL);
    desktop.wait_for_status("/monitors/0/gentle", false);
    desktop.wait_until_frames_stop(0);
}
