//! The clock by which dabs ripen. A step is one beat, or more if it is long, so that the part of
//! the creature that is still being posed stays small however fast the tips move.

use growth::Creature;

use crate::easing::lerp;

/// The furthest that a tip moves in a beat, in units of the tank.
const BEAT_LENGTH: f32 = 1.5;

/// The beat on which each step starts, and that on which the last ends.
pub(super) struct Tempo(Vec<f32>);

impl Tempo {
    pub fn new(creature: &Creature) -> Self {
        let mut beats = vec![1.0f32; creature.steps.len()];
        for branch in &creature.branches {
            for (beats, ends) in beats[branch.born..].iter_mut().zip(branch.vertices.windows(2)) {
                *beats = beats.max(ends[0].distance(ends[1]) as f32 / BEAT_LENGTH);
            }
        }
        let ends = beats.into_iter().scan(0.0, |total, beats| {
            *total += beats;
            Some(*total)
        });
        Self([0.0].into_iter().chain(ends).collect())
    }

    /// `position` is in steps, and may lie beyond the last.
    pub fn beat(&self, position: f32) -> f32 {
        let last = self.0.len() - 1;
        match self.0.get(position as usize..) {
            Some(&[start, end, ..]) => lerp(start, end, position.fract()),
            _ => self.0[last] + position - last as f32,
        }
    }
}
