//! A lighthouse, whose beam sweeps the sea at night.

use glam::{Affine2, Vec2, vec2};
use paint::{Draw, Frame, Group, Rgb, Sprite, Tint};
use raster::{Atlas, Canvas, Ink, Outline};

use crate::easing::{bell, phase, smoothstep};
use crate::land::farms::{self, lamplight};
use crate::land::scenery::Mover;
use crate::land::{Colors, Setting, Stratum};
use crate::mosaic::Mosaic;
use crate::sky::glow;
use crate::wind::Wind;

/// In design units: the height of its lamp, and the length and half-width of its beam.
const HEIGHT: f32 = 62.0;
const BEAM: Vec2 = vec2(620.0, 34.0);

const SWEEP_SECONDS: f32 = 26.0;

struct Beam {
    ray: Draw,
    flare: Draw,
    lamp: Vec2,
    strength: f32,
}

pub(super) fn build(setting: &mut Setting, at: Vec2, distance: f32) {
    let (view, mut atlas) = (setting.view, Atlas::new(1));
    farms::build(setting, &[at + vec2(26.0 * view.handedness, 0.0) * view.unit], 14.0, distance);
    let tower = atlas.add(tower(HEIGHT * view.unit));
    let flare = atlas.add(glow(46.0 * view.unit, 3.5));
    let ray = atlas.add(Canvas::new(vec2(0.0, -32.0), vec2(128.0, 32.0)).shade(|at| {
        let across = at.y / (1.5 + 0.12 * at.x);
        Ink(Rgb::WHITE, bell(across) * (1.0 - at.x / 128.0).powf(1.6))
    }));
    let texture = atlas.finish().into();
    let sprite = Sprite::new(tower, at).stretched(vec2(view.handedness, 1.0));
    setting.scenery.add(
        Stratum::Far,
        Mosaic::sprites([(sprite, ())], &texture),
        move |(), colors| {
            let white = colors.light.on(Rgb::WHITE, 0.95 - 0.4 * colors.light.night);
            let [white, black] =
                [white, Rgb::BLACK].map(|it| colors.hazed(it, at, 0.5 * distance, 0.0));
            Tint::new(white, black, 1.0)
        },
    );
    let ray = Sprite::new(ray, Vec2::ZERO)
        .stretched(BEAM * view.unit / vec2(128.0, 32.0) * vec2(-view.handedness, 1.0));
    setting.scenery.add_mover(Beam {
        ray: Draw::sprites([ray], &texture).dithered(),
        flare: Draw::sprites([Sprite::new(flare, Vec2::ZERO)], &texture),
        lamp: at - Vec2::Y * HEIGHT * view.unit,
        strength: 0.0,
    });
}

/// In its daylight colours, lit from the left.
fn tower(height: f32) -> Canvas {
    let mut canvas = Canvas::around(1.3 * height + 2.0);
    canvas.transform = Affine2::from_scale(Vec2::splat(height));
    let mut drum = |(low, wide): (f32, f32), (high, narrow): (f32, f32), color: u32| {
        let sides = Outline::from((-wide, -low))
            .line((-narrow, -high))
            .line((narrow, -high))
            .line((wide, -low));
        let inks = [Rgb::WHITE, Rgb::WHITE, Rgb::hex(0xa8b4d0), Rgb::hex(0x909cc0)]
            .map(|it| Ink(it * Rgb::hex(color), 1.0));
        canvas.fill_graded(&sides, (-wide, 0.0), (wide, 0.0), &inks);
    };
    let level = |rise: f32| (rise, 0.135 - 0.055 * rise);
    drum(level(-0.03), level(0.9), 0xffffff);
    drum(level(0.2), level(0.38), 0xe04030);
    drum(level(0.56), level(0.74), 0xe04030);
    drum((0.88, 0.12), (0.93, 0.13), 0x384050);
    drum((0.93, 0.07), (1.07, 0.07), 0xffe8a0);
    drum((1.06, 0.1), (1.19, 0.0), 0xc03428);
    canvas
}

impl Mover for Beam {
    fn relight(&mut self, colors: &Colors) {
        self.strength = lamplight(colors);
        self.ray.relight([Tint::glow(Rgb::hex(0xfff0c0), 0.5)]);
        self.flare.relight([Tint::glow(Rgb::hex(0xffe8b0), 1.0)]);
    }

    fn draw(&self, frame: &mut Frame, wind: &Wind) {
        if self.strength == 0.0 {
            return;
        }
        let (towards_viewer, out_to_sea) = phase(wind.time, 1.0 / SWEEP_SECONDS).sin_cos();
        // It is screened on the landward side.
        let opacity = self.strength * smoothstep(-0.5, 0.2, out_to_sea);
        let swept = Affine2::from_scale_angle_translation(vec2(out_to_sea, 1.0), 0.0, self.lamp);
        frame.add_in(&self.ray, Group::new(swept, opacity));
        let size = 0.75 + 0.45 * smoothstep(0.6, 1.0, towards_viewer);
        frame.add_in(&self.flare, Group::magnified(size, self.lamp, self.strength));
    }
}
