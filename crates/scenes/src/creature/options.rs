//! What the creature is grown from, and the choices for its player.

use std::sync::Arc;

use growth::Series;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A series with its label. All text is plain.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Specimen {
    pub series: Arc<Series>,
    /// Such as "myblog.com · posting history".
    pub title: String,
    pub alive: bool,
    pub offline: bool,
    /// Shown even with the label off.
    pub credit: Option<String>,
    /// A sentence that is shown when there is nothing to grow.
    pub notice: Option<String>,
}

impl Specimen {
    /// The title names the source, and the notice says why there is none.
    pub(crate) fn is_from_same_source(&self, other: &Self) -> bool {
        self.title == other.title && self.notice == other.notice
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct CreatureOptions {
    /// Steps a second, 0.1 to 200.
    pub speed: f32,
    pub label: bool,
}

impl Default for CreatureOptions {
    fn default() -> Self {
        Self { speed: 10.0, label: true }
    }
}

/// The player's buttons, which are not saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Transport {
    /// Whether the player is paused.
    pub held: bool,
    /// A serial, of which a new one means a new request, and the share of the growth to go to.
    pub seek: Option<(u32, f32)>,
}
