//! The sky and its light, for any scene that is set outdoors.

mod clouds;
mod cumulus;
mod dome;
mod fleets;
mod heavens;
mod light;
mod moon;
mod night_lights;
mod outlook;
mod precipitation;
mod rarities;
mod script;
mod streaks;

use glam::Vec2;
use paint::Rgb;
use raster::{Canvas, Ink};

pub(crate) use self::clouds::Clouds;
pub(crate) use self::cumulus::cumulus;
pub(crate) use self::dome::Dome;
pub(crate) use self::heavens::Heavens;
pub(crate) use self::light::{Air, Light};
pub(crate) use self::outlook::Outlook;
pub(crate) use self::precipitation::Precipitation;
pub(crate) use self::rarities::Rarities;
pub(crate) use self::streaks::stratus;

/// A white glow that fades to nothing at `radius`. A higher `focus` gathers it towards the middle.
pub(crate) fn glow(radius: f32, focus: f32) -> Canvas {
    let falloff = |at: Vec2| (1.0 - at.length() / radius).max(0.0).powf(focus);
    Canvas::around(radius).shade(|at| Ink(Rgb::WHITE, falloff(at)))
}
