//! What is worth a notification, and when it is sent.

mod history;
mod words;

use std::collections::HashMap;

use chrono::{DateTime, TimeDelta, Utc};
use settings::SiteId;

use self::history::History;
use self::words::{Change, Told};
use crate::state::State;

/// How long a change waits for others, so that many share one notification.
const GATHERING: TimeDelta = TimeDelta::seconds(3);
/// After one for many, the next waits up to this long while more sites are about to change.
const STORM: TimeDelta = TimeDelta::minutes(1);

/// One notification. Both parts are plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alert {
    pub title: String,
    pub body: String,
}

#[derive(Default)]
pub(crate) struct Alerts {
    histories: HashMap<SiteId, History>,
    waiting: Vec<Told>,
    due_at: Option<DateTime<Utc>>,
    /// When the last notification for many sites was sent.
    storm_at: Option<DateTime<Utc>>,
}

impl Alerts {
    /// `is_unsettled` is asked whether more sites may be about to change.
    pub fn follow(
        &mut self,
        state: &State,
        is_unsettled: impl Fn() -> bool,
        now: DateTime<Utc>,
    ) -> Option<Alert> {
        let kinds = state.settings().preferences.alerts;
        self.histories.retain(|id, _| state.site(id).is_some());
        for site in state.sites_in_use() {
            let Some(history) = self.histories.get_mut(&site.site.id) else {
                // What was so when the app started has been told before.
                self.histories.insert(site.site.id.clone(), History::of(site));
                continue;
            };
            for change in history.follow(site, now).into_iter().filter(|it| it.is_among(kinds)) {
                self.waiting.push(Told {
                    site: site.site.id.clone(),
                    name: site.distinct_title(),
                    change,
                });
                self.due_at.get_or_insert(now + GATHERING);
            }
        }
        self.due_at.filter(|&due| due <= now || due > now + GATHERING)?;
        if self.storm_at.is_some_and(|at| (at..at + STORM).contains(&now)) && is_unsettled() {
            self.due_at = Some(now + GATHERING);
            return None;
        }
        self.due_at = None;
        let changes = std::mem::take(&mut self.waiting);
        if changes
            .iter()
            .filter(|it| matches!(it.change, Change::Down(_) | Change::Back { .. }))
            .count()
            > 2
        {
            self.storm_at = Some(now);
        }
        words::alert(changes, now)
    }

    pub fn deadline(&self) -> Option<DateTime<Utc>> {
        self.due_at
    }
}
