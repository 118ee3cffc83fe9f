//! The tables of a file, told from its titles, notes and totals.

use crate::cell::{has_digit, is_digits, is_value};
use crate::date::WrittenTime;
use crate::error::SeriesError;
use crate::grid::Grid;
use crate::header;
use crate::names;
use crate::reach::Reach;
use crate::text::excerpt;

/// How many rows, spread over a table, the kind of a column is judged by.
const SAMPLE_ROWS: usize = 400;
/// These two limits bound the work on a file that is all headers.
const MAX_TABLES: usize = 10_000;
const MAX_COLUMNS_IN_ALL: usize = 200_000;

/// One table: at least one row that holds a date or a number.
pub struct Block<'a> {
    pub grid: &'a Grid,
    pub header: Option<usize>,
    /// One for each column, all different.
    pub names: Vec<String>,
    /// Rows of the grid.
    pub rows: Vec<usize>,
    reach: Reach,
}

pub fn cut(grid: &Grid) -> Vec<Block<'_>> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut after_data = 0;
    // The open table's header is compared with every later one, so its keys are made once.
    let mut keys = Vec::new();
    let mut width = 0;
    let mut earlier_columns = 0;
    for row in (0..grid.height()).filter(|&row| is_data(grid, row)) {
        let header = header::find(grid, after_data..row);
        let is_full = blocks.len() == MAX_TABLES || earlier_columns > MAX_COLUMNS_IN_ALL;
        match blocks.last_mut() {
            Some(block)
                if header.is_none_or(|it| block.goes_on_after(it, &keys, after_data, row)) =>
            {
                block.rows.push(row);
            }
            _ if is_full => break,
            _ => {
                keys = header.into_iter().flat_map(|it| grid.row(it)).map(names::key).collect();
                earlier_columns += width;
                width = keys.len();
                let reach = Reach::default();
                blocks.push(Block { grid, header, names: Vec::new(), rows: vec![row], reach });
            }
        }
        width = width.max(grid.width(row));
        after_data = row + 1;
    }
    for block in &mut blocks {
        block.drop_totals();
        let width = block.rows.iter().map(|&row| grid.width(row)).max().unwrap_or(0);
        block.names = header::names(grid, block.header, block.rows[0], width);
        block.reach = Reach::new(grid, &block.rows);
    }
    blocks
}

fn is_data(grid: &Grid, row: usize) -> bool {
    let first = grid.cell(row, 0);
    if is_value(first) {
        return true;
    }
    // A header may name its columns with numbers, as in "Date,2023,2024".
    let heads_times = || {
        row + 1 < grid.height()
            && first.len() < 12
            && is_value(grid.cell(row + 1, 0))
            && names::is_only_time(first)
    };
    // Google Analytics has columns such as "30 days", between its comments and its first index.
    let heads_index = || {
        (1..grid.height() - 1).contains(&row)
            && grid.cell(row + 1, 0) == "0000"
            && !first.is_empty()
            && header::is_comment(grid, row - 1)
    };
    let mut values = grid.filled(row).filter(|cell| is_value(cell));
    if header::is_comment(grid, row) {
        // An order number or a hashtag starts like a comment.
        first.len() > 1 && !first.contains([' ', ':']) && values.nth(1).is_some()
    } else {
        values.next().is_some() && !heads_times() && !heads_index()
    }
}

impl<'a> Block<'a> {
    /// Whether what looks like a header is this table's own again, or a note among its rows.
    fn goes_on_after(
        &self,
        header: usize,
        keys: &[String],
        after_data: usize,
        next: usize,
    ) -> bool {
        let grid = self.grid;
        let own = || self.header.into_iter().flat_map(|own| grid.row(own));
        let is_repeat = keys.len() == grid.width(header)
            && grid.row(header).zip(keys).all(|(cell, key)| names::key(cell) == *key);
        let shape = |row| grid.row(row).map(|cell| WrittenTime::parse(cell).is_some());
        let is_note = || {
            let is_set_apart = (after_data..header).any(|row| grid.width(row) == 0);
            let names_columns = || {
                grid.filled(header).any(names::is_only_time)
                    || own().zip(grid.row(header)).any(|(a, b)| !a.is_empty() && a == b)
            };
            shape(after_data - 1).eq(shape(next))
                && shape(next).any(|is_date| is_date)
                && !names_columns()
                && (header::is_comment(grid, header) || !is_set_apart)
        };
        is_repeat || is_note()
    }

    /// Drops the closing totals, since a sum of years or day numbers could pass for a time.
    fn drop_totals(&mut self) {
        let grid = self.grid;
        let is_total = |row| {
            grid.filled(row).any(names::is_total)
                && grid.filled(row).all(|cell| WrittenTime::parse(cell).is_none())
        };
        let kept = self.rows.iter().rposition(|&row| !is_total(row)).map_or(0, |last| last + 1);
        // A label that also turns up earlier is a category.
        if kept > 0 && !self.rows[1..kept].iter().rev().take(20).any(|&row| is_total(row)) {
            self.rows.truncate(kept);
        }
    }

    /// Fails if unquoted numbers with commas in them have spilled into further columns.
    pub fn check_widths(&self) -> Result<(), SeriesError> {
        let grid = self.grid;
        let Some(header) = self.header.filter(|_| grid.delimiter == b',') else { return Ok(()) };
        let is_split = |row: usize, fits: fn(&str, &str) -> bool| {
            grid.width(row) > grid.width(header)
                && grid.row(row).zip(grid.row(row).skip(1)).any(|(left, right)| {
                    let left = left.trim_start_matches(['-', '$', '€', '£']);
                    let whole = right.split('.').next().unwrap_or_default();
                    is_digits(left) && is_digits(whole) && fits(left, right)
                })
        };
        let thousands: fn(&str, &str) -> bool =
            |left, right| left.len() <= 3 && right.find('.').unwrap_or(right.len()) == 3;
        let rows = || self.rows.iter().copied();
        let decimals = || rows().filter(|&row| is_split(row, |_, right| !right.contains('.')));
        let split = rows()
            .find(|&row| is_split(row, thousands))
            .or_else(|| decimals().next().filter(|_| decimals().count() * 2 > self.rows.len()));
        split.map_or(Ok(()), |row| {
            let row = excerpt(&grid.row(row).collect::<Vec<_>>().join(","));
            Err(SeriesError::SplitNumbers { row })
        })
    }

    pub fn width(&self) -> usize {
        self.names.len()
    }

    pub fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().map(move |&row| self.grid.cell(row, column))
    }

    /// The column's cells that are not empty, in order, at a cost that short rows do not add to.
    pub fn filled(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        let rows = self.reach.rows(column).unwrap_or(&self.rows);
        rows.iter().map(move |&row| self.grid.cell(row, column)).filter(|cell| !cell.is_empty())
    }

    /// Some of the column's cells that are not missing, in order.
    pub fn sample(&self, column: usize) -> Vec<&'a str> {
        let cells = self.rows.iter().step_by(self.stride()).map(|&row| self.grid.cell(row, column));
        cells.filter(|cell| !names::is_missing(cell)).collect()
    }

    /// The length of the sample of a column that has no gaps.
    pub fn sample_size(&self) -> usize {
        self.rows.len().div_ceil(self.stride())
    }

    /// The step between sampled rows. It is odd, so as not to fall in step with rows that alternate.
    pub fn stride(&self) -> usize {
        (self.rows.len() / SAMPLE_ROWS) | 1
    }

    /// The column that a user means, who may leave out capitals, punctuation and the unit.
    pub fn find(&self, name: &str) -> Option<usize> {
        let key = names::key(name);
        let position = |fits: &dyn Fn(&str) -> bool| self.names.iter().position(|own| fits(own));
        position(&|own| own == name.trim()).or_else(|| {
            let loosely = |own: &str| !key.is_empty() && names::key(own) == key;
            position(&loosely).or_else(|| position(&|own| loosely(names::without_unit(own))))
        })
    }

    /// Fails if so many cells with digits gave no value that the rest would tell a false story.
    pub fn check_readable(
        &self,
        column: usize,
        is_read: impl Iterator<Item = bool>,
    ) -> Result<(), SeriesError> {
        let mut read = 0;
        let mut lost = 0;
        let mut pending = 0;
        let mut example = None;
        for (cell, is_read) in self.cells(column).zip(is_read) {
            if is_read {
                // What stands before the first value or after the last is a title or a footnote.
                read += 1;
                lost += pending;
                pending = 0;
            } else if read > 0
                && has_digit(cell)
                && !names::is_missing(cell)
                && !cell.split(' ').any(names::is_total)
            {
                pending += 1;
                example = example.or(Some(cell));
            }
        }
        match example.filter(|_| lost >= 3 && lost * 20 > read) {
            Some(cell) => Err(SeriesError::Unreadable {
                column: self.names[column].clone(),
                value: excerpt(cell),
            }),
            None => Ok(()),
        }
    }
}
