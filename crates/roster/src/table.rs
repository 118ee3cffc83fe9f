//! Cutting text into rows and cells, at whichever separator brings out the most addresses.

use crate::cell;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How many rows are enough to judge a separator by.
const SAMPLE_ROWS: usize = 2000;

pub(crate) struct Row {
    /// Of the line on which it begins.
    pub number: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn names_sites(&self) -> bool {
        self.cells.iter().any(|it| cell::names_sites(it))
    }
}

/// Without empty rows and comments.
pub(crate) fn split(text: &str) -> Vec<Row> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // One quote that is never closed would swallow every line after it.
    let ways = [true, false].into_iter().flat_map(|quoting| SEPARATORS.map(|it| (it, quoting)));
    let merit = |&(separator, quoting): &(u8, bool)| {
        let rows = rows(&text, separator, quoting, SAMPLE_ROWS);
        let found: Vec<_> = rows.iter().filter(|row| row.names_sites()).collect();
        let is_cut = found.iter().all(|row| row.cells.len() > 1);
        (found.len(), is_cut, quoting)
    };
    let (separator, quoting) = ways.rev().max_by_key(merit).expect("there are separators");
    rows(&text, separator, quoting, usize::MAX)
}

fn rows(text: &str, separator: u8, quoting: bool, most: usize) -> Vec<Row> {
    // The reader takes a quote for one only if it comes straight after the separator.
    let pieces = text.split_inclusive([char::from(separator), '\n']);
    let text: String = pieces
        .map(|it| Some(it.trim_start_matches(' ')).filter(|it| it.starts_with('"')).unwrap_or(it))
        .collect();
    let reader = (csv::ReaderBuilder::new().has_headers(false).flexible(true))
        .delimiter(separator)
        .quoting(quoting)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    let row = |record: csv::StringRecord| {
        let start = record.position()?;
        let empty_lines = text[start.byte() as usize..].bytes().take_while(|&it| it == b'\n');
        let number = start.line() as usize + empty_lines.count();
        let row = Row { number, cells: record.iter().map(Into::into).collect() };
        let first = row.cells.iter().find(|it| !it.is_empty())?;
        // A column of a table may be headed "#", and a site may be called "#1 Dental".
        let is_comment = first.starts_with('#') && row.cells.iter().skip(1).all(String::is_empty);
        (!is_comment).then_some(row)
    };
    reader.into_records().flatten().filter_map(row).take(most).collect()
}
