//! Native windows behind the desktop's icons. Everything here is for the main thread.
//!
//! Each system's module has the same functions: `connect` before the toolkit starts, `look` at the
//! monitors, `place_page` to put a hidden window in its place behind a veil, and `unveil` once it has
//! a picture.

#[cfg(any(windows, test))]
mod explorer;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;

use std::cell::RefCell;
use std::collections::HashMap;

use desktop::{Glimpse, Monitor, Rect};
use paint::{Image, Patch};
use system::Still;
#[expect(deprecated, reason = "it was released")]
pub use system::attach;
#[cfg(windows)]
pub use system::hide;
#[cfg(not(target_os = "macos"))]
pub use system::on_web_process_gone;
pub use system::{Native, connect, leave, look, place_page, unveil};
#[cfg(target_os = "linux")]
pub use system::{
    calm_webkit_allocator, free_webkit_leftovers, is_wayland, on_display_lost, replaced_variables,
};

pub const TITLE: &str = "Living Tree wallpaper";

/// What only the toolkit can tell.
#[derive(Debug, Default)]
pub struct Look {
    /// Twins may share a name.
    pub monitors: Vec<Monitor>,
    pub reduced_motion: bool,
    /// Changes when the window that ours are attached to is replaced.
    pub host: isize,
    /// `None` where the system does not tell our windows whether they are seen.
    pub glimpses: Option<Vec<Glimpse>>,
}

/// How a window is put in its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Way {
    #[default]
    First,
    /// On Windows 11 24H2, inside the window that paints the wallpaper. On X11, an ordinary window
    /// that is kept below the others. On Wayland, the background layer. Elsewhere there is only one.
    Second,
}

/// The part of a monitor that a page's window takes. Under XWayland it keeps out from under the
/// panels, or it would never count as hidden.
pub fn page_area(monitor: &Monitor) -> Rect {
    #[cfg(target_os = "linux")]
    if system::is_xwayland() {
        return monitor.work_area;
    }
    monitor.area
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("There is no display. Start the app from a desktop, or try `living-tree render`.")]
    NoDisplay,
    #[error(
        "This desktop needs the gtk-layer-shell library to show a wallpaper. \
         Install it (libgtk-layer-shell0 on Debian) and start the app again."
    )]
    NoLayerShell,
    #[error("The wallpaper could not be put behind the icons: {0}")]
    Refused(String),
}

thread_local! {
    static STILLS: RefCell<HashMap<String, Still>> = RefCell::default();
}

/// Shows an opaque picture in the monitor's plain window, which is opened if need be.
pub fn place_still(monitor: &Monitor, picture: &Image, way: Way) -> Result<(), Error> {
    let open = STILLS.with_borrow_mut(|stills| stills.remove(&monitor.name));
    let mut still = open.map_or_else(|| Still::new(monitor), Ok)?;
    still.show(picture, way)?;
    STILLS.with_borrow_mut(|stills| stills.insert(monitor.name.clone(), still));
    Ok(())
}

/// Repaints small parts of the picture that [`place_still`] has shown. The patches must cover all that
/// differs from that picture, and all that the last ones covered and is now as it was.
pub fn patch_still(monitor: &str, patches: &[Patch]) {
    STILLS.with_borrow_mut(|stills| stills.get_mut(monitor).map(|still| still.patch(patches)));
}

#[deprecated(note = "use `place_still`")]
pub fn show_still(monitor: &Monitor, picture: &Image) -> Result<(), Error> {
    place_still(monitor, picture, Way::First)
}

pub fn close_still(monitor: &Monitor) {
    drop(STILLS.with_borrow_mut(|stills| stills.remove(&monitor.name)));
}

/// Blue first, which is how cairo, GDI and Core Graphics all prefer it.
fn bgrx(picture: &Image) -> Vec<u8> {
    picture.pixels.iter().flat_map(|&[r, g, b, _]| [b, g, r, u8::MAX]).collect()
}

/// AppKit measures up from the foot of the first screen, and everything else down from its top.
/// `[x, y, width, height]` goes either way.
#[cfg(any(target_os = "macos", test))]
fn flip([x, y, width, height]: [f64; 4], first_height: f64) -> [f64; 4] {
    [x, first_height - y - height, width, height]
}

#[test]
fn a_screen_above_the_first_has_a_negative_top() {
    let above = [-200.0, 900.0, 1920.0, 1080.0];
    assert_eq!(flip(above, 900.0), [-200.0, -1080.0, 1920.0, 1080.0]);
    assert_eq!(flip(flip(above, 900.0), 900.0), above);
}
