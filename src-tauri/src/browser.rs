//! Opening a page in the user's browser.

use std::io;

#[cfg(not(target_os = "linux"))]
pub fn open(url: &str) -> io::Result<()> {
    open::that_detached(url)
}

/// The browser gets the user's own environment. What we set for GTK and WebKit would put it on
/// XWayland, or turn off its JavaScript compiler.
#[cfg(target_os = "linux")]
pub fn open(url: &str) -> io::Result<()> {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    let start = |mut opener: std::process::Command| {
        for (name, original) in underlay::replaced_variables() {
            match original {
                Some(value) => opener.env(name, value),
                None => opener.env_remove(name),
            };
        }
        // In a group of its own, it outlives a Ctrl-C that ends this app.
        opener
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .ok()
    };
    let mut opener =
        open::commands(url).into_iter().find_map(start).ok_or(io::ErrorKind::NotFound)?;
    std::thread::spawn(move || opener.wait());
    Ok(())
}
