//! Which of the lines above a table names its columns.

use std::collections::HashSet;
use std::ops::Range;

use crate::date::WrittenTime;
use crate::grid::Grid;
use crate::names::{self, Name};
use crate::text::one_line;

/// How many lines of units or remarks may stand between a header and its rows.
const MAX_LINES_BELOW: usize = 100;

pub fn is_comment(grid: &Grid, row: usize) -> bool {
    let first = grid.cell(row, 0);
    first.starts_with("//") || (first.starts_with('#') && !names::is_missing(first))
}

/// The header among `lines`, which hold no data and are followed by a row that does.
pub fn find(grid: &Grid, lines: Range<usize>) -> Option<usize> {
    let data = lines.end;
    if lines.is_empty() {
        return None;
    }
    let filled = grid.filled(data).count();
    let named = |row: usize| {
        let is_named = |(name, cell): &(&str, &str)| !name.is_empty() && !cell.is_empty();
        grid.row(row).zip(grid.row(data)).filter(is_named).count()
    };
    let fits = |&row: &usize| {
        // pandas leaves the name of its index empty.
        let lacks_first = grid.cell(row, 0).is_empty() && !grid.cell(data, 0).is_empty();
        let named = named(row) + usize::from(lacks_first);
        !grid.filled(row).all(names::is_missing) && named >= filled.min(2) && named * 2 >= filled
    };
    let is_prose = |&row: &usize| {
        is_comment(grid, row) && !grid.filled(row).any(|cell| Name::new(cell).is_time())
    };
    let mut candidates = lines.rev().filter(fits).take(MAX_LINES_BELOW + 1).peekable();
    let mut header = candidates.next()?;
    while let Some(above) =
        candidates.next_if(|&above| is_prose(&header) || describes(grid, header, above))
    {
        header = above;
    }
    // One word above a row that has lost its other cells is a note, unless it opens the file.
    let is_word = grid.width(header) == 1 && !names::is_only_time(grid.cell(header, 0));
    (header == 0 || !is_word).then_some(header)
}

/// Whether `row` gives the units or the kind of the columns that `above` names.
fn describes(grid: &Grid, row: usize, above: usize) -> bool {
    let count = grid.filled(row).count();
    let distinct = |row| grid.filled(row).collect::<HashSet<_>>().len();
    let has_time = |row| grid.filled(row).any(names::is_only_time);
    let units = || grid.filled(row).filter(|cell| names::is_unit(cell)).count();
    grid.filled(above).count() >= count
        && (has_time(above) || !has_time(row))
        && (units() * 2 >= count
            || distinct(row) < distinct(above) && grid.width(above) == grid.width(row)
            || row == above + 1 && has_time(above) && !has_time(row))
}

/// R numbers its rows in a first column that has no cell in the header.
fn is_one_short(grid: &Grid, header: usize, data: usize) -> bool {
    let is_date = |column| WrittenTime::parse(grid.cell(data, column)).is_some();
    let time = grid.row(header).position(names::is_only_time);
    grid.width(data) == grid.width(header) + 1
        && time.is_some_and(|column| !is_date(column) && is_date(column + 1))
}

/// `data` is the table's first row, and `width` that of its widest.
pub fn names(grid: &Grid, header: Option<usize>, data: usize, width: usize) -> Vec<String> {
    let unnamed = usize::from(header.is_some_and(|header| is_one_short(grid, header, data)));
    let mut taken = HashSet::new();
    let name = |column: usize| {
        let cell =
            header.zip(column.checked_sub(unnamed)).map_or("", |(row, at)| grid.cell(row, at));
        let cell = if column == 0 && cell != "#" { cell.trim_start_matches('#') } else { cell };
        let mut name = one_line(cell);
        if name.is_empty() {
            name = format!("column {}", column + 1);
        }
        while !taken.insert(name.clone()) {
            name = format!("{name} (column {})", column + 1);
        }
        name
    };
    (0..width.max(header.map_or(0, |row| grid.width(row)))).map(name).collect()
}
