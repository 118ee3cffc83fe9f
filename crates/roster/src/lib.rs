//! A list of sites as people type it, paste it or export it from a dashboard.

mod cell;
mod columns;
mod table;

pub use cell::as_text;
use wordpress::{Address, AddressError};

use crate::columns::Columns;
use crate::table::Row;

pub const MAX_BYTES: usize = 5_000_000;
/// As many as the app's list holds.
pub const MAX_LINES: usize = 1000;

/// One site that a list names, or a line that was meant to name one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// From 1, as an editor counts. Several addresses may share one.
    pub number: usize,
    /// What stood there, safe to show.
    pub text: String,
    pub address: Result<Address, AddressError>,
    pub name: Option<String>,
    pub group: Option<String>,
}

impl Line {
    /// For one that can only be meant as an address.
    pub fn typed(number: usize, text: &str) -> Self {
        Self { number, text: cell::excerpt(text), address: text.parse(), name: None, group: None }
    }
}

/// Why a list cannot be used at all. Each message says what to do.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RosterError {
    #[error("The list is larger than 5 MB, which is the limit. Keep only its addresses and names.")]
    TooLarge,
    #[error("The list has {0} sites, and the limit is 1,000. Leave some out.")]
    TooLong(usize),
    #[error("This is not a text file. In your spreadsheet, choose Save As and then CSV UTF-8.")]
    NotText,
    #[error("Line {0} has letters that are not in UTF-8. Save the file again as CSV UTF-8.")]
    NotUtf8(usize),
    #[error(
        "No address was found. Give one on each line, such as myblog.com, or a table with a column of them."
    )]
    NoAddress,
}

/// The sites of a list, in its order. Titles, headers, comments and empty rows are left out.
pub fn read(bytes: &[u8]) -> Result<Vec<Line>, RosterError> {
    if bytes.len() > MAX_BYTES {
        return Err(RosterError::TooLarge);
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.trim_end_matches('\0').contains('\0') {
        return Err(RosterError::NotText);
    }
    let rows = table::split(text.trim_end_matches(['\0', '\u{1a}']));
    let columns = Columns::of(&rows).ok_or(RosterError::NoAddress)?;
    let lines: Vec<_> = (rows[columns.first_row..].iter())
        .filter(|row| !columns.is_header(row))
        .flat_map(|row| lines_of(row, &columns))
        .collect();
    let is_garbled = |line: &&Line| {
        let texts = [Some(&line.text), line.name.as_ref(), line.group.as_ref()];
        texts.into_iter().flatten().any(|text| text.contains(char::REPLACEMENT_CHARACTER))
    };
    match lines.iter().find(is_garbled) {
        Some(line) => Err(RosterError::NotUtf8(line.number)),
        None if lines.len() > MAX_LINES => Err(RosterError::TooLong(lines.len())),
        None => Ok(lines),
    }
}

fn lines_of(row: &Row, columns: &Columns) -> Vec<Line> {
    let words = |column: Option<usize>| cell::words(row.cell(column?));
    let line = |text: &str, name, group| Line {
        number: row.number,
        text: cell::excerpt(text),
        address: cell::address(text),
        name,
        group,
    };
    let Some(column) = columns.address else {
        let filled = row.cells.iter().filter(|it| !it.is_empty());
        let typed = filled.flat_map(|cell| cell::entries(cell));
        return typed.map(|(text, name)| line(text, name, None)).collect();
    };
    // A separator inside an unquoted name pushes the address to the right.
    let surplus = row.cells.len().saturating_sub(columns.width);
    if !cell::names_sites(row.cell(column)) && cell::names_sites(row.cell(column + surplus)) {
        let name = (columns.name.filter(|&name| name < column))
            .and_then(|name| cell::words(&row.cells[name..=name + surplus].join(", ")));
        return vec![line(row.cell(column + surplus), name, None)];
    }
    let (name, group) = (words(columns.name), words(columns.group));
    if row.cell(column).is_empty() {
        return vec![Line { text: name.clone().unwrap_or_default(), ..line("", name, group) }];
    }
    let entries = cell::entries(row.cell(column));
    entries.into_iter().map(|(text, own)| line(text, name.clone().or(own), group.clone())).collect()
}
