//! What a release prints about a full home. It is noted down once, and later builds are held to it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::{Map, Value, json};

use crate::{Desktop, Response, Server, program, run};

/// Holds a folder for each release, named after its version.
pub fn releases_dir() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("releases")
}

/// One of our programs, which no site answers. The ports that a release stored may be another test's now.
pub fn offline(desktop: &Desktop, name: &str) -> Command {
    static OUTAGE: LazyLock<Server> = LazyLock::new(|| Server::start(|_| Response::new(502, "")));
    let mut command = desktop.command(program(name));
    command.envs(["http_proxy", "https_proxy"].map(|it| (it, &OUTAGE.url)));
    command
}

/// The output of each command that prints JSON, by its arguments. No site can be reached meanwhile,
/// so all of it comes from what is stored.
pub fn printed_offline(desktop: &Desktop) -> Map<String, Value> {
    let offline = |name| offline(desktop, name);
    let sites = desktop.sites();
    let urls = sites.as_array().unwrap().iter().map(|site| site["url"].as_str().unwrap());
    let of_sites = urls.map(|url| format!("--site {url}"));
    let of_scenes =
        ["undergrowth", "cover", "forest", "creature"].map(|it| format!("--scene {it}"));
    let of_feeds = ["quakes", "rain"].map(|feed| format!("--scene creature --feed {feed}"));

    let mut printed = Map::from_iter([("site list --json".to_owned(), sites.clone())]);
    for subject in of_sites.chain(of_scenes).chain(of_feeds) {
        let line = format!("inspect --now 2040-01-01 {subject}");
        let grown = run(offline("living-tree").args(line.split(' ')), "").json();
        printed.insert(line, with_digests(grown));
    }
    let app = desktop.start_app_by(offline("living-tree-desktop").arg("--background"));
    desktop.wait_for_status("/monitors/0/state", "still");
    printed.insert("status --json".into(), desktop.status());
    app.quit();
    printed
}

/// A skeleton is half a megabyte of numbers, so a long list stands as its length and its SHA-256.
fn with_digests(mut grown: Value) -> Value {
    for value in grown.as_object_mut().unwrap().values_mut() {
        if let Some(items) = value.as_array() {
            let sum = run(&mut Command::new("sha256sum"), &value.to_string()).succeeds().stdout;
            *value = json!({ "length": items.len(), "sha256": sum[..64] });
        }
    }
    grown
}
