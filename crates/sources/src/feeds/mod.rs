//! Open feeds that a creature can live on: earthquakes from the USGS, weather from Open-Meteo.

mod error;
mod larder;
mod quakes;
mod weather;

use std::str::FromStr;

use csv::{ReaderBuilder, StringRecord, Trim};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use url::Url;

use crate::Client;
use crate::address::is_web;
use crate::reply::Reply;
pub use error::FeedError;
pub use larder::Larder;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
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
        match text.trim().to_ascii_lowercase().as_str() {
            "quakes" => Ok(Self::Quakes),
            "rain" => Ok(Self::Rain),
            "wind" => Ok(Self::Wind),
            _ => Err("the feed must be quakes, rain or wind"),
        }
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

/// One day's reading, whose other figures may be missing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Day {
    time_ms: i64,
    direction: Option<f64>,
    energy: f64,
    mass: Option<f64>,
    colour: Option<f64>,
}

/// One feed's address, and the means to ask it.
struct Service {
    client: Client,
    url: Url,
}

impl Service {
    fn new(address: &str) -> Result<Self, FeedError> {
        let url = Url::parse(address.trim()).ok().filter(is_web);
        Ok(Self { url: url.ok_or(FeedError::BadAddress)?, client: Client::new(None)? })
    }

    async fn get(&self, query: &[(&str, &str)]) -> Result<Option<Vec<StringRecord>>, FeedError> {
        let mut url = self.url.clone();
        url.query_pairs_mut().append_pair("format", "csv").extend_pairs(query);
        records(&self.client.get(url, None).await?)
    }
}

/// `None` if the reply says that there are none.
fn records(reply: &Reply) -> Result<Option<Vec<StringRecord>>, FeedError> {
    match reply.status {
        204 => Ok(None),
        200..300 => {
            let mut builder = ReaderBuilder::new();
            builder.has_headers(false).flexible(true).trim(Trim::All);
            let records = builder.from_reader(reply.text.as_bytes()).into_records();
            records.collect::<Result<_, _>>().map(Some).map_err(|_| FeedError::Garbled)
        }
        _ => Err(FeedError::of(reply)),
    }
}

#[cfg(feature = "fuzz")]
pub(crate) fn parse_every_way(reply: &Reply) {
    let records = records(reply).ok().flatten().unwrap_or_default();
    let quakes = quakes::parse(&records).map(|quakes| quakes::days(&quakes.collect()));
    drop(std::hint::black_box((quakes, weather::parse(&records, weather::RAIN))));
}

/// `None` for an empty cell, `NaN` and anything else that no instrument measured.
fn figure(record: &StringRecord, column: usize) -> Option<f64> {
    record.get(column)?.parse().ok().filter(|value: &f64| value.abs() < 1e9)
}
