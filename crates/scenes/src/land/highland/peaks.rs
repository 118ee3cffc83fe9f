//! The near peaks: rock, and the snow that lies on it.

use glam::{Vec2, vec2};
use paint::{Rgb, Tint};
use raster::Ink;

use crate::chance::Noise;
use crate::easing::{lerp, smoothstep};
use crate::land::Setting;
use crate::land::colors::Dress;
use crate::land::terrain::{Plot, Point, Terrain, ridges};

/// Each summit's share of the way from the open edge, its depth and its height. They are low behind
/// the tree, which needs the sky.
const SUMMITS: [(f32, f32, f32); 7] = [
    (0.2, 400.0, 450.0),
    (0.02, 440.0, 300.0),
    (0.35, 300.0, 290.0),
    (0.5, 440.0, 190.0),
    (0.7, 450.0, 170.0),
    (0.86, 400.0, 250.0),
    (0.99, 360.0, 360.0),
];

pub(super) fn raise(setting: &mut Setting) {
    let (view, year, mut dice) = (setting.view, setting.day.year, setting.dice("peaks"));
    let noise = Noise::smooth(dice.seed());
    let summits = SUMMITS.map(|(share, depth, height)| {
        let x = setting.knoll.column(share + dice.spread(0.035)) / view.unit;
        (vec2(x, depth), height * dice.within(0.85..1.08))
    });
    let breadth = (view.breadth() / 1920.0).clamp(0.75, 1.7);
    let plot = Plot {
        columns: 0.0..view.size.x,
        front: view.row(120.0),
        depth: 520.0,
        tallest: 600.0,
        tilt: 0.14,
    };
    let terrain = Terrain::survey(&view, &plot, |x, depth| {
        let at = vec2(x, depth);
        let warp =
            vec2(noise.at(x / 170.0, depth / 170.0), noise.at(depth / 150.0, x / 190.0 + 30.0));
        let cone = |&(summit, height): &(Vec2, f32)| {
            let offset = (at + 26.0 * warp - summit) / vec2(1.25 * breadth, 0.9);
            // Between a cone and a pyramid, so that arêtes run down from the top.
            let away = lerp(offset.length(), 0.8 * offset.abs().element_sum(), 0.6);
            height * (1.0 - away / (1.5 * height)).max(0.0).powf(1.45)
        };
        let mass = summits.iter().map(cone).fold(60.0, f32::max);
        let crags = ridges(&noise, (at + 14.0 * warp) / vec2(250.0, 250.0), 5);
        (mass + lerp(66.0, 112.0, smoothstep(60.0, 300.0, mass)) * (crags - 0.6))
            * smoothstep(-130.0, 150.0, depth)
    });
    setting.scenery.skyline.fill_below(|x| terrain.crest(x));

    let facing = |it: &Point| {
        // Ribs too fine for the survey run down each face.
        let ribs = noise.rough(
            (it.x + 0.4 * it.slope.x.signum() * it.height) / 22.0,
            it.height / 60.0,
            0.6,
        );
        let side = it.slope.x / (1.0 + 0.35 * it.slope.length()) + 0.22 * ribs;
        0.6 * smoothstep(-0.1, 0.04, side) + 0.4 * smoothstep(-0.7, 0.7, side)
    };
    terrain.coat(
        setting,
        |it| Ink::tone(facing(it)),
        |at, down, colors| {
            let [left, right] = colors.sunlit().map(|sun| {
                let rock = colors.light.on(Rgb::hex(0x506090).mix(Rgb::hex(0xdcc8bc), sun), sun);
                colors.hazed(
                    rock,
                    at,
                    lerp(0.42, 0.62, smoothstep(0.35, 0.95, down)),
                    0.5 * down * down,
                )
            });
            Tint::new(left, right, 1.0)
        },
    );
    // Forest climbs the gullies, and ends in a ragged line.
    let forest = |it: &Point| {
        let crowns = noise.at(it.x / 2.6, it.height / 5.0);
        let ragged = 50.0 * noise.rough(it.x / 46.0, it.height / 70.0, 0.6) + 9.0 * crowns;
        let grows = 175.0 + ragged - it.height - 22.0 * it.slope.length();
        Ink::tone(0.75 * facing(it) + 0.12 + 0.16 * crowns).faded(smoothstep(-1.5, 1.5, grows))
    };
    terrain.coat(setting, forest, |at, down, colors| {
        let [left, right] = colors.sunlit().map(|sun| {
            let needles = colors.dress(Dress::Needles).at(0.12 + 0.6 * sun);
            colors.hazed(needles, at, lerp(0.52, 0.68, down * down), 0.5 * down * down)
        });
        Tint::new(left, right, 1.0)
    });
    let snowline = 250.0 + 45.0 * year.hay
        - 70.0 * year.spring
        - 30.0 * year.autumn
        - 110.0 * year.winter
        - 70.0 * year.snow;
    let snow = |it: &Point| {
        let drift = 46.0 * noise.rough(it.x / 34.0, it.depth / 30.0, 0.6);
        // Steep faces shed it.
        let steepness = it.slope.length() + 0.012 * drift;
        let lies = (it.height + drift - snowline).min(110.0) - 130.0 * (steepness - 1.5).max(-0.4);
        Ink::tone(facing(it)).faded(smoothstep(-3.0, 3.0, lies))
    };
    terrain.coat(setting, snow, |at, down, colors| {
        let light = colors.light;
        // The summits keep the last of the sun.
        let alpenglow = light.palette.glow.mix(Rgb::hex(0xffa890), 0.5);
        let [left, right] = colors.sunlit().map(|sun| {
            let snow = colors
                .snow
                .at(0.08 + 0.92 * sun)
                .mix(alpenglow, 0.6 * sun * light.low_sun * light.clarity * (1.0 - down));
            colors.hazed(snow, at, lerp(0.06, 0.55, down * down), 0.0)
        });
        Tint::new(left, right, 1.0)
    });
}
