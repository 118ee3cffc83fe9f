//! The revealed skeleton, placed on the screen.

use glam::{Vec2, Vec3};
use growth::{Form, Skeleton};
use raster::Canvas;

use super::leaves::Leaf;
use super::shedding::{Standing, standing};
use super::species::Species;
use crate::chance::Dice;
use crate::easing::{along, lerp, smoothstep};
use crate::view::View;

/// Wood and foliage take turns in this many slabs of depth.
pub(super) const SLABS: usize = 3;

/// By age in days, in design units: how tall a tree of usual stature is drawn, and how long its
/// leaves are. The view steps back as the tree grows, but more slowly, so that age reads at a glance.
const HEIGHT: [(f32, f32); 9] = [
    (0.0, 235.0),
    (7.0, 300.0),
    (30.0, 355.0),
    (90.0, 410.0),
    (180.0, 455.0),
    (365.0, 505.0),
    (730.0, 570.0),
    (1825.0, 680.0),
    (3650.0, 785.0),
];
const LEAF_LENGTH: [(f32, f32); 8] = [
    (0.0, 158.0),
    (5.0, 104.0),
    (12.0, 54.0),
    (30.0, 38.0),
    (90.0, 23.0),
    (180.0, 19.0),
    (730.0, 15.5),
    (3650.0, 14.0),
];

/// The height of a usual grown skeleton, in its own units.
const USUAL_HEIGHT: f32 = 900.0;

/// Where a plant stands, which is all that it knows of its place.
#[derive(Clone, Copy)]
pub(crate) struct Stand {
    pub view: View,
    /// Where it meets the ground, in pixels.
    pub foot: Vec2,
    /// 1 is its usual size in the view.
    pub stature: f32,
    /// How much snow lies on it, 0 to 1.
    pub snow: f32,
}

/// In pixels, with z towards the viewer and 0 at the trunk.
pub(super) struct Joint {
    /// Its number in the skeleton, which never changes.
    pub number: usize,
    pub at: Vec3,
    pub radius: f32,
    pub compliance: f32,
    pub parent: Option<usize>,
    /// Heaviest first.
    pub children: Vec<usize>,
    pub carried: usize,
    pub is_leafy: bool,
    /// The length of wood from the foot.
    pub reach: f32,
}

pub(crate) struct Body {
    pub(super) species: &'static Species,
    /// How many joints it has grown, those that it has shed among them.
    pub(super) grown_joints: usize,
    pub(super) snow: f32,
    pub seed: u32,
    pub age_days: f32,
    /// Parents before children.
    pub(super) joints: Vec<Joint>,
    pub foot: Vec2,
    /// The corners of the box around the joints.
    pub low: Vec3,
    pub high: Vec3,
    /// Pixels for each design unit.
    pub unit: f32,
    pub leaf_length: f32,
    /// Pixels for each unit of the skeleton.
    pub(super) scale: f32,
}

impl Body {
    pub(super) fn new(
        skeleton: &Skeleton,
        form: Form,
        age_days: u32,
        seed: u32,
        stand: &Stand,
    ) -> Self {
        let (species, revealed) = (Species::of(form), skeleton.reveal(age_days));
        let (view, age_days) = (&stand.view, age_days as f32);
        let leaf_length = along(&LEAF_LENGTH, age_days)
            * lerp(0.95, species.leaf_length, smoothstep(20.0, 400.0, age_days))
            * view.unit;
        let points = in_depth(&revealed, seed);
        let (low, high) = bounds(points.iter().copied());

        let stature =
            skeleton.nodes().iter().map(|node| -node.position.y as f32).fold(0.0, f32::max)
                / USUAL_HEIGHT
                * stand.stature;
        let height =
            (along(&HEIGHT, age_days) * stature * view.unit).min(stand.foot.y - 85.0 * view.unit);
        let room = |space: f32, need: f32| (space - 48.0 * view.unit) / need.max(1.0);
        let fit = room(stand.foot.x, -low.x).min(room(view.size.x - stand.foot.x, high.x));
        // On a narrow screen younger trees shrink too, or they would look as old as the ancient.
        let narrow = (view.size.x / (1150.0 * view.unit)).min(1.0);
        let scale = (narrow * height / -low.y).min(fit).max(1e-3);
        // A green stem bows, however few joints it has.
        let bow = 0.075 * height * smoothstep(40.0, 0.0, age_days) * Dice::new(seed, "bow").sign();
        let place = |point: Vec3| {
            let rise = point.y / low.y;
            point * scale + stand.foot.extend(0.0) + Vec3::X * bow * (4.2 * rise).sin()
        };

        let mut joints: Vec<Joint> = Vec::with_capacity(revealed.len());
        let mut renumbered = Vec::with_capacity(revealed.len());
        let standing = standing(&revealed, species);
        for ((joint, &point), Standing { is_leafy, carried }) in
            revealed.iter().zip(&points).zip(standing)
        {
            let (index, at) = (joints.len(), place(point));
            renumbered.push(index);
            if carried == 0 {
                continue;
            }
            let parent: Option<usize> = joint.parent.map(|parent| renumbered[parent]);
            // A limb that has shed its twigs still comes to a point.
            let taper = (3.0 * carried as f32 / joint.carried as f32).min(1.0).sqrt();
            let reach = parent.map_or(0.0, |parent| {
                joints[parent].children.push(index);
                joints[parent].reach + joints[parent].at.distance(at)
            });
            joints.push(Joint {
                number: joint.number,
                at,
                // A seedling's stem is magnified less than its height, which keeps it slender.
                radius: joint.radius as f32 * taper * scale.min((scale * view.unit).sqrt() * 2.1),
                compliance: joint.compliance as f32,
                parent,
                children: Vec::new(),
                carried,
                is_leafy,
                reach,
            });
        }
        let carried: Vec<usize> = joints.iter().map(|joint| joint.carried).collect();
        for joint in &mut joints {
            joint.children.sort_by_key(|&child| std::cmp::Reverse(carried[child]));
        }
        let (low, high) = bounds(joints.iter().map(|joint| joint.at));
        Self {
            species,
            grown_joints: revealed.len(),
            snow: stand.snow,
            seed,
            age_days,
            joints,
            foot: stand.foot,
            low,
            high,
            unit: view.unit,
            leaf_length,
            scale,
        }
    }

    pub(super) fn leaf(&self) -> Leaf {
        Leaf { blade: self.species.blade, length: self.leaf_length }
    }

    /// One of its leaves, no longer than `longest` pixels.
    pub fn loose_leaf(&self, longest: f32, dice: &mut Dice) -> Canvas {
        Leaf { length: self.leaf_length.min(longest), ..self.leaf() }.single(dice)
    }

    pub fn has_acorn(&self) -> bool {
        self.species.has_acorn
    }

    pub fn trunk_radius(&self) -> f32 {
        self.joints[0].radius
    }

    pub fn height(&self) -> f32 {
        self.foot.y - self.low.y
    }

    /// Which slab of depth something at `z` is drawn in. The trunk is in the middle one.
    pub(super) fn slab(&self, z: f32) -> usize {
        let thickness = (0.2 * self.height()).max(4.0 * self.trunk_radius());
        ((z / thickness + SLABS as f32 / 2.0).max(0.0) as usize).min(SLABS - 1)
    }

    /// Whether something that grows at `at` would stand behind the trunk.
    pub fn hides(&self, at: Vec2, half_width: f32) -> bool {
        let reach = (2.6 * self.trunk_radius()).max(1.5 * self.leaf_length) + half_width;
        at.y < self.foot.y + 0.3 * self.trunk_radius() && (at.x - self.foot.x).abs() < reach
    }

    pub fn is_on_trunk(&self, at: Vec2) -> bool {
        // Even a sprout's stem can be hit.
        let slack = 0.06 * self.height().max(400.0 * self.unit);
        let mut trunk =
            self.joints.iter().filter(|joint| joint.radius > 0.55 * self.trunk_radius());
        trunk.any(|joint| joint.at.truncate().distance(at) < joint.radius + slack)
    }
}

fn bounds(points: impl Iterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)))
}

/// The joints' positions. Each limb of a flat skeleton is also sent towards or away from the
/// viewer, which moves nothing on screen but lets its crown be lit as a volume.
fn in_depth(joints: &[growth::Joint], seed: u32) -> Vec<Vec3> {
    let mut points: Vec<Vec3> = joints.iter().map(|joint| joint.position.as_vec3()).collect();
    if points.iter().any(|point| point.z != 0.0) {
        return points;
    }
    let mut slopes = vec![0.0; joints.len()];
    let mut has_child = vec![false; joints.len()];
    for (index, joint) in joints.iter().enumerate() {
        let Some(parent) = joint.parent else { continue };
        let is_fork = std::mem::replace(&mut has_child[parent], true);
        slopes[index] =
            if is_fork { Dice::of(seed, joint.number).spread(0.9) } else { slopes[parent] };
        points[index].z = points[parent].z
            + slopes[index] * points[index].truncate().distance(points[parent].truncate());
    }
    points
}
