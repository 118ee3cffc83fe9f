//! What blossom and wildflowers share.

use std::f32::consts::TAU;

use glam::{Affine2, Vec2};
use paint::Rgb;
use raster::{Canvas, Ink, Outline};

use crate::chance::Dice;

/// Petals of length 1 around the origin.
pub(crate) fn ring(
    canvas: &mut Canvas,
    count: usize,
    width: f32,
    heart: Rgb,
    tip: Rgb,
    dice: &mut Dice,
) {
    let centre = canvas.transform;
    for petal in 0..count {
        canvas.transform =
            centre * Affine2::from_angle(TAU * (petal as f32 + dice.spread(0.12)) / count as f32);
        let outline =
            Outline::from(Vec2::ZERO).cubic((0.5, -width), (1.05, -0.75 * width), (1.0, 0.0));
        let outline = outline.cubic((1.05, 0.75 * width), (0.5, width), Vec2::ZERO);
        canvas.fill_graded(
            &outline,
            Vec2::ZERO,
            (0.65, 0.0),
            &[Ink(heart, 1.0), Ink(tip * dice.within(0.95..1.0), 1.0)],
        );
    }
    canvas.transform = centre;
}
