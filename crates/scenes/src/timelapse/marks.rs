//! The milestones that a clip has time for.

use std::cmp::Reverse;

use super::clock::Clock;
use super::{Life, Milestone};
use crate::easing::smoothstep;

/// In seconds: how long one shows, how much of that it takes to come or go, and the gap between two.
const STAY: f32 = 2.0;
const FADE: f32 = 0.55;
const GAP: f32 = 0.4;

#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub milestone: Milestone,
    /// In seconds.
    pub start: f32,
}

impl Mark {
    /// The roundest first, and then whichever fit between them.
    pub fn choose(life: &Life, clock: &Clock) -> Vec<Self> {
        let mut milestones = life.milestones();
        // The day on which a guessed total passed a number is no fact.
        milestones.retain(|(_, it)| !life.is_estimated || matches!(it, Milestone::Birthday(_)));
        milestones.sort_by_key(|&(_, milestone)| Reverse(roundness(milestone)));
        let mut marks = Vec::<Self>::new();
        for (day, milestone) in milestones {
            let start = clock.time_of(life.age_on(day) as f32) - FADE / 2.0;
            let start = start.min(clock.ended - STAY);
            let is_on_time = start > clock.time_of(life.age_on(day) as f32) - 2.0 * FADE;
            let is_clear = marks.iter().all(|it| (it.start - start).abs() >= STAY + GAP);
            if start > clock.time_of(0.0) && is_on_time && is_clear {
                marks.push(Self { milestone, start });
            }
        }
        marks
    }

    /// From 0 to 1 and back.
    pub fn shown(&self, time: f32) -> f32 {
        smoothstep(0.0, FADE, time - self.start) * smoothstep(STAY, STAY - FADE, time - self.start)
    }

    pub fn middle(&self) -> f32 {
        self.start + STAY / 2.0
    }
}

fn roundness(milestone: Milestone) -> u32 {
    let is_power_of_ten = |count: u32| 10_u32.pow(count.max(1).ilog10()) == count;
    match milestone {
        Milestone::Birthday(years) if years % 10 == 0 => 6,
        Milestone::Posts(count) if is_power_of_ten(count) => 5,
        Milestone::Birthday(years) if years == 1 || years % 5 == 0 => 4,
        Milestone::Comments(count) if is_power_of_ten(count) => 3,
        Milestone::Posts(_) | Milestone::Comments(_) => 2,
        Milestone::Birthday(_) => 1,
    }
}
