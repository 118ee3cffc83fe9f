//! What the lines above a table say about its times.

use chrono::NaiveDate;

use crate::block::Block;
use crate::cell::is_digits;
use crate::columns::DateOrder;
use crate::date::{WrittenTime, ymd};
use crate::header::is_comment;
use crate::names::key;
use crate::number::number;

const MAX_LINES: usize = 40;
/// A longer cell is prose, and a file's first lines are looked at once for each of its tables.
const MAX_CELL_BYTES: usize = 200;
/// How many lines may stand between a table and its comments.
const MAX_TITLE_LINES: usize = 3;
const MAX_CELLS: usize = 50;
const START_LABELS: [&str; 6] = ["startdate", "start", "from", "begin", "startdatum", "daterange"];

/// The lines just above the table, nearest first, and then those that open the file.
fn lines(block: &Block) -> impl Iterator<Item = usize> + use<> {
    let top = block.header.unwrap_or(block.rows[0]);
    (0..top).rev().take(MAX_LINES).chain(0..top.min(MAX_LINES))
}

fn cells<'a>(block: &Block<'a>, row: usize) -> impl Iterator<Item = &'a str> {
    block.grid.row(row).take(MAX_CELLS).take_while(|cell| cell.len() <= MAX_CELL_BYTES)
}

/// The date in "# Start date: 20240131", "Start,2024-01-31" or "# 20240131-20240229".
pub fn start_date(block: &Block, order: Option<DateOrder>) -> Option<NaiveDate> {
    lines(block).find_map(|row| {
        let line = cells(block, row).filter(|cell| !cell.is_empty()).take(3);
        let line = line.collect::<Vec<_>>().join(" ");
        let line = line.trim_start_matches(['#', ' ']);
        let (label, text) = line.split_at(line.find([':', '=']).or(line.find(char::is_numeric))?);
        let text = text.trim_start_matches([':', '=', ' ']);
        let is_range = label.is_empty() && text.len() == 17 && text.as_bytes()[8] == b'-';
        if !is_range && !START_LABELS.contains(&key(label).as_str()) {
            return None;
        }
        if let Some(digits) = text.get(..8).filter(|digits| is_digits(digits)) {
            return compact_date(digits);
        }
        let date =
            WrittenTime::parse(text).or_else(|| WrittenTime::parse(text.split(' ').next()?))?.date;
        match (order, date.read(DateOrder::Dmy), date.read(DateOrder::Mdy)) {
            (Some(order), ..) => date.read(order),
            (None, Some(one), Some(other)) => (one == other).then_some(one),
            (None, one, other) => one.or(other),
        }
    })
}

/// The last two dates such as 20240131 in the comments just above the table, whatever their labels.
pub fn date_range(block: &Block) -> Option<[NaiveDate; 2]> {
    let grid = block.grid;
    let above = (0..block.header.unwrap_or(block.rows[0])).rev().take(MAX_LINES);
    let above = above.filter(|&row| grid.width(row) > 0);
    let titles = above.clone().take(MAX_TITLE_LINES).take_while(|&row| !is_comment(grid, row));
    let comments = above.skip(titles.count()).take_while(|&row| is_comment(grid, row));
    let lines = comments.filter_map(|row| cells(block, row).next());
    let runs = lines.flat_map(|line| line.rsplit(|c: char| !c.is_ascii_digit()));
    let mut dates = runs.filter(|run| run.len() == 8).filter_map(compact_date);
    let end = dates.next()?;
    let start = dates.next()?;
    (start <= end).then_some([start, end])
}

fn compact_date(digits: &str) -> Option<NaiveDate> {
    let digits: u32 = digits.parse().ok()?;
    ymd(digits / 10_000, digits / 100 % 100, digits % 100)
}

/// Open-Meteo writes local times, and their offset in a small table above them.
pub fn utc_offset_ms(block: &Block) -> i64 {
    let grid = block.grid;
    let seconds = lines(block).find_map(|row| {
        let column = cells(block, row).position(|cell| key(cell) == "utcoffsetseconds")?;
        (row + 1..block.rows[0]).take(2).find_map(|below| number(grid.cell(below, column)))
    });
    seconds.filter(|seconds| seconds.abs() < 86_400.0).map_or(0, |seconds| seconds as i64 * 1000)
}
