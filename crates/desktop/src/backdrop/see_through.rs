//! Our wallpaper type for Plasma. It shows the still, and turns see-through for as long as we hold a
//! lock. A lock ends with its process, so no crash can leave the desktop without a picture.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{BackdropError, plasma};
use crate::Monitor;

pub(super) const PLUGIN: &str = "org.livingtree.wallpaper";

/// While this lives, what lies under Plasma's desktop on one monitor shows behind the icons.
pub struct SeeThrough {
    _lock: File,
    path: PathBuf,
}

impl SeeThrough {
    /// The lock is kept in `folder`.
    pub fn open(monitor: &Monitor, folder: &Path) -> Result<Self, BackdropError> {
        // Plasma looks at a lock only when its name changes.
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let path = folder.join(format!("see-through-{}.lock", now.as_nanos()));
        let lock = File::create(&path).and_then(|file| file.lock().map(|()| file));
        let opening = Self { _lock: lock.map_err(BackdropError::new)?, path };
        let key = plasma::desktop_on(monitor)? + "own:Lock";
        plasma::set(&key, &opening.path.to_string_lossy()).map(|()| opening)
    }
}

impl Drop for SeeThrough {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

pub(super) fn install(is_plasma_5: bool) -> io::Result<()> {
    let (main, waiter) = match is_plasma_5 {
        true => (include_str!("plugin/main5.qml"), include_str!("plugin/Waiter5.qml")),
        false => (include_str!("plugin/main6.qml"), include_str!("plugin/Waiter6.qml")),
    };
    for (name, text) in [
        ("metadata.json", include_str!("plugin/metadata.json")),
        ("contents/config/main.xml", include_str!("plugin/main.xml")),
        ("contents/ui/Still.qml", include_str!("plugin/Still.qml")),
        ("contents/ui/Waiter.qml", waiter),
        ("contents/ui/main.qml", main),
    ] {
        let path = folder()?.join(name);
        if fs::read_to_string(&path).ok().as_deref() != Some(text) {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(path, text)?;
        }
    }
    Ok(())
}

pub(super) fn uninstall() {
    let _ = folder().and_then(fs::remove_dir_all);
}

fn folder() -> io::Result<PathBuf> {
    Ok(dirs::data_dir().ok_or(io::ErrorKind::NotFound)?.join("plasma/wallpapers").join(PLUGIN))
}
