//! The whole app, watched from outside on a display of its own.

mod contender;
pub mod measure;
pub mod soak;
mod usage;
pub mod watch;
pub mod worlds;
