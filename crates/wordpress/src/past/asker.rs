//! Asks a site for pages of dates, one at a time and without hurrying it.

use std::time::Duration;

use chrono::{DateTime, NaiveDate, NaiveTime, TimeDelta, Utc};

use crate::Failure;
use crate::dates::{bound, date_of, is_newest_first};
use crate::latest::NEWEST_FIRST;
use crate::routes::{PAGE_SIZE, Query, Routes};

/// A site that asks for a longer wait, or for more waits, is left until the next read.
const LONGEST_WAIT_SECONDS: u32 = 60;
const MOST_WAITS: u32 = 5;

pub(super) struct Asker<'a> {
    pub routes: Routes<'a>,
    pause: Duration,
    progress: &'a (dyn Fn(u32, u32) + Sync),
    asked: u32,
    waits: u32,
    /// The requests that are expected for this route, and for those after it.
    expected: (u32, u32),
}

/// Up to a hundred items, which were asked for newest first.
#[derive(Default, PartialEq)]
pub(super) struct Page {
    /// Of all pages, if the site tells.
    pub total: Option<u32>,
    /// Each item's UTC day, unless its date is no real one. What lies ahead is today's.
    pub days: Vec<Option<NaiveDate>>,
    pub is_newest_first: bool,
    /// How many have a real date that has come.
    pub dated: usize,
    ids: Vec<Option<u64>>,
}

impl<'a> Asker<'a> {
    pub fn new(
        routes: Routes<'a>,
        pause: Duration,
        progress: &'a (dyn Fn(u32, u32) + Sync),
    ) -> Self {
        Self { routes, pause, progress, asked: 0, waits: 0, expected: (0, 0) }
    }

    pub fn expect(&mut self, for_this_route: u32, for_the_rest: u32) {
        self.expected = (for_this_route, for_the_rest);
        (self.progress)(self.asked, self.asked + for_this_route + for_the_rest);
    }

    pub async fn page(&mut self, route: &str, number: u32) -> Result<Page, Failure> {
        self.ask(route, &[("page", &number.to_string())]).await
    }

    /// The latest items up to the end of `day`. WordPress turns the bound into its own zone.
    pub async fn through(&mut self, route: &str, day: NaiveDate) -> Result<Page, Failure> {
        let midnight = day.and_time(NaiveTime::MIN).and_utc() + TimeDelta::days(1);
        self.ask(route, &[("before", &bound(midnight))]).await
    }

    async fn ask(&mut self, route: &str, filter: &Query<'_>) -> Result<Page, Failure> {
        let mut wait = if self.asked == 0 { Duration::ZERO } else { self.pause };
        loop {
            tokio::time::sleep(wait).await;
            let page = self.ask_once(route, filter).await;
            self.asked += 1;
            self.expect(self.expected.0.saturating_sub(1).max(1), self.expected.1);
            match page.as_ref().err().and_then(Failure::retry_after_seconds) {
                Some(seconds @ ..=LONGEST_WAIT_SECONDS) if self.waits < MOST_WAITS => {
                    self.waits += 1;
                    wait = self.pause.max(Duration::from_secs(seconds.into()));
                }
                _ => return page,
            }
        }
    }

    async fn ask_once(&self, route: &str, filter: &Query<'_>) -> Result<Page, Failure> {
        let size = PAGE_SIZE.to_string();
        let fields = [("per_page", size.as_str()), ("_fields", "id,date,date_gmt")];
        let reply = self.routes.get(route, &[filter, &NEWEST_FIRST, &fields].concat()).await?;
        if reply.is_past_last_page() {
            return Ok(Page::default());
        }
        let (items, now) = (reply.list()?, self.routes.now);
        let dates: Vec<_> = items.iter().map(|it| date_of(it, DateTime::<Utc>::MAX_UTC)).collect();
        let real: Vec<_> = dates.iter().flatten().copied().collect();
        Ok(Page {
            total: reply.total().filter(|&total| total as usize >= items.len()),
            days: dates.iter().map(|date| date.map(|it| it.min(now).date_naive())).collect(),
            is_newest_first: is_newest_first(&real),
            dated: real.iter().filter(|&&date| date <= now).count(),
            ids: items.iter().map(|item| item["id"].as_u64()).collect(),
        })
    }
}
