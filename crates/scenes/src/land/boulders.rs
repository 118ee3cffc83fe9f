//! Rocks that stand on the knoll.

use std::f32::consts::PI;

use glam::{Vec2, vec2};
use paint::{Rgb, Sprite, Tint};
use raster::{Atlas, Canvas, Ink};

use super::{Setting, Stratum};
use crate::chance::{Dice, Noise};
use crate::easing::{lerp, smoothstep};
use crate::mosaic::Mosaic;

#[derive(Clone, Copy)]
enum Part {
    Shadow,
    Stone,
    Snow,
}

/// Each is at its foot, with its half-width in pixels. `color` is the stone's by daylight.
pub(super) fn strew(setting: &mut Setting, mut rocks: Vec<(Vec2, f32)>, color: Rgb) {
    let (mut dice, view) = (setting.dice("stone"), setting.view);
    let (mut atlas, mut pieces) = (Atlas::new((1024.0 * view.unit) as u32), Vec::new());
    rocks.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    for (at, width) in rocks {
        let size = vec2(1.0, dice.within(0.62..0.95)) * width;
        let boulder = Boulder::new(size, &mut dice);
        let pool = size * vec2(1.35, 0.3);
        let shadow = Canvas::new(-pool, pool)
            .shade(|at| Ink(Rgb::WHITE, smoothstep(1.0, 0.45, (at / pool).length())));
        let snow = (setting.day.year.snow > 0.3).then(|| (Part::Snow, boulder.paint(true)));
        for (part, canvas) in
            [(Part::Shadow, shadow), (Part::Stone, boulder.paint(false))].into_iter().chain(snow)
        {
            pieces.push((
                Sprite::new(atlas.add(canvas), at).stretched(vec2(view.handedness, 1.0)),
                part,
            ));
        }
        setting.knoll.rocks.push((at, size));
    }
    let mosaic = Mosaic::sprites(pieces, &atlas.finish().into());
    setting.scenery.add(Stratum::Near, mosaic, move |part, colors| {
        let light = colors.light;
        let sun = lerp(0.7, 1.0, colors.sunlit()[usize::from(view.handedness < 0.0)])
            * (1.0 - 0.4 * light.night);
        match part {
            Part::Shadow => {
                Tint::flat(colors.meadow.at(0.0).mix(colors.snow.at(0.0), colors.year.snow), 0.6)
            }
            Part::Stone => {
                Tint::new(light.on(color, sun), light.on(color * Rgb::hex(0x90a0c0), 0.05), 1.0)
            }
            Part::Snow => Tint::new(colors.snow.at(sun), colors.snow.at(0.2), 1.0),
        }
    });
}

/// A lump cut by planes, lit from the upper left.
struct Boulder {
    size: Vec2,
    /// Each plane's normal and its distance from the middle.
    planes: Vec<(glam::Vec3, f32)>,
    noise: Noise,
}

impl Boulder {
    fn new(size: Vec2, dice: &mut Dice) -> Self {
        let plane = |index: usize| {
            // Two rings of them: round the outline, and across the face.
            let (count, forward) = if index < 8 { (7.0, 0.12..0.5) } else { (3.4, 0.7..2.0) };
            let angle = -PI * ((index % 8) as f32 + dice.spread(0.35)) / count;
            (
                Vec2::from_angle(angle).extend(dice.within(forward)).normalize(),
                dice.within(0.7..0.9),
            )
        };
        Self { size, planes: (0..14).map(plane).collect(), noise: Noise::smooth(dice.seed()) }
    }

    fn paint(&self, is_snow: bool) -> Canvas {
        let Self { size, planes, noise } = self;
        Canvas::new(-1.3 * *size, vec2(1.3, 0.2) * *size).shade(|at| {
            let rough = noise.rough(3.0 * at.x / size.x, 3.0 * at.y / size.x, 0.6);
            let point = at / *size + 0.035 * rough;
            let depth = |(normal, reach): &(glam::Vec3, f32)| {
                (reach - normal.truncate().dot(point)) / normal.z
            };
            let front = planes.iter().map(depth).fold(f32::MAX, f32::min);
            // Planes that nearly meet share their light, which wears the edges.
            let weight = |plane| smoothstep(0.035, 0.0, depth(plane) - front);
            let normal =
                planes.iter().map(|it| it.0 * weight(it)).sum::<glam::Vec3>().normalize_or_zero();
            let turf = 0.1 * (1.0 - point.x * point.x)
                + 0.05 * noise.at(26.0 * at.x / size.x.max(30.0), 0.0);
            let cover = (0.3 * front * size.x).clamp(0.0, 1.0)
                * ((turf - point.y) * size.y / 2.0).clamp(0.0, 1.0);
            let lit = normal.dot(glam::vec3(-0.6, -0.72, 0.35));
            if is_snow {
                let lies = smoothstep(0.0, 0.06, -0.5 * normal.y - point.y + 0.2 * rough - 0.78);
                return Ink::tone(0.4 + 0.7 * lit).faded(cover * lies);
            }
            let lichen =
                smoothstep(0.25, 0.4, noise.rough(7.0 * point.x + 30.0, 6.0 * point.y, 0.7));
            let crack = smoothstep(
                0.035,
                0.0,
                noise.rough(1.4 * point.x + 0.7 * point.y, 0.8 * point.y + 9.0, 0.4).abs(),
            );
            let tone =
                smoothstep(-0.15, 0.9, lit) * lerp(0.6, 1.0, smoothstep(0.1, -0.45, point.y));
            Ink::tone(0.88 * tone + 0.09 * rough + 0.12 * lichen - 0.3 * crack).faded(cover)
        })
    }
}
