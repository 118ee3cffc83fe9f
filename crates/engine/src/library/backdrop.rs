//! Our still as the desktop's own wallpaper.

use std::time::Duration;

use desktop::{Backdrop, BackdropKind, Monitor, SeeThrough};
use raster::Picture;

use crate::{Error, Library};

impl Library {
    /// Makes a picture the desktop's own wallpaper, once the user's has been noted down.
    pub fn set_backdrop(
        &self,
        desktop: BackdropKind,
        monitor: &Monitor,
        picture: &Picture,
    ) -> Result<(), Error> {
        let _one_at_a_time = self.changing_backdrop.lock();
        if self.files().backdrop()?.is_some_and(|backdrop| backdrop.desktop() != desktop) {
            // The other desktop is not running, and may be out of reach.
            let _ = self.restore_backdrop_locked();
        }
        let known = self.files().backdrop()?.filter(|backdrop| backdrop.desktop() == desktop);
        let path = self.files().save_still(&monitor.name, &picture.png())?;
        known
            .unwrap_or_else(|| Backdrop::new(desktop))
            .show(monitor, &path, |backdrop| Ok(self.files().save_backdrop(backdrop)?))
    }

    /// Has Plasma show what is behind its icons, for as long as the result is kept.
    pub fn open_see_through(&self, monitor: &Monitor) -> Result<SeeThrough, Error> {
        Ok(SeeThrough::open(monitor, &self.files().runtime_dir())?)
    }

    /// Brings back the user's own wallpaper, if this or an earlier run has replaced it.
    pub fn restore_backdrop(&self) -> Result<(), Error> {
        let _one_at_a_time = self.changing_backdrop.lock();
        self.restore_backdrop_locked()
    }

    /// The same for a process that is about to be ended: a still that is on its way waits for ever.
    pub fn restore_backdrop_for_good(&self) -> Result<(), Error> {
        // A log-out must not hang on a desktop that no longer answers.
        std::mem::forget(self.changing_backdrop.try_lock_for(Duration::from_secs(3)));
        self.restore_backdrop_locked()
    }

    fn restore_backdrop_locked(&self) -> Result<(), Error> {
        let Some(backdrop) = self.files().backdrop()? else { return Ok(()) };
        backdrop.restore()?;
        Ok(self.files().remove_backdrop()?)
    }
}
