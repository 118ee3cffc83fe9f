//! Reading a site's past once, and keeping it.

use chrono::NaiveDate;
use wordpress::{Client, Failure};

use super::records::log_unsaved;
use crate::{Error, Library, SiteState, Timeline};

impl Library {
    /// A site's life, as far as `until` or else to today. The site is asked only for what is not yet
    /// stored. `progress` hears how many requests have been made, and of about how many.
    pub async fn timeline(
        &self,
        state: &SiteState,
        until: Option<NaiveDate>,
        progress: impl Fn(u32, u32) + Sync,
    ) -> Result<Timeline, Error> {
        let (SiteState { site, record }, now) = (state, self.now());
        let failed = Error::at(&site.address);
        let last_failure = || record.failure.clone().unwrap_or(Failure::Garbled);
        let reading = record.reading.as_ref().ok_or_else(|| failed(last_failure()))?;
        let timeline = |past| -> Result<_, Error> {
            Ok(Timeline::of_site(state, past, self.files().journal(&site.id).entries()?, now))
        };
        let known = self.files().past(&site.id)?;
        if let Some(day) = until {
            // A day that is wrong, or that the journal has, is worth no request.
            let unasked: Timeline = timeline(known.clone())?;
            unasked.on(day)?;
            if unasked.has_noted(day) {
                return Ok(unasked);
            }
        }
        let read_on = known.read_at().map(|at| at.date_naive());
        let is_enough =
            read_on.is_some_and(|it| it >= now.date_naive() || until.is_some_and(|day| day < it));
        if is_enough || (read_on.is_some() && record.failure.is_some()) {
            return timeline(known);
        }
        let login = self.login_if_needed(state, reading).await;
        let client = Client::new(site.certificate.as_deref()).map_err(&failed)?;
        let read =
            client.read_past(reading, login.as_ref(), Some(&known), now, self.pause, progress);
        let (past, failure) = match read.await {
            Ok(past) => (past, None),
            Err(unfinished) => (*unfinished.past, Some(unfinished.failure)),
        };
        // A site that was removed meanwhile must leave nothing behind.
        if site.is_guest() || self.settings()?.site(&site.id).is_some() {
            log_unsaved(self.files().save_past(&site.id, &past));
        }
        match failure.filter(|_| read_on.is_none()) {
            Some(failure) => Err(failed(failure)),
            None => timeline(past),
        }
    }
}
