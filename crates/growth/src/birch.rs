//! The `birch` form: two or three slender stems from one stool, with steep branches whose ends nod.
//!
//! Stored sites keep their skeleton, so any change here that moves a node is a breaking one.

use glam::{DVec3, dvec3};

use crate::Node;
use crate::timber::{GOLDEN_ANGLE, Stroke, Timber, UP, level};

const STEM: Stroke = Stroke { nodes: 38, step: 24.0, pull: DVec3::ZERO, crook: 0.13, delay: 1.0 };
const SAPLING_SHOOT: Stroke =
    Stroke { nodes: 3, step: 17.0, pull: dvec3(0.0, -0.1, 0.0), crook: 0.15, delay: 1.1 };
const BRANCH: Stroke = Stroke { step: 20.0, crook: 0.24, delay: 2.0, ..STEM };
const TWIG: Stroke =
    Stroke { nodes: 5, step: 13.0, pull: dvec3(0.0, 0.4, 0.0), crook: 0.2, delay: 7.0 };
const TASSEL: Stroke =
    Stroke { nodes: 3, step: 12.0, pull: dvec3(0.0, 0.8, 0.0), crook: 0.15, delay: 9.0 };

/// A later stem waits this much longer over its first segment, so that a seedling has only one.
const LATE_START: f64 = 22.0;

pub(crate) fn grow(seed: u32) -> (Vec<Node>, Vec<u32>) {
    let mut timber = Timber::new(seed, "birch");
    let height = 940.0 * timber.random.within(0.9..1.1);
    let reach = 235.0 * timber.random.within(0.82..1.18);
    let side = timber.sign();
    // Each stem's lean, its depth and its share of the height.
    let stems = match timber.random.unit() < 0.6 {
        true => &[(0.02, 0.0, 1.0), (-0.24, 0.04, 0.84), (0.3, -0.05, 0.72)][..],
        false => &[(0.1, 0.0, 1.0), (-0.22, 0.03, 0.86)],
    };
    let stool = timber.trace(0, [UP * 3.0], 1.0)[0];
    for (index, &(lean, depth, share)) in stems.iter().enumerate() {
        let lean = side * (lean + timber.random.within(-0.03..0.03));
        let top = dvec3(lean, -1.0, depth) * height * share * timber.random.within(0.95..1.03);
        let delay = if index == 0 { 1.0 } else { LATE_START };
        let base = timber.trace(stool, [dvec3(95.0 * lean, -14.0, 0.0)], delay)[0];
        let bow = DVec3::X * timber.random.within(-60.0..60.0);
        let curve =
            [top * dvec3(0.66, 0.24, 0.3) + bow * 0.3, top * dvec3(0.8, 0.65, 0.7) - bow, top];
        let nodes = (STEM.nodes as f64 * share) as usize;
        let delay = if index == 0 { 1.0 } else { 0.7 };
        let stem = timber.arch(base, curve, Stroke { nodes, delay, ..STEM });
        if index == 0 {
            timber.feather(&[2, 4, 5, 7, 8, 10].map(|it| stem[it]), 0.9, SAPLING_SHOOT);
        }
        add_branches(&mut timber, &stem, DVec3::X * lean, reach * share);
    }
    timber.dated()
}

fn add_branches(timber: &mut Timber, stem: &[usize], outward: DVec3, reach: f64) {
    let (first, mut azimuth) = (stem.len() / 3, timber.any_azimuth());
    for (index, &from) in stem.iter().enumerate().skip(first) {
        azimuth += GOLDEN_ANGLE;
        let rise = (index - first) as f64 / (stem.len() - first) as f64;
        let way = (level(azimuth) + outward * 2.0).normalize_or(DVec3::X);
        // Few stand in front, so that the white stems show all the way up.
        let way = if way.z > 0.6 && rise < 0.7 { way.with_z(-way.z) } else { way };
        let length = reach * (1.08 - 0.88 * rise * rise.sqrt()) * timber.random.within(0.6..1.1);
        let (start, out) = (timber.at(from), way * length);
        let curve = [(0.3, 0.45), (0.7, 0.85), (1.0, 0.5 + 0.3 * rise)];
        let curve = curve.map(|(along, up)| start + out * along + UP * up * length);
        let nodes = ((1.25 * length / BRANCH.step) as usize).max(3);
        let branch = timber.arch(from, curve, Stroke { nodes, ..BRANCH });
        for &node in &branch[nodes / 3..] {
            let heading = level(timber.any_azimuth()) + way * 0.5 + UP * 0.3;
            let twig = timber.grow(node, heading, TWIG);
            for node in [twig[1], twig[2]] {
                let heading = level(timber.any_azimuth());
                timber.grow(node, heading, TASSEL);
            }
        }
    }
}
