//! How the cells of rows without delimiters fall into columns.

use std::ops::Range;

use super::line::{self, Cell};
use crate::cell::has_digit;
use crate::grid::MAX_COLUMNS;

pub enum Layout {
    /// The columns' places, which blank strips run between from the first row to the last.
    Aligned(Vec<Range<usize>>),
    /// Every row has this many cells in the same order, and perhaps a remark after them.
    Ordered(usize),
}

impl Layout {
    /// Fails with a row whose cells could belong to more than one set of columns.
    pub fn of<'a>(rows: &[&'a str]) -> Result<Self, &'a str> {
        let survey = Survey::of(rows);
        let spans = survey.spans();
        // Rows joined with a fixed gap leave blank strips by chance where their cells differ in length.
        let is_meant =
            survey.is_padded && (survey.has_uneven_gaps || spans.len() == survey.most_cells);
        if is_meant && keeps_cells_apart(&spans, rows) {
            return Ok(Self::Aligned(spans));
        }
        match (survey.odd_in_length, survey.odd_in_figures) {
            (None, _) => Ok(Self::Ordered(survey.most_cells)),
            (_, None) => Ok(Self::Ordered(survey.figures)),
            (_, Some(row)) => Err(row),
        }
    }

    pub fn width(&self) -> usize {
        match self {
            Self::Aligned(spans) => spans.len(),
            Self::Ordered(width) => *width,
        }
    }

    /// Calls `put` with each column's text, up to the last that the row fills.
    pub fn arrange<'a>(&self, row: &'a str, cells: &[Cell<'a>], mut put: impl FnMut(&'a str)) {
        let Self::Aligned(spans) = self else {
            return cells.iter().for_each(|cell| put(cell.text));
        };
        let mut rest = cells;
        for span in spans {
            let (own, later) =
                rest.split_at(rest.iter().take_while(|it| it.span.start < span.end).count());
            match own {
                [] if later.is_empty() => break,
                [] => put(""),
                [only] => put(only.text),
                [first, .., last] => put(first.join(last, row).text),
            }
            rest = later;
        }
    }
}

/// What one pass over the rows shows.
#[derive(Default)]
struct Survey<'a> {
    /// Whether any row has text at each place.
    is_inked: Vec<bool>,
    is_padded: bool,
    has_uneven_gaps: bool,
    most_cells: usize,
    /// How many cells the first row has, up to its last with a digit.
    figures: usize,
    /// The first rows that differ from the first of all in these counts.
    odd_in_length: Option<&'a str>,
    odd_in_figures: Option<&'a str>,
}

impl<'a> Survey<'a> {
    fn of(rows: &[&'a str]) -> Self {
        let mut survey = Self::default();
        let mut cells = Vec::new();
        let mut first_gap = None;
        for (at, &row) in rows.iter().enumerate() {
            line::split(row, &mut cells);
            let end = cells.last().map_or(0, |cell| cell.span.end);
            survey.is_inked.resize(end.max(survey.is_inked.len()), false);
            for cell in &cells {
                survey.is_inked[cell.span.clone()].fill(true);
            }
            // The single space inside "2024-01-31 12:00" says nothing about the table.
            for pair in cells.windows(2).filter(|pair| !pair[1].is_clock()) {
                let gap = pair[0].gap_to(&pair[1]);
                survey.is_padded |= gap > 1;
                survey.has_uneven_gaps |= gap != *first_gap.get_or_insert(gap);
            }
            let figures =
                cells.iter().rposition(|cell| has_digit(cell.text)).map_or(0, |it| it + 1);
            if at == 0 {
                survey.figures = figures;
            } else if cells.len() != survey.most_cells {
                survey.odd_in_length.get_or_insert(row);
            }
            if figures != survey.figures {
                survey.odd_in_figures.get_or_insert(row);
            }
            survey.most_cells = survey.most_cells.max(cells.len());
        }
        survey
    }

    fn spans(&self) -> Vec<Range<usize>> {
        let runs = self.is_inked.chunk_by(|a, b| a == b).scan(0, |end, run| {
            *end += run.len();
            Some((run[0], *end - run.len()..*end))
        });
        runs.filter_map(|(is_inked, span)| is_inked.then_some(span)).take(MAX_COLUMNS).collect()
    }
}

/// Whether cells share a column only as the words of a text do, such as "Route 66".
fn keeps_cells_apart(spans: &[Range<usize>], rows: &[&str]) -> bool {
    let mut cells = Vec::new();
    rows.iter().all(|row| {
        line::split(row, &mut cells);
        let mut column = 0;
        cells.windows(2).all(|pair| {
            while spans.get(column).is_some_and(|span| span.end <= pair[0].span.start) {
                column += 1;
            }
            let is_shared = spans.get(column).is_some_and(|span| pair[1].span.start < span.end);
            !is_shared || pair[0].gap_to(&pair[1]) == 1 && !pair[0].is_figure()
        })
    })
}
