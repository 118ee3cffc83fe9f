//! Windows at the desktop's level, which lies below that of its icons.
#![expect(unsafe_code, reason = "AppKit's windows come as pointers")]

mod still;

use std::ffi::c_void;
use std::ptr::NonNull;

use block2::RcBlock;
use desktop::{Glimpse, Monitor, Rect, Watcher};
use objc2::MainThreadMarker;
use objc2::rc::Retained;
use objc2_app_kit::{
    NSApplication, NSApplicationDidChangeScreenParametersNotification, NSScreen, NSWindow,
    NSWindowCollectionBehavior as Behavior, NSWindowDidChangeOcclusionStateNotification,
    NSWindowOcclusionState, NSWorkspace,
};
use objc2_core_graphics::{CGWindowLevelForKey, CGWindowLevelKey};
use objc2_foundation::{NSNotification, NSNotificationCenter, NSPoint, NSRect, NSSize};

pub(crate) use self::still::Still;
use crate::{Error, Look, TITLE, Way, flip};

/// A window that is wholly clear counts as hidden, and its webview is given no frames.
const VEILED_ALPHA: f64 = 0.01;

/// A window as Tauri gives it.
pub type Native = *mut c_void;

pub fn connect() -> Result<Watcher, Error> {
    let announce = RcBlock::new(|_: NonNull<NSNotification>| desktop::announce_change());
    // SAFETY: the names are constants of the framework, and the block may run on any thread. The
    // centres keep their observers for good.
    unsafe {
        // The workspace's own centre tells of apps, Spaces, sleep and the session, and of nothing often.
        let workspace = NSWorkspace::sharedWorkspace().notificationCenter();
        workspace.addObserverForName_object_queue_usingBlock(None, None, None, &announce);
        for name in [
            NSWindowDidChangeOcclusionStateNotification,
            NSApplicationDidChangeScreenParametersNotification,
        ] {
            NSNotificationCenter::defaultCenter().addObserverForName_object_queue_usingBlock(
                Some(name),
                None,
                None,
                &announce,
            );
        }
    }
    Ok(Watcher::default())
}

pub fn look() -> Look {
    let first_height = first_height();
    let from_top = |NSRect { origin, size }| {
        let [x, y, width, height] =
            flip([origin.x, origin.y, size.width, size.height], first_height)
                .map(|it| it.round() as i32);
        Rect { x, y, width, height }
    };
    let describe = |screen: Retained<NSScreen>| {
        let NSSize { width, height } = screen.frame().size;
        Monitor {
            name: screen.localizedName().to_string(),
            area: from_top(screen.frame()),
            work_area: from_top(screen.visibleFrame()),
            notch: screen.safeAreaInsets().top.ceil() as i32,
            size_px: [width, height].map(|it| (it * screen.backingScaleFactor()).round() as u32),
        }
    };
    let windows = NSApplication::sharedApplication(main_thread()).windows();
    let ours = windows.iter().filter(|it| it.isVisible() && it.title().to_string() == TITLE);
    let glimpse = |window: Retained<NSWindow>| Glimpse {
        area: from_top(window.frame()),
        is_seen: window.occlusionState().contains(NSWindowOcclusionState::Visible),
    };
    Look {
        glimpses: Some(ours.map(glimpse).collect()),
        monitors: NSScreen::screens(main_thread()).iter().map(describe).collect(),
        reduced_motion: NSWorkspace::sharedWorkspace().accessibilityDisplayShouldReduceMotion(),
        host: 0,
    }
}

#[deprecated(note = "use `place_page` and `unveil`")]
pub fn attach(window: &*mut c_void, monitor: &Monitor) -> Result<(), Error> {
    place_page(window, monitor, Way::First).map(|()| unveil(window, monitor))
}

/// `window` is the `NSWindow` of an open Tauri window.
pub fn place_page(window: &*mut c_void, monitor: &Monitor, _: Way) -> Result<(), Error> {
    let window = borrow(window).ok_or_else(|| Error::Refused("its window has gone".into()))?;
    window.setAlphaValue(VEILED_ALPHA);
    place(window, monitor);
    Ok(())
}

pub fn unveil(window: &*mut c_void, _: &Monitor) {
    borrow(window).inspect(|window| window.setAlphaValue(1.0));
}

fn borrow(window: &*mut c_void) -> Option<&NSWindow> {
    // SAFETY: Tauri keeps the window alive, and can close it only on this thread.
    NonNull::new(*window).map(|window| unsafe { window.cast().as_ref() })
}

/// Nothing of ours outlives its windows here.
pub fn leave() {}

fn place(window: &NSWindow, monitor: &Monitor) {
    window.setLevel(CGWindowLevelForKey(CGWindowLevelKey::DesktopWindowLevelKey) as isize);
    // The last keeps it out of a fullscreen app's Space.
    window.setCollectionBehavior(
        Behavior::CanJoinAllSpaces
            | Behavior::Stationary
            | Behavior::IgnoresCycle
            | Behavior::FullScreenNone,
    );
    window.setIgnoresMouseEvents(true);
    // Otherwise "Hide Others" hides the wallpaper.
    window.setCanHide(false);
    window.setRestorable(false);
    window.setHasShadow(false);
    let Rect { x, y, width, height } = monitor.area;
    let [x, y, width, height] = flip([x, y, width, height].map(f64::from), first_height());
    window.setFrame_display(NSRect::new(NSPoint::new(x, y), NSSize::new(width, height)), true);
    window.orderFrontRegardless();
}

fn first_height() -> f64 {
    NSScreen::screens(main_thread()).firstObject().map_or(0.0, |screen| screen.frame().size.height)
}

fn main_thread() -> MainThreadMarker {
    MainThreadMarker::new().expect("this crate is called on the main thread")
}
