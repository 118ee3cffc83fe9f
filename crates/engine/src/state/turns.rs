//! Whose turn it is: to be polled, and to be on screen.

use std::collections::HashMap;

use chrono::{DateTime, TimeDelta, Utc};
use settings::{Record, Site, SiteId};

use super::State;
use crate::Tree;
use crate::schedule::{Attention, is_asked_to_wait, is_due};

/// Sites that hang can tie up only this many connections, and never the one for the site on screen.
const MAX_BACKGROUND_POLLS: usize = 4;
/// Between the starts of two background polls.
const STAGGER: TimeDelta = TimeDelta::seconds(2);

impl State {
    /// Marks the sites whose time has come as being polled, and returns them.
    pub fn start_polls(&mut self, now: DateTime<Utc>) -> Vec<Tree> {
        let shown: HashMap<SiteId, Site> = self
            .outlets()
            .filter_map(|monitor| self.site_on(monitor))
            .map(|site| (site.id.clone(), site))
            .collect();
        let unread = Record::default();
        let idle_record = |site: &Site| {
            (!self.polling.contains(&site.id))
                .then(|| self.records.get(&site.id).unwrap_or(&unread))
        };

        let poll_seconds = self.settings.preferences.poll_seconds;
        let on_screen = shown.values().filter(|site| {
            idle_record(site).is_some_and(|record| {
                let is_first = record.checked_at.is_some_and(|at| at < self.started_at);
                let lacks_detail = record.failure.is_none()
                    && self.details_shown_of(&site.id).iter().any(|detail| !detail.is_in(record));
                ((is_first || lacks_detail) && !is_asked_to_wait(record, now))
                    || is_due(record, Attention::OnScreen { poll_seconds }, now)
            })
        });

        let off_screen = |id: &SiteId| !shown.contains_key(id);
        let has_room = self.polling.iter().filter(|id| off_screen(id)).count()
            < MAX_BACKGROUND_POLLS
            && self.last_background_poll.is_none_or(|last| (now - last).abs() >= STAGGER);
        let background = (self.settings.sites.iter())
            .filter(|site| has_room && off_screen(&site.id))
            .filter_map(|site| Some((site, idle_record(site)?)))
            .filter(|(_, record)| is_due(record, Attention::OffScreen, now))
            .min_by_key(|(_, record)| record.checked_at)
            .map(|(site, _)| site);

        let due: Vec<_> = on_screen.chain(background).map(|it| self.tree(it)).collect();
        if background.is_some() {
            self.last_background_poll = Some(now);
        }
        self.polling.extend(due.iter().map(|tree| tree.site.id.clone()));
        due
    }

    /// The next site, once the one on screen has had its turn.
    pub fn rotate(&mut self, now: DateTime<Utc>) -> Option<SiteId> {
        let minutes = self.settings.preferences.rotate_minutes;
        let is_rotating = minutes > 0 && !self.paused && self.launch.source.is_none();
        let active = self.settings.active()?.id.clone();
        let since = match &self.turn {
            Some((id, since)) if is_rotating && *id == active && *since <= now => *since,
            _ => now,
        };
        let is_over = is_rotating && now - since >= TimeDelta::minutes(minutes.into());
        self.turn = Some((active.clone(), if is_over { now } else { since }));
        let sites = &self.settings.sites;
        let index = sites.iter().position(|site| site.id == active)?;
        is_over.then(|| sites[(index + 1) % sites.len()].id.clone())
    }
}

#[cfg(test)]
mod tests {
    use sources::Failure;

    use super::*;
    use crate::state::with_sites;
    use crate::tree::tests::{NOW, reading};

    #[test]
    fn twenty_hanging_sites_of_200_starve_nobody() {
        let mut state = with_sites(200);
        let ids: Vec<_> = state.settings.sites.iter().map(|site| site.id.clone()).collect();
        let hangs = |id: &SiteId| ids[1..=20].contains(id);
        let mut polls = HashMap::<SiteId, u32>::new();
        let mut under_way = Vec::new();
        for second in 0..1800 {
            let now = NOW + TimeDelta::seconds(second);
            let started = state.start_polls(now);
            assert!(started.len() <= 2 && state.polling.len() <= 1 + MAX_BACKGROUND_POLLS);
            for Tree { site, .. } in started {
                *polls.entry(site.id.clone()).or_default() += 1;
                under_way.push((second + if hangs(&site.id) { 30 } else { 1 }, site.id));
            }
            for (_, id) in under_way.extract_if(.., |(end, _)| *end == second) {
                state.polling.remove(&id);
                let record = state.records.entry(id.clone()).or_default();
                if hangs(&id) {
                    record.fail(Failure::Timeout, now);
                } else {
                    record.succeed(sources::Reading { read_at: now, ..reading("", 9) });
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
            let record = state.records.entry(state.settings.sites[0].id.clone()).or_default();
            record.fail(failure, NOW - TimeDelta::seconds(1));
            assert_eq!(state.start_polls(NOW).len(), polls);
        }
    }

    #[test]
    fn sites_take_turns_but_not_while_paused() {
        let mut state = with_sites(2);
        state.settings.preferences.rotate_minutes = 10;
        let mut turns = Vec::new();
        for minute in 0..=60 {
            state.paused = (25..45).contains(&minute);
            if let Some(next) = state.rotate(NOW + TimeDelta::minutes(minute)) {
                turns.push((minute, state.settings.site(&next).unwrap().address.label()));
                state.settings.active_site = Some(next);
                state.rotate(NOW + TimeDelta::minutes(minute));
            }
        }
        let expected = [(10, "site1.example"), (20, "site0.example"), (54, "site1.example")];
        assert_eq!(turns, expected.map(|(minute, site)| (minute, site.to_owned())));
    }
}
