//! The space that an oak may fill: a dome of separate lobes above a bare trunk.

use std::f64::consts::TAU;

use glam::{DVec3, dvec3};

use crate::Random;
use crate::timber::GOLDEN_ANGLE;

/// A lobe's half-axes over its radius: wider than high, like a layer of foliage.
const LOBE_SHAPE: DVec3 = dvec3(1.38, 0.64, 1.1);

/// Square units of a lobe's radius for each attractor. Fewer give more twigs.
const AREA_PER_ATTRACTOR: f64 = 105.0;

/// Half-axes over the tree's height.
const HEART_SHAPE: DVec3 = dvec3(0.25, 0.17, 0.15);
const HEART_ATTRACTORS: usize = 170;

pub(super) struct Envelope {
    pub height: f64,
    /// Where the trunk stops rising alone.
    pub fork_height: f64,
    /// Sideways drift for each unit of height.
    pub lean: f64,
    /// The attractors of the grown crown.
    pub lobes: Vec<DVec3>,
    /// Those of the young tree's own small crown, which the grown one keeps as twigs among its limbs.
    pub heart: Vec<DVec3>,
}

impl Envelope {
    pub fn new(random: &mut Random) -> Self {
        let height = 900.0 * random.within(0.88..1.12);
        let radius = 640.0 * random.within(0.84..1.16);
        let fork_height = height * random.within(0.155..0.215);
        let lean = random.within(-0.08..0.08);
        let skirt = fork_height + height * random.within(0.11..0.17);
        // Below 1 the crown has broad shoulders; above, it comes to a head.
        let taper = random.within(0.8..1.45);
        // One side of the crown stands higher than the other.
        let tilt = random.within(-0.16..0.16);
        let lobes = random.within(21.0..27.0).floor();
        let first_azimuth = random.within(0.0..TAU);

        let mut attractors = Vec::new();
        for index in (0..lobes as u32).map(f64::from) {
            let rise = libm::pow((index + random.unit()) / lobes, 1.15);
            let azimuth = first_azimuth + index * GOLDEN_ANGLE + random.within(-0.3..0.3);
            let reach = random.within(0.8..1.0);
            let lobe_radius = height * random.within(0.082..0.138);
            let spread = libm::pow(1.0 - rise * rise, taper / 2.0) * reach * (radius - lobe_radius);
            let (x, z) = (spread * libm::cos(azimuth), 0.6 * spread * libm::sin(azimuth));
            // A gap low at the front lets the viewer see the great limbs.
            if rise < 0.22 && z > 0.0 && x.abs() < 0.4 * radius {
                continue;
            }
            let above_skirt = rise * (0.5 + 0.5 * reach) * (0.95 * height - skirt);
            let y = skirt + above_skirt * (1.0 + tilt * x / radius);
            fill_lobe(dvec3(x + lean * y, -y, z), lobe_radius, random, &mut attractors);
        }
        let middle = fork_height + 0.25 * height;
        let in_heart =
            |_| dvec3(lean * middle, -middle, 0.0) + random.in_ball() * HEART_SHAPE * height;
        Self {
            height,
            fork_height,
            lean,
            lobes: attractors,
            heart: (0..HEART_ATTRACTORS).map(in_heart).collect(),
        }
    }
}

fn fill_lobe(centre: DVec3, radius: f64, random: &mut Random, attractors: &mut Vec<DVec3>) {
    let count = (radius * radius / AREA_PER_ATTRACTOR) as usize;
    let above_flat_underside = |point: &DVec3| point.y < 0.5;
    let points = std::iter::repeat_with(|| random.in_ball()).filter(above_flat_underside);
    attractors.extend(points.take(count).map(|point| centre + point * LOBE_SHAPE * radius));
}
