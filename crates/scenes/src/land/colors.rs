//! The land's colours, from the hour's light and the time of year.

use glam::Vec2;
use paint::{Ramp, Rgb};

use crate::calendar::Year;
use crate::easing::{lerp, smoothstep};
use crate::sky::Light;

// By daylight, from shade to light. The meadow stays green in every season, since straw there means
// a site in poor health.
const SPRING_GRASS: Ramp = Ramp::hex([0x206058, 0x3c9058, 0x74c05c, 0xb0e070, 0xecf8ac]);
const LATE_GRASS: Ramp = Ramp::hex([0x284c48, 0x4c7844, 0x88a444, 0xc8cc58, 0xf8ec98]);
const WINTER_GRASS: Ramp = Ramp::hex([0x2c4c54, 0x486c60, 0x70947c, 0xa4bca0, 0xdce8d4]);
const HAY: Ramp = Ramp::hex([0x505440, 0x84804c, 0xbcac58, 0xe4cc74, 0xfcecac]);
const STUBBLE: Ramp = Ramp::hex([0x4c5044, 0x887c44, 0xd0ac48, 0xf8d468, 0xfff0b0]);
const FALLOW: Ramp = Ramp::hex([0x484454, 0x6c645c, 0x8c9074, 0xb0b494, 0xdcdcc4]);

const NEW_LEAF: Ramp = Ramp::hex([0x28604c, 0x58a04c, 0xa8d85c, 0xd4f080, 0xf0fcb0]);
const ORCHARD: Ramp = Ramp::hex([0xe098a0, 0xffc0c8, 0xffe8e8, 0xfff8f4, 0xffffff]);
const GOLD: Ramp = Ramp::hex([0x805024, 0xd09420, 0xffcc38, 0xffe060, 0xfff098]);
const RUST: Ramp = Ramp::hex([0x602830, 0xb04420, 0xf07824, 0xff9c40, 0xffc070]);
const BARE: Ramp = Ramp::hex([0x40384c, 0x645058, 0x907474, 0xb89c90, 0xdcc8b8]);

/// What a distant tree wears.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dress {
    Green,
    Needles,
    NewLeaf,
    Orchard,
    Gold,
    Rust,
    Bare,
}

pub(crate) struct Colors<'a> {
    pub light: &'a Light,
    pub meadow: Ramp,
    pub snow: Ramp,
    pub(super) year: Year,
    pub(super) fields: Ramp,
    dresses: [Ramp; 7],
}

impl<'a> Colors<'a> {
    pub fn new(light: &'a Light, year: &Year) -> Self {
        // Less of a season's colour shows by moonlight.
        let lit = |daylit: &Ramp, scripted: &Ramp| {
            light.on_ramp(daylit).blend(scripted, 0.45 * light.night)
        };
        let summer = light.palette.grass;
        // At full strength the near green is raw at noon.
        let mellow = Ramp::from_fn(|tone| summer.at(tone).shift(0.0, 0.9));
        let mixed = |base: Ramp, coats: [(&Ramp, f32); 4]| {
            let coats = coats.into_iter().filter(|(_, share)| *share > 0.0);
            coats.fold(base, |ramp, (coat, share)| ramp.blend(&lit(coat, &summer), share))
        };
        let Year { spring, autumn, winter, hay, .. } = *year;
        let (leaf, snow) = (light.palette.leaf, light.snow());
        let needles = Ramp::from_fn(|tone| {
            leaf.at(0.72 * tone).mix(snow.at(0.8), 0.7 * year.snow * smoothstep(0.2, 0.6, tone))
        });
        let [new_leaf, orchard, gold, rust, bare] =
            [NEW_LEAF, ORCHARD, GOLD, RUST, BARE].map(|it| lit(&it, &leaf));
        let frosted = bare.blend(&snow, 0.22 * year.snow);
        Self {
            light,
            meadow: mixed(
                mellow,
                [
                    (&LATE_GRASS, 0.6 * hay),
                    (&SPRING_GRASS, 0.8 * spring),
                    (&LATE_GRASS, autumn),
                    (&WINTER_GRASS, winter),
                ],
            ),
            fields: mixed(
                summer,
                [
                    (&HAY, 0.8 * hay),
                    (&SPRING_GRASS, 0.9 * spring),
                    (&STUBBLE, 0.92 * autumn),
                    (&FALLOW, winter),
                ],
            ),
            dresses: [leaf, needles, new_leaf, orchard, gold, rust, frosted],
            year: *year,
            snow,
        }
    }

    pub(super) fn dress(&self, dress: Dress) -> &Ramp {
        &self.dresses[dress as usize]
    }

    /// Open ground, or the snow on it.
    pub(super) fn ground(&self, tone: f32) -> Rgb {
        self.fields
            .at(tone)
            .mix(self.snow.at(0.2 + 1.2 * tone), smoothstep(0.1, 0.8, self.year.snow))
    }

    /// How much sun a face gets that looks left, and one that looks right.
    pub(super) fn sunlit(&self) -> [f32; 2] {
        let Light { direction, contrast, .. } = self.light;
        [-1.0, 1.0].map(|side| lerp(0.25, smoothstep(-0.16, 0.1, side * direction.x), *contrast))
    }

    /// A colour as it looks from afar. `lowness` is 1 in the mist at a hill's foot.
    pub fn hazed(&self, color: Rgb, at: Vec2, distance: f32, lowness: f32) -> Rgb {
        let light @ Light { palette, air, .. } = self.light;
        let haze = palette.haze.mix(palette.glow, 0.55 * distance * light.glow_at(at));
        // The air is clearer in the cold half of the year.
        let clear = distance.powf(1.0 + 0.45 * self.year.autumn + 0.7 * self.year.snow);
        let thickness = lerp(clear, distance.powf(0.2), air.mist.max(0.35 * air.rain));
        let valley = (0.08 + 0.42 * lowness) * distance.powi(2);
        // Against a low sun each nearer ridge is a step darker.
        let backlit = Rgb::WHITE.mix(Rgb::hex(0xc4c8f4), light.low_sun * (1.15 - distance));
        (color.mix(haze, thickness) * backlit).mix(light.sky_at(at), valley)
    }
}
