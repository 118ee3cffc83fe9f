//! Pixels on the CPU: the painter behind every PNG, and the tools that bake stamps.

mod atlas;
mod canvas;
mod painter;
mod patcher;
mod picture;
mod scan;
mod texel;
mod text;

pub use atlas::Atlas;
pub use canvas::{Canvas, Ink, Outline};
pub use painter::{Painter, stamp_onto};
pub use patcher::Patcher;
pub use picture::Picture;
pub use text::{Face, Type, Typesetter};
