//! How long a request spends connecting, which measures the user's network and not the site.

use std::pin::Pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

tokio::task_local! {
    /// A shared client connects from the task that asks, so that task is the one to be told.
    static SPENT: Arc<Mutex<Duration>>;
}

/// Runs a request, and gives the time that its new connections took.
pub(crate) async fn timing_connections<T>(request: impl Future<Output = T>) -> (T, Duration) {
    let spent = Arc::<Mutex<Duration>>::default();
    let outcome = SPENT.scope(Arc::clone(&spent), request).await;
    (outcome, *spent.lock())
}

/// Wraps the making of a connection: the name's lookup, TCP and TLS.
pub(crate) fn timed<F: Future + Send + 'static>(
    connect: F,
) -> Pin<Box<dyn Future<Output = F::Output> + Send>> {
    let (spent, start) = (SPENT.try_with(Arc::clone).ok(), Instant::now());
    Box::pin(async move {
        let connection = connect.await;
        spent.inspect(|spent| *spent.lock() += start.elapsed());
        connection
    })
}
