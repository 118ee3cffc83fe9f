//! How a Windows program with no console of its own is heard.
#![expect(unsafe_code, reason = "Win32 has no safe interface")]

use windows::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, FreeConsole, GetStdHandle, STD_ERROR_HANDLE,
};
use windows::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};
use windows::core::{HSTRING, w};

/// Prints to the terminal that started the program, if one did.
pub fn attach() {
    // SAFETY: it takes no pointer, and fails harmlessly.
    let _ = unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

/// Closing a terminal ends every program that is still attached to it.
pub fn detach() {
    // SAFETY: it takes no pointer, and fails harmlessly.
    let _ = unsafe { FreeConsole() };
}

/// Shows an error in a box, unless standard error leads somewhere.
pub fn show_if_unheard(error: &str) {
    // SAFETY: the strings outlive the call.
    unsafe {
        if !GetStdHandle(STD_ERROR_HANDLE).is_ok_and(|handle| !handle.is_invalid()) {
            MessageBoxW(None, &HSTRING::from(error), w!("Living Tree"), MB_ICONERROR);
        }
    }
}
