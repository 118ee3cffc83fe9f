//! What the grove is told of each site, and how the user wants it shown.

use growth::{Form, Snapshot};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Land;

/// How a site is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Well,
    Ailing,
    Down,
    /// Nothing has been measured, which is no fault.
    Unknown,
}

impl Standing {
    pub(super) fn is_trouble(self) -> bool {
        matches!(self, Self::Ailing | Self::Down)
    }

    /// The lower comes first.
    pub(super) fn urgency(self) -> u8 {
        match self {
            Self::Down => 0,
            Self::Ailing => 1,
            Self::Well | Self::Unknown => 2,
        }
    }
}

/// One tree of the grove.
#[derive(Clone, Debug, PartialEq)]
pub struct GroveSite {
    pub id: String,
    /// Plain text, already told apart from the others' names.
    pub name: String,
    pub group: Option<String>,
    pub snapshot: Snapshot,
    pub form: Form,
    pub state: Standing,
    /// A few words of plain text, such as "home page shows an error".
    pub trouble: Option<String>,
    pub has_news: bool,
}

impl GroveSite {
    /// Without its state and its news, which would outlast their truth in a picture that is kept.
    pub(crate) fn fit_to_publish(&self) -> Self {
        Self { state: Standing::Well, trouble: None, has_news: false, ..self.clone() }
    }

    /// Which site it is, its state and the words for that, unless it is well.
    pub(crate) fn concern(&self) -> Option<(&str, Standing, Option<&str>)> {
        (self.state != Standing::Well).then_some((&self.id, self.state, self.trouble.as_deref()))
    }
}

/// The grove's preferences.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct GroveOptions {
    pub land: Land,
    /// With up to 12 sites, names them all. Those in trouble are named regardless.
    pub names: bool,
}

impl Default for GroveOptions {
    fn default() -> Self {
        Self { land: Land::Valley, names: true }
    }
}
