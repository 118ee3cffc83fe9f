//! The real parts that the end-to-end tests run against. Each lives in a temporary folder or on a
//! loopback port, and ends when its value is dropped.

mod desktop;
mod displays;
mod home;
mod process;
mod screenshot;
mod server;
mod webdriver;
mod wordpress;

use std::net::TcpListener;
use std::thread;
use std::time::{Duration, Instant};

pub use desktop::{App, Desktop};
pub use home::{BusLog, Home, program};
pub use process::{Outcome, Process, run, signal};
pub use screenshot::Screenshot;
pub use server::{Request, Response, Server, fake_wordpress};
pub use webdriver::WebDriver;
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

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}
