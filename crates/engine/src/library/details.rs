//! What only some scenes need of a site, and so is read only for them.

use chrono::{DateTime, Utc};
use scenes::{Needs, Options};
use settings::Record;
use wordpress::{Client, Failure};

use super::polling::is_reached_alike;
use crate::{Library, SiteState};

/// Something of a site's posts that is fetched apart from its figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// The titles and sizes of the latest.
    Posts,
    /// The dates of many.
    History,
}

impl Detail {
    /// What a scene needs of the site, if its series is the site's own.
    pub fn needed_for(options: &Options) -> Option<Self> {
        match options.needs() {
            Needs::Nothing | Needs::Sites => None,
            Needs::Posts => Some(Self::Posts),
            Needs::Series => Some(Self::History),
        }
    }

    /// Whether it was fetched since the posts may last have changed.
    pub(crate) fn is_current(self, record: &Record) -> bool {
        stamp(record)
            == match self {
                Self::Posts => record.posts_stamp,
                Self::History => record.history_stamp,
            }
    }

    /// Whether it has ever been asked for.
    pub fn is_in(self, record: &Record) -> bool {
        match self {
            Self::Posts => record.posts.is_some(),
            Self::History => record.history.is_some(),
        }
    }
}

impl Library {
    /// Brings a detail of a site that has just been polled up to date, if it may have changed.
    /// After a failure the old one stands, and the next attempt waits for the next poll.
    pub async fn update(&self, state: &mut SiteState, detail: Detail) -> Result<(), Failure> {
        let is_wanted = state.record.failure.is_none() && !detail.is_current(&state.record);
        let Some(reading) = state.record.reading.clone().filter(|_| is_wanted) else {
            return Ok(());
        };
        let login = self.login_if_needed(state, &reading).await;
        let client = Client::new(state.site.certificate.as_deref())?;
        let stamp = stamp(&state.record);
        match detail {
            Detail::Posts => {
                let posts = client.read_posts(reading, login.as_ref()).await;
                self.keep(state, posts, |record, posts| {
                    if let Some(posts) = posts {
                        record.posts = Some(posts);
                        record.posts_stamp = stamp;
                    }
                })
            }
            Detail::History => {
                let known = state.record.history.clone().unwrap_or_default();
                let dates = client.read_history(reading, login.as_ref(), &known, self.now()).await;
                self.keep(state, dates, |record, dates| {
                    if dates.is_some() {
                        record.history_stamp = stamp;
                    }
                    // Even an empty one says that the site has been asked.
                    record.history = dates.or(record.history.take()).or(Some(known.clone()));
                })
            }
        }
    }

    /// Stores what was fetched. A request to slow down holds for the whole site.
    fn keep<T: Clone>(
        &self,
        state: &mut SiteState,
        fetched: Result<T, Failure>,
        store: impl Fn(&mut Record, Option<T>),
    ) -> Result<(), Failure> {
        *state = self.change(state, |SiteState { site, record }| {
            if !is_reached_alike(site, &state.site) {
                return;
            }
            store(record, fetched.as_ref().ok().cloned());
            if let Err(pause @ (Failure::RateLimited { .. } | Failure::Maintenance { .. })) =
                &fetched
            {
                record.fail(pause.clone(), self.now());
            }
        });
        fetched.map(drop)
    }
}

/// The count of posts, and when the site was last read in full.
fn stamp(record: &Record) -> Option<(u32, DateTime<Utc>)> {
    record.reading.as_ref().map(|reading| (reading.snapshot.total_posts, reading.surveyed_at))
}
