//! What a single cell holds, before its column is known.

use crate::date::WrittenTime;
use crate::number::Figure;

pub fn has_digit(cell: &str) -> bool {
    cell.bytes().any(|byte| byte.is_ascii_digit())
}

pub fn is_digits(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_number(cell: &str) -> bool {
    is_digits(cell) || Figure::parse(cell).is_some_and(|figure| figure.is_number())
}

/// Whether the cell is a date or a number.
pub fn is_value(cell: &str) -> bool {
    has_digit(cell) && (is_number(cell) || WrittenTime::parse(cell).is_some())
}
