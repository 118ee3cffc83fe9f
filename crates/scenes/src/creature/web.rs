//! Webbing between arms that have just parted: a bell around the heart, and a sail in each fork.

use super::arm::Arm;
use super::brushes::{Brushes, Filament, luminous};
use super::dab::{Coat, Dab};
use crate::easing::lerp;

// Lengths are units of the tank.

const THREAD_GAP: f32 = 3.0;

/// How far along the arms each kind of web reaches.
const BELL: f32 = 128.0;
const SAIL: f32 = 56.0;

/// A web ends early where its arms are further apart than this.
const LONGEST_THREAD: f32 = 125.0;

/// One thread in so many is brighter, as a growth ring.
const RING_EVERY: usize = 6;

pub(super) fn paint(arms: &[Arm], brushes: &Brushes, dabs: &mut Vec<Dab>) {
    let founders = arms.iter().take_while(|arm| arm.branch.parent.is_none()).count();
    for (index, arm) in arms.iter().enumerate() {
        match arm.branch.parent.map(|parent| &arms[parent]) {
            None => span(arm, &arms[(index + 1) % founders], BELL, brushes, dabs),
            Some(parent) => span(arm, parent, SAIL, brushes, dabs),
        }
    }
}

/// `other` is no younger than `arm`.
fn span(arm: &Arm, other: &Arm, depth: f32, brushes: &Brushes, dabs: &mut Vec<Dab>) {
    let fork = other.distances[arm.branch.born - other.branch.born];
    let depth = depth.min(arm.length()).min(other.length() - fork);
    let threads: Vec<_> = (1..=(depth / THREAD_GAP) as usize)
        .map(|thread| thread as f32 * THREAD_GAP)
        .map(|along| (arm.station(along), other.station(fork + along)))
        .take_while(|(from, to)| from.at.distance(to.at) < LONGEST_THREAD * arm.layout.unit)
        .collect();
    for (from_rim, (from, to)) in threads.iter().rev().enumerate() {
        let chord = to.at - from.at;
        // It sags towards the fork.
        let side = -chord.perp_dot(from.forward + to.forward).signum();
        let is_ring = from_rim.is_multiple_of(RING_EVERY);
        let strength = if is_ring { 0.95 } else { lerp(0.22, 0.5, from.behind / depth) };
        dabs.push(Dab {
            coat: Coat::Filaments,
            born: from.born.max(to.born),
            sprite: brushes.filament(Filament::Thread, from.at, chord, side),
            tint: luminous(from.pigment.core(), from.pigment.light(), strength),
        });
    }
}
