//! Open feeds that a creature can grow from: earthquakes from the USGS, weather from Open-Meteo,
//! and the invented samples that stand in until they answer.

mod cache;
mod day;
mod error;
mod feed;
#[cfg(feature = "fuzz")]
pub mod fuzz;
mod quakes;
mod sample;
mod service;
mod weather;

pub use cache::FeedCache;
pub use error::FeedError;
pub use feed::{Feed, FeedAddresses};
pub use sample::sample_series;
