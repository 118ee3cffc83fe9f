//! Small curves, and values that take their time to change.

use std::f64::consts::TAU;

/// 0 at `from` and 1 at `to`, level at both. The edges may be in either order.
pub(crate) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

pub(crate) fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// 1 at 0, falling to a third at ±1.
pub(crate) fn bell(value: f32) -> f32 {
    (-value * value).exp()
}

/// Reads a table of `(input, output)` rows, level beyond its ends.
pub(crate) fn along(table: &[(f32, f32)], input: f32) -> f32 {
    let next = table.partition_point(|row| row.0 < input).clamp(1, table.len() - 1);
    let (low, high) = (table[next - 1], table[next]);
    lerp(low.1, high.1, ((input - low.0) / (high.0 - low.0)).clamp(0.0, 1.0))
}

/// The angle of something that turns `hertz` times a second. It is wrapped while still in `f64`, so
/// that motion stays smooth after months.
pub(crate) fn phase(time: f64, hertz: f32) -> f32 {
    ((time * f64::from(hertz)).fract() * TAU) as f32
}

/// A value that reaches each new target in a few seconds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Eased {
    from: f32,
    to: f32,
    progress: f32,
}

impl Eased {
    const SECONDS: f32 = 5.0;

    pub fn at(value: f32) -> Self {
        Self { from: value, to: value, progress: 1.0 }
    }

    pub fn aim(&mut self, target: f32) {
        if target != self.to {
            *self = Self { from: self.now(), to: target, progress: 0.0 };
        }
    }

    pub fn step(&mut self, seconds: f32) {
        self.progress = (self.progress + seconds / Self::SECONDS).min(1.0);
    }

    pub fn has_arrived(&self) -> bool {
        self.progress >= 1.0
    }

    pub fn now(&self) -> f32 {
        lerp(self.to, self.from, smoothstep(1.0, 0.0, self.progress))
    }
}
