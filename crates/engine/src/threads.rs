//! Keeping slow or failing work from harming the rest.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use tokio::runtime::Handle;

/// Turns a job into one for `spawn_blocking`. A job reads files, waits for the file lock and parses
/// replies between its requests, and on an async worker any of that would hold up the frames.
pub(crate) fn blocking<T>(job: impl Future<Output = T> + Send) -> impl FnOnce() -> T + Send {
    let runtime = Handle::current();
    move || runtime.block_on(job)
}

pub(crate) async fn on_own_thread<T: Send + 'static>(
    job: impl Future<Output = T> + Send + 'static,
) -> T {
    let outcome = tokio::task::spawn_blocking(blocking(job)).await;
    outcome.unwrap_or_else(|error| resume_unwind(error.into_panic()))
}

/// `None` if a scene panics. Whatever `draw` worked on must then be dropped.
pub(crate) fn unless_it_panics<T>(draw: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(draw)).ok()
}
