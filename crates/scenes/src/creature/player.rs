//! Where in its growth the creature is shown.

use std::time::Duration;

use super::{CreatureOptions, Transport};
use crate::scene::Pace;

/// The steps that a glow takes to fade. The player runs on for as many after the last.
pub(super) const AFTERGLOW: f32 = 40.0;

const HOLD_SECONDS: f32 = 300.0;
const SPEEDS: (f32, f32) = (0.1, 200.0);

/// Tips move a few pixels a step, so more would not show.
const FRAME_RATE: u32 = 20;

/// The picture moves in these parts of a step, so that rounding cannot tell playing from seeking.
const TICKS: f64 = 16.0;

pub(super) struct Player {
    steps: f64,
    position: f64,
    held_seconds: f32,
    speed: f32,
    transport: Transport,
}

impl Player {
    pub fn new(steps: usize, options: CreatureOptions, transport: Transport) -> Self {
        let mut player = Self {
            steps: 0.0,
            position: 0.0,
            held_seconds: 0.0,
            speed: options.speed,
            transport: Transport { seek: None, ..transport },
        };
        player.restart(steps);
        player.obey(options, transport);
        player
    }

    pub fn obey(&mut self, options: CreatureOptions, transport: Transport) {
        self.speed =
            if options.speed.is_nan() { SPEEDS.0 } else { options.speed.clamp(SPEEDS.0, SPEEDS.1) };
        let served = self.transport.seek.map(|(serial, _)| serial);
        match transport.seek.filter(|&(serial, _)| Some(serial) != served) {
            Some((_, 1.0..)) => self.finish(),
            Some((_, share)) => self.go_to(f64::from(share.max(0.0)) * self.steps),
            None => {}
        }
        self.transport = Transport { seek: transport.seek.or(self.transport.seek), ..transport };
    }

    /// A paused player shows the whole of a new creature, as it would otherwise show nothing.
    pub fn restart(&mut self, steps: usize) {
        self.steps = steps as f64;
        self.go_to(if self.transport.held { self.end() } else { 0.0 });
    }

    /// Carries on into steps that were added.
    pub fn extend(&mut self, steps: usize) {
        let grown = self.position.min(self.steps);
        let stays_whole = self.transport.held && self.is_finished();
        self.steps = steps as f64;
        self.go_to(if stays_whole { self.end() } else { grown });
    }

    pub fn finish(&mut self) {
        self.go_to(self.end());
    }

    pub fn step(&mut self, seconds: f32) {
        if self.transport.held {
            return;
        }
        if self.is_finished() {
            self.held_seconds += seconds;
        }
        self.position = (self.position + f64::from(seconds * self.speed)).min(self.end());
    }

    /// In steps.
    pub fn position(&self) -> f32 {
        ((self.position * TICKS).round() / TICKS) as f32
    }

    pub fn is_due_to_replay(&self) -> bool {
        self.held_seconds >= HOLD_SECONDS && self.steps > 0.0
    }

    pub fn pace(&self) -> Pace {
        if self.transport.held || self.steps == 0.0 {
            Pace::Never
        } else if self.is_finished() {
            Pace::After(Duration::from_secs_f32((HOLD_SECONDS - self.held_seconds).max(0.0) + 0.1))
        } else {
            Pace::Frames(((f64::from(self.speed) * TICKS) as u32).clamp(2, FRAME_RATE))
        }
    }

    fn go_to(&mut self, position: f64) {
        self.position = position;
        self.held_seconds = 0.0;
    }

    fn end(&self) -> f64 {
        self.steps + f64::from(AFTERGLOW)
    }

    fn is_finished(&self) -> bool {
        self.position >= self.end()
    }
}
