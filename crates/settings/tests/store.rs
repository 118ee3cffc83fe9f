use std::fs;
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use living_tree_settings::{Record, Site, SiteId, Store};
use serde_json::{Value, json};
use tempfile::TempDir;

fn open(home: &TempDir) -> (Store, Receiver<String>) {
    let (sender, reports) = channel();
    let report = move |message| drop(sender.send(message));
    (Store::at(home.path().join("config"), home.path().join("data"), report), reports)
}

fn add_site(store: &Store, address: &str) -> SiteId {
    let site = Site::new(SiteId::random(), address.parse().unwrap());
    let id = site.id.clone();
    store.edit(|settings| settings.sites.insert(0, site)).unwrap();
    id
}

fn file(store: &Store) -> Value {
    serde_json::from_slice(&fs::read(store.settings_path()).unwrap()).unwrap()
}

#[test]
fn unknown_keys_and_a_newer_version_survive_a_save() {
    let home = TempDir::new().unwrap();
    let (store, reports) = open(&home);
    add_site(&store, "one.example");
    let mut edited = file(&store);
    edited["version"] = json!(7);
    edited["note"] = json!(["mine"]);
    edited["preferences"]["snow"] = json!(true);
    edited["sites"][0]["client"] = json!({ "name": "Ada" });
    fs::write(store.settings_path(), format!("\u{feff}{edited}\r\n")).unwrap();

    add_site(&store, "two.example");

    let mut saved = file(&store);
    let added = saved["sites"].as_array_mut().unwrap().remove(0);
    assert_eq!(added["address"], "https://two.example");
    assert_eq!(added.get("client"), None);
    assert_eq!(saved, edited);
    assert_eq!(reports.try_iter().count(), 0);
}

#[test]
fn a_damaged_file_is_kept_aside_and_the_last_saved_settings_return() {
    let unsafe_id = r#"{"sites": [{"id": "../x", "address": "x.example"}]}"#;
    for damage in ["", "[]", "{\"sites\": [{", r#"{"preferences": {"still": "no"}}"#, unsafe_id] {
        let home = TempDir::new().unwrap();
        let (store, reports) = open(&home);
        let id = add_site(&store, "one.example");
        fs::write(store.settings_path(), damage).unwrap();

        assert!(store.settings().unwrap().site(&id).is_some(), "{damage}");

        let report = reports.try_recv().unwrap();
        let aside = report.split_once("kept as ").unwrap().1.trim_end_matches('.');
        assert_eq!(fs::read_to_string(aside).unwrap(), damage);
        assert_eq!(file(&store)["sites"][0]["id"], id.to_string());
    }
}

#[test]
fn a_damaged_record_is_reported_and_read_as_empty() {
    let home = TempDir::new().unwrap();
    let (store, reports) = open(&home);
    let id = SiteId::random();
    store.save_record(&id, &Record { broken: true, ..Record::default() }).unwrap();
    assert!(store.record(&id).unwrap().broken);

    fs::write(home.path().join(format!("data/sites/{id}.json")), "\0\0").unwrap();

    assert_eq!(store.record(&id).unwrap(), Record::default());
    assert!(reports.try_recv().unwrap().contains("kept as"));
}

#[test]
fn writers_at_the_same_time_lose_nothing() {
    let home = TempDir::new().unwrap();
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let (store, _) = open(&home);
                for _ in 0..10 {
                    add_site(&store, "one.example");
                }
            });
        }
    });
    assert_eq!(open(&home).0.settings().unwrap().sites.len(), 40);
}

#[cfg(unix)]
#[test]
fn a_linked_settings_file_stays_linked() {
    let home = TempDir::new().unwrap();
    let (store, _) = open(&home);
    add_site(&store, "one.example");
    let target = home.path().join("dotfile.json");
    fs::rename(store.settings_path(), &target).unwrap();
    std::os::unix::fs::symlink(&target, store.settings_path()).unwrap();

    add_site(&store, "two.example");

    assert!(fs::read_to_string(target).unwrap().contains("two.example"));
}
