//! The `willow` form: a leaning trunk splits, boughs arch out of it like a fountain, and whips hang
//! from them.
//!
//! Stored sites keep their skeleton, so any change here that moves a node is a breaking one.

use glam::{DVec3, dvec3};

use crate::Node;
use crate::timber::{GOLDEN_ANGLE, Stroke, Timber, UP, level};

const TRUNK: Stroke = Stroke { nodes: 10, step: 19.0, pull: DVec3::ZERO, crook: 0.1, delay: 1.0 };
const SAPLING_SHOOT: Stroke =
    Stroke { nodes: 4, step: 13.0, pull: dvec3(0.0, 0.42, 0.0), crook: 0.1, delay: 1.1 };
const LIMB: Stroke = Stroke { nodes: 24, step: 26.0, crook: 0.3, ..TRUNK };
const BOUGH: Stroke = Stroke { nodes: 14, step: 22.0, crook: 0.22, delay: 1.25, ..TRUNK };
const SPRAY: Stroke =
    Stroke { nodes: 5, step: 17.0, pull: dvec3(0.0, 0.36, 0.0), crook: 0.14, delay: 2.6 };
const WHIP: Stroke =
    Stroke { nodes: 5, step: 19.0, pull: dvec3(0.0, 1.1, 0.0), crook: 0.05, delay: 4.5 };

/// No whip hangs lower than this.
const CLEARANCE: f64 = 120.0;

pub(crate) fn grow(seed: u32) -> (Vec<Node>, Vec<u32>) {
    let mut timber = Timber::new(seed, "willow");
    let height = 860.0 * timber.random.within(0.9..1.1);
    let radius = 520.0 * timber.random.within(0.84..1.16);
    let lean = timber.sign() * timber.random.within(0.09..0.15);
    let trunk = timber.grow(0, UP, Stroke { pull: DVec3::X * 0.55 * lean, ..TRUNK });
    timber.feather(&[trunk[4], trunk[6], trunk[8]], 1.2, SAPLING_SHOOT);

    let fork = trunk[TRUNK.nodes - 1];
    let middle = timber.at(fork).x * 1.3;
    // Each limb's place across the crown, its depth and its height. The first is the leader.
    let side = lean.signum();
    let limbs = [(0.1 * side, -0.1, 0.95), (-0.42 * side, 0.08, 0.76), (0.52 * side, 0.12, 0.68)];
    for (index, (across, depth, rise)) in limbs.into_iter().enumerate() {
        let from = trunk[TRUNK.nodes - 1 - [0, 2, 0][index]];
        let across = across + timber.random.within(-0.08..0.08);
        let rise = rise * timber.random.within(0.92..1.05);
        let (start, top) =
            (timber.at(from), dvec3(middle + across * radius, -rise * height, depth * radius));
        let controls = [dvec3(0.5, 0.28, 0.4), dvec3(0.55, 0.8, 0.8)];
        let [low, high] = controls.map(|share| start + (top - start) * share);
        let limb = timber.arch(from, [low, high, top], LIMB);
        add_boughs(&mut timber, &limb, DVec3::X * across, radius);
    }
    timber.dated()
}

/// Low boughs reach far, and high ones make the head of the fountain.
fn add_boughs(timber: &mut Timber, limb: &[usize], outward: DVec3, radius: f64) {
    let mut azimuth = timber.any_azimuth();
    for index in [6, 9, 11, 13, 15, 17, 19, 21, 23] {
        azimuth += GOLDEN_ANGLE;
        let rise = index as f64 / limb.len() as f64;
        let way = (level(azimuth) + outward * 1.3).normalize_or(DVec3::X);
        // A gap low at the front lets the viewer see the split trunk.
        let way = if rise < 0.62 && way.z > 0.3 { way.with_z(-way.z) } else { way };
        let reach = radius * (0.8 - 0.54 * rise) * timber.random.within(0.75..1.1);
        let (start, out) = (timber.at(limb[index]), way * dvec3(1.0, 1.0, 0.7) * reach);
        let lift = UP * reach * (0.85 - 0.5 * rise) * timber.random.within(0.8..1.15);
        let curve =
            [out * 0.25 + lift * 0.9, out * 0.8 + lift * 1.2, out + lift * (0.7 * rise - 0.2)];
        let bough = timber.arch(limb[index], curve.map(|point| start + point), BOUGH);
        for &node in &bough[5..] {
            let heading = level(timber.any_azimuth()) + way * 0.6 + UP * 0.55;
            let spray = timber.grow(node, heading, SPRAY);
            for node in [spray[1], spray[3], spray[4]] {
                let room = (-timber.at(node).y - CLEARANCE) / WHIP.step;
                let nodes = timber.random.within(3.0..10.0).min(room) as usize;
                let heading = timber.heading(node) + level(timber.any_azimuth()) * 0.7;
                timber.grow(node, heading, Stroke { nodes, ..WHIP });
            }
        }
    }
}
