//! Headlands that run out from behind the tree towards the open sea.

use glam::{Vec2, vec2};
use paint::{Rgb, Tint};
use raster::Ink;

use crate::chance::{Dice, Noise};
use crate::easing::{lerp, smoothstep};
use crate::land::Setting;
use crate::land::terrain::{Plot, Point, Terrain, ridges};

const TILT: f32 = 0.2;

pub(super) struct Headland {
    /// The depth of its nearest water.
    pub front: f32,
    /// The share of the way from the open edge at which it ends.
    pub tip: f32,
    /// How far it runs, in design units.
    pub length: f32,
    /// Of its cliffs, in design units.
    pub height: f32,
    pub distance: f32,
    /// Each stack's distance beyond the tip, its radius and its share of the height.
    pub stacks: &'static [(f32, f32, f32)],
}

impl Headland {
    /// Returns a point on its brow, near the tip.
    pub fn raise(&self, setting: &mut Setting, dice: &mut Dice) -> Vec2 {
        let (view, noise) = (setting.view, Noise::smooth(dice.seed()));
        let &Self { height, distance, .. } = self;
        let (tip, scale) = (setting.knoll.column(self.tip) / view.unit, height / 100.0);
        let ends = [-260.0, self.length + 260.0]
            .map(|it| ((tip + it * view.handedness) * view.unit).clamp(0.0, view.size.x));
        let plot = Plot {
            columns: ends[0].min(ends[1])..ends[0].max(ends[1]),
            front: view.row(self.front),
            depth: 470.0 * scale,
            tallest: 2.1 * height,
            tilt: TILT,
        };
        let height_at = |x: f32, depth: f32| {
            let at = vec2((x - tip) * view.handedness, depth) / scale;
            // The shore runs back in coves, and comes forward again in buttresses.
            let coves = 1.0 - 2.0 * noise.at(at.x / 330.0, 0.0).abs();
            let shore = 150.0 + 85.0 * coves - 70.0 * smoothstep(200.0, 1100.0, at.x);
            let body = (at.y - shore)
                .min(0.6 * at.x)
                .min(330.0 + 0.5 * at.x - at.y)
                .min(0.3 * (self.length / scale - at.x));
            let crags = ridges(&noise, at / vec2(190.0, 170.0), 3) - 0.55;
            let inland = body + 74.0 * crags;
            let downs = 98.0
                + 34.0 * noise.at(at.x / 330.0, at.y / 400.0 + 7.0) * smoothstep(60.0, 260.0, at.x)
                + 44.0 * smoothstep(300.0, 1300.0, at.x) * smoothstep(0.0, 200.0, body)
                + 16.0 * smoothstep(20.0, 120.0, inland);
            let cliff = |inland: f32, top: f32, width: f32| {
                let ledge = 0.16 * smoothstep(0.0, 0.3 * width, inland);
                0.5 * inland.min(0.0)
                    + top * (ledge + 0.84 * smoothstep(0.25 * width, width, inland).powf(0.8))
            };
            let stack = |&(beyond, radius, share): &(f32, f32, f32)| {
                let away = at.distance(vec2(-beyond, 200.0 - 0.5 * beyond));
                cliff(
                    1.5 * radius - away + 16.0 * crags,
                    (100.0 + 50.0 * crags) * share,
                    0.95 * radius,
                )
            };
            scale
                * self.stacks.iter().map(stack).fold(
                    cliff(
                        inland,
                        downs * smoothstep(-260.0, 420.0, self.length / scale - at.x),
                        64.0,
                    ),
                    f32::max,
                )
        };
        let terrain = Terrain::survey(&view, &plot, height_at);

        let foam = |it: &Point| {
            let lace = noise.rough(it.x / (16.0 * scale), it.depth / (13.0 * scale), 0.6);
            let near = smoothstep(-17.0, -1.0, it.height / scale);
            Ink::tone(1.0).faded(
                smoothstep(
                    0.4,
                    0.75,
                    near * (0.62 + 0.45 * noise.at(it.x / (70.0 * scale), 5.0))
                        + 0.55 * lace * near.sqrt(),
                ) * smoothstep(0.0, 8.0, it.depth),
            )
        };
        // Its dark image seats it in the water.
        let image = |it: &Point| {
            let ripple = 0.6 + 0.4 * noise.at(it.x / (26.0 * scale), it.depth / (5.0 * scale));
            Ink::tone(1.0).faded(
                ripple
                    * smoothstep(-60.0, 0.0, it.height / scale)
                    * smoothstep(0.0, 50.0 * scale, it.depth)
                    * smoothstep(-0.1, 0.3, it.slope.y),
            )
        };
        terrain.coat(setting, image, move |at, _, colors| {
            Tint::flat(
                colors.hazed(colors.light.on(Rgb::hex(0x204868), 0.3), at, distance, 0.0),
                0.55,
            )
        });
        // Shallows glow over the pale rock.
        let shallows = |it: &Point| {
            Ink::tone(1.0).faded(
                smoothstep(-42.0, -4.0, it.height / scale)
                    * smoothstep(0.0, 70.0 * scale, it.depth),
            )
        };
        terrain.coat(setting, shallows, move |at, _, colors| {
            let dusk = colors.light.low_sun.max(colors.light.night);
            Tint::flat(
                colors.hazed(colors.light.on(Rgb::hex(0x38d0c8), 0.8), at, distance, 0.0),
                0.5 - 0.45 * dusk,
            )
        });
        terrain.coat(setting, foam, move |at, _, colors| {
            Tint::flat(colors.hazed(colors.snow.at(0.9), at, 0.5 * distance, 0.0), 0.9)
        });
        let rock = |it: &Point| {
            let side = it.slope.x / (0.6 + it.slope.length()) + 0.03 * view.handedness;
            let bed = it.height / scale + 0.04 * it.x + 5.0 * noise.at(it.x / 60.0, 3.0);
            let strata = noise.rough(it.x / (70.0 * scale), bed / 9.0, 0.7);
            let tone = 0.34 * smoothstep(-0.16, -0.1, side + 0.1 * strata)
                + 0.5 * smoothstep(-0.8, 0.7, side)
                + 0.06;
            // The tide darkens its foot.
            let tone = (tone + 0.07 * strata + 0.05 * (9.0 * strata).sin().signum())
                * lerp(0.35, 1.0, smoothstep(3.0, 15.0, it.height / scale));
            Ink::tone(tone).faded(smoothstep(0.0, 1.2, it.height))
        };
        terrain.coat(setting, rock, move |at, _, colors| {
            let [left, right] = colors.sunlit().map(|sun| {
                let stone = colors.light.on(Rgb::hex(0x8078a0).mix(Rgb::hex(0xffe0b0), sun), sun);
                colors.hazed(stone, at, distance.powf(1.4), 0.0)
            });
            Tint::new(left, right, 1.0)
        });
        let turf = |it: &Point| {
            let patchy = noise.rough(it.x / (12.0 * scale), it.depth / (12.0 * scale), 0.6);
            let grows = smoothstep(14.0, 80.0, it.height / scale) * (2.0 + 0.9 * patchy)
                - it.slope.length()
                - 0.3;
            let swell = noise.rough(it.x / (110.0 * scale), it.depth / (40.0 * scale), 0.5);
            // Gorse grows in dark patches, and the lip of the turf is in shade.
            let gorse = smoothstep(0.34, 0.4, swell + 0.35 * patchy);
            let tone = 0.66
                + 0.14 * (2.5 * swell).round() / 2.0
                + 0.16 * it.slope.x.clamp(-1.0, 1.0) * view.handedness;
            Ink::tone(lerp(tone, 0.05, gorse.max((1.0 - distance) * smoothstep(0.5, 0.15, grows))))
                .faded(smoothstep(0.0, 0.12, grows))
        };
        terrain.coat(setting, turf, move |at, _, colors| {
            let dusk = 0.14 * colors.light.low_sun.max(colors.light.night);
            let [pale, dark] = [0.82, 0.12].map(|tone| {
                colors.hazed(
                    colors
                        .ground(tone - dusk)
                        .mix(colors.meadow.at(tone - dusk), 0.6 * (1.0 - colors.year.snow)),
                    at,
                    0.9 * distance,
                    0.0,
                )
            });
            Tint::new(pale, dark, 1.0)
        });
        let x = (tip + 165.0 * scale * view.handedness) * view.unit;
        let beside = [-6.0, 40.0].map(|it| terrain.crest(x + it * view.unit * view.handedness));
        vec2(x, beside[0].max(beside[1]) + 2.0 * view.unit)
    }
}
