//! macOS, through Core Graphics. Windows' bounds and layers need no permission.
#![expect(unsafe_code, reason = "Core Foundation's collections are untyped")]

use objc2_core_foundation::{
    CFBoolean, CFDictionary, CFNumber, CFRetained, CFString, CFType, CGRect,
};
use objc2_core_graphics::{
    CGDisplayIsAsleep, CGMainDisplayID, CGRectMakeWithDictionaryRepresentation,
    CGSessionCopyCurrentDictionary, CGWindowListCopyWindowInfo, CGWindowListOption,
    kCGNullWindowID, kCGWindowAlpha, kCGWindowBounds, kCGWindowLayer,
};
use objc2_foundation::NSProcessInfo;

use crate::panes::quartz;
use crate::{Rect, Signals, Survey};

type Dictionary = CFDictionary<CFString, CFType>;

/// `kIOPSTimeRemainingUnlimited`
const ON_MAINS: f64 = -2.0;

#[link(name = "IOKit", kind = "framework")]
unsafe extern "C" {
    safe fn IOPSGetTimeRemainingEstimate() -> f64;
}

#[derive(Default)]
pub struct Watcher(());

impl Watcher {
    /// Reduced motion is AppKit's to tell, on the main thread.
    pub fn survey(&mut self) -> Survey {
        // This thread lives for weeks, and has no pool of its own.
        objc2::rc::autoreleasepool(|_| {
            let signals = Signals {
                locked: is_locked().unwrap_or(false),
                display_off: CGDisplayIsAsleep(CGMainDisplayID()),
                on_battery: IOPSGetTimeRemainingEstimate() != ON_MAINS,
                power_saver: NSProcessInfo::processInfo().isLowPowerModeEnabled(),
                ..Signals::default()
            };
            let windows = windows();
            let pane = |&(bounds, layer, alpha): &Window| quartz::pane(bounds, layer, alpha);
            let overlays = windows.iter().flatten().filter(|it| quartz::is_overlay(it.1, it.2));
            Survey {
                panes: windows.as_ref().map(|windows| windows.iter().filter_map(pane).collect()),
                overlays: overlays.map(|&(bounds, ..)| bounds).collect(),
                signals,
                ..Survey::default()
            }
        })
    }
}

/// Its bounds, layer and alpha.
type Window = (Rect, i32, f64);

fn windows() -> Option<Vec<Window>> {
    let which = CGWindowListOption::OptionOnScreenOnly | CGWindowListOption::ExcludeDesktopElements;
    let windows = CGWindowListCopyWindowInfo(which, kCGNullWindowID)?;
    // SAFETY: the list holds a dictionary with string keys for each window.
    let windows = unsafe { windows.cast_unchecked::<Dictionary>() };
    Some(windows.iter().filter_map(|window| describe(&window)).collect())
}

fn describe(window: &Dictionary) -> Option<Window> {
    // SAFETY: the keys are constants of the framework.
    let [bounds, layer, alpha] =
        unsafe { [kCGWindowBounds, kCGWindowLayer, kCGWindowAlpha] }.map(|key| window.get(key));
    let number = |value: Option<CFRetained<CFType>>| value?.downcast::<CFNumber>().ok()?.as_f64();
    let (bounds, mut rect) = (bounds?.downcast::<CFDictionary>().ok()?, CGRect::ZERO);
    // SAFETY: the dictionary is a rectangle's, and `rect` is a local.
    unsafe { CGRectMakeWithDictionaryRepresentation(Some(&bounds), &mut rect) }.then_some(())?;
    let CGRect { origin, size } = rect;
    let [x, y, width, height] =
        [origin.x, origin.y, size.width, size.height].map(|it| it.round() as i32);
    Some((Rect { x, y, width, height }, number(layer)? as i32, number(alpha)?))
}

/// Also while another user has the screen. Apple does not document the lock's key.
fn is_locked() -> Option<bool> {
    let session = CGSessionCopyCurrentDictionary()?;
    // SAFETY: the session's keys are strings.
    let session: &Dictionary = unsafe { session.cast_unchecked() };
    let flag = |key| {
        Some(session.get(&CFString::from_static_str(key))?.downcast::<CFBoolean>().ok()?.as_bool())
    };
    Some(
        flag("CGSSessionScreenIsLocked") == Some(true)
            || flag("kCGSSessionOnConsoleKey") == Some(false),
    )
}
