//! Times that are written as plain numbers.

use chrono::{Months, NaiveDate};

use crate::date::ymd;
use crate::days::{DAY_MS, HOUR_MS, midnight_ms};
use crate::names::{Name, Part};

/// 1970-01-01 in a spreadsheet.
const SPREADSHEET_EPOCH_DAYS: f64 = 25_569.0;
/// The years 1998 to 2039.
const RECENT_UNIX_SECONDS: std::ops::Range<f64> = 9e8..2.2e9;
/// The years 1 to 9999.
const CALENDAR_MS: std::ops::Range<f64> = -62_135_596_800_000.0..253_402_300_800_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Serial {
    /// YYYYMM, YYYYMMDD and so on down to the second, by its number of digits.
    Compact(u32),
    /// A year, perhaps with a fraction.
    Year,
    /// 2024.01
    YearPointMonth,
    /// 01.2024
    MonthPointYear,
    Spreadsheet,
    Unix {
        ticks_per_second: f64,
    },
    Since(NaiveDate, Part),
}

impl Serial {
    /// What `values`, in the file's order, count. `is_meant` if the column is called a time or was
    /// chosen as one. Any other has to look like nothing else.
    pub fn recognise(
        values: &[f64],
        name: &Name,
        is_meant: bool,
        is_first: bool,
        start: impl Fn() -> Option<NaiveDate>,
    ) -> Option<Self> {
        let middle = *values.get(values.len() / 2)?;
        let is_ordered = values.len() > 1
            && (values.is_sorted_by(|a, b| a < b) || values.is_sorted_by(|a, b| a > b));
        let is_meant = is_meant || name.counted_part().is_some();
        let is_likely = is_meant || is_first && is_ordered && !name.is_identifier();
        let mostly = |test: &dyn Fn(f64) -> bool| {
            let passed = values.iter().filter(|&&value| test(value)).count();
            passed == values.len() || is_meant && passed * 10 >= values.len() * 9
        };
        let is_compact = |digits: u32| {
            (digits > 6 && !name.is_identifier() || is_likely)
                && mostly(&|value| Self::Compact(digits).time_ms(value).is_some())
        };
        if let Some(digits) = [6, 8, 10, 12, 14].into_iter().find(|&digits| is_compact(digits)) {
            return Some(Self::Compact(digits));
        }
        let is_month = |serial: &Self| is_meant && mostly(&|value| serial.time_ms(value).is_some());
        if let Some(serial) =
            [Self::YearPointMonth, Self::MonthPointYear].into_iter().find(is_month)
        {
            return Some(serial);
        }
        let is_year = |value: f64| match name.counted_part() {
            Some(Part::Year) => (100.0..3000.0).contains(&value),
            _ => (1600.0..2200.0).contains(&value) && (is_meant || value.fract() == 0.0),
        };
        if is_likely && mostly(&is_year) {
            return Some(Self::Year);
        }
        if is_meant && mostly(&|value| (10_000.0..80_000.0).contains(&value)) {
            return Some(Self::Spreadsheet);
        }
        let seconds = if is_meant { 1e8..1e10 } else { RECENT_UNIX_SECONDS };
        let is_unix = |ticks: &f64| {
            seconds.contains(&(middle.abs() / ticks))
                && (is_meant || mostly(&|value| seconds.contains(&(value / ticks))))
        };
        if is_likely && let Some(ticks) = [1.0, 1e3, 1e6, 1e9].into_iter().find(is_unix) {
            return Some(Self::Unix { ticks_per_second: ticks });
        }
        let part = name.counted_part().filter(|_| mostly(&|it| it >= 0.0 && it.fract() == 0.0))?;
        Some(Self::Since(start()?, part))
    }

    /// Whether amounts are unlikely to look like `values` in this form by chance.
    pub fn is_unmistakable(self, values: &[f64]) -> bool {
        match self {
            Self::Compact(_) | Self::Since(..) => true,
            Self::Unix { ticks_per_second } => {
                let is_recent =
                    |value: &&f64| RECENT_UNIX_SECONDS.contains(&(*value / ticks_per_second));
                values.iter().filter(is_recent).count() * 10 >= values.len() * 9
            }
            Self::Year | Self::YearPointMonth | Self::MonthPointYear | Self::Spreadsheet => false,
        }
    }

    pub fn time_ms(self, value: f64) -> Option<i64> {
        let ms = match self {
            Self::Compact(digits) => return compact_ms(value, digits),
            Self::YearPointMonth => return compact_ms(whole(value * 100.0)?, 6),
            Self::MonthPointYear => {
                let month = Some(value.trunc()).filter(|month| (1.0..=12.0).contains(month))?;
                return compact_ms(whole(value.fract() * 10_000.0)? * 100.0 + month, 6);
            }
            Self::Year => {
                let start = |year: f64| Some(midnight_ms(ymd(year as u32, 1, 1)?) as f64);
                start(value)? + value.fract() * (start(value + 1.0)? - start(value)?)
            }
            // A fraction of a day is stored too coarsely to mean milliseconds.
            Self::Spreadsheet => ((value - SPREADSHEET_EPOCH_DAYS) * 86_400.0).round() * 1000.0,
            Self::Unix { ticks_per_second } => value / ticks_per_second * 1000.0,
            Self::Since(start, part) => {
                let after = |ms: i64| Some(midnight_ms(start) as f64 + value * ms as f64);
                let months = |each: f64| {
                    let date = start.checked_add_months(Months::new((value * each) as u32))?;
                    Some(midnight_ms(date) as f64)
                };
                match part {
                    Part::Year => months(12.0),
                    Part::Quarter => months(3.0),
                    Part::Month => months(1.0),
                    Part::Week => after(7 * DAY_MS),
                    Part::Day | Part::DayOfYear => after(DAY_MS),
                    Part::Hour => after(HOUR_MS),
                    Part::Minute => after(60_000),
                    Part::Second => after(1000),
                }?
            }
        };
        CALENDAR_MS.contains(&ms).then(|| ms.round() as i64)
    }
}

fn whole(value: f64) -> Option<f64> {
    Some(value.round()).filter(|whole| (whole - value).abs() < 1e-6)
}

fn compact_ms(value: f64, digits: u32) -> Option<i64> {
    let full = Some(value * 10_u64.pow(14 - digits) as f64)
        .filter(|full| value.fract() == 0.0 && (1700e10..2200e10).contains(full))?
        as u64;
    let [month, day, hour, minute, second] =
        [8, 6, 4, 2, 0].map(|place| (full / 10_u64.pow(place) % 100) as u32);
    let date = ymd((full / 10_u64.pow(10)) as u32, month, if digits == 6 { 1 } else { day })?;
    (hour <= 24 && minute < 60 && second < 60)
        .then(|| midnight_ms(date) + i64::from((hour * 60 + minute) * 60 + second) * 1000)
}
