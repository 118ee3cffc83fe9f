//! Open-Meteo's archive of daily weather.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use chrono::NaiveDate;
use csv::StringRecord;

use crate::FeedError;
use crate::day::{Day, midnight_ms};
use crate::service::{Service, figure};

/// The daily variables for direction, energy, mass and colour.
type Variables = [&'static str; 4];

pub const RAIN: Variables = [
    "wind_direction_10m_dominant",
    "precipitation_sum",
    "precipitation_hours",
    "temperature_2m_mean",
];
pub const WIND: Variables = [
    "wind_direction_10m_dominant",
    "wind_speed_10m_max",
    "wind_gusts_10m_max",
    "temperature_2m_mean",
];

/// Names no model, because only the default blend reaches up to yesterday.
pub async fn fetch(
    service: &Service,
    variables: Variables,
    [latitude, longitude]: [f64; 2],
    dates: RangeInclusive<NaiveDate>,
) -> Result<BTreeMap<NaiveDate, Day>, FeedError> {
    let query = [
        ("latitude", &*latitude.to_string()),
        ("longitude", &longitude.to_string()),
        ("start_date", &dates.start().to_string()),
        ("end_date", &dates.end().to_string()),
        ("daily", &variables.join(",")),
        // A local zone's offset changes between requests, which would move the days.
        ("timezone", "GMT"),
    ];
    Ok(service.get(&query, |records| parse(records, variables)).await?.unwrap_or_default())
}

pub fn parse(records: &[StringRecord], variables: Variables) -> Option<BTreeMap<NaiveDate, Day>> {
    // Names are followed by their units, as in "rain (mm)".
    let column = |header: &StringRecord, name: &str| {
        header.iter().position(|own| own.split(' ').next() == Some(name))
    };
    let offset_seconds = column(records.first()?, "utc_offset_seconds")
        .and_then(|column| figure(records.get(1)?, column))
        .unwrap_or(0.0);
    let start = records.iter().position(|header| column(header, variables[1]).is_some())?;
    let time = column(&records[start], "time")?;
    let [direction, energy, mass, colour] = variables.map(|name| column(&records[start], name));
    let day = |row: &StringRecord| {
        let date: NaiveDate = row.get(time)?.parse().ok()?;
        let value = |column: Option<usize>| figure(row, column?);

        let day = Day {
            time_ms: midnight_ms(date) - offset_seconds as i64 * 1000,
            direction: value(direction),
            energy: value(energy)?,
            mass: value(mass),
            colour: value(colour),
        };
        Some((date, day))
    };
    Some(records[start + 1..].iter().filter_map(day).collect())
}
