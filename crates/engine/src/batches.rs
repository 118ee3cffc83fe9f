//! Work on many sites at once, which the window follows and can stop.

use serde::Serialize;
use settings::SiteId;
use ts_rs::TS;

use crate::hub::{Hub, Records};
use crate::{Arrival, Error, Incoming};

/// The last list that was given, and what has become of it.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Adding {
    total: usize,
    pub is_running: bool,
    /// Those that are finished, in the list's order.
    lines: Vec<Arrival>,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub(crate) struct Checking {
    done: usize,
    total: usize,
}

pub(crate) async fn add(hub: &Hub, incoming: Incoming, anyway: bool) -> Result<(), Error> {
    let stopped = hub.stop_adding.notified();
    let was_empty = {
        let mut state = hub.state();
        if state.adding.as_ref().is_some_and(|it| it.is_running) {
            return Err(Error::Busy);
        }
        state.adding =
            Some(Adding { total: incoming.count(), is_running: true, lines: Vec::new() });
        state.settings().sites.is_empty()
    };
    hub.publish();
    let tell = |arrival: Arrival| {
        let is_unknown = arrival.site.as_ref().is_some_and(|id| hub.state().site(id).is_none());
        let has_site = arrival.site.is_some();
        note(hub, arrival);
        // An export's sites come fifty at a time, and one reload takes them all in.
        if is_unknown {
            hub.reload(Records::New);
        } else if !has_site {
            hub.publish();
        }
    };
    let outcome = tokio::select! {
        outcome = hub.library.add_several(incoming, anyway, tell) => outcome,
        () = stopped => Ok(()),
    };
    {
        let mut state = hub.state();
        state.adding.take_if(|it| outcome.is_err() && it.lines.is_empty());
        state.adding.iter_mut().for_each(|it| it.is_running = false);
        let has_first_sites = was_empty && !state.settings().sites.is_empty();
        state.launch.source.take_if(|_| has_first_sites);
    }
    hub.reload(Records::All);
    outcome
}

/// Keeps the sites of these lines of the last list, without asking them again.
pub(crate) async fn add_anyway(hub: &Hub, numbers: &[usize]) -> Result<(), Error> {
    let failed: Vec<_> = (hub.state().adding.iter().flat_map(|it| &it.lines))
        .filter(|it| it.can_add_anyway && numbers.contains(&it.line))
        .cloned()
        .collect();
    let kept: Vec<_> = failed.into_iter().map(|it| hub.library.keep_anyway(it)).collect();
    let ids = kept.iter().filter_map(|it| it.site.clone()).collect();
    kept.into_iter().for_each(|arrival| note(hub, arrival));
    hub.reload(Records::New);
    check(hub, Some(ids)).await
}

fn note(hub: &Hub, arrival: Arrival) {
    if let Some(Adding { lines, .. }) = &mut hub.state().adding {
        match lines.binary_search_by_key(&arrival.index, |it| it.index) {
            Ok(place) => lines[place] = arrival,
            Err(place) => lines.insert(place, arrival),
        }
    }
}

/// Visits these sites, or all, ahead of their time.
pub(crate) async fn check(hub: &Hub, sites: Option<Vec<SiteId>>) -> Result<(), Error> {
    let ids: Vec<_> = (hub.state().settings().sites.iter())
        .filter(|it| !it.unwatched && sites.as_ref().is_none_or(|ids| ids.contains(&it.id)))
        .map(|it| it.id.clone())
        .collect();
    // Checks that overlap share one count.
    hub.change(|state| {
        let checking = state.checking.get_or_insert(Checking { done: 0, total: 0 });
        checking.total += ids.len();
        state.checks_under_way += 1;
    });
    let step = || hub.change(|state| state.checking.iter_mut().for_each(|it| it.done += 1));
    let outcome = hub.library.visit_now(&ids, step).await;
    hub.change(|state| {
        for visited in outcome.iter().flatten() {
            state.adopt(&visited.site.id, visited.record.clone());
        }
        state.checks_under_way -= 1;
        state.checking = state.checking.filter(|_| state.checks_under_way > 0);
    });
    outcome.map(drop)
}
