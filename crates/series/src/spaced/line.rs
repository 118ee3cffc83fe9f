//! One line of a table without delimiters, as cells with their places.

use std::ops::Range;

use crate::cell::{has_digit, is_digits, is_value};
use crate::date::{Clock, WrittenTime, month};
use crate::grid::{MAX_COLUMNS, plain};

/// A date in words has at most a weekday, a day, a month and a year.
const MAX_DATE_WORDS: usize = 4;

#[derive(Clone)]
pub struct Cell<'a> {
    pub text: &'a str,
    /// Characters from the start of the line, as an editor shows them.
    pub span: Range<usize>,
    bytes: Range<usize>,
}

impl<'a> Cell<'a> {
    pub fn join(&self, last: &Self, line: &'a str) -> Self {
        let bytes = self.bytes.start..last.bytes.end;
        Self { text: &line[bytes.clone()], span: self.span.start..last.span.end, bytes }
    }

    pub fn gap_to(&self, next: &Self) -> usize {
        next.span.start - self.span.end
    }

    pub fn is_date(&self) -> bool {
        self.text.len() >= 6 && has_digit(self.text) && WrittenTime::parse(self.text).is_some()
    }

    pub fn is_clock(&self) -> bool {
        self.text.contains(':') && Clock::parse(self.text).is_some()
    }

    pub fn is_figure(&self) -> bool {
        if self.text.is_ascii() {
            is_value(self.text) || self.is_clock()
        } else {
            is_value(&self.text.chars().map(plain).collect::<String>())
        }
    }
}

pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with('#') || line.starts_with("//")
}

/// Whether the line is empty, or only rules off a part of the table.
pub fn is_ruler(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || "-=_+*~#─━═".contains(c))
}

/// The runs of text between spaces. Text in quotes is one word.
pub fn words(line: &str) -> impl Iterator<Item = Cell<'_>> {
    let mut end = 0;
    let mut place = 0;
    let next = move || {
        let rest = line[end..].trim_start();
        if rest.is_empty() {
            return None;
        }
        let start = line.len() - rest.len();
        let quoted = rest.strip_prefix('"').and_then(|rest| Some(&rest[..rest.find('"')?]));
        let length = match quoted {
            Some(text) => text.len() + 2,
            None => word_length(rest),
        };
        let first = place + width(&line[end..start]);
        let word = &rest[..length];
        place = first + width(word);
        end = start + length;
        Some(Cell { text: quoted.unwrap_or(word), span: first..place, bytes: start..end })
    };
    std::iter::from_fn(next).take(MAX_COLUMNS)
}

fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().count() }
}

/// A no-break space ends a word too, unless it groups thousands.
fn word_length(text: &str) -> usize {
    let groups_thousands = |at: usize, space: &str| {
        let digits = text[at + space.len()..].bytes().take_while(u8::is_ascii_digit);
        let before =
            text[..at].bytes().rev().take_while(|b| b.is_ascii_digit() || b".,:/".contains(b));
        !space.is_ascii()
            && digits.count() == 3
            && (1..=3).contains(&before.clone().count())
            && before.clone().all(|byte| byte.is_ascii_digit())
    };
    let mut spaces = text.match_indices(char::is_whitespace);
    spaces.find(|&(at, space)| !groups_thousands(at, space)).map_or(text.len(), |(at, _)| at)
}

/// Fills `cells` with the line's words, keeping "31 Jan 2024" and "7:30 PM" together.
pub fn split<'a>(line: &'a str, cells: &mut Vec<Cell<'a>>) {
    cells.clear();
    for word in words(line) {
        let start =
            start_of_date(line, cells, &word).or_else(|| start_of_clock(line, cells, &word));
        let cell = start.map_or_else(|| word.clone(), |start| cells[start].join(&word, line));
        cells.truncate(start.unwrap_or(cells.len()));
        cells.push(cell);
    }
}

fn start_of_date(line: &str, before: &[Cell], year: &Cell) -> Option<usize> {
    let is_year = |cell: &Cell| cell.text.len() == 4 && is_digits(cell.text);
    if !is_year(year) {
        return None;
    }
    let first = before.len().saturating_sub(MAX_DATE_WORDS - 1);
    let is_month = |cell: &Cell| {
        (3..12).contains(&cell.text.len()) && !has_digit(cell.text) && month(cell.text).is_some()
    };
    // In "2024 Jan 1500" the year has come already, and the last number is a value.
    if !before[first..].iter().any(is_month) || before[first..].iter().any(is_year) {
        return None;
    }
    (first..before.len()).find(|&start| before[start].join(year, line).is_date())
}

fn start_of_clock(line: &str, before: &[Cell], word: &Cell) -> Option<usize> {
    let last = before.last().filter(|last| last.text.len() >= 4 && last.gap_to(word) == 1)?;
    let is_offset = word.text.len() >= 5
        && word.text.starts_with(['+', '-'])
        && !word.text.contains(['.', ',']);
    // A signed number after the clock is its offset only if it is padded as no value would be.
    let may_belong = if is_offset {
        word.text[1..].starts_with('0') || word.text.contains(':')
    } else {
        !has_digit(word.text)
    };
    if !may_belong || !last.is_clock() {
        return None;
    }
    let clock = Clock::parse(last.join(word, line).text)?;
    let is_half_day = word.text.starts_with(['a', 'A', 'p', 'P']);
    (is_half_day || clock.offset_ms.is_some()).then_some(before.len() - 1)
}
