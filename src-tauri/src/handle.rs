//! What every part of the program reaches through Tauri's handle.

use std::sync::Arc;
use std::sync::mpsc::channel;

use engine::Engine;
use tauri::{AppHandle, Manager};

pub fn engine(app: &AppHandle) -> Arc<Engine> {
    Arc::clone(&app.state::<Arc<Engine>>())
}

/// Does `work` on the UI thread, and waits for it.
pub fn on_main<T: Send + 'static>(
    app: &AppHandle,
    work: impl FnOnce() -> T + Send + 'static,
) -> tauri::Result<T> {
    let (sender, result) = channel();
    app.run_on_main_thread(move || drop(sender.send(work())))?;
    result.recv().map_err(|_| tauri::Error::FailedToReceiveMessage)
}
