//! The Milky Way and the aurora: faint sheets of light, painted into the cached sky.

use glam::{Vec2, vec2};
use paint::{Draw, Frame, Rgb, Sprite, Tint};
use raster::{Atlas, Canvas, Ink};

use super::{Light, Outlook};
use crate::chance::Noise;
use crate::easing::{bell, smoothstep};
use crate::view::View;

/// In texels. They are stretched over the whole sky.
const SHEET: Vec2 = vec2(640.0, 256.0);

pub(super) struct NightLights {
    milky_way: Option<(Draw, f32)>,
    aurora: Option<Draw>,
}

/// The share of the way from the open edge at which the Milky Way crosses a height, 0 being the top.
pub(super) fn milky_way_at(down: f32) -> f32 {
    0.62 - 0.42 * down
}

impl NightLights {
    pub fn new(view: &View, outlook: &Outlook) -> Self {
        let (noise, wide) = (Noise::smooth(outlook.seed), view.breadth() / 1920.0);
        let dust = Noise::smooth(11);
        let band = |at: Vec2| {
            let across = (at.x - milky_way_at(at.y)) * wide;
            let clouds = dust.rough(16.0 * at.x * wide, 7.0 * at.y, 0.65);
            let rift = bell((across - 0.012 + 0.035 * clouds) / 0.02);
            let core = bell(across / 0.06) * (0.75 + 0.5 * clouds) * (1.0 - 0.75 * rift);
            let color = Rgb::hex(0x6878e0).mix(Rgb::hex(0xffe4d8), core);
            Ink(color, (0.7 * core + 0.36 * bell(across / 0.14)) * smoothstep(1.0, 0.55, at.y))
        };
        let curtains = |at: Vec2| {
            let x = at.x * wide;
            let curtain = |row: f32, lane: f32| {
                let above = row + 0.16 * noise.rough(2.6 * x, lane, 0.35) - 0.14 * at.x - at.y;
                let rays = 0.7 + 0.3 * noise.rough(42.0 * (x + 0.1 * above), lane, 0.6);
                let strength = smoothstep(-0.6, 0.5, noise.at(2.4 * x, lane + 9.0));
                let glow = smoothstep(-0.03, 0.02, above) * (-above.max(0.0) / (0.2 * rays)).exp();
                let color =
                    Rgb::hex(0x50f0a0).mix(Rgb::hex(0xa060f0), smoothstep(0.05, 0.36, above));
                color.0 * glow * rays * strength
            };
            let light = curtain(0.62, 0.0) + 0.6 * curtain(0.42, 20.0);
            let strength = light.max_element().max(1e-4);
            Ink(Rgb(light / strength), strength)
        };
        Self {
            milky_way: (outlook.milky_way > 0.0).then(|| (sheet(view, band), outlook.milky_way)),
            aurora: outlook.has_aurora.then(|| sheet(view, curtains)),
        }
    }

    pub fn paint(&mut self, frame: &mut Frame, light: &Light) {
        let darkness = smoothstep(0.55, 1.0, light.night) * light.clarity;
        let milky_way = self.milky_way.as_mut().map(|(draw, strength)| (draw, 0.42 * *strength));
        let aurora = self.aurora.as_mut().map(|draw| (draw, 0.6 * light.heavens.gathered));
        for (draw, strength) in milky_way.into_iter().chain(aurora) {
            draw.relight([Tint::glow(Rgb::WHITE, strength * darkness)]);
            frame.add(draw, 0);
        }
    }
}

/// `ink_at` is told the share of the way from the open edge, and of the way down to the horizon.
fn sheet(view: &View, ink_at: impl Fn(Vec2) -> Ink + Sync) -> Draw {
    let mut atlas = Atlas::new(1);
    let stamp =
        atlas.add(Canvas::new(Vec2::splat(-2.0), SHEET + 2.0).shade(|at| ink_at(at / SHEET)));
    let sprite = Sprite::new(stamp, vec2(view.column(0.0), 0.0))
        .stretched(vec2(view.size.x * view.handedness, view.horizon) / SHEET);
    Draw::sprites([sprite], &atlas.finish().into()).dithered()
}
