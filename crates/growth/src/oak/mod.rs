//! The `oak` form: limbs colonize a dome of lobes in three dimensions, shoots spring from them, and
//! a calendar gives every node its day.
//!
//! Stored sites keep their skeleton, so any change here that moves a node is a breaking one.

mod envelope;
mod limbs;

use crate::calendar::{self, Shoot};
use crate::{Node, Random};

/// How much longer a level step takes than an upright one: young trees are slim, old ones broad.
const SIDEWAYS_DELAY: f64 = 0.32;

/// How much longer a step of the lightest twig takes than a step of a great limb.
const TWIG_DELAY: f64 = 0.35;

/// The nodes in order of birth, and the day on which each is born.
pub(crate) fn grow(seed: u32) -> (Vec<Node>, Vec<u32>) {
    let mut random = Random::new(seed);
    let envelope = envelope::Envelope::new(&mut random);
    calendar::schedule(&limbs::grow(&envelope, &mut random), |Shoot { step, carried, .. }| {
        let sideways = 1.0 + step.y / step.length();
        1.0 + SIDEWAYS_DELAY * sideways + TWIG_DELAY / f64::sqrt(carried)
    })
}
