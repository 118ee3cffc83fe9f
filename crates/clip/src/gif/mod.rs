//! GIF. A pixel is painted again only when the picture has changed there, so no dither can crawl.
//!
//! The eye forgives in leaves what it sees at once in a sky. So smooth places get most of the palette
//! and an exact dither, and busy places whichever near colour compresses best.

mod lzw;
mod palette;

use std::array::from_fn;
use std::io::{BufWriter, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use crate::frames::{Codec, Frames, Size};
use crate::patch::{self, Area, distance};
use crate::{Error, Format};
use lzw::Lzw;
use palette::{CLEAR, Palette};

const FRAME_CENTISECONDS: u32 = 100 / Format::Gif.frames_a_second();
/// A pixel that has drifted by no more levels than this stays. A painter's own dither moves by one.
const STILL: u8 = 2;
/// In smooth places, up to this many levels more, by position, so that a slow change has no front.
const STAGGER: u8 = 3;
/// By how many levels a busy pixel may be off. More makes files smaller, and edges frayed.
const LEAST_SLACK: u8 = 6;
const MOST_SLACK: u8 = 16;
/// The levels by which five pixels together may stand out and still be smooth, as a dithered sky does.
const SMOOTH_BUMPS: u8 = 8;

pub fn write(frames: Frames<'_>, file: &mut impl Write) -> Result<(), Error> {
    let (mut file, mut encoder) = (Some(BufWriter::new(file)), None);
    patch::stream::<_, Screen>(frames, |[width, height], mut frame, length| {
        if let Some(file) = file.take() {
            let new = Encoder::new(file, width as u16, height as u16, &[])?;
            encoder.insert(new).set_repeat(Repeat::Infinite)?;
        }
        frame.delay = (length * FRAME_CENTISECONDS) as u16;
        Ok(encoder.as_mut().map_or(Ok(()), |it| it.write_lzw_pre_encoded_frame(&frame))?)
    })?;
    encoder.map_or(Ok(()), |it| Ok(it.into_inner()?.flush()?))
}

impl From<EncodingError> for Error {
    fn from(error: EncodingError) -> Self {
        match error {
            EncodingError::Io(cause) => Self::Write(cause),
            other => Self::Encoder(other.to_string()),
        }
    }
}

/// What a frame wants at one place.
#[derive(Clone, Copy)]
struct Wish {
    colour: [u8; 4],
    /// The palette's best for it, dithered.
    index: u8,
    /// By how many levels another colour may miss it. 0 where the picture is smooth.
    slack: u8,
    /// By how many levels the picture may drift before the pixel has to be painted again.
    patience: u8,
}

struct Prepared {
    width: usize,
    palette: Palette,
    wishes: Vec<Wish>,
}

#[derive(Default)]
struct Screen(Vec<Painted>);

/// How a pixel was last painted.
#[derive(Clone, Copy, Default)]
struct Painted {
    meant: [u8; 4],
    shown: [u8; 4],
    slack: u8,
}

impl Codec for Screen {
    type Prepared = Prepared;
    type Change = Option<Frame<'static>>;
    type Packed = Self::Change;

    fn prepare(pixels: Vec<[u8; 4]>, size @ [width, _]: Size) -> Prepared {
        let slacks = slacks(&pixels, size);
        let mut palette = Palette::of(&pixels, &slacks);
        let wish = |(at, (colour, slack)): (usize, ([u8; 4], u8))| {
            let (x, y) = (at % width, at / width);
            let index = match slack {
                0 => palette.dithered(colour, bayer(x, y)),
                _ => palette.near(colour),
            };
            let patience = STILL + bayer(x / 4, y) * (STAGGER + 1) / 16;
            Wish { colour, index, slack, patience }
        };
        let wishes = pixels.into_iter().zip(slacks).enumerate().map(wish).collect();
        Prepared { width, palette, wishes }
    }

    fn advance(&mut self, Prepared { width, palette, wishes }: Prepared) -> Self::Change {
        let is_first = self.0.is_empty();
        self.0.resize(wishes.len(), Painted::default());
        let may_stay = |wish: &Wish, Painted { meant, shown, slack }| {
            let is_near = distance(shown, wish.colour) <= wish.slack;
            // What passed among leaves would be a speck in the sky that they have left.
            let is_speck = slack > wish.slack + STILL
                && distance(shown, wish.colour) > wish.slack + wish.patience;
            let has_held = distance(meant, wish.colour) <= wish.patience;
            !is_first && (is_near || (has_held && !is_speck))
        };
        let stale = wishes.iter().zip(&self.0).map(|(wish, &pixel)| !may_stay(wish, pixel));
        let area = Area::around(stale, width)?;

        let mut lzw = Lzw::new();
        area.cells(width).for_each(|at| {
            let (wish, pixel) = (wishes[at], &mut self.0[at]);
            let may_stay = may_stay(&wish, *pixel);
            let must_stay =
                may_stay && (wish.slack == 0 || distance(pixel.meant, wish.colour) <= STILL);
            let miss = |index| match index {
                CLEAR => may_stay.then_some(0),
                _ if must_stay => None,
                _ if index == wish.index => Some(1),
                _ if wish.slack == 0 => None,
                _ => Some(distance(palette.colour(index), wish.colour).saturating_add(1))
                    .filter(|&miss| miss <= wish.slack),
            };
            let index = lzw.push(miss, if may_stay { CLEAR } else { wish.index });
            if index != CLEAR {
                let shown = palette.colour(index);
                *pixel = Painted { meant: wish.colour, shown, slack: wish.slack };
            }
        });
        Some(Frame {
            left: area.left as u16,
            top: area.top as u16,
            width: area.width as u16,
            height: area.height as u16,
            dispose: DisposalMethod::Keep,
            transparent: (!is_first).then_some(CLEAR),
            palette: Some(palette.table()),
            buffer: lzw.finish().into(),
            ..Frame::default()
        })
    }

    fn pack(frame: Self::Change) -> Result<Self::Packed, Error> {
        Ok(frame)
    }
}

/// How much error each pixel hides. That goes by how far it and those around it stand out from
/// the mean of their neighbours, which a gradient's pixels do not, however steep it is.
fn slacks(pixels: &[[u8; 4]], size: Size) -> Vec<u8> {
    let bumps = map_neighbours(pixels, size, |[above, left, pixel, right, below]| {
        let bump = |a: [u8; 4], b: [u8; 4]| distance(pixel, from_fn(|it| a[it].midpoint(b[it])));
        bump(left, right).max(bump(above, below)).min(MOST_SLACK)
    });
    map_neighbours(&bumps, size, |around| match around.into_iter().sum::<u8>() {
        ..SMOOTH_BUMPS => 0,
        sum => (LEAST_SLACK + sum / 4).min(MOST_SLACK),
    })
}

fn map_neighbours<T: Copy>(
    cells: &[T],
    [width, height]: Size,
    f: impl Fn([T; 5]) -> u8,
) -> Vec<u8> {
    let mut mapped = Vec::with_capacity(cells.len());
    for y in 0..height {
        let [above, row, below] =
            [y.saturating_sub(1), y, (y + 1).min(height - 1)].map(|y| &cells[y * width..][..width]);
        mapped.extend((0..width).map(|x| {
            f([above[x], row[x.saturating_sub(1)], row[x], row[(x + 1).min(width - 1)], below[x]])
        }));
    }
    mapped
}

/// An ordered dither's threshold, from 0 to 15. Its pattern repeats, and so it compresses.
fn bayer(x: usize, y: usize) -> u8 {
    [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]][y % 4][x % 4]
}
