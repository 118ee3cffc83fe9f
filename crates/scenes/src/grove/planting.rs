//! Each site's tree, in its place.

use std::sync::Arc;

use glam::{Vec2, vec2};

use super::bounds::Bounds;
use super::hillside::Hillside;
use super::plots::{allot, survey};
use super::portrait::{Order, Portrait};
use super::roster::Entry;
use super::watch::Watch;
use crate::Land;

pub(super) struct Tree {
    pub entry: Entry,
    /// How many plots are further off than its own.
    pub depth: usize,
    pub foot: Vec2,
    /// In pixels, once it is grown.
    pub height: f32,
    pub nearness: f32,
    /// It may be out of date, or still to come.
    pub portrait: Option<Arc<Portrait>>,
}

impl Tree {
    /// `snow` is the share of the ground that is white.
    pub fn order(&self, watch: Watch, handedness: f32, snow: f32) -> Order {
        Order {
            likeness: self.entry.likeness.clone(),
            height: self.height,
            watch,
            handedness,
            snow: (4.0 * snow).round() / 4.0,
        }
    }

    /// How much of a point of the screen it hides, 0 to 1.
    pub fn cover(&self, at: Vec2) -> f32 {
        self.portrait.as_ref().map_or(0.0, |it| it.cover((at - self.foot) / self.height))
    }

    /// The box around all that is painted of it or, until then, around a usual tree.
    pub fn bounds(&self) -> Bounds {
        let usual = Bounds { low: vec2(-0.45, -0.8), high: vec2(0.45, 0.0) };
        let Bounds { low, high } = self.portrait.as_ref().map_or(usual, |it| it.bounds);
        Bounds { low: self.foot + low * self.height, high: self.foot + high * self.height }
    }
}

/// In the order of the entries.
pub(super) fn plant(entries: &[Entry], hillside: &Hillside, land: Land) -> Vec<Tree> {
    let plots = survey(hillside, land);
    let feet: Vec<Vec2> = plots.iter().map(|plot| hillside.point(plot.place).round()).collect();
    let tree = |(entry, plot): (&Entry, usize)| Tree {
        entry: entry.clone(),
        depth: (0..feet.len()).filter(|&it| (feet[it].y, it) < (feet[plot].y, plot)).count(),
        foot: feet[plot],
        height: (plots[plot].height * hillside.view.unit).round().max(2.0),
        nearness: hillside.nearness(feet[plot]),
        portrait: None,
    };
    entries.iter().zip(allot(entries, &plots, hillside.vantage)).map(tree).collect()
}
