//! What a scene hands to a painter: frames of sprites and meshes, and their bytes on the wire.
//!
//! Nothing here knows about plants. Lengths are pixels of the surface, with y pointing down.

mod color;
mod draw;
mod frame;
mod geometry;
mod image;
mod motion;
mod packed;
mod ribbon;
mod shared;
mod tiled;
mod wire;

pub use color::{Ramp, Rgb, Tint};
pub use draw::{Clip, Draw, Style, Texture};
pub use frame::{Frame, Layer};
pub use geometry::{Geometry, Mesh, Sprite, Vertex};
pub use image::{Image, Patch, Stamp};
pub use motion::{Group, Pose};
pub use packed::Packed;
pub use ribbon::{Rib, RibbonPoint, THREAD_RADIUS};
pub use shared::Shared;
pub use tiled::Tiled;
pub use wire::{Batch, Decoder, Encoder, Report, Rest, WireError};
