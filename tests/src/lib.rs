//! The real parts that the end-to-end tests run against. Each lives in a temporary folder or on a
//! loopback port, and ends when its value is dropped.

mod desktop;
mod displays;
mod home;
mod process;
mod release;
mod screenshot;
mod shell;
mod webdriver;
mod wine;
mod wordpress;

use std::fs::File;
use std::net::TcpListener;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

pub use desktop::{App, Desktop};
pub use home::{BusLog, Home, program};
pub use loopback::{Archive, Blog, Request, Response, Server, fake_wordpress};
pub use process::{Outcome, Process, run, signal};
pub use release::{offline, printed_offline, releases_dir};
pub use screenshot::Screenshot;
pub use shell::Shell;
pub use webdriver::WebDriver;
pub use wine::Wine;
pub use wordpress::WordPress;

/// Long enough for a loaded machine. Only a test that is going to fail waits for all of it.
const PATIENCE: Duration = Duration::from_secs(90);

/// Tries `attempt` until it gives a value.
#[track_caller]
pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(100));
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    wait_for(what, || holds().then_some(()));
}

/// A port for a program that must be told one. It lies below those that the system hands out, and a
/// locked file keeps other tests off it, so nothing takes it before the program does.
pub fn free_port() -> u16 {
    static RESERVED: Mutex<Vec<File>> = Mutex::new(Vec::new());
    let reserve = |port: &u16| {
        let file =
            File::create(std::env::temp_dir().join(format!("living-tree-port-{port}"))).ok()?;
        file.try_lock().ok()?;
        TcpListener::bind(("127.0.0.1", *port)).ok()?;
        RESERVED.lock().unwrap().push(file);
        Some(())
    };
    (20_000..30_000).find(|port| reserve(port).is_some()).expect("no port is free")
}
