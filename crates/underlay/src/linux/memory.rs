//! Giving memory back to the system.
#![expect(unsafe_code, reason = "the allocator and other processes are reached only through C")]

use std::fs;

/// Left to itself, glibc keeps the tens of megabytes that building a scene needs for a moment.
pub(super) fn return_what_is_freed() {
    #[cfg(target_env = "gnu")]
    // SAFETY: both take any number, at any time.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10);
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

/// For when no webview is left. WebKit would keep its network process for good, and has no call to end
/// it, but starts another when it next needs one.
pub fn end_web_helpers() {
    let own = std::process::id().to_string();
    let helper = |entry: fs::DirEntry| {
        let stat = fs::read_to_string(entry.path().join("stat")).ok()?;
        let (head, tail) = stat.rsplit_once(") ")?;
        let (id, name) = head.split_once(" (")?;
        let is_ours = tail.split(' ').nth(1)? == own;
        id.parse::<libc::pid_t>().ok().filter(|_| is_ours && name.starts_with("WebKitNetwork"))
    };
    for id in fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(helper) {
        // SAFETY: it takes any numbers.
        unsafe { libc::kill(id, libc::SIGTERM) };
    }
    #[cfg(target_env = "gnu")]
    // SAFETY: it takes any number, at any time.
    unsafe {
        libc::malloc_trim(0)
    };
}
