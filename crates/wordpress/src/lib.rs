//! Reads a WordPress site's figures, with no plugin and no password unless they add something.
//!
//! [`Client::poll`] is the way in: it finds the site's API, checks the password, asks each
//! provider of figures, and merges their answers into a [`Reading`].

mod address;
mod api;
mod branches;
mod client;
mod dates;
mod deprecated;
mod discovery;
mod failure;
mod fields;
mod figures;
#[cfg(feature = "fuzz")]
pub mod fuzz;
mod json;
mod languages;
mod latest;
mod login;
mod news;
mod past;
mod poll;
mod post_dates;
mod prose;
mod provider;
mod providers;
mod read;
mod reading;
mod reply;
mod routes;
mod sign_in;
mod snapshot_file;

pub use address::{Address, AddressError};
pub use api::{Api, Index};
pub use client::Client;
pub use dates::{age_days, is_plausible_epoch};
pub use failure::Failure;
pub use fields::Field;
pub use figures::Origin;
pub use login::{Access, Login, Password};
pub use past::{Past, UnfinishedPast};
pub use poll::{Outcome, Poll};
pub use post_dates::PostDates;
pub use providers::activity::QUIET_VIEWS;
pub use reading::Reading;
pub use routes::Depth;
pub use snapshot_file::{FileError, read_snapshot_file};
