//! Where figures come from: WordPress sites, snapshot files, data files and open feeds.

mod address;
mod api;
mod client;
mod days;
mod discovery;
mod failure;
mod feeds;
mod fields;
mod file;
#[cfg(feature = "fuzz")]
pub mod fuzz;
mod history;
mod login;
mod reading;
mod reply;
mod rhythm;
mod sample;
mod series;
mod survey;
mod text;

pub use address::{Address, AddressError};
pub use api::{Api, Index};
pub use client::Client;
pub use failure::Failure;
pub use feeds::{Feed, FeedAddresses, FeedError, Larder};
pub use fields::Field;
pub use file::{FileError, read_snapshot_file};
pub use history::History;
pub use login::{Login, Password};
pub use reading::{Origin, Reading, age_days, is_plausible_epoch};
pub use sample::sample_series;
pub use series::{Columns, DateOrder, SeriesError, Table, parse_series, read_series_file};
pub use survey::Depth;
