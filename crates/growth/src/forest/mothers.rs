//! Adults that keep their distance, and the young that fall around the females.

use std::f64::consts::TAU;

use super::{Araucaria, Area, Forest, LEAST_ROOM, spacing};
use crate::angles::towards;
use crate::hash::{hash, unit};

const YOUNG_PER_MOTHER: i32 = 8;

/// The share of seeds that a parakeet carries off, and how far at most. In nature it is about one
/// in a thousand.
const FLIGHT_CHANCE: f64 = 0.02;
const FARTHEST_FLIGHT: f64 = 50.0;

/// The spread of the heavy seeds that simply fall.
const FALL_SIGMA: f64 = 4.0;

pub(super) fn families(forest: &Forest, area: Area) -> Vec<Araucaria> {
    let reach = area.widened(FARTHEST_FLIGHT);
    let mut trees = spacing::settled(forest, reach, Araucaria::ADULT_AGE);
    let mothers = trees.iter().filter(|tree| tree.is_mother() && reach.contains(tree.at));
    let young = mothers.flat_map(|mother| {
        (0..YOUNG_PER_MOTHER).filter_map(move |index| child(forest, mother, index))
    });
    trees.extend(young.collect::<Vec<_>>());
    trees
}

fn child(forest: &Forest, mother: &Araucaria, index: i32) -> Option<Araucaria> {
    let draw = |purpose| unit(mother.hash, index, 0, purpose);
    let distance = if draw(802) < FLIGHT_CHANCE {
        15.0 + (FARTHEST_FLIGHT - 15.0) * draw(803)
    } else {
        FALL_SIGMA * (-2.0 * libm::log(1.0 - 0.999 * draw(804))).sqrt().min(3.0)
    };
    let direction = TAU * draw(801);
    // The usual spread of ages, cut off below adulthood.
    let share_young = 1.0 - libm::exp(-Araucaria::ADULT_AGE / forest.young_mean);
    (distance >= LEAST_ROOM).then(|| Araucaria {
        at: mother.at + towards(direction) * distance,
        age: -forest.young_mean * libm::log(1.0 - draw(805) * share_young),
        hash: hash(mother.hash, index, 0, 0),
    })
}
