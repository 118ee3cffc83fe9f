//! The part of a picture that a frame of a GIF or WebP paints over.

use crate::Error;
use crate::frames::{Codec, Frames, Size};

#[derive(Clone, Copy)]
pub struct Area {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl Area {
    /// The least that holds the marked cells of a grid with this many `columns`.
    pub fn around(marks: impl Iterator<Item = bool>, columns: usize) -> Option<Self> {
        let marked = marks.enumerate().filter(|&(_, is_marked)| is_marked);
        let [left, top, right, bottom] = marked
            .map(|(at, _)| [at % columns, at / columns, at % columns, at / columns])
            .reduce(|a, b| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]])?;
        Some(Self { left, top, width: right - left + 1, height: bottom - top + 1 })
    }

    /// Where its cells are in a grid with this many `columns`, row by row.
    pub fn cells(self, columns: usize) -> impl Iterator<Item = usize> {
        let Self { left, top, width, height } = self;
        (top..top + height).flat_map(move |y| y * columns + left..y * columns + left + width)
    }
}

/// Writes each patch once it is known for how many frames it stays. The first frame must give one.
pub fn stream<Patch: Send, C: Codec<Packed = Option<Patch>>>(
    frames: Frames<'_>,
    mut write: impl FnMut(Size, Patch, u32) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut held = None;
    frames.stream::<C>(|size, patch| {
        if let Some((size, patch, length)) = patch.and_then(|it| held.replace((size, it, 0))) {
            write(size, patch, length)?;
        }
        if let Some((.., length)) = &mut held {
            *length += 1;
        }
        Ok(())
    })?;
    held.map_or(Ok(()), |(size, patch, length)| write(size, patch, length))
}

/// The largest difference of any channel but alpha.
pub fn distance(a: [u8; 4], b: [u8; 4]) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}
