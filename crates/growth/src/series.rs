//! The time series that a data creature grows from.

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
    /// How many days make a new stem. That leaves room for 570 more before the next.
    pub const STEM_DAYS: usize = 730;

    /// A series whose stem is the rows before `until_ms`, or all of them while those are too few to
    /// carry the rest. `None` under two rows.
    pub fn with_stem(rows: Vec<Row>, until_ms: Option<i64>) -> Option<Self> {
        let stem = Self::stem_of(&rows, until_ms).unwrap_or(rows.len());
        (rows.len() >= 2).then_some(Self { rows, stem })
    }

    /// How many rows lie before `until_ms`, or `None` if it is time for a new stem.
    pub fn stem_of(rows: &[Row], until_ms: Option<i64>) -> Option<usize> {
        let until_ms = until_ms?;
        let stem = rows.partition_point(|row| row.time_ms < until_ms);
        (stem >= 2 && !Self { rows: rows.to_vec(), stem }.is_overgrown()).then_some(stem)
    }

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
