//! What a file's first lines say about whether and how it is laid out with spaces.

use super::line::{self, Cell, lines};
use crate::cell::{has_digit, is_number, is_value};
use crate::date::WrittenTime;
use crate::names::Name;

/// How much of a file its form is judged by.
const SAMPLE_BYTES: usize = 64 << 10;

/// The first lines that have digits and are not comments.
struct Sample<'a> {
    lines: usize,
    /// Those that look like rows of a spaced table, with their cells.
    rows: Vec<(&'a str, Vec<Cell<'a>>)>,
}

impl<'a> Sample<'a> {
    fn of(text: &'a str) -> Self {
        let mut sample = Self { lines: 0, rows: Vec::new() };
        let mut room = SAMPLE_BYTES;
        for line in lines(text).filter(|line| has_digit(line) && !line::is_comment(line)) {
            let start = &line[..line.floor_char_boundary(room)];
            let mut cells = Vec::new();
            line::split(start, &mut cells);
            sample.lines += 1;
            if !start.trim().contains(['\t', ';', '|']) && is_spaced(&cells) {
                sample.rows.push((start, cells));
            }
            room = room.saturating_sub(line.len());
            if room == 0 {
                break;
            }
        }
        sample
    }
}

/// Whether enough of the cells are figures, and no comma stands between figures.
fn is_spaced(cells: &[Cell]) -> bool {
    let is_delimited = |cell: &Cell| {
        cell.text == ","
            || has_digit(cell.text)
                && cell.text.contains(',')
                && (cell.text.ends_with(',') || !cell.is_figure())
    };
    let figures = cells.iter().filter(|cell| cell.is_figure()).count();
    figures >= 2 && figures * 4 >= cells.len() && !cells.iter().any(is_delimited)
}

/// Whether most lines look like rows of a table that is laid out with spaces.
pub fn is_likely(text: &str) -> bool {
    let sample = Sample::of(text);
    sample.rows.len() * 2 > sample.lines
}

/// Whether the file has rows such as "2024-01-31  12,5", which would be misread if split at commas.
pub fn has_decimal_commas(text: &str) -> bool {
    let has_comma = |cell: &Cell| cell.text.contains(',') && is_number(cell.text);
    let Sample { lines: count, mut rows } = Sample::of(text);
    rows.retain(|(_, cells)| !has_comma(&cells[0]) && is_value(cells[0].text));
    let is_spaced = rows.len() * 2 > count;
    rows.retain(|(_, cells)| cells.iter().any(has_comma));
    if !is_spaced || rows.is_empty() {
        return false;
    }
    let opening = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let is_row = |line: &str| line::words(line).next().is_some_and(|word| is_value(word.text));
    let above = lines(opening).take_while(|line| !is_row(line));
    let header = above.filter(|line| !line::is_ruler(line)).last().unwrap_or_default();
    let names_two_columns =
        line::words(header).count() == 2 && rows[0].1.len() == 2 && Name::new(header).is_time();
    !header.contains([',', ';', '|', '\t'])
        && (names_two_columns || !rows.iter().any(|(row, _)| could_be_delimited(row)))
}

/// "2024-01-31 12,5" could also be a date with an hour, and then a value.
fn could_be_delimited(row: &str) -> bool {
    let mut cells = row.trim().split(',');
    cells.next().is_some_and(|first| !first.contains("  ") && WrittenTime::parse(first).is_some())
        && cells.next().is_some_and(|second| !second.trim().contains(' '))
}

/// What tells a file's rows from its titles and notes.
#[derive(Clone, Copy)]
pub enum RowMark {
    DateFirst,
    DateAnywhere,
    NumberFirst,
    NumberLast,
}

impl RowMark {
    pub fn of(text: &str) -> Self {
        let rows = Sample::of(text).rows;
        let is_usual = |mark: &Self| {
            rows.iter().filter(|(_, cells)| mark.is_on(cells)).count() * 2 > rows.len()
        };
        let marks = [Self::DateFirst, Self::DateAnywhere, Self::NumberFirst];
        marks.into_iter().find(is_usual).unwrap_or(Self::NumberLast)
    }

    pub fn is_on(self, cells: &[Cell]) -> bool {
        match self {
            Self::DateFirst => cells.first().is_some_and(Cell::is_date),
            Self::DateAnywhere => cells.iter().any(Cell::is_date),
            Self::NumberFirst => cells.first().is_some_and(|cell| is_value(cell.text)),
            Self::NumberLast => cells.last().is_some_and(|cell| is_value(cell.text)),
        }
    }
}
