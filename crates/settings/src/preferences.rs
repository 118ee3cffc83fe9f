//! What the user has chosen, apart from the sites.

use std::collections::BTreeMap;

use scenes::{
    CoverOptions, CreatureOptions, ForestOptions, Options, Place, Placement, Quality, SceneKind,
    UndergrowthOptions,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Diet, SiteId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct Preferences {
    pub scene: SceneKind,
    pub placement: Placement,
    /// A fixed hour of the day, or `None` to follow the sun.
    pub hour: Option<f64>,
    /// A city or coordinates, for the sun and the weather, or `None` for the time zone's.
    pub place: Option<String>,
    /// Whether the site's name is written on the wallpaper.
    pub caption: bool,
    pub frame_rate: u32,
    pub quality: Quality,
    pub still: bool,
    pub rules: Rules,
    pub icons: Icons,
    /// Between looks at the site on screen.
    pub poll_seconds: u32,
    /// Before the next site takes its turn; 0 for never.
    pub rotate_minutes: u32,
    pub developer_mode: bool,
    pub undergrowth: UndergrowthOptions,
    pub cover: CoverOptions,
    pub forest: ForestOptions,
    pub creature: CreatureOptions,
    pub diet: Diet,
    /// By monitor.
    pub pins: BTreeMap<String, Pin>,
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

impl Default for Preferences {
    fn default() -> Self {
        let Options {
            scene,
            placement,
            hour,
            frame_rate,
            quality,
            still,
            undergrowth,
            cover,
            forest,
            creature,
            ..
        } = Options::default();
        Self {
            scene,
            placement,
            hour,
            place: None,
            caption: false,
            frame_rate,
            quality,
            still,
            rules: Rules::default(),
            icons: Icons::default(),
            poll_seconds: 180,
            rotate_minutes: 0,
            developer_mode: false,
            pins: BTreeMap::new(),
            undergrowth,
            cover,
            forest,
            creature,
            diet: Diet::default(),
        }
    }
}

impl Preferences {
    /// Takes over the values in which `to` differs from `from`.
    pub fn apply(&mut self, from: &Self, to: &Self) {
        let [mut merged, from, to] = [&*self, from, to].map(|it| serde_json::json!(it));
        for (key, value) in to.as_object().into_iter().flatten() {
            if from[key] != *value {
                merged[key] = value.clone();
            }
        }
        *self = serde_json::from_value(merged).expect("every value came from the same field");
    }

    pub fn options(&self) -> Options {
        Options {
            scene: self.scene,
            placement: self.placement,
            hour: self.hour,
            place: self.place.as_deref().and_then(Place::named),
            frame_rate: self.frame_rate,
            quality: self.quality,
            still: self.still,
            undergrowth: self.undergrowth,
            cover: self.cover.clone(),
            forest: self.forest,
            creature: self.creature,
            ..Options::default()
        }
    }
}
