//! Keeps each monitor's painting from one scene, and one run, to the next.

use std::collections::HashMap;

use parking_lot::Mutex;
use scenes::SavedGarden;
use settings::{Store, StoreError};

pub(crate) struct Gardens {
    store: Store,
    /// By monitor: those that are newer than their files.
    unsaved: Mutex<HashMap<String, SavedGarden>>,
    /// By monitor: how far the garden in the file has grown. It is held while saving, so that an
    /// older garden cannot be written over a newer one.
    saved: Mutex<HashMap<String, (u32, u64)>>,
}

impl Gardens {
    pub fn new(store: Store) -> Self {
        Self { store, unsaved: Mutex::default(), saved: Mutex::default() }
    }

    pub fn put(&self, monitor: &str, garden: SavedGarden) {
        self.unsaved.lock().insert(monitor.into(), garden);
    }

    /// It blocks. A file that is missing or damaged only means a new garden.
    pub fn load(&self, monitor: &str) -> Option<SavedGarden> {
        let unsaved = self.unsaved.lock().get(monitor).cloned();
        unsaved.or_else(|| SavedGarden::from_png(&self.store.garden(monitor)?))
    }

    /// It blocks. A garden that cannot be saved stays in memory for the next try.
    pub fn save(&self) -> Result<(), StoreError> {
        let mut saved = self.saved.lock();
        let unsaved = self.unsaved.lock().clone();
        for (monitor, garden) in unsaved {
            let progress = garden.progress();
            if saved.get(&monitor) != Some(&progress) {
                self.store.save_garden(&monitor, &garden.to_png())?;
            }
            self.unsaved.lock().retain(|other, it| *other != monitor || it.progress() != progress);
            saved.insert(monitor, progress);
        }
        Ok(())
    }
}
