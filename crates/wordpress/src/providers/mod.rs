//! Each provider of figures: WordPress itself, and the plugins that know more.

pub(crate) mod activity;
mod age;
mod content;
pub(crate) mod core;
pub(crate) mod counters;
pub(crate) mod dashboard;
pub(crate) mod open_station;

/// The span that `traffic` covers.
const TRAFFIC_DAYS: u32 = 14;
