//! Small winter birds, as stamps in their daylight colours. They face right.

use glam::{Affine2, Vec2};
use growth::Budgets;
use raster::{Canvas, Ink, Outline};

/// Each one's back, breast and cap.
const PLUMAGE: [[u32; 3]; Budgets::MAX.butterflies as usize] = [
    [0x8a6c4c, 0xf86428, 0x8a6c4c],
    [0x5c94c8, 0xffdc38, 0x2c70d0],
    [0x7c8494, 0xf04850, 0x20242c],
    [0xc02828, 0xf04030, 0xd82c28],
    [0x7c9450, 0xffd828, 0x20242c],
    [0x3c78d8, 0xf89050, 0x3c78d8],
    [0xb08c58, 0xfff0d8, 0xe82c28],
    [0x98a838, 0xf0e040, 0x8c9c34],
];

/// With its feet at the pivot.
pub(super) fn body(size: f32, rank: usize) -> Canvas {
    let [back, breast, cap] = PLUMAGE[rank].map(Ink::hex);
    let mut canvas = sheet(size);
    let tail =
        Outline::from((-0.3, -0.75)).line((-1.3, -0.95)).line((-1.25, -0.7)).line((-0.3, -0.35));
    canvas.fill(&tail, Ink(back.0 * 0.7, 1.0));
    canvas.stroke(&Outline::from((0.05, -0.2)).line((0.05, 0.0)), 0.07, Ink::hex(0x3c3028));
    canvas.fill(&Outline::oval((0.0, -0.6), (0.62, 0.48)), back);
    canvas.fill(&Outline::oval((0.42, -1.02), (0.34, 0.32)), cap);
    let inks = [breast, breast, Ink::hex(0xfff8ec)];
    canvas.fill_graded(
        &Outline::oval((0.24, -0.58), (0.44, 0.44)),
        (0.5, -0.9),
        (-0.1, -0.15),
        &inks,
    );
    canvas.fill(
        &Outline::from((0.7, -1.1)).line((0.98, -1.0)).line((0.7, -0.92)),
        Ink::hex(0x3c3028),
    );
    canvas.fill(&Outline::oval((0.54, -1.07), Vec2::splat(0.06)), Ink::hex(0x101014));
    canvas
}

/// Raised, from the shoulder at the pivot.
pub(super) fn wing(size: f32, rank: usize) -> Canvas {
    let mut canvas = sheet(size);
    let wing = Outline::from((0.3, 0.0))
        .curve((0.2, -0.9), (-0.6, -1.25))
        .curve((-0.7, -0.4), (-0.35, 0.0));
    let back = Ink::hex(PLUMAGE[rank][0]);
    canvas.fill_graded(&wing, Vec2::ZERO, (-0.5, -1.2), &[back, Ink(back.0 * 0.55, 1.0)]);
    canvas
}

fn sheet(size: f32) -> Canvas {
    let mut canvas = Canvas::around(1.5 * size + 2.0);
    canvas.transform = Affine2::from_scale(Vec2::splat(size));
    canvas
}
