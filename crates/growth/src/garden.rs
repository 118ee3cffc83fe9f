//! Undergrowth: branches that wander, fork and bloom as they die. The garden keeps only its living
//! tips; what they leave behind is handed out as marks, for a canvas that is never cleared.

use std::f64::consts::{FRAC_PI_2, PI};
use std::ops::Range;

use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use crate::Random;
use crate::angles::{angle, towards, wrap};
use crate::hash::{smooth, unit};

const STEPS_PER_SEASON: u64 = 1350;
const STEPS_PER_DAY: u64 = 15;

const STRIDE: f64 = 1.6;
const WANDER: f64 = 0.046;
const NOISE_CELL: f64 = 90.0;

/// How much of the angle to the pointer is turned each step. Near 0.2, growing becomes chasing.
const PHOTOTROPISM: f64 = 0.028;

/// A pointer that is nearer would be circled, and one that is further is not felt.
const POINTER_REACH: Range<f64> = 40.0..520.0;
const FORK_CHANCE: f64 = 0.008;
const DEEPEST_GENERATION: u8 = 4;
const FEWEST_BRANCHES: usize = 6;
const MOST_BRANCHES: usize = 40;

/// A branch this far outside the bed is dropped without a bloom.
const MARGIN: f64 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Season {
    Spring,
    Summer,
    Autumn,
    Winter,
}

/// What one step of one branch leaves. Lengths are in 1/1080 of the screen's short side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Stem { from: DVec2, to: DVec2, tip: Tip },
    Bloom { at: DVec2, radius: f64, tip: Tip },
}

/// A living branch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tip {
    /// In order of birth.
    pub number: u32,
    pub at: [f64; 2],
    pub heading: f64,
    pub generation: u8,
    /// Steps left, and how many there were at birth.
    pub life: u32,
    pub lifespan: u32,
    noise_offset: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Garden {
    pub seed: u32,
    pub steps: u64,
    /// Totals since the garden began.
    pub branches: u32,
    pub blooms: u32,
    pub tips: Vec<Tip>,
    random: Random,
}

impl Garden {
    pub const STEPS_PER_SECOND: f64 = 60.0;

    pub fn new(seed: u32) -> Self {
        Self { seed, steps: 0, branches: 0, blooms: 0, tips: Vec::new(), random: Random::new(seed) }
    }

    pub fn season(&self) -> Season {
        [Season::Spring, Season::Summer, Season::Autumn, Season::Winter]
            [(self.steps / STEPS_PER_SEASON % 4) as usize]
    }

    /// Counted from 1, at 360 to the year.
    pub fn day(&self) -> u64 {
        self.steps / STEPS_PER_DAY + 1
    }

    /// Grows for one step in a bed that reaches from the origin to `bed`.
    pub fn step(&mut self, bed: DVec2, pointer: Option<DVec2>, mut leave: impl FnMut(Mark)) {
        if self.tips.len() < FEWEST_BRANCHES {
            self.reseed(bed);
        }
        for index in 0..self.tips.len() {
            let mut tip = self.tips[index];
            let from = DVec2::from(tip.at);
            tip.heading += WANDER * self.noise(from / NOISE_CELL + DVec2::X * tip.noise_offset);
            let lure = pointer.map(|pointer| pointer - from);
            if let Some(lure) = lure.filter(|lure| POINTER_REACH.contains(&lure.length())) {
                tip.heading += PHOTOTROPISM * wrap(angle(lure) - tip.heading);
            }
            let to = from + towards(tip.heading) * STRIDE;
            tip.at = to.into();
            tip.life = tip.life.saturating_sub(1);
            leave(Mark::Stem { from, to, tip });

            let may_fork = tip.generation < DEEPEST_GENERATION && self.tips.len() < MOST_BRANCHES;
            if may_fork && self.random.unit() < FORK_CHANCE {
                let side = if self.random.unit() < 0.5 { -1.0 } else { 1.0 };
                let heading = tip.heading + side * self.random.within(30.0..60.0).to_radians();
                self.sprout(to, heading, tip.generation + 1);
            }
            if to.min_element() < -MARGIN || (to - bed).max_element() > MARGIN {
                tip.life = 0;
            } else if tip.life == 0 {
                self.blooms = self.blooms.wrapping_add(1);
                let radius = self.random.within(13.0..23.0) * libm::pow(0.8, tip.generation.into());
                leave(Mark::Bloom { at: to, radius, tip });
            }
            self.tips[index] = tip;
        }
        self.tips.retain(|tip| tip.life > 0);
        self.steps += 1;
    }

    /// A new branch enters from some point of the edge, so the garden cannot die out.
    fn reseed(&mut self, bed: DVec2) {
        let along = self.random.unit() * (bed.x + bed.y);
        let is_far = self.random.unit() < 0.5;
        let (at, inwards) = match (along < bed.x, is_far) {
            (true, false) => (dvec2(along, 0.0), FRAC_PI_2),
            (true, true) => (dvec2(along, bed.y), -FRAC_PI_2),
            (false, false) => (dvec2(0.0, along - bed.x), 0.0),
            (false, true) => (dvec2(bed.x, along - bed.x), PI),
        };
        let heading = inwards + self.random.within(-0.5..0.5);
        self.sprout(at, heading, 0);
    }

    fn sprout(&mut self, at: DVec2, heading: f64, generation: u8) {
        let life = (self.random.within(240.0..480.0) * libm::pow(0.42, generation.into())) as u32;
        let noise_offset = self.random.within(0.0..1000.0);
        self.tips.push(Tip {
            number: self.branches,
            at: at.into(),
            heading,
            generation,
            life,
            lifespan: life,
            noise_offset,
        });
        self.branches = self.branches.wrapping_add(1);
    }

    /// Smooth value noise, from −1 to 1.
    fn noise(&self, at: DVec2) -> f64 {
        let (cell, within) = (at.floor().as_ivec2(), at - at.floor());
        let corner =
            |x: i32, y: i32| unit(self.seed, cell.x.wrapping_add(x), cell.y.wrapping_add(y), 0);
        let between = |a: f64, b: f64, share: f64| a + (b - a) * smooth(0.0, 1.0, share);
        let row = |y: i32| between(corner(0, y), corner(1, y), within.x);
        2.0 * between(row(0), row(1), within.y) - 1.0
    }
}
