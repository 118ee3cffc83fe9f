//! A time series from a file, however a person or a spreadsheet saved it.
//!
//! The text becomes a grid of cells, which is cut into blocks, one for each table. In a block
//! one or more columns tell the time, and the measured ones become a creature's channels.

mod block;
mod cell;
mod channels;
mod columns;
mod date;
mod days;
mod delimited;
mod echo;
mod error;
mod grid;
mod header;
mod index;
mod kind;
mod measure;
mod names;
mod number;
mod order;
mod preamble;
mod reach;
mod serial;
mod spaced;
mod text;
mod timeline;

use std::cmp::Reverse;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use growth::Row;

use block::Block;
use channels::Channels;
pub use columns::{Columns, DateOrder};
pub use error::SeriesError;
use grid::Grid;
use timeline::Timeline;

const MAX_BYTES: u64 = 200 << 20;
const MAX_TABLES_TRIED: usize = 200;
/// Judging a column has a cost even if the column is empty.
const MAX_COLUMNS_TRIED: usize = 20_000;

/// What was read from a file, and what else could have been.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// Every row with a time and an energy, oldest first. There are at least two.
    pub rows: Vec<Row>,
    /// Asking for these gives the same rows. The date order is set only where it mattered.
    pub chosen: Columns,
    pub time_columns: Vec<String>,
    pub number_columns: Vec<String>,
}

pub fn read_series_file(path: &Path, wanted: &Columns) -> Result<Table, SeriesError> {
    let metadata = path.metadata()?;
    if metadata.is_dir() {
        return Err(SeriesError::Folder);
    }
    if metadata.len() > MAX_BYTES {
        return Err(SeriesError::TooLarge);
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    // A pipe does not tell its length.
    File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    parse_series(&bytes, wanted)
}

pub fn parse_series(bytes: &[u8], wanted: &Columns) -> Result<Table, SeriesError> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(SeriesError::TooLarge);
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    check_is_table(bytes, &text)?;
    let read_spaced = || read_grid(&spaced::split(&text)?, wanted);
    if spaced::has_decimal_commas(&text) {
        return read_spaced();
    }
    let result = read_grid(&delimited::split(&text)?, wanted);
    match result {
        Err(error) if error.may_be_wrong_delimiter() && spaced::is_likely(&text) => read_spaced(),
        result => result,
    }
}

fn read_grid(grid: &Grid, wanted: &Columns) -> Result<Table, SeriesError> {
    let mut blocks = block::cut(grid);
    if blocks.is_empty() {
        return Err(if grid.is_blank() { SeriesError::Empty } else { SeriesError::NoRows });
    }
    blocks.sort_by_key(|block| Reverse(block.rows.len()));
    longest_series(&with_columns(blocks, wanted)?, wanted)
}

fn check_is_table(bytes: &[u8], text: &str) -> Result<(), SeriesError> {
    let start = || text.chars().take(4096);
    let controls = start().filter(|c| c.is_control() && !c.is_whitespace()).count();
    let opening: String = start().filter(|c| !c.is_whitespace()).take(9).collect();
    let opens = |marks: &[&str]| marks.iter().any(|mark| opening.to_lowercase().starts_with(mark));
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        Err(SeriesError::Workbook)
    } else if bytes.starts_with(b"%PDF") || controls > 2 + start().count() / 16 {
        Err(SeriesError::Binary)
    } else if opens(&["{\"", "[{", "[[", "<?xml", "<!doctype", "<html"]) {
        Err(SeriesError::Markup)
    } else {
        Ok(())
    }
}

/// Keeps the blocks that have every column that was asked for.
fn with_columns<'a>(
    mut blocks: Vec<Block<'a>>,
    wanted: &Columns,
) -> Result<Vec<Block<'a>>, SeriesError> {
    for name in wanted.names() {
        if !blocks.iter().any(|block| block.find(name).is_some()) {
            let known = blocks.iter().take(100).flat_map(|block| &block.names);
            return Err(SeriesError::UnknownColumn {
                name: text::excerpt(name),
                known: text::list(known),
            });
        }
        blocks.retain(|block| block.find(name).is_some());
    }
    Ok(blocks)
}

/// `blocks` come longest first.
fn longest_series(blocks: &[Block], wanted: &Columns) -> Result<Table, SeriesError> {
    let mut best: Option<Table> = None;
    let mut failure = SeriesError::NoTime;
    let mut columns_tried = 0;
    for block in blocks.iter().take(MAX_TABLES_TRIED) {
        columns_tried += block.width();
        if columns_tried > MAX_COLUMNS_TRIED
            || best.as_ref().is_some_and(|best| best.rows.len() >= block.rows.len())
        {
            break;
        }
        match read_block(block, wanted) {
            Ok(table) if best.as_ref().is_none_or(|best| table.rows.len() > best.rows.len()) => {
                best = Some(table);
            }
            // Falling back on a shorter table would hide a fault in the one that was meant.
            Err(error) if !error.is_lack() => return Err(error),
            // One line such as "Exported,2024-01-31" says nothing about a longer table's lack.
            Err(error) if block.rows.len() > 1 || blocks[0].rows.len() == 1 => {
                if matches!(failure, SeriesError::NoTime) {
                    failure = error;
                }
            }
            _ => {}
        }
    }
    best.ok_or(failure)
}

fn read_block(block: &Block, wanted: &Columns) -> Result<Table, SeriesError> {
    let timelines = Timeline::candidates(block, wanted);
    let timeline = Timeline::choose(&timelines, block, wanted)?;
    if block.rows.len() < 2 {
        return Err(SeriesError::OneRow);
    }
    block.check_widths()?;
    // A table that measures nothing is passed over, even if its times cannot be read.
    let read = timeline.read(block, wanted.date_order);
    let times = read.as_ref().map_or(&[][..], |(times, _)| times);
    let channels =
        Channels::choose(block, kind::kinds(block, &timelines, timeline, times), wanted)?;
    let (times, date_order) = read?;
    let name = |column: usize| block.names[column].clone();
    Ok(Table {
        rows: channels.rows(block, &times)?,
        chosen: Columns {
            time: Some(name(timeline.column)),
            energy: Some(name(channels.energy)),
            direction: channels.direction.map(name),
            mass: Some(name(channels.mass)),
            colour: Some(name(channels.colour)),
            date_order,
        },
        time_columns: timelines.iter().map(|timeline| name(timeline.column)).collect(),
        number_columns: channels.offered.iter().copied().map(name).collect(),
    })
}
