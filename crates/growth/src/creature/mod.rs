//! A time series grown into an organism: one step for each record, one vertex for each live tip.
//!
//! All that depends on the series as a whole is taken from its stem, so appended rows only extend
//! the shape. Lengths are units of the [`Tank`], with y pointing down.

mod bend;
mod branch;
mod channels;
mod condense;
mod crowd;
mod drift;
mod fit;
mod lineage;
mod noise;
mod tank;
mod walk;

pub use self::branch::Branch;
pub use self::channels::Step;
pub use self::crowd::Crowd;
use self::lineage::Lineage;
pub use self::lineage::Shock;
pub use self::tank::Tank;
use crate::Series;

/// What is left of a dead creature's last step.
const STUB: f64 = 0.35;

#[derive(Clone, Debug, PartialEq)]
pub struct Creature {
    pub tank: Tank,
    pub steps: Vec<Step>,
    /// In order of birth.
    pub branches: Vec<Branch>,
    /// Oldest first.
    pub shocks: Vec<Shock>,
}

impl Creature {
    /// The living creature, in a tank of this width over height.
    pub fn grow(series: &Series, aspect: f64) -> Self {
        let tank = Tank::new(aspect);
        let (steps, stem) = channels::steps(series);
        let lineage = Lineage::new(&steps, stem);
        let fit = fit::fit(&steps[..stem], &lineage, tank);
        let branches = walk::walk(&steps, &lineage, tank, fit);
        Self { tank, steps, branches, shocks: lineage.shocks }
    }

    /// The same creature, cut off in its last step.
    pub fn withered(mut self) -> Self {
        for branch in self.branches.iter_mut().filter(|branch| branch.end() == self.steps.len()) {
            if let [.., before, last] = &mut branch.vertices[..] {
                *last = self.tank.confine(before.lerp(*last, STUB));
            }
        }
        self
    }
}
