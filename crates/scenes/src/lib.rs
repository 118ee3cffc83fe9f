//! The scenes, the sky and wind that they share, and the [`Stage`] that turns one into frames.

mod calendar;
mod caption;
mod catalog;
mod chance;
mod cover;
mod creature;
mod deprecated;
mod easing;
mod fade;
mod flock;
mod forest;
mod kind;
mod land;
mod meadow;
mod mosaic;
mod options;
mod petal;
mod plant;
mod readout;
mod scene;
mod size;
mod sky;
mod slot;
mod stage;
mod still;
mod subject;
mod task;
mod timelapse;
mod tree;
mod undergrowth;
#[cfg(test)]
mod uptime;
mod view;
mod viewer;
mod wanted;
mod wind;

pub use calendar::Season;
pub use catalog::{Needs, inspect};
pub use cover::{CoverOptions, Theme, cover_svg};
pub use creature::{CreatureOptions, Specimen, Transport};
#[expect(deprecated, reason = "they were released")]
pub use deprecated::{Keepsake, Place};
pub use forest::ForestOptions;
pub use kind::SceneKind;
pub use land::Land;
pub use options::{Feature, Options, Placement, Quality};
pub use scene::Target;
pub use size::{Size, SizeError};
pub use stage::Stage;
pub use still::picture;
pub use subject::{Posts, Remark, Subject, Tone, Weather};
pub use timelapse::{Counts, Life, Milestone, Timelapse, TimelapsePainter};
pub use undergrowth::{SavedGarden, UndergrowthOptions};
pub use viewer::Viewer;
pub use wanted::Wanted;
