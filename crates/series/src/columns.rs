//! Which columns of a file feed a creature.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Columns by name. What is left out is chosen from the file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct Columns {
    pub time: Option<String>,
    pub energy: Option<String>,
    pub direction: Option<String>,
    pub mass: Option<String>,
    pub colour: Option<String>,
    /// For dates such as 01/02/2024. Those that can be read in only one way ignore it.
    pub date_order: Option<DateOrder>,
}

impl Columns {
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        [&self.time, &self.energy, &self.direction, &self.mass, &self.colour]
            .into_iter()
            .filter_map(|name| name.as_deref())
            .filter(|name| !name.trim().is_empty())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum DateOrder {
    Dmy,
    Mdy,
    Ymd,
}

impl FromStr for DateOrder {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().to_ascii_lowercase().as_str() {
            "dmy" => Ok(Self::Dmy),
            "mdy" => Ok(Self::Mdy),
            "ymd" => Ok(Self::Ymd),
            _ => Err("the date order must be dmy, mdy or ymd"),
        }
    }
}

impl fmt::Display for DateOrder {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Dmy => "dmy",
            Self::Mdy => "mdy",
            Self::Ymd => "ymd",
        })
    }
}
