//! What polls and visits have learnt about one site.

use checkup::{Checkup, Upkeep};
use chrono::{DateTime, NaiveDate, TimeDelta, Utc};
use growth::Post;
use scenes::Milestone;
use serde::{Deserialize, Serialize};
use wordpress::{Failure, PostDates, Reading, is_plausible_epoch};

use crate::News;

/// A site's last good figures, how its last poll went, and how it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Record {
    /// The last good one. No failure touches it.
    pub reading: Option<Reading>,
    /// The earliest start that the site ever reported, so that its age never falls.
    pub earliest_epoch: Option<i64>,
    /// When the last poll read the site, or when it failed. The wait for the next runs from here.
    pub checked_at: Option<DateTime<Utc>>,
    /// When that poll began. A slow one that began earlier must not replace its outcome.
    pub started_at: Option<DateTime<Utc>>,
    /// Goes up with each change, and so tells the later of two copies whatever the clock does.
    pub revision: u64,
    /// Why the last poll failed.
    pub failure: Option<Failure>,
    pub failures_in_a_row: u32,
    /// Whether the site has had two server errors in a row and not recovered since.
    pub broken: bool,
    /// Whether the last poll went without the password, because the keyring did not give it.
    pub awaiting_keyring: bool,
    /// Whether that was because the keyring is open and has none, as on a new computer.
    pub password_missing: bool,
    /// Why the password did not work when it was last tried.
    pub sign_in_failure: Option<Failure>,
    /// The latest posts, newest first. `None` until a scene first wants them.
    pub posts: Option<Vec<Post>>,
    /// The site's count of posts, and when it was last read in full, as `posts` were fetched.
    pub posts_stamp: Option<(u32, DateTime<Utc>)>,
    /// When it published. `None` until a scene first wants to know.
    pub history: Option<PostDates>,
    /// Like `posts_stamp`.
    pub history_stamp: Option<(u32, DateTime<Utc>)>,
    /// What visits to its home page have found.
    pub checkup: Checkup,
    /// What its figures say of its upkeep.
    pub upkeep: Upkeep,
    /// Oldest first.
    pub news: Vec<News>,
    /// The last day whose figures are in the journal.
    pub journaled_day: Option<NaiveDate>,
    /// `None` for a site that version 0.1 added.
    pub first_read_at: Option<DateTime<Utc>>,
    /// The most posts, and the most comments, that it has ever been seen to have.
    pub most_counted: [u32; 2],
    pub reached: Option<Reached>,
}

/// The last round number that a site passed, and when that was seen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reached {
    pub milestone: Milestone,
    pub at: DateTime<Utc>,
}

impl Record {
    /// Takes whatever is later in `other`. Polls and visits run side by side, so where the disk has
    /// not joined their outcomes, each of two copies may have one of them.
    pub fn catch_up_with(&mut self, mut other: Self) {
        if other.revision >= self.revision {
            std::mem::swap(self, &mut other);
        }
        if other.checkup.is_later_than(&self.checkup) {
            self.checkup = other.checkup;
        }
    }

    /// For a site that is back after an outage: why its last poll failed no longer holds.
    pub fn poll_afresh(&mut self) {
        if self.failure.take_if(|it| !matches!(it, Failure::RateLimited { .. })).is_some() {
            self.checked_at = None;
            self.failures_in_a_row = 0;
            self.broken = false;
        }
    }

    pub fn succeed(&mut self, reading: Reading) {
        let epoch = Some(reading.snapshot.identity.install_epoch)
            .filter(|&epoch| is_plausible_epoch(epoch, reading.read_at));
        self.earliest_epoch = self.earliest_epoch.into_iter().chain(epoch).min();
        self.checked_at = Some(reading.read_at);
        self.reading = Some(reading);
        self.failure = None;
        self.failures_in_a_row = 0;
        self.broken = false;
    }

    pub fn fail(&mut self, failure: Failure, now: DateTime<Utc>) {
        let is_error = |failure: &Failure| matches!(failure, Failure::ServerError { .. });
        self.broken |= is_error(&failure) && self.failure.as_ref().is_some_and(is_error);
        // Being offline costs the site nothing, so it is no reason to back off.
        self.failures_in_a_row = match failure {
            Failure::Offline => 1,
            _ => self.failures_in_a_row.saturating_add(1),
        };
        self.failure = Some(failure);
        self.checked_at = Some(now);
    }

    /// When the site's `Retry-After` ends, if it is still running.
    pub fn asked_to_wait_until(&self, now: DateTime<Utc>) -> Option<DateTime<Utc>> {
        let (from, seconds) = (self.checked_at?, self.failure.as_ref()?.retry_after_seconds()?);
        let until = from.checked_add_signed(TimeDelta::seconds(seconds.into()))?;
        (from..until).contains(&now).then_some(until)
    }
}
