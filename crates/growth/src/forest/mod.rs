//! An endless araucaria forest, in metres. Any area can be grown alone and agrees with its
//! neighbours, since every choice is a hash of its place.

mod mothers;
mod patches;
mod plantation;
mod spacing;

use std::ops::Range;
use std::sync::LazyLock;

use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::hash::{smooth, unit};

/// The room that a seedling claims, and an old tree.
const LEAST_ROOM: f64 = 1.5;
const MOST_ROOM: f64 = 7.0;

/// Evenly spaced trees stand this many times their room apart.
const PITCH: f64 = 1.46;

/// Where the trees stand.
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
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Distribution {
    /// Anywhere, keeping no distance.
    Chance,
    /// In rows, each stand of one age.
    Plantation,
    /// Each keeps its distance, and the older wins a clash.
    Room,
    /// Adults keep their distance, and the young crowd round their mothers.
    #[default]
    Mothers,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forest {
    pub seed: u32,
    pub distribution: Distribution,
    /// The mean of the ages that trees are dealt. Above 0.
    pub young_mean: f64,
    /// How old a tree must be to live through a fire.
    pub survival_age: f64,
    /// The share of patches that have burned; 0 for no fires.
    pub burned_share: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Araucaria {
    pub at: DVec2,
    /// From 0 to 1; not years.
    pub age: f64,
    /// Picks its looks and its sex.
    pub hash: u32,
}

/// It includes its low edges and not its high ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub low: DVec2,
    pub high: DVec2,
}

impl Forest {
    /// The trees of an area, ordered by y and then x. The work grows with the area's size.
    pub fn trees(&self, area: Area) -> Vec<Araucaria> {
        let mut trees = match self.distribution {
            Distribution::Chance => spacing::by_chance(self, area),
            Distribution::Plantation => plantation::rows(self, area),
            Distribution::Room => spacing::settled(self, area, 0.0),
            Distribution::Mothers => mothers::families(self, area),
        };
        trees.retain(|tree| area.contains(tree.at));
        trees.sort_by(|a, b| a.at.y.total_cmp(&b.at.y).then(a.at.x.total_cmp(&b.at.x)));
        trees
    }

    /// Whether a fire has passed over this point. Plantations have none.
    pub fn is_burned(&self, at: DVec2) -> bool {
        let patches = patches::Patches::over(self, Area { low: at, high: at });
        self.distribution != Distribution::Plantation && patches.nearest(at).burned_ago.is_some()
    }
}

impl Araucaria {
    /// The age of the first cones.
    pub const ADULT_AGE: f64 = 0.45;

    /// The radius that a tree of this age claims.
    pub fn room(age: f64) -> f64 {
        static SPAN: LazyLock<f64> = LazyLock::new(|| libm::log(MOST_ROOM / LEAST_ROOM));
        LEAST_ROOM * libm::exp(*SPAN * smooth(0.0, 0.8, age))
    }

    pub fn is_mother(&self) -> bool {
        self.age >= Self::ADULT_AGE && unit(self.hash, 0, 0, 800) < 0.5
    }
}

/// Row by row.
fn each_cell((columns, rows): (Range<i32>, Range<i32>)) -> impl Iterator<Item = IVec2> {
    rows.flat_map(move |row| columns.clone().map(move |column| IVec2::new(column, row)))
}

impl Area {
    pub const CHUNK_SIDE: f64 = 40.0;

    pub fn chunk(index: IVec2) -> Self {
        let low = index.as_dvec2() * Self::CHUNK_SIDE;
        Self { low, high: low + Self::CHUNK_SIDE }
    }

    pub fn contains(&self, at: DVec2) -> bool {
        at.cmpge(self.low).all() && at.cmplt(self.high).all()
    }

    fn widened(self, margin: f64) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    /// The columns and rows of the squares of this side that it touches.
    fn cells(self, side: f64) -> (Range<i32>, Range<i32>) {
        let (first, last) =
            ((self.low / side).floor().as_ivec2(), (self.high / side).floor().as_ivec2());
        (first.x..last.x + 1, first.y..last.y + 1)
    }
}
