//! What each window is to show.

use std::collections::BTreeSet;

use chrono::{DateTime, Utc};
use growth::{Form, Snapshot};
use scenes::{Options, SceneKind, Subject, Transport};
use serde::Deserialize;
use settings::{Diet, Food, SiteId};
use ts_rs::TS;

use super::State;
use crate::{Detail, Meal, Mode, Source};

/// The tuner's made-up site, which only the preview shows.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
pub struct Tuning {
    snapshot: Snapshot,
    form: Form,
    /// `None` follows the settings.
    hour: Option<f64>,
}

/// What a window is to show.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cue {
    pub subject: Subject,
    pub options: Options,
    pub paused: bool,
    /// Whether a change of subject shows at once, without easing.
    pub tuned: bool,
}

impl State {
    pub fn wallpaper_cue(&self, now: DateTime<Utc>) -> Cue {
        self.monitor_cue(None, now)
    }

    pub fn monitor_cue(&self, monitor: Option<&str>, now: DateTime<Utc>) -> Cue {
        let preferences = &self.settings.preferences;
        let mut subject = match (self.site_on(monitor), &self.launch.source) {
            (Some(site), _) => self.tree(&site).subject(preferences.caption, now),
            (None, Some(Source::Snapshot(snapshot))) => snapshot.clone().into(),
            (None, _) => Snapshot::demo().into(),
        };
        subject.specimen = self.meal_on(monitor).map(|meal| meal.specimen).unwrap_or_default();
        Cue { subject, options: self.options_on(monitor), paused: false, tuned: false }
    }

    fn options_on(&self, monitor: Option<&str>) -> Options {
        let options = self.settings.preferences.options();
        Options {
            scene: self.launch.scene.or(self.pin(monitor).scene).unwrap_or(options.scene),
            still: match self.launch.mode {
                Mode::Auto => options.still,
                mode => mode == Mode::Still,
            },
            transport: self.transport,
            ..options
        }
    }

    /// `None` unless the creature is shown there.
    pub fn meal_on(&self, monitor: Option<&str>) -> Option<Meal> {
        let meal = || match (self.is_fed_by_site(), self.site_on(monitor)) {
            (false, _) => self.meal.clone().unwrap_or_default(),
            (true, Some(site)) => Meal::of_site(&self.tree(&site), None),
            (true, None) => Meal::sample(),
        };
        (self.options_on(monitor).scene == SceneKind::Creature).then(meal)
    }

    fn is_fed_by_site(&self) -> bool {
        self.settings.preferences.diet.food == Food::Site
    }

    /// With its place, if a creature that lives on a file or a feed is shown.
    pub fn diet_on_screen(&self) -> Option<(Diet, Option<String>)> {
        let is_shown = !self.is_fed_by_site()
            && self.outlets().any(|it| self.options_on(it).scene == SceneKind::Creature);
        let preferences = &self.settings.preferences;
        is_shown.then(|| (preferences.diet.clone(), preferences.place.clone()))
    }

    /// The preview moves even while the wallpaper is paused: someone is looking at it.
    pub fn preview_cue(&self, now: DateTime<Utc>) -> Cue {
        let mut cue = self.wallpaper_cue(now);
        // A still is always fully grown, which would leave the player with nothing to do.
        cue.options.still &=
            cue.options.scene != SceneKind::Creature || self.transport == Transport::default();
        if let Some(Tuning { snapshot, form, hour }) = self.tuning.clone() {
            cue.subject = Subject::new(snapshot, form);
            cue.options.hour = hour.or(cue.options.hour);
            cue.tuned = true;
        }
        cue
    }

    /// What is on screen of this site, and so worth fetching.
    pub fn details_shown_of(&self, id: &SiteId) -> BTreeSet<Detail> {
        self.outlets()
            .filter(|&monitor| self.site_on(monitor).is_some_and(|site| site.id == *id))
            .filter_map(|monitor| Detail::needed_for(&self.options_on(monitor)))
            .filter(|&detail| detail != Detail::History || self.is_fed_by_site())
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use settings::Pin;

    use super::*;
    use crate::state::with_sites;
    use crate::tree::tests::NOW;

    #[test]
    fn a_monitor_shows_what_is_pinned_to_it_and_that_site_is_polled_as_on_screen() {
        let mut state = with_sites(3);
        let pinned = state.settings.sites[2].id.clone();
        state.monitors = vec!["left".into(), "right".into()];
        state.settings.preferences.pins.insert(
            "right".into(),
            Pin { site: Some(pinned.clone()), scene: Some(SceneKind::Cover) },
        );
        let showing = |state: &State, monitor| {
            let cue = state.monitor_cue(Some(monitor), NOW);
            (cue.subject.posts.byline, cue.options.scene)
        };
        assert_eq!(showing(&state, "left"), ("site0.example".into(), SceneKind::Tree));
        assert_eq!(showing(&state, "right"), ("site2.example".into(), SceneKind::Cover));
        assert_eq!(state.details_shown_of(&pinned), [Detail::Posts].into());
        assert_eq!(state.details_shown_of(&state.settings.sites[0].id), [].into());
        assert_eq!(state.start_polls(NOW).len(), 3, "both on screen, and one in the background");

        state.settings.sites.pop();
        assert_eq!(showing(&state, "right"), ("site0.example".into(), SceneKind::Cover));
    }

    #[test]
    fn the_tuner_changes_the_preview_only() {
        let mut state = with_sites(0);
        let snapshot = Snapshot { total_posts: 7, ..Snapshot::demo() };
        state.tuning = Some(Tuning { snapshot, form: Form::Classic, hour: Some(3.0) });
        let (preview, wallpaper) = (state.preview_cue(NOW), state.wallpaper_cue(NOW));
        assert_eq!((preview.subject.snapshot.total_posts, preview.options.hour), (7, Some(3.0)));
        assert_eq!((wallpaper.subject.snapshot, wallpaper.options.hour), (Snapshot::demo(), None));
    }
}
