//! The whole app, watched from outside on a display of its own.

pub mod clips;
mod contender;
pub mod grove;
pub mod measure;
pub mod resting;
pub mod soak;
mod usage;
pub mod watch;
pub mod worlds;
