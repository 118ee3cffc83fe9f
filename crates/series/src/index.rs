//! A column that counts days or other periods through the dates stated above its table.
//!
//! Google Analytics writes 0000, 0001 and so on under two comments that give the first and the
//! last date. Every word is translated, so only that shape is relied on.

use chrono::{Datelike, NaiveDate};

use crate::block::Block;
use crate::cell::is_digits;
use crate::names::{Name, Part};
use crate::serial::Serial;

const DIGITS: usize = 4;

/// What `column` counts, if its last index lands on `end` in exactly one unit.
pub fn recognise(
    block: &Block,
    column: usize,
    name: &Name,
    [start, end]: [NaiveDate; 2],
) -> Option<Serial> {
    let cells = block.filled(column).filter(|cell| is_digits(cell));
    if name.is_identifier() || cells.clone().any(|cell| cell.len() < DIGITS) {
        return None;
    }
    let indices = cells.filter_map(|cell| cell.parse::<i64>().ok());
    let last = indices.clone().max().filter(|_| indices.min() == Some(0))?;

    let days = (end - start).num_days();
    let [first_month, last_month] =
        [start, end].map(|date| i64::from(date.year()) * 12 + i64::from(date.month0()));
    let months = last_month - first_month;
    let years = last_month / 12 - first_month / 12;
    let last_indices = [
        (Part::Minute, days * 1440..=days * 1440 + 1439),
        (Part::Hour, days * 24..=days * 24 + 23),
        (Part::Day, days..=days),
        (Part::Week, days / 7..=(days + 6) / 7),
        (Part::Month, months..=months),
        (Part::Year, years..=years),
    ];
    // The last tenth of the period may have no data yet.
    let mut units = last_indices
        .into_iter()
        .filter(|(_, ends)| last > 0 && last * 10 >= ends.start() * 9 && last <= *ends.end());
    let (unit, _) = units.next()?;
    units.next().is_none().then_some(Serial::Since(start, unit))
}
