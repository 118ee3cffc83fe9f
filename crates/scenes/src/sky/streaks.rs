//! Thin clouds, as two-tone stamps with the pivot in their middle.

use glam::{Vec2, vec4};
use paint::Rgb;
use raster::{Canvas, Ink};

use crate::chance::{Dice, Noise};
use crate::easing::{bell, lerp, smoothstep};

/// High mares' tails.
pub(super) fn cirrus(size: Vec2, dice: &mut Dice) -> Canvas {
    let noise = Noise::smooth(dice.seed());
    let sweep = dice.within(0.3..0.7);
    let vapour = |at: Vec2| {
        let Vec2 { x, y } = 2.0 * at / size;
        let bent = y + sweep * (x + 0.4 * x * x) * 0.7 + 0.12 * noise.at(2.0 * x, 9.0);
        let body = (1.0 - x * x).max(0.0) * smoothstep(1.0, 0.7, y.abs()) * bell(bent / 0.5);
        let streaks = noise.rough(1.3 * x, 3.2 * bent, 0.55)
            + 0.16 * noise.at(9.0 * x + 12.0 * bent, 14.0 * bent);
        vec4(body, streaks, 0.0, 0.0)
    };
    Canvas::new(-size / 2.0, size / 2.0).shade_from(
        (size.y / 60.0).max(1.0),
        vapour,
        |_, vapour| {
            let [body, streaks, ..] = vapour.to_array();
            Ink(
                Rgb::WHITE * (0.85 + 0.3 * streaks),
                0.62 * body * smoothstep(-0.4, 0.8, streaks + 0.4 * body - 0.25),
            )
        },
    )
}

/// A shoal of cloudlets in rows, which crowd together with distance.
pub(super) fn mackerel(size: Vec2, dice: &mut Dice) -> Canvas {
    let (noise, slant) = (Noise::smooth(dice.seed()), dice.sign() * dice.within(0.2..0.4));
    let across = size.x / size.y;
    let vapour = |at: Vec2| {
        let Vec2 { x, y } = 2.0 * at / size;
        let edge = x.hypot(1.25 * (y - slant * x)) + 0.3 * noise.rough(2.0 * x, 1.4 * y, 0.5);
        let body = smoothstep(1.15, 0.45, edge) * smoothstep(1.0, 0.8, x.abs().max(y.abs()));
        let depth = 1.0 / (1.0 - 0.27 * y);
        let (u, v) = (6.5 * across * x * depth, 52.0 * depth);
        let flakes = |v: f32| {
            let rows = (1.25 * u + 1.9 * v + 2.5 * noise.at(0.2 * u, 0.2 * v)).sin();
            0.8 * noise.rough(u, v, 0.42) + 0.4 * rows
        };
        let density = flakes(v);
        vec4(body, density, flakes(v + 0.3) - density, 0.0)
    };
    let sheet = Canvas::new(-size / 2.0, size / 2.0);
    sheet.shade_from((size.y / 220.0).max(1.0), vapour, |_, vapour| {
        let [body, density, upward, _] = vapour.to_array();
        let flake = smoothstep(-0.3, 0.75, density + lerp(-0.75, 0.22, body));
        Ink(Rgb::WHITE * (0.82 + 0.55 * upward), (0.5 * flake + 0.2 * body) * body.sqrt())
    })
}

/// A long, level bar with a lit back.
pub(crate) fn stratus(size: Vec2, dice: &mut Dice) -> Canvas {
    let noise = Noise::smooth(dice.seed());
    let vapour = |at: Vec2| {
        let Vec2 { x, y } = 2.0 * at / size;
        let body = (1.0 - x * x).max(0.0) * (1.0 - y * y).max(0.0);
        let density = |y: f32| noise.rough(1.5 * x, 1.9 * y, 0.45);
        vec4(body, density(y), density(y + 0.15) - density(y) - 0.3 * y, 0.0)
    };
    let sheet = Canvas::new(-size / 2.0, size / 2.0);
    sheet.shade_from((size.y / 40.0).max(1.0), vapour, |_, vapour| {
        let [body, density, upward, _] = vapour.to_array();
        let opacity = smoothstep(0.3, 0.95, body * (0.85 + 0.7 * density));
        Ink(Rgb::WHITE * (0.7 + 0.7 * upward), 0.8 * opacity)
    })
}
