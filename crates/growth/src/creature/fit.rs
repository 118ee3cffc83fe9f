//! Chooses the step length, the rotation and the sway with which a stem best fills its tank.

use std::f64::consts::TAU;

use super::drift::{PHOTOTROPISM, STIFFNESS};
use super::lineage::Lineage;
use super::walk::{Fit, walk};
use super::{Crowd, Step, Tank};
use crate::angles::wrap;

/// The tank's area for each unit of arm. Less makes a denser creature.
const ARM_SPACING: f64 = 90.0;

/// The least that an arm can travel, as a share of the tank's long side.
const REACH: f64 = 0.52;

/// Trials take these in turn, as multiples of the estimated step length.
const SCALES: [f64; 3] = [0.92, 1.0, 1.08];
const TRIALS: usize = 48;

/// Data that keeps the tips spinning on the spot is not made up for beyond this.
const LEAST_HEADWAY: f64 = 0.4;

pub(super) fn fit(stem: &[Step], lineage: &Lineage, tank: Tank) -> Fit {
    let strides = |steps: &[Step]| steps.iter().map(Step::stride).sum::<f64>();
    let lives = lineage.lives.iter().filter(|life| life.born < stem.len());
    let all_arms: f64 = lives
        .map(|life| strides(&stem[life.born..stem.len().min(life.born + life.turns.len())]))
        .sum();
    let filling = tank.size.element_product() / ARM_SPACING / all_arms;
    let reaching = REACH * tank.size.max_element() / strides(stem);
    let headway = headway(stem);
    let scale = filling.max(reaching) / headway;

    // Each series tries sways of its own, so that calm ones do not all take the same pose.
    let first_variant = (1000.0 * strides(stem)) as usize % 1000;
    let trial = |index: usize| {
        let fit = Fit {
            scale: scale * SCALES[index % SCALES.len()],
            stem: stem.len(),
            rotation: TAU * index as f64 / TRIALS as f64,
            variant: first_variant + index,
            headway,
        };
        (Crowd::of(&walk(stem, lineage, tank, fit), tank).coverage(), fit)
    };
    let better = |best: (f64, Fit), next: (f64, Fit)| if next.0 > best.0 { next } else { best };
    (1..TRIALS).map(trial).fold(trial(0), better).1
}

fn headway(stem: &[Step]) -> f64 {
    let (mut veer, mut ahead, mut along) = (0.0, 0.0, 0.0);
    for step in stem {
        veer += step.push - (PHOTOTROPISM + STIFFNESS) * wrap(veer);
        ahead += step.stride() * libm::cos(veer);
        along += step.stride();
    }
    (ahead / along).max(LEAST_HEADWAY)
}
