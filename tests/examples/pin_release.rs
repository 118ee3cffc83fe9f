//! Fills a home with the programs under test, and keeps it in `releases/VERSION` with what they print.

use std::fs;

use chrono::{Days, Utc};
use living_tree_tests::{
    Desktop, Request, Response, Server, WordPress, fake_wordpress, printed_offline, releases_dir,
    wait_until,
};
use serde_json::{Value, json};

/// The files that outlast a run, with the keyring that holds the password.
const KEPT: &str = "cp --recursive --parents .config/living-tree .local/share/keyrings \
    .local/share/living-tree/{feeds,gardens,journal,last-pictures,past,sites} \
    .local/share/living-tree/{removed,settings.backup}.json \"$0\"";
const PAST_DAY: &str = "2021-06-01";

fn main() {
    let folder = releases_dir().join(env!("CARGO_PKG_VERSION"));
    assert!(!folder.join("home").exists(), "this release is pinned already");
    let desktop = Desktop::start(320, 200);
    let _keyring = desktop.start_keyring();
    let (blog, feeds) = (WordPress::start(&["snapshot-route"]), Server::start(feed));
    let (others, secure) = (Server::start(fake_wordpress), desktop.start_secure_site());

    for name in ["classic", "failing", "willow", "pine", "birch", "removed"] {
        desktop.cli(&["site", "add", &format!("{}/{name}", others.url)]).succeeds();
    }
    desktop.cli(&["site", "add", &secure.url, "--certificate", "site.pem"]).succeeds();
    desktop.sign_in(&blog.url(), "reader", &blog.password("reader")).succeeds();
    desktop.edit_settings(|settings| {
        let looks = [
            ("classic", "valley"),
            ("oak", "valley"),
            ("willow", "river"),
            ("pine", "highland"),
            ("birch", "coast"),
        ];
        for (site, (form, land)) in settings["sites"].as_array_mut().unwrap().iter_mut().zip(looks)
        {
            (site["form"], site["land"]) = (json!(form), json!(land));
        }
        settings["preferences"] = preferences(&settings["sites"][0]["id"], &feeds.url);
    });
    // These saves write the file as the release itself would.
    let willow = format!("{}/willow", others.url);
    for change in [
        &["rename", "Mill Pond"][..],
        &["group", "Clients"],
        &["mute", "slow"],
        &["unwatch"],
        &["skip"],
    ] {
        desktop.cli(&[&["site", change[0], &willow], &change[1..]].concat()).succeeds();
    }
    desktop.cli(&["site", "remove", &format!("{}/removed", others.url)]).succeeds();
    desktop.cli(&["site", "use", &secure.url]).succeeds();
    desktop.cli(&["site", "use", &blog.url()]).succeeds();

    for scene in ["cover", "creature", "creature --feed quakes", "creature --feed rain"] {
        let line = format!("inspect --scene {scene}");
        desktop.cli(&line.split(' ').collect::<Vec<_>>()).succeeds();
    }
    desktop.cli(&["snapshot", &blog.url(), "--as-of", PAST_DAY]).succeeds();
    desktop.cli(&["check", "--all"]);
    others.answer(|_| Response::new(429, "").with("Retry-After: 60"));
    desktop.cli(&["inspect", "--site", &format!("{}/failing", others.url)]).succeeds();
    let app = desktop.start_app(&["--background", "--mode", "live"]);
    desktop.wait_for_frames(60);
    app.quit();
    wait_until("the garden", || desktop.path(".local/share/living-tree/gardens").exists());

    fs::create_dir_all(folder.join("home")).unwrap();
    desktop.tool("bash", &["-c", KEPT, folder.join("home").to_str().unwrap()]);
    desktop.cli(&["site", "export", "-o", folder.join("export.json").to_str().unwrap()]).succeeds();
    let past = desktop.cli(&["snapshot", &blog.url(), "--as-of", PAST_DAY]).json();
    fs::write(
        folder.join("past.json"),
        format!("{:#}\n", json!({ "day": PAST_DAY, "snapshot": past })),
    )
    .unwrap();
    let snapshot = desktop.cli(&["snapshot", &blog.url()]).json();
    fs::write(folder.join("snapshot.json"), format!("{snapshot:#}\n")).unwrap();
    let printed = Value::from(printed_offline(&desktop));
    fs::write(folder.join("printed.json"), format!("{printed:#}\n")).unwrap();
}

/// Each differs from its default.
fn preferences(site: &Value, feeds: &str) -> Value {
    json!({
        "scene": "undergrowth", "placement": "left", "hour": 17.5, "place": "Oslo", "caption": true,
        "frameRate": 20, "quality": "high", "still": true, "icons": "hide", "pollSeconds": 600,
        "rotateMinutes": 60, "developerMode": true, "season": "winter", "words": false,
        "releaseSeconds": 300, "watchSeconds": 900,
        "alerts": { "down": false, "back": false, "warnings": false, "comments": true, "tray": false },
        "grove": { "land": "river", "names": false },
        "rules": {
            "covered": false, "fullscreen": false, "locked": false, "displayOff": false, "idle": false,
            "battery": false, "powerSaver": false, "reducedMotion": false, "noGpu": false,
        },
        "undergrowth": { "seed": 7, "pace": 1.0, "readout": false, "renew": false, "planting": 2 },
        "cover": { "title": "First Frost", "influence": 0.9, "theme": "romantic" },
        "forest": {
            "seed": 9, "distribution": "room", "youngMean": 0.5, "survivalAge": 0.6, "fires": false,
            "burnedShare": 0.1, "readout": true,
        },
        "creature": { "speed": 25.0, "label": false },
        "diet": {
            "food": "rain", "file": "garden.csv",
            "columns": {
                "time": "day", "energy": "rain", "direction": "wind", "mass": "hours",
                "colour": "warmth", "dateOrder": "dmy",
            },
            "addresses": { "quakes": feeds, "weather": feeds },
        },
        "pins": { "DP-2": { "site": site, "scene": "forest" } },
    })
}

/// The last forty days of either feed.
fn feed(Request { query, .. }: &Request) -> Response {
    let days = (1..=40).rev().map(|ago| (Utc::now().date_naive() - Days::new(ago), ago % 7));
    let (header, rows): (_, String) = match query.get("daily") {
        Some(names) => (
            format!("time,{names}"),
            days.map(|(day, n)| format!("\n{day},{},{n},3,11", 40 * n)).collect(),
        ),
        None => (
            "time,longitude,depth,mag,id".to_owned(),
            days.map(|(day, n)| format!("\n{day}T04:00:00Z,{},10,5.{n},us{day}", 20 * n)).collect(),
        ),
    };
    Response::new(200, header + &rows)
}
