//! The meadow: turf that is painted once, and taller grass that moves in the wind.

use glam::{Vec2, vec2};
use paint::{Draw, Frame, Image, Pose, Sprite, Stamp, Tint, Vertex};
use raster::{Atlas, Canvas, Ink, Outline};

use super::body::Body;
use super::clumps::Clumps;
use super::knoll::Knoll;
use super::litter::Litter;
use super::pigment::Pigment;
use crate::Quality;
use crate::chance::{Dice, Noise};
use crate::easing::{bell, lerp, smoothstep};
use crate::mosaic::Mosaic;
use crate::wind::Wind;

/// The height of turf and of live grass in design units, before perspective.
const TURF_HEIGHT: f32 = 19.0;
const GRASS_HEIGHT: f32 = 31.0;

/// Stamps are baked for each of these nearnesses, and shown at most a little smaller.
const BAKED_AT: [f32; 5] = [0.12, 0.3, 0.55, 0.85, 1.2];
const VARIANTS: usize = 5;

const GROUND_ROWS: usize = 18;

#[derive(Clone, Copy)]
struct Patch {
    at: Vec2,
    tone: f32,
    beat: u8,
}

pub(super) struct Meadow {
    knoll: Knoll,
    flecks: Noise,
    ground: Mosaic<Patch>,
    turf: Mosaic<Patch>,
    grass: Mosaic<Patch>,
    litter: Litter,
    is_lit: bool,
}

impl Meadow {
    pub fn new(knoll: Knoll, body: &Body, quality: Quality) -> Self {
        let view = knoll.view;
        let dice = &mut Dice::new(body.seed, "ground");
        let mut atlas = Atlas::new((1024.0 * view.unit) as u32);
        let mut bake = |height: f32, blades: usize, seeded: f32, dice: &mut Dice| {
            BAKED_AT.map(|nearness| {
                [(); VARIANTS].map(|()| {
                    atlas.add(clump(height * knoll.scale(nearness), blades, seeded, dice))
                })
            })
        };
        let (short, tall) = (bake(TURF_HEIGHT, 34, 0.0, dice), bake(GRASS_HEIGHT, 17, 0.07, dice));

        let texture = atlas.finish().into();

        // Out of 256. The rest of the tall grass stands still with the turf, and costs nothing.
        let live_share = match quality {
            Quality::Low => 48,
            Quality::Medium => 120,
            Quality::High => 255,
        };
        let sowing = Sowing { knoll: &knoll, body, lushness: Noise::smooth(dice.seed()) };
        let mut turf = sowing.sow(&short, vec2(0.85, 0.27) * TURF_HEIGHT, dice);
        let mut grass = sowing.sow(&tall, vec2(1.85, 0.8) * GRASS_HEIGHT, dice);
        // Live grass is drawn over the tree, so none may stand behind it.
        grass.retain(|(_, patch)| !body.hides(patch.at, 0.5 * GRASS_HEIGHT * view.unit));
        turf.extend(grass.extract_if(.., |(_, patch)| patch.beat.reverse_bits() > live_share));
        grass.extend(sowing.hem(&short, dice));
        grass.sort_by(|a, b| a.1.at.y.total_cmp(&b.1.at.y));
        let mut grass = Mosaic::sprites(grass, &texture);
        grass.draw.style.bends = true;

        let rows = (0..=GROUND_ROWS).map(|row| row as f32 / GROUND_ROWS as f32);
        let patches: Vec<Patch> = rows
            .flat_map(|nearness| view.columns(16.0).map(move |x| (x, nearness)))
            .map(|(x, nearness)| Patch { at: knoll.point(x, nearness), tone: -0.06, beat: 0 })
            .collect();
        let vertices = patches.iter().map(|patch| Vertex::plain(patch.at));
        let ground = Draw::grid(view.columns(16.0).count(), vertices, &Image::white().into());
        Self {
            flecks: Noise::smooth(dice.seed()),
            ground: Mosaic { draw: ground, parts: patches },
            turf: Mosaic::sprites(turf, &texture),
            grass,
            litter: Litter::new(body),
            knoll,
            is_lit: false,
        }
    }

    pub fn is_lit(&self) -> bool {
        self.is_lit
    }

    pub fn paint(&mut self, frame: &mut Frame, pigment: &Pigment, clumps: &Clumps, body: &Body) {
        let (light, unit) = (pigment.light, body.unit);
        let tone = |patch: &Patch| {
            let Patch { at, tone, .. } = *patch;
            let fleck = 0.3 * self.flecks.at(at.x / (50.0 * unit), at.y / (7.0 * unit));
            let cast = smoothstep(0.12, 0.8, clumps.shadow(at, body, light) * (0.85 + fleck));
            let offset =
                (at - body.foot) / (vec2(3.6, 0.85) * body.trunk_radius() + vec2(14.0, 5.0) * unit);
            let shadow =
                pigment.mood.shade * (0.4 * cast * light.contrast + 0.2 * bell(offset.length()));
            0.6 + tone
                + self.knoll.relief(at, light.direction.x) * (1.0 - shadow)
                + 0.16 * light.glow_at(at)
                - shadow
        };
        let blades = |patch: &Patch| {
            let (tone, contrast) = (tone(patch), lerp(0.09, 0.2, self.knoll.nearness(patch.at)));
            Tint::new(pigment.grass(tone + contrast), pigment.grass(tone - 0.8 * contrast), 1.0)
        };
        self.ground.paint(frame, |patch| Tint::flat(pigment.grass(tone(patch)), 1.0));
        self.turf.paint(frame, blades);
        self.grass.relight(blades);
        self.litter.paint(frame, pigment);
        self.is_lit = true;
    }

    pub fn draw(&self, frame: &mut Frame, wind: &Wind) {
        let poses = self.grass.parts.iter().map(|patch| {
            let gust = wind.gust(patch.at);
            // Bent blades catch the light, so a gust shows as a travelling sheen.
            Pose::new(
                gust * (0.4 + 0.13 * wind.flutter(patch.beat)) - 0.08,
                1.0,
                1.0,
                0.98 + 0.17 * gust * gust,
            )
        });
        frame.add_posed(&self.grass.draw, 0, poses);
    }
}

struct Sowing<'a> {
    knoll: &'a Knoll,
    body: &'a Body,
    lushness: Noise,
}

impl Sowing<'_> {
    /// Rows of clumps from the crest to beyond the bottom edge, `spacing` design units apart.
    fn sow(
        &self,
        stamps: &[[Stamp; VARIANTS]; 5],
        spacing: Vec2,
        dice: &mut Dice,
    ) -> Vec<(Sprite, Patch)> {
        let Self { knoll, .. } = self;
        let (view, depth) = (&knoll.view, knoll.view.size.y - knoll.crest(knoll.foot.x));
        let mut planted = Vec::new();
        let mut nearness = 0.012;
        while nearness < 1.17 {
            let step = spacing * knoll.scale(nearness);
            for x in view.columns(step.x / view.unit) {
                let at = knoll
                    .point(x + dice.spread(0.5 * step.x), nearness + dice.unit() * step.y / depth);
                let lush = self.lushness.at(at.x / (150.0 * view.unit), 7.0 * nearness);
                // It is short around the foot, where it would hide the roots or a seedling.
                let clearing = bell(((at - knoll.foot) / (vec2(170.0, 75.0) * view.unit)).length());
                planted.push(self.plant(
                    stamps,
                    at,
                    (0.88 + 0.2 * lush) * (1.0 - 0.5 * clearing),
                    dice,
                ));
            }
            nearness += step.y / depth;
        }
        planted.sort_by(|a, b| a.1.at.y.total_cmp(&b.1.at.y));
        planted
    }

    /// Grass that laps over the roots, and so seats the tree in the ground.
    fn hem(&self, stamps: &[[Stamp; VARIANTS]; 5], dice: &mut Dice) -> Vec<(Sprite, Patch)> {
        let (girth, unit) = (self.body.trunk_radius(), self.body.unit);
        // Around a seedling it rings the mound instead.
        let ring = (2.7 * girth).max(0.62 * self.body.leaf_length);
        let count = (ring / unit * 0.24) as usize + 2;
        let clump = |index: usize| {
            let side = 2.0 * (index as f32 + dice.unit()) / count as f32 - 1.0;
            let offset = vec2(side, 0.11 + dice.within(0.16..0.33) * (1.0 - side * side).sqrt())
                * ring
                + Vec2::Y * 0.2 * (ring - 2.7 * girth);
            self.plant(
                stamps,
                self.body.foot + offset + Vec2::Y * 7.0 * unit,
                dice.within(0.9..1.7),
                dice,
            )
        };
        (0..count).map(clump).collect()
    }

    fn plant(
        &self,
        stamps: &[[Stamp; VARIANTS]; 5],
        at: Vec2,
        height: f32,
        dice: &mut Dice,
    ) -> (Sprite, Patch) {
        let nearness = self.knoll.nearness(at);
        let size = BAKED_AT.partition_point(|&baked| baked < nearness).min(BAKED_AT.len() - 1);
        let scale = self.knoll.scale(nearness) / self.knoll.scale(BAKED_AT[size]);
        let sprite = Sprite::new(dice.pick(&stamps[size]), at)
            .stretched(vec2(1.0, height * dice.within(0.88..1.12)) * scale);
        (sprite, Patch { at, tone: dice.spread(0.025), beat: dice.beat() })
    }
}

/// Blades from a dark foot that fades into the ground to a light tip. A `seeded` share bear heads.
fn clump(height: f32, blades: usize, seeded: f32, dice: &mut Dice) -> Canvas {
    let mut canvas = Canvas::new(vec2(-1.6, -1.5) * height - 1.0, vec2(1.8, 0.3) * height + 1.0);
    for blade in 0..blades {
        let front = blade as f32 / blades as f32;
        let foot = vec2(dice.spread(0.42) + dice.spread(0.3), 0.18 * front) * height;
        let length = height * dice.within(0.55..1.05);
        let lean = 0.12 + 0.12 * foot.x / height + dice.spread(0.3);
        let tip = foot + vec2(lean * 1.2, lean * lean * 0.4 - 1.0) * length;
        let (bend, half) =
            (foot + vec2(0.15 * lean, -0.62) * length, Vec2::X * (0.036 * height).max(0.45));
        let outline =
            Outline::from(foot - half).curve(bend - half, tip).curve(bend + half, foot + half);
        let tone = dice.within(0.45..1.0);
        let inks = [
            Ink::tone(0.0).faded(0.0),
            Ink::tone(0.3 * tone),
            Ink::tone(0.7 * tone),
            Ink::tone(tone),
        ];
        canvas.fill_graded(&outline, foot, tip, &inks);
        if dice.chance(seeded) {
            let top = foot + vec2(lean, -1.25) * height;
            canvas.stroke(
                &Outline::from(bend).curve(bend.lerp(top, 0.5) - half, top),
                0.016 * height,
                Ink::tone(0.8),
            );
            canvas.stroke(
                &Outline::from(top).line(top + (top - bend) * 0.16),
                0.05 * height,
                Ink::tone(1.0),
            );
        }
    }
    canvas
}
