//! Data files, as people save them.

mod columns;
mod cost;
mod index;
mod layout;
mod measures;
mod numbers;
mod properties;
mod spaced;
mod text;
mod times;

use chrono::DateTime;
use living_tree_series::{Columns, SeriesError, Table, parse_series};

fn try_read(text: &str, wanted: &Columns) -> Result<Table, SeriesError> {
    parse_series(text.as_bytes(), wanted)
}

#[track_caller]
fn read(text: &str) -> Table {
    try_read(text, &Columns::default()).unwrap_or_else(|error| panic!("{error}:\n{text}"))
}

#[track_caller]
fn refusal(text: &str) -> SeriesError {
    try_read(text, &Columns::default()).expect_err(text)
}

fn energies(table: &Table) -> Vec<f64> {
    table.rows.iter().map(|row| row.energy).collect()
}

/// Without the time of day at midnight.
fn times(table: &Table) -> Vec<String> {
    let text = |ms| DateTime::from_timestamp_millis(ms).unwrap().naive_utc().to_string();
    table.rows.iter().map(|row| text(row.time_ms).replace(" 00:00:00", "")).collect()
}

/// The names of the energy, the mass and the colour.
fn channels(table: &Table) -> [&str; 3] {
    let chosen = &table.chosen;
    [&chosen.energy, &chosen.mass, &chosen.colour].map(|name| name.as_deref().unwrap())
}
