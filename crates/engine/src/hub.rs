//! What the engine's parts share, and how a change reaches the windows.

use std::sync::mpsc::Receiver;

use parking_lot::{Mutex, MutexGuard};
use scenes::SceneKind;
use settings::SiteId;
use tokio::sync::Notify;

use crate::state::State;
use crate::stills::Stills;
use crate::surfaces::Surfaces;
use crate::{Alert, Error, Launch, Library, SiteState, Surface};

/// What the windows need to hear.
#[derive(Debug)]
pub enum Event {
    /// This surface has something new to draw.
    Wake(Surface),
    /// The overview may be different now.
    Changed,
    /// The user should be told this, wherever they are looking.
    Alert(Alert),
    OpenSettings,
    Quit,
}

/// Which records to read again.
#[derive(Clone, Copy)]
pub(crate) enum Records<'a> {
    All,
    /// Only those of sites that are new.
    New,
    NewAnd(&'a SiteId),
}

pub(crate) struct Hub {
    pub library: Library,
    pub surfaces: Surfaces,
    pub stills: Stills,
    /// Has the scheduler look at its deadlines again.
    pub nudge: Notify,
    pub stop_adding: Notify,
    pub reading_past: tokio::sync::Mutex<()>,
    /// Never held while waiting for anything: a file, a page or the listener.
    state: Mutex<State>,
    /// Held while the files are read, so that an older reload cannot overtake a newer one.
    reloading: Mutex<()>,
    /// What the store has reported since the last publication.
    reports: Mutex<Receiver<String>>,
    listener: Box<dyn Fn(Event) + Send + Sync>,
}

impl Hub {
    pub fn new(
        library: Library,
        reports: Receiver<String>,
        launch: Launch,
        listener: impl Fn(Event) + Send + Sync + 'static,
    ) -> Self {
        Self {
            surfaces: Surfaces::new(library.files().clone()),
            stills: Stills::default(),
            library,
            nudge: Notify::new(),
            stop_adding: Notify::new(),
            reading_past: Default::default(),
            state: Mutex::new(State::new(launch)),
            reloading: Mutex::default(),
            reports: Mutex::new(reports),
            listener: Box::new(listener),
        }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }

    /// Changes the state, and tells all who follow it.
    pub fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state());
        self.nudge.notify_one();
        self.publish();
    }

    /// Takes in what has changed in the files. It blocks.
    pub fn reload(&self, records: Records<'_>) {
        self.note_failure(self.read_files(records));
        self.change(|_| {});
    }

    /// Takes in the outcome of a poll. It blocks.
    pub fn adopt(&self, SiteState { site, record }: SiteState) {
        let is_as_listed =
            self.state().adopt(&site.id, record).is_some_and(|known| known.site == site);
        if is_as_listed { self.change(|_| {}) } else { self.reload(Records::New) }
    }

    /// Takes in the outcome of a visit. Most change nothing that anybody sees. It blocks.
    pub fn adopt_visit(&self, before: &SiteState, after: SiteState) {
        let (old, new) = (&before.record, &after.record);
        if before.site == after.site
            && old.failure == new.failure
            && old.checkup.tells_the_same_as(&new.checkup)
        {
            self.state().adopt(&after.site.id, after.record);
        } else {
            self.adopt(after);
        }
    }

    fn read_files(&self, records: Records<'_>) -> Result<(), Error> {
        let _reloading = self.reloading.lock();
        let settings = self.library.settings()?;
        let sites = settings.sites.iter().cloned().chain(self.state().guest());
        let mut read = Vec::new();
        for id in sites.map(|site| site.id).collect::<Vec<_>>() {
            let is_wanted = match records {
                Records::All => true,
                Records::NewAnd(other) if *other == id => true,
                _ => self.state().site(&id).is_none(),
            };
            // One record that cannot be read must not cost the list.
            if is_wanted && let Some(record) = self.note_failure(self.library.files().record(&id)) {
                read.push((id, record));
            }
        }
        let mut state = self.state();
        state.set_settings(settings);
        for (id, record) in read {
            state.adopt(&id, record);
        }
        Ok(())
    }

    /// Passes the state on to the windows.
    pub fn publish(&self) {
        let reports: Vec<_> = self.reports.lock().try_iter().collect();
        reports.into_iter().for_each(|report| self.add_notice(report));
        self.update_surfaces();
        self.emit(Event::Changed);
    }

    /// Wakes each page whose plan has changed.
    pub fn update_surfaces(&self) {
        let now = self.library.now();
        let changed = {
            let state = self.state();
            self.surfaces.replan(|surface| state.plan(surface.monitor(), now))
        };
        changed.into_iter().for_each(|surface| self.emit(Event::Wake(surface)));
    }

    pub fn emit(&self, event: Event) {
        (self.listener)(event);
    }

    /// Tells the user of something that went wrong when nobody had asked for anything.
    pub fn notify(&self, notice: String) {
        self.add_notice(notice);
        self.publish();
    }

    pub fn notify_of_panic(&self, scene: SceneKind) {
        self.notify(Error::SceneFailed(scene).to_string());
    }

    /// The notice shows with the next publication.
    pub fn note_failure<T>(&self, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|error| self.add_notice(error.to_string())).ok()
    }

    fn add_notice(&self, notice: String) {
        let is_new = self.state().add_notice(&notice);
        if is_new {
            log::warn!("{notice}");
        }
    }
}
