//! What a data creature eats.

const MIN_STEPS: usize = 400;
pub(crate) const MAX_STEPS: usize = 1300;

/// One record, in the units of its source. Every number is finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    /// Since 1970, in UTC.
    pub time_ms: i64,
    /// In degrees. A series has it in all rows or in none.
    pub direction: Option<f64>,
    pub energy: f64,
    pub mass: f64,
    pub colour: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Series {
    /// Oldest first.
    pub rows: Vec<Row>,
    /// How many of the first rows set the creature's scales and fit. Later rows only extend it.
    pub stem: usize,
}

impl Series {
    /// A series that will not grow.
    pub fn whole(rows: Vec<Row>) -> Self {
        Self { stem: rows.len(), rows }
    }

    /// Whether later rows have outgrown the stem's shape, so that it is time for a new stem.
    pub fn is_overgrown(&self) -> bool {
        self.rows.len() > self.stem && self.rows.len() * self.steps_per_row() > MAX_STEPS
    }

    /// A short series is slowed down, so that it still makes a whole creature.
    pub(crate) fn steps_per_row(&self) -> usize {
        MIN_STEPS.div_ceil(self.stem.max(1))
    }
}
