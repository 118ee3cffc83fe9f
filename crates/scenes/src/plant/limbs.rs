//! The skeleton as smooth strokes: each follows the heaviest child from a fork to a tip.

use glam::{Vec2, Vec3, vec2};

use super::body::Body;
use super::boughs::Boughs;
use crate::chance::Dice;
use crate::easing::{self, lerp, smoothstep};

/// How much wider the trunk is at the ground.
const FLARE: f32 = 0.42;

/// Wood thicker than this radius, in design units, has its forks blended.
const STOUT: f32 = 5.0;

/// In design units: how far thinning may move a stroke's edge, and how long a stretch may be lit
/// from its ends alone.
const STRAIGHTENING: f32 = 0.7;
const LONGEST_SPAN: f32 = 26.0;

/// Each buttress root: which way it runs (sideways, and towards the viewer) and its share of the
/// trunk's girth. The last are nearest.
const ROOTS: [(Vec2, f32); 6] = [
    (vec2(-1.0, -0.1), 0.46),
    (vec2(1.0, -0.05), 0.5),
    (vec2(-0.74, 0.55), 0.44),
    (vec2(0.7, 0.62), 0.42),
    (vec2(0.26, 0.95), 0.36),
    (vec2(-0.28, 1.0), 0.4),
];

#[derive(Clone, Copy)]
pub(super) struct Knot {
    pub at: Vec3,
    pub radius: f32,
    pub bough: usize,
    /// The joint that it lies on the way to.
    pub joint: usize,
    /// A limb fades in from inside its parent, so that no seam shows at the fork.
    pub opacity: f32,
}

impl Knot {
    fn towards(&self, other: &Self, share: f32) -> Self {
        Self {
            at: self.at.lerp(other.at, share),
            radius: lerp(self.radius, other.radius, share),
            ..*other
        }
    }
}

/// Every stroke, in drawing order.
pub(super) fn strokes(body: &Body, boughs: &Boughs) -> Vec<Vec<Knot>> {
    let mut strokes = Vec::new();
    let path = path_from(0, body);
    add_limb(&path, limb(&path, body, boughs), body, boughs, &mut strokes);
    strokes
        .iter()
        .filter(|stroke| stroke.len() > 1)
        .map(|stroke| thinned(stroke, body.unit))
        .collect()
}

/// Without the knots that lie on the way between their neighbours, as triangles cost more than pixels.
fn thinned(knots: &[Knot], unit: f32) -> Vec<Knot> {
    let can_span = |span: &[Knot]| {
        let (first, last) = (&span[0], &span[span.len() - 1]);
        let (from, chord) = (first.at.truncate(), (last.at - first.at).truncate());
        let is_on_the_way = |knot: &Knot| {
            let share =
                ((knot.at.truncate() - from).dot(chord) / chord.length_squared()).clamp(0.0, 1.0);
            let straight = first.towards(last, share);
            let error = straight.at.truncate().distance(knot.at.truncate())
                + (straight.radius - knot.radius).abs();
            let fading = (lerp(first.opacity, last.opacity, share) - knot.opacity).abs();
            error < STRAIGHTENING * unit && fading < 0.08 && knot.bough == last.bough
        };
        chord.length() < LONGEST_SPAN * unit && span[1..span.len() - 1].iter().all(is_on_the_way)
    };
    let (mut kept, mut start) = (vec![knots[0]], 0);
    for index in 1..knots.len() {
        if knots.get(start..=index + 1).is_none_or(|span| !can_span(span)) {
            kept.push(knots[index]);
            start = index;
        }
    }
    kept
}

fn path_from(first: usize, body: &Body) -> Vec<usize> {
    std::iter::successors(Some(first), |&joint| body.joints[joint].children.first().copied())
        .collect()
}

/// Twigs go under their parent. A stout limb starts under it too, and is drawn again over it,
/// fading in as it leaves, so that the two grains melt into one fork.
fn add_limb(
    path: &[usize],
    stroke: Vec<Knot>,
    body: &Body,
    boughs: &Boughs,
    strokes: &mut Vec<Vec<Knot>>,
) {
    let mut over = Vec::new();
    for &child in path.iter().flat_map(|&joint| body.joints[joint].children.iter().skip(1)) {
        let child_path = path_from(child, body);
        let mut child = limb(&child_path, body, boughs);
        if child[0].radius < STOUT * body.unit {
            add_limb(&child_path, child, body, boughs, strokes);
            continue;
        }
        let (mut stump, mut clearance) = (Vec::new(), 0.0_f32);
        for knot in &mut child {
            stump.push(*knot);
            let gaps = stroke
                .iter()
                .map(|own| own.at.truncate().distance(knot.at.truncate()) / own.radius);
            clearance = clearance.max(gaps.fold(f32::MAX, f32::min));
            knot.opacity = smoothstep(0.3, 1.45, clearance);
            if knot.opacity == 1.0 {
                break;
            }
        }
        strokes.push(stump);
        over.push((child_path, child));
    }
    strokes.push(stroke);
    if path[0] == 0 {
        strokes.extend(roots(body));
    }
    for (path, stroke) in over {
        add_limb(&path, stroke, body, boughs, strokes);
    }
}

fn limb(path: &[usize], body: &Body, boughs: &Boughs) -> Vec<Knot> {
    let joints = &body.joints;
    let knot = |joint: usize| Knot {
        at: joints[joint].at,
        radius: joints[joint].radius,
        bough: boughs.of_joint(joint),
        joint,
        opacity: 1.0,
    };
    let radius = joints[path[0]].radius;
    let fork = joints[path[0]].parent;
    // It starts some way down its parent, and so leaves it in a curve.
    let lead_in = std::iter::successors(fork, |&joint| joints[joint].parent).take_while(|&joint| {
        fork.is_some_and(|fork| joints[fork].reach - joints[joint].reach <= 2.4 * radius)
    });
    let mut knots: Vec<Knot> = lead_in
        .map(|joint| Knot { radius: (1.12 * radius).min(joints[joint].radius), ..knot(joint) })
        .collect();
    knots.reverse();
    knots.extend(path.iter().map(|&joint| knot(joint)));
    if fork.is_none() {
        // On into the turf.
        knots.insert(0, Knot { at: knots[0].at + Vec3::Y * 0.25 * radius, ..knots[0] });
    }
    let mut knots = smooth(&knots, body.unit);
    for knot in knots.iter_mut().filter(|_| fork.is_none()) {
        knot.radius *= 1.0 + FLARE * (-(body.foot.y - knot.at.y).max(0.0) / (1.1 * radius)).exp();
    }
    knots
}

/// Subdivides a stroke and relaxes it, thick wood more than thin. Twigs keep their elbows.
fn smooth(knots: &[Knot], unit: f32) -> Vec<Knot> {
    let mut fine = vec![knots[0]];
    for (index, pair) in knots.windows(2).enumerate() {
        // Catmull-Rom: the stroke passes through each joint, heading as its neighbours lie.
        let at = |index: usize| knots[index.min(knots.len() - 1)].at;
        let chord = pair[1].at - pair[0].at;
        let bends = [
            (at(index + 1) - at(index.saturating_sub(1))) / 2.0,
            (at(index + 2) - at(index)) / 2.0,
        ];
        let [leaving, arriving] =
            bends.map(|bend| bend.normalize_or_zero() * chord.length() - chord);
        let length = pair[0].at.truncate().distance(pair[1].at.truncate());
        let steps = if pair[1].radius < 1.3 * unit {
            1.0
        } else {
            (length / (8.0 * unit)).round().clamp(1.0, 14.0)
        };
        for step in 1..=steps as usize {
            let share = step as f32 / steps;
            let mut knot = pair[0].towards(&pair[1], share);
            knot.at += (leaving * (1.0 - share) - arriving * share) * share * (1.0 - share);
            // A limb that points at the viewer would otherwise pile up its knots.
            if fine[fine.len() - 1].at.truncate().distance(knot.at.truncate())
                > (0.16 * knot.radius).max(0.5 * unit)
            {
                fine.push(knot);
            }
        }
    }
    let passes =
        fine.iter().map(|knot| (knot.radius / unit * 0.4) as usize).max().unwrap_or(0).min(14) + 1;
    for pass in 0..passes {
        let before = fine.clone();
        for (knot, around) in fine.iter_mut().skip(1).zip(before.windows(3)) {
            let pull = 0.5 * (knot.radius / unit * 0.4 - 0.4 - pass as f32).clamp(0.0, 1.0);
            *knot = Knot {
                bough: knot.bough,
                joint: knot.joint,
                ..knot.towards(&around[0].towards(&around[2], 0.5), pull)
            };
        }
    }
    fine
}

/// Ridges that leave the trunk a little way up and spread into the ground. They swell with age.
fn roots(body: &Body) -> Vec<Vec<Knot>> {
    let (girth, grown) =
        (body.trunk_radius(), body.species.roots * smoothstep(100.0, 2200.0, body.age_days));
    let trunk = std::iter::successors(body.joints.first(), |joint| {
        joint.children.first().map(|&child| &body.joints[child])
    });
    let axis: Vec<(f32, f32)> =
        trunk.take(14).map(|joint| (body.foot.y - joint.at.y, joint.at.x)).collect();
    let mut dice = Dice::new(body.seed, "roots");
    let root = |&(heading, share): &(Vec2, f32)| {
        let heading = heading + vec2(dice.spread(0.12), 0.0);
        let (top, spread) =
            (girth * dice.within(1.7..2.7), girth * lerp(0.6, dice.within(1.1..1.9), grown));
        let sink = girth * dice.within(0.2..0.42);
        let knot = |step: usize| {
            let along = step as f32 / 16.0;
            let height = top * (1.0 - along).powf(2.1);
            let out = 0.5 * girth + spread * along.powf(2.1);
            let x = easing::along(&axis, height) + heading.x * out;
            let y = body.foot.y - height
                + (0.16 * heading.y * out + 0.6 * sink * along * along) * along;
            let radius = share * girth * lerp(1.0, 0.2, along.powf(2.6));
            Knot {
                at: Vec3::new(x, y, 0.0),
                radius,
                bough: 0,
                joint: 0,
                opacity: smoothstep(0.0, 0.3, along),
            }
        };
        (0..=16).map(knot).collect()
    };
    ROOTS.iter().filter(|_| grown > 0.0).map(root).collect()
}
