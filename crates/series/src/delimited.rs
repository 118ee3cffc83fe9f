//! Text whose cells are separated by a mark, as a grid.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use crate::cell::is_value;
use crate::error::SeriesError;
use crate::grid::{Grid, MAX_COLUMNS, trim};
use crate::text::excerpt;

/// The first wins a tie, because commas turn up inside cells far more often than the others.
const DELIMITERS: [u8; 4] = *b"\t;|,";
/// How much of a file its delimiter is judged by.
const SAMPLE_BYTES: usize = 256 << 10;

pub fn split(text: &str) -> Result<Grid, SeriesError> {
    let delimiter = declared_delimiter(text).unwrap_or_else(|| likeliest_delimiter(text));
    match split_at(text, delimiter) {
        (_, Some(text)) => Err(SeriesError::OpenQuote { text }),
        (grid, None) => Ok(grid),
    }
}

/// Also gives the start of a quotation that swallowed the rest of the text.
fn split_at(text: &str, delimiter: u8) -> (Grid, Option<String>) {
    let bytes = text.as_bytes();
    let mut grid = Grid::new(delimiter, text.len());
    let mut records = Records::new(bytes, delimiter);
    let mut start = 0;
    let mut open_quote = None;
    while records.advance() {
        if follows_empty_line(bytes, start) {
            grid.end_row();
        }
        push_row(&mut grid, records.fields());
        if records.position == bytes.len() {
            let is_open = bytes[start..].iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
            let last = records.last_field().trim();
            open_quote = (is_open && last.contains(['\n', '\r'])).then(|| excerpt(last));
        }
        start = records.position;
    }
    (grid, open_quote)
}

/// One record at a time. The `csv` crate would keep eight bytes for every field of a record,
/// however many it has, so this drives that crate's parser directly.
struct Records<'a> {
    reader: Reader,
    input: &'a [u8],
    position: usize,
    /// The record's fields, unquoted and end to end.
    output: Vec<u8>,
    /// Where the first `MAX_COLUMNS` fields end. The ends of later ones overwrite one another.
    ends: Vec<usize>,
    /// How many fields the record has.
    count: usize,
    /// Where the last field starts and ends.
    last: [usize; 2],
}

impl<'a> Records<'a> {
    fn new(input: &'a [u8], delimiter: u8) -> Self {
        Self {
            reader: ReaderBuilder::new().delimiter(delimiter).build(),
            input,
            position: 0,
            // Unquoting never lengthens a record, and pages that are not written cost nothing.
            output: vec![0; input.len() + 1],
            ends: vec![0; 2 * MAX_COLUMNS],
            count: 0,
            last: [0; 2],
        }
    }

    /// Returns false at the end of the input.
    fn advance(&mut self) -> bool {
        let mut length = 0;
        self.count = 0;
        self.last = [0; 2];
        loop {
            let input = &self.input[self.position..];
            let ends = &mut self.ends[self.count.min(MAX_COLUMNS)..];
            let (result, read, written, ended) =
                self.reader.read_record(input, &mut self.output[length..], ends);
            for &end in &ends[ended.saturating_sub(2)..ended] {
                self.last = [self.last[1], end];
            }
            self.position += read;
            self.count += ended;
            length += written;
            match result {
                ReadRecordResult::Record => return true,
                ReadRecordResult::End | ReadRecordResult::OutputFull => return false,
                ReadRecordResult::InputEmpty | ReadRecordResult::OutputEndsFull => {}
            }
        }
    }

    fn fields(&self) -> impl Iterator<Item = &str> {
        let ends = &self.ends[..self.count.min(MAX_COLUMNS)];
        let text = self.text(0, ends.last().copied().unwrap_or(0));
        ends.iter().scan(0, |start, &end| text.get(std::mem::replace(start, end)..end))
    }

    fn last_field(&self) -> &str {
        self.text(self.last[0], self.last[1])
    }

    /// Valid text stays valid when it is split at ASCII marks.
    fn text(&self, start: usize, end: usize) -> &str {
        str::from_utf8(&self.output[start..end]).unwrap_or_default()
    }
}

fn push_row<'a>(grid: &mut Grid, mut fields: impl Iterator<Item = &'a str>) {
    while let Some(field) = fields.next() {
        match trim(field) {
            // The parser sees a quotation only where no space comes before it.
            cell if cell.starts_with('"') && field.starts_with(' ') => {
                let mut cell = cell[1..].to_owned();
                let mut is_closed = cell.ends_with('"');
                while !is_closed && let Some(more) = fields.next() {
                    cell.push(grid.delimiter.into());
                    cell += more;
                    is_closed = more.trim_end().ends_with('"');
                }
                grid.push_cell(trim(cell.trim_end().trim_end_matches('"')));
            }
            // Spreadsheets write this formula to keep leading zeros.
            cell if cell.starts_with("=\"") => grid.push_cell(cell[1..].trim_matches('"')),
            cell => grid.push_cell(cell),
        }
    }
    grid.end_row();
}

/// Excel's `sep=;` on the first line.
fn declared_delimiter(text: &str) -> Option<u8> {
    match text.trim_start_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', mark, b'\r' | b'\n' | b'"', ..] => {
            Some(*mark).filter(|mark| mark.is_ascii() && !b"\r\n\"".contains(mark))
        }
        _ => None,
    }
}

/// The delimiter that leaves the most text in whole dates and numbers. Counting marks would not do:
/// a row with decimal commas has as many of them as it has semicolons.
fn likeliest_delimiter(text: &str) -> u8 {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let score = |&delimiter: &u8| {
        let (grid, _) = split_at(sample, delimiter);
        let rows = || (0..grid.height()).filter(|&row| grid.width(row) > 1);
        let values = rows().flat_map(|row| grid.filled(row)).filter(|cell| is_value(cell));
        (values.map(str::len).sum::<usize>(), rows().count())
    };
    let present = DELIMITERS.into_iter().filter(|mark| sample.as_bytes().contains(mark));
    present.rev().max_by_key(score).unwrap_or(b',')
}

/// The parser skips empty lines, and ends a record between the halves of a CRLF.
fn follows_empty_line(bytes: &[u8], start: usize) -> bool {
    let is_halfway = start > 0 && bytes[start - 1..].starts_with(b"\r\n");
    matches!(bytes.get(start + usize::from(is_halfway)), Some(b'\r' | b'\n'))
}
