//! What the data creature grows from.

use feeds::{Feed, FeedAddresses};
use serde::{Deserialize, Serialize};
use series::Columns;
use ts_rs::TS;

/// Where the creature's series comes from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct SeriesSource {
    /// The kind that is chosen. The field has the name of its stored key.
    pub food: SeriesKind,
    /// A path. It and its columns are remembered while another kind is chosen.
    pub file: Option<String>,
    pub columns: Columns,
    pub addresses: FeedAddresses,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum SeriesKind {
    /// The site's posting history.
    #[default]
    Site,
    Quakes,
    Rain,
    Wind,
    File,
}

impl SeriesKind {
    pub fn feed(self) -> Option<Feed> {
        match self {
            Self::Quakes => Some(Feed::Quakes),
            Self::Rain => Some(Feed::Rain),
            Self::Wind => Some(Feed::Wind),
            Self::Site | Self::File => None,
        }
    }
}
