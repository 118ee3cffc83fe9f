//! Animated WebP. Its frames are all key frames, so blocks that have not changed are left clear.
//!
//! libwebp compresses each frame. Its own animations are held in memory, so the file is laid out here.

use std::io::{self, ErrorKind, Seek, SeekFrom, Write};

use webp::{Encoder, WebPConfig};

use crate::frames::{Codec, Frames, Size};
use crate::patch::{self, Area, distance};
use crate::{Error, Format};

const FRAME_MS: u32 = 1000 / Format::Webp.frames_a_second();
/// The side of VP8's own blocks, so that a clear one costs next to nothing.
const BLOCK: usize = 16;
/// Out of 100. Lower, and squares show in the sky.
const QUALITY: f32 = 60.0;
/// How far a block may drift from what is shown, in levels: in its mean colour, which shows as a
/// square in the sky; pixel for pixel, where compression errs as much; and in any one pixel.
const MOST_TINT: u32 = 2;
const MOST_MEAN_DRIFT: u32 = 6;
const MOST_DRIFT: u8 = 32;

pub fn write(frames: Frames<'_>, file: &mut (impl Write + Seek)) -> Result<(), Error> {
    let mut has_begun = false;
    patch::stream::<_, Screen>(frames, |size, Patch { area, chunks }, length| {
        if !std::mem::replace(&mut has_begun, true) {
            file.write_all(&header(size))?;
        }
        let Area { left, top, width, height } = area;
        let duration = (length * FRAME_MS) as usize;
        let place = [left / 2, top / 2, width - 1, height - 1, duration].map(three_bytes);
        // The flags' zero asks for blending, and for the frame to stay.
        Ok(file.write_all(&chunk(b"ANMF", &[place.as_flattened(), &[0], &chunks]))?)
    })?;
    let length = u32::try_from(file.stream_position()? - 8)
        .map_err(|_| io::Error::from(ErrorKind::FileTooLarge))?;
    file.seek(SeekFrom::Start(4))?;
    Ok(file.write_all(&length.to_le_bytes())?)
}

/// With a gap for the file's length.
fn header(size: Size) -> Vec<u8> {
    const ANIMATED_WITH_ALPHA: [u8; 4] = [0x12, 0, 0, 0];
    const OPAQUE_BLACK: [u8; 4] = [0, 0, 0, 255];
    const FOR_EVER: [u8; 2] = [0, 0];
    let canvas = size.map(|side| three_bytes(side - 1));
    [
        b"RIFF\0\0\0\0WEBP".to_vec(),
        chunk(b"VP8X", &[&ANIMATED_WITH_ALPHA, canvas.as_flattened()]),
        chunk(b"ANIM", &[&OPAQUE_BLACK, &FOR_EVER]),
    ]
    .concat()
}

fn chunk(name: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    let padding = &[0][..body.len() % 2];
    [name, &(body.len() as u32).to_le_bytes()[..], &body, padding].concat()
}

fn three_bytes(number: usize) -> [u8; 3] {
    [0, 8, 16].map(|shift| (number >> shift) as u8)
}

struct Patch {
    area: Area,
    chunks: Vec<u8>,
}

/// The pixels that each block on screen was made from.
#[derive(Default)]
struct Screen(Vec<[u8; 4]>);

impl Codec for Screen {
    type Prepared = (Vec<[u8; 4]>, Size);
    /// An area's pixels, with an alpha of 0 where the screen is to stay.
    type Change = Option<(Area, Vec<[u8; 4]>)>;
    type Packed = Option<Patch>;

    fn prepare(pixels: Vec<[u8; 4]>, size: Size) -> Self::Prepared {
        (pixels, size)
    }

    fn advance(&mut self, (mut pixels, [width, height]): Self::Prepared) -> Self::Change {
        let is_first = self.0.is_empty();
        self.0.resize(pixels.len(), [0; 4]);
        for top in (0..height).step_by(BLOCK) {
            for left in (0..width).step_by(BLOCK) {
                let sides = [BLOCK.min(width - left), BLOCK.min(height - top)];
                let block = Area { left, top, width: sides[0], height: sides[1] };
                let pairs = block.cells(width).map(|at| (self.0[at], pixels[at]));
                match mean_if_unchanged(pairs).filter(|_| !is_first) {
                    // A flat block is cheap, and in its own colour it does not stain its neighbours.
                    Some([r, g, b]) => block.cells(width).for_each(|at| pixels[at] = [r, g, b, 0]),
                    None => block.cells(width).for_each(|at| {
                        pixels[at][3] = 255;
                        self.0[at] = pixels[at];
                    }),
                }
            }
        }
        let area = Area::around(pixels.iter().map(|pixel| pixel[3] > 0), width)?;
        Some((area, area.cells(width).map(|at| pixels[at]).collect()))
    }

    fn pack(change: Self::Change) -> Result<Option<Patch>, Error> {
        let Some((area, pixels)) = change else { return Ok(None) };
        Ok(Some(Patch { area, chunks: compress(area, &pixels)? }))
    }
}

/// A block's mean colour, given its pixels as they were and as they are.
fn mean_if_unchanged(pairs: impl Iterator<Item = ([u8; 4], [u8; 4])>) -> Option<[u8; 3]> {
    let (mut count, mut drift, mut worst, mut sums) = (0, 0, 0, [[0_u32; 2]; 3]);
    pairs.for_each(|(old, new)| {
        count += 1;
        drift += u32::from(distance(old, new));
        worst = distance(old, new).max(worst);
        for (channel, sum) in sums.iter_mut().enumerate() {
            *sum = [sum[0] + u32::from(old[channel]), sum[1] + u32::from(new[channel])];
        }
    });
    let has_its_tint = sums.iter().all(|[old, new]| old.abs_diff(*new) <= MOST_TINT * count);
    (has_its_tint && drift <= MOST_MEAN_DRIFT * count && worst <= MOST_DRIFT)
        .then(|| sums.map(|[_, new]| ((new + count / 2) / count) as u8))
}

/// The chunks of a still picture's alpha and colour.
fn compress(area: Area, pixels: &[[u8; 4]]) -> Result<Vec<u8>, Error> {
    const RIFF_HEADER_BYTES: usize = 12;
    const VP8X_BYTES: usize = 18;
    let config = WebPConfig {
        quality: QUALITY,
        // More effort takes twice as long to save a few percent.
        method: 2,
        // This moves bits from the leaves to the sky.
        sns_strength: 80,
        alpha_filtering: 0,
        exact: 1,
        ..WebPConfig::new().expect("the library is built with its own bindings")
    };
    let still = Encoder::from_rgba(pixels.as_flattened(), area.width as u32, area.height as u32)
        .encode_advanced(&config)
        .map_err(|cause| Error::Encoder(format!("{cause:?}")))?;
    let chunks = &still[RIFF_HEADER_BYTES..];
    Ok(chunks[if chunks.starts_with(b"VP8X") { VP8X_BYTES } else { 0 }..].into())
}
