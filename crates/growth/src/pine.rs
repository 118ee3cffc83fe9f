//! The `pine` form: a bent stem, and limbs that each hold out a flat plate of twigs.
//!
//! Stored sites keep their skeleton, so any change here that moves a node is a breaking one.

use std::f64::consts::PI;

use glam::{DVec3, dvec3};

use crate::Node;
use crate::timber::{GOLDEN_ANGLE, Stroke, Timber, UP, level};

const STEM_NODES: usize = 36;

const SAPLING_SHOOT: Stroke =
    Stroke { nodes: 3, step: 17.0, pull: dvec3(0.0, -0.22, 0.0), crook: 0.1, delay: 1.1 };
const LIMB: Stroke = Stroke { nodes: 0, step: 25.0, pull: DVec3::ZERO, crook: 0.55, delay: 1.7 };
const RIB: Stroke = Stroke { nodes: 6, step: 16.0, crook: 0.42, delay: 3.6, ..LIMB };
const TWIG: Stroke = Stroke { nodes: 3, step: 11.0, crook: 0.4, delay: 15.0, ..LIMB };

pub(crate) fn grow(seed: u32) -> (Vec<Node>, Vec<u32>) {
    let mut timber = Timber::new(seed, "pine");
    let height = 880.0 * timber.random.within(0.9..1.1);
    let radius = 470.0 * timber.random.within(0.82..1.18);
    let lean = timber.sign();
    let (bow, bends) = (timber.random.within(50.0..95.0), timber.random.within(1.7..2.5));
    let drift = timber.random.within(-30.0..130.0);
    let stem = (1..=STEM_NODES).map(|index| {
        let rise = index as f64 / STEM_NODES as f64;
        let sway = bow * libm::sin(bends * PI * rise) * (6.0 * rise).min(1.0) + drift * rise;
        dvec3(lean * (sway + 7.0 * libm::sin(23.0 * rise) * rise), -0.95 * height * rise, 0.0)
    });
    let stem = timber.trace(0, stem, 1.0);
    timber.feather(&[3, 3, 6, 6, 9, 9, 11].map(|index| stem[index]), 0.25, SAPLING_SHOOT);

    let (tiers, lowest) =
        (timber.random.within(6.0..8.0) as usize, timber.random.within(0.39..0.47));
    let mut side = lean;
    for tier in 0..tiers {
        side = -side;
        let rise = (tier as f64 + timber.random.within(-0.15..0.15)) / tiers as f64;
        let from = stem[((lowest + (0.96 - lowest) * rise) * STEM_NODES as f64) as usize];
        let reach = radius * (1.0 - 0.62 * rise) * timber.random.within(0.72..1.05);
        let way = dvec3(side, 0.0, timber.random.within(-0.3..0.3));
        add_limb(&mut timber, from, way * reach, 0.16 - 0.3 * rise);
        // Some stand before or behind the stem, so that the tree has a body.
        if tier % 2 == 1 {
            let depth = if tier % 4 == 1 { -0.5 } else { 0.45 };
            add_limb(&mut timber, from + 1, dvec3(-0.22 * side, 0.0, depth) * reach, -0.1);
        }
    }
    add_plate(&mut timber, &stem[STEM_NODES - 2..], 0.36 * radius);
    timber.dated()
}

/// It dips by `droop` of its length, and turns up again under its plate.
fn add_limb(timber: &mut Timber, from: usize, out: DVec3, droop: f64) {
    let (start, length) = (timber.at(from), out.length());
    let curve = [(0.3, -0.14), (0.55, droop + 0.12), (1.0, droop)];
    let curve = curve.map(|(along, down)| start + out * along - UP * down * length);
    let nodes = ((length / LIMB.step) as usize).max(4);
    let limb = timber.arch(from, curve, Stroke { nodes, ..LIMB });
    add_plate(timber, &limb[nodes - (nodes / 4).max(2)..], 74.0 + 0.2 * length);
    if nodes > 11 {
        let aside = dvec3(0.12 * out.x, -0.13 * length, timber.sign() * 0.2 * length);
        let fork = limb[nodes / 3];
        let curve = [0.3, 0.7, 1.0].map(|along| timber.at(fork) + aside * along);
        let side_limb = timber.arch(fork, curve, Stroke { nodes: 4, ..LIMB });
        add_plate(timber, &side_limb[2..], 0.22 * length);
    }
}

/// Ribs fan out from the end of a limb and up into a low dome, with twigs along them.
fn add_plate(timber: &mut Timber, bearers: &[usize], radius: f64) {
    let ends = [bearers[0], bearers[bearers.len() - 1]].map(|node| timber.at(node));
    let centre = ends[0].lerp(ends[1], 0.6);
    let (ribs, mut azimuth) = ((radius * radius / 1500.0) as usize + 5, timber.any_azimuth());
    for rib in 0..ribs {
        azimuth += GOLDEN_ANGLE;
        let out = libm::sqrt((rib as f64 + 0.5) / ribs as f64);
        let dome = UP * radius * (0.14 + 0.3 * (1.0 - out * out));
        let end = centre + level(azimuth) * dvec3(1.0, 1.0, 0.7) * out * radius + dome;
        let from = bearers[rib % bearers.len()];
        let way = end - timber.at(from);
        let curve = [dvec3(0.35, 0.15, 0.35), dvec3(0.75, 0.5, 0.75), DVec3::ONE];
        let nodes = timber.arch(from, curve.map(|share| timber.at(from) + way * share), RIB);
        for &node in &nodes[2..] {
            for _ in 0..2 {
                let heading = level(timber.any_azimuth()) + UP * 0.4;
                timber.grow(node, heading, TWIG);
            }
        }
    }
}
