//! Which scenes there are.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumCount, VariantArray};
use ts_rs::TS;

/// The name of a scene, as settings and flags give it. `catalog.rs` has a row for each.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    TS,
    Display,
    EnumCount,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum SceneKind {
    #[default]
    Tree,
    Undergrowth,
    Cover,
    Forest,
    Creature,
    Grove,
}

impl SceneKind {
    pub const ALL: [Self; Self::COUNT] = *Self::VARIANTS.first_chunk().unwrap();
}

impl FromStr for SceneKind {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(serde::de::value::StrDeserializer::new(name))
    }
}
