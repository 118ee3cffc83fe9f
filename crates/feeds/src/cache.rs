//! What a feed has given so far, and when to ask it again.

use std::collections::BTreeMap;

use chrono::{DateTime, Days, NaiveDate, TimeDelta, Utc};
use growth::{Rhythm, Row, Series};
use serde::{Deserialize, Serialize};

use crate::day::Day;
use crate::quakes::{self, Quakes};
use crate::service::Service;
use crate::{Feed, FeedAddresses, FeedError, weather};

const REFRESH: TimeDelta = TimeDelta::hours(6);
/// Doubles with each failure in a row, up to [`REFRESH`].
const FIRST_RETRY: TimeDelta = TimeDelta::minutes(5);
/// Both services revise their last days.
const REVISABLE: Days = Days::new(7);

/// The readings of one feed at one place. Topping it up from another starts it afresh.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct FeedCache {
    feed: Option<Feed>,
    /// Latitude and longitude. Quakes have none.
    place: Option<[f64; 2]>,
    days: BTreeMap<NaiveDate, Day>,
    /// The first day that may still change, and so the first to ask for.
    open_from: Option<NaiveDate>,
    /// Those from `open_from` on.
    quakes: Quakes,
    stem_until: Option<DateTime<Utc>>,
    /// As of the last good reply.
    is_dead: bool,
    asked_at: Option<DateTime<Utc>>,
    /// In a row.
    failures: u32,
    retry_after_seconds: Option<u32>,
}

impl FeedCache {
    /// Asks for what is new, due or not. A failure changes only when to ask next.
    pub async fn top_up(
        &mut self,
        feed: Feed,
        addresses: &FeedAddresses,
        latitude: f64,
        longitude: f64,
        now: DateTime<Utc>,
    ) -> Result<(), FeedError> {
        let place = (feed != Feed::Quakes).then_some([latitude, longitude]);
        let result = if place.is_none() || latitude.abs() <= 90.0 && longitude.abs() <= 180.0 {
            if (self.feed, self.place) != (Some(feed), place) {
                *self = Self { feed: Some(feed), place, ..Self::default() };
            }
            self.fetch(feed, addresses, now).await
        } else {
            Err(FeedError::BadPlace)
        };
        self.asked_at = Some(now);
        self.failures = if result.is_ok() { 0 } else { self.failures.saturating_add(1) };
        self.retry_after_seconds = result.as_ref().err().and_then(FeedError::retry_after_seconds);
        result
    }

    pub fn is_due(&self, now: DateTime<Utc>) -> bool {
        self.due_at(now) <= now
    }

    /// When to ask next.
    pub fn due_at(&self, now: DateTime<Utc>) -> DateTime<Utc> {
        let wait = match self.failures {
            0 => REFRESH,
            failures => (FIRST_RETRY * (1 << (failures - 1).min(10))).min(REFRESH),
        };
        let wait = wait.max(TimeDelta::seconds(self.retry_after_seconds.unwrap_or(0).into()));
        // A clock that was set far back must not starve the creature until it catches up.
        self.asked_at.filter(|&asked_at| (now - asked_at).abs() < wait).map_or(now, |at| at + wait)
    }

    /// One row a day. `None` until there are two.
    pub fn series(&self) -> Option<Series> {
        Series::with_stem(self.rows(), self.stem_until_ms())
    }

    /// Whether the feed was up to date when it last answered. Failures do not count against it.
    pub fn is_alive(&self) -> bool {
        !self.is_dead
    }

    /// Whether the last request failed.
    pub fn is_offline(&self) -> bool {
        self.failures > 0
    }

    async fn fetch(
        &mut self,
        feed: Feed,
        addresses: &FeedAddresses,
        now: DateTime<Utc>,
    ) -> Result<(), FeedError> {
        let today = now.date_naive();
        let yesterday = today - Days::new(1);
        let earliest = today - Days::new(Series::STEM_DAYS as u64);
        let open_from = self.open_from.unwrap_or(earliest);
        let from = open_from.clamp(earliest, yesterday);
        let mut days = if let Some(place) = self.place {
            let variables = if feed == Feed::Rain { weather::RAIN } else { weather::WIND };
            let service = Service::new(&addresses.weather)?;
            weather::fetch(&service, variables, place, from..=yesterday).await?
        } else {
            let latest = quakes::fetch(&Service::new(&addresses.quakes)?, from, now).await?;
            // A quake may be withdrawn, revised to under 5 or given another id, so the reply
            // replaces all that it covers. A week without one never happens, so an empty reply is
            // no word on the old ones.
            if !latest.is_empty() {
                self.quakes.retain(|_, quake| quake.time.date_naive() < from);
                self.quakes.extend(latest);
            }
            // A revised time may have taken a day's only quake to the next.
            self.days.retain(|&date, _| date < open_from);
            quakes::days(&self.quakes)
        };
        let is_open = |date: NaiveDate| self.open_from.is_none_or(|open_from| date >= open_from);
        days.retain(|&date, day| is_open(date) && day.time_ms <= now.timestamp_millis());
        self.days.append(&mut days);
        self.settle(now);
        Ok(())
    }

    /// Closes the days that are too old to be revised, renews the stem if need be, and judges.
    fn settle(&mut self, now: DateTime<Utc>) {
        let Some((&newest, _)) = self.days.last_key_value() else { return };
        // Counted from the newest reading, so that a feed that fell behind is asked for the gap.
        let open_from = newest.checked_sub_days(REVISABLE).max(self.open_from).unwrap_or(newest);
        self.open_from = Some(open_from);
        self.quakes.retain(|_, quake| quake.time.date_naive() >= open_from);
        if Series::stem_of(&self.rows(), self.stem_until_ms()).is_none() {
            self.days.retain(|&date, _| (newest - date).num_days() <= Series::STEM_DAYS as i64);
            let settled = self.days.range(..open_from).next_back();
            self.stem_until =
                settled.and_then(|(_, day)| DateTime::from_timestamp_millis(day.time_ms + 1));
        }
        self.is_dead =
            Rhythm::of(&self.rows(), now.timestamp_millis()).is_some_and(|rhythm| rhythm.is_late());
    }

    fn stem_until_ms(&self) -> Option<i64> {
        Some(self.stem_until?.timestamp_millis())
    }

    /// A missing figure takes the one before it or, at the start, the next.
    fn rows(&self) -> Vec<Row> {
        let first = |figure: fn(&Day) -> Option<f64>| self.days.values().find_map(figure);
        let mut direction = first(|day| day.direction);
        let (mut mass, mut colour) = (first(|day| day.mass), first(|day| day.colour));
        let row = |day: &Day| {
            direction = day.direction.or(direction);
            mass = day.mass.or(mass);
            colour = day.colour.or(colour);
            let Day { time_ms, energy, .. } = *day;
            let [mass, colour] = [mass, colour].map(|figure| figure.unwrap_or(energy));
            Row { time_ms, direction, energy, mass, colour }
        };
        self.days.values().map(row).collect()
    }
}
