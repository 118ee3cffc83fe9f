//! Listens to the X server for whatever may cover or uncover a wallpaper.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::screensaver::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt as _, EventMask};

use super::Result;
use super::x11::X11;
use crate::announce_change;

#[derive(Default)]
pub(super) struct Heard {
    pub is_listening: AtomicBool,
    /// The id of a manager's own window would not do: the server gives the next one the same.
    pub manager_changes: AtomicU32,
}

/// It has a connection of its own, on which nothing else waits.
pub(super) fn watch() -> Arc<Heard> {
    let heard = Arc::new(Heard::default());
    let shared = Arc::clone(&heard);
    thread::spawn(move || {
        let outcome = X11::connect().map(|x11| listen(&x11, &shared));
        shared.is_listening.store(false, Ordering::Relaxed);
        log::debug!("The X server's events have ended: {outcome:?}");
    });
    heard
}

fn listen(X11 { server, root, atoms }: &X11, heard: &Heard) -> Result<()> {
    // The frames of all windows are the root's children. Its own size follows the monitors.
    let mask =
        EventMask::PROPERTY_CHANGE | EventMask::SUBSTRUCTURE_NOTIFY | EventMask::STRUCTURE_NOTIFY;
    server
        .change_window_attributes(*root, &ChangeWindowAttributesAux::new().event_mask(mask))?
        .check()?;
    // The server turns its screen saver on and off together with the display's power.
    let _ = server.screensaver_select_input(*root, screensaver::Event::NOTIFY_MASK);
    server.flush()?;
    heard.is_listening.store(true, Ordering::Relaxed);
    let telling = [
        atoms._NET_CLIENT_LIST_STACKING,
        atoms._NET_CURRENT_DESKTOP,
        atoms._NET_SHOWING_DESKTOP,
        atoms._NET_WORKAREA,
    ];
    loop {
        let matters = match server.wait_for_event()? {
            Event::PropertyNotify(event) if event.atom == atoms._NET_SUPPORTING_WM_CHECK => {
                heard.manager_changes.fetch_add(1, Ordering::Relaxed);
                true
            }
            Event::PropertyNotify(event) => telling.contains(&event.atom),
            Event::ConfigureNotify(_)
            | Event::MapNotify(_)
            | Event::UnmapNotify(_)
            | Event::ScreensaverNotify(_) => true,
            _ => false,
        };
        if matters {
            announce_change();
        }
    }
}
