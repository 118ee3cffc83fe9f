//! A tile of furrowed bark, in two tones. The grain runs down it.

use glam::{Affine2, Vec2, vec2};
use paint::Image;
use raster::{Canvas, Ink, Outline};

use crate::chance::Dice;

/// In design units.
const TILE: Vec2 = vec2(128.0, 300.0);

pub(super) const GROUND_TONE: f32 = 0.6;

/// Each coat of strokes: how many, their length and width, their tone and their opacity.
const COATS: [(usize, Vec2, f32, f32); 5] = [
    (40, vec2(60.0, 10.0), 0.85, 0.22),
    (34, vec2(60.0, 9.0), 0.3, 0.22),
    (210, vec2(17.0, 3.6), 1.0, 0.55),
    (120, vec2(30.0, 3.2), 0.0, 0.95),
    (190, vec2(9.0, 1.7), 0.05, 0.8),
];

pub(super) fn bark(unit: f32) -> Image {
    let mut dice = Dice::new(0, "bark");
    let size = (TILE * unit).ceil();
    let mut canvas = Canvas::new(Vec2::ZERO, size).primed(Ink::tone(GROUND_TONE));
    for (count, extent, tone, opacity) in COATS {
        for _ in 0..count {
            let at = vec2(dice.unit(), dice.unit()) * size;
            let Vec2 { x: length, y: width } = extent * unit * dice.within(0.5..1.2);
            let (wave, lean) = (dice.spread(5.0) * unit, dice.spread(0.09));
            let furrow = Outline::from((0.0, -length))
                .cubic(
                    (wave - width * 0.7, -0.3 * length),
                    (-wave - width * 0.7, 0.3 * length),
                    (0.0, length),
                )
                .cubic(
                    (-wave + width * 0.7, 0.3 * length),
                    (wave + width * 0.7, -0.3 * length),
                    (0.0, -length),
                );
            // Again across the nearer edges, so that the tile repeats without a seam.
            let wrap = (size / 2.0 - at).signum() * size;
            for offset in [Vec2::ZERO, wrap * Vec2::X, wrap * Vec2::Y, wrap] {
                canvas.transform = Affine2::from_angle_translation(lean, at + offset);
                canvas.fill(&furrow, Ink::tone(tone).faded(opacity));
            }
        }
    }
    canvas.finish().0
}
