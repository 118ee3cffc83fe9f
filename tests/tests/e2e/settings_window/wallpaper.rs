//! The Wallpaper page.

use living_tree_tests::{Server, WebDriver, fake_wordpress, wait_for, wait_until};
use serde_json::json;

use super::{ENTER, desktop, open_settings};

#[test]
fn options_are_stored_without_undoing_other_writers() {
    let (desktop, server) = (desktop(), Server::start(fake_wordpress));
    desktop.write(".config/living-tree/settings.json", "{ oops");
    let window = WebDriver::start(&desktop, &["--mode", "still"]);
    window.turn_to("settings");
    window.wait_for_text("#notices", "It is kept as");
    window.click("Dismiss");
    desktop.set_preferences(json!({ "quality": "high", "mine": 1 }));

    window.click("Wallpaper");
    window.type_into("[name=place]", &format!("Middle-earth{ENTER}"));
    window.wait_for_text(".row:has([name=place])", "not known");
    assert_eq!(window.run("return document.activeElement.value", &[]), "Middle-earth");
    window.type_into("[name=place]", &format!("Oslo{ENTER}"));
    std::thread::scope(|scope| {
        for n in 0..4 {
            let (desktop, url) = (&desktop, format!("{}/{n}", server.url));
            scope.spawn(move || desktop.cli(&["site", "add", &url]).succeeds());
        }
        window.click("Left");
        window.click("Show the site’s name");
    });
    window.set_control("[name=rotateMinutes]", 60);

    let expected = json!({
        "place": "Oslo", "placement": "left", "caption": true, "rotateMinutes": 60,
        "quality": "high", "mine": 1, "still": false,
    });
    wait_until("the options to be stored", || {
        let stored = &desktop.settings()["preferences"];
        expected.as_object().unwrap().iter().all(|(key, value)| stored[key] == *value)
    });
    window.click("Overview");
    wait_until("the four sites", || window.text("#sites strong").lines().count() == 4);

    window.click("Settings");
    window.click("Show…");
    let report = wait_for("the report", || {
        let report = window.run("return document.querySelector('#report').value", &[]);
        report.as_str().filter(|text| text.contains(r#""count": 4"#)).map(String::from)
    });
    assert!(!report.contains("127.0.0.1") && !report.contains("Fake"), "{report}");
}

#[test]
fn the_forests_sliders_show_their_values_and_can_be_reset() {
    let desktop = desktop();
    let window = open_settings(&desktop);
    window.click("Wallpaper");
    window.click("Forest");
    let shown = || window.text(".row:has([name='forest.burnedShare']) .position");
    wait_until("the default", || shown() == "30%");
    window.set_control("[name='forest.burnedShare']", 0.8);
    wait_until("the change", || desktop.settings()["preferences"]["forest"]["burnedShare"] == 0.8);
    assert_eq!(shown(), "80%");
    window.click("Reset");
    wait_until("the default again", || shown() == "30%");
}
