//! Which season a clip shows when. Each is painted once, and dissolves into the next.

use chrono::{Datelike, Days, NaiveDate};
use places::Place;

use super::Life;
use super::clock::Clock;
use crate::Season;
use crate::calendar::Year;
use crate::easing::smoothstep;

/// The month and day at which each season is at its height, and on which it begins.
const HEIGHTS: [(u32, u32); 4] = [(4, 25), (7, 15), (10, 22), (1, 20)];
const BEGINNINGS: [(u32, u32); 4] = [(3, 17), (6, 1), (9, 20), (12, 2)];

/// Years that pass more quickly than this, in seconds, would flicker.
const QUICKEST_YEAR: f32 = 1.65;
const LONGEST_DISSOLVE: f32 = 1.6;

pub(super) struct Seasons {
    /// The last is today's.
    pub years: Vec<Year>,
    first: usize,
    /// The middle of each dissolve in seconds, and which of the years it leads to.
    turns: Vec<(f32, usize)>,
    ended: f32,
}

/// Two of [`Seasons::years`], and how much of the second shows.
#[derive(Clone, Copy)]
pub(super) struct Blend {
    pub from: usize,
    pub to: usize,
    pub share: f32,
}

impl Seasons {
    pub fn new(life: &Life, clock: &Clock, season: Season, place: Place) -> Self {
        let (mut years, mut ages) = match Year::chosen(season) {
            Some(year) => (vec![year], vec![(0.0, 0)]),
            None if life.days() < 365 => within_a_year(life, place),
            None => round_the_years(life, place),
        };
        let is_slow = |age: f32| 365.0 * clock.seconds_a_day(age) >= QUICKEST_YEAR;
        let slow = ages.partition_point(|&(age, _)| is_slow(age));
        if slow < ages.len() {
            // The season that holds is the greenest.
            let green = |index: usize| years[index].summer - 0.5 * years[index].hay;
            let held = (0..years.len()).max_by(|&a, &b| green(a).total_cmp(&green(b))).unwrap_or(0);
            let last = ages[..slow].iter().rposition(|&(_, index)| index == held);
            ages = last.map_or(vec![(0.0, held)], |last| ages[..=last].into());
        }
        let mut turns: Vec<_> = ages.iter().map(|&(age, to)| (clock.time_of(age), to)).collect();
        // A season that would be gone at once is left out.
        let (shortest, ending) = (QUICKEST_YEAR / 5.0, (clock.grown + clock.ended) / 2.0);
        let first = turns.iter().rfind(|turn| turn.0 < shortest).unwrap_or(&turns[0]).1;
        turns.remove(0);
        turns.retain(|turn| (shortest..ending - shortest).contains(&turn.0));
        turns.push((ending, years.len()));
        years.push(Year::chosen(season).unwrap_or_else(|| Year::on(life.today, place)));
        Self { years, first, turns, ended: clock.ended }
    }

    pub fn at(&self, time: f32) -> Blend {
        let mut from = self.first;
        for (index, &(middle, to)) in self.turns.iter().enumerate() {
            let before = index.checked_sub(1).map_or(-middle, |it| self.turns[it].0);
            let after = self.turns.get(index + 1).map_or(2.0 * self.ended - middle, |it| it.0);
            let reach = LONGEST_DISSOLVE.min(middle - before).min(after - middle) / 2.0;
            if time < middle + reach {
                return Blend { from, to, share: smoothstep(middle - reach, middle + reach, time) };
            }
            from = to;
        }
        Blend { from, to: from, share: 0.0 }
    }
}

impl Blend {
    /// Those that show, with how much of each.
    pub fn parts(self) -> impl Iterator<Item = (usize, f32)> {
        [(self.from, 1.0 - self.share), (self.to, self.share)].into_iter().filter(|it| it.1 > 0.0)
    }
}

/// The times of year to paint, and the ages in days from which each shows.
type Calendar = (Vec<Year>, Vec<(f32, usize)>);

/// A few of the life's own days, some two months apart.
fn within_a_year(life: &Life, place: Place) -> Calendar {
    let count = (life.days() / 60).clamp(1, 4);
    let age = |part: f32| life.days() as f32 * part / count as f32;
    let year = |part: u32| {
        let day = life.began.checked_add_days(Days::new(age(part as f32 + 0.5) as u64));
        Year::on(day.unwrap_or(life.today), place)
    };
    ((0..count).map(year).collect(), (0..count).map(|it| (age(it as f32), it as usize)).collect())
}

fn round_the_years(life: &Life, place: Place) -> Calendar {
    let height = |(month, day)| NaiveDate::from_ymd_opt(2026, month, day).expect("a real date");
    let mut ages = vec![(0.0, BEGINNINGS.len() - 1)];
    for year in life.began.year()..=life.began.year() + life.days() as i32 / 365 + 1 {
        for (index, (month, day)) in BEGINNINGS.into_iter().enumerate() {
            match NaiveDate::from_ymd_opt(year, month, day).map(|day| life.age_on(day)) {
                Some(..=0) => ages[0].1 = index,
                Some(age) if age < life.days().into() => ages.push((age as f32, index)),
                _ => {}
            }
        }
    }
    (HEIGHTS.map(|day| Year::on(height(day), place)).into(), ages)
}
