//! Which feeds there are, and where.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::VariantArray;
use ts_rs::TS;

/// A public series of daily readings.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, VariantArray, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Feed {
    Quakes,
    Rain,
    Wind,
}

impl Feed {
    /// Open-Meteo's licence asks for this, with its link, wherever the data is shown.
    pub fn credit(self) -> &'static str {
        match self {
            Self::Quakes => "Earthquake data by the U.S. Geological Survey",
            Self::Rain | Self::Wind => "Weather data by Open-Meteo.com (https://open-meteo.com/)",
        }
    }
}

impl FromStr for Feed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_named = |feed: &&Self| feed.to_string().eq_ignore_ascii_case(text.trim());
        Self::VARIANTS.iter().find(is_named).copied().ok_or("the feed must be quakes, rain or wind")
    }
}

/// Whole URLs. A query in one is kept, so it may carry a key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct FeedAddresses {
    pub quakes: String,
    pub weather: String,
}

impl Default for FeedAddresses {
    fn default() -> Self {
        Self {
            quakes: "https://earthquake.usgs.gov/fdsnws/event/1/query".into(),
            weather: "https://archive-api.open-meteo.com/v1/archive".into(),
        }
    }
}
