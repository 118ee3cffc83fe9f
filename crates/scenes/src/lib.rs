//! The scenes, the sky and wind that they share, and the [`Stage`] that turns one into frames.

mod caption;
mod chance;
mod cover;
mod creature;
mod director;
mod easing;
mod flock;
mod forest;
mod inspect;
mod mosaic;
mod options;
mod readout;
mod scene;
mod size;
mod sky;
mod stage;
mod still;
mod subject;
mod tree;
mod undergrowth;
#[cfg(test)]
mod uptime;
mod view;
mod viewer;
mod wind;

pub use cover::{CoverOptions, Theme, cover_svg};
pub use creature::{CreatureOptions, Specimen, Transport};
pub use forest::ForestOptions;
pub use inspect::inspect;
pub use options::{Options, Placement, Quality, SceneKind};
pub use size::{Size, SizeError};
pub use sky::Place;
pub use stage::Stage;
pub use still::picture;
pub use subject::{Posts, Subject, Weather};
pub use undergrowth::{Keepsake, UndergrowthOptions};
pub use viewer::Viewer;
