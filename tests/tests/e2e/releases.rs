//! Every release's stored data opens whole, and what it printed is still printed.

use std::fs;
use std::path::{Path, PathBuf};

use living_tree_tests::{Desktop, WordPress, offline, printed_offline, releases_dir, run};
use scenes::SavedGarden;
use serde_json::Value;

/// These keys must still be there, but their values depend on the day and on the network.
const OF_THE_MOMENT: [&str; 9] = [
    "status",
    "problem",
    "offline",
    "siteAgeDays",
    "frames",
    "summary",
    "state",
    "findings",
    "milestone",
];

fn releases() -> Vec<PathBuf> {
    let folders = fs::read_dir(releases_dir()).unwrap().map(|entry| entry.unwrap().path());
    let releases: Vec<_> = folders.collect();
    assert!(!releases.is_empty());
    releases
}

fn json(path: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn home_of(release: &Path) -> Desktop {
    let desktop = Desktop::start(320, 200);
    desktop.tool("cp", &["--recursive", &format!("{}/home/.", release.display()), "."]);
    desktop
}

/// A new key is no break. A missing or changed one is.
#[track_caller]
fn assert_keeps(new: &Value, old: &Value, place: &str, is_compared: fn(&str) -> bool) {
    match old {
        Value::Object(entries) => {
            for (key, old) in entries {
                let new = new.get(key).unwrap_or_else(|| panic!("{place}.{key} has gone"));
                if is_compared(key) {
                    assert_keeps(new, old, &format!("{place}.{key}"), is_compared);
                }
            }
        }
        Value::Array(items) => {
            assert_eq!(new.as_array().map(Vec::len), Some(items.len()), "{place}");
            for (index, old) in items.iter().enumerate() {
                assert_keeps(&new[index], old, &format!("{place}[{index}]"), is_compared);
            }
        }
        _ => assert_eq!(new, old, "{place}"),
    }
}

#[test]
fn a_released_home_opens_whole_and_grows_the_same_trees() {
    for release in releases() {
        let desktop = home_of(&release);
        let _keyring = desktop.start_keyring();
        assert_eq!(desktop.cli(&["site", "list"]).succeeds().stderr, "");

        let printed = Value::from(printed_offline(&desktop));
        assert_keeps(&printed, &json(release.join("printed.json")), "", |key| {
            !OF_THE_MOMENT.contains(&key)
        });
        assert_eq!(desktop.keyring_passwords().len(), 1);

        // Every file has now been saved by this build, or is about to be.
        let stored = json(release.join("home/.config/living-tree/settings.json"));
        for site in stored["sites"].as_array().unwrap() {
            desktop.cli(&["site", "use", site["address"].as_str().unwrap()]).succeeds();
            let record =
                format!(".local/share/living-tree/sites/{}.json", site["id"].as_str().unwrap());
            let (new, old) =
                (json(desktop.path(&record)), json(release.join("home").join(&record)));
            for key in ["reading", "earliestEpoch", "posts", "history"] {
                assert_keeps(&new[key], &old[key], key, |_| true);
            }
        }
        assert_keeps(&desktop.settings(), &stored, "settings", |_| true);
        assert_eq!(desktop.tool("find", &[".", "-name", "*damaged*"]), "");
    }
}

/// The first release kept no past, and could not export or undo.
fn releases_with(file: &str) -> Vec<PathBuf> {
    let found: Vec<_> = releases().into_iter().filter(|it| it.join(file).exists()).collect();
    assert!(!found.is_empty(), "no release has {file}");
    found
}

#[test]
fn a_released_export_is_what_its_home_holds_and_can_be_imported() {
    for release in releases_with("export.json") {
        let (export, elsewhere) = (release.join("export.json"), Desktop::start(320, 200));
        elsewhere.cli(&["site", "import", export.to_str().unwrap()]).succeeds();
        for desktop in [home_of(&release), elsewhere] {
            desktop.cli(&["site", "export", "-o", "again.json"]).succeeds();
            assert_keeps(&json(desktop.path("again.json")), &json(export.clone()), "", |_| true);
        }
    }
}

#[test]
fn a_released_past_is_read_with_no_site() {
    for release in releases_with("past.json") {
        let (desktop, past) = (home_of(&release), json(release.join("past.json")));
        let day = past["day"].as_str().unwrap();
        let grown =
            run(offline(&desktop, "living-tree").args(["inspect", "--as-of", day]), "").json();
        let file = desktop.write("then.json", past["snapshot"].to_string());
        let expected = desktop.cli(&["inspect", "--snapshot", &file]).json();
        assert!(
            grown["shown"] == expected["shown"] && grown["leafBudget"] == expected["leafBudget"]
        );
    }
}

#[test]
fn a_site_that_a_release_removed_comes_back() {
    const REMOVED: &str = "home/.local/share/living-tree/removed.json";
    for release in releases_with(REMOVED) {
        let desktop = home_of(&release);
        desktop.cli(&["site", "undo"]).succeeds();
        let removed = &json(release.join(REMOVED))["sites"][0]["site"];
        assert_keeps(
            desktop.settings()["sites"].as_array().unwrap().last().unwrap(),
            removed,
            "",
            |_| true,
        );
    }
}

#[test]
fn a_released_garden_goes_on_growing() {
    const GARDEN: &str = ".local/share/living-tree/gardens/garden-screen.png";
    let progress = |path| SavedGarden::from_png(&fs::read(path).unwrap()).unwrap().progress();
    for release in releases() {
        let desktop = home_of(&release);
        let app = desktop.start_app_by(offline(&desktop, "living-tree-desktop").args([
            "--snapshot",
            release.join("snapshot.json").to_str().unwrap(),
            "--mode",
            "live",
        ]));
        desktop.wait_for_frames(1);
        app.quit();
        let (before, after) =
            (progress(release.join("home").join(GARDEN)), progress(desktop.path(GARDEN)));
        assert!(after.0 == before.0 && after.1 > before.1, "{before:?} became {after:?}");
    }
}

#[test]
fn a_snapshot_has_every_key_and_count_that_a_release_printed() {
    let (desktop, site) =
        (living_tree_tests::Home::default(), WordPress::start(&["snapshot-route"]));
    let _keyring = desktop.start_keyring();
    desktop.sign_in(&site.url(), "reader", &site.password("reader")).succeeds();
    let snapshot = desktop.cli(&["snapshot", &site.url()]).json();
    for release in releases() {
        let is_compared = |key: &str| !["siteUrl", "siteAgeDays"].contains(&key);
        assert_keeps(&snapshot, &json(release.join("snapshot.json")), "snapshot", is_compared);
    }
}
