//! Moves the tips, step by step.

use glam::DVec2;

use super::drift::{Drift, PHOTOTROPISM};
use super::lineage::Lineage;
use super::{Branch, Crowd, Step, Tank};
use crate::angles::{angle, wrap};

/// This near the centroid no way is outwards, since the centroid itself still wanders.
const CENTRE: f64 = 8.0;

/// Beyond the stem steps shorten by this, since the tank is already full.
const SLOWING: f64 = 9.0;

/// How a walk is scaled and turned to fill its tank.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fit {
    /// The length of a step with no energy.
    pub scale: f64,
    /// How many steps it was made for.
    pub stem: usize,
    pub rotation: f64,
    /// Chooses how the arms sway.
    pub variant: usize,
    /// The share of a step's length that is left after the data's zigzags.
    pub headway: f64,
}

struct Tip {
    at: DVec2,
    heading: f64,
    drift: Drift,
}

/// `steps` may be only the first of those that the lineage was made from.
pub(super) fn walk(steps: &[Step], lineage: &Lineage, tank: Tank, fit: Fit) -> Vec<Branch> {
    let (mut tips, mut branches) = (Vec::<Tip>::new(), Vec::<Branch>::new());
    let (mut centroid, mut placed) = (tank.size / 2.0, 0.0);
    let mut crowd = Crowd::new(tank);
    for (index, step) in steps.iter().enumerate() {
        for life in lineage.lives[tips.len()..].iter().take_while(|life| life.born == index) {
            let (at, heading, course) = match life.parent.map(|parent| &tips[parent]) {
                Some(parent) => (parent.at, parent.heading, parent.drift.course),
                None => (centroid, fit.rotation, fit.rotation),
            };
            let drift =
                Drift::new(tips.len(), life.parent.is_none(), course + life.offset, fit.variant);
            tips.push(Tip { at, heading: heading + life.offset, drift });
            branches.push(Branch {
                parent: life.parent,
                generation: life.generation,
                born: index,
                vertices: vec![at],
            });
        }
        let overtime = index.saturating_sub(fit.stem) as f64 / fit.stem as f64;
        let length = fit.scale * step.stride() / (1.0 + SLOWING * overtime);
        let mut pull = DVec2::ZERO;
        for ((tip, branch), life) in tips.iter_mut().zip(&mut branches).zip(&lineage.lives) {
            let Some(&(turn, bend)) = life.turns.get(index - life.born) else { continue };
            let away = tip.at - centroid;
            let outward = if away.length() < CENTRE { tip.heading } else { angle(away) };
            let light = PHOTOTROPISM * wrap(outward - tip.heading);
            tip.drift.steer(tip.at, outward, bend, length * fit.headway, tank, &crowd);
            let drift = tip.drift.turn(tip.heading, outward);
            (tip.at, tip.heading) = tank.travel(tip.at, tip.heading + turn + light + drift, length);
            branch.vertices.push(tip.at);
            crowd.add(tip.at, length * fit.headway);
            pull += tip.at - centroid;
            placed += 1.0;
        }
        centroid += pull / placed;
    }
    branches
}
