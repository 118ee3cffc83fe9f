//! A scene is one row of one table, and its controls. These find a place that a new one has missed.

use std::fs;

use scenes::SceneKind;
use serde_json::{Value, json};
use settings::Preferences;

fn file(path: &str) -> String {
    fs::read_to_string(format!("{}/../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn every_scene_can_be_chosen_in_the_window_and_is_in_the_docs() {
    let (page, docs) = (file("ui/settings/index.html"), file("docs/commands.md"));
    for scene in SceneKind::ALL {
        let (_, label) = page.split_once(&format!(r#"name="scene" value="{scene}" />"#)).unwrap();
        assert_eq!(label.split('<').next(), Some(scene.title()));
        assert!(docs.contains(&format!("`{scene}`")), "{scene}");
    }
}

#[test]
fn every_preference_is_in_the_docs_and_every_control_sets_one() {
    let (page, docs, all) = (
        file("ui/settings/index.html"),
        file("docs/stored-data.md"),
        json!(Preferences::default()),
    );
    for key in all.as_object().unwrap().keys() {
        assert!(docs.contains(&format!("`{key}`")), "{key}");
    }
    let panels = &page[page.find("data-preferences").unwrap()..page.find(r#"id="tuner""#).unwrap()];
    let names: Vec<_> =
        panels.split(" name=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert!(names.len() > 30);
    for name in names {
        assert!(name.split('.').try_fold(&all, |it, key| Value::get(it, key)).is_some(), "{name}");
    }
}
