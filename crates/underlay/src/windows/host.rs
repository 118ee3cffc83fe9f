//! Finding Explorer's desktop, and having it make a place for us.

use std::cell::Cell;
use std::time::{Duration, Instant};

use windows::Win32::Foundation::{HWND, LPARAM, WPARAM};
use windows::Win32::UI::WindowsAndMessaging::*;

use super::handle;
use crate::explorer::{Host, ICONS, PROGMAN, WORKER, Window};

/// Progman's private message that gives the wallpaper a window apart from the icons.
const SPLIT_DESKTOP: u32 = 0x052C;
const PATIENCE_MS: u32 = 1000;
/// The wait before an Explorer that made no place is asked again doubles from the first to the second.
const WAITS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(60)];

thread_local! {
    static KNOWN: Cell<Option<Host>> = const { Cell::new(None) };
    /// The Progman that was last asked, when, and how long to leave it alone.
    static ASKED: Cell<Option<(isize, Instant, Duration)>> = const { Cell::new(None) };
}

pub(super) fn known() -> Option<Host> {
    KNOWN.get()
}

pub(super) fn find() -> Option<Host> {
    let (known, mut windows) = (KNOWN.get(), explorer_windows());
    // On 24H2 the host outlives its worker, which Explorer does not always replace by itself.
    if Host::among(&windows).is_none() && ask_for_split(&windows) {
        windows = explorer_windows();
    }
    let host = Host::after(known, &windows);
    if host != known {
        log::info!("Explorer's desktop is {host:?}");
        ASKED.set(None);
        if let Some(Host::Raised { worker, .. }) = host {
            // Explorer replaces its worker at times, and the new one may lie over us.
            let _ = sink(worker);
        }
    }
    KNOWN.set(host);
    host
}

pub(super) fn sink(worker: isize) -> windows::core::Result<()> {
    let flags = SWP_NOACTIVATE | SWP_NOMOVE | SWP_NOSIZE | SWP_ASYNCWINDOWPOS;
    // SAFETY: a handle that has gone stale only makes the call fail.
    unsafe { SetWindowPos(handle(worker), Some(HWND_BOTTOM), 0, 0, 0, 0, flags) }
}

/// Says whether it did ask.
fn ask_for_split(windows: &[Window]) -> bool {
    let Some(progman) = windows.iter().find(|window| window.class == PROGMAN) else { return false };
    let last = ASKED.get().filter(|(asked, ..)| *asked == progman.handle);
    if last.is_some_and(|(_, at, wait)| at.elapsed() < wait) {
        return false;
    }
    let wait = last.map_or(WAITS[0], |(.., wait)| (2 * wait).min(WAITS[1]));
    ASKED.set(Some((progman.handle, Instant::now(), wait)));
    let (progman, flags) = (handle(progman.handle), SMTO_ABORTIFHUNG);
    // SAFETY: the message carries no pointer.
    unsafe {
        SendMessageTimeoutW(
            progman,
            SPLIT_DESKTOP,
            WPARAM(0xD),
            LPARAM(1),
            flags,
            PATIENCE_MS,
            None,
        )
    };
    true
}

/// The top-level workers, and then Progman, which always lies behind them.
fn explorer_windows() -> Vec<Window> {
    let of_class = |parent: Option<HWND>, class: &str| {
        let name = windows::core::HSTRING::from(class);
        // SAFETY: the name outlives the calls.
        let after = |previous| unsafe { FindWindowExW(parent, previous, &name, None) }.ok();
        let handles = std::iter::successors(after(None), |&window| after(Some(window)));
        let window =
            |it: HWND| Window { handle: it.0 as isize, class: class.into(), ..Window::default() };
        handles.map(window).collect::<Vec<_>>()
    };
    let mut windows = [of_class(None, WORKER), of_class(None, PROGMAN)].concat();
    for window in &mut windows {
        let parent = handle(window.handle);
        window.children = [of_class(Some(parent), ICONS), of_class(Some(parent), WORKER)].concat();
        // SAFETY: the pointer is to a number, and a stale handle only makes the calls return 0.
        unsafe {
            window.is_raised =
                GetWindowLongW(parent, GWL_EXSTYLE) as u32 & WS_EX_NOREDIRECTIONBITMAP.0 != 0;
            window.is_visible = IsWindowVisible(parent).as_bool();
            GetWindowThreadProcessId(parent, Some(&raw mut window.process));
        }
    }
    windows
}
