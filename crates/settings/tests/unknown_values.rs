//! Nothing is lost to a value that a person mistyped or a later release wrote.

use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};

use living_tree_settings::{PreferenceError, Preferences, Record, SiteId, Store, StoreError};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use tempfile::TempDir;

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/releases/0.1.0/home");

/// A store with the settings of the first release, and the record of the active site.
struct Home {
    dir: TempDir,
    store: Store,
    reports: Receiver<String>,
    site: SiteId,
}

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
enum Error {
    Store(#[from] StoreError),
    Preference(#[from] PreferenceError),
}

fn read(path: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// With the keys that have come since, as a save adds them.
fn released_settings() -> Value {
    let mut settings = read(format!("{RELEASED}/.config/living-tree/settings.json").into());
    for (name, default) in json!(Preferences::default()).as_object().unwrap() {
        settings["preferences"].as_object_mut().unwrap().entry(name).or_insert(default.clone());
    }
    settings["sites"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|it| it["land"] = json!("valley"));
    settings
}

fn released_record() -> Value {
    let id = released_settings()["activeSite"].take();
    read(format!("{RELEASED}/.local/share/living-tree/sites/{}.json", id.as_str().unwrap()).into())
}

impl Home {
    fn with(settings: &Value, record: &Value) -> Self {
        let (dir, (sender, reports)) = (TempDir::new().unwrap(), channel());
        let store =
            Store::at(dir.path().into(), dir.path().into(), move |it| drop(sender.send(it)));
        let site = serde_json::from_value(released_settings()["activeSite"].take()).unwrap();
        let home = Self { dir, store, reports, site };
        fs::create_dir(home.dir.path().join("sites")).unwrap();
        fs::write(home.store.settings_path(), settings.to_string()).unwrap();
        fs::write(home.record_path(), record.to_string()).unwrap();
        home
    }

    fn record_path(&self) -> PathBuf {
        self.dir.path().join(format!("sites/{}.json", self.site))
    }

    fn change_record(&self) -> Result<(), StoreError> {
        self.store.change_record(&self.site, |_, record: &mut Record| {
            record.revision += 1;
            Ok(())
        })
    }

    fn reports(&self) -> Vec<String> {
        self.reports.try_iter().collect()
    }
}

fn changed(mut json: Value, pointer: &str, value: Value) -> Value {
    *json.pointer_mut(pointer).unwrap() = value;
    json
}

#[test]
fn a_bad_setting_falls_back_alone_with_one_warning_and_stays_in_the_file() {
    for (pointer, value, fallback) in [
        ("/preferences/scene", json!("meadow"), json!("tree")),
        ("/preferences/placement", json!("Left"), json!("right")),
        ("/preferences/frameRate", json!("20"), json!(30)),
        ("/preferences/pollSeconds", json!(-5), json!(180)),
        ("/preferences/rules/locked", json!("no"), json!(true)),
        ("/preferences/cover/theme", json!({ "dark": 1 }), json!("minimal")),
        ("/preferences/pins/DP-2/scene", json!("meadow"), json!(null)),
        ("/preferences/diet/columns/dateOrder", json!(7), json!(null)),
        ("/preferences/place", json!("Middle-earth"), json!("Middle-earth")),
        ("/sites/0/form", json!("baobab"), json!("oak")),
        ("/sites/3/account/refused", json!("no"), json!(false)),
    ] {
        let written = changed(released_settings(), pointer, value);
        let home = Home::with(&written, &released_record());
        let understood = changed(released_settings(), pointer, fallback);
        assert_eq!(json!(home.store.settings().unwrap()), understood, "{pointer}");

        home.store.edit(|settings| settings.sites.swap(0, 1)).unwrap();
        home.store.edit(|settings| settings.sites.swap(0, 1)).unwrap();

        assert_eq!(read(home.store.settings_path()), written, "{pointer}");
        let reports = home.reports();
        assert!(
            reports.len() == 1 && reports[0].contains(pointer.rsplit('/').next().unwrap()),
            "{reports:?}"
        );
    }
}

#[test]
fn a_site_that_cannot_be_read_costs_no_other_and_stays_in_the_file() {
    for (key, value) in [("id", json!("../x")), ("address", json!("https://me:secret@x.example"))] {
        let written = changed(released_settings(), &format!("/sites/1/{key}"), value);
        let home = Home::with(&written, &released_record());
        assert_eq!(home.store.settings().unwrap().sites.len(), 3);
        home.store.edit(|settings| drop(settings.sites.remove(0))).unwrap();
        let sites = &written["sites"];
        assert_eq!(
            read(home.store.settings_path())["sites"],
            json!([sites[2], sites[3], sites[1]])
        );
        let reports = home.reports();
        assert!(reports.len() == 1 && !reports[0].contains("secret"), "{reports:?}");
    }
}

#[test]
fn a_bad_value_in_a_record_costs_only_itself() {
    let whole = json!(serde_json::from_value::<Record>(released_record()).unwrap());
    for (pointer, value, fallback) in [
        ("/failure", json!({ "kind": "eclipse", "until": 3 }), json!(null)),
        ("/broken", json!("very"), json!(false)),
        ("/reading/snapshot/totalTags", json!("many"), json!(0)),
        ("/reading/snapshot/installEpoch", json!("long ago"), json!(0)),
        ("/posts/2/words", json!(-1), json!(null)),
    ] {
        let home =
            Home::with(&released_settings(), &changed(released_record(), pointer, value.clone()));
        assert_eq!(
            json!(home.store.record(&home.site).unwrap()),
            changed(whole.clone(), pointer, fallback)
        );
        home.change_record().unwrap();
        assert_eq!(
            (read(home.record_path()).pointer(pointer), home.reports().len()),
            (Some(&value), 1),
            "{pointer}"
        );
    }
}

#[test]
fn a_later_releases_figure_and_origin_survive_a_new_reading() {
    let mut record = changed(released_record(), "/reading/sources/traffic", json!("foretold"));
    record["reading"]["sources"]["totalBees"] = json!("measured");
    let home = Home::with(&released_settings(), &record);
    let change = home.store.change_record(&home.site, |_, record| {
        record.reading.as_mut().unwrap().snapshot.total_posts += 1;
        Ok::<_, StoreError>(record.reading.as_ref().unwrap().sources.len())
    });
    assert_eq!(change.unwrap(), 13);
    assert_eq!(read(home.record_path())["reading"]["sources"], record["reading"]["sources"]);
}

#[test]
fn choosing_the_default_replaces_the_value_that_it_stood_in_for() {
    let home = Home::with(
        &changed(released_settings(), "/preferences/scene", json!("meadow")),
        &json!({}),
    );
    home.store.set_preference::<Error>("scene", &json!("tree")).unwrap();
    assert_eq!(
        read(home.store.settings_path()),
        changed(released_settings(), "/preferences/scene", json!("tree"))
    );
    for (path, value, words) in
        [("scenery", json!("tree"), "no preference"), ("rules.idle", json!(3), "cannot have")]
    {
        assert!(
            home.store
                .set_preference::<Error>(path, &value)
                .unwrap_err()
                .to_string()
                .contains(words)
        );
    }
}

#[test]
fn a_newer_versions_files_are_read_but_never_written_or_set_aside() {
    let newer = |mut json: Value| {
        json["version"] = json!(2);
        json
    };
    let odd = changed(released_settings(), "/preferences", json!("elsewhere"));
    let home = Home::with(&newer(odd), &newer(released_record()));
    let bytes =
        || [home.store.settings_path(), home.record_path()].map(|path| fs::read(path).unwrap());
    let before = bytes();

    assert_eq!(home.store.settings().unwrap().sites.len(), 4);
    assert!(home.store.record(&home.site).unwrap().reading.is_some());
    assert!(matches!(home.store.edit(|it| it.sites.clear()), Err(StoreError::Newer { .. })));
    assert!(matches!(home.change_record(), Err(StoreError::Newer { .. })));
    assert!(home.store.set_preference::<Error>("still", &json!(true)).is_err());

    assert!(bytes() == before);
    assert_eq!(home.reports().len(), 2);
}

#[test]
fn a_newer_versions_backup_is_not_written_over() {
    let home = Home::with(&released_settings(), &json!({}));
    let backup = home.dir.path().join("settings.backup.json");
    fs::write(&backup, r#"{"version": 2}"#).unwrap();
    home.store.edit(|settings| settings.sites.clear()).unwrap();
    assert_eq!(read(backup), json!({ "version": 2 }));
}

/// The pointers of all the values in `json` that hold no others.
fn leaves(json: &Value, pointer: &str) -> Vec<String> {
    match json.as_object() {
        Some(entries) => {
            entries.iter().flat_map(|(key, it)| leaves(it, &format!("{pointer}/{key}"))).collect()
        }
        None => vec![pointer.into()],
    }
}

#[test]
fn every_preference_can_be_set_by_its_path() {
    let (mut preferences, wanted) =
        (Preferences::default(), released_settings()["preferences"].take());
    preferences.set("pins", &wanted["pins"]).unwrap();
    for pointer in leaves(&wanted, "") {
        preferences
            .set(&pointer[1..].replace('/', "."), wanted.pointer(&pointer).unwrap())
            .unwrap();
    }
    assert_eq!(preferences, serde_json::from_value(wanted).unwrap());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn whatever_is_written_in_the_preferences_no_site_and_no_value_is_lost(
        slips in proptest::collection::vec((any::<proptest::sample::Index>(), 0..6_usize), 1..8),
    ) {
        let mut written = released_settings();
        let pointers = leaves(&written["preferences"], "/preferences");
        for (place, kind) in slips {
            let values = [json!(null), json!("?"), json!(-1.5), json!([]), json!([{}]), json!({ "a": 1 })];
            written = changed(written, place.get::<String>(&pointers), values[kind].clone());
        }
        let home = Home::with(&written, &json!({}));
        let first = home.store.settings().unwrap().sites[0].id.clone();
        home.store.edit(|settings| settings.active_site = Some(first.clone())).unwrap();
        prop_assert_eq!(read(home.store.settings_path()), changed(written, "/activeSite", json!(first)));
        prop_assert!(home.reports().len() <= 1);
    }
}
