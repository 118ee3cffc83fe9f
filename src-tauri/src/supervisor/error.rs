//! Why a monitor shows nothing.

#[derive(Debug, thiserror::Error)]
pub(super) enum WindowError {
    #[error("The wallpaper's webview keeps ending.")]
    Ended,
    #[error("The wallpaper's webview keeps hanging.")]
    Hung,
    #[error(transparent)]
    Toolkit(#[from] tauri::Error),
    #[error(transparent)]
    Desktop(#[from] underlay::Error),
    #[error(transparent)]
    Engine(#[from] engine::Error),
}

pub(super) type Result<T = ()> = std::result::Result<T, WindowError>;
