//! Clips as ffmpeg and ImageMagick read them. Only Linux is given those for its tests.
#![cfg(target_os = "linux")]

mod formats;
mod saving;

use std::ops::ControlFlow;
use std::path::Path;

use living_tree_clip::{Error, save};
use paint::Image;
use raster::Picture;

type Size = [usize; 2];

fn picture([width, height]: Size, mut colour: impl FnMut(usize, usize) -> [u8; 3]) -> Picture {
    let pixel = |at| {
        let [r, g, b] = colour(at % width, at / width);
        // A picture's alpha means nothing.
        [r, g, b, at as u8]
    };
    let pixels = (0..width * height).map(pixel).collect();
    Picture(Image { width: width as u32, height: height as u32, pixels })
}

/// Nothing in it compresses, or stays from one frame to the next.
fn noise(size: Size, index: usize) -> Picture {
    let mut random = fastrand::Rng::with_seed(index as u64);
    picture(size, |_, _| [random.u8(..), random.u8(..), random.u8(..)])
}

fn save_all(
    path: &Path,
    count: usize,
    paint: impl Fn(usize) -> Picture + Sync,
) -> Result<(), Error> {
    save(path, count, || &paint, |_| ControlFlow::Continue(()))
}
