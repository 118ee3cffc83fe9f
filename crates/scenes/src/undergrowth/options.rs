//! The choices for the garden.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Subject;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct UndergrowthOptions {
    /// Grows the same garden each time; without one, each is new.
    pub seed: Option<u32>,
    /// Garden seconds for each real one, 0.05 to 1.
    pub pace: f64,
    pub readout: bool,
    /// Whether a full garden gives way to a new one.
    pub renew: bool,
    /// Changing this number starts a new garden.
    pub planting: u32,
    /// How far a new garden has grown when it is first seen.
    #[serde(skip, default = "first_steps")]
    pub steps: u32,
}

/// A whole year less a little, so that every season has left its stratum.
fn first_steps() -> u32 {
    5200
}

impl Default for UndergrowthOptions {
    fn default() -> Self {
        Self {
            seed: None,
            pace: 0.25,
            readout: true,
            renew: true,
            planting: 0,
            steps: first_steps(),
        }
    }
}

impl UndergrowthOptions {
    pub(super) fn first_seed(&self, subject: &Subject) -> u32 {
        self.seed.unwrap_or_else(|| subject.snapshot.identity.seed().wrapping_add(self.planting))
    }
}
