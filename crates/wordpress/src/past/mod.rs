//! How many posts, pages and comments a site had on each day of its life, going by their dates.

mod asker;
mod census;
mod curve;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use chrono::{DateTime, NaiveDate, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use crate::reading::posts_route;
use crate::routes::{COMMENTS, PAGES, Routes};
use crate::{Client, Depth, Failure, Field, Login, Origin, Reading};
use asker::Asker;
use census::{Census, Tally};
use curve::Curve;

/// The most requests for posts, pages and comments. With a poll's, they come to under 300.
const ALLOWANCES: [u32; 3] = [120, 40, 120];

/// A site's counts through time, of what it still shows. Each array is of posts, pages and comments.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Past {
    posts: Tally,
    pages: Tally,
    comments: Tally,
    read_at: Option<DateTime<Utc>>,
    /// Until when the site has asked to be left alone.
    paused_until: Option<DateTime<Utc>>,
}

/// A read that failed. Given `past` as what is known, the next goes on from there.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{failure}")]
pub struct UnfinishedPast {
    pub failure: Failure,
    pub past: Box<Past>,
}

impl From<UnfinishedPast> for Failure {
    fn from(unfinished: UnfinishedPast) -> Self {
        unfinished.failure
    }
}

impl Past {
    /// A polite wait between requests.
    pub const PAUSE: Duration = Duration::from_millis(250);

    /// The totals at the end of some UTC days, oldest first, with straight lines between them. They
    /// start from nothing, never fall, and end on the day of reading. What is not known is 0.
    pub fn counts(&self) -> Vec<(NaiveDate, [u32; 3])> {
        let curves = self.curves();
        let days: BTreeSet<_> = curves.iter().flatten().flat_map(|curve| curve.days()).collect();
        days.into_iter().map(|day| (day, curves.map(|it| it.map_or(0, |it| it.on(day))))).collect()
    }

    /// Whether that day's totals were counted, and not drawn between two days that were.
    pub fn is_exact_on(&self, day: NaiveDate) -> [bool; 3] {
        self.curves().map(|curve| curve.is_some_and(|it| it.is_exact_on(day)))
    }

    pub fn is_known(&self) -> [bool; 3] {
        self.curves().map(|curve| curve.is_some())
    }

    /// `None` until a read has finished.
    pub fn read_at(&self) -> Option<DateTime<Utc>> {
        self.read_at
    }

    fn curves(&self) -> [Option<&Curve>; 3] {
        [&self.posts, &self.pages, &self.comments].map(Tally::finished)
    }
}

impl Client {
    /// Reads the past of the site that gave `reading`, or brings the `known` one up to date. It waits
    /// for `pause` between requests, and tells `progress` how many it has made, of about how many.
    pub async fn read_past(
        &self,
        reading: &Reading,
        login: Option<&Login>,
        known: Option<&Past>,
        now: DateTime<Utc>,
        pause: Duration,
        progress: impl Fn(u32, u32) + Sync,
    ) -> Result<Past, UnfinishedPast> {
        let (mut past, started) = (known.cloned().unwrap_or_default(), Instant::now());
        if let Some(until) = past.paused_until.filter(|&until| until > now) {
            let retry_after_seconds = (until - now).num_seconds().try_into().ok();
            let failure = Failure::RateLimited { retry_after_seconds };
            return Err(UnfinishedPast { failure, past: past.into() });
        }
        let api = reading.api.clone();
        let routes = Routes { client: self, api, login, depth: Depth::Full, now };
        let outcome = count_all(&mut past, reading, Asker::new(routes, pause, &progress)).await;
        let wait = outcome.as_ref().err().and_then(Failure::retry_after_seconds);
        let wait = wait.map(|seconds| TimeDelta::seconds(seconds.into()).min(TimeDelta::days(1)));
        past.paused_until = wait.map(|wait| now + started.elapsed() + wait);
        match outcome {
            Ok(()) => Ok(Past { read_at: Some(now), ..past }),
            Err(failure) => Err(UnfinishedPast { failure, past: past.into() }),
        }
    }
}

async fn count_all(
    past: &mut Past,
    reading: &Reading,
    mut asker: Asker<'_>,
) -> Result<(), Failure> {
    let Reading { snapshot, sources, content, .. } = reading;
    let polled = |field, total| {
        sources.get(&field).is_some_and(|&it| it != Origin::Default).then_some(total)
    };
    let routes = [posts_route(content.as_ref()), PAGES, COMMENTS];
    let totals = [
        polled(Field::TotalPosts, snapshot.total_posts),
        polled(Field::TotalPages, snapshot.total_pages),
        polled(Field::TotalComments, snapshot.total_comments),
    ];
    let tallies = [&mut past.posts, &mut past.pages, &mut past.comments];
    let planned = [0, 1, 2].map(|it| tallies[it].requests_left(totals[it], ALLOWANCES[it]));
    let mut first_refusal = None;
    for (index, tally) in tallies.into_iter().enumerate() {
        asker.expect(planned[index], planned[index + 1..].iter().sum());
        let census = Census {
            asker: &mut asker,
            tally,
            route: routes[index],
            polled_total: totals[index],
            allowance: ALLOWANCES[index],
            epoch: snapshot.identity.install_epoch,
        };
        first_refusal = first_refusal.or(census.take().await?);
    }
    asker.expect(0, 0);
    if past.is_known().contains(&true) {
        Ok(())
    } else {
        Err(first_refusal.unwrap_or(Failure::Undated))
    }
}
