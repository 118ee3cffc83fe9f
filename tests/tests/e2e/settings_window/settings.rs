//! The Settings page, and the tuner that it unlocks.

use living_tree_tests::wait_until;
use serde_json::json;

use super::{desktop, open_settings};

#[test]
fn the_tuner_opens_from_the_trunk_in_developer_mode_and_stores_nothing() {
    let desktop = desktop();
    let window = open_settings(&desktop);
    let click_trunk = |times: u32| {
        let script = "const canvas = document.querySelector('#preview');
            const box = canvas.getBoundingClientRect();
            const isOnTrunk = (x, y) => __TAURI__.core.invoke('is_on_trunk', { x, y });
            for (let x = 0.3; x < 0.9; x += 0.005) {
              if (!(await isOnTrunk(x, 0.75) && await isOnTrunk(x - 0.005, 0.75))) continue;
              const at = { clientX: box.x + x * box.width, clientY: box.y + 0.75 * box.height };
              for (let n = 0; n < args[0]; n++) {
                canvas.dispatchEvent(new MouseEvent('click', at));
                await isOnTrunk(x, 0.75);
              }
              return true;
            }";
        wait_until("a trunk to click", || window.run(script, &[json!(times)]) == true);
    };
    click_trunk(20);
    assert_eq!(window.text("#tuner"), "");
    window.click("Settings");
    window.click("Developer mode");
    window.wait_for_text("#settings", "Open tuner");
    window.click("Welcome");
    click_trunk(20);
    window.wait_for_text("#tuner", "DNA tuner");
    assert_eq!(window.text("#sliders output").lines().count(), 11);

    let (stored, shown) = (desktop.settings(), desktop.status()["snapshot"].clone());
    let green = || desktop.screenshot().green_pixels();
    wait_until("day in the preview", || green() > 50_000);
    let by_day = green();
    window.set_control("[aria-label='Time of day']", 0);
    wait_until("night in the preview", || green() < by_day * 3 / 4);
    window.set_control("[aria-label=Posts]", 500);
    window.wait_for_text("#sliders", "10,000");
    assert_eq!((desktop.settings(), &desktop.status()["snapshot"]), (stored, &shown));
    window.click("Done");
    wait_until("day again", || green() > by_day * 9 / 10);
}

#[test]
fn it_can_be_quit_from_the_window_where_there_is_no_tray() {
    let desktop = desktop();
    let window = open_settings(&desktop);
    window.click("Settings");
    window.wait_for_text("#about", env!("CARGO_PKG_VERSION"));
    window.wait_for_text("#quit", "Quit");
    // The page may be gone before it can answer.
    let _ = window.try_run("document.querySelector('#quit').click()", &[]);
    wait_until("the app to end", || desktop.status()["running"] == false);
}
