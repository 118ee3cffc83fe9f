//! The places where a scene shows. A change is left for each to pick up with its next pull, so that
//! nothing else ever waits for a frame.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;
use scenes::SavedGarden;
use settings::{Store, StoreError};

use crate::gardens::Gardens;
use crate::last_picture::LastPicture;
use crate::playback::Playback;
use crate::state::Plan;

/// A place where a scene shows.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Surface {
    Wallpaper {
        monitor: String,
    },
    /// In the settings window.
    Preview,
}

impl Surface {
    pub(crate) fn of(monitor: &str) -> Self {
        Self::Wallpaper { monitor: monitor.into() }
    }

    pub(crate) fn monitor(&self) -> Option<&str> {
        match self {
            Self::Wallpaper { monitor } => Some(monitor),
            Self::Preview => None,
        }
    }
}

pub(crate) struct Surfaces {
    playbacks: Mutex<BTreeMap<Surface, Arc<Playback>>>,
    gardens: Arc<Gardens>,
    store: Store,
}

impl Surfaces {
    pub fn new(store: Store) -> Self {
        Self { playbacks: Mutex::default(), gardens: Arc::new(Gardens::new(store.clone())), store }
    }

    pub fn add(&self, surface: Surface, plan: Plan) {
        let (gardens, monitor) = (Arc::clone(&self.gardens), surface.monitor().map(str::to_owned));
        let mut playback = Playback::new(plan, move || gardens.load(monitor.as_ref()?));
        playback.last_picture =
            surface.monitor().map(|it| LastPicture::new(self.store.clone(), it));
        self.playbacks.lock().insert(surface, Arc::new(playback));
    }

    pub fn remove(&self, surface: &Surface) {
        // The scene is freed after the lock.
        let _removed = self.playbacks.lock().remove(surface);
    }

    pub fn get(&self, surface: &Surface) -> Option<Arc<Playback>> {
        self.playbacks.lock().get(surface).cloned()
    }

    /// Returns the surfaces whose plan has changed.
    pub fn replan(&self, plan_for: impl Fn(&Surface) -> Plan) -> Vec<Surface> {
        let playbacks = self.playbacks.lock();
        let changed =
            playbacks.iter().filter(|(surface, playback)| playback.replan(plan_for(surface)));
        changed.map(|(surface, _)| surface.clone()).collect()
    }

    /// Its garden is kept. It blocks.
    pub fn drop_scene(&self, surface: &Surface) {
        self.collect_garden(surface);
        self.get(surface).inspect(|playback| playback.drop_scene());
    }

    /// A monitor's garden as it stands, whether a page or only the file has it. It blocks.
    pub fn garden(&self, monitor: &str) -> Option<SavedGarden> {
        self.collect_garden(&Surface::of(monitor));
        self.gardens.load(monitor)
    }

    /// It blocks.
    pub fn save_gardens(&self) -> Result<(), StoreError> {
        let surfaces: Vec<_> = self.playbacks.lock().keys().cloned().collect();
        surfaces.iter().for_each(|surface| self.collect_garden(surface));
        self.gardens.save()
    }

    fn collect_garden(&self, surface: &Surface) {
        if let Some((monitor, playback)) = surface.monitor().zip(self.get(surface)) {
            // It is put by under the stage's lock, so that an older one cannot follow a newer.
            playback
                .with_stage(|stage| stage.saved_garden().map(|it| self.gardens.put(monitor, it)));
        }
    }
}
