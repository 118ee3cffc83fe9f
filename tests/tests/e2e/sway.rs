//! Wayland's layer shell, on headless sway with two outputs at different scales.

use living_tree_tests::{Desktop, Server, WebDriver, fake_wordpress, wait_for, wait_until};
use serde_json::{Value, json};

use crate::{LIVE, STILL};

const OUTPUTS: [&str; 2] = ["HEADLESS-1", "HEADLESS-2"];

fn sway() -> Desktop {
    let config = "output HEADLESS-1 mode 400x260 position 0 0 scale 1
        output HEADLESS-2 mode 560x360 position 400 0 scale 2
        focus output HEADLESS-1";
    let desktop = Desktop::sway(2, config);
    desktop.set_preferences(json!({ "hour": 12 }));
    desktop
}

fn wait_for_meadow(desktop: &Desktop, output: &str) {
    wait_until("the meadow", || desktop.screenshot_of(output).green_pixels() > 8000);
}

#[test]
fn each_output_pauses_by_itself() {
    let (desktop, server) = (sway(), Server::start(fake_wordpress));
    let app = desktop.start_app(LIVE);
    OUTPUTS.iter().for_each(|output| wait_for_meadow(&desktop, output));
    desktop.wait_for_status("/monitors/1/name", OUTPUTS[1]);

    desktop.tool("swaymsg", &["focus output HEADLESS-1"]);
    let terminals = [0, 1].map(|_| desktop.launch("foot", &["sleep", "600"]));
    desktop.wait_for_states(&["paused covered", "live"]);
    desktop.wait_until_frames_stop(0);
    desktop.cli(&["site", "add", &server.url]).succeeds();
    desktop.wait_for_frames_on(1, 10);
    desktop.tool("swaymsg", &["workspace empty"]);
    desktop.wait_for_states(&["live", "live"]);
    desktop.wait_for_frames_on(0, 10);

    desktop.cli(&["pause"]).succeeds();
    desktop.tool("swaymsg", &["workspace back_and_forth; fullscreen enable"]);
    desktop.wait_for_states(&["paused user covered fullscreen", "paused user"]);
    drop(terminals);
    desktop.wait_for_states(&["paused user", "paused user"]);
    desktop.cli(&["resume"]).succeeds();

    let pages = app.web_processes();
    pages.iter().for_each(|page| living_tree_tests::signal("KILL", page));
    wait_until("new pages", || {
        app.web_processes().iter().filter(|it| !pages.contains(it)).count() == 2
    });
    for (monitor, output) in OUTPUTS.iter().enumerate() {
        desktop.wait_for_frames_on(monitor, 10);
        wait_for_meadow(&desktop, output);
    }
    app.quit();
    assert_eq!(desktop.screenshot_of(OUTPUTS[0]).green_pixels(), 0);
}

#[test]
fn stills_fit_to_the_pixel_through_plugging_rotating_and_rescaling() {
    let desktop = sway();
    let _app = desktop.start_app(STILL);
    let expect = |output: &str, size: &str| {
        let picture = desktop.render(size);
        wait_until(&format!("a sharp {size}"), || {
            let screen = desktop.screenshot_of(output);
            screen.0.len() == picture.0.len() && screen.difference(&picture) < 0.2
        });
    };
    expect(OUTPUTS[0], "400x260");
    expect(OUTPUTS[1], "560x360");
    desktop.tool("swaymsg", &["output HEADLESS-2 transform 90"]);
    expect(OUTPUTS[1], "360x560");
    desktop.tool("swaymsg", &["output HEADLESS-2 transform 0 scale 1; output HEADLESS-1 scale 2"]);
    expect(OUTPUTS[0], "400x260");
    expect(OUTPUTS[1], "560x360");

    desktop.tool("swaymsg", &["output HEADLESS-3 mode 300x200; create_output"]);
    expect("HEADLESS-3", "300x200");
}

#[test]
fn pages_get_their_outputs_pixels_and_pins() {
    let desktop = sway();
    desktop.edit_settings(|it| {
        it["preferences"]["pins"] = json!({ "HEADLESS-2": { "scene": "cover" } })
    });
    let driver = WebDriver::start(&desktop, LIVE);
    let expect = |expected: Value| {
        wait_for("canvases of the outputs' sizes", || {
            let size = |handle: Value| {
                driver.switch_to(&handle).then_some(())?;
                let script = "const { width, height } = document.querySelector('canvas'); return `${width}x${height}`";
                Some(driver.try_run(script, &[]).ok()?.as_str()?.to_owned())
            };
            let mut sizes: Vec<_> = driver.windows().into_iter().filter_map(size).collect();
            sizes.sort();
            (json!(sizes) == expected).then_some(())
        });
    };
    expect(json!(["400x260", "560x360"]));
    wait_for_meadow(&desktop, OUTPUTS[0]);
    assert_eq!(desktop.screenshot_of(OUTPUTS[1]).green_pixels(), 0, "a cover has no meadow");
    desktop.tool("swaymsg", &["output HEADLESS-2 transform 90"]);
    expect(json!(["360x560", "400x260"]));
}

#[test]
fn it_survives_losing_one_output_and_then_all() {
    for (mode, state) in [("live", "live"), ("still", "still user")] {
        let desktop = Desktop::nested_sway(2);
        desktop.set_preferences(json!({ "hour": 12 }));
        let app = desktop.start_app(&["--background", "--mode", mode]);
        wait_for_meadow(&desktop, "WL-2");
        desktop.unplug("WL-2");
        desktop.wait_for_states(&[state]);
        wait_for_meadow(&desktop, "WL-1");
        desktop.unplug("WL-1");
        desktop.wait_for_states(&[]);
        wait_until("the webviews to end", || app.web_processes().is_empty());
        desktop.tool("swaymsg", &["create_output"]);
        desktop.wait_for_states(&[state]);
        wait_for_meadow(&desktop, "WL-3");
    }
}

#[test]
fn outputs_keep_their_names_when_one_is_turned_off_and_on() {
    let desktop = sway();
    let _app = desktop.start_app(STILL);
    // Headless sway refuses to keep an output off, but lays them all out anew.
    for change in ["HEADLESS-1 enable", "HEADLESS-1 disable", "HEADLESS-1 enable position 280 0"] {
        desktop.tool("swaymsg", &[&format!("output {change}; output HEADLESS-2 position 680 0")]);
        OUTPUTS.iter().for_each(|output| wait_for_meadow(&desktop, output));
        wait_until(&format!("their own names after {change}"), || {
            let status = desktop.status();
            let names = status["monitors"].as_array().unwrap().iter().map(|it| it["name"].as_str());
            names.flatten().collect::<std::collections::BTreeSet<_>>() == OUTPUTS.into()
        });
    }
}
