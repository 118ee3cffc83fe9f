//! The country around the tree. Each land is a folder that composes it from the parts here.

mod boulders;
mod cloud_shadows;
mod coast;
mod colors;
mod countryside;
mod crags;
mod farms;
mod highland;
mod relief;
mod river;
mod scenery;
mod skyline;
mod terrain;
mod thicket;
mod valley;
mod water;
mod woods;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(crate) use self::colors::Colors;
pub(crate) use self::scenery::{Mirror, Scenery, Stratum};
pub(crate) use self::skyline::Skyline;
use crate::calendar::Day;
use crate::chance::Dice;
use crate::meadow::{Knoll, Lie};
use crate::view::View;

/// Where a tree grows.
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
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Land {
    #[default]
    Valley,
    Coast,
    Highland,
    River,
}

/// All that the scene knows of a particular land.
pub(crate) struct Composition {
    /// How much ground lies below the horizon, over the valley's.
    pub ground: f32,
    /// How large the tree is drawn.
    pub stature: f32,
    pub lie: Lie,
    /// How bright the Milky Way is, 0 to 1.
    pub milky_way: f32,
    compose: fn(&mut Setting),
}

/// What a land is composed for, and on.
struct Setting<'a> {
    /// With the land's own horizon.
    view: View,
    knoll: &'a mut Knoll,
    day: &'a Day,
    seed: u32,
    scenery: Scenery,
}

impl Land {
    /// That of a site for which none has been chosen.
    pub fn of_seed(seed: u32) -> Self {
        // Not every variant, so that a later land moves no snapshot or guest.
        Dice::new(seed, "homeland").pick(&[Self::Coast, Self::Valley, Self::Highland, Self::River])
    }

    pub(crate) fn composition(self) -> Composition {
        match self {
            Self::Valley => valley::COMPOSITION,
            Self::Coast => coast::COMPOSITION,
            Self::Highland => highland::COMPOSITION,
            Self::River => river::COMPOSITION,
        }
    }
}

impl Composition {
    /// It may put rocks on the knoll.
    pub fn compose(&self, knoll: &mut Knoll, day: &Day, seed: u32) -> Scenery {
        let view = knoll.view.with_ground(self.ground);
        let scenery = Scenery::new(&view, knoll);
        let mut setting = Setting { view, knoll, day, seed, scenery };
        (self.compose)(&mut setting);
        setting.scenery
    }
}

impl Setting<'_> {
    /// Each part has its own, so that a part which follows the season moves no other.
    fn dice(&self, part: &str) -> Dice {
        Dice::new(self.seed, part)
    }
}
