//! The USGS event service.

use std::collections::BTreeMap;

use chrono::{DateTime, NaiveDate, Utc};
use csv::StringRecord;
use serde::{Deserialize, Serialize};

use crate::FeedError;
use crate::day::{Day, midnight_ms};
use crate::service::{Service, figure};

/// About a megabyte, and a quarter of what the service allows.
const PAGE_SIZE: usize = 5000;
/// Two years hold some 3,600 quakes, so a service with more than this is not filtering them.
const MAX_PAGES: usize = 20;

/// By id.
pub type Quakes = BTreeMap<String, Quake>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Quake {
    pub time: DateTime<Utc>,
    magnitude: f64,
    longitude: Option<f64>,
    depth_km: Option<f64>,
}

pub async fn fetch(
    service: &Service,
    from: NaiveDate,
    now: DateTime<Utc>,
) -> Result<Quakes, FeedError> {
    let mut quakes = Quakes::new();
    for page in 0..MAX_PAGES {
        let query = [
            ("starttime", &*format!("{from}T00:00:00")),
            ("endtime", &now.format("%Y-%m-%dT%H:%M:%S").to_string()),
            ("eventtype", "earthquake"),
            ("minmagnitude", "5"),
            ("orderby", "time-asc"),
            ("limit", &PAGE_SIZE.to_string()),
            ("offset", &(page * PAGE_SIZE + 1).to_string()),
        ];
        let page = service.get(&query, |records| Some((records.len(), parse(records)?))).await?;
        let Some((lines, page)) = page else { return Ok(quakes) };
        let known = quakes.len();
        quakes.extend(page.into_iter().filter(|(_, quake)| quake.time <= now));
        // A mirror that ignores `offset` sends the same page again.
        if lines <= PAGE_SIZE || quakes.len() == known {
            return Ok(quakes);
        }
    }
    Err(FeedError::Garbled)
}

pub fn parse(records: &[StringRecord]) -> Option<Quakes> {
    let (header, rows) = records.split_first()?;
    let column = |name| header.iter().position(|own| own == name);
    let (id, time, magnitude) = (column("id")?, column("time")?, column("mag")?);
    let (longitude, depth) = (column("longitude")?, column("depth")?);
    let quake = |row: &StringRecord| {
        let quake = Quake {
            time: row.get(time)?.parse().ok()?,
            magnitude: figure(row, magnitude)?,
            longitude: figure(row, longitude),
            depth_km: figure(row, depth),
        };
        Some((row.get(id).filter(|id| !id.is_empty())?.into(), quake))
    };
    Some(rows.iter().filter_map(quake).collect())
}

/// Each day in UTC by its largest quake, with the number of quakes as its mass.
pub fn days(quakes: &Quakes) -> BTreeMap<NaiveDate, Day> {
    let mut in_order: Vec<_> = quakes.values().collect();
    in_order.sort_by_key(|quake| quake.time);
    let day = |quakes: &[&Quake]| {
        let largest = quakes.iter().max_by(|a, b| a.magnitude.total_cmp(&b.magnitude))?;
        let date = largest.time.date_naive();
        let day = Day {
            time_ms: midnight_ms(date),
            direction: largest.longitude,
            energy: largest.magnitude,
            mass: Some(quakes.len() as f64),
            colour: largest.depth_km,
        };
        Some((date, day))
    };
    in_order.chunk_by(|a, b| a.time.date_naive() == b.time.date_naive()).filter_map(day).collect()
}
