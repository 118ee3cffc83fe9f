//! Whether a series that is still growing keeps its own pace.

use crate::Row;

/// A source is late after this many of its usual gaps.
const MEDIANS_OF_PATIENCE: f64 = 3.0;

/// The gaps between a source's readings, and the silence since the last one.
pub struct Rhythm {
    /// Shortest first, and at least one.
    gaps_ms: Vec<i64>,
    silence_ms: i64,
}

impl Rhythm {
    /// `None` if fewer than two rows have happened by `now_ms`.
    pub fn of(rows: &[Row], now_ms: i64) -> Option<Self> {
        let past = &rows[..rows.partition_point(|row| row.time_ms <= now_ms)];
        let [_, .., newest] = past else { return None };
        let mut gaps_ms: Vec<_> =
            past.windows(2).map(|two| two[1].time_ms - two[0].time_ms).collect();
        gaps_ms.sort_unstable();
        Some(Self { gaps_ms, silence_ms: now_ms - newest.time_ms })
    }

    /// Whether the silence is too long for a source that reports like clockwork.
    pub fn is_late(&self) -> bool {
        self.silence_ms as f64 > MEDIANS_OF_PATIENCE * self.gap_ms(0.5)
    }

    /// Whether the silence is longer than nearly all before it.
    pub fn is_unusual(&self) -> bool {
        self.silence_ms as f64 > self.gap_ms(0.95)
    }

    fn gap_ms(&self, share: f64) -> f64 {
        let place = share * (self.gaps_ms.len() - 1) as f64;
        let [low, high] = [place.floor(), place.ceil()].map(|at| self.gaps_ms[at as usize] as f64);
        low + (high - low) * place.fract()
    }
}
