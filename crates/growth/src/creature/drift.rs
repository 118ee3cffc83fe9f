//! An arm's course: the data bends it, and it is led into open water and away from the walls.
//!
//! Phototropism alone grows a star of straight rays. A steady drift holds a tip at an angle to
//! straight outwards, so each tip keeps a smooth course and drifts by as much as holds it there.
//! Rates are radians for each unit travelled, so that the shape does not depend on the step count.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::noise::{Purpose, noise};
use super::{Crowd, Tank};
use crate::angles::{angle, towards, wrap};

/// The share of its angle from straight outwards that a tip makes up in a step.
pub(super) const PHOTOTROPISM: f64 = 0.22;

/// In open water a course that leans further than this from straight outwards is turned back, at
/// this rate for each radian too many.
const EASY_LEAN: f64 = 1.7;
const RIGHTING: f64 = 0.035;

/// Only at a wall does it lean this far. In a long tank, less would hold it against the wall.
const MAX_LEAN: f64 = 2.9;

/// The share of its angle from its course that a tip makes up in a step, besides phototropism.
/// With less, a run of like records ties an arm in knots.
pub(super) const STIFFNESS: f64 = 0.52;

/// How tightly a usual spell in the data bends an arm.
const BENDING: f64 = 0.023;

/// How tightly an arm snakes by itself, which keeps flat data from growing a star, and the range of
/// the length of one wave.
const SWAY: f64 = 0.006;
const WAVELENGTHS: (f64, f64) = (240.0, 420.0);

/// How quickly a course returns to straight outwards.
const STRAIGHTENING: f64 = 0.003;

/// The range of distances from the shore at which tips start to turn back. Were it one distance, all
/// arms would crowd into one lane.
const SHALLOWS: (f64, f64) = (45.0, 120.0);

/// How tightly a tip turns once it is this near a wall.
const SHYING: f64 = 0.048;
const SHORE: f64 = 12.0;

/// Where a tip feels for other arms, ahead and to each side, and how hard it turns from them.
const FEELERS: [(DVec2, f64); 2] = [(dvec2(36.0, 36.0), 0.022), (dvec2(100.0, 70.0), 0.007)];

/// How crowded the far side of a wall feels.
const WALL_CROWD: f64 = 0.8;

/// A founder heeds no other arm until it is about this far out, so that they all leave as a whorl.
const WHORL: f64 = 110.0;

pub(super) struct Drift {
    pub course: f64,
    phase: f64,
    wavelength: f64,
    shallows: f64,
    /// How much it heeds other arms, from 0 to 1.
    freedom: f64,
}

impl Drift {
    /// Each `variant` sways in its own way.
    pub fn new(branch: usize, is_founder: bool, course: f64, variant: usize) -> Self {
        let within = |(low, high): (f64, f64), branch, purpose| {
            low + (high - low) * noise(variant, branch, purpose)
        };
        Self {
            course,
            phase: within((0.0, TAU), if is_founder { 0 } else { branch }, Purpose::Phase),
            wavelength: within(WAVELENGTHS, branch, Purpose::Wavelength),
            shallows: within(SHALLOWS, branch, Purpose::Shallows),
            freedom: if is_founder { 0.0 } else { 1.0 },
        }
    }

    /// Sets the course for a step that gets `distance` further.
    pub fn steer(
        &mut self,
        at: DVec2,
        outward: f64,
        bend: f64,
        distance: f64,
        tank: Tank,
        crowd: &Crowd,
    ) {
        self.phase += TAU * distance / self.wavelength;
        self.freedom = (self.freedom + distance / WHORL).min(1.0);
        let ahead = towards(self.course);
        let felt = |feeler: DVec2| {
            let at = at + ahead.rotate(feeler);
            if tank.clearance(at) < 0.0 { WALL_CROWD } else { crowd.at(at) }
        };
        let avoidance = FEELERS.map(|(right, gain)| {
            gain * (felt(right * dvec2(1.0, -1.0)) - felt(right)).clamp(-1.0, 1.0)
        });
        let lean = wrap(self.course - outward);
        let roaming = BENDING * bend + SWAY * libm::sin(self.phase)
            - STRAIGHTENING * lean
            - RIGHTING * (lean - lean.clamp(-EASY_LEAN, EASY_LEAN))
            + self.freedom * self.freedom * avoidance.iter().sum::<f64>();

        let deep = DVec2::splat(Tank::MARGIN + SHORE + self.shallows);
        let to_deep = (at.clamp(deep, tank.size - deep) - at) / self.shallows;
        let shallowness = to_deep.length_squared().min(1.0);
        let shying = SHYING * (wrap(angle(to_deep) - self.course) / 2.0).clamp(-1.0, 1.0);

        let rate = roaming + (shying - roaming) * shallowness;
        self.course = outward + (lean + rate * distance).clamp(-MAX_LEAN, MAX_LEAN);
    }

    /// In radians.
    pub fn turn(&self, heading: f64, outward: f64) -> f64 {
        PHOTOTROPISM * wrap(self.course - outward) + STIFFNESS * wrap(self.course - heading)
    }
}
