//! One araucaria as pixel art: a cone to the ground when young, an umbrella on a bare column when old.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};
use growth::Araucaria;
use paint::Image;

use super::pixels::{BARK, CONE, FOLIAGE, Pixels};
use crate::chance::Dice;
use crate::easing::{lerp, smoothstep};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Crown {
    Umbrella,
    Table,
    Dome,
    TwoTiers,
    WindSwept,
}

/// All that decides a tree's picture. There are few enough to cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    age_class: u8,
    seed: u8,
    crown: Crown,
    /// Steps of 2.5 m above 30 m.
    stature: u8,
}

impl Variant {
    pub fn of(tree: &Araucaria) -> Self {
        let crowns =
            [Crown::Umbrella, Crown::Table, Crown::Dome, Crown::TwoTiers, Crown::WindSwept];
        Self {
            age_class: (10.0 * tree.age).round() as u8,
            seed: (tree.hash % 3) as u8,
            crown: crowns[(tree.hash / 3 % 5) as usize],
            stature: (tree.hash / 15 % 5) as u8,
        }
    }

    /// The foot is in the middle of the bottom row; `scale` is pixels to the metre.
    pub fn paint(self, scale: f32) -> Image {
        let age = f32::from(self.age_class) / 10.0;
        let grown = smoothstep(0.0, 0.8, age);
        let height = (0.3 + (29.7 + 2.5 * f32::from(self.stature)) * grown).max(0.7) * scale;
        let radius = (Araucaria::room(age.into()) as f32 * scale * 1.35).min(0.34 * height);
        let depth = height * lerp(0.94, 0.2, smoothstep(0.25, 0.66, age));
        let shape = Shape {
            height,
            radius,
            depth,
            maturity: smoothstep(0.3, 0.62, age),
            crown: self.crown,
            scale,
        };

        let mut dice = Dice::new(self.seed.into(), "araucaria");
        let mut pixels =
            Pixels::standing((1.45 * radius + 3.0) as u32, (height + 0.3 * radius + 3.0) as u32);
        let branches = shape.branches(&mut dice);
        let (behind, before) =
            branches.split_at(branches.partition_point(|branch| branch.nearness < 0.0));
        behind.iter().for_each(|branch| shape.paint_branch(branch, &mut pixels, &mut dice));
        shape.paint_trunk(&mut pixels, &mut dice);
        before.iter().for_each(|branch| shape.paint_branch(branch, &mut pixels, &mut dice));
        pixels.finish()
    }
}

/// Round cones among the topmost branches of a mother's picture, given her foot.
pub(super) fn paint_cones(picture: &Image, foot: Vec2, scale: f32, pixels: &mut Pixels) {
    let top =
        picture.pixels.iter().position(|pixel| pixel[3] > 0).unwrap_or(0) as u32 / picture.width;
    for (across, down) in [(-0.2, 0.5), (0.06, 0.25), (0.3, 0.9)] {
        let at = foot
            + vec2(
                across * 0.33 * picture.width as f32,
                (top + 1) as f32 - picture.height as f32 + (0.5 + down) * scale,
            );
        pixels.ball(at, 0.3 * scale, &CONE);
    }
}

/// In pixels, with heights above the foot.
struct Shape {
    height: f32,
    radius: f32,
    depth: f32,
    /// 0 for a cone and 1 for a grown crown.
    maturity: f32,
    crown: Crown,
    scale: f32,
}

struct Branch {
    height: f32,
    /// Sideways to its tip, and upwards.
    reach: Vec2,
    /// From −1 behind the trunk to 1 before it.
    nearness: f32,
    /// 0 in the lowest whorl and 1 in the highest.
    level: f32,
}

impl Shape {
    /// Regular whorls, back to front.
    fn branches(&self, dice: &mut Dice) -> Vec<Branch> {
        let whorls = (self.depth / (lerp(1.05, 1.25, self.maturity) * self.scale).max(2.6)).max(2.0)
            as usize;
        let mut branches = Vec::new();
        for level in (0..=whorls).map(|whorl| whorl as f32 / whorls as f32) {
            let Some((spread, tip_drop)) = self.whorl(level) else { continue };
            let height =
                self.height - self.depth * (1.0 - level) - 0.06 * self.depth * self.maturity;
            let (count, turn) = (5 + dice.below(3), dice.angle());
            branches.extend((0..count).map(|index| {
                let way = Vec2::from_angle(turn + TAU * index as f32 / count as f32);
                let length = self.radius
                    * lerp(1.06 - level, spread, self.maturity)
                    * dice.within(0.88..1.05);
                let rise = lerp(
                    0.16 * length,
                    self.height - self.depth * tip_drop - height,
                    self.maturity,
                );
                let swept =
                    if self.crown == Crown::WindSwept { 0.3 * self.maturity * length } else { 0.0 };
                Branch {
                    height,
                    reach: vec2(way.x * length + swept, rise - 0.05 * way.y * length),
                    nearness: way.y,
                    level,
                }
            }));
        }
        branches.sort_by(|a, b| a.nearness.total_cmp(&b.nearness));
        branches
    }

    /// For a grown crown: how far a whorl spreads, and how far below the top its tips end.
    fn whorl(&self, level: f32) -> Option<(f32, f32)> {
        let round = (1.0 - 0.93 * level * level).sqrt();
        Some(match self.crown {
            Crown::Umbrella | Crown::WindSwept => {
                (lerp(1.0 - 0.8 * level, round, 0.5), 0.66 * (1.0 - level).powf(1.4))
            }
            Crown::Table => (1.0 - 0.78 * level, 0.4 * (1.0 - level).powi(3)),
            Crown::Dome => (0.92 * round, 0.86 * (1.0 - level)),
            Crown::TwoTiers if level < 0.2 => (0.95, 0.92 - level),
            Crown::TwoTiers if level < 0.5 && self.maturity > 0.5 => return None,
            Crown::TwoTiers => (1.45 - 1.25 * level, 0.45 * (1.0 - level)),
        })
    }

    /// A rope of scale leaves that droops and then turns up. On an old tree its inner part is bare.
    fn paint_branch(&self, branch: &Branch, pixels: &mut Pixels, dice: &mut Dice) {
        let length = branch.reach.length().max(1.0);
        let point = |along: f32| {
            let droop = 0.1 * branch.reach.x.abs() * (PI * along).sin();
            vec2(
                branch.reach.x * lerp(along, (0.5 * PI * along).sin(), 0.55),
                droop - branch.height - branch.reach.y * along.powf(2.4),
            )
        };
        let bare = 0.42 * self.maturity * (1.0 - branch.level);
        let light = usize::from(branch.nearness > -0.45)
            + usize::from(branch.level > 0.3 && branch.nearness > -0.1);
        let steps = (1.6 * length) as usize + 1;
        for along in (0..=steps).map(|step| step as f32 / steps as f32) {
            if along < bare {
                pixels.put(point(along), BARK[0]);
                continue;
            }
            let thickness = self.scale
                * lerp(0.17, lerp(0.24, 0.36, self.maturity), smoothstep(bare, 0.85, along));
            pixels.ball(point(along), thickness, &FOLIAGE[light..][..3]);
            // Side ropes near the end stand up like the candles of a chandelier.
            if along > 0.45 && dice.chance(0.7 / self.scale.max(2.0)) {
                let shoot =
                    vec2(dice.spread(0.5), -1.0) * self.scale * lerp(0.45, 0.95, self.maturity);
                (0..5).for_each(|step| {
                    pixels.ball(
                        point(along) + shoot * step as f32 / 4.0,
                        0.55 * thickness,
                        &FOLIAGE[light..][..3],
                    )
                });
            }
        }
    }

    fn paint_trunk(&self, pixels: &mut Pixels, dice: &mut Dice) {
        for row in 0..(self.height - 0.1 * self.depth) as u32 {
            let rise = row as f32 / self.height;
            let width = (self.height / 30.0
                * (1.12 - 0.55 * rise + 0.5 * (-(row as f32) / self.scale).exp()))
            .round()
            .max(1.0) as i32;
            let is_shaded = row as f32 > self.height - 1.15 * self.depth;
            for column in 0..width {
                // Lit from the left, with the cracks of its plated bark.
                let tone = 3
                    - (3 * column + 1) / width
                    - i32::from(is_shaded)
                    - i32::from(dice.chance(0.16))
                    - i32::from(width < 3);
                pixels.put(
                    vec2((column - width / 2) as f32, -(row as f32)),
                    BARK[tone.max(0) as usize],
                );
            }
            if !is_shaded && rise > 0.42 && dice.chance(0.22 * self.maturity / self.scale) {
                let stub = vec2(dice.sign(), 0.35) * dice.within(0.6..1.5) * self.scale;
                (0..12).for_each(|step| {
                    pixels.put(vec2(0.0, -(row as f32)) + stub * step as f32 / 11.0, BARK[1])
                });
            }
        }
    }
}
