//! Turf that is painted once, and taller grass that moves in the wind.

use glam::{Vec2, vec2};
use paint::{Draw, Frame, Geometry, Pose, Ramp, Rgb, Tint};
use raster::Atlas;

use super::blades::{clump, drift};
use super::knoll::Knoll;
use super::litter::Litter;
use super::sowing::{BAKED_AT, GRASS_HEIGHT, Growth, Patch, Sowing, TURF_HEIGHT, VARIANTS};
use crate::Quality;
use crate::calendar::Year;
use crate::chance::{Dice, Noise};
use crate::easing::{bell, lerp, smoothstep};
use crate::land::Colors;
use crate::mosaic::Mosaic;
use crate::plant::{Body, Mood, Plant, SOUND};
use crate::sky::Light;
use crate::wind::Wind;

/// The grass of a site in poor health, by daylight.
const STRAW: Ramp = Ramp::hex([0x3c3a34, 0x6c6240, 0xa08c50, 0xc8b068, 0xecdc9c]);

pub(super) const DEEPEST_SHADOW: f32 = 0.6;

pub(super) struct Turf {
    knoll: Knoll,
    flecks: Noise,
    ground: Mosaic<Patch>,
    turf: Mosaic<Patch>,
    grass: Mosaic<Patch>,
    litter: Litter,
}

impl Turf {
    pub fn new(knoll: Knoll, body: &Body, year: &Year, quality: Quality) -> Self {
        let view = knoll.view;
        let dice = &mut Dice::new(body.seed, "ground");
        let mut atlas = Atlas::new((1024.0 * view.unit) as u32);
        let mut bake = |height: f32, blades: usize, seeded: f32, dice: &mut Dice| {
            BAKED_AT.map(|nearness| {
                [(); VARIANTS].map(|()| {
                    atlas.add(clump(
                        height * knoll.lie.sward * knoll.scale(nearness),
                        blades,
                        seeded,
                        dice,
                    ))
                })
            })
        };
        let (short, tall) =
            (bake(TURF_HEIGHT, 34, 0.0, dice), bake(GRASS_HEIGHT, 17, 0.07 + 0.2 * year.hay, dice));
        let stalks = (year.snow > 0.0).then(|| bake(GRASS_HEIGHT, 7, 0.45, dice));
        let drifts =
            stalks.map(|_| [(); VARIANTS].map(|()| atlas.add(drift(knoll.scale(0.8), dice))));

        let texture = atlas.finish().into();

        // Out of 256. The rest of the tall grass stands still with the turf, and costs nothing.
        let live_share = match quality {
            Quality::Low => 48,
            Quality::Medium => 120,
            Quality::High => 255,
        };
        let sowing =
            Sowing { knoll: &knoll, body, snow: year.snow, lushness: Noise::smooth(dice.seed()) };
        let mut turf = sowing.sow(&short, vec2(0.85, 0.27) * TURF_HEIGHT, dice);
        let mut grass = sowing.sow(&tall, vec2(1.85, 0.8) * GRASS_HEIGHT, dice);
        turf.retain(|(_, patch)| patch.snow < dice.within(0.3..0.9));
        grass.retain(|(_, patch)| patch.snow < 0.3);
        if let Some((stalks, drifts)) = stalks.zip(drifts) {
            turf.splice(0..0, sowing.drifts(&drifts, dice));
            grass.extend(sowing.stalks(&stalks, dice));
        }
        // Live grass is drawn over the tree and the rocks, so none may stand behind them.
        grass.retain(|(_, Patch { at, .. })| {
            !body.hides(*at, 0.5 * GRASS_HEIGHT * view.unit) && !knoll.is_behind_rock(*at)
        });
        turf.extend(grass.extract_if(.., |(_, patch)| patch.beat.reverse_bits() > live_share));
        grass.extend(sowing.hem(&short, dice).into_iter().filter(|(_, it)| it.snow < 0.5));
        grass.extend(drifts.iter().flat_map(|drifts| sowing.snowy_hem(drifts, dice)));
        grass.sort_by(|a, b| a.1.at.y.total_cmp(&b.1.at.y));
        let mut grass = Mosaic::sprites(grass, &texture);
        grass.draw.style.bends = true;

        Self {
            flecks: Noise::smooth(dice.seed()),
            ground: sowing.ground(),
            turf: Mosaic::sprites(turf, &texture),
            grass,
            litter: Litter::new(body, year),
            knoll,
        }
    }

    /// How much darker a plant makes the turf at a point, up to [`DEEPEST_SHADOW`] for a full crown.
    pub fn shadow(&self, at: Vec2, plant: &Plant, light: &Light) -> f32 {
        let Body { unit, foot, .. } = plant.body;
        let fleck = 0.3 * self.flecks.at(at.x / (50.0 * unit), at.y / (7.0 * unit));
        let cast = smoothstep(0.12, 0.8, plant.shadow(at, light) * (0.85 + fleck));
        let offset =
            (at - foot) / (vec2(3.6, 0.85) * plant.body.trunk_radius() + vec2(14.0, 5.0) * unit);
        0.4 * cast * light.contrast + 0.2 * bell(offset.length())
    }

    pub fn paint(&mut self, frame: &mut Frame, colors: &Colors, plant: &Plant, mood: &Mood) {
        let shadow = |turf: &Self, at| mood.shade * turf.shadow(at, plant, colors.light);
        self.paint_under(frame, colors, mood.health, shadow);
        self.litter.paint(frame, &plant.pigment(colors.light, mood));
    }

    /// Without the litter, under any shadow.
    pub fn paint_under(
        &mut self,
        frame: &mut Frame,
        colors: &Colors,
        health: f32,
        shadow: impl Fn(&Self, Vec2) -> f32,
    ) {
        let light = colors.light;
        let straw = light.on_ramp(&STRAW);
        let sickness = smoothstep(SOUND, 0.1, health);
        let grass = colors.meadow.blend(&straw, 0.92 * sickness);
        let tone = |patch: &Patch| {
            let Patch { at, tone, .. } = *patch;
            let shadow = shadow(self, at);
            0.6 + tone
                + self.knoll.relief(at, light.direction.x) * (1.0 - shadow)
                + 0.16 * light.glow_at(at)
                - shadow
        };
        // The far edge takes a little of the air, which joins it to the fields behind.
        let aired = |color: Rgb, patch: &Patch| {
            color
                .mix(light.palette.haze, 0.13 * smoothstep(0.3, 0.0, self.knoll.nearness(patch.at)))
        };
        let snow = |tone: f32| colors.snow.at(0.2 + 1.15 * tone);
        let blades = |patch: &Patch| {
            let (tone, contrast) = (tone(patch), lerp(0.09, 0.2, self.knoll.nearness(patch.at)));
            let [tip, foot] = match patch.growth {
                Growth::Drift => [snow(tone + 0.06), snow(tone - 0.2)],
                Growth::Stalk => [straw.at(0.45 + 0.5 * tone), straw.at(0.25 + 0.4 * tone)],
                Growth::Grass => [tone + contrast, tone - 0.8 * contrast]
                    .map(|tone| aired(grass.at(tone), patch).mix(snow(tone), 0.6 * patch.snow)),
            };
            Tint::new(tip, foot, patch.opacity)
        };
        let earth = |patch: &Patch| {
            let tone = tone(patch);
            Tint::flat(aired(grass.at(tone), patch).mix(snow(tone), patch.snow), patch.opacity)
        };
        let ground: Vec<Tint> = self.ground.parts.iter().map(earth).collect();
        let [turf, grass]: [Vec<Tint>; 2] =
            [&self.turf, &self.grass].map(|it| it.parts.iter().map(blades).collect());
        self.ground.draw.relight(ground);
        self.turf.draw.relight(turf);
        self.grass.draw.relight(grass);
        frame.add(&self.ground.draw, 0);
        frame.add(&self.turf.draw, 0);
    }

    /// The live grass that stands around the foot and may lap over the tree, and the rest of it.
    pub fn hem_and_rest(&self, body: &Body) -> [Draw; 2] {
        let Draw { geometry, tints, texture, .. } = &self.grass.draw;
        let sprites = match &**geometry {
            Geometry::Sprites(sprites) => sprites.as_slice(),
            Geometry::Mesh(_) => &[],
        };
        let reach = vec2(3.2, 1.1) * body.trunk_radius() + vec2(20.0, 16.0) * body.unit;
        [true, false].map(|is_hem| {
            let all = sprites.iter().copied().zip(tints.iter().copied());
            let is_near = |at: Vec2| (at - body.foot).abs().cmplt(reach).all();
            Draw::tinted(all.filter(|(it, _)| is_near(it.at.into()) == is_hem), texture)
        })
    }

    pub fn draw(&self, frame: &mut Frame, wind: &Wind) {
        let poses = self.grass.parts.iter().map(|patch| {
            if patch.growth == Growth::Drift {
                return Pose::REST;
            }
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
