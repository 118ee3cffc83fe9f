//! Which sites to poll now, and when to think about it again.

use std::collections::{BTreeSet, HashMap, HashSet};

use chrono::{DateTime, TimeDelta, Utc};
use settings::SiteId;

use crate::schedule::{Attention, due_at};
use crate::state::State;
use crate::{Detail, SiteState};

/// Sites that hang can tie up only this many connections, and never the one for the site on screen.
const MAX_BACKGROUND_POLLS: usize = 4;
/// Between the starts of two background polls.
const STAGGER: TimeDelta = TimeDelta::seconds(2);

const GROVE_SECONDS_A_SITE: u32 = 20;

/// What to ask of one site.
pub(crate) struct Job {
    pub site: SiteState,
    /// If not, only the details are missing.
    pub reads_figures: bool,
    pub details: BTreeSet<Detail>,
}

#[derive(Default)]
pub(crate) struct Poller {
    under_way: HashSet<SiteId>,
    /// The sites that have been polled in this run, with the details asked for since their last poll.
    /// A comparison of times could not tell that, because the clock may be set back.
    polled: HashMap<SiteId, BTreeSet<Detail>>,
    last_background_start: Option<DateTime<Utc>>,
}

impl Poller {
    /// The jobs whose time has come. Each is under way until [`Self::finish`].
    pub fn start(&mut self, state: &State, now: DateTime<Utc>) -> Vec<Job> {
        let mut jobs = Vec::new();
        for site in self.idle_on_screen(state) {
            let details = state.details_shown_of(&site.site.id);
            let reads_figures = self.due_on_screen(state, site, now) <= now;
            if reads_figures || self.lacks_any(site, &details) {
                jobs.push(Job { site: site.clone(), reads_figures, details });
            }
        }
        if let Some((site, _)) = self.next_in_background(state, now).filter(|(_, due)| *due <= now)
        {
            jobs.push(Job { site: site.clone(), reads_figures: true, details: BTreeSet::new() });
            self.last_background_start = Some(now);
        }
        for Job { site, reads_figures, details } in &jobs {
            self.under_way.insert(site.site.id.clone());
            let asked = self.polled.entry(site.site.id.clone()).or_default();
            asked.retain(|_| !reads_figures);
            asked.extend(details);
        }
        jobs
    }

    pub fn finish(&mut self, id: &SiteId) {
        self.under_way.remove(id);
    }

    /// When the next job is due, unless that has to wait for one to finish.
    pub fn deadline(&self, state: &State, now: DateTime<Utc>) -> Option<DateTime<Utc>> {
        let on_screen =
            self.idle_on_screen(state).into_iter().map(|it| self.due_on_screen(state, it, now));
        on_screen.chain(self.next_in_background(state, now).map(|(_, due)| due)).min()
    }

    fn idle_on_screen<'a>(&self, state: &'a State) -> Vec<&'a SiteState> {
        let mut sites = on_screen(state);
        sites.retain(|id, _| !self.under_way.contains(id));
        sites.into_values().collect()
    }

    fn due_on_screen(&self, state: &State, site: &SiteState, now: DateTime<Utc>) -> DateTime<Utc> {
        if !self.polled.contains_key(&site.site.id) {
            return site.record.asked_to_wait_until(now).unwrap_or(now);
        }
        let poll_seconds = state.settings().preferences.poll_seconds;
        due_at(&site.record, Attention::OnScreen { poll_seconds }, now)
    }

    fn lacks_any(&self, site: &SiteState, details: &BTreeSet<Detail>) -> bool {
        let Some(asked) = self.polled.get(&site.site.id) else { return false };
        site.record.failure.is_none()
            && details.difference(asked).any(|it| !it.is_current(&site.record))
    }

    /// The site that has waited longest, and when it may start. `None` while there is no room.
    fn next_in_background<'a>(
        &self,
        state: &'a State,
        now: DateTime<Utc>,
    ) -> Option<(&'a SiteState, DateTime<Utc>)> {
        let shown = on_screen(state);
        if self.under_way.iter().filter(|id| !shown.contains_key(id)).count()
            >= MAX_BACKGROUND_POLLS
        {
            return None;
        }
        let is_waiting = |it: &&SiteState| {
            !shown.contains_key(&it.site.id) && !self.under_way.contains(&it.site.id)
        };
        let waiting = state.listed_sites().filter(is_waiting);
        let attention = background_attention(state);
        let (site, due) = (waiting.map(|it| (it, due_at(&it.record, attention, now))))
            .min_by_key(|(it, due)| (*due.max(&now), it.record.checked_at))?;
        let last_start = self.last_background_start.filter(|&last| last <= now);
        Some((site, last_start.map_or(due, |last| due.max(last + STAGGER))))
    }
}

/// A grove shows every site's news, and asks each the less often the more there are.
fn background_attention(state: &State) -> Attention {
    if !state.surfaces().any(|monitor| state.shows_grove_on(monitor)) {
        return Attention::OffScreen;
    }
    let settings = state.settings();
    let round = GROVE_SECONDS_A_SITE * settings.sites.len() as u32;
    Attention::InGrove { poll_seconds: settings.preferences.poll_seconds.max(round) }
}

fn on_screen(state: &State) -> HashMap<&SiteId, &SiteState> {
    state
        .surfaces()
        .filter_map(|monitor| state.site_on(monitor))
        .chain(state.looked_at())
        .map(|it| (&it.site.id, it))
        .collect()
}

#[cfg(test)]
mod tests {
    use wordpress::Failure;

    use super::*;
    use crate::site_state::tests::{NOW, reading};
    use crate::state::with_sites;

    fn fail(state: &mut State, id: &SiteId, failure: Failure, now: DateTime<Utc>) {
        let mut record = state.site(id).unwrap().record.clone();
        record.fail(failure, now);
        state.adopt(id, record);
    }

    #[test]
    fn twenty_hanging_sites_of_200_starve_nobody() {
        let (mut state, mut poller) = (with_sites(200), Poller::default());
        let ids: Vec<_> = state.settings().sites.iter().map(|site| site.id.clone()).collect();
        let hangs = |id: &SiteId| ids[1..=20].contains(id);
        let mut polls = HashMap::<SiteId, u32>::new();
        let mut under_way = Vec::new();
        for second in 0..1800 {
            let now = NOW + TimeDelta::seconds(second);
            let was_due = poller.deadline(&state, now).is_some_and(|deadline| deadline <= now);
            let started = poller.start(&state, now);
            assert_eq!(was_due, !started.is_empty(), "the deadline is when something starts");
            assert!(started.len() <= 2 && poller.under_way.len() <= 1 + MAX_BACKGROUND_POLLS);
            for Job { site: SiteState { site, .. }, .. } in started {
                *polls.entry(site.id.clone()).or_default() += 1;
                under_way.push((second + if hangs(&site.id) { 30 } else { 1 }, site.id));
            }
            for (_, id) in under_way.extract_if(.., |(end, _)| *end == second) {
                poller.finish(&id);
                if hangs(&id) {
                    fail(&mut state, &id, Failure::Timeout, now);
                } else {
                    let mut record = state.site(&id).unwrap().record.clone();
                    let mut fresh = reading("", 9);
                    fresh.read_at = now;
                    record.succeed(fresh);
                    state.adopt(&id, record);
                }
            }
        }
        assert!((9..=10).contains(&polls[&ids[0]]), "{}", polls[&ids[0]]);
        assert!(ids[1..].iter().all(|id| polls.get(id) == Some(&1)));
    }

    #[test]
    fn a_restart_polls_at_once_unless_the_site_asked_for_a_pause() {
        for (failure, polls) in
            [(Failure::Timeout, 1), (Failure::Maintenance { retry_after_seconds: 600 }, 0)]
        {
            let mut state = with_sites(1);
            let id = state.settings().sites[0].id.clone();
            fail(&mut state, &id, failure, NOW - TimeDelta::seconds(1));
            assert_eq!(Poller::default().start(&state, NOW).len(), polls);
        }
    }
}
