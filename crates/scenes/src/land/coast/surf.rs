//! Slow lines of surf, which gather, roll towards the shore and fade.

use std::f32::consts::PI;

use glam::{Vec2, vec2};
use paint::{Draw, Frame, Group, Rgb, Sprite, Tint};
use raster::{Atlas, Canvas, Ink};

use crate::chance::{Dice, Noise};
use crate::easing::{lerp, smoothstep};
use crate::land::scenery::Mover;
use crate::land::{Colors, Setting};
use crate::wind::Wind;

/// The half-axes of the nearest line, in design units.
const LINE: Vec2 = vec2(190.0, 13.0);
const LINES: usize = 11;

const ROLL_SECONDS: f64 = 17.0;

struct Surf {
    draw: Draw,
    /// Each line's way, and how far along it is at first.
    rolls: Vec<(Vec2, f64)>,
}

pub(super) fn roll(setting: &mut Setting) {
    let (view, mut dice, mut atlas) = (setting.view, setting.dice("surf"), Atlas::new(1));
    let stamps = [(); 3].map(|()| atlas.add(foam(LINE * view.unit, &mut dice)));
    let (mut sprites, mut rolls) = (Vec::new(), Vec::new());
    for index in 0..LINES {
        let nearness = index as f32 / (LINES - 1) as f32;
        let (size, row) =
            (lerp(0.5, 1.0, nearness), view.row(lerp(140.0, 300.0, nearness.powf(1.3))));
        let way = vec2(34.0 * view.handedness, 9.0) * size * view.unit;
        // They are drawn over the cached land, so each must stay clear of the knoll.
        let is_afloat = |at: &Vec2| {
            let end = *at + way + vec2(view.handedness, 2.2) * LINE * size * view.unit;
            end.y < setting.knoll.rows(end.x).start - 40.0 * view.unit
        };
        let first = dice.within(0.0..0.45);
        let places = (0..9).map(|step| vec2(view.column(first - 0.05 * step as f32), row));
        if let Some(at) = places.into_iter().find(is_afloat) {
            let sprite =
                Sprite::new(dice.pick(&stamps), at).stretched(vec2(dice.sign(), 1.0) * size);
            sprites.push(sprite.turned(-0.035 * view.handedness).in_group(rolls.len()));
            rolls.push((way, (0.382 * index as f64 + 0.4).fract()));
        }
    }
    setting.scenery.add_mover(Surf { draw: Draw::sprites(sprites, &atlas.finish().into()), rolls });
}

/// A white crest with lace trailing behind it, and a dark trough before it.
fn foam(size: Vec2, dice: &mut Dice) -> Canvas {
    let noise = Noise::smooth(dice.seed());
    Canvas::new(-size, size).shade(|at| {
        let Vec2 { x, y } = at / size;
        let strength = (1.0 - x * x).max(0.0) * (0.75 + 0.35 * noise.at(3.0 * x, 8.0));
        let behind = 0.3 + 0.28 * noise.rough(2.6 * x, 0.0, 0.45) - y;
        let lace = noise.rough(13.0 * x, 5.0 * y, 0.6);
        let white = smoothstep(0.0, 0.07, behind)
            * smoothstep(0.0, 0.3, strength * (1.0 + 0.7 * lace) - 1.15 * behind - 0.12);
        let trough = 0.3 * strength * smoothstep(-0.42, 0.0, behind) * smoothstep(0.1, 0.0, behind);
        Ink(Rgb::WHITE * (white / (white + trough).max(1e-3)), (white + trough).min(1.0))
    })
}

impl Mover for Surf {
    fn relight(&mut self, colors: &Colors) {
        let light = colors.light;
        let white = colors.snow.at(0.95 - 0.3 * light.night - 0.15 * light.low_sun);
        self.draw.relight_evenly(Tint::new(white, light.on(Rgb::hex(0x085070), 0.5), 0.9));
    }

    fn draw(&self, frame: &mut Frame, wind: &Wind) {
        let first = frame.add_groups(self.rolls.iter().map(|&(way, start)| {
            let rolled = (wind.time / ROLL_SECONDS + start).fract() as f32;
            Group::moved(
                way * rolled,
                (PI * rolled).sin().max(0.0).sqrt()
                    * smoothstep(0.0, 0.2, rolled.min(1.0 - rolled)),
            )
        }));
        frame.add(&self.draw, first);
    }
}
