//! How a life is shared out over the time that its growth is shown in.

use crate::easing::lerp;

/// The share of the time that goes by the logarithm of age. It is what gives the first weeks theirs.
const FOR_YOUTH: f32 = 0.28;

/// The rest goes by age, but the first few years count for more: this much more, for about this many days.
const EARLY_YEARS: (f32, f32) = (2.2, 1300.0);

/// The least share of the time that coming up out of the ground takes.
const SPROUTING: f32 = 0.05;

/// The whole days at which a growing tree is exactly that day's tree. Progress runs from 0 to 1.
#[derive(Clone)]
pub(crate) struct Stages {
    /// From day 0 to the last.
    pub days: Vec<u32>,
    last: f32,
}

impl Stages {
    /// About `count` of them, evenly spread in time. A seedling changes fast, and so has more: none is
    /// over `leap` times as old as the one before.
    pub fn new(last_day: u32, count: u32, leap: u32) -> Self {
        let mut stages = Self { days: vec![0], last: last_day as f32 };
        let mut day = 0;
        while day < last_day {
            let left = 1.0 - stages.progress_at(day as f32);
            let step = left / (left * count as f32).round().max(1.0);
            let even = stages.age_at(1.0 - left + step).round() as u32;
            day = even.clamp(day + 1, leap * (day + 1)).min(last_day);
            stages.days.push(day);
        }
        stages
    }

    pub fn progress_at(&self, age_days: f32) -> f32 {
        if self.last == 0.0 {
            return 1.0;
        }
        let logarithmic = (age_days / 2.0).ln_1p() / (self.last / 2.0).ln_1p();
        let (weight, span) = EARLY_YEARS;
        let years = |days: f32| days + weight * span * (days / span).tanh();
        let sprouted = SPROUTING.max(1.0 / (2.0 + self.last));
        lerp(sprouted, 1.0, lerp(years(age_days) / years(self.last), logarithmic, FOR_YOUTH))
    }

    /// In days. It is 0 while the sprout comes up.
    pub fn age_at(&self, progress: f32) -> f32 {
        let halve = |(low, high): (f32, f32), _| match (low + high) / 2.0 {
            middle if self.progress_at(middle) <= progress => (middle, high),
            middle => (low, middle),
        };
        if progress >= 1.0 { self.last } else { (0..32).fold((0.0, self.last), halve).0 }
    }

    /// The stage that the tree is growing towards, and how much of the way it has come.
    pub fn towards(&self, progress: f32) -> (usize, f32) {
        let reached = |stage: usize| self.progress_at(self.days[stage] as f32);
        let last = self.days.len() - 1;
        let next = (0..last).find(|&stage| reached(stage) > progress).unwrap_or(last);
        let from = next.checked_sub(1).map_or(0.0, reached);
        (next, ((progress - from) / (reached(next) - from)).clamp(0.0, 1.0))
    }
}
