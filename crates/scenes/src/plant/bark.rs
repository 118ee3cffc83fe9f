//! A tile of bark, in two tones. The grain runs down it.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine2, Vec2, vec2};
use paint::Image;
use raster::{Canvas, Ink, Outline};

use crate::chance::Dice;

/// In design units.
const TILE: Vec2 = vec2(128.0, 300.0);

pub(super) const GROUND_TONE: f32 = 0.6;

/// A coat of strokes: how many, their length and width, their tone, their opacity, and their angle
/// from upright.
pub(super) type Coat = (usize, Vec2, f32, f32, f32);

pub(super) const FURROWS: [Coat; 5] = [
    (40, vec2(60.0, 10.0), 0.85, 0.22, 0.0),
    (34, vec2(60.0, 9.0), 0.3, 0.22, 0.0),
    (210, vec2(17.0, 3.6), 1.0, 0.55, 0.0),
    (120, vec2(30.0, 3.2), 0.0, 0.95, 0.0),
    (190, vec2(9.0, 1.7), 0.05, 0.8, 0.0),
];
pub(super) const PLATES: [Coat; 5] = [
    (40, vec2(50.0, 14.0), 0.3, 0.3, 0.0),
    (190, vec2(13.0, 10.0), 0.95, 0.6, 0.0),
    (110, vec2(20.0, 2.8), 0.0, 0.9, 0.0),
    (170, vec2(6.5, 2.2), 0.0, 0.8, FRAC_PI_2),
    (90, vec2(5.0, 4.0), 1.0, 0.7, 0.0),
];
pub(super) const SCARS: [Coat; 5] = [
    (260, vec2(50.0, 24.0), 1.0, 0.8, 0.0),
    (40, vec2(22.0, 9.0), 0.72, 0.4, FRAC_PI_2),
    (170, vec2(6.0, 1.3), 0.2, 0.75, FRAC_PI_2),
    (34, vec2(11.0, 4.2), 0.02, 0.95, FRAC_PI_2),
    (12, vec2(10.0, 11.0), 0.0, 0.95, FRAC_PI_2),
];

pub(super) fn bark(coats: &[Coat], unit: f32) -> Image {
    let mut dice = Dice::new(0, "bark");
    let size = (TILE * unit).ceil();
    let mut canvas = Canvas::new(Vec2::ZERO, size).primed(Ink::tone(GROUND_TONE));
    for &(count, extent, tone, opacity, angle) in coats {
        for _ in 0..count {
            let at = vec2(dice.unit(), dice.unit()) * size;
            let Vec2 { x: length, y: width } = extent * unit * dice.within(0.5..1.2);
            let (wave, lean) =
                (dice.spread(5.0) * unit * (1.0 - 0.5 * angle), angle + dice.spread(0.09));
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
