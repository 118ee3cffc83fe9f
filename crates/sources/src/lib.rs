//! The names that version 0.1 had here. New code uses `wordpress`, `series` and `feeds`.

pub use feeds::{Feed, FeedAddresses, FeedError, sample_series};
pub use series::{Columns, DateOrder, SeriesError, Table, parse_series, read_series_file};
#[cfg(feature = "fuzz")]
pub use wordpress::fuzz;
pub use wordpress::{
    Address, AddressError, Api, Client, Depth, Failure, Field, FileError, Index, Login, Origin,
    Password, Reading, age_days, is_plausible_epoch, read_snapshot_file,
};

#[deprecated(note = "use `wordpress::PostDates`")]
pub type History = wordpress::PostDates;
#[deprecated(note = "use `feeds::FeedCache`")]
pub type Larder = feeds::FeedCache;
