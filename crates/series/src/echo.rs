//! Whether a column of numbers only says the time of its rows again.

use chrono::{DateTime, Datelike, Timelike, Utc};

use crate::block::Block;
use crate::days::{DAY_MS, HOUR_MS};
use crate::number::number;
use crate::serial::Serial;

/// A decimal year with two decimals is this coarse.
const MIN_SLACK_MS: i64 = 4 * DAY_MS;
const MAX_SLACK_MS: i64 = 366 * DAY_MS;
/// In fewer rows, small numbers agree with the calendar by chance.
const MIN_ROWS_FOR_SMALL_NUMBERS: usize = 8;

const SERIALS: [Serial; 10] = [
    Serial::Year,
    Serial::Spreadsheet,
    Serial::Compact(8),
    Serial::Compact(10),
    Serial::Compact(12),
    Serial::Compact(14),
    Serial::Unix { ticks_per_second: 1.0 },
    Serial::Unix { ticks_per_second: 1e3 },
    Serial::Unix { ticks_per_second: 1e6 },
    Serial::Unix { ticks_per_second: 1e9 },
];
/// 1970-01-01 as a Julian date and as a modified one.
const JULIAN_EPOCHS_DAYS: [f64; 2] = [2_440_587.5, 40_587.0];

type Piece = fn(DateTime<Utc>) -> u32;
const LARGE_PIECES: [Piece; 2] =
    [|time| time.year_ce().1, |time| time.year_ce().1 * 100 + time.month()];
const SMALL_PIECES: [Piece; 6] = [
    |time| time.month(),
    |time| time.iso_week().week(),
    |time| time.day(),
    |time| time.ordinal(),
    |time| time.weekday().number_from_monday(),
    |time| time.hour(),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Echo {
    /// Numbers such as 2024.0178, which no measurement matches row after row.
    Certain,
    /// Small numbers such as the day of the month, which a running count may also be.
    Likely,
}

/// The times of a sample of a block's rows, to compare its columns with.
pub struct Echoes {
    /// Rows of the grid, with their times.
    rows: Vec<(usize, i64)>,
    /// One step of the series, since a monthly row may be dated by the middle of its month.
    slack_ms: i64,
}

impl Echoes {
    pub fn new(block: &Block, times: &[Option<i64>]) -> Self {
        let sampled = block.rows.iter().zip(times).step_by(block.stride());
        let known = times.iter().flatten();
        let gaps = known.clone().zip(known.skip(1)).map(|(a, b)| (a - b).abs());
        let step_ms = gaps.filter(|&gap| gap > 0).min().unwrap_or(0);
        Self {
            rows: sampled.filter_map(|(&row, &time)| Some((row, time?))).collect(),
            slack_ms: step_ms.clamp(MIN_SLACK_MS, MAX_SLACK_MS),
        }
    }

    pub fn find(&self, block: &Block, column: usize) -> Option<Echo> {
        let pair =
            |&(row, time): &(usize, i64)| Some((time, number(block.grid.cell(row, column))?));
        let pairs: Vec<_> = self.rows.iter().filter_map(pair).collect();
        let agrees = |time_ms: &dyn Fn(f64) -> Option<i64>| {
            pairs.iter().all(|&(time, value)| {
                time_ms(value).is_some_and(|own| own.abs_diff(time) <= self.slack_ms as u64)
            })
        };
        let equals = |piece: &Piece| {
            pairs.iter().all(|&(time, value)| {
                DateTime::from_timestamp_millis(time)
                    .is_some_and(|it| f64::from(piece(it)) == value)
            })
        };
        let julian = |epoch: &f64| agrees(&|days| Some(((days - epoch) * DAY_MS as f64) as i64));
        let is_large = pairs.iter().all(|&(_, value)| value.abs() >= 1000.0);
        let serial = |serial: &Serial| {
            // Near 1970, every small number is a Unix time within the slack.
            let is_unix = matches!(serial, Serial::Unix { .. });
            agrees(&|value| serial.time_ms(value).filter(|_| !is_unix || value.abs() >= 1e8))
        };
        let is_whole_time = is_large
            && (SERIALS.iter().any(serial)
                || JULIAN_EPOCHS_DAYS.iter().any(julian)
                || LARGE_PIECES.iter().any(equals));
        if pairs.len() >= 2 && is_whole_time {
            return Some(Echo::Certain);
        }
        let is_piece = pairs.len() >= MIN_ROWS_FOR_SMALL_NUMBERS
            && (SMALL_PIECES.iter().any(equals) || is_elapsed(&pairs));
        is_piece.then_some(Echo::Likely)
    }
}

/// Whether the values keep pace with uneven times. With even ones, steady growth would too.
fn is_elapsed(pairs: &[(i64, f64)]) -> bool {
    let steps = || pairs.windows(2).map(|it| (it[1].0 - it[0].0, it[1].1 - it[0].1));
    let keeps_pace = |unit_ms: i64| {
        steps().all(|(gap_ms, rise)| (gap_ms as f64 / unit_ms as f64 - rise).abs() < 0.01)
    };
    let gaps = || steps().map(|(gap_ms, _)| gap_ms);
    let is_uneven = gaps().zip(gaps().skip(1)).any(|(a, b)| a != b);
    // The tolerance means nothing where the steps are no larger than it.
    let is_clear = |unit_ms: &i64| gaps().any(|gap_ms| gap_ms.abs() >= *unit_ms);
    is_uneven && [1, 1000, 60_000, HOUR_MS, DAY_MS].into_iter().filter(is_clear).any(keeps_pace)
}
