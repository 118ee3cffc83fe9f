//! Child windows of Explorer's desktop.
#![expect(unsafe_code, reason = "Win32 has no safe interface")]

mod still;

use std::ptr;

use desktop::{Monitor, Rect, Watcher};
use webview2_com::Microsoft::Web::WebView2::Win32::*;
use webview2_com::ProcessFailedEventHandler;
use windows::Win32::Foundation::{COLORREF, HWND, LPARAM, POINT, RECT, WPARAM};
use windows::Win32::Graphics::Dwm::{
    DWMWA_WINDOW_CORNER_PREFERENCE, DWMWCP_DONOTROUND, DwmSetWindowAttribute,
};
use windows::Win32::Graphics::Gdi::{
    EnumDisplayMonitors, GetMonitorInfoW, HDC, HMONITOR, MONITORINFOEXW, MapWindowPoints,
};
use windows::Win32::UI::WindowsAndMessaging::*;
use windows::core::{BOOL, w};

pub(crate) use self::still::Still;
use crate::explorer::{Host, ICONS, PROGMAN, WORKER, Window};
use crate::{Error, Look};

/// Progman's private message that gives the wallpaper a window apart from the icons.
const SPLIT_DESKTOP: u32 = 0x052C;
const PATIENCE_MS: u32 = 1000;
const NO_HOST: &str = "Explorer's desktop was not found. Before Windows 11 24H2, turn on \
    \"Animate controls and elements inside windows\" in Performance Options.";

impl From<windows::core::Error> for Error {
    fn from(error: windows::core::Error) -> Self {
        Self::Refused(error.message())
    }
}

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
    let host = host().map_or(0, |(Host::Classic { worker } | Host::Raised { worker, .. })| worker);
    Look { monitors, reduced_motion: false, host }
}

/// From here on only Win32 may touch the window: Tauri's setters would write its styles back.
pub fn attach(window: &HWND, monitor: &Monitor) -> Result<(), Error> {
    let window = *window;
    let host = host().ok_or_else(|| Error::Refused(NO_HOST.into()))?;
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
                SetWindowPos(
                    handle(worker),
                    Some(HWND_BOTTOM),
                    0,
                    0,
                    0,
                    0,
                    SWP_NOACTIVATE | SWP_NOMOVE | SWP_NOSIZE,
                )?;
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
    if let Some(Host::Classic { .. }) = Host::among(&explorer_windows()) {
        // SAFETY: with no path and no flags it reloads the stored wallpaper and changes no setting.
        let _ = unsafe { SystemParametersInfoW(SPI_SETDESKWALLPAPER, 0, None, Default::default()) };
    }
}

fn host() -> Option<Host> {
    Host::among(&explorer_windows()).or_else(|| {
        // SAFETY: the message carries no pointer.
        unsafe {
            let progman = FindWindowW(w!("Progman"), None).ok()?;
            SendMessageTimeoutW(
                progman,
                SPLIT_DESKTOP,
                WPARAM(0xD),
                LPARAM(1),
                SMTO_ABORTIFHUNG,
                PATIENCE_MS,
                None,
            );
        }
        Host::among(&explorer_windows())
    })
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
        // SAFETY: a handle that has gone stale only makes it return 0.
        window.is_raised = unsafe { GetWindowLongW(parent, GWL_EXSTYLE) } as u32
            & WS_EX_NOREDIRECTIONBITMAP.0
            != 0;
    }
    windows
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
