//! The frame that a creature grows in, and its walls.

use std::f64::consts::PI;

use glam::{DVec2, dvec2};

use crate::angles::towards;

const SHORT_SIDE: f64 = 560.0;
const MAX_ASPECT: f64 = 8.0;

/// It reaches from the origin to `size`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tank {
    pub size: DVec2,
}

impl Tank {
    /// How far inside the frame the walls stand.
    pub const MARGIN: f64 = 30.0;

    /// `aspect` is its width over its height.
    pub fn new(aspect: f64) -> Self {
        let aspect = if aspect.is_nan() { 1.0 } else { aspect.clamp(1.0 / MAX_ASPECT, MAX_ASPECT) };
        Self { size: SHORT_SIDE * dvec2(aspect, 1.0 / aspect).max(DVec2::ONE) }
    }

    /// The distance to the nearest wall, which is negative beyond it.
    pub fn clearance(&self, at: DVec2) -> f64 {
        at.min(self.size - at).min_element() - Self::MARGIN
    }

    pub(super) fn confine(&self, at: DVec2) -> DVec2 {
        at.clamp(DVec2::splat(Self::MARGIN), self.size - Self::MARGIN)
    }

    /// Where a move ends and how it is then headed, having bounced off any wall in its way.
    pub(super) fn travel(&self, from: DVec2, mut heading: f64, length: f64) -> (DVec2, f64) {
        let to = from + length * towards(heading);
        let confined = self.confine(to);
        if confined == to {
            return (to, heading);
        }
        if confined.x != to.x {
            heading = PI - heading;
        }
        if confined.y != to.y {
            heading = -heading;
        }
        (self.confine(from + length * towards(heading)), heading)
    }
}
