//! What lies behind the forest: the shared sky and a volcano, at the size of the art's pixels.

use glam::{UVec2, Vec2, vec2};
use paint::{Draw, Frame, Group, Layer, Rgb, Sprite, Tint};
use raster::{Atlas, Canvas, Ink};

use crate::chance::Noise;
use crate::easing::smoothstep;
use crate::sky::{Clouds, Dome, Light, Outlook};
use crate::view::View;

/// How often the clouds are moved on, in seconds. They cross a pixel no faster.
const CLOUD_SECONDS: f64 = 0.5;

pub(super) struct Distance {
    view: View,
    bottom: f32,
    dome: Dome,
    clouds: Clouds,
    mountains: Draw,
    /// With the time that it shows.
    layer: Option<(f64, Draw)>,
}

impl Distance {
    /// The forest hides all from the row `bottom` down.
    pub fn new(view: &View, bottom: f32, seed: u32) -> Self {
        let mut atlas = Atlas::new(1);
        let stamps =
            [volcano(view, seed), ridge(view, bottom, seed)].map(|canvas| atlas.add(canvas));
        let sprites = stamps.map(|stamp| Sprite::new(stamp, vec2(0.0, view.horizon.round())));
        let mountains = Draw::sprites(sprites, &atlas.finish().into());
        Self {
            view: *view,
            bottom,
            dome: Dome::new(view, bottom, seed, &Outlook::default()),
            clouds: Clouds::new(view, &Outlook { seed, ..Outlook::default() }),
            mountains,
            layer: None,
        }
    }

    pub fn relight(&mut self, light: &Light, time: f64) {
        self.dome.relight(light, &self.clouds);
        self.clouds.relight(light, time);
        let (palette, mist) = (&light.palette, light.palette.sky.at(0.1));
        let snow = light.on(Rgb::WHITE, 1.0).mix(palette.cloud_top, 0.6);
        self.mountains.relight([
            Tint::new(
                snow,
                palette.haze.mix(palette.sky.at(0.6), 0.3) * 0.9,
                1.0 - 0.9 * light.air.mist,
            ),
            Tint::new(mist, palette.haze, 1.0),
        ]);
        self.layer = None;
    }

    pub fn advance(&mut self, time: f64) {
        self.layer.take_if(|(shown, _)| time - *shown >= CLOUD_SECONDS);
        self.layer.get_or_insert_with(|| {
            let mut frame = Frame::default();
            self.dome.draw(&mut frame, time);
            self.clouds.draw(&mut frame, time);
            frame.add(&self.mountains, 0);
            let size = vec2(self.view.size.x, self.bottom.ceil()).as_uvec2().max(UVec2::ONE);
            let mut draw = Layer { origin: UVec2::ZERO, size, frame }.into_draw();
            draw.style.opaque = true;
            (time, draw)
        });
    }

    pub fn draw(&self, frame: &mut Frame, group: Group) {
        if let Some((_, draw)) = &self.layer {
            frame.add_in(draw, group);
        }
    }
}

/// A snow-capped cone in four flat tones. Rows count from the horizon.
fn volcano(view: &View, seed: u32) -> Canvas {
    let (noise, height, middle) = (Noise::smooth(seed), 400.0 * view.unit, 0.66 * view.size.x);
    Canvas::new(vec2(0.0, -height), vec2(view.size.x, 1.0)).shade(|at| {
        let (x, rise) = ((at.x - middle) / height, -at.y / height);
        let profile =
            (1.08 * (-x.abs() / 0.95).exp()).min(0.97) + 0.014 * noise.rough(9.0 * x, 0.0, 0.6);
        // Gullies fan out from the summit.
        let fan = x / (1.25 - rise);
        let gully = noise.rough(4.5 * fan + 0.25 * noise.at(6.0 * x, 9.0 * rise), 1.5 * rise, 0.55);
        let is_lit = fan + 0.75 * gully < 0.12;
        let is_snow = rise + 0.2 * gully * smoothstep(0.95, 0.6, rise) > 0.56;
        let tone = [[0.0, 0.16], [0.55, 1.0]][usize::from(is_snow)][usize::from(is_lit)];
        Ink::tone(tone).faded(f32::from(rise < profile))
    })
}

/// Wooded foothills that sink into mist.
fn ridge(view: &View, bottom: f32, seed: u32) -> Canvas {
    let (noise, height) = (Noise::smooth(!seed), 95.0 * view.unit);
    Canvas::new(Vec2::NEG_Y * height, vec2(view.size.x, bottom - view.horizon + 2.0)).shade(|at| {
        let crest =
            0.5 + 0.42 * noise.rough(at.x / height / 4.0, 0.0, 0.45) + 0.035 * noise.at(at.x, 5.0);
        let steps = (6.0 * smoothstep(-0.6, 0.5, at.y / height)
            + 0.4 * ((at.x + at.y) % 2.0).abs())
        .floor();
        Ink::tone(0.12 * steps).faded(f32::from(-at.y < crest * height))
    })
}
