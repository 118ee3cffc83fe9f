//! The light of one moment: its colours, and where it comes from.

use glam::{Vec2, Vec3, vec2, vec3};
use paint::{Ramp, Rgb};

use super::script::Palette;
use super::{Heavens, Outlook, moon};
use crate::easing::{bell, lerp, smoothstep};
use crate::scene::Change;
use crate::view::View;

/// How far the sun moves between relights, in degrees. At dusk that is about one 8-bit step.
const RELIGHT_DEGREES: f32 = 0.07;

/// How much of each kind of bad weather there is, 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Air {
    pub rain: f32,
    pub mist: f32,
}

pub(crate) struct Light {
    pub heavens: Heavens,
    pub air: Air,
    pub palette: Palette,
    /// Unit vector towards the sun or the moon: x right, y down, z towards the viewer.
    pub direction: Vec3,
    /// How strong cast shadows are, 0 to 1.
    pub contrast: f32,
    /// 0 by day, 1 once the stars are out.
    pub night: f32,
    /// 1 while the sun is near the horizon.
    pub low_sun: f32,
    /// 0 when weather hides the sun, moon and stars.
    pub clarity: f32,
    pub sun_at: Vec2,
    pub moon_at: Vec2,
    view: View,
}

impl Light {
    pub fn new(heavens: Heavens, air: Air, outlook: &Outlook, view: &View) -> Self {
        let Heavens { elevation, east, .. } = heavens;
        let clear = outlook.palette(elevation, east, heavens.gathered);
        let wet = clear.blend(&clear.overcast(), air.rain);
        let night = smoothstep(-4.0, -13.0, elevation);
        let clarity = (1.0 - air.rain) * (1.0 - air.mist);

        // Even at noon the light comes a little from the open side, which models forms better.
        let height = elevation.to_radians().sin().max(0.0);
        let from_sun = vec3(east - 0.5 * (1.0 - east.abs()), -0.3 - height, 0.15 + 0.3 * height);
        let direction =
            from_sun.lerp(vec3(-0.7, -0.75, 0.15), night).lerp(Vec3::NEG_Y, 0.7 * (1.0 - clarity));
        let moonlight = lerp(0.45, 0.8, moon::fullness(heavens.moon));
        let twilight = bell((elevation + 6.0) / 4.5);

        let rise = (15.0 + 0.08 * elevation.max(0.0)) * view.unit * elevation
            + (view.horizon - 755.0 * view.unit) * height;
        Self {
            heavens,
            air,
            palette: wet.blend(&wet.misty(), air.mist),
            direction: (direction * vec3(view.handedness, 1.0, 1.0)).normalize(),
            contrast: lerp(1.0, moonlight, night)
                * (1.0 - 0.65 * twilight)
                * lerp(0.3, 1.0, clarity),
            night,
            low_sun: smoothstep(20.0, 4.0, elevation) * smoothstep(-13.0, -2.0, elevation),
            clarity,
            sun_at: vec2(view.column(0.5 + 0.385 * east), view.horizon - 52.0 * view.unit - rise),
            // The moon keeps to the open side all night, where the crown cannot hide it.
            moon_at: vec2(
                view.column(0.2 - 0.09 * east),
                view.horizon * (0.17 + 0.16 * east * east),
            ),
            view: *view,
        }
    }

    /// Whether it is still near enough to the truth not to be worked out again.
    pub fn is_current(&self, heavens: &Heavens, air: Air) -> bool {
        self.air == air
            && self.heavens.degrees_from(heavens) < RELIGHT_DEGREES
            && (self.heavens.moon - heavens.moon).abs() < 0.02
            && (self.heavens.gathered - heavens.gathered).abs() < 0.004
    }

    /// It is a cut if the sun has jumped, as it does after sleep.
    pub fn change_to(&self, heavens: &Heavens) -> Change {
        if self.heavens.degrees_from(heavens) > 0.5 { Change::Cut } else { Change::Eased }
    }

    /// The colour of a surface that gets this share of the direct light.
    pub fn on(&self, surface: Rgb, exposure: f32) -> Rgb {
        // Fog leaves little colour even in flowers.
        let surface = if self.air.mist > 0.0 {
            surface.shift(0.0, 1.0 - 0.72 * self.air.mist)
        } else {
            surface
        };
        surface * self.palette.fill.mix(self.palette.key, exposure)
    }

    /// Daylight colours, from shade to full light, as they look now.
    pub fn on_ramp(&self, daylit: &Ramp) -> Ramp {
        Ramp::from_fn(|tone| self.on(daylit.at(tone), lerp(0.45, 1.0, tone)))
    }

    /// From its blue shadows to full light.
    pub fn snow(&self) -> Ramp {
        const SNOW: Ramp = Ramp::hex([0x7c9ce0, 0x9cb8ec, 0xc4d6f4, 0xe8f0fc, 0xffffff]);
        Ramp::from_fn(|tone| {
            let lit = self.on(SNOW.at(tone), lerp(0.55, 1.0, tone) - 0.3 * self.night);
            // It keeps less of a low sun's gold than other things do, or it would pass for sand.
            let white = lit
                .mix(SNOW.at(tone) * lit.0.max_element(), 0.55 * (1.0 - self.night) * self.clarity);
            // Shaded snow is lit by the sky alone.
            white.mix(self.palette.sky.at(0.75), 0.3 * (1.0 - tone))
        })
    }

    /// How much of the sun's glow reaches a point of the sky or the distance, 0 to 1.
    pub fn glow_at(&self, at: Vec2) -> f32 {
        let source = self.sun_at.with_y(self.sun_at.y.min(self.view.horizon));
        let offset = (at - source) / self.view.unit;
        let along_horizon = bell(offset.x / 900.0) * bell(offset.y / 210.0) * self.low_sun;
        let around_sun =
            (-offset.length() / 190.0).exp() * smoothstep(-7.0, 0.0, self.heavens.elevation);
        (0.5 * along_horizon + 0.62 * around_sun).min(1.0)
    }

    pub fn moon_glow_at(&self, at: Vec2) -> f32 {
        let halo = (-at.distance(self.moon_at) / (170.0 * self.view.unit)).exp();
        halo * self.night * self.clarity * lerp(0.15, 1.0, moon::fullness(self.heavens.moon))
    }

    pub fn sky_at(&self, at: Vec2) -> Rgb {
        let height = (1.0 - at.y / self.view.horizon.max(1.0)).clamp(0.0, 1.0);
        // Away from a low sun, the cool colours come further down.
        let away =
            self.low_sun * smoothstep(0.1, 1.0, (at.x - self.sun_at.x).abs() / self.view.size.x);
        let position = lerp(height.powf(0.82), 1.0, 0.2 * away);
        // Three samples round off the ramp's corners, which would show as bright lines.
        let samples = [-0.07, 0.0, 0.07].map(|offset| self.palette.sky.at(position + offset).0);
        let sky = Rgb(samples.iter().sum::<Vec3>() / 3.0);
        sky.mix(self.palette.glow, self.glow_at(at))
            .mix(Rgb::hex(0x8fb0dc), 0.5 * self.moon_glow_at(at))
    }
}
