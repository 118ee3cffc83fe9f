//! Visits to home pages, and what they do to a site's record.

use std::time::Duration;

use checkup::{FindingId, Observation, Visitor};
use chrono::{DateTime, Utc};
use futures_util::{StreamExt, stream};
use growth::Identity;
use settings::{Record, Site, SiteId};
use wordpress::Depth;

use super::polling::{connect, is_reached_alike};
use crate::{Error, Library, SiteState};

/// A check has the user waiting, so it looks again sooner than the app does.
const SECOND_LOOK: Duration = Duration::from_secs(2);
const MAX_LOOKS: usize = 3;
const SITES_AT_ONCE: usize = 16;

/// A visit that has been made and not yet believed.
pub(crate) struct Visited {
    site: Site,
    seen: Observation,
}

impl Library {
    /// Looks at these sites now, whether they are watched or not. What it finds is stored for those of
    /// the list. Each site's failure is in its findings.
    pub async fn check(&self, sites: &[Site]) -> Result<Vec<SiteState>, Error> {
        let settings = self.settings()?;
        let start = |site: &Site| match settings.site(&site.id) {
            Some(_) => self.state_of(site),
            None => Ok(SiteState { site: site.clone(), record: Record::default() }),
        };
        let mut states = sites.iter().map(start).collect::<Result<Vec<_>, _>>()?;
        self.look_over(&mut states, || {}).await;
        let read = |mut state: SiteState| async {
            match state.record.checkup.response_ms() {
                None => {}
                Some(_) if settings.site(&state.site.id).is_some() => {
                    // The visit to a site that is not watched is not in the files.
                    let checkup = state.record.checkup.clone();
                    let known = self.state_of(&state.site).ok().filter(|_| state.site.unwatched);
                    state = self.poll(known.unwrap_or(state), Depth::Full).await;
                    state.record.checkup = checkup;
                }
                Some(_) => state.site.identity = identity_of(&state.site).await,
            }
            state
        };
        Ok(stream::iter(states).map(read).buffered(SITES_AT_ONCE).collect().await)
    }

    /// Visits a site that has just been read, so that its search health and speed are measured too.
    pub(crate) async fn with_checkup(&self, state: SiteState) -> SiteState {
        let mut states = [state];
        if !states[0].site.unwatched && states[0].record.failure.is_none() {
            self.look_over(&mut states, || {}).await;
        }
        let [state] = states;
        state
    }

    /// Reads a site and visits it, side by side, so that one that hangs is waited for only once.
    pub(crate) async fn look_again(&self, known: SiteState) -> SiteState {
        let mut visited = Vec::from_iter((!known.site.unwatched).then(|| known.clone()));
        let (mut state, ()) =
            tokio::join!(self.poll(known, Depth::Full), self.look_over(&mut visited, || {}));
        visited.into_iter().for_each(|it| state.record.catch_up_with(it.record));
        state
    }

    /// Visits those of these that are listed and watched. `step` is called as each first visit ends.
    pub(crate) async fn visit_now(
        &self,
        ids: &[SiteId],
        step: impl Fn(),
    ) -> Result<Vec<SiteState>, Error> {
        let sites = self.settings()?.sites;
        let watched = sites.iter().filter(|it| !it.unwatched && ids.contains(&it.id));
        let mut states = watched.map(|it| self.state_of(it)).collect::<Result<Vec<_>, _>>()?;
        self.look_over(&mut states, step).await;
        Ok(states)
    }

    /// Visits each site until its finding is confirmed or cleared.
    async fn look_over(&self, states: &mut [SiteState], step: impl Fn()) {
        for look in 0..MAX_LOOKS {
            let mut due = Vec::new();
            for (index, state) in states.iter_mut().enumerate() {
                if look == 0 {
                    state.record.checkup.start_afresh();
                }
                if look == 0 || state.record.checkup.wants_second_look() {
                    due.push((index, state.clone()));
                }
            }
            if look > 0 && due.iter().any(|(_, state)| state.record.checkup.has_failed_once()) {
                tokio::time::sleep(SECOND_LOOK).await;
            }
            // They count as made at one moment, so that any answer vouches for the network.
            let now = self.now();
            let visits = stream::iter(due)
                .map(|(index, state)| async move { (index, self.visit(&state, now).await) });
            let visits = visits.buffer_unordered(SITES_AT_ONCE).inspect(|_| {
                if look == 0 {
                    step();
                }
            });
            // None is judged before all are in, since each is a witness for the others.
            for (index, visited) in visits.collect::<Vec<_>>().await {
                states[index] = self.believe(&states[index], &visited, false, look == 0);
            }
        }
    }

    pub(crate) async fn visit(&self, state: &SiteState, now: DateTime<Utc>) -> Visited {
        let SiteState { site, record } = state;
        let visitor = Visitor {
            address: &site.address,
            certificate: site.certificate.as_deref(),
            identity: site.identity.as_ref(),
            reading: record.reading.as_ref(),
        };
        let seen = visitor.visit(&record.checkup, now).await;
        self.surroundings.note(state, &seen).await;
        Visited { site: site.clone(), seen }
    }

    /// Stores a visit by the app. `was_watched` says whether that has been awake since the last one.
    pub(crate) fn take_visit(
        &self,
        known: &SiteState,
        visited: &Visited,
        was_watched: bool,
    ) -> SiteState {
        self.believe(known, visited, was_watched, false)
    }

    fn believe(
        &self,
        known: &SiteState,
        Visited { site: visited, seen }: &Visited,
        was_watched: bool,
        is_afresh: bool,
    ) -> SiteState {
        let blame = self.surroundings.blame(&visited.address, seen);
        let take = |SiteState { site, record }: &mut SiteState| {
            let is_overtaken =
                record.checkup.visited_at.is_some_and(|it| seen.at < it && it <= self.now());
            if is_overtaken
                || !is_reached_alike(site, visited)
                || site.unwatched != visited.unwatched
            {
                return;
            }
            let lacked_page = record.checkup.lacks_page();
            if is_afresh {
                record.checkup.start_afresh();
            }
            record.checkup.take(&site.address, seen, blame, was_watched);
            if lacked_page && seen.wait_ms().is_some() {
                record.poll_afresh();
            }
        };
        if visited.unwatched {
            // Nothing would ever end a stored finding.
            let mut state = known.clone();
            take(&mut state);
            return state;
        }
        self.change(known, take)
    }

    /// A muted finding colours nothing. Muting a loss of posts accepts it, so that the next one is told.
    pub fn set_muted(&self, id: &SiteId, finding: FindingId, is_muted: bool) -> Result<(), Error> {
        if finding == FindingId::Emptied && is_muted {
            self.change(&self.stored_state(id)?, |state| state.record.upkeep.accept_loss());
            return Ok(());
        }
        let edited = self.edit(id, |site| {
            site.muted.retain(|other| other.parse() != Ok(finding));
            site.muted.extend(is_muted.then(|| finding.to_string()));
        });
        edited.map(drop)
    }

    pub fn set_watched(&self, id: &SiteId, is_watched: bool) -> Result<(), Error> {
        let site = self.edit(id, |site| site.unwatched = !is_watched)?;
        if !is_watched {
            self.change(&self.state_of(&site)?, |state| state.record.checkup.forget());
        }
        Ok(())
    }
}

/// Enough to name a site that is not in the list.
async fn identity_of(site: &Site) -> Option<Identity> {
    let (_, api) = connect(&site.address, site.certificate.as_deref()).await.ok()?;
    Some(Identity { site_name: api.name()?.into(), ..Identity::default() })
}
