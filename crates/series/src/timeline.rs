//! The columns that tell the time of each row.

use std::cell::{LazyCell, OnceCell};

use chrono::{NaiveDate, Weekday};

use crate::block::Block;
use crate::columns::{Columns, DateOrder};
use crate::date::{self, Clock, WrittenTime};
use crate::days::{DAY_MS, HOUR_MS, midnight_ms};
use crate::error::SeriesError;
use crate::names::{Name, Part};
use crate::number::number;
use crate::serial::Serial;
use crate::{index, order, preamble};

/// One for each row of a block, in milliseconds since 1970.
type Times = Vec<Option<i64>>;

pub struct Timeline {
    /// The column that the timeline is known by: the date, or else the year.
    pub column: usize,
    form: TimeForm,
    /// Further columns that each hold one piece of the time.
    parts: Vec<(Part, usize)>,
    /// A further column that holds the time of day.
    clock: Option<usize>,
    /// The timeline with the lowest rank is the likeliest to be what the table is indexed by.
    rank: [bool; 5],
}

#[derive(Clone, Copy, PartialEq)]
enum TimeForm {
    Written,
    Serial(Serial),
    /// A year, with its month, week or day in `parts`.
    Split,
}

impl Timeline {
    pub fn candidates(block: &Block, wanted: &Columns) -> Vec<Self> {
        let names: Vec<_> = block.names.iter().map(|name| Name::new(name)).collect();
        let parts = parts(block, &names);
        let chosen = wanted.time.as_deref().and_then(|name| block.find(name));
        let start = LazyCell::new(|| preamble::start_date(block, wanted.date_order));
        let range = LazyCell::new(|| preamble::date_range(block));
        let clocks = vec![OnceCell::new(); block.width()];
        let is_clock = |column: usize| {
            *clocks[column].get_or_init(|| holds_clocks(block, column, &names[column]))
        };
        let candidate = |(column, name): (usize, &Name)| {
            let sample = block.sample(column);
            let stamps: Vec<_> =
                sample.iter().filter_map(|cell| WrittenTime::parse(cell)).collect();
            let is_split = parts.contains(&(Part::Year, column))
                && parts.iter().any(|(part, _)| {
                    matches!(part, Part::Quarter | Part::Month | Part::Week | Part::DayOfYear)
                });
            let form = if !stamps.is_empty() && stamps.len() * 2 >= sample.len() {
                TimeForm::Written
            } else if is_split {
                TimeForm::Split
            } else {
                let values: Vec<_> = sample.iter().filter_map(|cell| number(cell)).collect();
                let is_meant = name.is_time() || chosen == Some(column);
                let serial = Serial::recognise(&values, name, is_meant, column == 0, || *start);
                let serial = serial.or_else(|| index::recognise(block, column, name, (*range)?));
                TimeForm::Serial(serial.filter(|_| values.len() * 2 >= sample.len())?)
            };
            let rank = [
                sample.len() * 2 < block.sample_size(),
                sample.iter().all(|cell| *cell == sample[0]) && !name.is_only_time(),
                match form {
                    TimeForm::Written | TimeForm::Split => false,
                    TimeForm::Serial(Serial::Year | Serial::Since(..)) => true,
                    TimeForm::Serial(Serial::Compact(_)) => !name.is_time(),
                    // "Response time" may hold any number.
                    TimeForm::Serial(_) => !name.is_only_time(),
                },
                name.is_later_time(),
                form == TimeForm::Split || !name.is_time(),
            ];
            let mut timeline = Self { column, form, parts: Vec::new(), clock: None, rank };
            let is_whole_days = match form {
                TimeForm::Written => {
                    stamps.iter().all(|it| it.clock.is_none_or(|clock| clock.ms == 0))
                }
                TimeForm::Serial(Serial::Spreadsheet) => {
                    sample.iter().filter_map(|cell| number(cell)).all(|days| days.fract() == 0.0)
                }
                TimeForm::Serial(serial) => serial == Serial::Compact(8),
                TimeForm::Split => true,
            };
            if is_whole_days {
                timeline.gather(block, is_clock, &parts);
            }
            Some(timeline)
        };
        let mut candidates: Vec<_> = names.iter().enumerate().filter_map(candidate).collect();
        let likeliest = candidates.iter().min_by_key(|it| it.rank).map(|it| it.form);
        candidates.retain(|it| {
            chosen == Some(it.column) || !it.is_duration(block, &names[it.column], likeliest)
        });
        candidates
    }

    /// Whether a column such as "Watch time (hours)" holds amounts that only happen to be as large
    /// as serial times. A file writes its moments in one form, and gives them no unit.
    fn is_duration(&self, block: &Block, name: &Name, likeliest: Option<TimeForm>) -> bool {
        let TimeForm::Serial(serial) = self.form else { return false };
        if !name.may_be_duration() {
            return false;
        }
        let values: Vec<_> = block.sample(self.column).into_iter().filter_map(number).collect();
        let is_ordered = values.is_sorted() || values.iter().rev().is_sorted();
        !serial.is_unmistakable(&values)
            && (likeliest != Some(self.form) || name.has_unit() && !is_ordered)
    }

    /// Takes in the columns that hold the rest of the time.
    fn gather(&mut self, block: &Block, is_clock: impl Fn(usize) -> bool, parts: &[(Part, usize)]) {
        let mut nearby =
            (self.column + 1..block.width()).take(8).chain((0..self.column).rev().take(8));
        self.clock = nearby.find(|&column| is_clock(column));
        let has_hour = self.clock.is_none() && parts.iter().any(|&(part, _)| part == Part::Hour);
        let belongs = |&(part, _): &(Part, usize)| match part {
            Part::Hour | Part::Minute | Part::Second => has_hour,
            _ => self.form == TimeForm::Split,
        };
        self.parts = parts.iter().copied().filter(belongs).collect();
    }

    pub fn choose<'a>(
        candidates: &'a [Self],
        block: &Block,
        wanted: &Columns,
    ) -> Result<&'a Self, SeriesError> {
        match wanted.time.as_deref().and_then(|name| block.find(name)) {
            Some(column) => (candidates.iter().find(|it| it.column == column))
                .or_else(|| candidates.iter().find(|it| it.uses(column)))
                .ok_or_else(|| SeriesError::NotTime { column: block.names[column].clone() }),
            None => candidates.iter().min_by_key(|it| it.rank).ok_or(SeriesError::NoTime),
        }
    }

    pub fn uses(&self, column: usize) -> bool {
        self.column == column
            || self.clock == Some(column)
            || self.parts.iter().any(|&(_, own)| own == column)
    }

    /// Also gives the order of the dates, if they could have had another.
    pub fn read(
        &self,
        block: &Block,
        wanted: Option<DateOrder>,
    ) -> Result<(Times, Option<DateOrder>), SeriesError> {
        let offset_ms = preamble::utc_offset_ms(block);
        let cells = block.cells(self.column);
        let mut order = None;
        let mut times: Times = match self.form {
            TimeForm::Written => {
                let stamp = |cell| {
                    let stamp = WrittenTime::parse(cell);
                    let clock_ms =
                        |it: WrittenTime| it.clock.map_or(0, |clock| clock.utc_ms(offset_ms));
                    (stamp.map(|it| it.date), stamp.map(clock_ms))
                };
                let (dates, mut times): (Vec<_>, Times) = cells.map(stamp).unzip();
                order = order::decide(block, self.column, &dates, wanted)?;
                for (time, date) in times.iter_mut().zip(dates) {
                    let date = date.and_then(|date| date.read(order.unwrap_or(DateOrder::Ymd)));
                    *time = date.zip(*time).map(|(date, clock_ms)| midnight_ms(date) + clock_ms);
                }
                times
            }
            TimeForm::Serial(serial) => {
                let from_one = matches!(serial, Serial::Since(..))
                    && cells.clone().filter_map(number).min_by(f64::total_cmp) == Some(1.0);
                let first = f64::from(u8::from(from_one));
                order = wanted.filter(|_| matches!(serial, Serial::Since(..)));
                cells.map(|cell| serial.time_ms(number(cell)? - first)).collect()
            }
            TimeForm::Split => {
                block.rows.iter().map(|&row| self.split_date(block, row).map(midnight_ms)).collect()
            }
        };
        block.check_readable(self.column, times.iter().map(Option::is_some))?;
        if self.clock.is_some() || !self.parts.is_empty() {
            for (time, &row) in times.iter_mut().zip(&block.rows) {
                *time = time.map(|time| time + self.time_of_day_ms(block, row, offset_ms));
            }
        }
        Ok((times, order))
    }

    fn cell<'a>(&self, block: &Block<'a>, row: usize, part: Part) -> Option<&'a str> {
        let &(_, column) = self.parts.iter().find(|&&(own, _)| own == part)?;
        Some(block.grid.cell(row, column))
    }

    fn split_date(&self, block: &Block, row: usize) -> Option<NaiveDate> {
        let value = |part| Some(piece(part, self.cell(block, row, part)?));
        let year = date::full_year(value(Part::Year)??);
        match (value(Part::Month), value(Part::Day), value(Part::DayOfYear), value(Part::Week)) {
            (Some(month), Some(day), ..) => date::ymd(year, month?, day?),
            (.., Some(day), _) => NaiveDate::from_yo_opt(year as i32, day?),
            (.., Some(week)) => NaiveDate::from_isoywd_opt(year as i32, week?, Weekday::Mon),
            (Some(month), ..) => date::ymd(year, month?, 1),
            _ => date::ymd(year, value(Part::Quarter)?? * 3 - 2, 1),
        }
    }

    fn time_of_day_ms(&self, block: &Block, row: usize, offset_ms: i64) -> i64 {
        let clock = self.clock.and_then(|column| Clock::parse(block.grid.cell(row, column)));
        let worth = |(part, ms): (Part, i64)| {
            Some(i64::from(piece(part, self.cell(block, row, part)?)?) * ms)
        };
        let pieces = [(Part::Hour, HOUR_MS), (Part::Minute, 60_000), (Part::Second, 1000)];
        let pieces_ms: i64 = pieces.into_iter().filter_map(worth).sum();
        clock.map_or(pieces_ms.min(DAY_MS), |clock| clock.utc_ms(offset_ms))
    }
}

fn holds_clocks(block: &Block, column: usize, name: &Name) -> bool {
    if block.header.is_some() && !name.is_time_of_day() {
        return false;
    }
    let sample = block.sample(column);
    sample.iter().filter_map(|cell| Clock::parse(cell)).count() * 2 > sample.len()
}

/// The first column of each part, where its values bear its name out.
fn parts(block: &Block, names: &[Name]) -> Vec<(Part, usize)> {
    let mut parts: Vec<(Part, usize)> = Vec::new();
    for (column, name) in names.iter().enumerate() {
        let follows_hour =
            parts.last().is_some_and(|&(it, at)| it == Part::Hour && at + 1 == column);
        // Anywhere but after the hour, "mm" is a month and "min" a minimum.
        let is_minute =
            follows_hour && ["mm", "min"].contains(&&*block.names[column].to_lowercase());
        let Some(part) = is_minute.then_some(Part::Minute).or(name.part()) else { continue };
        let sample = block.sample(column);
        let fitting = sample.iter().filter_map(|cell| piece(part, cell)).count();
        if fitting * 4 >= sample.len().max(1) * 3 && parts.iter().all(|&(it, _)| it != part) {
            parts.push((part, column));
        }
    }
    // Without names, only year, month and day at the start of the row are plain enough.
    if parts.is_empty() && block.header.is_none() {
        let fits = |(part, column): (Part, usize)| {
            let sample = block.sample(column);
            let is_piece = |cell: &&str| {
                piece(part, cell).is_some_and(|it| part != Part::Year || (1600..2200).contains(&it))
            };
            (column + 1 < block.width() && sample.iter().all(is_piece)).then_some((part, column))
        };
        parts.extend([Part::Year, Part::Month, Part::Day].into_iter().zip(0..).map_while(fits));
    }
    parts
}

fn piece(part: Part, cell: &str) -> Option<u32> {
    let (range, prefix): (_, &[char]) = match part {
        Part::Year => (0..=9999, &[]),
        Part::Quarter => (1..=4, &['Q', 'q']),
        Part::Month => (1..=12, &['M']),
        Part::Week => (1..=53, &['W']),
        Part::Day => (1..=31, &[]),
        Part::DayOfYear => (1..=366, &[]),
        Part::Hour => (0..=24, &[]),
        Part::Minute | Part::Second => (0..=60, &[]),
    };
    match number(cell.trim_start_matches(prefix)) {
        Some(value) if value >= 0.0 && (value.fract() == 0.0 || part == Part::Second) => {
            Some(value as u32).filter(|value| range.contains(value))
        }
        None if part == Part::Month => date::month(cell),
        _ => None,
    }
}
