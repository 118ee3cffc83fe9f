//! What each surface is to show.

use std::collections::BTreeSet;

use chrono::{DateTime, Utc};
use growth::Snapshot;
use scenes::{Needs, Options, Placement, SceneKind, Subject, Transport, Wanted};
use settings::{SeriesKind, SeriesSource, SiteId};

use super::{State, Tuning};
use crate::{Detail, Figures, LoadedSeries, Medium, Mode, Source, grove_of};

/// All that a surface needs to make its frames, so that it need not touch the state.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plan {
    pub wanted: Wanted,
    pub is_wallpaper: bool,
    /// Whether late frames may lower the rate, the detail and the resolution.
    pub may_limit: bool,
    pub starts_grown: bool,
    /// Whether small things move in its still.
    pub is_gentle: bool,
}

impl State {
    /// For a monitor or, for `None`, the preview.
    pub fn plan(&self, monitor: Option<&str>, now: DateTime<Utc>) -> Plan {
        let mut wanted = Wanted::new(self.subject_on(monitor, now), self.options_on(monitor));
        wanted.subject.specimen = self.series_on(monitor).map(|it| it.specimen).unwrap_or_default();
        match monitor {
            Some(monitor) => self.apply_rules(monitor, &mut wanted),
            None => self.apply_controls(&mut wanted, now),
        }
        let is_wallpaper = monitor.is_some();
        Plan {
            wanted,
            is_wallpaper,
            is_gentle: monitor.is_some_and(|it| self.verdict(it).is_gentle),
            may_limit: is_wallpaper && self.launch.mode == Mode::Auto,
            // A second try follows a still, which was fully grown.
            starts_grown: monitor
                .is_some_and(|it| self.launch.starts_grown || self.setbacks.has_ever_had(it)),
        }
    }

    fn apply_rules(&self, monitor: &str, Wanted { options, is_paused, .. }: &mut Wanted) {
        let verdict = self.verdict(monitor);
        *is_paused = verdict.paused;
        options.still = verdict.medium != Medium::Page;
        options.frame_rate = options.frame_rate.min(verdict.max_frame_rate.unwrap_or(u32::MAX));
    }

    /// The preview moves even while the wallpaper is paused: someone is looking at it.
    fn apply_controls(&self, wanted: &mut Wanted, now: DateTime<Utc>) {
        if let Some(site) = self.looked_at() {
            // The page beside it has the words.
            wanted.subject = Subject { caption: None, remark: None, ..site.subject(false, now) };
            if let Some(Figures { snapshot, .. }) = self.looked_back() {
                wanted.subject = Subject { snapshot, ..site.portrait(now) };
            }
            wanted.options.scene = SceneKind::default();
            wanted.options.placement = Placement::Centre;
            wanted.options.transport = Transport::default();
            wanted.is_tuning = true;
        }
        wanted.options.spotlight = self.spotlight;
        // A still is always fully grown, which would leave the player with nothing to do.
        wanted.options.still &= wanted.options.transport == Transport::default();
        if let Some(Tuning { snapshot, form, hour }) = self.tuning.clone() {
            wanted.subject = Subject { land: wanted.subject.land, ..Subject::new(snapshot, form) };
            wanted.options.hour = hour.or(wanted.options.hour);
            wanted.is_tuning = true;
        }
    }

    pub fn subject_on(&self, monitor: Option<&str>, now: DateTime<Utc>) -> Subject {
        if !self.shows_grove_on(monitor) {
            return self.site_subject_on(monitor, now);
        }
        let mut grove = grove_of(self.listed_sites(), now);
        grove.remark.take_if(|_| !self.settings().preferences.words);
        grove
    }

    pub fn shows_grove_on(&self, monitor: Option<&str>) -> bool {
        self.options_on(monitor).needs() == Needs::Sites
    }

    /// The one site there, whatever the scene.
    pub fn site_subject_on(&self, monitor: Option<&str>, now: DateTime<Utc>) -> Subject {
        match (self.site_on(monitor), &self.launch.source) {
            (Some(site), _) => {
                let preferences = &self.settings().preferences;
                // While sites take turns, a tree with no name could be anybody's.
                let takes_turns = preferences.rotate_minutes > 0 && self.settings().sites.len() > 1;
                let mut subject = site.subject(preferences.caption || takes_turns, now);
                subject.remark.take_if(|_| !preferences.words);
                subject
            }
            (None, Some(Source::Snapshot(snapshot))) => snapshot.clone().into(),
            (None, _) => Snapshot::demo().into(),
        }
    }

    pub fn options_on(&self, monitor: Option<&str>) -> Options {
        let mut options = self.settings().preferences.options();
        options.scene = self.launch.scene.or(self.pin(monitor).scene).unwrap_or(options.scene);
        if self.launch.mode != Mode::Auto {
            options.still = self.launch.mode != Mode::Live;
        }
        if options.needs() == Needs::Series {
            options.transport = self.transport;
        }
        options
    }

    /// `None` unless the scene there grows from a series.
    pub fn series_on(&self, monitor: Option<&str>) -> Option<LoadedSeries> {
        let series = || match (self.is_series_of_site(), self.site_on(monitor)) {
            (false, _) => self.series.clone().unwrap_or_default(),
            (true, Some(site)) => LoadedSeries::of_site(site, None),
            (true, None) => LoadedSeries::sample(),
        };
        (self.options_on(monitor).needs() == Needs::Series).then(series)
    }

    /// The file or the feed that is shown, if one is, with the place for its weather.
    pub fn series_source_on_screen(&self) -> Option<(SeriesSource, Option<String>)> {
        let is_shown = !self.is_series_of_site()
            && self.surfaces().any(|monitor| self.options_on(monitor).needs() == Needs::Series);
        let preferences = &self.settings().preferences;
        is_shown.then(|| (preferences.diet.clone(), preferences.place.clone()))
    }

    /// What is on screen of this site, and so worth fetching.
    pub fn details_shown_of(&self, id: &SiteId) -> BTreeSet<Detail> {
        self.surfaces()
            .filter(|&monitor| self.site_on(monitor).is_some_and(|shown| shown.site.id == *id))
            .filter_map(|monitor| Detail::needed_for(&self.options_on(monitor)))
            .filter(|&detail| detail != Detail::History || self.is_series_of_site())
            .collect()
    }

    fn is_series_of_site(&self) -> bool {
        self.settings().preferences.diet.food == SeriesKind::Site
    }
}

#[cfg(test)]
mod tests {
    use growth::Form;
    use settings::Pin;

    use super::*;
    use crate::poller::Poller;
    use crate::site_state::tests::NOW;
    use crate::state::with_sites;

    #[test]
    fn a_monitor_shows_what_is_pinned_to_it_and_that_site_is_polled_as_on_screen() {
        let mut state = with_sites(3);
        let mut settings = state.settings().clone();
        let pinned = settings.sites[2].id.clone();
        let pin = Pin { site: Some(pinned.clone()), scene: Some(SceneKind::Cover) };
        settings.preferences.pins.insert("right".into(), pin);
        state.set_settings(settings.clone());
        state.monitors = vec!["left".into(), "right".into()];
        let showing = |state: &State, monitor| {
            let wanted = state.plan(Some(monitor), NOW).wanted;
            (wanted.subject.posts.byline, wanted.options.scene)
        };
        assert_eq!(showing(&state, "left"), ("site0.example".into(), SceneKind::Tree));
        assert_eq!(showing(&state, "right"), ("site2.example".into(), SceneKind::Cover));
        assert_eq!(state.details_shown_of(&pinned), [Detail::Posts].into());
        assert_eq!(state.details_shown_of(&settings.sites[0].id), [].into());
        let polls = Poller::default().start(&state, NOW).len();
        assert_eq!(polls, 3, "both on screen, and one in the background");

        settings.sites.pop();
        state.set_settings(settings);
        assert_eq!(showing(&state, "right"), ("site0.example".into(), SceneKind::Cover));
    }

    #[test]
    fn the_tuner_changes_the_preview_only() {
        let mut state = with_sites(0);
        let snapshot = Snapshot { total_posts: 7, ..Snapshot::demo() };
        state.tuning = Some(Tuning { snapshot, form: Form::Classic, hour: Some(3.0) });
        let [preview, wallpaper] = [None, Some("left")].map(|it| state.plan(it, NOW).wanted);
        assert_eq!((preview.subject.snapshot.total_posts, preview.options.hour), (7, Some(3.0)));
        assert_eq!((wallpaper.subject.snapshot, wallpaper.options.hour), (Snapshot::demo(), None));
    }
}
