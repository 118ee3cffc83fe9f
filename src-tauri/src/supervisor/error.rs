//! Why a monitor shows nothing.

#[derive(Debug, thiserror::Error)]
pub(super) enum WindowError {
    #[error("The wallpaper's webview keeps ending.")]
    Ended,
    #[error("The wallpaper's webview keeps hanging.")]
    Hung,
    #[error("The system lets the wallpaper's webview draw nothing, although nothing covers it.")]
    Blank,
    #[error("The desktop keeps its own window in front of the wallpaper.")]
    Buried,
    #[error(transparent)]
    Toolkit(#[from] tauri::Error),
    #[error(transparent)]
    Desktop(#[from] underlay::Error),
    #[error(transparent)]
    Backdrop(#[from] engine::Error),
}

impl WindowError {
    /// Whether the other [`underlay::Way`] may cure it. On Linux that way hides see-through icons, so
    /// it is taken only over a desktop that is opaque.
    pub fn is_about_place(&self) -> bool {
        matches!(self, Self::Buried)
            || (cfg!(windows) && matches!(self, Self::Blank | Self::Desktop(_)))
    }

    /// A failure that took a while to be sure of counts for more.
    pub fn weight(&self) -> u32 {
        if matches!(self, Self::Blank | Self::Buried) { 2 } else { 1 }
    }
}

pub(super) type Result<T = ()> = std::result::Result<T, WindowError>;
