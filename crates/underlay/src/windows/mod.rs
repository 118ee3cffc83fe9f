//! Child windows of Explorer's desktop.
#![expect(unsafe_code, reason = "Win32 has no safe interface")]

mod host;
mod still;

use std::cell::Cell;
use std::{env, ptr};

use desktop::{Monitor, Rect, Watcher};
use webview2_com::Microsoft::Web::WebView2::Win32::*;
use webview2_com::ProcessFailedEventHandler;
use windows::Win32::Foundation::{COLORREF, HWND, LPARAM, POINT, RECT};
use windows::Win32::Graphics::Dwm::{
    DWMWA_WINDOW_CORNER_PREFERENCE, DWMWCP_DONOTROUND, DwmSetWindowAttribute,
};
use windows::Win32::Graphics::Gdi::{
    CreateRectRgn, EnumDisplayMonitors, GetMonitorInfoW, HDC, HMONITOR, MONITORINFOEXW,
    MapWindowPoints, SetWindowRgn,
};
use windows::Win32::UI::WindowsAndMessaging::*;
use windows::core::BOOL;

pub(crate) use self::still::Still;
use crate::explorer::Host;
use crate::{Error, Look, STILLS, Way};

const NO_HOST: &str = "Explorer's desktop was not found. Before Windows 11 24H2, turn on \
    \"Animate controls and elements inside windows\" in Performance Options.";

thread_local! {
    /// How often a still has gone down with the window that it was in.
    static STILLS_LOST: Cell<isize> = const { Cell::new(0) };
}

impl From<windows::core::Error> for Error {
    fn from(error: windows::core::Error) -> Self {
        Self::Refused(error.message())
    }
}

/// A window as Tauri gives it.
pub type Native = HWND;

pub fn connect() -> Result<Watcher, Error> {
    Ok(Watcher::default())
}

pub fn look() -> Look {
    let mut monitors = Vec::<Monitor>::new();
    // SAFETY: the callback gets this list, which is not touched until the enumeration has ended.
    let _ = unsafe {
        EnumDisplayMonitors(
            None,
            None,
            Some(list_monitor),
            LPARAM(ptr::from_mut(&mut monitors) as isize),
        )
    };
    let lost = STILLS
        .with_borrow_mut(|stills| stills.extract_if(|_, it| it.has_gone()).collect::<Vec<_>>());
    STILLS_LOST.set(STILLS_LOST.get() + isize::from(!lost.is_empty()));
    let host = host::find().map_or(0, Host::parent).wrapping_add(STILLS_LOST.get());
    Look { monitors, host, ..Look::default() }
}

#[deprecated(note = "use `place_page` and `unveil`")]
pub fn attach(window: &HWND, monitor: &Monitor) -> Result<(), Error> {
    place_page(window, monitor, Way::First).map(|()| unveil(window, monitor))
}

/// From here on only Win32 may touch the window: Tauri's setters would write its styles back.
pub fn place_page(window: &HWND, monitor: &Monitor, way: Way) -> Result<(), Error> {
    // SAFETY: the window takes over the region.
    unsafe { SetWindowRgn(*window, Some(CreateRectRgn(0, 0, 1, 1)), false) };
    place(*window, monitor, way)
}

pub fn unveil(window: &HWND, _: &Monitor) {
    // SAFETY: a handle that has gone stale only makes the call fail.
    unsafe { SetWindowRgn(*window, None, true) };
}

/// Tauri closes a window only later, and Explorer must find it gone when it repaints.
pub fn hide(window: &HWND) {
    // SAFETY: a handle that has gone stale only makes the call fail.
    let _ = unsafe { ShowWindow(*window, SW_HIDE) };
}

fn place(window: HWND, monitor: &Monitor, way: Way) -> Result<(), Error> {
    let is_second =
        way == Way::Second || env::var("LIVING_TREE_LAYER").is_ok_and(|it| it == "background");
    let host = match host::find().ok_or_else(|| Error::Refused(NO_HOST.into()))? {
        Host::Raised { worker, .. } if is_second => Host::Classic { worker },
        host => host,
    };
    let Rect { x, y, width, height } = monitor.area;
    let keep_focus = SWP_NOACTIVATE | SWP_FRAMECHANGED;
    // SAFETY: pointers are to locals, and a handle that has gone stale only makes the calls fail.
    unsafe {
        let square = ptr::from_ref(&DWMWCP_DONOTROUND).cast();
        // Windows 10 has no rounded corners, and refuses.
        let _ = DwmSetWindowAttribute(window, DWMWA_WINDOW_CORNER_PREFERENCE, square, 4);
        restyle(
            window,
            GWL_STYLE,
            (WS_POPUP | WS_OVERLAPPEDWINDOW).0,
            (WS_CHILD | WS_CLIPSIBLINGS).0,
        );
        restyle(window, GWL_EXSTYLE, (WS_EX_WINDOWEDGE | WS_EX_APPWINDOW).0, WS_EX_NOACTIVATE.0);
        let (mut parent, mut behind) = match host {
            Host::Classic { worker } => (handle(worker), HWND_TOP),
            Host::Raised { progman, icons, .. } => (handle(progman), handle(icons)),
        };
        adopt(window, parent)?;
        if let Host::Raised { worker, .. } = host {
            // Progman has no surface of its own there, so only a layered child is seen.
            restyle(window, GWL_EXSTYLE, 0, WS_EX_LAYERED.0);
            if SetLayeredWindowAttributes(window, COLORREF(0), u8::MAX, LWA_ALPHA).is_ok() {
                // The worker may be gone, and is not needed then.
                let _ = host::sink(worker);
            } else {
                // A layered window without attributes is never shown.
                restyle(window, GWL_EXSTYLE, WS_EX_LAYERED.0, 0);
                parent = handle(worker);
                behind = HWND_TOP;
                adopt(window, parent)?;
            }
        }
        let mut corner = [POINT { x, y }];
        MapWindowPoints(None, Some(parent), &mut corner);
        SetWindowPos(
            window,
            Some(behind),
            corner[0].x,
            corner[0].y,
            width,
            height,
            keep_focus | SWP_SHOWWINDOW,
        )?;
    }
    Ok(())
}

pub fn on_web_process_gone(view: &ICoreWebView2Controller, react: impl Fn() + 'static) {
    let handler = ProcessFailedEventHandler::create(Box::new(move |_, details| {
        let mut kind = COREWEBVIEW2_PROCESS_FAILED_KIND::default();
        // SAFETY: `kind` is a local.
        details.map_or(Ok(()), |details| unsafe { details.ProcessFailedKind(&mut kind) })?;
        // WebView2 restarts its other processes by itself.
        if kind == COREWEBVIEW2_PROCESS_FAILED_KIND_BROWSER_PROCESS_EXITED
            || kind == COREWEBVIEW2_PROCESS_FAILED_KIND_RENDER_PROCESS_EXITED
        {
            react();
        }
        Ok(())
    }));
    // SAFETY: this is the webview's own thread. Should it fail, the heartbeat still notices.
    let _ = unsafe { view.CoreWebView2().and_then(|it| it.add_ProcessFailed(&handler, &mut 0)) };
}

/// Has Explorer paint the user's wallpaper over our last frame.
pub fn leave() {
    if let Some(Host::Classic { .. }) = host::known() {
        // SAFETY: with no path and no flags it reloads the stored wallpaper and changes no setting.
        let _ = unsafe { SystemParametersInfoW(SPI_SETDESKWALLPAPER, 0, None, Default::default()) };
    }
}

fn handle(number: isize) -> HWND {
    HWND(number as *mut _)
}

fn restyle(window: HWND, word: WINDOW_LONG_PTR_INDEX, clear: u32, set: u32) {
    // SAFETY: the style words hold no pointers.
    unsafe {
        SetWindowLongW(window, word, (GetWindowLongW(window, word) as u32 & !clear | set) as i32)
    };
}

/// `SetParent` answers with the former parent, which says little, so the result is read back.
fn adopt(window: HWND, parent: HWND) -> Result<(), Error> {
    // SAFETY: a handle that has gone stale only makes the calls fail.
    let (outcome, adopted) =
        unsafe { (SetParent(window, Some(parent)), GetAncestor(window, GA_PARENT) == parent) };
    if adopted { Ok(()) } else { Err(Error::Refused(format!("SetParent gave {outcome:?}"))) }
}

unsafe extern "system" fn list_monitor(
    monitor: HMONITOR,
    _: HDC,
    _: *mut RECT,
    list: LPARAM,
) -> BOOL {
    let mut info = MONITORINFOEXW::default();
    info.monitorInfo.cbSize = size_of::<MONITORINFOEXW>() as u32;
    // SAFETY: the size says which struct it is.
    if unsafe { GetMonitorInfoW(monitor, ptr::from_mut(&mut info).cast()) }.as_bool() {
        let [area, work_area] = [info.monitorInfo.rcMonitor, info.monitorInfo.rcWork]
            .map(|it| Rect::between(it.left, it.top, it.right, it.bottom));
        let device = String::from_utf16_lossy(&info.szDevice);
        let name = device.trim_end_matches('\0').replace(r"\\.\DISPLAY", "Display ");
        let size_px = [area.width, area.height].map(i32::unsigned_abs);
        // SAFETY: `look` passes its list.
        unsafe {
            (*(list.0 as *mut Vec<Monitor>)).push(Monitor {
                name,
                area,
                work_area,
                notch: 0,
                size_px,
            })
        };
    }
    true.into()
}
