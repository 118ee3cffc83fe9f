//! What the user has chosen, apart from the sites.

use std::collections::BTreeMap;

use places::Place;
use scenes::{Options, SceneKind};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use crate::{PreferenceError, SeriesSource, SiteId};

scenes::with_scene_preferences! {
    /// The preferences that reach a scene, which `scenes` declares, and then the app's own.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
    #[serde(rename_all = "camelCase", default)]
    pub struct Preferences {
        /// A city or coordinates, for the sun and the weather, or `None` for the time zone's.
        pub place: Option<String> = None,
        /// Whether the site's name is written on the wallpaper.
        pub caption: bool = false,
        /// Whether trouble and news are written on it.
        pub words: bool = true,
        pub alerts: AlertKinds = AlertKinds::default(),
        pub rules: Rules = Rules::default(),
        pub icons: Icons = Icons::default(),
        /// Between polls of the site on screen.
        pub poll_seconds: u32 = 180,
        /// Between visits to each site's home page.
        pub watch_seconds: u32 = 300,
        /// Before the next site takes its turn; 0 for never.
        pub rotate_minutes: u32 = 0,
        /// How long a wallpaper is paused before its webview and its scene are freed.
        pub release_seconds: u32 = 120,
        pub developer_mode: bool = false,
        /// What the creature grows from. The field has the name of its stored key.
        pub diet: SeriesSource = SeriesSource::default(),
        /// By monitor.
        pub pins: BTreeMap<String, Pin> = BTreeMap::new(),
    }
}

/// What the user wants to be told of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct AlertKinds {
    pub down: bool,
    pub back: bool,
    pub warnings: bool,
    pub comments: bool,
    /// Whether the tray shows trouble.
    pub tray: bool,
}

impl Default for AlertKinds {
    fn default() -> Self {
        Self { down: true, back: true, warnings: true, comments: false, tray: true }
    }
}

/// Which circumstances hold the wallpaper back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct Rules {
    pub covered: bool,
    pub fullscreen: bool,
    pub locked: bool,
    pub display_off: bool,
    pub idle: bool,
    pub battery: bool,
    pub power_saver: bool,
    pub reduced_motion: bool,
    pub no_gpu: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            covered: true,
            fullscreen: true,
            locked: true,
            display_off: true,
            idle: true,
            battery: true,
            power_saver: true,
            reduced_motion: true,
            no_gpu: true,
        }
    }
}

/// The user's answer on a desktop that allows either its icons or animation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Icons {
    #[default]
    Ask,
    Keep,
    Hide,
}

/// What one monitor shows instead of the chosen site and scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Pin {
    pub site: Option<SiteId>,
    pub scene: Option<SceneKind>,
}

impl Preferences {
    /// Sets one by its stored keys, joined with dots, as in `cover.theme`.
    pub fn set(&mut self, path: &str, value: &Value) -> Result<(), PreferenceError> {
        let mut all = json!(self);
        let slot = path.split('.').try_fold(&mut all, |object, key| object.get_mut(key));
        slot.ok_or_else(|| PreferenceError::Unknown(path.into()))?.clone_from(value);
        *self = serde_json::from_value(all)
            .map_err(|cause| PreferenceError::Value { path: path.into(), cause })?;
        Ok(())
    }

    pub fn options(&self) -> Options {
        let mut options = self.to_scene_options();
        options.place = self.place.as_deref().and_then(Place::named);
        // The forest's readout is an aid to profiling.
        options.forest.readout &= self.developer_mode;
        options
    }
}
