//! When a site published, as a series for the data creature.

use chrono::{DateTime, Datelike, NaiveTime, Timelike, Utc};
use growth::{Rhythm, Row, Series};
use serde::{Deserialize, Serialize};

/// How far back a site is read.
pub(crate) const LATEST_POSTS: usize = 1300;
const DAY_SECONDS: i64 = 86_400;
/// The span over which posts add up to a day's mass.
const RECENT_DAYS: i64 = 30;

/// The dates of a site's latest posts. [`crate::Client::read_history`] fills it and tops it up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct PostDates {
    /// Oldest first.
    posts: Vec<DateTime<Utc>>,
    /// How many more the site had when these were read, if it tells.
    older: Option<i64>,
    stem_until: Option<DateTime<Utc>>,
    read_at: Option<DateTime<Utc>>,
}

impl PostDates {
    /// One row for each day with a post, in UTC. `None` under two.
    pub fn series(&self) -> Option<Series> {
        Series::with_stem(rows(&self.posts), self.stem_until_ms())
    }

    /// Whether the site was keeping its own pace. Blogs are irregular, so a silence has to be both
    /// long and rare. Judge as of [`Self::read_at`], or being offline will look like silence.
    pub fn is_alive(&self, as_of: DateTime<Utc>) -> bool {
        let past = &self.posts[..self.posts.partition_point(|&post| post <= as_of)];
        Rhythm::of(&rows(past), as_of.timestamp_millis())
            .is_none_or(|it| !(it.is_late() && it.is_unusual()))
    }

    /// When the site last told its dates.
    pub fn read_at(&self) -> Option<DateTime<Utc>> {
        self.read_at
    }

    fn stem_until_ms(&self) -> Option<i64> {
        Some(self.stem_until?.timestamp_millis())
    }

    /// From nothing but `posts`, in any order. `total` is how many the site has.
    pub fn new(mut posts: Vec<DateTime<Utc>>, total: Option<u32>, now: DateTime<Utc>) -> Self {
        posts.sort_unstable();
        let older = total.map(|total| i64::from(total) - posts.len() as i64);
        Self { posts, older, stem_until: Some(midnight(now)), read_at: Some(now) }
    }

    /// With `latest`, oldest first, in place of what was known of the time that they span. `None`
    /// if they do not reach back to a known post, or if much has changed before them.
    pub(crate) fn topped_up(
        &self,
        latest: &[DateTime<Utc>],
        total: Option<u32>,
        now: DateTime<Utc>,
    ) -> Option<Self> {
        let edge =
            *latest.first().filter(|&edge| self.posts.last().is_some_and(|it| edge <= it))?;
        // A page may end among posts that share a second.
        let repeated = latest.iter().take_while(|&&post| post == edge).count();
        let [before, through] = [
            self.posts.partition_point(|&post| post < edge),
            self.posts.partition_point(|&post| post <= edge),
        ];
        let kept = before.max(through.saturating_sub(repeated));
        let posts = [&self.posts[..kept], latest].concat();
        let unseen =
            total.zip(self.older).map(|(all, old)| i64::from(all) - old - posts.len() as i64);
        if unseen.is_some_and(|unseen| unseen.unsigned_abs() as usize * 10 > posts.len()) {
            return None;
        }
        Some(Self { posts, read_at: Some(now), ..*self }.continuing(self, now))
    }

    /// Keeps the stem of `known` for as long as it carries the new rows.
    pub(crate) fn continuing(mut self, known: &Self, now: DateTime<Utc>) -> Self {
        let rows = rows(&self.posts);
        if Series::stem_of(&rows, known.stem_until_ms()).is_some() {
            self.stem_until = known.stem_until;
        } else if !known.posts.is_empty() {
            let last_dropped =
                rows.iter().rev().nth(Series::STEM_DAYS).map_or(i64::MIN, |row| row.time_ms);
            let dropped =
                self.posts.partition_point(|post| post.timestamp_millis() <= last_dropped);
            let dropped = dropped.max(self.posts.len().saturating_sub(LATEST_POSTS));
            self.posts.drain(..dropped);
            self.older = self.older.map(|older| older + dropped as i64);
            self.stem_until = Some(midnight(now));
        }
        self
    }
}

/// Today may yet get another post, so a stem ends before it.
fn midnight(now: DateTime<Utc>) -> DateTime<Utc> {
    now.date_naive().and_time(NaiveTime::MIN).and_utc()
}

/// `posts` come oldest first.
fn rows(posts: &[DateTime<Utc>]) -> Vec<Row> {
    let day = |post: &DateTime<Utc>| post.timestamp().div_euclid(DAY_SECONDS);
    let mut rows = Vec::new();
    let mut seen: usize = 0;
    for today in posts.chunk_by(|a, b| day(a) == day(b)) {
        let (first, last) = (today[0], today[today.len() - 1]);
        let previous = seen.checked_sub(1).map_or(first, |at| posts[at]);
        seen += today.len();
        let stale = posts.partition_point(|post| day(post) <= day(&first) - RECENT_DAYS);
        rows.push(Row {
            time_ms: last.timestamp_millis(),
            direction: Some(f64::from(first.num_seconds_from_midnight()) / 240.0),
            energy: (first - previous).num_seconds() as f64 / DAY_SECONDS as f64,
            mass: seen.saturating_sub(stale) as f64,
            colour: first.ordinal().into(),
        });
    }
    // The gap before the first post is unknown, not zero.
    if let [first, second, ..] = &mut rows[..] {
        first.energy = second.energy;
    }
    rows
}
