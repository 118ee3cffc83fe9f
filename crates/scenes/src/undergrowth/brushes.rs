//! Turns a garden's marks into sprites, in the colours of the season.

use std::f32::consts::{PI, TAU};

use glam::{Affine2, DVec2, Vec2, vec2};
use growth::{Mark, Season, Tip};
use paint::{Image, Rgb, Sprite, Stamp, Tint};
use raster::{Atlas, Canvas, Ink, Outline};

use crate::chance::Dice;
use crate::easing::{lerp, smoothstep};
use crate::sky::glow;

pub(super) const SOIL: Rgb = Rgb::hex(0x0a100c);
const POLLEN: Rgb = Rgb::hex(0xf3dc8a);

/// Two stem colours, which alternate by generation, and three for petals.
fn palette(season: Season) -> ([u32; 2], [u32; 3]) {
    match season {
        Season::Spring => ([0x5f9e5a, 0x8cc474], [0xf6c6d8, 0xfff3e6, 0xe89ab8]),
        Season::Summer => ([0x2f7d4f, 0x4fa35f], [0xffd24a, 0xff7a59, 0xf4f0d8]),
        Season::Autumn => ([0x8a6a2f, 0xb5762e], [0xe2552d, 0xf0a030, 0xc03c48]),
        Season::Winter => ([0x5b7480, 0x8fa6ad], [0xe8f1f7, 0xa9c8e8, 0xc9bfe6]),
    }
}

/// Stamps are baked at these lengths, in garden units, and shown up to half as long.
const SIZES: [f32; 3] = [9.0, 18.0, 36.0];
const DAB_RADII: [f32; 3] = [0.6, 1.1, 2.2];

/// A branch puts out a leaf every this many steps.
const LEAF_STEPS: u32 = 17;

/// One touch of the brush. A leaf or a petal takes a while to open.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub sprite: Sprite,
    pub tint: Tint,
    pub opening_seconds: f32,
}

impl Touch {
    /// From 0 to 1, quickly at first.
    pub fn size_at(&self, age: f32) -> f32 {
        if age < self.opening_seconds {
            1.0 - (1.0 - age / self.opening_seconds).powi(2)
        } else {
            1.0
        }
    }
}

pub(super) struct Brushes {
    pub atlas: Image,
    /// Pixels for each garden unit.
    pub unit: f32,
    dabs: [Stamp; 3],
    leaves: [Stamp; 3],
    petals: [Stamp; 3],
    halo: Stamp,
    shadows: [Stamp; 3],
}

impl Brushes {
    pub fn new(unit: f32) -> Self {
        let mut atlas = Atlas::new((256.0 * unit) as u32);
        let dabs = DAB_RADII.map(|radius| {
            let mut canvas = Canvas::around((radius + 2.0) * unit + 1.0);
            canvas.stroke(
                &Outline::from(Vec2::ZERO).line((1.6 * unit, 0.0)),
                2.0 * radius * unit,
                Ink::tone(1.0),
            );
            atlas.add(canvas)
        });
        let leaves = SIZES.map(|length| atlas.add(leaf(length * unit)));
        let petals = SIZES.map(|length| atlas.add(petal(length * unit)));
        let halo = atlas.add(glow(11.0 * unit, 3.0));
        let shadows = SIZES.map(|length| atlas.add(glow(length * unit, 0.8)));
        Self { shadows, atlas: atlas.finish(), unit, dabs, leaves, petals, halo }
    }

    pub fn paint(&self, mark: Mark, season: Season, seed: u32, touches: &mut Vec<Touch>) {
        let (stems, petals) = palette(season);
        match mark {
            Mark::Stem { from, to, tip } => {
                // Some branches keep to the shadows, which gives the tangle depth.
                let light = Dice::of(seed, tip.number as usize).within(0.5..1.0);
                let color = SOIL.mix(Rgb::hex(stems[usize::from(tip.generation % 2)]), light);
                self.stem(from, to, &tip, color, touches);
            }
            Mark::Bloom { at, radius, tip } => {
                let mut dice = Dice::of(!seed, tip.number as usize);
                self.bloom(
                    self.place(at),
                    radius as f32,
                    Rgb::hex(dice.pick(&petals)),
                    &mut dice,
                    touches,
                );
            }
        }
    }

    /// The faint light at a growing tip, which is never painted in.
    pub fn spark(&self, tip: &Tip, season: Season) -> (Sprite, Tint) {
        (
            Sprite::new(self.halo, self.place(tip.at.into())),
            Tint::glow(Rgb::hex(palette(season).0[1]), 0.9),
        )
    }

    fn place(&self, at: DVec2) -> Vec2 {
        at.as_vec2() * self.unit
    }

    fn stem(&self, from: DVec2, to: DVec2, tip: &Tip, color: Rgb, touches: &mut Vec<Touch>) {
        let (heading, vigour) = (tip.heading as f32, tip.life as f32 / tip.lifespan.max(1) as f32);
        let radius = 2.1 * 0.62_f32.powi(tip.generation.into()) * lerp(0.42, 1.0, vigour);
        let size = DAB_RADII.partition_point(|&baked| baked < radius).min(2);
        let dab = Sprite::new(self.dabs[size], self.place(from))
            .stretched(vec2(1.0, (radius / DAB_RADII[size]).max(0.75)));
        touches.push(Touch {
            sprite: dab.turned(heading),
            tint: Tint::flat(color, 0.8),
            opening_seconds: 0.0,
        });

        let mut dice = Dice::of(tip.number, tip.life as usize);
        if tip.life.is_multiple_of(LEAF_STEPS) && tip.life > 0 && dice.chance(0.85) {
            let side = if (tip.life / LEAF_STEPS).is_multiple_of(2) { 1.0 } else { -1.0 };
            let length = 32.0
                * 0.7_f32.powi(tip.generation.into())
                * lerp(0.45, 1.0, smoothstep(0.0, 0.6, vigour))
                * dice.within(0.7..1.1);
            let leaf = self.sized(&self.leaves, self.place(to), length).stretched(vec2(1.0, side));
            let color = color.shift(dice.spread(0.14), 1.1);
            let tint = Tint::new(color * 1.12, color.mix(SOIL, 0.62), 0.92);
            let turn = heading + side * dice.within(0.6..1.05);
            let middle = self.place(to) + Vec2::from_angle(turn) * 0.62 * length * self.unit;
            touches.push(self.shadow(middle, 0.62 * length, 1.5));
            touches.push(Touch { sprite: leaf.turned(turn), tint, opening_seconds: 1.6 });
        }
    }

    fn bloom(&self, at: Vec2, radius: f32, color: Rgb, dice: &mut Dice, touches: &mut Vec<Touch>) {
        let (count, turn) = (5 + dice.below(4), dice.angle());
        touches.push(self.shadow(at, 1.55 * radius, 1.7));
        // A large flower has a second, paler ring.
        let rings = [(1.0, 0.0, color), (0.62, PI / count as f32, color.mix(Rgb::WHITE, 0.3))];
        for (share, offset, color) in rings.into_iter().take(if radius > 13.0 { 2 } else { 1 }) {
            touches.extend((0..count).map(|index| {
                Touch {
                    sprite: self
                        .sized(&self.petals, at, share * radius * dice.within(0.9..1.08))
                        .turned(turn + offset + TAU * index as f32 / count as f32),
                    tint: Tint::new(color, color.shift(-0.15, 1.5) * 0.6, 0.84),
                    opening_seconds: lerp(2.8, 1.9, share),
                }
            }));
        }
        let heart = Sprite::new(self.dabs[2], at - Vec2::X * 0.05 * radius * self.unit)
            .scaled(0.16 * radius / DAB_RADII[2]);
        touches.push(Touch {
            sprite: heart.stretched(vec2(0.74, 1.0)),
            tint: Tint::flat(POLLEN, 1.0),
            opening_seconds: 2.4,
        });
    }

    /// It shows only on older growth, which so sinks into the background instead of into mud.
    fn shadow(&self, at: Vec2, radius: f32, opening_seconds: f32) -> Touch {
        Touch {
            sprite: self.sized(&self.shadows, at, radius),
            tint: Tint::flat(SOIL, 1.0),
            opening_seconds,
        }
    }

    fn sized(&self, stamps: &[Stamp; 3], at: Vec2, length: f32) -> Sprite {
        let size = SIZES.partition_point(|&baked| baked < length).min(2);
        Sprite::new(stamps[size], at).scaled(length / SIZES[size])
    }
}

/// Along +x, curving to one side, with one half in shade.
fn leaf(length: f32) -> Canvas {
    let mut canvas = Canvas::around(length + 2.0);
    canvas.transform = Affine2::from_scale(Vec2::splat(length));
    let (tip, rib) = (vec2(1.0, -0.1), vec2(0.55, 0.08));
    let lit = Outline::from(Vec2::ZERO).cubic((0.25, -0.2), (0.6, -0.2), tip).cubic(
        (0.75, 0.28),
        (0.3, 0.3),
        Vec2::ZERO,
    );
    canvas.fill_graded(&lit, Vec2::ZERO, tip, &[Ink::tone(0.55), Ink::tone(1.0)]);
    let shaded =
        Outline::from(Vec2::ZERO).curve(rib, tip).cubic((0.75, 0.28), (0.3, 0.3), Vec2::ZERO);
    canvas.fill_graded(&shaded, Vec2::ZERO, tip, &[Ink::tone(0.1), Ink::tone(0.6)]);
    canvas
}

/// An ellipse along +x, deep at the flower's heart and pale at its rim.
fn petal(length: f32) -> Canvas {
    let mut canvas = Canvas::around(length + 2.0);
    let petal = Outline::oval((0.55 * length, 0.0), vec2(0.45, 0.25) * length);
    canvas.fill_graded(
        &petal,
        (0.1 * length, 0.0),
        (0.8 * length, 0.0),
        &[Ink::tone(0.0), Ink::tone(0.75), Ink::tone(1.0)],
    );
    canvas
}
