//! Where a tree's leaves may grow, and in which order a site earns them.
//!
//! The order depends on the tree alone, so more posts only ever add to it. The early tufts are
//! large and evenly spread, which gives a site with twenty posts a whole crown; the later ones are
//! small and add detail.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3, vec2, vec3};
use paint::{Sprite, Stamp};
use raster::Atlas;

use super::body::{Body, Joint};
use super::shedding::{SAPLING, SEEDLING};
use super::species::Foliage;
use super::sprays::Spray;
use crate::chance::Dice;
use crate::easing::along;

/// A spray's radius in each size, as a share of the crown's.
const SPRAY_RADII: [f32; 3] = [0.092, 0.078, 0.062];
const VARIANTS: usize = 7;

/// The leaf budget of a site with no posts.
const FIRST_LEAVES: usize = 6;

/// By rank: the size of a spray, 0 being the largest. The very first are small, or they would hang
/// in the first flush like mistletoe.
const SIZE_BY_RANK: [(f32, f32); 6] =
    [(6.0, 2.4), (24.0, 1.2), (50.0, 0.0), (170.0, 0.0), (330.0, 1.0), (900.0, 2.0)];

/// How many tufts are spread evenly before the gaps are filled at random.
const SPREAD_TUFTS: usize = 260;

/// The thin sprays that every tree has, whatever its posts.
const MAX_FLUSH: usize = 760;

/// Each leaf of a seedling's rosette: its angle from upright, its length, and how much of its width shows.
const ROSETTE: [(f32, f32, f32); 4] =
    [(-1.22, 1.0, 0.95), (0.72, 0.9, 1.0), (-0.3, 0.66, 0.7), (1.62, 0.58, 0.6)];

/// One place for leaves.
pub(super) struct Seat {
    /// 0 for the first flush, which is always there.
    pub rank: usize,
    pub joint: usize,
    pub at: Vec3,
    pub radius: f32,
    pub is_flush: bool,
    pub sprite: Sprite,
}

impl Seat {
    fn flushed(self) -> Self {
        Self { rank: 0, is_flush: true, ..self }
    }
}

pub(super) fn leafy_joints(body: &Body) -> Vec<usize> {
    (0..body.joints.len()).filter(|&joint| body.joints[joint].is_leafy).collect()
}

/// The radius of the largest tuft.
pub(super) fn largest(body: &Body) -> f32 {
    let span = body.high - body.low;
    let of_crown = SPRAY_RADII[0] * (0.72 * span.x * span.y).sqrt() / 2.0;
    of_crown.max(2.15 * body.leaf_length).max(26.0 * body.unit) * body.species.foliage.size
}

pub(super) fn seats(body: &Body, leafy: &[usize], atlas: &mut Atlas) -> Vec<Seat> {
    let (dice, leaf) = (&mut Dice::new(body.seed, "leaves"), body.leaf());
    if body.grown_joints < SEEDLING {
        return seedling(body, leafy, &variants(|| atlas.add(leaf.single(dice))));
    } else if body.grown_joints < SAPLING {
        let [buds, sprigs] =
            [0.62, 1.0].map(|size| variants(|| atlas.add(leaf.scaled(size).sprig(3, dice))));
        let mut seats = sapling(body, leafy, leafy.len(), &sprigs);
        let tips: Vec<usize> =
            leafy.iter().copied().filter(|&joint| body.joints[joint].carried <= 3).collect();
        seats.extend(sapling(body, &tips, tips.len(), &buds).into_iter().map(Seat::flushed));
        return seats;
    }
    let radii = SPRAY_RADII.map(|it| (largest(body) * it / SPRAY_RADII[0]).max(1.3 * leaf.length));
    let mut bake = |radius: f32, is_thin: bool| {
        let spray = Spray { radius, leaf: leaf.scaled(if is_thin { 0.8 } else { 1.0 }), is_thin };
        variants(|| atlas.add((body.species.foliage.paint)(&spray, dice)))
    };
    let mut seats = sprays(body, leafy, radii, &radii.map(|radius| bake(radius, false)));
    // A site with no posts still has a few tufts, which are part of its first flush.
    seats.drain(..FIRST_LEAVES.min(seats.len() - 1));
    let thin = bake(radii[0], true);
    let (spread, _) = spread_out(
        body,
        candidates(body, leafy, leafy.len()),
        body.species.foliage.flush_gap * radii[1],
        MAX_FLUSH,
    );
    let flush = |(joint, mut dice): (usize, Dice)| {
        let (at, stamp) = (body.joints[joint].at, dice.pick(&thin));
        let sprite = hung(body, stamp, at, radii[1], &mut dice);
        Seat { rank: 0, joint, at, radius: radii[1], is_flush: true, sprite }
    };
    seats.extend(spread.into_iter().map(flush));
    seats
}

fn sapling(body: &Body, joints: &[usize], count: usize, stamps: &[Stamp]) -> Vec<Seat> {
    let sprig = |(rank, (joint, mut dice)): (usize, (usize, Dice))| {
        let sprite = outward(body, joint, dice.pick(stamps), dice.spread(1.1));
        let at = body.joints[joint].at;
        Seat { rank, joint, at, radius: body.leaf_length, is_flush: false, sprite }
    };
    candidates(body, joints, count).into_iter().enumerate().map(sprig).collect()
}

type Turns = Vec<(usize, Dice)>;

/// Parts the turns that are this `gap` from all before them, up to `most`, from the rest.
fn spread_out(body: &Body, turns: Turns, gap: f32, most: usize) -> (Turns, Turns) {
    let metric = body.species.foliage.metric * vec3(1.0, 1.07, 0.3);
    let (mut spread, mut rest): (Turns, Turns) = (Vec::new(), Vec::new());
    for (joint, dice) in turns {
        let offset = |other: usize| (body.joints[other].at - body.joints[joint].at) * metric;
        let has_room =
            spread.len() < most && spread.iter().all(|&(other, _)| offset(other).length() > gap);
        if has_room { spread.push((joint, dice)) } else { rest.push((joint, dice)) }
    }
    (spread, rest)
}

/// A spray at a point. One that hangs is shortened, so that it clears the grass.
fn hung(body: &Body, stamp: Stamp, at: Vec3, radius: f32, dice: &mut Dice) -> Sprite {
    let Foliage { hang, tilt, .. } = body.species.foliage;
    let room = (body.foot.y
        - at.y
        - along(&[(100.0, 0.3), (2000.0, 0.05)], body.age_days) * body.height())
        / (2.3 * hang * radius).max(1.0);
    let size = vec2(dice.sign(), room.clamp(0.35, 1.0)) * dice.within(0.92..1.04);
    // It spills over its twig, and so hides it.
    let at = at.truncate() - Vec2::Y * 0.12 * hang * radius;
    Sprite::new(stamp, at).stretched(size).turned(dice.spread(tilt))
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
    let count = (5 * leafy.len()).min(body.species.foliage.most);
    let (spread, rest) =
        spread_out(body, candidates(body, leafy, count), 0.8 * radii[0], SPREAD_TUFTS);
    let spread_count = spread.len();
    let seat = |(rank, (joint, mut dice)): (usize, (usize, Dice))| {
        let size = ((along(&SIZE_BY_RANK, rank as f32) + dice.unit()) as usize).min(2);
        // A young tree has few twigs, and needs its leaves to reach further from them.
        let reach = along(&[(400.0, 0.8), (3000.0, 0.5)], body.grown_joints as f32);
        let stray = if rank < spread_count { 0.0 } else { reach * radii[0] };
        let at = body.joints[joint].at
            + (dice.in_disc() * body.species.foliage.stray * stray).extend(dice.spread(stray));
        let sprite = hung(body, dice.pick(&stamps[size]), at, radii[size], &mut dice);
        Seat { rank, joint, at, radius: radii[size], is_flush: false, sprite }
    };
    spread.into_iter().chain(rest).enumerate().map(seat).collect()
}

/// A rosette at the tip, then leaves down the stem.
fn seedling(body: &Body, leafy: &[usize], stamps: &[Stamp]) -> Vec<Seat> {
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
        Seat { rank, joint, at, radius: body.leaf_length, is_flush: false, sprite }
    };
    rosette.into_iter().chain(below).enumerate().map(seat).collect()
}

/// A number for the seedling's leaf of this rank, which stays with it as the stem gains joints.
pub(super) fn seed_leaf(body: &Body, rank: usize) -> usize {
    let Some(below) = rank.checked_sub(ROSETTE.len()) else { return rank };
    let joints = leafy_joints(body).len().saturating_sub(1).max(1);
    ROSETTE.len() + 2 * (below % joints) + below / joints
}

/// A sprite that carries on from a joint the way its twig was going, turned `aside`.
fn outward(body: &Body, joint: usize, stamp: Stamp, aside: f32) -> Sprite {
    let Joint { at, parent, .. } = body.joints[joint];
    let heading = parent.map_or(Vec2::NEG_Y, |parent| (at - body.joints[parent].at).truncate());
    Sprite::new(stamp, at.truncate()).turned(heading.to_angle() + aside)
}
