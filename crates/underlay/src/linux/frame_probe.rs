//! Whether GNOME on Wayland shows any of our windows. Mutter hides other windows from us, but it
//! answers the frames of a wholly hidden one with a refresh interval of 0.

use std::cell::{Cell, RefCell};

use desktop::{Glimpse, Rect};
use gtk::glib::WeakRef;
use gtk::prelude::*;

/// One such frame may be chance.
const BLIND_FRAMES: usize = 2;

thread_local! {
    /// Each with its monitor's area.
    static WINDOWS: RefCell<Vec<(WeakRef<gtk::Window>, Rect)>> = RefCell::default();
    /// Other compositors give 0 always, so it means nothing until an interval has been seen.
    static IS_PROVED: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn watch(window: &gtk::Window, area: Rect) {
    WINDOWS.with_borrow_mut(|windows| windows.push((window.downgrade(), area)));
}

pub(super) fn glimpses() -> Option<Vec<Glimpse>> {
    let glimpses = WINDOWS.with_borrow_mut(|windows| {
        windows.retain(|(window, _)| window.upgrade().is_some_and(|it| it.is_mapped()));
        let glimpse = |(window, area): &(WeakRef<_>, Rect)| {
            Some(Glimpse { area: *area, is_seen: is_seen(&window.upgrade()?)? })
        };
        // While a page takes over from a still, one of the two hides the other.
        let all: Vec<_> = windows.iter().filter_map(glimpse).collect();
        let is_seen = |area| all.iter().any(|it| it.area == area && it.is_seen);
        all.iter().map(|&Glimpse { area, .. }| Glimpse { area, is_seen: is_seen(area) }).collect()
    });
    IS_PROVED.get().then_some(glimpses)
}

fn is_seen(window: &gtk::Window) -> Option<bool> {
    // A paused page makes no frames of its own to be answered.
    window.queue_draw_area(0, 0, 1, 1);
    let clock = window.frame_clock()?;
    let latest_first = (clock.history_start()..=clock.frame_counter()).rev();
    let answered = latest_first.filter_map(|it| clock.timings(it)).filter(|it| it.is_complete());
    let has_interval: Vec<_> =
        answered.take(BLIND_FRAMES).map(|it| it.refresh_interval().is_some()).collect();
    let is_seen = has_interval.contains(&true);
    IS_PROVED.set(IS_PROVED.get() || is_seen);
    (is_seen || has_interval.len() == BLIND_FRAMES).then_some(is_seen)
}
