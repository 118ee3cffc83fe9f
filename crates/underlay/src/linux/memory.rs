//! Giving memory back to the system, and no more often than is of use.
#![expect(unsafe_code, reason = "the allocator and other processes are reached only through C")]

use std::fs;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

const SCAVENGER_PERIOD_MS: f64 = 500.0;

static IS_CALM: AtomicBool = AtomicBool::new(false);

/// With no JIT compiler, WebKit's allocator looks for memory to free every 5 ms, in each process. That is
/// over a quarter of the CPU of a page that draws nothing. Call this before [`connect`](super::connect).
pub fn calm_webkit_allocator() {
    IS_CALM.store(true, Ordering::Relaxed);
}

/// For this process. WebKit sets the short period as it makes its first webview, so this comes after.
pub(super) fn slow_scavenger() {
    // SAFETY: where WebKit has this variable, it is a `double` that is read before each wait.
    unsafe {
        let name = c"pas_scavenger_period_in_milliseconds";
        let period = libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr()).cast::<f64>();
        if IS_CALM.load(Ordering::Relaxed) && !period.is_null() {
            period.write_volatile(SCAVENGER_PERIOD_MS);
        }
    }
}

/// WebKit's other processes are out of reach, so they get glibc's allocator. That has less hardening
/// against hostile pages, and they run only ours. Untuned, it would keep 20 MB of old frames.
pub(super) fn allocator_variables() -> &'static [(&'static str, &'static str)] {
    let calm = &[("Malloc", "1"), ("MALLOC_MMAP_THRESHOLD_", "1048576"), ("MALLOC_ARENA_MAX", "1")];
    if IS_CALM.load(Ordering::Relaxed) { calm } else { &[] }
}

/// Left to itself, glibc keeps the tens of megabytes that building a scene needs for a moment.
pub(super) fn return_what_is_freed() {
    #[cfg(target_env = "gnu")]
    // SAFETY: both take any number, at any time.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10);
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

/// For when no webview is left.
pub fn free_webkit_leftovers() {
    end_network_process();
    #[cfg(target_env = "gnu")]
    // SAFETY: it takes any number, at any time.
    unsafe {
        libc::malloc_trim(0)
    };
    let maps = fs::read_to_string("/proc/self/smaps").unwrap_or_default();
    for code in unchanged_libraries(&maps) {
        // SAFETY: the pages are as in their file, from which they come back when they are next used.
        unsafe { libc::madvise(code.start as *mut _, code.len(), libc::MADV_DONTNEED) };
    }
}

/// WebKit would keep it for good, and has no call to end it, but starts another when it next needs one.
fn end_network_process() {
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
}

/// Where shared libraries are mapped, read-only and as they are on disk. Most of what a webview has used
/// of them is not needed again, and the kernel is slow to drop code that is still mapped.
fn unchanged_libraries(smaps: &str) -> Vec<Range<usize>> {
    let (mut found, mut current) = (Vec::new(), None);
    for line in smaps.lines() {
        match *line.split_whitespace().collect::<Vec<_>>() {
            // A graphics driver may patch its own code.
            ["Anonymous:" | "Swap:", size, _] if size != "0" => current = None,
            ["VmFlags:", ..] => found.extend(current.take()),
            [range, "r--p" | "r-xp", _, _, _, path] if is_library(path) => {
                let address = |text| usize::from_str_radix(text, 16).ok();
                current = range.split_once('-').and_then(|(a, b)| Some(address(a)?..address(b)?));
            }
            _ => {}
        }
    }
    found
}

fn is_library(path: &str) -> bool {
    path.ends_with(".so") || path.contains(".so.")
}

#[test]
fn only_what_can_be_read_again_from_a_library_is_let_go() {
    let mapping = |start: usize, mode, path, anonymous, swap| {
        format!(
            "{start:x}-{:x} {mode} 00000000 fe:00 7 {path}\nRss: 4 kB\nAnonymous: {anonymous} kB\n\
             Swap: {swap} kB\nVmFlags: rd mr\n",
            start + 0x1000
        )
    };
    let smaps = [
        mapping(0x1000, "r-xp", "/usr/lib/libwebkit.so.0.1", 0, 0),
        mapping(0x2000, "r-xp", "/usr/lib/libpatched.so", 4, 0),
        mapping(0x3000, "r--p", "/usr/lib/libswapped.so", 0, 4),
        mapping(0x4000, "rw-p", "/usr/lib/libwebkit.so.0.1", 0, 0),
        mapping(0x5000, "r--p", "/usr/share/fonts/a.ttf", 0, 0),
        mapping(0x6000, "r--p", "", 0, 0),
        mapping(0x7000, "r--p", "/usr/lib/swrast_dri.so", 0, 0),
    ];
    assert_eq!(unchanged_libraries(&smaps.concat()), [0x1000..0x2000, 0x7000..0x8000]);
}
