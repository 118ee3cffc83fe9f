//! Where a tree's leaves may grow, and in which order a seat earns them.
//!
//! The order depends on the tree alone, so more posts only ever add to it. The early tufts are
//! large and evenly spread, which gives a seat with twenty posts a whole crown; the later ones are
//! small and add detail.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3, vec2, vec3};
use growth::Budgets;
use paint::{Sprite, Stamp};
use raster::Atlas;

use super::body::{Body, Joint};
use super::leaves;
use crate::chance::Dice;
use crate::easing::along;

/// Wood that carries more segments than this is too old to bear leaves.
const MAX_CARRIED: usize = 9;

/// By the number of joints: how many of the first-born are too far inside the crown for leaves.
const OUTGROWN: [(f32, f32); 4] = [(115.0, 0.0), (300.0, 65.0), (1000.0, 210.0), (5000.0, 1250.0)];

/// Trees with fewer joints than these wear single leaves, and sprigs.
const SEEDLING: usize = 14;
const SAPLING: usize = 130;

/// A spray's radius in each size, as a share of the crown's.
const SPRAY_RADII: [f32; 3] = [0.092, 0.078, 0.062];
const VARIANTS: usize = 7;

/// The leaf budget of a seat with no posts.
const FIRST_LEAVES: usize = 6;

/// By rank: the size of a spray, 0 being the largest. The very first are small, or they would hang
/// in a budding tree like mistletoe.
const SIZE_BY_RANK: [(f32, f32); 6] =
    [(6.0, 2.4), (24.0, 1.2), (50.0, 0.0), (170.0, 0.0), (330.0, 1.0), (900.0, 2.0)];

/// How many tufts are spread evenly before the gaps are filled at random.
const SPREAD_TUFTS: usize = 260;

const MAX_BUDS: usize = 1700;

/// One place for leaves.
pub(super) struct Seat {
    /// 0 for a bud, which is always there.
    pub rank: usize,
    pub joint: usize,
    pub at: Vec3,
    pub radius: f32,
    pub is_bud: bool,
    pub sprite: Sprite,
}

/// The joints that bear leaves: young wood that is not lost in the shade of old limbs.
pub(super) fn leafy_joints(body: &Body) -> Vec<usize> {
    let great_limb =
        if body.joints.len() < SAPLING { SAPLING } else { (body.joints.len() / 42).max(100) };
    let outgrown = along(&OUTGROWN, body.joints.len() as f32) as usize;
    let mut is_shaded = vec![false; body.joints.len()];
    for (index, joint) in body.joints.iter().enumerate() {
        let Some(parent) = joint.parent else { continue };
        let springs_from_limb =
            body.joints[parent].carried > great_limb && joint.carried <= MAX_CARRIED;
        // What grew in a tree's youth is now deep inside it.
        let is_outgrown = joint.carried <= MAX_CARRIED && index < outgrown;
        is_shaded[index] = is_shaded[parent] || springs_from_limb || is_outgrown;
    }
    let is_seedling = body.joints.len() < SEEDLING;
    let is_leafy = |&index: &usize| {
        !is_shaded[index] && (is_seedling || body.joints[index].carried <= MAX_CARRIED)
    };
    let leafy: Vec<usize> = (1..body.joints.len()).filter(is_leafy).collect();
    if leafy.is_empty() { vec![body.joints.len() - 1] } else { leafy }
}

/// The radius of the largest tuft.
pub(super) fn largest(body: &Body) -> f32 {
    let span = body.high - body.low;
    (SPRAY_RADII[0] * (0.72 * span.x * span.y).sqrt() / 2.0).max(2.15 * body.leaf_length)
}

pub(super) fn seats(body: &Body, leafy: &[usize], atlas: &mut Atlas) -> Vec<Seat> {
    let dice = &mut Dice::new(body.seed, "leaves");
    let length = body.leaf_length;
    if body.joints.len() < SEEDLING {
        return seedling(body, leafy, &variants(|| atlas.add(leaves::single(length, dice))));
    }
    let buds = variants(|| {
        let is_sapling = body.joints.len() < SAPLING;
        atlas.add(if is_sapling {
            leaves::sprig(0.6 * length, 3, dice)
        } else {
            leaves::twiglet(length, 0.8 * body.unit, dice)
        })
    });
    let mut seats = if body.joints.len() < SAPLING {
        let sprigs = variants(|| atlas.add(leaves::sprig(length, 3, dice)));
        let sprig = |(rank, (joint, mut dice)): (usize, (usize, Dice))| {
            let sprite = outward(body, joint, dice.pick(&sprigs), dice.spread(1.1));
            Seat { rank, joint, at: body.joints[joint].at, radius: length, is_bud: false, sprite }
        };
        candidates(body, leafy, 3 * leafy.len() / 2).into_iter().enumerate().map(sprig).collect()
    } else {
        let radii =
            SPRAY_RADII.map(|share| (largest(body) * share / SPRAY_RADII[0]).max(1.3 * length));
        sprays(
            body,
            leafy,
            radii,
            &radii.map(|radius| variants(|| atlas.add(leaves::spray(radius, length, dice)))),
        )
    };
    // A seat with no posts still has a few leaves, and should look to be in bud.
    for seat in seats.iter_mut().take(FIRST_LEAVES).filter(|_| body.joints.len() >= SAPLING) {
        seat.is_bud = true;
        seat.sprite = outward(body, seat.joint, dice.pick(&buds), 0.0);
    }
    // Shoots in the shade bear buds too, or they would look like nails.
    let is_tip = |&joint: &usize| {
        body.joints[joint].carried <= if leafy.binary_search(&joint).is_ok() { 3 } else { 1 }
    };
    let is_swallowed = |joint: usize| {
        (body.joints[joint].at.x - body.foot.x).abs() < 1.3 * body.trunk_radius()
            && body.joints[joint].reach < 0.33 * body.height()
    };
    let tips: Vec<usize> =
        (1..body.joints.len()).filter(is_tip).filter(|&joint| !is_swallowed(joint)).collect();
    seats.extend(candidates(body, &tips, tips.len().min(MAX_BUDS)).into_iter().map(
        |(joint, mut dice)| {
            let sprite = outward(
                body,
                joint,
                dice.pick(&buds),
                dice.spread(0.45) * body.joints[joint].carried as f32,
            );
            Seat { rank: 0, joint, at: body.joints[joint].at, radius: length, is_bud: true, sprite }
        },
    ));
    seats
}

fn variants(mut bake: impl FnMut() -> Stamp) -> [Stamp; VARIANTS] {
    std::array::from_fn(|_| bake())
}

/// `count` turns at the joints, each with dice of its own. The order is by lot, drawn for each
/// joint's number, so that it hardly changes from one day to the next.
fn candidates(body: &Body, joints: &[usize], count: usize) -> Vec<(usize, Dice)> {
    let rounds = 0..count.div_ceil(joints.len().max(1));
    let turns = rounds.flat_map(|round| joints.iter().map(move |&joint| (round, joint)));
    let mut turns: Vec<(f32, usize, Dice)> = turns
        .map(|(round, joint)| {
            let mut dice =
                Dice::of(body.seed.wrapping_add(round as u32 + 1), body.joints[joint].number);
            let is_tip = body.joints[joint].carried == 1;
            (round as f32 + dice.unit() * if is_tip { 0.6 } else { 1.0 }, joint, dice)
        })
        .collect();
    turns.sort_by(|a, b| a.0.total_cmp(&b.0));
    turns.into_iter().take(count).map(|(_, joint, dice)| (joint, dice)).collect()
}

fn sprays(
    body: &Body,
    leafy: &[usize],
    radii: [f32; 3],
    stamps: &[[Stamp; VARIANTS]; 3],
) -> Vec<Seat> {
    let count = (5 * leafy.len()).min(Budgets::MAX.leaves as usize);
    let (mut spread, mut rest): (Vec<(usize, Dice)>, _) = (Vec::new(), Vec::new());
    for (joint, dice) in candidates(body, leafy, count) {
        let offset =
            |other: usize| (body.joints[other].at - body.joints[joint].at) * vec3(1.0, 1.6, 0.22);
        let has_room = spread.len() < SPREAD_TUFTS
            && spread.iter().all(|&(other, _)| offset(other).length() > 0.8 * radii[0]);
        if has_room { spread.push((joint, dice)) } else { rest.push((joint, dice)) }
    }
    let spread_count = spread.len();
    let seat = |(rank, (joint, mut dice)): (usize, (usize, Dice))| {
        let size = ((along(&SIZE_BY_RANK, rank as f32) + dice.unit()) as usize).min(2);
        // A young tree has few twigs, and needs its leaves to reach further from them.
        let reach = along(&[(400.0, 0.8), (3000.0, 0.5)], body.joints.len() as f32);
        let stray = if rank < spread_count { 0.0 } else { reach * radii[0] };
        let at = body.joints[joint].at
            + (dice.in_disc() * vec2(1.0, 0.7) * stray).extend(dice.spread(stray));
        let sprite = Sprite::new(dice.pick(&stamps[size]), at.truncate());
        let sprite = sprite
            .stretched(vec2(dice.sign(), 1.0) * dice.within(0.92..1.04))
            .turned(dice.spread(0.3));
        Seat { rank, joint, at, radius: radii[size], is_bud: false, sprite }
    };
    spread.into_iter().chain(rest).enumerate().map(seat).collect()
}

/// A rosette at the tip, then leaves down the stem.
fn seedling(body: &Body, leafy: &[usize], stamps: &[Stamp]) -> Vec<Seat> {
    /// Each leaf of the rosette: its angle from upright, its length, and how much of its width shows.
    const ROSETTE: [(f32, f32, f32); 4] =
        [(-1.22, 1.0, 0.95), (0.72, 0.9, 1.0), (-0.3, 0.66, 0.7), (1.62, 0.58, 0.6)];
    let mut by_height = leafy.to_vec();
    by_height.sort_by(|&a, &b| body.joints[a].at.y.total_cmp(&body.joints[b].at.y));
    let rosette = ROSETTE.map(|leaf| (by_height[0], leaf));
    // One leaf to each joint, left and right in turn; then smaller ones opposite those.
    let below = [(1.12, 0.68, 0.9), (-1.5, 0.44, 0.7)].into_iter().flat_map(
        |(angle, length, width): (f32, f32, f32)| {
            let joints = by_height.iter().skip(usize::from(by_height.len() > 1));
            joints
                .zip([1.0, -1.0].into_iter().cycle())
                .map(move |(&joint, side)| (joint, (side * angle, length, width)))
        },
    );
    let seat = |(rank, (joint, (angle, length, width))): (usize, (usize, (f32, f32, f32)))| {
        let (mut dice, at) = (Dice::of(body.seed, rank), body.joints[joint].at);
        // Mirrored on the left, so that the lit half is uppermost on both sides.
        let sprite = Sprite::new(dice.pick(stamps), at.truncate())
            .stretched(vec2(1.0, width.copysign(angle)) * length);
        let sprite = sprite.turned(angle - FRAC_PI_2 + dice.spread(0.14));
        Seat { rank, joint, at, radius: body.leaf_length, is_bud: false, sprite }
    };
    rosette.into_iter().chain(below).enumerate().map(seat).collect()
}

/// A sprite that carries on from a joint the way its twig was going, turned `aside`.
fn outward(body: &Body, joint: usize, stamp: Stamp, aside: f32) -> Sprite {
    let Joint { at, parent, .. } = body.joints[joint];
    let heading = parent.map_or(Vec2::NEG_Y, |parent| (at - body.joints[parent].at).truncate());
    Sprite::new(stamp, at.truncate()).turned(heading.to_angle() + aside)
}
