//! One day of a feed.

use chrono::{NaiveDate, NaiveTime};
use serde::{Deserialize, Serialize};

/// One day's reading, whose other figures may be missing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Day {
    pub time_ms: i64,
    pub direction: Option<f64>,
    pub energy: f64,
    pub mass: Option<f64>,
    pub colour: Option<f64>,
}

pub(crate) fn midnight_ms(date: NaiveDate) -> i64 {
    date.and_time(NaiveTime::MIN).and_utc().timestamp_millis()
}
