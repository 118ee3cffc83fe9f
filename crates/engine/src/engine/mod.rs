//! The running app: one state, kept in step with the files and the sites, and shown on surfaces.

mod diagnostics;
mod feeding;
mod gardens;
mod monitors;
mod pictures;
mod stills;
mod surfaces;

use std::collections::{BTreeMap, HashMap};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use chrono::Utc;
use settings::{SiteId, Store};
use sources::Depth;
use tokio::sync::Notify;

use self::feeding::Feeder;
pub use self::monitors::MonitorStatus;
pub use self::stills::Painted;
use self::surfaces::Screen;
pub use self::surfaces::Surface;
use crate::state::State;
use crate::{Error, Launch, Library, Overview, Tree};

/// How often the clock is asked whether anything is due.
const TICK: Duration = Duration::from_secs(1);
/// How often ages and "updated 3 min ago" are brought up to date.
const TICKS_PER_REFRESH: u32 = 60;
/// How often gardens are saved, and so how much growth a crash can cost.
const TICKS_PER_KEEPING: u32 = 300;
/// The first time comes early, so that even a short run leaves its garden.
const FIRST_KEEPING_TICK: u32 = 15;

/// What the windows need to hear.
#[derive(Debug)]
pub enum Event {
    /// This surface has something new to draw.
    Wake(Surface),
    /// The overview may be different now.
    Changed,
    OpenSettings,
    Quit,
}

pub struct Engine {
    library: Library,
    state: Mutex<State>,
    screens: Mutex<BTreeMap<Surface, Arc<Screen>>>,
    /// Each site's picture key and PNG.
    thumbnails: Mutex<HashMap<SiteId, (String, Vec<u8>)>>,
    /// By monitor: how far its garden had grown when it was last saved.
    kept_gardens: Mutex<HashMap<String, (u32, u64)>>,
    /// What the store has reported since the last publication.
    reports: Mutex<Receiver<String>>,
    /// Brings the next tick forward.
    nudge: Notify,
    listener: Box<dyn Fn(Event) + Send + Sync>,
}

impl Engine {
    /// Loads what is stored, so that the last tree can show before any site has answered.
    pub fn open(
        launch: Launch,
        listener: impl Fn(Event) + Send + Sync + 'static,
    ) -> Result<Arc<Self>, Error> {
        let (sender, reports) = channel();
        let library = Library::new(Store::open(move |report| drop(sender.send(report)))?, Utc::now);
        let engine = Self {
            state: Mutex::new(State::new(launch, library.now())),
            library,
            screens: Mutex::default(),
            thumbnails: Mutex::default(),
            kept_gardens: Mutex::default(),
            reports: Mutex::new(reports),
            nudge: Notify::new(),
            listener: Box::new(listener),
        };
        engine.reload();
        Ok(Arc::new(engine))
    }

    /// Polls and rotates for ever.
    pub async fn run(self: Arc<Self>) {
        let mut feeder = Feeder::default();
        for tick in (0..TICKS_PER_KEEPING).cycle() {
            let now = self.library.now();
            let next = self.state().rotate(now);
            if let Some(site) = next {
                self.notify_of(self.library.select(&site));
                self.reload();
            }
            let due = self.state().start_polls(now);
            for tree in due {
                tokio::spawn(Arc::clone(&self).poll(tree));
            }
            feeder.follow(&self);
            if tick % TICKS_PER_REFRESH == 0 {
                self.publish();
            }
            if tick == FIRST_KEEPING_TICK {
                let engine = Arc::clone(&self);
                tokio::task::spawn_blocking(move || engine.keep_gardens());
            }
            let _ = tokio::time::timeout(TICK, self.nudge.notified()).await;
        }
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn overview(&self) -> Overview {
        let monitors = self.monitors();
        self.state().overview(monitors, self.library.now())
    }

    async fn poll(self: Arc<Self>, before: Tree) {
        let (old_site, old_failure) = (before.site.clone(), before.record.failure.clone());
        let mut tree = self.library.poll(before, Depth::Quick).await;
        let details = self.state().details_shown_of(&tree.site.id);
        for detail in details {
            if let Err(failure) = self.library.update(&mut tree, detail).await {
                log::warn!("{}: {failure}", tree.site.address.label());
            }
        }
        let Tree { site, record } = tree;
        if let Some(failure) = record.failure.as_ref().filter(|_| record.failure != old_failure) {
            log::warn!("{}: {failure}", site.address.label());
        }
        // A guest, too, shows its last good tree at the next start.
        if site.is_guest() && record.reading.is_some() {
            self.notify_of(self.library.store.save_record(&site.id, &record));
        }
        {
            let mut state = self.state();
            state.polling.remove(&site.id);
            state.adopt(site.id.clone(), record, self.library.now());
        }
        if site == old_site { self.publish() } else { self.reload() }
    }

    /// Takes in whatever has changed in the files.
    pub(crate) fn reload(&self) {
        self.notify_of(self.read_files());
        self.nudge.notify_one();
        self.publish();
    }

    fn read_files(&self) -> Result<(), Error> {
        let store = &self.library.store;
        let sites: Vec<_> = {
            // Held while reading, so that an older reload cannot overtake a newer one.
            let mut state = self.state();
            state.settings = store.settings()?;
            let sites = state.shown_site().into_iter().chain(state.settings.sites.clone());
            sites.map(|site| site.id).collect()
        };
        for id in sites {
            let record = store.record(&id)?;
            self.state().adopt(id, record, self.library.now());
        }
        Ok(())
    }

    /// Tells the user of something that went wrong when nobody had asked for anything.
    pub fn notify(&self, notice: String) {
        self.state().add_notice(notice);
        self.publish();
    }

    fn notify_of(&self, result: Result<(), impl ToString>) {
        if let Err(error) = result {
            self.state().add_notice(error.to_string());
        }
    }

    /// Passes the state on to the windows.
    pub(crate) fn publish(&self) {
        for report in self.reports.lock().unwrap().try_iter() {
            self.state().add_notice(report);
        }
        self.cue_screens();
        self.emit(Event::Changed);
    }

    pub fn emit(&self, event: Event) {
        (self.listener)(event);
    }

    pub(crate) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}
