//! How a Windows program with no console of its own is heard.
#![expect(unsafe_code, reason = "Win32 has no safe interface")]

use std::io::{IsTerminal, stderr, stdin, stdout};

use windows::Win32::Foundation::HANDLE;
use windows::Win32::System::Console::*;
use windows::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};
use windows::core::{HSTRING, w};

/// Prints to the terminal that started the program, if one did.
pub fn attach() {
    // SAFETY: it takes no pointer, and fails harmlessly.
    let _ = unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

/// Closing a terminal ends every program that is still attached to it.
pub fn detach() {
    let streams = [
        (STD_INPUT_HANDLE, stdin().is_terminal()),
        (STD_OUTPUT_HANDLE, stdout().is_terminal()),
        (STD_ERROR_HANDLE, stderr().is_terminal()),
    ];
    // SAFETY: the calls take no pointer, and fail harmlessly.
    unsafe {
        // The console's handles are closed with it, and a file might be given one of their numbers.
        for (stream, _) in streams.into_iter().filter(|&(_, is_console)| is_console) {
            let _ = SetStdHandle(stream, HANDLE::default());
        }
        let _ = FreeConsole();
    }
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
