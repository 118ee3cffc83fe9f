//! A running total that is known on some days.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

/// The total at the end of a UTC day.
pub(super) type Point = (NaiveDate, u32);

/// Counted totals, which never fall. Between two that are equal, every day is as good as counted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Curve(BTreeMap<NaiveDate, u32>);

impl Curve {
    /// What follows from the `days` of the latest items up to `end`. Their oldest day may have more,
    /// unless the list `is_whole`.
    pub fn of_latest(mut days: Vec<NaiveDate>, end: Point, is_whole: bool) -> Self {
        days.sort_unstable_by(|a, b| b.cmp(a));
        let (mut points, mut total) = (BTreeMap::from([end]), end.1);
        for same in days.chunk_by(|a, b| a == b) {
            points.insert(same[0], total);
            total = total.saturating_sub(same.len() as u32);
            if is_whole || days.last() != same.first() {
                points.extend(same[0].pred_opt().map(|eve| (eve, total)));
            }
        }
        Self(points)
    }

    pub fn days(&self) -> impl Iterator<Item = NaiveDate> {
        self.0.keys().copied()
    }

    pub fn first(&self) -> Option<Point> {
        self.points().next()
    }

    pub fn last(&self) -> Option<Point> {
        self.points().next_back()
    }

    pub fn points(&self) -> impl DoubleEndedIterator<Item = Point> {
        self.0.iter().map(|(&day, &total)| (day, total))
    }

    /// The nearest points on or before `day`, and on or after it.
    fn around(&self, day: NaiveDate) -> [Option<Point>; 2] {
        [self.0.range(..=day).next_back(), self.0.range(day..).next()]
            .map(|point| point.map(|(&day, &total)| (day, total)))
    }

    pub fn on(&self, day: NaiveDate) -> u32 {
        match self.around(day) {
            [Some((start, low)), Some((end, high))] if start < end => {
                let share = (day - start).num_days() as f64 / (end - start).num_days() as f64;
                (f64::from(low) + share * (f64::from(high) - f64::from(low))).round() as u32
            }
            [earlier, _] => earlier.map_or(0, |(_, total)| total),
        }
    }

    pub fn is_exact_on(&self, day: NaiveDate) -> bool {
        match self.around(day) {
            [earlier, Some((_, high))] => earlier.map_or(0, |(_, low)| low) == high,
            [_, None] => false,
        }
    }

    /// The nearest total to this one that would not make the curve fall or contradict it.
    pub fn nearest_possible(&self, (day, total): Point) -> u32 {
        let [low, high] = self.around(day).map(|point| point.map(|(_, total)| total));
        total.max(low.unwrap_or(0)).min(high.unwrap_or(u32::MAX))
    }

    pub fn add(&mut self, points: impl IntoIterator<Item = Point>) {
        self.0.extend(points);
    }

    pub fn forget_from(&mut self, day: NaiveDate) {
        self.0.split_off(&day);
    }

    /// Puts `newer` in place of the time that it spans. What has been deleted lowers the rest.
    pub fn continue_with(&mut self, newer: &Self) {
        let Some((start, ceiling)) = newer.first() else { return };
        self.forget_from(start);
        self.0.values_mut().for_each(|total| *total = ceiling.min(*total));
        self.add(newer.points());
    }

    /// Drops the time before anything happened, so items with no real date arrive with the first.
    pub fn start_from_nothing(&mut self) {
        let undated = self.first().map_or(0, |(_, total)| total);
        if let Some((eve, _)) = self.points().take_while(|&(_, total)| total == undated).last() {
            self.0 = self.0.split_off(&eve);
            self.0.insert(eve, 0);
        }
    }

    /// The two neighbours from `since` on between which a straight line can be most wrong. Days and
    /// totals weigh by their roots, since a time-lapse lingers on the years just after `birth`.
    pub fn widest_gap(&self, since: NaiveDate, birth: NaiveDate) -> Option<[Point; 2]> {
        let age = |day: NaiveDate| {
            let days = (day - birth).num_days() as f64;
            days.abs().sqrt().copysign(days)
        };
        let area = |&[(start, low), (end, high)]: &[Point; 2]| {
            (age(end) - age(start)) * (f64::from(high).sqrt() - f64::from(low).sqrt())
        };
        (self.points().zip(self.points().skip(1)).map(<[Point; 2]>::from))
            .filter(|&[(start, low), (end, high)]| {
                start >= since && low < high && (end - start).num_days() > 1
            })
            .max_by(|a, b| area(a).total_cmp(&area(b)))
    }
}

#[cfg(test)]
mod tests {
    use chrono::Days;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn what_the_latest_items_are_said_to_show_is_true(
            mut offsets in prop::collection::vec(1..40_u64, 0..30),
            listed in 1..40_usize,
        ) {
            let day = |offset| NaiveDate::default() + Days::new(offset);
            offsets.sort_unstable();
            let latest = offsets.iter().rev().take(listed).map(|&it| day(it)).collect();
            let is_whole = listed >= offsets.len();
            let curve = Curve::of_latest(latest, (day(45), offsets.len() as u32), is_whole);
            let oldest = if is_whole { 0 } else { offsets[offsets.len() - listed] };
            for offset in 0..=45 {
                prop_assert_eq!(curve.is_exact_on(day(offset)), offset >= oldest);
                if offset >= oldest {
                    let truth = offsets.partition_point(|&it| it <= offset);
                    prop_assert_eq!(curve.on(day(offset)), truth as u32);
                }
            }
        }
    }
}
