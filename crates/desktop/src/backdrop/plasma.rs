//! Plasma's wallpaper: through its scripting while it runs, and in its file once it has ended.
//!
//! A key is `DESKTOP/NAME`. The desktop is a containment's id, or in what version 0.1 stored, its
//! screen's corner as `X,Y`. The name is `plugin`, a setting of Plasma's picture, or `own:` and one of ours.

use serde_json::json;

use super::kinds::{group, run};
use super::{BackdropError, Group, see_through};
use crate::Monitor;

const PICTURE_PLUGIN: &str = "org.kde.image";
const FILE: &str = "plasma-org.kde.plasma.desktop-appletsrc";

pub(super) fn picture_settings(monitor: &Monitor, uri: &str) -> Result<Vec<Group>, BackdropError> {
    Ok(vec![group(&desktop_on(monitor)?, &[("Image", uri), ("plugin", PICTURE_PLUGIN)])])
}

pub(super) fn see_through_settings(
    monitor: &Monitor,
    uri: &str,
) -> Result<Vec<Group>, BackdropError> {
    let version = evaluate("print(applicationVersion)")?.unwrap_or_default();
    see_through::install(version.starts_with("5.")).map_err(BackdropError::new)?;
    Ok(vec![group(&desktop_on(monitor)?, &[("plugin", see_through::PLUGIN), ("own:Image", uri)])])
}

/// The start of the keys of the desktop that a monitor shows.
pub(super) fn desktop_on(monitor: &Monitor) -> Result<String, BackdropError> {
    let corner = format!("{},{}", monitor.area.x, monitor.area.y);
    let id = on_desktop(&corner, "print(desktop.id)")?.filter(|id| !id.is_empty());
    id.map(|id| id + "/").ok_or_else(|| BackdropError::new("Plasma has no desktop on this monitor"))
}

pub(super) fn get(key: &str) -> Result<Option<String>, BackdropError> {
    let key = Key::parse(key);
    let value = match key.group {
        None => "desktop.wallpaperPlugin".into(),
        Some(_) => format!("desktop.readConfig({}, '')", json!(key.name)),
    };
    let value = match key.run(&format!("print({value})"))? {
        Some(value) => value,
        None => key.in_file("kreadconfig", &[])?,
    };
    Ok(Some(value).filter(|value| !value.is_empty()))
}

pub(super) fn set(key: &str, value: &str) -> Result<(), BackdropError> {
    let key = Key::parse(key);
    let statement = match key.group {
        None => format!("desktop.wallpaperPlugin = {}", json!(value)),
        Some(_) => format!("desktop.writeConfig({}, {})", json!(key.name), json!(value)),
    };
    match key.run(&statement)? {
        Some(_) => Ok(()),
        None if value.is_empty() => key.in_file("kwriteconfig", &["--delete"]).map(drop),
        None => key.in_file("kwriteconfig", &["--", value]).map(drop),
    }
}

struct Key<'a> {
    desktop: &'a str,
    /// `None` for the choice of the plugin.
    group: Option<[&'a str; 3]>,
    name: &'a str,
}

impl<'a> Key<'a> {
    fn parse(key: &'a str) -> Self {
        let (desktop, name) = key.split_once('/').unwrap_or_default();
        let (plugin, name) = match name.strip_prefix("own:") {
            Some(name) => (Some(see_through::PLUGIN), name),
            None if name == "plugin" => (None, "wallpaperplugin"),
            None => (Some(PICTURE_PLUGIN), name),
        };
        Self { desktop, group: plugin.map(|plugin| ["Wallpaper", plugin, "General"]), name }
    }

    fn run(&self, statement: &str) -> Result<Option<String>, BackdropError> {
        let group = json!(self.group.as_ref().map_or(&[][..], |group| group));
        on_desktop(self.desktop, &format!("desktop.currentConfigGroup = {group}; {statement}"))
    }

    fn in_file(&self, tool: &str, more: &[&str]) -> Result<String, BackdropError> {
        if self.desktop.contains(',') {
            return Err(BackdropError::new("Plasma is not running"));
        }
        let groups =
            ["Containments", self.desktop].into_iter().chain(self.group.into_iter().flatten());
        let mut arguments = vec!["--file", FILE, "--key", self.name];
        arguments.extend(groups.flat_map(|group| ["--group", group]).chain(more.iter().copied()));
        run(&format!("{tool}6"), &arguments).or_else(|_| run(&format!("{tool}5"), &arguments))
    }
}

/// Runs statements on the `desktop` with this id or at this corner.
fn on_desktop(which: &str, statements: &str) -> Result<Option<String>, BackdropError> {
    evaluate(&format!(
        "const corner = screen => screen.x + ',' + screen.y;
        const desktop = desktops().find(it => it.id == {which})
            || desktopsForActivity(currentActivity())
                .find(it => it.screen >= 0 && corner(screenGeometry(it.screen)) == {which});
        if (desktop) {{ {statements}; }}",
        which = json!(which)
    ))
}

/// What a script prints, or `None` if Plasma is not running.
#[cfg(target_os = "linux")]
fn evaluate(script: &str) -> Result<Option<String>, BackdropError> {
    crate::linux::evaluate_in_plasma(script)
        .map_err(|error| BackdropError(format!("Plasma: {error}")))
}

#[cfg(not(target_os = "linux"))]
fn evaluate(_script: &str) -> Result<Option<String>, BackdropError> {
    Ok(None)
}
