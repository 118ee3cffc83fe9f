//! The fair weather of one day. Bad weather is the site's to make.

use paint::{Ramp, Rgb};

use super::script::Palette;
use crate::calendar::Day;
use crate::chance::Dice;
use crate::easing::{lerp, smoothstep};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Cloudscape {
    Clear,
    Fair,
    #[default]
    Towers,
    Mackerel,
    Cirrus,
    Haze,
}

/// Each week has these, in an order of its own.
const WEEK: [Cloudscape; 7] = [
    Cloudscape::Clear,
    Cloudscape::Fair,
    Cloudscape::Towers,
    Cloudscape::Mackerel,
    Cloudscape::Cirrus,
    Cloudscape::Haze,
    Cloudscape::Towers,
];

/// The default is the same plain day every day.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Outlook {
    pub cloudscape: Cloudscape,
    /// Shapes and places the clouds.
    pub seed: u32,
    /// How the sunset burns, from −1 for crimson to 1 for amber.
    pub burn: f32,
    /// How much of the day has the long light of the year's end, 0 to 1.
    pub lateness: f32,
    pub has_aurora: bool,
    /// How bright the Milky Way is, 0 to 1.
    pub milky_way: f32,
}

impl Outlook {
    pub fn of(day: &Day, seed: u32) -> Self {
        let mut shuffle = Dice::of(!seed, day.number / WEEK.len());
        let mut week = WEEK.map(|cloudscape| (shuffle.unit(), cloudscape));
        week.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut dice = Dice::of(seed, day.number);
        Self {
            cloudscape: week[day.number % WEEK.len()].1,
            seed: dice.seed(),
            burn: dice.spread(1.0),
            lateness: day.year.autumn + 0.55 * day.year.winter,
            has_aurora: dice.chance(0.5 * smoothstep(56.0, 68.0, day.latitude.abs())),
            milky_way: 0.0,
        }
    }

    pub fn casts_shadows(&self) -> bool {
        matches!(self.cloudscape, Cloudscape::Fair | Cloudscape::Towers)
    }

    /// The script's colours, as this day has them.
    pub(super) fn palette(&self, elevation: f32, east: f32, gathered: f32) -> Palette {
        let long_light = lerp(elevation, elevation.min(20.0), self.lateness);
        // The crown keeps most of the true hour's green, since yellow there means poor health.
        let mut palette = Palette::at(long_light, east);
        palette.leaf = palette.leaf.blend(&Palette::at(elevation, east).leaf, 0.6);
        let burn = gathered * self.burn * smoothstep(13.0, 4.0, elevation);
        let burn = burn * smoothstep(-13.0, -6.0, elevation);
        if burn != 0.0 {
            let burnt = |color: Rgb, share: f32| {
                color.shift(0.42 * burn * share, 1.0 + 0.28 * share * burn.abs())
            };
            palette.sky = Ramp::from_fn(|height| {
                burnt(palette.sky.at(height), smoothstep(0.85, 0.2, height))
            });
            palette.glow = burnt(palette.glow, 0.6);
            palette.cloud_top = burnt(palette.cloud_top, 1.0);
            palette.cloud_belly = burnt(palette.cloud_belly, 0.7);
        }
        let daylight = gathered * smoothstep(2.0, 16.0, elevation);
        let own_blue = |height: f32| palette.sky.at(height).shift(-0.1 * self.burn * daylight, 1.0);
        palette.sky = Ramp::from_fn(own_blue);
        match self.cloudscape {
            // Warm and still blue overhead, so that nobody takes it for fog.
            Cloudscape::Haze => {
                let veil = Rgb::hex(0xfff0d4) * palette.key;
                let veiled = |height: f32| palette.sky.at(height).mix(veil, 0.5 - 0.44 * height);
                palette.sky = palette.sky.blend(
                    &Ramp::from_fn(veiled),
                    daylight * (1.0 - self.lateness).powi(2).max(0.3),
                );
                palette.haze = palette.haze.mix(veil, 0.24 * daylight);
            }
            Cloudscape::Clear => {
                let deep = Ramp::from_fn(|it| palette.sky.at(1.2 * it) * (1.0 - 0.1 * it));
                palette.sky = palette.sky.blend(&deep, daylight);
            }
            _ => {}
        }
        palette
    }
}
