//! Windows at the desktop's level, which lies below that of its icons.
#![expect(unsafe_code, reason = "AppKit's windows come as pointers")]

use std::ffi::c_void;
use std::ptr::{self, NonNull};

use desktop::{Glimpse, Monitor, Rect, Watcher};
use objc2::rc::Retained;
use objc2::{AnyThread, MainThreadMarker, MainThreadOnly};
use objc2_app_kit::{
    NSApplication, NSBackingStoreType, NSImage, NSImageScaling, NSImageView, NSScreen, NSWindow,
    NSWindowCollectionBehavior as Behavior, NSWindowOcclusionState, NSWindowStyleMask, NSWorkspace,
};
use objc2_core_foundation::CFData;
use objc2_core_graphics::{
    CGBitmapInfo, CGColorRenderingIntent, CGColorSpace, CGDataProvider, CGImage, CGImageAlphaInfo,
    CGImageByteOrderInfo, CGWindowLevelForKey, CGWindowLevelKey, kCGColorSpaceSRGB,
};
use objc2_foundation::{NSPoint, NSRect, NSSize, NSString};
use paint::Image;

use crate::{Error, Look, TITLE, Way, bgrx, flip};

/// A window that is wholly clear counts as hidden, and its webview is given no frames.
const VEILED_ALPHA: f64 = 0.01;

/// A window as Tauri gives it.
pub type Native = *mut c_void;

pub fn connect() -> Result<Watcher, Error> {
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

pub(crate) struct Still {
    window: Retained<NSWindow>,
    view: Retained<NSImageView>,
    monitor: Monitor,
}

impl Still {
    pub fn new(monitor: &Monitor) -> Result<Self, Error> {
        let view = NSImageView::new(main_thread());
        view.setImageScaling(NSImageScaling::ScaleAxesIndependently);
        // SAFETY: closing would release the window a second time, which is turned off at once.
        let window = unsafe {
            let window = NSWindow::initWithContentRect_styleMask_backing_defer(
                NSWindow::alloc(main_thread()),
                NSRect::ZERO,
                NSWindowStyleMask::Borderless,
                NSBackingStoreType::Buffered,
                false,
            );
            window.setReleasedWhenClosed(false);
            window
        };
        window.setTitle(&NSString::from_str(TITLE));
        window.setContentView(Some(&view));
        Ok(Self { window, view, monitor: monitor.clone() })
    }

    pub fn show(&mut self, picture: &Image, _: Way) -> Result<(), Error> {
        let (width, height) = (picture.width as usize, picture.height as usize);
        let pixels = CGDataProvider::with_cf_data(Some(&CFData::from_bytes(&bgrx(picture))));
        let layout =
            CGBitmapInfo(CGImageAlphaInfo::NoneSkipFirst.0 | CGImageByteOrderInfo::Order32Little.0);
        // SAFETY: the name is a constant of the framework, and a null decode array is allowed.
        let image = unsafe {
            let colours = CGColorSpace::with_name(Some(kCGColorSpaceSRGB));
            let intent = CGColorRenderingIntent::RenderingIntentDefault;
            CGImage::new(
                width,
                height,
                8,
                32,
                4 * width,
                colours.as_deref(),
                layout,
                pixels.as_deref(),
                ptr::null(),
                false,
                intent,
            )
        };
        let image =
            image.ok_or_else(|| Error::Refused("there is no memory for its picture".into()))?;
        let size = NSSize::new(self.monitor.area.width.into(), self.monitor.area.height.into());
        self.view.setImage(Some(&NSImage::initWithCGImage_size(NSImage::alloc(), &image, size)));
        place(&self.window, &self.monitor);
        Ok(())
    }
}

impl Drop for Still {
    fn drop(&mut self) {
        self.window.close();
    }
}
