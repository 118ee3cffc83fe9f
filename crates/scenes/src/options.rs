//! How the user wants a scene shown.

use std::fmt;
use std::str::FromStr;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{CoverOptions, CreatureOptions, ForestOptions, Place, Transport, UndergrowthOptions};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum SceneKind {
    #[default]
    Tree,
    Undergrowth,
    Cover,
    Forest,
    Creature,
}

impl SceneKind {
    pub const ALL: [Self; 5] =
        [Self::Tree, Self::Undergrowth, Self::Cover, Self::Forest, Self::Creature];

    /// Whether its picture changes with the hour.
    pub fn has_sky(self) -> bool {
        matches!(self, Self::Tree | Self::Forest)
    }
}

impl fmt::Display for SceneKind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

impl FromStr for SceneKind {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(serde::de::value::StrDeserializer::new(name))
    }
}

/// Where the tree stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Placement {
    Left,
    Centre,
    #[default]
    Right,
}

/// How much of the meadow moves.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS,
)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    Low,
    #[default]
    Medium,
    High,
}

/// Numbers out of range are brought into it where they are used.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub scene: SceneKind,
    pub placement: Placement,
    /// Holds the sun at this hour of an equinox, 12 being solar noon.
    pub hour: Option<f64>,
    /// Whose sunrise and sunset to follow; without one, the time zone's.
    pub place: Option<Place>,
    /// Frames a second, 1 to 60.
    pub frame_rate: u32,
    pub quality: Quality,
    /// Shows the finished picture and redraws it only as the light or the site changes.
    pub still: bool,
    pub undergrowth: UndergrowthOptions,
    pub cover: CoverOptions,
    pub forest: ForestOptions,
    pub creature: CreatureOptions,
    pub transport: Transport,
    /// With `hour`, the day whose moon a picture shows.
    pub date: Option<NaiveDate>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            scene: SceneKind::default(),
            placement: Placement::default(),
            hour: None,
            place: None,
            frame_rate: 30,
            quality: Quality::default(),
            still: false,
            undergrowth: UndergrowthOptions::default(),
            cover: CoverOptions::default(),
            forest: ForestOptions::default(),
            creature: CreatureOptions::default(),
            transport: Transport::default(),
            date: None,
        }
    }
}
