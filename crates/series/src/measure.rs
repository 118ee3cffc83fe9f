//! A whole column as numbers: its decimal mark, its unit and its stand-ins for missing values.

use crate::block::Block;
use crate::date::WrittenTime;
use crate::error::SeriesError;
use crate::number::{DecimalMark, Figure};
use crate::text::excerpt;

/// Gives one value for each row of the block.
pub fn read(block: &Block, column: usize) -> Result<Vec<Option<f64>>, SeriesError> {
    let mark = decimal_mark(block, column)?;
    let mut unit = "";
    let mut values = Vec::with_capacity(block.rows.len());
    for cell in block.cells(column) {
        let figure = Figure::parse(cell);
        match figure.map_or("", |figure| figure.unit) {
            "" => {}
            first if unit.is_empty() => unit = first,
            other if is_same_unit(unit, other) => {}
            other => {
                let column = block.names[column].clone();
                return Err(SeriesError::MixedUnits {
                    column,
                    one: excerpt(unit),
                    other: excerpt(other),
                });
            }
        }
        values.push(figure.and_then(|figure| figure.value(mark)));
    }
    block.check_readable(column, values.iter().map(Option::is_some))?;
    drop_sentinels(&mut values);
    Ok(values)
}

/// A plural's s and a footnote's star make no difference.
pub fn is_same_unit(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|unit| unit.trim_end_matches(['s', '*']));
    a.is_empty() || b.is_empty() || a.eq_ignore_ascii_case(b)
}

fn decimal_mark(block: &Block, column: usize) -> Result<DecimalMark, SeriesError> {
    let figures = || block.cells(column).filter_map(Figure::parse);
    if let Some(mark) = vote(figures()) {
        return Ok(mark);
    }
    let Some(doubtful) = figures().find(Figure::is_ambiguous) else {
        return Ok(DecimalMark::Point);
    };
    // Beside a plain 987, 1,234 is over a thousand.
    let is_hundreds = |figure: Figure| {
        figure.digits.len() == 3 && figure.digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let as_thousands =
        if doubtful.digits.contains(',') { DecimalMark::Point } else { DecimalMark::Comma };
    let others = (0..block.width()).flat_map(|column| block.sample(column));
    let others = others.filter(|cell| WrittenTime::parse(cell).is_none()).filter_map(Figure::parse);
    vote(others)
        .or((block.grid.delimiter == b',' && as_thousands == DecimalMark::Comma)
            .then_some(DecimalMark::Point))
        .or_else(|| {
            figures().any(|it| is_hundreds(it) && it.digits != "999").then_some(as_thousands)
        })
        // Where the comma is the decimal mark, spreadsheets do not separate columns with it.
        .or((block.grid.delimiter == b',').then_some(DecimalMark::Point))
        .ok_or_else(|| SeriesError::AmbiguousNumbers {
            column: block.names[column].clone(),
            value: excerpt(doubtful.digits),
        })
}

fn vote<'a>(figures: impl Iterator<Item = Figure<'a>>) -> Option<DecimalMark> {
    let votes = figures.filter_map(|figure| figure.evidence()).take(10_000);
    match votes.map(|mark| if mark == DecimalMark::Point { 1 } else { -1 }).sum() {
        0 => None,
        1.. => Some(DecimalMark::Point),
        _ => Some(DecimalMark::Comma),
    }
}

/// Whether it is all nines, as instruments write for "no reading".
pub fn is_nines(value: f64) -> bool {
    const NINES: [f64; 9] =
        [999.9, 999.99, 999.999, 9999.0, 9999.9, 9999.99, 99_999.0, 99_999.9, 999_999.0];
    [-99.9, -99.99, -999.0].contains(&value) || NINES.contains(&value.abs())
}

/// Nines are real where other values come near them: a debt of 999, or 999.9 hPa.
fn drop_sentinels(values: &mut [Option<f64>]) {
    let ordinary = values.iter().flatten().filter(|&&value| !is_nines(value));
    let (low, high) = ordinary.fold((0.0, 0.0), |(low, high), it| (it.min(low), it.max(high)));
    for value in values {
        value.take_if(|&mut it| is_nines(it) && (it * 0.9 < low || it > high * 5.0));
    }
}
