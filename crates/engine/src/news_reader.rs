//! Counts how long the words of a site's news have been in sight.

use std::collections::HashMap;

use chrono::{DateTime, TimeDelta, Utc};
use scenes::Tone;
use settings::SiteId;

use crate::SiteState;
use crate::state::State;

const READING_TIME: TimeDelta = TimeDelta::minutes(3);

#[derive(Default)]
pub(crate) struct NewsReader {
    /// For each site whose words are in sight: its latest news, and since when that has been.
    in_sight: HashMap<SiteId, (DateTime<Utc>, DateTime<Utc>)>,
    /// For how long it was in sight before.
    earlier: HashMap<(SiteId, DateTime<Utc>), TimeDelta>,
}

impl NewsReader {
    /// The sites whose news has now been seen.
    pub fn follow(&mut self, state: &State, now: DateTime<Utc>) -> Vec<SiteState> {
        for (id, (latest, since)) in self.in_sight.drain() {
            // The scheduler looks at least once a minute, so any more was a sleep.
            *self.earlier.entry((id, latest)).or_default() +=
                (now - since).clamp(TimeDelta::zero(), TimeDelta::minutes(1));
        }
        let latest =
            |site: &SiteState| site.record.news.iter().rfind(|it| !it.seen).map(|it| it.at);
        self.earlier.retain(|(id, at), _| state.site(id).and_then(latest) == Some(*at));
        // The preview counts only where there is no wallpaper.
        let is_in_sight = |monitor: &Option<&str>| {
            monitor.map_or(state.monitors.is_empty(), |it| !state.verdict(it).paused)
                && !state.shows_grove_on(*monitor)
        };
        let mut seen = Vec::new();
        for site in
            state.surfaces().filter(is_in_sight).filter_map(|monitor| state.site_on(monitor))
        {
            let Some(at) =
                latest(site).filter(|_| site.remark(now).is_some_and(|it| it.tone == Tone::News))
            else {
                continue;
            };
            let key = (site.site.id.clone(), at);
            if self.earlier.get(&key).is_some_and(|&time| time >= READING_TIME) {
                self.earlier.remove(&key);
                seen.push(site.clone());
            } else {
                self.in_sight.insert(key.0, (at, now));
            }
        }
        seen
    }
}
