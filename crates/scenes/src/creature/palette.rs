//! The creature's colours. Hue shows the colour channel and nothing else, and lightness shows age.

use glam::Vec3;
use growth::Step;
use paint::Rgb;

use crate::easing::{along, lerp};

/// The water in the middle of the frame, and at its rim.
pub(super) const SHALLOW: Rgb = Rgb::hex(0x0b192d);
pub(super) const DEEP: Rgb = Rgb::hex(0x040812);

pub(super) const GLOW: Rgb = Rgb::hex(0xffaa50);
pub(super) const EMBER: Rgb = Rgb::hex(0xfff3d6);
pub(super) const BUD: Rgb = Rgb::hex(0xd8fff4);
pub(super) const WITHERED: Rgb = Rgb::hex(0xa08262);
pub(super) const LETTERING: Rgb = Rgb::hex(0xd9d6c6);

/// Degrees along the colour channel: sea green, through azure and violet, to coral.
const HUES: [(f32, f32); 6] =
    [(0.0, 172.0), (0.25, 192.0), (0.6, 218.0), (0.8, 256.0), (0.92, 325.0), (1.0, 372.0)];

const SATURATION: f32 = 0.5;

/// Of the oldest growth and of the youngest.
const LIGHTNESS: (f32, f32) = (0.4, 0.68);
const SHOCK_LIGHTNESS: f32 = 0.12;

/// What each channel adds to the brightness that the eye sees.
const LUMA: Vec3 = Vec3::new(0.25, 0.65, 0.1);

#[derive(Clone, Copy, Debug)]
pub(super) struct Pigment {
    hue: f32,
    saturation: f32,
    lightness: f32,
}

impl Pigment {
    pub fn new(colour: f32, youth: f32) -> Self {
        let lightness = lerp(LIGHTNESS.0, LIGHTNESS.1, youth);
        Self { hue: along(&HUES, colour), saturation: SATURATION, lightness }
    }

    pub fn of(step: &Step) -> Self {
        let calm = Self::new(step.colour as f32, step.youth as f32);
        match step.shock {
            Some(_) => {
                Self { saturation: 1.0, lightness: calm.lightness + SHOCK_LIGHTNESS, ..calm }
            }
            None => calm,
        }
    }

    pub fn rgb(self) -> Rgb {
        let half_chroma = self.saturation * self.lightness.min(1.0 - self.lightness);
        let channel = |offset: f32| {
            let sector = (offset + self.hue / 30.0) % 12.0;
            self.lightness - half_chroma * (sector - 3.0).min(9.0 - sector).clamp(-1.0, 1.0)
        };
        Rgb(Vec3::from([0.0, 8.0, 4.0].map(channel)))
    }

    /// The light that it casts. It is evened out, or green would glare and violet vanish.
    pub fn light(self) -> Rgb {
        let color = Self { saturation: 0.66, lightness: 0.26 + 0.5 * self.lightness, ..self }.rgb();
        color * (0.5 / color.0.dot(LUMA)).powf(0.6)
    }

    /// The brightest part of it.
    pub fn core(self) -> Rgb {
        Self { saturation: 0.82, lightness: 0.58 + 0.44 * self.lightness, ..self }.rgb()
    }
}
