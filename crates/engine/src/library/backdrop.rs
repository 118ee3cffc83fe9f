//! Our still as the desktop's own wallpaper.

use desktop::{Backdrop, IconDesktop, Monitor};
use raster::Picture;

use crate::{Error, Library};

impl Library {
    /// Makes a picture the desktop's own wallpaper, once the user's has been noted down.
    pub fn set_backdrop(
        &self,
        desktop: IconDesktop,
        monitor: &Monitor,
        picture: &Picture,
    ) -> Result<(), Error> {
        let _one_at_a_time = self.changing_backdrop.lock();
        if self.files().backdrop()?.is_some_and(|backdrop| backdrop.desktop() != desktop) {
            // The other desktop is not running, and may be out of reach.
            let _ = self.restore_backdrop();
        }
        let known = self.files().backdrop()?.filter(|backdrop| backdrop.desktop() == desktop);
        let path = self.files().save_still(&monitor.name, &picture.png())?;
        known
            .unwrap_or_else(|| Backdrop::new(desktop))
            .show(monitor, &path, |backdrop| Ok(self.files().save_backdrop(backdrop)?))
    }

    /// Brings back the user's own wallpaper, if this or an earlier run has replaced it.
    pub fn restore_backdrop(&self) -> Result<(), Error> {
        let Some(backdrop) = self.files().backdrop()? else { return Ok(()) };
        backdrop.restore()?;
        Ok(self.files().remove_backdrop()?)
    }
}
