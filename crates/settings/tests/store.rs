use std::fs;
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use living_tree_settings::{Record, Site, SiteId, Store, StoreError};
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
fn unknown_keys_survive_a_save() {
    let home = TempDir::new().unwrap();
    let (store, reports) = open(&home);
    add_site(&store, "one.example");
    let mut edited = file(&store);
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
    for damage in ["", "[]", "{\"sites\": [{"] {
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
    let change = store.change_record(&id, |_, record| {
        record.broken = true;
        Ok::<_, StoreError>(())
    });
    change.unwrap();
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
fn a_link_and_a_mode_survive_a_save_and_a_slip() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let home = TempDir::new().unwrap();
    let (store, _) = open(&home);
    let target = home.path().join("dotfile.json");
    fs::create_dir(home.path().join("config")).unwrap();
    symlink("../dotfile.json", store.settings_path()).unwrap();
    add_site(&store, "one.example");
    fs::set_permissions(&target, fs::Permissions::from_mode(0o600)).unwrap();

    add_site(&store, "two.example");
    fs::write(&target, "{ oops").unwrap();
    add_site(&store, "three.example");

    assert_eq!(fs::read_to_string(&target).unwrap().matches(".example").count(), 3);
    assert!(store.settings_path().is_symlink());
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn damaged_settings_in_a_home_that_cannot_be_written_are_read_from_the_backup_and_left_alone() {
    let home = TempDir::new().unwrap();
    let (store, reports) = open(&home);
    let id = add_site(&store, "one.example");
    fs::write(store.settings_path(), "{ oops").unwrap();
    let lock = home.path().join("data/lock");
    fs::remove_file(&lock).and_then(|()| fs::create_dir(&lock)).unwrap();

    assert!((0..2).all(|_| store.settings().unwrap().site(&id).is_some()));

    assert_eq!(fs::read_to_string(store.settings_path()).unwrap(), "{ oops");
    assert_eq!(reports.try_iter().count(), 1);
}
