//! Windows, through Win32.
#![expect(unsafe_code, reason = "Win32 has no safe interface")]

use std::ffi::c_void;
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering};

use ::windows::Win32::Foundation::{HANDLE, HWND, LPARAM, RECT};
use ::windows::Win32::Graphics::Dwm::{
    DWMWA_CLOAKED, DWMWA_EXTENDED_FRAME_BOUNDS, DWMWINDOWATTRIBUTE, DwmGetWindowAttribute,
};
use ::windows::Win32::Graphics::Gdi::{COMPLEXREGION, GetWindowRgnBox};
use ::windows::Win32::System::Power::{
    DEVICE_NOTIFY_SUBSCRIBE_PARAMETERS, GetSystemPowerStatus, POWERBROADCAST_SETTING,
    PowerSettingRegisterNotification, SYSTEM_POWER_STATUS,
};
use ::windows::Win32::System::RemoteDesktop::{
    WTS_CURRENT_SESSION, WTS_SESSIONSTATE_LOCK, WTSActive, WTSFreeMemory, WTSINFOEXW,
    WTSQuerySessionInformationW, WTSSessionInfoEx,
};
use ::windows::Win32::System::SystemServices::GUID_SESSION_DISPLAY_STATUS;
use ::windows::Win32::UI::Accessibility::{HWINEVENTHOOK, SetWinEventHook};
use ::windows::Win32::UI::WindowsAndMessaging::*;
use ::windows::core::{BOOL, HSTRING, PWSTR, Result, w};

use crate::panes::win32::Window;
use crate::{BackdropKind, Rect, Signals, Survey};

static IS_DISPLAY_OFF: AtomicBool = AtomicBool::new(false);

pub struct Watcher(());

impl Default for Watcher {
    fn default() -> Self {
        let subscriber = Box::leak(Box::new(DEVICE_NOTIFY_SUBSCRIBE_PARAMETERS {
            Callback: Some(hear_display),
            Context: ptr::null_mut(),
        }));
        // SAFETY: the subscriber is leaked, so it outlives the registration, which is never ended.
        let _ = unsafe {
            PowerSettingRegisterNotification(
                &GUID_SESSION_DISPLAY_STATUS,
                DEVICE_NOTIFY_CALLBACK,
                HANDLE(ptr::from_mut(subscriber).cast()),
                &mut ptr::null_mut(),
            )
        };
        std::thread::spawn(listen_to_windows);
        Self(())
    }
}

impl Watcher {
    pub fn survey(&mut self) -> Survey {
        let mut handles = Vec::<HWND>::new();
        let (mut power, mut animates) = (SYSTEM_POWER_STATUS::default(), BOOL(1));
        // SAFETY: each pointer is to a local of the type that the call writes, and is not kept.
        let has_power = unsafe {
            let _ =
                EnumWindows(Some(list_if_visible), LPARAM(ptr::from_mut(&mut handles) as isize));
            let animates = Some(ptr::from_mut(&mut animates).cast());
            let _ =
                SystemParametersInfoW(SPI_GETCLIENTAREAANIMATION, 0, animates, Default::default());
            GetSystemPowerStatus(&mut power).is_ok()
        };
        let windows: Vec<_> =
            handles.into_iter().filter_map(describe).filter(|it| it.pane().is_some()).collect();
        let size = |it: &&Window| i64::from(it.frame.width) * i64::from(it.frame.height);
        // SAFETY: the name is a constant.
        let has_explorer = unsafe { FindWindowW(w!("Progman"), None) }.is_ok();
        Survey {
            panes: Some(windows.iter().filter_map(Window::pane).collect()),
            largest_pane: windows.iter().max_by_key(size).map(|it| it.class.clone()),
            // Without Explorer nothing paints a wallpaper.
            backdrop: (has_explorer && can_restore_wallpaper()).then_some(BackdropKind::Windows),
            signals: Signals {
                locked: is_locked(),
                display_off: IS_DISPLAY_OFF.load(Ordering::Relaxed),
                on_battery: has_power && power.ACLineStatus == 0,
                power_saver: power.SystemStatusFlag == 1,
                reduced_motion: !animates.as_bool(),
                ..Signals::default()
            },
            ..Survey::default()
        }
    }
}

/// A window that is maximised in place tells of it only as the pointer tells of each move, so that is
/// left to the slow look. Locking switches the desktop.
fn listen_to_windows() {
    unsafe extern "system" fn hear(
        _: HWINEVENTHOOK,
        _: u32,
        _: HWND,
        _: i32,
        _: i32,
        _: u32,
        _: u32,
    ) {
        crate::announce_change();
    }
    let spans = [
        (EVENT_SYSTEM_FOREGROUND, EVENT_SYSTEM_FOREGROUND),
        (EVENT_SYSTEM_MOVESIZEEND, EVENT_SYSTEM_MOVESIZEEND),
        (EVENT_SYSTEM_MINIMIZESTART, EVENT_SYSTEM_MINIMIZEEND),
        (EVENT_SYSTEM_DESKTOPSWITCH, EVENT_SYSTEM_DESKTOPSWITCH),
        (EVENT_OBJECT_CLOAKED, EVENT_OBJECT_UNCLOAKED),
    ];
    // SAFETY: an out-of-context hook calls back on this thread, from inside `GetMessageW`.
    unsafe {
        for (first, last) in spans {
            SetWinEventHook(first, last, None, Some(hear), 0, 0, WINEVENT_OUTOFCONTEXT);
        }
        while GetMessageW(&mut MSG::default(), None, 0, 0).0 > 0 {}
    }
}

/// A slideshow, Spotlight or a picture for each monitor could not be brought back from one path.
fn can_restore_wallpaper() -> bool {
    let key = r"Software\Microsoft\Windows\CurrentVersion\Explorer\Wallpapers";
    let kind = windows_registry::CURRENT_USER.open(key).and_then(|it| it.get_u32("BackgroundType"));
    let is_picture_or_color = kind.unwrap_or_default() <= 1;
    is_picture_or_color && wallpaper().is_ok_and(|path| !path.ends_with("TranscodedWallpaper"))
}

/// The path of the desktop's own picture, which is empty for a plain colour.
pub(crate) fn wallpaper() -> Result<String> {
    let mut path = [0_u16; 1024];
    let (length, buffer) = (path.len() as u32, Some(path.as_mut_ptr().cast()));
    // SAFETY: the call writes no more characters than it is told that there is room for.
    unsafe { SystemParametersInfoW(SPI_GETDESKWALLPAPER, length, buffer, Default::default()) }?;
    Ok(String::from_utf16_lossy(path.split(|&unit| unit == 0).next().unwrap_or_default()))
}

pub(crate) fn set_wallpaper(path: &str) -> Result<()> {
    let path = HSTRING::from(path);
    let text = Some(path.as_ptr().cast_mut().cast());
    // SAFETY: the text ends with a zero, outlives the call and is only read.
    unsafe {
        SystemParametersInfoW(SPI_SETDESKWALLPAPER, 0, text, SPIF_UPDATEINIFILE | SPIF_SENDCHANGE)
    }
}

unsafe extern "system" fn list_if_visible(window: HWND, list: LPARAM) -> BOOL {
    // SAFETY: `survey` passes its list, and does not touch it until the enumeration has ended.
    unsafe {
        if IsWindowVisible(window).as_bool() {
            (*(list.0 as *mut Vec<HWND>)).push(window);
        }
    }
    true.into()
}

unsafe extern "system" fn hear_display(_: *const c_void, kind: u32, setting: *const c_void) -> u32 {
    if kind == PBT_POWERSETTINGCHANGE {
        // SAFETY: this kind of event comes with a setting. Its data is 0 for off, 1 on and 2 dimmed.
        let state = unsafe { (*setting.cast::<POWERBROADCAST_SETTING>()).Data[0] };
        IS_DISPLAY_OFF.store(state == 0, Ordering::Relaxed);
        crate::announce_change();
    }
    0
}

fn describe(window: HWND) -> Option<Window> {
    let frame: RECT = attribute(window, DWMWA_EXTENDED_FRAME_BOUNDS)?;
    let (mut class, mut alpha, mut keying) = ([0; 64], 0, LAYERED_WINDOW_ATTRIBUTES_FLAGS(0));
    // SAFETY: the buffers are locals, and a handle that has gone stale only makes the calls fail.
    unsafe {
        let length = GetClassNameW(window, &mut class) as usize;
        let style = WINDOW_STYLE(GetWindowLongW(window, GWL_STYLE) as u32);
        let extras = WINDOW_EX_STYLE(GetWindowLongW(window, GWL_EXSTYLE) as u32);
        let is_solid = !extras.contains(WS_EX_LAYERED)
            || (GetLayeredWindowAttributes(window, None, Some(&mut alpha), Some(&mut keying))
                .is_ok()
                && !keying.contains(LWA_COLORKEY)
                && (!keying.contains(LWA_ALPHA) || alpha == u8::MAX));
        Some(Window {
            class: String::from_utf16_lossy(&class[..length]),
            frame: Rect::between(frame.left, frame.top, frame.right, frame.bottom),
            is_minimized: style.contains(WS_MINIMIZE),
            is_maximized: style.contains(WS_MAXIMIZE),
            has_caption: style.contains(WS_CAPTION),
            is_cloaked: attribute(window, DWMWA_CLOAKED).is_some_and(|flags: u32| flags != 0),
            is_see_through: !is_solid || extras.contains(WS_EX_TRANSPARENT),
            is_overlay: extras.contains(WS_EX_TOOLWINDOW)
                || extras.contains(WS_EX_NOACTIVATE)
                || GetWindowRgnBox(window, &mut RECT::default()) == COMPLEXREGION,
        })
    }
}

/// `T` is a plain integer or a struct of them.
fn attribute<T: Default>(window: HWND, name: DWMWINDOWATTRIBUTE) -> Option<T> {
    let mut value = T::default();
    // SAFETY: the call writes no more than the size that it is given.
    unsafe {
        DwmGetWindowAttribute(window, name, ptr::from_mut(&mut value).cast(), size_of::<T>() as u32)
    }
    .ok()
    .map(|()| value)
}

/// Also while the session is disconnected, as when another user has the screen.
fn is_locked() -> bool {
    let (mut buffer, mut length) = (PWSTR::null(), 0);
    // SAFETY: on success the buffer holds a WTSINFOEXW of level 1, which is copied and then freed.
    unsafe {
        if WTSQuerySessionInformationW(
            None,
            WTS_CURRENT_SESSION,
            WTSSessionInfoEx,
            &mut buffer,
            &mut length,
        )
        .is_err()
        {
            return false;
        }
        let session = buffer.0.cast::<WTSINFOEXW>().read_unaligned().Data.WTSInfoExLevel1;
        WTSFreeMemory(buffer.0.cast());
        session.SessionFlags as u32 == WTS_SESSIONSTATE_LOCK || session.SessionState != WTSActive
    }
}
