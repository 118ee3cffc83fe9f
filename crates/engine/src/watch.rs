//! Which site's home page to visit now, and when to think about it again.

use std::collections::HashSet;

use checkup::{MAX_RETRY_AFTER, Witnesses};
use chrono::{DateTime, TimeDelta, Utc};
use settings::SiteId;
use wordpress::Failure;

use crate::SiteState;
use crate::state::State;

const MIN_SECONDS: u32 = 5;
/// Between the starts of two visits. There is no limit to those under way, so none waits for another.
const SPACING: TimeDelta = TimeDelta::milliseconds(500);
const METERED_STRETCH: i32 = 4;
/// How many unrelated sites are asked whether a failure is this computer's.
const WITNESSES: usize = 2;
/// A scheduler that is this late has been asleep.
const OVERSLEPT: TimeDelta = TimeDelta::seconds(20);

/// A visit to make.
pub(crate) struct Round {
    pub site: SiteState,
    /// Whether the app has been awake since the site's last one.
    pub was_watched: bool,
}

pub(crate) struct Watch {
    /// When the app started or the computer woke.
    since: DateTime<Utc>,
    /// When the scheduler last looked, and when it meant to look again.
    nap: (DateTime<Utc>, DateTime<Utc>),
    last_start: Option<DateTime<Utc>>,
    under_way: HashSet<SiteId>,
    /// Those that there is a reason to see before their time.
    hurried: HashSet<SiteId>,
    pub is_metered: bool,
}

impl Watch {
    pub fn new(now: DateTime<Utc>) -> Self {
        let (under_way, hurried) = Default::default();
        Self {
            since: now,
            nap: (now, now),
            last_start: None,
            under_way,
            hurried,
            is_metered: false,
        }
    }

    /// Says whether the computer has slept or its clock been set, and if so has every site visited.
    pub fn has_woken(&mut self, state: &mut State, now: DateTime<Utc>) -> bool {
        let is_on_time = (self.nap.0 - OVERSLEPT..self.nap.1 + OVERSLEPT).contains(&now);
        let has_woken = std::mem::take(&mut state.has_slept) || !is_on_time;
        if has_woken {
            self.since = now;
        }
        has_woken
    }

    pub fn note_nap(&mut self, now: DateTime<Utc>, until: DateTime<Utc>) {
        self.nap = (now, until.max(now));
    }

    /// The visit whose time has come. It is under way until [`Self::finish`].
    pub fn start(&mut self, state: &State, now: DateTime<Utc>) -> Option<Round> {
        self.hurried.retain(|id| state.site(id).is_some_and(|it| is_free_to_hurry(it, now)));
        if self.earliest_start(now) > now {
            return None;
        }
        let shown = state.looked_at().or(state.shown_site()).map(|it| &it.site.id);
        let due = self.waiting(state, now).filter(|(_, due)| *due <= now);
        // A long list stretches the interval, but not the time to confirm an outage.
        let (site, _) = due.min_by_key(|(it, due)| {
            let is_urgent =
                it.record.checkup.wants_second_look() || self.hurried.contains(&it.site.id);
            (!is_urgent, *due, shown != Some(&it.site.id))
        })?;
        self.hurried.remove(&site.site.id);
        self.under_way.insert(site.site.id.clone());
        self.last_start = Some(now);
        Some(Round {
            site: site.clone(),
            was_watched: site.record.checkup.visited_at >= Some(self.since),
        })
    }

    /// `before` is the site as it was when the visit began.
    pub fn finish(&mut self, before: &SiteState, state: &State) {
        self.under_way.remove(&before.site.id);
        let Some(after) = state.site(&before.site.id) else { return };
        let (old, new) = (&before.record.checkup, &after.record.checkup);
        let is_related = |it: &&SiteState| {
            Witnesses::are_related(
                (&it.site.address, it.record.checkup.server),
                (&after.site.address, new.server),
            )
        };
        let is_troubled = |it: &SiteState| {
            let checkup = &it.record.checkup;
            checkup.lacks_page() || checkup.has_failed_once() || checkup.offline_since().is_some()
        };
        let others = || state.sites_in_use().filter(|it| !self.under_way.contains(&it.site.id));
        let mut next: Vec<&SiteState> = Vec::new();
        if new.has_failed_once() && !old.has_failed_once() {
            // Its neighbours may be down too, and strangers tell whether this computer is online.
            let is_seen_since = |it: &SiteState| it.record.checkup.visited_at > new.visited_at;
            let fine = || others().filter(|it| !is_troubled(it) && !it.site.unwatched);
            let is_first = others().filter(|it| it.record.checkup.has_failed_once()).count() == 1;
            next.extend(fine().filter(|it| is_first && is_related(it) && !is_seen_since(it)));
            next.extend(fine().filter(|it| !is_related(it)).take(WITNESSES));
        } else if is_troubled(before) && !is_troubled(after) {
            let was_offline = old.offline_since().is_some();
            next.extend(others().filter(|it| match it.record.checkup.offline_since() {
                Some(_) => was_offline,
                None => old.lacks_page() && it.record.checkup.lacks_page() && is_related(it),
            }));
        }
        let next: Vec<_> = next.into_iter().map(|it| it.site.id.clone()).collect();
        self.hurried.extend(next);
    }

    /// For a site whose poll has begun to fail, or has stopped failing.
    pub fn hurry(&mut self, site: &SiteState) {
        let checkup = &site.record.checkup;
        let is_known =
            site.record.failure.is_some() == checkup.lacks_page() || checkup.has_failed_once();
        if !is_known && !self.under_way.contains(&site.site.id) {
            self.hurried.insert(site.site.id.clone());
        }
    }

    /// Whether more sites may be about to go down or come back.
    pub fn is_unsettled(&self, state: &State) -> bool {
        !self.hurried.is_empty()
            || state.sites_in_use().any(|it| it.record.checkup.has_failed_once())
    }

    pub fn deadline(&self, state: &State, now: DateTime<Utc>) -> Option<DateTime<Utc>> {
        Some(self.waiting(state, now).map(|(_, due)| due).min()?.max(self.earliest_start(now)))
    }

    fn earliest_start(&self, now: DateTime<Utc>) -> DateTime<Utc> {
        self.last_start.filter(|&last| last <= now).map_or(now, |last| last + SPACING)
    }

    /// Each site that is watched and not being visited, with when it is due.
    fn waiting<'a>(
        &self,
        state: &'a State,
        now: DateTime<Utc>,
    ) -> impl Iterator<Item = (&'a SiteState, DateTime<Utc>)> {
        let seconds = state.settings().preferences.watch_seconds.max(MIN_SECONDS);
        let interval =
            TimeDelta::seconds(seconds.into()) * if self.is_metered { METERED_STRETCH } else { 1 };
        let waiting = state
            .sites_in_use()
            .filter(|it| !it.site.unwatched && !self.under_way.contains(&it.site.id));
        waiting.map(move |it| {
            let checkup = &it.record.checkup;
            let is_owed =
                checkup.visited_at < Some(self.since) || self.hurried.contains(&it.site.id);
            let due = if is_owed { self.since.min(now) } else { checkup.due_at(interval, now) };
            (it, put_off_until(it, now).map_or(due, |until| until.max(due)))
        })
    }
}

/// A rate limit that has answered a poll holds for the whole site.
fn put_off_until(
    SiteState { record, .. }: &SiteState,
    now: DateTime<Utc>,
) -> Option<DateTime<Utc>> {
    let is_limited = matches!(record.failure, Some(Failure::RateLimited { .. }));
    let by_poll = record.asked_to_wait_until(now).zip(record.checked_at).filter(|_| is_limited);
    let by_poll = by_poll.map(|(until, from)| until.min(from + MAX_RETRY_AFTER));
    by_poll.filter(|&until| until > now).max(record.checkup.put_off_until(now))
}

fn is_free_to_hurry(state: &SiteState, now: DateTime<Utc>) -> bool {
    !state.site.unwatched && put_off_until(state, now).is_none()
}
