//! The state of the app, as the settings window and the tray show it.

use std::collections::BTreeMap;

use checkup::Level;
use chrono::{DateTime, Utc};
use growth::Snapshot;
use scenes::{SceneKind, Season, Transport};
use serde::{Deserialize, Serialize};
use settings::{Preferences, SiteId};
use ts_rs::TS;
use wordpress::{Field, Origin, Reading};

use crate::batches::{Adding, Checking};
use crate::keepsakes::Saving;
use crate::loaded_series::SeriesLabel;
use crate::monitor_status::MonitorStatus;
use crate::state::State;
use crate::{Figures, SiteState, SiteSummary, Source};

/// Version 0.1 stored a name whole, and one of megabytes would not fit through the control socket.
const MAX_NAME_BYTES: usize = 4000;

/// All that the settings window shows.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    /// With the flags of this run applied.
    pub preferences: Preferences,
    pub sites: Vec<SiteSummary>,
    pub shown: Shown,
    /// What the preview shows: the site that is being looked at, or else the same as `shown`.
    looked: Shown,
    adding: Option<Adding>,
    checking: Option<Checking>,
    saving: Option<Saving>,
    /// The names of the sites that `undo` brings back.
    removed: Vec<String>,
    version: &'static str,
    pub paused: bool,
    /// The series on screen, if there is one. The field has the name of its released key.
    meal: Option<SeriesLabel>,
    transport: Transport,
    pub(crate) monitors: Vec<MonitorStatus>,
    /// Whether this desktop allows only one of its icons and animation.
    is_icons_or_animation: bool,
    /// Things that went wrong when nobody had asked for anything.
    notices: Vec<String>,
    /// The one that the tree's land shows.
    season: Season,
    /// Every scene, with what people call it.
    scenes: Vec<(SceneKind, &'static str)>,
}

/// What is on the wallpaper.
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Shown {
    pub kind: ShownKind,
    pub site: Option<SiteSummary>,
    pub snapshot: Snapshot,
    pub sources: BTreeMap<Field, Origin>,
    /// The plugin that a figure comes from, for those that come from one.
    #[serde(default)]
    pub plugins: BTreeMap<Field, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum ShownKind {
    Site,
    /// A site named on the command line that is not in the list.
    Guest,
    File,
    Demo,
}

/// What the tray offers, which is little enough to ask for at every change.
#[derive(Debug, PartialEq)]
pub struct Choices {
    /// Each with its name.
    pub sites: Vec<(SiteId, String)>,
    pub shown_site: Option<SiteId>,
    pub scene: SceneKind,
    pub paused: bool,
    /// Those that are down come first.
    pub troubled: Vec<Troubled>,
}

/// A site that is down or ailing.
#[derive(Debug, PartialEq)]
pub struct Troubled {
    pub id: SiteId,
    pub name: String,
    pub headline: &'static str,
    pub is_down: bool,
}

impl Troubled {
    fn of(state: &SiteState) -> Option<Self> {
        let finding = state.trouble().filter(|it| it.level > Level::Note)?;
        let (id, is_down) = (state.site.id.clone(), finding.level == Level::Critical);
        Some(Self { id, name: state.distinct_title(), headline: finding.id.headline(), is_down })
    }
}

impl Choices {
    pub(crate) fn of(state: &State) -> Self {
        let sites = state.sites_in_use().filter(|_| state.settings().preferences.alerts.tray);
        let mut troubled: Vec<_> = sites.filter_map(Troubled::of).collect();
        troubled.sort_by_key(|it| !it.is_down);
        Self {
            troubled,
            sites: state
                .listed_sites()
                .map(|it| (it.site.id.clone(), it.distinct_title()))
                .collect(),
            shown_site: state.shown_site().map(|it| it.site.id.clone()),
            scene: state.options_on(None).scene,
            paused: state.paused,
        }
    }
}

impl Shown {
    pub(crate) fn of(state: &State, now: DateTime<Utc>) -> Self {
        Self::new(state, state.shown_site(), state.site_subject_on(None, now).snapshot, now)
    }

    fn of_preview(state: &State, now: DateTime<Utc>) -> Self {
        match (state.looked_at(), state.looked_back()) {
            (site @ Some(_), Some(Figures { snapshot, sources })) => {
                Self { sources, ..Self::new(state, site, snapshot, now) }
            }
            (Some(site), None) => Self::new(state, Some(site), site.snapshot(now), now),
            (None, _) => Self::of(state, now),
        }
    }

    fn new(
        state: &State,
        shown: Option<&SiteState>,
        mut snapshot: Snapshot,
        now: DateTime<Utc>,
    ) -> Self {
        let reading = shown.and_then(|shown| shown.record.reading.as_ref());
        let active = state.shown_site().map(|it| &it.site.id);
        for text in [&mut snapshot.identity.site_name, &mut snapshot.identity.site_url] {
            text.truncate(text.floor_char_boundary(MAX_NAME_BYTES));
        }
        Self {
            kind: match (shown, &state.launch.source) {
                (Some(shown), _) if state.settings().site(&shown.site.id).is_some() => {
                    ShownKind::Site
                }
                (Some(_), _) => ShownKind::Guest,
                (None, Some(Source::Snapshot(_))) => ShownKind::File,
                (None, _) => ShownKind::Demo,
            },
            site: shown.map(|shown| SiteSummary::new(shown, active == Some(&shown.site.id), now)),
            snapshot,
            sources: shown.map(SiteState::sources).unwrap_or_default(),
            plugins: reading.map(Reading::plugins).unwrap_or_default(),
        }
    }
}

impl Overview {
    pub(crate) fn of(state: &State, monitors: Vec<MonitorStatus>, now: DateTime<Utc>) -> Self {
        let shown = Shown::of(state, now);
        let shown_id = shown.site.as_ref().map(|site| &site.id);
        let sites =
            state.listed_sites().map(|it| SiteSummary::new(it, shown_id == Some(&it.site.id), now));
        let options = state.options_on(None);
        Self {
            preferences: Preferences {
                scene: options.scene,
                still: options.still,
                ..state.settings().preferences.clone()
            },
            sites: sites.collect(),
            shown,
            looked: Shown::of_preview(state, now),
            adding: state.adding.clone(),
            checking: state.checking,
            saving: state.saving,
            removed: state.removed.clone(),
            version: env!("CARGO_PKG_VERSION"),
            paused: state.paused,
            meal: state.series_on(None).map(|series| series.label),
            transport: state.transport,
            monitors,
            is_icons_or_animation: state
                .monitors
                .iter()
                .any(|it| state.verdict(it).is_icons_or_animation),
            notices: state.notices.clone(),
            season: state.options_on(None).season_at(now),
            scenes: SceneKind::ALL.map(|scene| (scene, scene.title())).into(),
        }
    }
}
