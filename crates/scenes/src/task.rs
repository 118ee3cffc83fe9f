//! Work on another thread, so that frames go on meanwhile.

use std::panic::resume_unwind;
use std::thread::{self, JoinHandle};

pub(crate) struct Task<T>(JoinHandle<T>);

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(thread::spawn(work))
    }

    pub fn is_done(&self) -> bool {
        self.0.is_finished()
    }

    /// A panic in the work goes on here, as if the work had been done on this thread.
    pub fn wait(self) -> T {
        self.0.join().unwrap_or_else(|panic| resume_unwind(panic))
    }
}
