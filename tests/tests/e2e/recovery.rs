//! The stream between the real app and its page, when things go wrong.

use living_tree_tests::{Desktop, WebDriver, wait_until};
use serde_json::json;

fn start(desktop: &Desktop, args: &[&str]) -> WebDriver {
    let page = WebDriver::start(desktop, &[&["--background"], args].concat());
    page.turn_to("wallpaper");
    desktop.wait_for_frames(1);
    page
}

/// The scene is never blank, whatever the hour.
fn wait_for_picture(desktop: &Desktop) {
    wait_until("a picture", || {
        let mut colors: Vec<Vec<u8>> =
            desktop.screenshot().0.chunks(3).map(<[u8]>::to_vec).collect();
        colors.sort_unstable();
        colors.dedup();
        colors.len() > 1500
    });
}

#[test]
fn a_lost_context_and_a_reload_bring_the_picture_back_even_while_paused() {
    let desktop = Desktop::start(480, 270);
    let page = start(&desktop, &["--mode", "live"]);
    let lose_and_restore = "
        const canvas = document.querySelector('canvas');
        const context = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
        const event = (name) => new Promise((resolve) => canvas.addEventListener(name, resolve, { once: true }));
        context.loseContext();
        await event('webglcontextlost');
        setTimeout(() => context.restoreContext(), 200);
        await event('webglcontextrestored');";
    for is_paused in [false, true] {
        if is_paused {
            desktop.cli(&["pause"]).succeeds();
        }
        for mishap in [lose_and_restore, "setTimeout(() => location.reload())"] {
            let before = desktop.frames();
            page.turn_to("wallpaper");
            page.run(mishap, &[]);
            wait_until("new frames", || desktop.frames() > before + if is_paused { 0 } else { 20 });
            wait_for_picture(&desktop);
        }
    }
}

#[test]
fn a_resized_window_gets_a_canvas_of_its_own_size() {
    let desktop = Desktop::start(640, 480);
    let page = start(&desktop, &["--mode", "live", "--windowed"]);
    let window = desktop.window("Living Tree");
    desktop.cli(&["pause"]).succeeds();
    for size in [[400, 420], [600, 300]] {
        desktop
            .tool("xdotool", &["windowsize", &window, &size[0].to_string(), &size[1].to_string()]);
        let canvas =
            "const { width, height } = document.querySelector('canvas'); return [width, height]";
        wait_until("the canvas to follow", || page.run(canvas, &[]) == json!(size));
        wait_for_picture(&desktop);
    }
}

#[test]
fn a_stalled_page_comes_back_to_no_backlog() {
    let desktop = Desktop::start(320, 200);
    let page = start(&desktop, &["--mode", "live"]);
    // A cursor counts the batches that the stage has made.
    let batches_made = page.run(
        "const { Painter } = await import('./painter.js');
         const { decode } = await import('./wire.js');
         const { apply } = Painter.prototype;
         const cursors = [];
         Painter.prototype.apply = function (batch) { cursors.push(batch.cursor); apply.call(this, batch); };
         const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
         while (cursors.length < 2) await sleep(50);
         const before = cursors.at(-1);
         for (const end = performance.now() + 4000; performance.now() < end; );
         const report = { width: 320, height: 200 };
         const bytes = await window.__TAURI__.core.invoke('pull', { report });
         
         return decode(bytes).cursor - before",
        &[],
    );
    // Four seconds are twenty batches. The stage made only what was asked for around them.
    assert!(batches_made.as_u64().unwrap() <= 3, "{batches_made}");
    desktop.wait_for_frames(20);
}

#[test]
fn an_app_that_does_not_answer_is_said_not_to() {
    let desktop = Desktop::start(160, 90);
    let app = desktop.start_app(crate::STILL);
    living_tree_tests::signal("STOP", app.process.0.id());
    desktop.cli(&["status"]).fails_with("running but does not answer");
}

#[test]
fn a_name_of_megabytes_that_a_release_stored_breaks_no_command() {
    let desktop = Desktop::start(160, 90);
    let identity = json!({ "siteUrl": "u", "siteName": "x".repeat(5 << 20) });
    let address = format!("127.0.0.1:{}", living_tree_tests::free_port());
    desktop.edit_settings(|it| {
        it["sites"] = json!([{ "id": "a", "address": address, "identity": identity }])
    });
    let app = desktop.start_app(crate::STILL);
    assert_eq!(desktop.status()["site"]["name"].as_str().map(str::len), Some(200));
    app.quit();
}
