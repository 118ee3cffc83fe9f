//! The sky, its light and the far landscape, for any scene that is set outdoors.

mod clouds;
mod countryside;
mod crags;
mod cumulus;
mod dome;
mod heavens;
mod hills;
mod light;
mod moon;
mod precipitation;
mod relief;
mod script;

use glam::Vec2;
use paint::Rgb;
use raster::{Canvas, Ink};

pub(crate) use self::clouds::Clouds;
pub(crate) use self::dome::Dome;
pub(crate) use self::heavens::Heavens;
pub(crate) use self::hills::Hills;
pub(crate) use self::light::{Air, Light};
pub(crate) use self::precipitation::Precipitation;

/// A white glow that fades to nothing at `radius`. A higher `focus` gathers it towards the middle.
pub(crate) fn glow(radius: f32, focus: f32) -> Canvas {
    let falloff = |at: Vec2| (1.0 - at.length() / radius).max(0.0).powf(focus);
    Canvas::around(radius).shade(|at| Ink(Rgb::WHITE, falloff(at)))
}
