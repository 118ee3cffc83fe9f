//! When things happen in a clip.

use crate::easing::smoothstep;
use crate::plant::Stages;

/// With fewer, a tree's leaves would change too much between two of them.
const STAGES: u32 = 15;
const LEAP: u32 = 2;

/// The shares of a clip that its ending and its last picture take, and the most seconds of each.
const ENDING: (f32, f32) = (0.1, 1.2);
const HOLD: (f32, f32) = (0.125, 3.0);

/// Times are seconds from the first frame.
pub(super) struct Clock {
    pub stages: Stages,
    /// When the tree reaches today's age, when it has become today's tree, and when the clip is over.
    pub grown: f32,
    pub ended: f32,
    pub length: f32,
}

impl Clock {
    pub fn new(days: u32, length: f32) -> Self {
        let part = |(share, most): (f32, f32)| most.min(share * length);
        let ended = length - part(HOLD);
        Self { stages: Stages::new(days, STAGES, LEAP), grown: ended - part(ENDING), ended, length }
    }

    pub fn progress(&self, time: f32) -> f32 {
        (time / self.grown).min(1.0)
    }

    /// From 0 to 1 through the ending.
    pub fn ending(&self, time: f32) -> f32 {
        smoothstep(self.grown, self.ended, time)
    }

    /// In days.
    pub fn age(&self, time: f32) -> f32 {
        self.stages.age_at(self.progress(time))
    }

    pub fn time_of(&self, age_days: f32) -> f32 {
        self.grown * self.stages.progress_at(age_days)
    }

    /// How long a day lasts at this age.
    pub fn seconds_a_day(&self, age_days: f32) -> f32 {
        self.time_of(age_days + 1.0) - self.time_of(age_days)
    }
}
