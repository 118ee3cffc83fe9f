//! One touch of the brush, and the coats that they are laid on in.

use paint::{Sprite, Tint};

/// How many beats a filament takes to reach its length.
pub(super) const UNFURLING: f32 = 20.0;

/// Back to front.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Coat {
    Haze,
    Filaments,
    Stroke,
    Beads,
    Core,
    Jewels,
}

impl Coat {
    pub const ALL: [Self; 6] =
        [Self::Haze, Self::Filaments, Self::Stroke, Self::Beads, Self::Core, Self::Jewels];

    /// The beats from a dab's birth to its full size.
    pub fn ripening(self) -> f32 {
        match self {
            Self::Haze | Self::Filaments => UNFURLING,
            Self::Stroke | Self::Core => 1.0,
            Self::Beads | Self::Jewels => UNFURLING / 2.0,
        }
    }
}

pub(super) struct Dab {
    pub coat: Coat,
    /// In steps.
    pub born: f32,
    pub sprite: Sprite,
    pub tint: Tint,
}
