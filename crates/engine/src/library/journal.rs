//! A site's journal: what it tells, and what a change to the record adds to it.

use chrono::{DateTime, SubsecRound, Utc};
use serde::Serialize;
use serde_json::json;
use settings::{Entry, History, Reliability, SiteId};
use ts_rs::TS;
use wordpress::Origin;

use super::records::log_unsaved;
use crate::{Error, Library, SiteState};

const STRIP_DAYS: usize = 30;
const HISTORY_DAYS: usize = 90;

/// A site's last 30 days, for its row in a list.
#[derive(Debug, Serialize, TS)]
pub struct Strip {
    /// Each day's uptime, oldest first. `None` for a day that was not watched.
    days: Vec<Option<f64>>,
    reliability: Option<Reliability>,
}

impl Library {
    pub fn history(&self, id: &SiteId) -> Result<History, Error> {
        self.last_days(id, HISTORY_DAYS)
    }

    pub fn strip(&self, id: &SiteId) -> Result<Strip, Error> {
        let days = self.last_days(id, STRIP_DAYS)?.days.iter().map(|it| it.uptime).collect();
        Ok(Strip { days, reliability: self.reliability(id)? })
    }

    fn last_days(&self, id: &SiteId, count: usize) -> Result<History, Error> {
        let running = self.files().record(id)?.checkup.tally;
        Ok(self.files().journal(id).history(running, self.now().date_naive(), count)?)
    }

    /// How a site has done over the last 30 days. `None` until it has been watched.
    pub fn reliability(&self, id: &SiteId) -> Result<Option<Reliability>, Error> {
        let running = self.files().record(id)?.checkup.tally;
        Ok(self.files().journal(id).reliability(running, self.now())?)
    }

    /// It is called under the store's lock, so that two processes do not both write the same thing.
    pub(super) fn write_journal(&self, before: &SiteState, after: &mut SiteState) {
        let now = self.now();
        let mut entries = Vec::new();
        let day_of = |state: &SiteState| state.record.checkup.tally.map(|it| it.day);
        entries.extend(
            before.record.checkup.tally.filter(|_| day_of(before) != day_of(after)).map(Entry::Day),
        );
        entries.extend(figures(after, now));
        for old in
            before.open_findings().filter(|old| after.open_findings().all(|it| it.id != old.id))
        {
            entries.push(Entry::Ended { finding: old.id, at: now.trunc_subsecs(0) });
        }
        for new in after.open_findings() {
            let at = match before.open_findings().find(|old| old.id == new.id) {
                None => new.since,
                Some(old) if old.level != new.level => now,
                Some(_) => continue,
            };
            entries.push(Entry::Began {
                finding: new.id,
                level: new.level,
                at: at.trunc_subsecs(0),
            });
        }
        log_unsaved(self.files().journal(&after.site.id).append(&entries));
    }
}

/// Only a reading of today counts, so a day on which the site was not read has no line. The first
/// waits for the check-up, which gives two of the figures.
fn figures(state: &mut SiteState, now: DateTime<Utc>) -> Option<Entry> {
    let SiteState { site, record } = &*state;
    let day = record.reading.as_ref()?.read_at.date_naive();
    let awaits_visit = !site.unwatched && record.checkup.visited_at.is_none();
    if day != now.date_naive() || record.journaled_day == Some(day) || awaits_visit {
        return None;
    }
    state.record.journaled_day = Some(day);
    let (values, mut sources) = (json!(state.snapshot(now)), state.sources());
    let value = |field| {
        let key = json!(field).as_str()?.to_owned();
        let value = values.get(&key).filter(|it| it.is_number() && key != "installEpoch")?;
        // A plugin's score may have 17 digits.
        let rounded =
            value.as_f64().filter(|_| value.is_f64()).map(|it| json!((it * 100.0).round() / 100.0));
        Some((key, rounded.unwrap_or(value.clone())))
    };
    sources.retain(|&field, origin| *origin != Origin::Default && value(field).is_some());
    Some(Entry::Figures {
        day,
        figures: sources.keys().filter_map(|&field| value(field)).collect(),
        estimated: sources
            .into_iter()
            .filter(|(_, it)| *it == Origin::Estimated)
            .map(|(field, _)| field)
            .collect(),
    })
}
