//! The colours of living things, from the hour's light and the site's health.

use paint::{Ramp, Rgb};

use super::mood::Mood;
use super::species::Species;
use crate::easing::lerp;
use crate::sky::Light;

/// At this health and above, leaves are green.
pub(crate) const SOUND: f32 = 0.7;

/// Failing leaves by daylight, from shade to light: dead, red, orange and yellow.
const DECLINE: [Ramp; 4] = [
    Ramp::hex([0x2a2c36, 0x45454c, 0x6c6864, 0x989088, 0xc4bcb0]),
    Ramp::hex([0x2e1a2c, 0x5a2430, 0x94362e, 0xc85634, 0xec8a4c]),
    Ramp::hex([0x33242c, 0x68402a, 0xa86428, 0xde9230, 0xf8c25c]),
    Ramp::hex([0x24322e, 0x52582c, 0x98902c, 0xd6bc38, 0xf8e470]),
];
const DRY_LEAF: Ramp = Ramp::hex([0x243a40, 0x40583e, 0x7c8840, 0xc0b04c, 0xf0d878]);

/// The middle of the range of canopy hues, for which the script's leaf colours stand.
const USUAL_HUE: f32 = 105.0;

pub(crate) struct Pigment<'a> {
    pub light: &'a Light,
    pub mood: Mood,
    /// For clumps of warm and of cool temper.
    green: [Ramp; 2],
    decline: [Ramp; 4],
    dry_leaf: Ramp,
    snow: Ramp,
    /// How far the species' shade is lifted.
    lift: f32,
}

impl<'a> Pigment<'a> {
    pub(super) fn new(light: &'a Light, mood: &Mood, species: &Species, canopy_hue: u32) -> Self {
        let (own_turn, chroma, lift) = species.green;
        let green = |temper: f32| {
            let turn = (canopy_hue as f32 - USUAL_HUE + own_turn + 3.0 * temper + 2.0).to_radians();
            let vivid = chroma * lerp(0.58, 0.98, mood.vitality);
            Ramp::from_fn(|tone| light.palette.leaf.at(tone).shift(turn, vivid))
        };
        Self {
            light,
            mood: *mood,
            green: [green(-1.0), green(1.0)],
            decline: DECLINE.map(|it| light.on_ramp(&it)),
            dry_leaf: light.on_ramp(&DRY_LEAF),
            snow: light.snow(),
            lift,
        }
    }

    /// `temper`, from −1 to 1, varies the hue, and makes one clump fail before another.
    pub fn leaf(&self, tone: f32, temper: f32, dryness: f32) -> Rgb {
        let tone = lerp(self.lift, 1.0 - self.lift.abs() * 0.2, tone)
            * lerp(0.74, 1.02, self.mood.vitality);
        let green = self.green[0].at(tone).mix(self.green[1].at(tone), 0.5 + 0.5 * temper);
        let green = green.mix(self.dry_leaf.at(tone), lerp(0.5, 0.15, self.light.night) * dryness);
        let health = (self.mood.health / SOUND).min(1.0);
        let stage = 4.0 * (health + 0.75 * temper * health * (1.0 - health));
        let color = |stage: usize| self.decline.get(stage).map_or(green, |ramp| ramp.at(tone));
        color(stage as usize).mix(color(stage as usize + 1), stage.fract())
    }

    pub fn dry_leaf(&self, tone: f32) -> Rgb {
        self.decline[2].at(tone).mix(self.dry_leaf.at(tone), 0.4)
    }

    pub fn snow(&self, tone: f32) -> Rgb {
        self.snow.at(tone)
    }
}
