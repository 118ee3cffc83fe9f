//! What the running app knows.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use chrono::{DateTime, NaiveDate, Utc};
use desktop::{BackdropKind, Monitor, Sight, Signals, Survey};
use growth::{Form, Snapshot};
use scenes::{Feature, Transport};
use serde::Deserialize;
use settings::{Pin, Record, Settings, Site, SiteId};
use ts_rs::TS;

use super::setbacks::{Failed, Setbacks};
use crate::batches::{Adding, Checking};
use crate::keepsakes::Saving;
use crate::rules::{Circumstances, Verdict};
use crate::{Figures, Launch, LoadedSeries, Presence, SiteState, Source, Timeline};

#[derive(Default)]
pub(crate) struct State {
    settings: Settings,
    /// The listed sites, and the guest if there is one.
    sites: HashMap<SiteId, SiteState>,
    pub launch: Launch,
    pub paused: bool,
    /// The names of the monitors that have a wallpaper.
    pub monitors: Vec<String>,
    pub desk: Desk,
    pub setbacks: Setbacks,
    /// The monitors that have nothing but a picture, since they have long been paused.
    pub released: HashSet<String>,
    /// By monitor, for those whose windows have told.
    pub presences: HashMap<String, Presence>,
    pub lacks_webview: bool,
    pub tuning: Option<Tuning>,
    /// From the file or the feed that is on screen.
    pub series: Option<LoadedSeries>,
    pub transport: Transport,
    pub notices: Vec<String>,
    /// Whether the computer has slept since the scheduler last looked.
    pub has_slept: bool,
    /// The site that the preview shows in place of the wallpaper.
    pub looked: Option<SiteId>,
    /// The day of its life that the preview shows, if not today.
    pub looked_day: Option<NaiveDate>,
    /// Of the sites whose past the window has asked for.
    pub timelines: HashMap<SiteId, Arc<Timeline>>,
    pub saving: Option<Saving>,
    pub spotlight: Option<Feature>,
    pub adding: Option<Adding>,
    pub checking: Option<Checking>,
    pub checks_under_way: usize,
    /// The names of the sites that were last removed in this run.
    pub removed: Vec<String>,
}

/// The tuner's made-up site, which only the preview shows.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
pub struct Tuning {
    pub(super) snapshot: Snapshot,
    pub(super) form: Form,
    /// `None` follows the settings.
    pub(super) hour: Option<f64>,
}

/// What is known of the desktop. A scene in an ordinary window has only the defaults.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Desk {
    /// Each monitor's name and size.
    pub layout: Vec<(String, [u32; 2])>,
    /// Each monitor's place on the desktop, in the same order.
    pub areas: Vec<[i32; 4]>,
    /// By monitor.
    pub sights: HashMap<String, Sight>,
    /// Whether the desktop will not tell what is covered.
    pub is_blind: bool,
    pub signals: Signals,
    pub icon_desktop: Option<BackdropKind>,
    pub backdrop: Option<BackdropKind>,
    /// The class of the largest window, while a monitor is covered and where the system names it.
    pub covered_by: Option<String>,
}

impl State {
    pub fn new(launch: Launch) -> Self {
        Self { launch, ..Self::default() }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Each site that stays keeps its record.
    pub fn set_settings(&mut self, settings: Settings) {
        let mut old = std::mem::take(&mut self.sites);
        for site in settings.sites.iter().cloned().chain(self.guest()) {
            let record = old.remove(&site.id).map(|state| state.record).unwrap_or_default();
            self.sites.entry(site.id.clone()).or_insert(SiteState { site, record });
        }
        self.settings = settings;
    }

    /// Takes a record, unless a later one is known: a full disk leaves old ones in the files.
    pub fn adopt(&mut self, id: &SiteId, record: Record) -> Option<&SiteState> {
        let known = self.sites.get_mut(id)?;
        known.record.catch_up_with(record);
        Some(known)
    }

    pub fn site(&self, id: &SiteId) -> Option<&SiteState> {
        self.sites.get(id)
    }

    pub fn listed_sites(&self) -> impl Iterator<Item = &SiteState> {
        self.settings.sites.iter().filter_map(|site| self.site(&site.id))
    }

    /// The listed sites, and a guest that is on screen.
    pub fn sites_in_use(&self) -> impl Iterator<Item = &SiteState> {
        let guest = self.shown_site().filter(|shown| self.settings.site(&shown.site.id).is_none());
        guest.into_iter().chain(self.listed_sites())
    }

    /// The site that this run's flags name.
    pub fn guest(&self) -> Option<Site> {
        match &self.launch.source {
            Some(Source::Site(address)) => Some(Site::guest(address)),
            _ => None,
        }
    }

    /// Says whether it is new.
    pub fn add_notice(&mut self, notice: &str) -> bool {
        let is_new = !self.notices.iter().any(|known| known == notice);
        self.notices.extend(is_new.then(|| notice.to_owned()));
        is_new
    }

    /// `None` while the demo or a snapshot file is shown.
    pub fn shown_site(&self) -> Option<&SiteState> {
        match &self.launch.source {
            None => self.site(&self.settings.active()?.id),
            Some(Source::Snapshot(_)) => None,
            Some(Source::Site(address)) => {
                let guest = self.site(&Site::guest(address).id);
                // A post's address turns out to be a stored site once it has been read.
                let found_at = || Some(&guest?.record.reading.as_ref()?.api.address);
                let stored =
                    self.settings.site_at(address).or_else(|| self.settings.site_at(found_at()?));
                stored.and_then(|site| self.site(&site.id)).or(guest)
            }
        }
    }

    pub fn looked_at(&self) -> Option<&SiteState> {
        self.site(self.looked.as_ref()?)
    }

    pub fn timeline_of(&self, id: &SiteId) -> Option<&Arc<Timeline>> {
        self.timelines.get(id)
    }

    /// `None` unless the preview shows a day of the past.
    pub fn looked_back(&self) -> Option<Figures> {
        self.timeline_of(self.looked.as_ref()?)?.on(self.looked_day?).ok()
    }

    /// The site on a monitor or, for `None`, on all that have no pin. Flags outrank pins.
    pub fn site_on(&self, monitor: Option<&str>) -> Option<&SiteState> {
        let pinned = self.pin(monitor).site.filter(|_| self.launch.source.is_none());
        pinned.and_then(|id| self.site(&id)).or_else(|| self.shown_site())
    }

    pub(super) fn pin(&self, monitor: Option<&str>) -> Pin {
        let pins = &self.settings.preferences.pins;
        monitor.and_then(|monitor| pins.get(monitor).cloned()).unwrap_or_default()
    }

    /// Each monitor, and `None` for the preview, which follows no pin.
    pub fn surfaces(&self) -> impl Iterator<Item = Option<&str>> {
        [None].into_iter().chain(self.monitors.iter().map(|monitor| Some(monitor.as_str())))
    }

    pub fn forget_surface(&mut self, monitor: Option<&str>) {
        if let Some(monitor) = monitor {
            self.monitors.retain(|other| other != monitor);
            self.presences.remove(monitor);
        } else {
            self.tuning = None;
            self.looked = None;
            self.timelines.clear();
            self.spotlight = None;
            self.adding.take_if(|it| !it.is_running);
            self.removed.clear();
            // A seek that stayed would be obeyed by each new creature.
            self.transport.seek = None;
        }
    }

    /// Takes in a look at the desktop. If anything has changed, returns the monitors that were known.
    pub fn observe(
        &mut self,
        monitors: &[Monitor],
        survey: &Survey,
        now: DateTime<Utc>,
    ) -> Option<Vec<String>> {
        let is_overview = survey.signals.in_overview;
        let sight = |monitor: &Monitor| {
            let sight = survey.panes.as_ref().map(|panes| Sight::of(monitor, panes));
            let sight =
                if is_overview { Sight { covered: true, fullscreen: false } } else { sight? };
            Some((monitor.name.clone(), sight))
        };
        let sights: HashMap<_, _> = monitors.iter().filter_map(sight).collect();
        let desk = Desk {
            layout: monitors.iter().map(|it| (it.name.clone(), it.size_px)).collect(),
            areas: monitors
                .iter()
                .map(|Monitor { area, .. }| [area.x, area.y, area.width, area.height])
                .collect(),
            covered_by: survey
                .largest_pane
                .clone()
                .filter(|_| sights.values().any(|it| it.covered)),
            sights,
            is_blind: survey.panes.is_none() && !is_overview,
            signals: survey.signals,
            icon_desktop: survey.icon_desktop,
            backdrop: survey.backdrop,
        };
        if desk.layout != self.desk.layout {
            // Another display may have a GPU behind it.
            self.setbacks = Setbacks::default();
        } else if self.desk.signals.locked && !desk.signals.locked {
            self.setbacks.start_afresh();
        }
        let has_changed = self.setbacks.expire(now) || desk != self.desk;
        self.desk = desk;
        has_changed.then(|| self.monitors.clone())
    }

    pub fn verdict(&self, monitor: &str) -> Verdict {
        let Desk { signals, icon_desktop, backdrop, is_blind, .. } = self.desk;
        let has_failed = |failed| self.setbacks.has(monitor, failed);
        let circumstances = Circumstances {
            mode: self.launch.mode,
            paused_by_hand: self.paused,
            sight: (!is_blind).then(|| self.desk.sights.get(monitor).copied().unwrap_or_default()),
            signals,
            icon_desktop,
            backdrop,
            lacks_gpu: has_failed(Failed::Gpu),
            lacks_webgl: has_failed(Failed::Webgl),
            lacks_webview: self.lacks_webview,
            page_fails: has_failed(Failed::Page),
            window_fails: has_failed(Failed::Window),
            backdrop_fails: has_failed(Failed::Backdrop),
            is_released: self.released.contains(monitor),
        };
        circumstances.judge(&self.settings.preferences)
    }
}

#[cfg(test)]
pub(crate) fn with_sites(count: usize) -> State {
    let mut settings = Settings::default();
    let site = |n| Site::new(SiteId::random(), format!("site{n}.example").parse().unwrap());
    settings.sites = (0..count).map(site).collect();
    let mut state = State::default();
    state.set_settings(settings);
    state
}
