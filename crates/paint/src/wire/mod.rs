//! The bytes between Rust and a painter. `docs/wire-format.md` describes them field by field.

mod decode;
mod encode;

use std::time::Duration;

use bytemuck::{Pod, Zeroable};
use glam::UVec2;
use serde::Deserialize;
use ts_rs::TS;

pub use self::decode::{Decoder, WireError};
pub use self::encode::Encoder;
use crate::{Clip, Frame, Style};

const _: () = assert!(cfg!(target_endian = "little"), "records are copied as they lie in memory");

const MAGIC: u32 = u32::from_le_bytes(*b"LTW1");

/// Stands for "none" and "never".
const ABSENT: u32 = u32::MAX;

/// What a page says with each request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct Report {
    /// The cursor of the last batch that the page received, or 0 if it holds nothing.
    pub cursor: u32,
    /// The surface, in physical pixels.
    pub width: u32,
    pub height: u32,
    /// Frames put on screen since the last request.
    pub frames_drawn: u32,
    /// The system asks for less motion.
    pub reduced_motion: bool,
    /// How long one frame took to be painted through. Only a few of a page's batches are timed.
    pub paint_ms: Option<f32>,
    /// The page cannot draw at all.
    pub lacks_webgl: bool,
    /// What the renderer's name says. WebKit gives none.
    pub has_gpu: Option<bool>,
}

/// When the page should ask again, once it has this batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rest {
    /// As soon as it starts to play it.
    None,
    For(Duration),
    UntilWoken,
}

/// One reply: evenly spaced frames that follow those of the last reply.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    pub size: UVec2,
    /// The time between frames. Frame `n` is due `n` of these after the batch starts.
    pub interval_ms: f32,
    pub frames: Vec<Frame>,
    pub rest: Rest,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: u32,
    cursor: u32,
    /// 1 if the painter must first drop all that it holds.
    reset: u32,
    size: [u32; 2],
    interval_ms: f32,
    rest_ms: u32,
}

/// The kinds of retained record.
mod kind {
    pub const IMAGE: u32 = 1;
    pub const SPRITES: u32 = 2;
    pub const MESH: u32 = 3;
    pub const TINTS: u32 = 4;
    pub const LAYER: u32 = 5;
    pub const PATCHES: u32 = 6;
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct DrawRecord {
    geometry: u32,
    tints: u32,
    texture: u32,
    first_pose: u32,
    first_group: u16,
    style: u16,
    clip: Clip,
}

fn style_bits(Style { nearest, dither, opaque, bends, copies }: Style) -> u16 {
    u16::from(nearest)
        | u16::from(dither) << 1
        | u16::from(opaque) << 2
        | u16::from(bends) << 3
        | u16::from(copies) << 4
}

fn style_of(bits: u16) -> Style {
    let [nearest, dither, opaque, bends, copies] = [1, 2, 4, 8, 16].map(|bit| bits & bit != 0);
    Style { nearest, dither, opaque, bends, copies }
}
