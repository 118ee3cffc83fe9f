//! The USGS event service.

use std::collections::BTreeMap;

use chrono::{DateTime, NaiveDate, Utc};
use csv::StringRecord;
use serde::{Deserialize, Serialize};

use super::{Day, FeedError, Service, figure};
use crate::days::midnight_ms;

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
            ("minmagnitude", "5"),
            ("orderby", "time-asc"),
            ("limit", &PAGE_SIZE.to_string()),
            ("offset", &(page * PAGE_SIZE + 1).to_string()),
        ];
        let records = service.get(&query).await?;
        let Some(records) = records else { return Ok(quakes) };
        let known = quakes.len();
        quakes.extend(parse(&records)?.filter(|(_, quake)| quake.time <= now));
        // A mirror that ignores `offset` sends the same page again.
        if records.len() <= PAGE_SIZE || quakes.len() == known {
            return Ok(quakes);
        }
    }
    Err(FeedError::Garbled)
}

pub fn parse(records: &[StringRecord]) -> Result<impl Iterator<Item = (String, Quake)>, FeedError> {
    let (header, rows) = records.split_first().ok_or(FeedError::Garbled)?;
    let column = |name| header.iter().position(|own| own == name).ok_or(FeedError::Garbled);
    let (id, time, magnitude) = (column("id")?, column("time")?, column("mag")?);
    let (longitude, depth) = (column("longitude")?, column("depth")?);
    Ok(rows.iter().filter_map(move |row| {
        let quake = Quake {
            time: row.get(time)?.parse().ok()?,
            magnitude: figure(row, magnitude)?,
            longitude: figure(row, longitude),
            depth_km: figure(row, depth),
        };
        Some((row.get(id).filter(|id| !id.is_empty())?.into(), quake))
    }))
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
