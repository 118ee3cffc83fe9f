//! What each column of numbers is good for.

use crate::block::Block;
use crate::cell::{is_digits, is_number};
use crate::echo::{Echo, Echoes};
use crate::measure;
use crate::names::{Name, is_missing};
use crate::number::{Figure, compass, number};
use crate::timeline::Timeline;

/// How many cells a column is judged by, if a sample of its rows finds too few.
const SPARSE_CELLS: usize = 400;
/// Measurements are padded with zeros too, but seldom to this many digits.
const MIN_CODE_DIGITS: usize = 4;
/// Not even a meter's reading is padded to this many.
const MIN_REFERENCE_DIGITS: usize = 9;
/// A float cannot hold every number of this many digits, so no instrument writes them.
const MIN_KEY_DIGITS: usize = 16;

/// What a column of numbers is good for, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Magnitude,
    Measured,
    /// Mostly empty, a row count, a piece of the date or in several units.
    Doubtful,
    /// Digits with leading zeros, which are more often a code than a reading.
    Padded,
    Direction,
    Coordinate,
    /// Small numbers that follow the row's date.
    Echo,
    /// Points of the compass, which are good for the direction alone.
    Compass,
    /// Constant, an identifier, a flag or the row's time again.
    Inert,
}

/// Every column of numbers that is not a time.
pub fn kinds(
    block: &Block,
    timelines: &[Timeline],
    time: &Timeline,
    times: &[Option<i64>],
) -> Vec<(Kind, usize)> {
    let echoes = Echoes::new(block, times);
    let kind = |column: usize| {
        let name = Name::new(&block.names[column]);
        let mut sample = block.sample(column);
        let is_sparse = sample.len() * 10 < block.sample_size();
        if is_sparse {
            sample =
                block.filled(column).filter(|cell| !is_missing(cell)).take(SPARSE_CELLS).collect();
        }
        let figures = sample.iter().filter_map(|cell| Figure::parse(cell));
        let figures: Vec<_> = figures.filter(Figure::is_number).collect();
        if figures.is_empty() || figures.len() * 2 < sample.len() {
            let points = sample.iter().filter_map(|cell| compass(cell)).count();
            return (name.is_direction() && points * 2 > sample.len()).then_some(Kind::Compass);
        }
        let is_time = timelines.iter().any(|timeline| timeline.column == column);
        let shape = kind_by_shape(&sample);
        let echo = echoes.find(block, column);
        Some(
            if name.is_identifier()
                || shape == Some(Kind::Inert)
                || echo == Some(Echo::Certain)
                || !varies(block, column)
            {
                Kind::Inert
            } else if name.is_coordinate() {
                Kind::Coordinate
            } else if name.is_direction() {
                Kind::Direction
            } else if echo.is_some() {
                Kind::Echo
            } else if let Some(kind) = shape {
                kind
            } else if is_sparse
                || is_time
                || name.is_calendar()
                || column < time.column && counts_rows(block, column)
                || !figures.is_sorted_by(|a, b| measure::is_same_unit(a.unit, b.unit))
            {
                Kind::Doubtful
            } else if name.is_magnitude() {
                Kind::Magnitude
            } else {
                Kind::Measured
            },
        )
    };
    let columns = (0..block.width()).filter(|&column| !time.uses(column));
    let mut kinds: Vec<_> = columns.filter_map(|column| Some((kind(column)?, column))).collect();
    // Where nothing else is measured, the padding is the file's style.
    if kinds.iter().all(|&(kind, _)| kind > Kind::Measured) {
        for (kind, _) in kinds.iter_mut().filter(|(kind, _)| *kind == Kind::Padded) {
            *kind = Kind::Measured;
        }
    }
    kinds
}

fn varies(block: &Block, column: usize) -> bool {
    let mut previous = "";
    let changes =
        block.filled(column).filter(|&cell| std::mem::replace(&mut previous, cell) != cell);
    let mut values = changes.filter_map(number).filter(|&it| it > 0.0 || !measure::is_nines(it));
    values.next().is_some_and(|first| values.any(|value| value != first))
}

fn counts_rows(block: &Block, column: usize) -> bool {
    let values = block.filled(column).filter_map(number);
    values.clone().zip(values.skip(1)).all(|(a, b)| (a - b).abs() == 1.0)
}

/// Tells identifiers from measurements by the way their digits are written.
fn kind_by_shape(sample: &[&str]) -> Option<Kind> {
    let cells = || sample.iter().filter(|cell| is_number(cell));
    if !cells().all(|cell| is_digits(cell)) {
        return None;
    }
    let lengths = || cells().map(|cell| cell.len());
    let is_one_length = lengths().min() == lengths().max();
    if is_one_length && lengths().next()? >= MIN_KEY_DIGITS {
        return Some(Kind::Inert);
    }
    let padded = || {
        cells()
            .filter(|cell| cell.starts_with('0'))
            .map(|cell| cell.len())
            .filter(|&it| it >= MIN_CODE_DIGITS)
    };
    let longest = padded().max()?;
    // One leading zero among ordinary numbers is a slip of the hand.
    if !is_one_length && padded().count() * 4 < cells().count() {
        return None;
    }
    let is_reference = longest >= MIN_REFERENCE_DIGITS || padded().any(|length| length != longest);
    Some(if is_reference { Kind::Inert } else { Kind::Padded })
}
