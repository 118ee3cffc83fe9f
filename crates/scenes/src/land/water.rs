//! A sheet of water from edge to edge, which land is then painted over.

use std::ops::Range;

use glam::{Vec2, vec2};
use paint::{Rgb, Sprite, Tint};
use raster::{Atlas, Canvas, Ink, Outline};

use super::{Colors, Setting, Stratum};
use crate::easing::{bell, lerp, smoothstep};
use crate::mosaic::Mosaic;
use crate::view::View;

#[derive(Clone)]
pub(super) struct Water {
    /// As [`View::row`] counts them.
    pub depths: Range<f32>,
    /// Its own colour by daylight, and how much of that shows at its far edge and its near one.
    pub body: (Rgb, [f32; 2]),
    /// How far up the sky its near edge mirrors, 0 to 1.
    pub reach: f32,
    /// How much larger ripples are at its near edge, and how many there are to a design unit of width.
    pub ripples: (f32, f32),
    /// How plainly they show.
    pub chop: f32,
    /// How much of it is ice when there is snow.
    pub freezes: f32,
}

impl Water {
    fn nearness(&self, view: &View, at: Vec2) -> f32 {
        let (far, near) = (view.row(self.depths.start), view.row(self.depths.end));
        ((at.y - far) / (near - far)).clamp(0.0, 1.0)
    }

    fn color(&self, view: &View, at: Vec2, colors: &Colors) -> Rgb {
        let (light, nearness) = (colors.light, self.nearness(view, at));
        let sky = light.sky_at(at.with_y(view.horizon * (0.95 - self.reach * nearness.powf(0.7))));
        let own = light.on(self.body.0, 0.85 - 0.6 * light.low_sun.max(light.night));
        // Under a low sun it is mostly a mirror.
        let share = lerp(self.body.1[0], self.body.1[1], nearness.sqrt());
        let water = sky.mix(own, share * (1.0 - light.low_sun * lerp(0.85, 0.3, nearness)));
        // Breezes darken it in long streaks.
        let streak = (at.x / (310.0 * view.unit) + 31.0 * nearness.sqrt()).sin()
            * (at.x / (530.0 * view.unit) - 17.0 * nearness).sin();
        let water = (water * (1.0 + 0.12 * self.chop * streak))
            .mix(light.palette.haze, light.air.mist * (1.0 - 0.6 * nearness));
        water.mix(colors.snow.at(0.4), 0.6 * self.freezes * colors.year.snow)
    }

    pub fn pour(&self, setting: &mut Setting) {
        let (view, water) = (setting.view, self.clone());
        let depth =
            |row: usize| lerp(self.depths.start, self.depths.end, (row as f32 / 28.0).powf(1.5));
        // A bank is cut off at the floor of its waterline, so the water must not begin below that.
        let wash = Mosaic::wash(&view, (0..=28).map(|row| view.row(depth(row)).floor()));
        setting.scenery.add(Stratum::Far, wash, move |&at, colors| {
            Tint::flat(water.color(&view, at, colors), 1.0)
        });
    }

    /// Painted over whatever is mirrored in it. They glitter under a low sun and under the moon.
    pub fn ripple(&self, setting: &mut Setting) {
        let (view, water, mut dice) = (setting.view, self.clone(), setting.dice("ripples"));
        let (largest, density) = self.ripples;
        let size = vec2(20.0, 0.75) * view.unit * largest;
        let (mut atlas, mut streak) = (Atlas::new(1), Canvas::new(-size - 2.0, size + 2.0));
        let lens = Outline::from((-size.x, 0.0)).curve((0.0, -2.0 * size.y), (size.x, 0.0));
        streak.fill(&lens.curve((0.0, 1.4 * size.y), (-size.x, 0.0)), Ink::tone(1.0));
        let streak = atlas.add(streak);
        let ripple = |_| {
            // More lie on the open side, where the sun and the moon make their paths.
            let share = if dice.chance(0.5) { dice.within(0.04..0.36) } else { dice.unit() };
            let nearness = dice.unit().powf(1.0 + 0.4 * largest.ln_1p());
            let depth = lerp(self.depths.start + 1.0, self.depths.end, nearness);
            let at = vec2(view.column(share), view.row(depth));
            let size = vec2(dice.within(0.25..1.2), 1.0) * lerp(0.6 / largest, 1.0, nearness);
            let weight = if (0.04..0.36).contains(&share) { 0.45 } else { 1.0 };
            (Sprite::new(streak, at).stretched(size), (at, dice.spread(1.0), weight))
        };
        let ripples: Vec<_> = (0..(density * view.breadth()) as usize).map(ripple).collect();
        let mosaic = Mosaic::sprites(ripples, &atlas.finish().into());
        setting.scenery.add(Stratum::Far, mosaic, move |&(at, tilt, weight), colors| {
            let (light, nearness) = (colors.light, water.nearness(&view, at));
            let width =
                lerp(26.0, 40.0 + 26.0 * largest, nearness) * view.unit * (1.0 + 0.5 * tilt);
            let under = |source: Vec2| bell((at.x - source.x) / width);
            let sun = under(light.sun_at)
                * light.low_sun
                * smoothstep(-3.0, 0.0, light.heavens.elevation);
            let moon = under(light.moon_at) * 0.85 * light.moon_glow_at(light.moon_at);
            let glitter = (sun + moon) * light.clarity;
            let own = water.color(&view, at, colors);
            let facet =
                if tilt > 0.0 { own.mix(light.palette.sky.at(0.05), 0.6) } else { own * 0.78 };
            let glint = Rgb::hex(0xfff8e4).mix(light.palette.glow, 0.4 * light.low_sun);
            Tint::flat(
                facet.mix(glint, (1.6 * glitter).min(1.0)),
                (water.chop * weight + glitter).min(1.0),
            )
        });
    }
}
