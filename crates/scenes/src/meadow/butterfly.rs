//! Butterflies, as stamps in their daylight colours.

use glam::{Affine2, Vec2, vec2};
use growth::Budgets;
use paint::Rgb;
use raster::{Canvas, Ink, Outline};

/// Each one's wings and their border.
const WINGS: [(u32, u32); Budgets::MAX.butterflies as usize] = [
    (0xff9424, 0x3a2018),
    (0xfffdf0, 0x5c6070),
    (0x58acff, 0x1c2c60),
    (0xffe44c, 0x70501c),
    (0xf05838, 0x30181c),
    (0xc8a0ff, 0x402c6c),
    (0xfff4b8, 0xe88828),
    (0x68e0d8, 0x184050),
];

/// Seen from above with its head up; each wing reaches `span`.
pub(super) fn butterfly(span: f32, rank: usize) -> Canvas {
    let [wing, border] = [WINGS[rank].0, WINGS[rank].1].map(Rgb::hex);
    let mut canvas = Canvas::around(1.3 * span + 2.0);
    for side in [-1.0, 1.0] {
        canvas.transform = Affine2::from_scale(vec2(side, 1.0) * span);
        let hind = Outline::from(Vec2::ZERO)
            .cubic((0.95, -0.1), (0.9, 0.7), (0.38, 0.74))
            .curve((0.1, 0.65), Vec2::ZERO);
        let fore = Outline::from((0.0, -0.05))
            .cubic((0.25, -0.7), (0.85, -0.95), (1.0, -0.75))
            .cubic((1.02, -0.3), (0.85, 0.1), (0.0, 0.05));
        for (outline, tip) in [(hind, vec2(0.55, 0.7)), (fore, vec2(0.98, -0.72))] {
            let inks = [wing.mix(border, 0.3), wing, wing.mix(Rgb::WHITE, 0.15), wing, border]
                .map(|color| Ink(color, 1.0));
            canvas.fill_graded(&outline, Vec2::ZERO, tip, &inks);
            canvas.stroke(&outline, 0.05, Ink(border, 0.4));
        }
        canvas.fill(&Outline::oval((0.8, -0.62), (0.07, 0.07)), Ink::tone(1.0));
        canvas.stroke(
            &Outline::from((0.0, -0.3)).curve((0.05, -0.6), (0.2, -0.72)),
            0.04,
            Ink(border, 1.0),
        );
    }
    canvas.fill(&Outline::oval((0.0, 0.08), (0.08, 0.42)), Ink::hex(0x2c2024));
    canvas
}
