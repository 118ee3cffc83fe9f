//! A humped stone bridge of three arches.

use glam::{Vec2, vec2};
use paint::{Rgb, Sprite, Tint};
use raster::{Atlas, Canvas, Ink};

use crate::chance::{Dice, Noise};
use crate::easing::{bell, lerp, smoothstep};
use crate::land::{Setting, Stratum};
use crate::mosaic::Mosaic;

const DISTANCE: f32 = 0.24;

/// In design units.
const HALF_LENGTH: f32 = 190.0;

/// Each arch's middle and its radius.
const ARCHES: [(f32, f32); 3] = [(-98.0, 33.0), (0.0, 45.0), (98.0, 33.0)];

/// A block's length and height.
const BLOCK: Vec2 = vec2(11.0, 5.0);

/// The middle of its waterline, and its pixels for each design unit.
fn site(setting: &Setting, share: f32, depth: f32) -> (Vec2, f32) {
    let view = setting.view;
    let scale = view.unit * (view.breadth() / 1920.0).clamp(0.5, 1.0);
    (vec2(setting.knoll.column(share), view.row(depth).round()), scale)
}

/// The one on the open side is first.
pub(super) fn ends(setting: &Setting, share: f32, depth: f32) -> [Vec2; 2] {
    let (at, scale) = site(setting, share, depth);
    [-1.0, 1.0]
        .map(|side| at + Vec2::X * side * setting.view.handedness * 0.8 * HALF_LENGTH * scale)
}

/// Paints it with its image in the water.
pub(super) fn build(setting: &mut Setting, share: f32, depth: f32) {
    let ((at, scale), mut atlas) = (site(setting, share, depth), Atlas::new(1));
    let sheet = || Canvas::new(vec2(-HALF_LENGTH, -72.0) * scale, vec2(HALF_LENGTH, 0.0) * scale);
    let moss = Noise::smooth(setting.seed);
    let stone = atlas.add(sheet().shade(|at| masonry(vec2(at.x, -at.y) / scale, scale, &moss)));
    let snow = atlas.add(sheet().shade(|at| {
        let above = -at.y - deck(at.x / scale) * scale;
        Ink::tone(1.0).faded((2.4 * scale - above.abs()).clamp(0.0, 1.0))
    }));
    let parts = [(Sprite::new(stone, at), false), (Sprite::new(snow, at), true)];
    setting.scenery.add(
        Stratum::Far,
        Mosaic::sprites(parts, &atlas.finish().into()),
        move |&is_snow, colors| {
            let light = colors.light;
            if is_snow {
                return Tint::flat(colors.snow.at(0.95), colors.year.snow);
            }
            let sun = 0.9 - 0.45 * light.low_sun.max(light.night);
            let [pale, dark] =
                [light.on(Rgb::hex(0xf0dcb8), sun), light.on(Rgb::hex(0x585868), 0.1)];
            Tint::new(
                colors.hazed(pale, at, DISTANCE, 0.0),
                colors.hazed(dark, at, DISTANCE, 0.0),
                1.0,
            )
        },
    );
    setting.scenery.reflect(at.y, 0.9, 0.62);
}

/// The height of the parapet.
fn deck(x: f32) -> f32 {
    22.0 + 42.0 * bell(x / 165.0)
}

/// `at` is in design units, with y upwards from the water.
fn masonry(at: Vec2, scale: f32, moss: &Noise) -> Ink {
    let outside = |shift: f32| {
        let gaps = ARCHES
            .iter()
            .map(|&(x, radius)| ((at - vec2(x + shift, 0.0)) * vec2(1.0, 1.06)).length() - radius);
        gaps.fold(f32::MAX, f32::min)
    };
    let (below_top, face) = (deck(at.x) - at.y, outside(0.0));
    // The far rim of each arch shows its underside.
    let cover = (below_top.min(face.max(outside(-9.0))) * scale + 0.5).clamp(0.0, 1.0);
    let course = (at.y / BLOCK.y).floor();
    let along = at.x / BLOCK.x + 0.5 * course;
    let block = Dice::of(course as u32, (along + 100.0) as usize).spread(0.1);
    let joint = smoothstep(0.22, 0.0, (at.y / BLOCK.y).fract()).max(smoothstep(
        0.1,
        0.0,
        along.rem_euclid(1.0),
    ));
    let wall = 0.72 + block - 0.16 * joint + 0.14 * moss.rough(at.x / 30.0, at.y / 22.0, 0.5);
    let ring = smoothstep(6.5, 5.5, face);
    let tone = lerp(wall, 0.9 + 0.08 * (0.9 * at.x).sin(), ring) - 0.22 * bell((face - 6.6) / 0.8);
    let tone =
        lerp(tone, 1.0, smoothstep(3.0, 2.2, below_top)) - 0.28 * bell((below_top - 4.0) / 1.2);
    let damp = lerp(0.55, 1.0, smoothstep(1.0, 11.0, at.y));
    Ink::tone(lerp(0.08, tone * damp, (face * scale + 0.5).clamp(0.0, 1.0))).faded(cover)
}
