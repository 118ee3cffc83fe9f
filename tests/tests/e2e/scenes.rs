//! The other scenes, through the two programs.

use std::fs;

use living_tree_tests::{Desktop, Home, WebDriver, WordPress, wait_until};
use serde_json::{Value, json};

use crate::LIVE;

fn inspect(home: &Home, args: &str) -> Value {
    home.cli(&[&["inspect", "--scene"], &*args.split(' ').collect::<Vec<_>>()].concat()).json()
}

fn rows(value: &Value) -> usize {
    value.as_array().unwrap().len()
}

#[test]
fn inspect_prints_each_scenes_keys() {
    let home = Home::default();
    let garden = inspect(&home, "undergrowth --seed 3 --steps 1400");
    assert_eq!((&garden["season"], &garden["day"]), (&json!("summer"), &json!(94)));
    assert!(garden["branches"].as_u64() > garden["blooms"].as_u64() && garden["blooms"] != 0);

    let title = ["inspect", "--scene", "cover", "--title", "Workflow Wishlist"];
    let full = home
        .cli(&[&title[..], &["--words", "2000", "--sections", "9", "--tags", "6"]].concat())
        .json();
    assert_eq!(
        (rows(&home.cli(&title).json()["lines"]), rows(&full["lines"]), rows(&full["blossoms"])),
        (1227, 1718, 2498)
    );

    assert_eq!(rows(&inspect(&home, "forest --seed 1")["trees"]), 298);
    let room = "forest --seed 1 --distribution room --area -60,-60,60,60";
    assert_eq!(rows(&inspect(&home, room)["trees"]), 1020);
    assert_ne!(inspect(&home, room), inspect(&home, &format!("{room} --fires off")));
}

#[test]
fn bad_scene_options_are_refused_by_name() {
    let home = Home::default();
    for (args, message) in [
        ("inspect --area 0,0,1001,5", "at most 1000 m"),
        ("inspect --area 5,5,0,0", "low corner first"),
        ("inspect --area 0,0,nan,1", "within 100,000 km"),
        ("inspect --area 1,2,3", "four numbers"),
        ("inspect --steps 100001", "100000"),
        ("inspect --influence -1", "from 0 to 1"),
        ("inspect --theme gothic", "romantic"),
        ("inspect --distribution grid", "plantation"),
        ("render --scene forest -o forest.svg", "Only a cover"),
    ] {
        home.cli(&args.split(' ').collect::<Vec<_>>()).fails_with(message);
    }
}

#[test]
fn covers_are_made_from_a_real_sites_latest_posts() {
    let (home, site) = (Home::default(), WordPress::start(&[]));
    let written = home
        .cli(&["covers", "--site", &site.url(), "--format", "svg", "-o", "out"])
        .succeeds()
        .stdout;
    let svgs: Vec<String> =
        written.lines().rev().map(|path| fs::read_to_string(home.path(path)).unwrap()).collect();
    assert_eq!((svgs.len(), fs::read_dir(home.path("out")).unwrap().count()), (20, 20));

    // Each is the tree of the post's true title and figures, the awkward titles among them.
    for (svg, post) in svgs.iter().zip(site.truth()["posts"].as_array().unwrap()) {
        let [words, sections, tags] =
            ["words", "headings", "tags"].map(|key| post[key].to_string());
        let figures = [
            "--title",
            post["title"].as_str().unwrap(),
            "--words",
            &words,
            "--sections",
            &sections,
            "--tags",
            &tags,
        ];
        let grown = home.cli(&[&["inspect", "--scene", "cover"], &figures[..]].concat()).json();
        assert_eq!(
            (svg.matches("<line").count(), svg.matches("<circle").count()),
            (rows(&grown["lines"]), rows(&grown["blossoms"])),
            "{post}"
        );
        assert!(svg.contains("Fern &amp; Oak's Café"));
    }
}

#[test]
fn the_app_fetches_posts_only_for_covers_and_then_draws_no_more() {
    let (desktop, site) = (Desktop::start(480, 270), WordPress::start(&[]));
    desktop.cli(&["site", "add", &site.url()]).succeeds();
    let fetches = || {
        site.requests()
            .iter()
            .filter(|request| request["uri"].as_str().unwrap().contains("content"))
            .count()
    };
    let app = desktop.start_app(LIVE);
    desktop.wait_for_frames(10);
    assert_eq!(fetches(), 0);
    app.quit();

    let _app = desktop.start_app(&["--background", "--mode", "live", "--scene", "cover"]);
    wait_until("the posts", || fetches() == 1);
    let dark = || desktop.screenshot().0.iter().filter(|&&channel| channel < 100).count();
    wait_until("a black tree on white", || (3000..100_000).contains(&dark()));
    desktop.wait_until_frames_stop(0);
    assert_eq!(fetches(), 1);
}

#[test]
fn a_garden_goes_on_after_a_restart() {
    let desktop = Desktop::start(480, 270);
    let run = || {
        let app = desktop.start_app(&["--background", "--mode", "live", "--scene", "undergrowth"]);
        desktop.wait_for_frames(20);
        app.quit();
        let [path] = &desktop.files_containing("living-tree-garden")[..] else {
            panic!("no garden was kept")
        };
        scenes::SavedGarden::from_png(&fs::read(desktop.path(path)).unwrap()).unwrap().progress()
    };
    let first = run();
    // So slowly that a garden which had started afresh would not catch up with the first.
    desktop.write(
        ".config/living-tree/settings.json",
        r#"{"preferences": {"undergrowth": {"pace": 0.05}}}"#,
    );
    let second = run();
    assert!(second.0 == first.0 && second.1 > first.1, "{first:?}, then {second:?}");
}

#[test]
fn the_settings_window_chooses_a_scene_and_its_options() {
    let desktop = Desktop::start(1100, 720);
    let page = WebDriver::start(&desktop, &["--mode", "still"]);
    page.turn_to("settings");
    page.click("Wallpaper");
    page.click("Covers");
    page.type_into("[name='cover.title']", "Hello\u{E007}");
    page.click("Forest");
    page.type_into("[name='forest.seed']", "42\u{E007}");
    page.click("Fires");
    wait_until("the options to be stored", || {
        let stored = &desktop.settings()["preferences"];
        json!([
            stored["scene"],
            stored["cover"]["title"],
            stored["forest"]["seed"],
            stored["forest"]["fires"]
        ]) == json!(["forest", "Hello", 42, false])
    });
    page.wait_for_text("#scene-legend", "Number 42");
}

#[test]
fn a_scene_pinned_to_a_monitor_outranks_the_chosen_one() {
    let desktop = Desktop::start(1120, 800);
    let pins = json!({ "screen": { "scene": "undergrowth" } });
    desktop.set_preferences(json!({ "hour": 12, "frameRate": 5, "pins": pins }));
    let page = WebDriver::start(&desktop, &["--mode", "live"]);
    page.turn_to("settings");
    // Of the top row, which the settings window leaves free.
    let brightness = || {
        desktop.screenshot().0[..3 * 1120]
            .iter()
            .map(|&channel| usize::from(channel))
            .sum::<usize>()
            / (3 * 1120)
    };
    desktop.wait_for_frames(3);
    assert!(brightness() < 90);

    page.click("Wallpaper");
    page.set_control("[aria-label='Scene on screen']", "cover");
    wait_until("white paper", || brightness() > 240);
    assert_eq!(desktop.settings()["preferences"]["scene"], "tree");
}
