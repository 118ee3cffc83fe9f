//! The few lights that trees are painted in, and how such a painting is graded to the true light.

use glam::{UVec2, Vec3};
use paint::Rgb;

use crate::Placement;
use crate::sky::{Air, Heavens, Light, Outlook};
use crate::view::View;

/// A part of the day through which the light comes from much the same side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub(super) enum Watch {
    Night,
    Dawn,
    Forenoon,
    Afternoon,
    Evening,
}

impl Watch {
    pub fn of(heavens: &Heavens) -> Self {
        match (heavens.elevation, heavens.east) {
            (..-6.5, _) => Self::Night,
            (..17.0, 0.0..) => Self::Dawn,
            (..17.0, _) => Self::Evening,
            (_, 0.4..) => Self::Forenoon,
            _ => Self::Afternoon,
        }
    }

    /// Near the brightest of the watch, since a tint can darken but not brighten.
    pub fn light(self, handedness: f32) -> Light {
        let (elevation, east) = match self {
            Self::Night => (-11.0, -0.9),
            Self::Dawn => (9.0, 0.95),
            Self::Forenoon => (32.0, 0.75),
            Self::Afternoon => (42.0, -0.2),
            Self::Evening => (7.0, -0.97),
        };
        let heavens = Heavens { elevation, east, moon: 2.4, gathered: 1.0 };
        let view = View { handedness, ..View::new(UVec2::ONE, Placement::Right) };
        Light::new(heavens, Air::default(), &Outlook::default(), &view)
    }

    /// What the white and the black of its paintings become in a light: in each channel, the line
    /// that best takes its own colours to those of the moment.
    pub fn grade(self, light: &Light) -> [Rgb; 2] {
        let [own, wanted] = [&self.light(1.0), light].map(|Light { palette, .. }| {
            let [a, b, c, d, e] = palette.leaf.0;
            [a, b, b, c, c, c, d, d, e, palette.key].map(|color| color.0)
        });
        let [own_mean, mean] = [own, wanted].map(|it| it.iter().sum::<Vec3>() / it.len() as f32);
        let moment = |colors: [Vec3; 10]| -> Vec3 {
            own.iter().zip(colors).map(|(own, color)| (*own - own_mean) * color).sum()
        };
        let slope = moment(wanted) / moment(own);
        let black = (mean - slope * own_mean).max(Vec3::ZERO);
        [Rgb((black + (mean - black) / own_mean).min(Vec3::ONE)), Rgb(black)]
    }
}
