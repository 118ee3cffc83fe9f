//! Word that the desktop may have changed, from whichever of the system's threads hears it.

use std::sync::OnceLock;

static LISTENER: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// A process has one listener, which must return at once.
pub fn on_change(listener: impl Fn() + Send + Sync + 'static) {
    let _ = LISTENER.set(Box::new(listener));
}

/// Says that another survey is worth making.
pub fn announce_change() {
    if let Some(listener) = LISTENER.get() {
        listener();
    }
}
