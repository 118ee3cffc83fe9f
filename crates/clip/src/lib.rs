//! Streams frames into a GIF, WebP or MP4 file, on all cores and in memory that does not grow.
//!
//! | Format | Frames a second | Holds | Needs |
//! |---|---|---|---|
//! | GIF | 20 | A palette a frame, an ordered dither, and only the pixels that have changed. It loops | |
//! | WebP | 20 | Lossy frames of only the blocks that have changed. It loops | |
//! | MP4 | 30 | H.264 in BT.709 4:2:0, with its index first. An odd side grows by a pixel | `ffmpeg` with libx264 |
//!
//! In a GIF or WebP, a frame that changes nothing lengthens the one before it.

mod error;
mod format;
mod frames;
mod gif;
mod mp4;
mod patch;
mod webp;

use std::io;
use std::ops::ControlFlow;
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use raster::Picture;

pub use error::Error;
pub use format::Format;
use frames::Frames;

/// A GIF cannot hold one frame for much longer.
pub const MAX_SECONDS: u32 = 600;
/// In pixels. It is WebP's limit.
pub const MAX_SIDE: u32 = 16_383;

/// Paints `frame_count` frames of one size into a file of the format that its name says.
///
/// Each thread calls `new_painter` once, and asks that painter for ever later frames. `progress` is
/// told on the calling thread how many are done, and ends the work with [`Error::Stopped`] by
/// breaking. Unless this succeeds, an older file stays as it was. A process that is killed leaves
/// nothing behind on Linux, and elsewhere a hidden file beside `path`.
pub fn save<P: FnMut(usize) -> Picture>(
    path: &Path,
    frame_count: usize,
    new_painter: impl Fn() -> P + Sync,
    mut progress: impl FnMut(usize) -> ControlFlow<()>,
) -> Result<(), Error> {
    let format = Format::of(path)?;
    if !(1..=(MAX_SECONDS * format.frames_a_second()) as usize).contains(&frame_count) {
        return Err(Error::Length);
    }
    format.check_available()?;
    // A link stays a link.
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other("that name is not a file's").into());
    }
    let mut file = AtomicWriteFile::open(path)?;
    let frames = Frames {
        count: frame_count,
        new_painter: &|| Box::new(new_painter()),
        progress: &mut progress,
    };
    match format {
        Format::Gif => gif::write(frames, &mut file),
        Format::Webp => webp::write(frames, &mut file),
        Format::Mp4 => mp4::write(frames, &mut file),
    }?;
    Ok(file.commit()?)
}
