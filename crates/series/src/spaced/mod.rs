//! Text whose cells are separated by spaces alone, as a grid.

mod heading;
mod layout;
mod line;
mod sniff;

use crate::cell::is_number;
use crate::error::SeriesError;
use crate::grid::{Grid, trim};
use crate::names::is_only_time;
use crate::text::excerpt;
use layout::Layout;
use line::Cell;
use sniff::RowMark;
pub use sniff::{has_decimal_commas, is_likely};

/// How many of the lines above a table are kept, to find its header in.
const MAX_LINES_ABOVE: usize = 40;
/// This limit bounds the work on a file that is all headers.
const MAX_TABLES: usize = 200;

pub fn split(text: &str) -> Result<Grid, SeriesError> {
    let mark = RowMark::of(text);
    let mut grid = Grid::new(b' ', text.len());
    let mut cells = Vec::new();
    let mut tables = 0;
    let mut above = Vec::new();
    let mut header = None;
    let mut rows = Vec::new();
    let mut since_row = Vec::new();
    for line in line::lines(text) {
        line::split(line, &mut cells);
        // A row whose date cannot be read is kept, so that many of them are reported.
        let is_row = mark.is_on(&cells) || rows.len() > 1 && starts_and_ends_in_figures(&cells);
        if line::is_comment(line) || !is_row {
            if since_row.len() == 2 * MAX_LINES_ABOVE {
                since_row.drain(..MAX_LINES_ABOVE);
            }
            since_row.push(line);
            continue;
        }
        if rows.is_empty() || opens_table(&since_row, header, rows.len()) {
            push_table(&mut grid, &above, &rows)?;
            rows.clear();
            std::mem::swap(&mut above, &mut since_row);
            header = above.iter().copied().rfind(|it| !line::is_ruler(it));
            tables += 1;
            if tables > MAX_TABLES {
                break;
            }
        }
        since_row.clear();
        rows.push(line);
    }
    push_table(&mut grid, &above, &rows)?;
    Ok(grid)
}

fn starts_and_ends_in_figures(cells: &[Cell]) -> bool {
    matches!(cells, [first, .., last] if first.text.starts_with(char::is_numeric) && last.is_figure())
}

/// Whether the lines `between` two rows head a new table, rather than being notes or the
/// open table's `header` again.
fn opens_table(between: &[&str], header: Option<&str>, rows: usize) -> bool {
    let Some(last) = between.iter().rposition(|it| !line::is_ruler(it)) else { return false };
    let is_repeat = header == Some(between[last]);
    let is_set_apart = between[..last].iter().any(|it| line::is_ruler(it));
    let words = || line::words(between[last]);
    !is_repeat
        && words().nth(1).is_some()
        && (rows == 1 && header.is_none()
            || is_set_apart
            || words().take(2).any(|word| is_only_time(word.text)))
}

fn push_table(grid: &mut Grid, above: &[&str], rows: &[&str]) -> Result<(), SeriesError> {
    let Some(first) = rows.first() else { return Ok(()) };
    let misfit = |row: &str| SeriesError::SplitNumbers { row: excerpt(row.trim()) };
    let layout = Layout::of(rows).map_err(misfit)?;
    let mut cells = Vec::new();
    line::split(first, &mut cells);
    let names = heading::names(above, &layout, &cells).map_err(misfit)?;

    grid.end_row();
    // The comments may state the dates that an index counts through.
    for comment in above.iter().filter(|it| line::is_comment(it) && it.contains(':')) {
        grid.push_cell(trim(comment));
        grid.end_row();
    }
    for name in &names {
        grid.push_cell(trim(name));
    }
    grid.end_row();
    for row in rows {
        line::split(row, &mut cells);
        let mut column = 0;
        let mut is_split = false;
        layout.arrange(row, &cells, |cell| {
            // "1 234" leaves a blank strip inside its column, and one of the halves without a name.
            let is_unnamed = column > 0 && names.get(column).is_some_and(String::is_empty);
            is_split |= is_unnamed && is_number(cell);
            column += 1;
            grid.push_cell(trim(cell));
        });
        if is_split {
            return Err(misfit(row));
        }
        grid.end_row();
    }
    Ok(())
}
