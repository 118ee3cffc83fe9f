//! Clumps of grass and drifts of snow, as two-tone stamps.

use glam::{Vec2, vec2};
use paint::Rgb;
use raster::{Canvas, Ink, Outline};

use crate::chance::{Dice, Noise};
use crate::easing::smoothstep;

/// The half-axes of a drift, in design units.
pub(super) const DRIFT: Vec2 = vec2(90.0, 9.0);

/// A ridge of snow with a lit back, which melts into the ground below and at its ends.
pub(crate) fn drift(scale: f32, dice: &mut Dice) -> Canvas {
    let (size, noise) = (DRIFT * scale, Noise::smooth(dice.seed()));
    Canvas::new(-size, size).shade(|at| {
        let Vec2 { x, y } = at / size;
        let below = y + 0.8 * (1.0 - x * x) * (0.7 + 0.3 * noise.at(1.6 * x, 0.0)) - 0.2;
        let edge = (below * size.y).clamp(0.0, 1.0);
        let tone = smoothstep(1.1, 0.0, below + 0.3 * x);
        Ink(Rgb::WHITE * tone, edge * smoothstep(1.0, 0.2, y) * smoothstep(1.0, 0.5, x.abs()))
    })
}

/// Blades from a dark foot that fades into the ground to a light tip. A `seeded` share bear heads.
pub(crate) fn clump(height: f32, blades: usize, seeded: f32, dice: &mut Dice) -> Canvas {
    let mut canvas = Canvas::new(vec2(-1.6, -1.5) * height - 1.0, vec2(1.8, 0.3) * height + 1.0);
    for blade in 0..blades {
        let front = blade as f32 / blades as f32;
        let foot = vec2(dice.spread(0.42) + dice.spread(0.3), 0.18 * front) * height;
        let length = height * dice.within(0.55..1.05);
        let lean = 0.12 + 0.12 * foot.x / height + dice.spread(0.3);
        let tip = foot + vec2(lean * 1.2, lean * lean * 0.4 - 1.0) * length;
        let (bend, half) =
            (foot + vec2(0.15 * lean, -0.62) * length, Vec2::X * (0.036 * height).max(0.45));
        let outline =
            Outline::from(foot - half).curve(bend - half, tip).curve(bend + half, foot + half);
        let tone = dice.within(0.45..1.0);
        let inks = [
            Ink::tone(0.0).faded(0.0),
            Ink::tone(0.3 * tone),
            Ink::tone(0.7 * tone),
            Ink::tone(tone),
        ];
        canvas.fill_graded(&outline, foot, tip, &inks);
        if dice.chance(seeded) {
            let top = foot + vec2(lean, -1.25) * height;
            canvas.stroke(
                &Outline::from(bend).curve(bend.lerp(top, 0.5) - half, top),
                0.016 * height,
                Ink::tone(0.8),
            );
            canvas.stroke(
                &Outline::from(top).line(top + (top - bend) * 0.16),
                0.05 * height,
                Ink::tone(1.0),
            );
        }
    }
    canvas
}
