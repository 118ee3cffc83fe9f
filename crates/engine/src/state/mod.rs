//! What the running app knows, and what follows from it. Nothing here touches a file or a socket.

mod cues;
mod turns;

use std::collections::{HashMap, HashSet};

use chrono::{DateTime, Utc};
use desktop::{IconDesktop, Sight, Signals};
use scenes::Transport;
use settings::{Pin, Record, Settings, Site, SiteId};

pub(crate) use self::cues::Cue;
pub use self::cues::Tuning;
use crate::rules::{Circumstances, Verdict};
use crate::{Launch, Meal, Source, Tree};

pub(crate) struct State {
    pub settings: Settings,
    pub records: HashMap<SiteId, Record>,
    pub launch: Launch,
    pub paused: bool,
    /// Those that have a wallpaper.
    pub monitors: Vec<String>,
    pub desk: Desk,
    pub tuning: Option<Tuning>,
    /// From the file or the feed that is on screen.
    pub meal: Option<Meal>,
    pub transport: Transport,
    pub polling: HashSet<SiteId>,
    pub notices: Vec<String>,
    started_at: DateTime<Utc>,
    /// The site on screen, and since when.
    turn: Option<(SiteId, DateTime<Utc>)>,
    last_background_poll: Option<DateTime<Utc>>,
}

/// What is known of the desktop. A scene in an ordinary window has only the defaults.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Desk {
    /// Each monitor's name and size.
    pub layout: Vec<(String, [u32; 2])>,
    /// By monitor.
    pub sights: HashMap<String, Sight>,
    /// Whether the desktop will not tell what is covered.
    pub is_blind: bool,
    pub signals: Signals,
    pub icon_desktop: Option<IconDesktop>,
    pub lacks_gpu: bool,
    pub lacks_webgl: bool,
}

impl State {
    pub fn new(launch: Launch, now: DateTime<Utc>) -> Self {
        Self {
            settings: Settings::default(),
            records: HashMap::new(),
            launch,
            paused: false,
            monitors: Vec::new(),
            desk: Desk::default(),
            tuning: None,
            meal: None,
            transport: Transport::default(),
            polling: HashSet::new(),
            notices: Vec::new(),
            started_at: now,
            turn: None,
            last_background_poll: None,
        }
    }

    pub fn tree(&self, site: &Site) -> Tree {
        Tree { site: site.clone(), record: self.records.get(&site.id).cloned().unwrap_or_default() }
    }

    /// Takes a record, unless a later poll has been heard of. A full disk leaves old ones in files.
    pub fn adopt(&mut self, id: SiteId, record: Record, now: DateTime<Utc>) {
        let known = self.records.entry(id).or_default();
        if record.checked_at >= known.checked_at || known.checked_at > Some(now) {
            *known = record;
        }
    }

    pub fn add_notice(&mut self, notice: String) {
        if !self.notices.contains(&notice) {
            log::warn!("{notice}");
            self.notices.push(notice);
        }
    }

    /// `None` while the demo or a snapshot file is shown.
    pub fn shown_site(&self) -> Option<Site> {
        match &self.launch.source {
            None => self.settings.active().cloned(),
            Some(Source::Snapshot(_)) => None,
            Some(Source::Site(address)) => {
                let guest = Site::guest(address);
                // A post's address turns out to be a stored site once it has been read.
                let reading = self.records.get(&guest.id).and_then(|it| it.reading.as_ref());
                let stored = self.settings.site_at(address);
                let stored = stored.or_else(|| self.settings.site_at(&reading?.api.address));
                Some(stored.cloned().unwrap_or(guest))
            }
        }
    }

    /// The site on a monitor or, for `None`, on all that have no pin. Flags outrank pins.
    fn site_on(&self, monitor: Option<&str>) -> Option<Site> {
        let pinned = self.pin(monitor).site.filter(|_| self.launch.source.is_none());
        pinned.and_then(|id| self.settings.site(&id).cloned()).or_else(|| self.shown_site())
    }

    fn pin(&self, monitor: Option<&str>) -> Pin {
        monitor
            .and_then(|monitor| self.settings.preferences.pins.get(monitor).cloned())
            .unwrap_or_default()
    }

    /// The preview, which follows no pin, and each monitor.
    fn outlets(&self) -> impl Iterator<Item = Option<&str>> {
        [None].into_iter().chain(self.monitors.iter().map(|monitor| Some(monitor.as_str())))
    }

    pub fn verdict(&self, monitor: &str) -> Verdict {
        let Desk { signals, icon_desktop, lacks_gpu, lacks_webgl, .. } = self.desk;
        let sight = (!self.desk.is_blind)
            .then(|| self.desk.sights.get(monitor).copied().unwrap_or_default());
        let (mode, paused_by_hand) = (self.launch.mode, self.paused);
        Circumstances { mode, paused_by_hand, sight, signals, icon_desktop, lacks_gpu, lacks_webgl }
            .judge(&self.settings.preferences)
    }
}

#[cfg(test)]
fn with_sites(count: usize) -> State {
    let mut state = State::new(Launch::default(), crate::tree::tests::NOW);
    let site = |n| Site::new(SiteId::random(), format!("site{n}.example").parse().unwrap());
    state.settings.sites = (0..count).map(site).collect();
    state
}
