//! The shadows of fair-weather clouds, which drift over the land.

use glam::{Vec2, vec2};
use paint::{Draw, Frame, Group, Rgb, Sprite, Tint};
use raster::{Atlas, Canvas, Ink};

use super::scenery::Mover;
use super::{Colors, Setting};
use crate::chance::Noise;
use crate::easing::smoothstep;
use crate::sky::Outlook;
use crate::wind::Wind;

/// In texels.
const STAMP: Vec2 = vec2(128.0, 24.0);

/// Design units a second, for each unit of a shadow's width.
const DRIFT: f32 = 0.008;

struct Shadow {
    draw: Draw,
    start: Vec2,
    half_width: f32,
    span: f32,
    strength: f32,
}

/// `rows` are the depths that they cross, and how wide each is there in design units.
pub(super) fn cast(setting: &mut Setting, rows: &[(f32, f32)]) {
    let (view, outlook) = (setting.view, Outlook::of(setting.day, setting.seed));
    let (mut dice, noise) = (setting.dice("shadows"), Noise::smooth(outlook.seed));
    let mut atlas = Atlas::new(1);
    let stamp = atlas.add(Canvas::new(-STAMP, STAMP).shade(|at| {
        let edge = (at / STAMP).length() + 0.2 * noise.rough(at.x / 50.0, at.y / 9.0, 0.4);
        Ink(Rgb::WHITE, smoothstep(0.85, 0.45, edge))
    }));
    let texture = atlas.finish().into();
    for &(depth, width) in rows.iter().filter(|_| outlook.casts_shadows()) {
        let size = vec2(0.5, 0.035) * width * view.unit;
        setting.scenery.add_mover(Shadow {
            draw: Draw::sprites([Sprite::new(stamp, Vec2::ZERO).stretched(size / STAMP)], &texture),
            start: vec2(dice.unit() * view.size.x, view.row(depth)),
            half_width: size.x,
            span: view.size.x + 2.0 * size.x,
            strength: 0.0,
        });
    }
}

impl Mover for Shadow {
    fn relight(&mut self, colors: &Colors) {
        let light = colors.light;
        self.strength =
            smoothstep(6.0, 16.0, light.heavens.elevation) * light.clarity * light.heavens.gathered;
        let shade = light
            .palette
            .leaf
            .at(0.05)
            .mix(light.palette.sky.at(1.0), 0.3 + 0.6 * colors.year.snow);
        self.draw.relight([Tint::flat(shade, 0.22)]);
    }

    fn draw(&self, frame: &mut Frame, wind: &Wind) {
        if self.strength > 0.0 {
            let travelled = f64::from(2.0 * DRIFT * self.half_width) * wind.time;
            let x = (f64::from(self.start.x + self.half_width) + travelled) % f64::from(self.span);
            let at = self.start.with_x(x as f32 - self.half_width);
            frame.add_in(&self.draw, Group::moved(at, self.strength));
        }
    }
}
