//! Leaves, for posts.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, vec2};
use paint::{Frame, Packed, Pose, Rgb, Shared, Sprite, Texture, Tint};
use raster::Atlas;

use super::body::Body;
use super::body::SLABS;
use super::boughs::Boughs;
use super::clumps::Clumps;
use super::growing::{Name, Sprig};
use super::occlusion::Occlusion;
use super::pigment::Pigment;
use super::shedding::{SAPLING, SEEDLING};
use super::species::Motion;

use super::sprays::snow_cap;
use super::tufts::{self, Seat};
use crate::chance::Dice;
use crate::easing::{lerp, phase, smoothstep};
use crate::flock::{Flock, Member};
use crate::wind::Wind;

/// A place on the crown.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub at: Vec3,
    pub clump: usize,
    pub bough: usize,
    pub joint: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Growth {
    /// What posts have earned.
    Leaves,
    /// The thin, pale leaves that every tree has.
    Flush,
    Snow,
}

#[derive(Clone, Copy)]
struct Tuft {
    spot: Spot,
    /// Its own departure from its clump's tone.
    tone: f32,
    radius: f32,
    dryness: f32,
    growth: Growth,
    beat: u8,
}

pub(super) struct Crown {
    pub clumps: Clumps,
    /// The twigs that face the viewer, where blossom and news can be seen.
    pub showcase: Vec<Spot>,
    slabs: [Flock<Tuft>; SLABS],
    atlas: Shared<Packed>,
    bare: Occlusion,
    capacity: usize,
    motion: &'static Motion,
    /// How far the middle of a tuft hangs below its twig, in radii.
    hang: f32,
    snow: f32,
    /// Whether its snow may melt, and so must hide no leaf.
    thaws: bool,
    unit: f32,
    /// 1 on a tree so small that all of it is new growth in full light.
    youth: f32,
    /// The number of tufts and their size: as wanted, and as the hidden ones were last found for.
    leaves: (usize, f32),
    culled_for: Option<((usize, f32), bool)>,
}

impl Crown {
    pub fn new(body: &Body, boughs: &Boughs) -> Self {
        let leafy = tufts::leafy_joints(body);
        let points: Vec<Vec3> = leafy.iter().map(|&joint| body.joints[joint].at).collect();
        let largest = tufts::largest(body);
        let clumps = Clumps::new(&points, 0.5 * largest, body);
        let spot = |joint: usize, at: Vec3| Spot {
            at,
            clump: clumps.nearest(at),
            bough: boughs.of_joint(joint),
            joint,
        };

        let mut atlas = Atlas::new((8.0 * largest) as u32);
        let seats = tufts::seats(body, &leafy, &mut atlas);
        let dice = &mut Dice::new(body.seed, "snow");
        let has_snow = body.snow > 0.0 && body.grown_joints >= SAPLING;
        let caps =
            has_snow.then(|| [(); 5].map(|()| atlas.add(snow_cap(largest, body.leaf(), dice))));
        let atlas = Shared::new(Packed::of(&atlas.finish()));
        let capacity = seats.iter().filter(|seat| !seat.is_flush).count().max(1);
        // Masses first and detail last; higher leaves hang over lower ones.
        let depth = |seat: &Seat| {
            seat.at.z
                - 0.3 * seat.at.y
                - if seat.is_flush { 2.0 * largest } else { 0.9 * seat.radius }
        };

        let mut slabs = [(); SLABS].map(|()| Vec::new());
        for seat in &seats {
            let mut dice = Dice::of(body.seed, seat.rank + 7919 * seat.joint);
            let spot = spot(seat.joint, seat.at);
            // Old leaves gather on a few clumps, so that they read as ageing boughs and not as specks.
            let leaf_days = body.age_days.min(3650.0)
                * smoothstep(-0.55, -1.1, clumps.get(spot.clump).temper)
                * dice.within(0.55..1.0);
            let tuft = Tuft {
                spot,
                tone: dice.spread(0.015),
                dryness: body.species.withering * ((leaf_days - 730.0) / 2920.0).clamp(0.0, 1.0),
                radius: seat.radius,
                growth: if seat.is_flush { Growth::Flush } else { Growth::Leaves },
                beat: dice.beat(),
            };
            // In front of the twigs that bear it.
            let slab =
                body.slab(depth(seat) + 0.3 * clumps.get(spot.clump).centre.y + 1.3 * largest);
            // Old leaves curl, and so look narrower.
            let sprite = seat.sprite.stretched(vec2(1.0, 1.0 - 0.22 * tuft.dryness));
            let member = |sprite: Sprite, traits| Member {
                rank: seat.rank,
                sprite: sprite.in_group(spot.bough),
                traits,
            };
            slabs[slab].push((depth(seat), member(sprite, tuft)));
            // Only the top of a clump holds snow, so that the crown's own colour still shows.
            let is_on_top = clumps.get(spot.clump).local(seat.at).y < lerp(-0.9, -0.42, body.snow);
            if let Some(caps) = caps.filter(|_| is_on_top && (!seat.is_flush || dice.chance(0.4))) {
                let size = seat.radius / largest * (1.0 - 0.09 * body.species.foliage.hang);
                let at = Vec2::from(sprite.at) - Vec2::Y * 0.2 * seat.radius;
                let cap =
                    Sprite::new(dice.pick(&caps), at).stretched(vec2(dice.sign(), 1.0) * size);
                // It lies over the neighbouring tufts too, so that the caps run together.
                let over = depth(seat) + 1.6 * largest;
                slabs[slab].push((over, member(cap, Tuft { growth: Growth::Snow, ..tuft })));
            }
        }

        let limbs: Vec<_> = body.joints.iter().filter(|it| it.radius > 7.0 * body.unit).collect();
        let is_behind_limb = |at: Vec3| {
            limbs.iter().any(|limb| {
                limb.at.z > at.z
                    && (limb.at - at).truncate().length() < limb.radius + 12.0 * body.unit
            })
        };
        let is_all_behind = points.iter().all(|&at| is_behind_limb(at));
        let mut nearest = BTreeMap::new();
        for (&joint, &at) in
            leafy.iter().zip(&points).filter(|(_, at)| is_all_behind || !is_behind_limb(**at))
        {
            let front = nearest
                .entry((at.truncate() / (0.62 * largest)).as_ivec2().to_array())
                .or_insert((joint, at));
            *front = if at.z > front.1.z { (joint, at) } else { *front };
        }
        Self {
            showcase: nearest.into_values().map(|(joint, at)| spot(joint, at)).collect(),
            slabs: slabs.map(|mut members| {
                members.sort_by(|a, b| a.0.total_cmp(&b.0));
                let members = members.into_iter().map(|(_, member)| member).collect();
                Flock::new(members, &Texture::Image(atlas.clone()))
            }),
            bare: Occlusion::new(body, (2.0 + 1.5 * body.species.foliage.hang) * largest),
            youth: smoothstep(400.0, 10.0, body.grown_joints as f32),
            motion: &body.species.motion,
            hang: body.species.foliage.hang,
            snow: body.snow,
            thaws: false,
            unit: body.unit,
            leaves: (0, 1.0),
            culled_for: None,
            clumps,
            atlas,
            capacity,
        }
    }

    pub fn set_leaves(&mut self, count: usize, size: f32) {
        self.leaves = (count, size);
        self.slabs.iter_mut().for_each(|slab| slab.set_count(count));
        self.forget_the_hidden();
    }

    pub fn forget_the_hidden(&mut self) {
        self.culled_for = None;
    }

    /// Keeps the leaves under its snow, and colours them as if only this much lay.
    pub fn thaw_to(&mut self, snow: f32) {
        self.thaws = true;
        self.snow = snow;
    }

    pub fn step(&mut self, seconds: f32) {
        self.slabs.iter_mut().for_each(|slab| slab.step(seconds));
    }

    /// How much light the leaves stop, 0 to 1.
    pub fn fullness(&self) -> f32 {
        lerp(0.3, 1.0, (self.leaves.0 as f32 / self.capacity.min(300) as f32).min(1.0).sqrt())
    }

    /// Stops drawing the tufts that others hide. If that changed anything, returns what is covered,
    /// and the crown must be lit again.
    pub fn hide_the_hidden(&mut self) -> Option<Occlusion> {
        let is_changing = self.slabs[0].is_changing();
        if self.culled_for.replace((self.leaves, is_changing)) == Some((self.leaves, is_changing)) {
            return None;
        }
        // While some tufts come or go, the ones that stay must be enough by themselves.
        let (count, size) = self.leaves;
        let (fewest, most) = self.slabs[0].counts();
        let (occlusion, mut visible) = self.cull(fewest, size);
        if most > fewest {
            let with_all = self.cull(most, size).1;
            visible.iter_mut().flatten().zip(with_all.iter().flatten()).for_each(|(a, b)| *a |= b);
        }
        for (slab, visible) in self.slabs.iter_mut().zip(visible) {
            slab.set_count_where(count, |index| visible[index]);
        }
        Some(occlusion)
    }

    fn cull(&self, count: usize, size: f32) -> (Occlusion, [Vec<bool>; SLABS]) {
        let mut occlusion = self.bare.clone();
        let mut visible = self.slabs.each_ref().map(|slab| vec![false; slab.members().len()]);
        for (slab, flock) in self.slabs.iter().enumerate().rev() {
            for (index, member) in flock.members().iter().enumerate().rev() {
                let may_melt = self.thaws && member.traits.growth == Growth::Snow;
                visible[slab][index] = member.rank < count
                    && match may_melt {
                        true => !occlusion.hides(member.sprite.at.into(), slab),
                        false => occlusion.add(&member.sprite, size, slab, &self.atlas),
                    };
            }
        }
        (occlusion, visible)
    }

    pub fn relight(&mut self, pigment: &Pigment) {
        let spring = 1.0 - smoothstep(0.3, 0.9, self.fullness());
        let cold = self.snow;
        let (clumps, youth, hang) = (&self.clumps, self.youth, self.hang);
        let tint = |tuft: &Tuft| {
            let Spot { at, clump, .. } = tuft.spot;
            if tuft.growth == Growth::Snow {
                let tone = 0.5 + clumps.tone(at, clump, pigment.light);
                return Tint::new(pigment.snow(tone), pigment.snow(tone - 0.85), 1.0);
            }
            let is_flush = tuft.growth == Growth::Flush;
            // Its top and its underside take the tones of where they are, so that tufts merge.
            let color = |side: f32| {
                let tone = clumps.tone(
                    at + Vec3::Y * (0.42 * side + 0.3 * hang * side.max(0.0)) * tuft.radius,
                    clump,
                    pigment.light,
                ) + tuft.tone;
                // Thin foliage does not shade itself.
                let tone = lerp(tone, 0.46 + 0.34 * tone, 0.9 * youth);
                let tone = lerp(tone, 0.3 + 0.52 * tone, spring * if is_flush { 1.0 } else { 0.4 });
                let tone = tone - ((0.085 + 0.035 * hang) * side + 0.02) * lerp(1.0, 2.7, youth);
                pigment.leaf(tone, clumps.get(clump).temper, tuft.dryness * (1.0 - spring))
                    // New leaves, and those in snow, are a cool green that nobody takes for yellowing.
                    * Rgb::WHITE.mix(Rgb::hex(0xdcf8ff), spring.max(cold))
            };
            Tint::new(color(-1.0), color(1.0), 1.0)
        };
        self.slabs.iter_mut().for_each(|slab| slab.relight(tint));
    }

    /// Each slab's tufts at this size, as they were last lit.
    pub fn sprigs(&self, body: &Body, size: f32) -> [(Texture, Vec<Sprig>); SLABS] {
        let sprig = |(member, tint): (&Member<Tuft>, Tint)| {
            let Tuft { spot, growth, .. } = member.traits;
            let number = body.joints[spot.joint].number;
            let name = match growth {
                _ if body.grown_joints < SEEDLING => {
                    Name::SeedLeaf(tufts::seed_leaf(body, member.rank))
                }
                Growth::Leaves => Name::Leaves(number),
                Growth::Flush => Name::Flush(number),
                Growth::Snow => Name::Snow(number),
            };
            Sprig { name, node: spot.joint, sprite: member.sprite.scaled(size), tint }
        };
        self.slabs.each_ref().map(|slab| (slab.texture().clone(), slab.lit().map(sprig).collect()))
    }

    pub fn draw(&self, frame: &mut Frame, slab: usize, boughs: u16, wind: &Wind, size: f32) {
        let (motion, swell) = (self.motion, phase(wind.clock, 0.16));
        self.slabs[slab].draw(frame, boughs, |tuft, presence| {
            let gust = wind.gust(tuft.spot.at.truncate());
            let flutter = gust * gust * wind.flutter(tuft.beat);
            // Leaves that a gust turns show their paler side.
            let sheen = 1.0 + 0.07 * gust * gust + motion.shimmer * flutter;
            let mut turn = motion.lean * gust + motion.flutter * flutter;
            if motion.wave > 0.0 {
                // A curtain swings after the gust has passed, and its low strands last.
                let along = (tuft.spot.at.x + 0.6 * tuft.spot.at.y) / (95.0 * self.unit);
                let late = wind.gust(tuft.spot.at.truncate() + Vec2::X * 260.0 * self.unit);
                turn += motion.wave * late * (swell - along).sin();
            }
            if tuft.growth == Growth::Snow {
                return Pose::scaled(size * presence);
            }
            Pose::new(turn, size * presence, 1.0, sheen)
        });
    }
}
