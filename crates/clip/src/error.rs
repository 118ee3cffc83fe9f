//! Why a clip was not saved.

use std::io;

use crate::{MAX_SECONDS, MAX_SIDE};

/// Its message says what to do.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("A clip's name must end in .gif, .webp or .mp4.")]
    UnknownFormat,
    #[error("An MP4 needs ffmpeg, which was not found. Install it, or save a .webp or .gif.")]
    NoFfmpeg,
    #[error(
        "This ffmpeg cannot make an MP4. Install one that has libx264, or save a .webp or .gif."
    )]
    NoH264,
    #[error("A clip must have a frame, and last {MAX_SECONDS} seconds at most.")]
    Length,
    #[error("A clip's frames must be of one size, from 1 to {MAX_SIDE} pixels a side.")]
    Size,
    #[error("The clip could not be compressed: {0}")]
    Encoder(String),
    #[error("The clip could not be saved: {0}")]
    Write(#[from] io::Error),
    #[error("Stopped. Nothing was saved.")]
    Stopped,
}
