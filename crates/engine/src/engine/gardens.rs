//! Keeps each monitor's Undergrowth painting from one run to the next.

use scenes::{Keepsake, Stage};

use super::{Engine, Surface};

impl Engine {
    /// Saves the gardens that have grown since they were last saved. It blocks.
    pub fn keep_gardens(&self) {
        for (monitor, keepsake) in self.keepsakes() {
            let mut kept = self.kept_gardens.lock().unwrap();
            if kept.insert(monitor.clone(), keepsake.progress()) != Some(keepsake.progress()) {
                self.notify_of(self.library.store.save_garden(&monitor, &keepsake.to_png()));
            }
        }
    }

    /// A file that is missing or damaged only means a new garden.
    pub(super) fn restore_garden(&self, surface: &Surface, stage: &mut Stage) {
        if let Surface::Wallpaper { monitor } = surface
            && stage.keepsake().is_none()
            && let Some(keepsake) =
                self.library.store.garden(monitor).and_then(|png| Keepsake::from_png(&png))
        {
            stage.restore(keepsake);
        }
    }
}
