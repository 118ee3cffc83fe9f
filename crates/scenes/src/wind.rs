//! One field of gusts that travels across the whole scene, so that all things feel the same air.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::easing::{lerp, phase, smoothstep};
use crate::view::View;

/// How fast a gust crosses the scene, in design units a second.
const GUST_SPEED: f32 = 230.0;

/// The waves that sum to the gusts: length in design units, and weight. Unrelated lengths keep the
/// pattern from repeating.
const WAVES: [(f32, f32); 3] = [(2300.0, 0.5), (1310.0, 0.32), (617.0, 0.18)];

const COLUMNS: usize = 96;
const FLUTTER_STEPS: usize = 256;

/// The air at one moment. It is tabulated, since thousands of sprites ask about it every frame.
pub(crate) struct Wind {
    pub time: f64,
    /// The wind's own time, which runs faster the harder it blows.
    pub clock: f64,
    gusts: [f32; COLUMNS + 1],
    columns_per_pixel: f32,
    flutters: [f32; FLUTTER_STEPS],
}

impl Wind {
    /// How fast the clock runs at a strength.
    pub fn tempo(strength: f32) -> f32 {
        lerp(0.7, 1.3, strength)
    }

    /// `strength` runs from 0, dead calm, to 1.
    pub fn new(time: f64, clock: f64, strength: f32, view: &View) -> Self {
        let span = view.size.x + view.size.y / 2.0;
        let phases = WAVES.map(|(length, _)| phase(clock, GUST_SPEED / length));
        // A slow swell leaves real lulls.
        let swell = 0.3 * phase(time, 1.0 / 47.0).cos() + 0.15 * phase(time, 1.0 / 113.0).sin();
        let gusts = std::array::from_fn(|column| {
            let x = span / view.unit * column as f32 / COLUMNS as f32;
            let waves = WAVES.iter().zip(phases);
            let sum: f32 =
                waves.map(|((length, weight), at)| weight * (TAU * x / length - at).sin()).sum();
            strength.sqrt() * lerp(0.12, 1.0, smoothstep(-0.5, 1.0, sum + swell))
        });
        let (slow, quick) = (phase(clock, 0.61), phase(clock, 1.43));
        let flutters = std::array::from_fn(|step| {
            let offset = TAU * step as f32 / FLUTTER_STEPS as f32;
            0.65 * (slow + offset).sin() + 0.35 * (quick + 7.0 * offset).sin()
        });
        Self { time, clock, gusts, columns_per_pixel: COLUMNS as f32 / span, flutters }
    }

    /// The same air with this share of its force.
    pub fn weakened(&self, share: f32) -> Self {
        Self { gusts: self.gusts.map(|gust| gust * share), ..*self }
    }

    /// How hard it blows at a point, 0 to 1, always towards the right.
    pub fn gust(&self, at: Vec2) -> f32 {
        let column = ((at.x + at.y / 2.0) * self.columns_per_pixel).clamp(0.0, COLUMNS as f32);
        let index = (column as usize).min(COLUMNS - 1);
        lerp(self.gusts[index], self.gusts[index + 1], column - index as f32)
    }

    /// A quick tremble from −1 to 1; things with different `beat`s are out of step.
    pub fn flutter(&self, beat: u8) -> f32 {
        self.flutters[usize::from(beat)]
    }
}
