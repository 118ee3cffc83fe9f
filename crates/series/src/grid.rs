//! Rows of trimmed cells.

use ::text::is_bidi_control;

/// Whoever fills a grid leaves out the cells after these.
pub const MAX_COLUMNS: usize = 2000;

/// All cells lie end to end in one string, so that a million rows cost a few allocations.
/// A row has no empty cells at its end, and an empty line is a row of none.
pub struct Grid {
    pub delimiter: u8,
    text: String,
    /// Where each cell starts in `text`, and then where the last one ends.
    cells: Vec<u32>,
    /// Where each row starts in `cells`, and then where the last one ends.
    rows: Vec<u32>,
    /// Empty cells that are stored only if a filled one follows them in their row.
    pending: usize,
}

impl Grid {
    pub fn new(delimiter: u8, text_bytes: usize) -> Self {
        let text = String::with_capacity(text_bytes);
        Self { delimiter, text, cells: vec![0], rows: vec![0], pending: 0 }
    }

    pub fn push_cell(&mut self, cell: &str) {
        if cell.is_empty() {
            self.pending += 1;
            return;
        }
        self.cells.resize(self.cells.len() + self.pending, self.text.len() as u32);
        self.pending = 0;
        if cell.is_ascii() {
            self.text += cell;
        } else {
            self.text.extend(cell.chars().filter(|&c| !is_bidi_control(c)).map(plain));
        }
        self.cells.push(self.text.len() as u32);
    }

    pub fn end_row(&mut self) {
        self.pending = 0;
        self.rows.push(self.cells.len() as u32 - 1);
    }

    pub fn height(&self) -> usize {
        self.rows.len() - 1
    }

    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    pub fn width(&self, row: usize) -> usize {
        (self.rows[row + 1] - self.rows[row]) as usize
    }

    /// Empty beyond the end of the row.
    pub fn cell(&self, row: usize, column: usize) -> &str {
        if column >= self.width(row) {
            return "";
        }
        let index = self.rows[row] as usize + column;
        &self.text[self.cells[index] as usize..self.cells[index + 1] as usize]
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = &str> + Clone {
        (0..self.width(row)).map(move |column| self.cell(row, column))
    }

    pub fn filled(&self, row: usize) -> impl Iterator<Item = &str> + Clone {
        self.row(row).filter(|cell| !cell.is_empty())
    }
}

pub fn trim(cell: &str) -> &str {
    cell.trim_matches(|c: char| {
        c <= ' '
            || c.is_whitespace()
            || is_bidi_control(c)
            || matches!(c, '\u{200B}'..='\u{200F}' | '\u{FEFF}')
    })
}

/// What word processors and East Asian keyboards put in place of ASCII.
pub fn plain(c: char) -> char {
    match c {
        '\u{FF01}'..='\u{FF5E}' => char::from((c as u32 - 0xFEE0) as u8),
        '\u{2010}'..='\u{2014}' | '\u{2212}' => '-',
        '\u{2019}' | '\u{02BC}' => '\'',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}
