//! Which rows of a ragged table are long enough to reach a column.

use crate::grid::Grid;

/// Without this index, looking through every column would cost columns times rows, even where
/// one row is wide and all the others are short.
#[derive(Default)]
pub struct Reach {
    /// A column, and the rows that reach it. Each list is at most half as long as the one before.
    tiers: Vec<(usize, Vec<usize>)>,
}

impl Reach {
    pub fn new(grid: &Grid, rows: &[usize]) -> Self {
        let mut tiers: Vec<(usize, Vec<usize>)> = Vec::new();
        let mut column = 4;
        loop {
            let rows = tiers.last().map_or(rows, |(_, rows)| rows);
            if rows.is_empty() {
                return Self { tiers };
            }
            let reaching = rows.iter().copied().filter(|&row| grid.width(row) > column);
            if reaching.clone().count() * 2 <= rows.len() {
                let reaching = reaching.collect();
                tiers.push((column, reaching));
            }
            column *= 2;
        }
    }

    /// Rows of the grid that include all that reach `column`, or `None` if most rows may.
    pub fn rows(&self, column: usize) -> Option<&[usize]> {
        self.tiers.iter().rfind(|&&(first, _)| first <= column).map(|(_, rows)| &rows[..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walk_down_every_column_finds_all_cells_and_costs_a_few_steps_for_each() {
        let widths: Vec<usize> = (0..5000)
            .map(|row| if row % 997 == 0 { 2000 - row / 3 } else { 1 + row % 7 })
            .collect();
        let mut grid = Grid::new(b',', 0);
        for &width in &widths {
            (0..width).for_each(|_| grid.push_cell("1"));
            grid.end_row();
        }
        let rows: Vec<_> = (0..widths.len()).collect();
        let reach = Reach::new(&grid, &rows);
        let walk = || {
            (0..2000)
                .flat_map(|it| reach.rows(it).unwrap_or(&rows).iter().zip(std::iter::repeat(it)))
        };
        let cells: usize = widths.iter().sum();
        assert_eq!(walk().filter(|&(&row, column)| widths[row] > column).count(), cells);
        assert!(walk().count() <= 4 * cells);
    }
}
