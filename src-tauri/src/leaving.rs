//! Leaving the desktop as the user had it, however the end comes.

use std::sync::Once;

use engine::Engine;

/// It may run while the windows are still there, so it waits for none of them.
pub fn tidy_up(engine: &Engine) {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        if let Err(error) = engine.library().restore_backdrop_for_good() {
            log::warn!("{error}");
        }
        settings::launcher::remove();
        engine.keep_gardens();
        engine.keep_pictures();
    });
}

/// Ctrl-C and logging out end the app as `quit` does.
#[cfg(unix)]
pub async fn quit_when_told(engine: std::sync::Arc<Engine>) -> std::io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    tokio::select! {
        _ = interrupt.recv() => {}
        _ = terminate.recv() => {}
    }
    engine.quit();
    Ok(())
}
