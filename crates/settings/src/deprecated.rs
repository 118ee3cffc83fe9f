//! What earlier releases made public, and nothing of ours needs any more.

use feeds::FeedCache;
use serde_json::json;

use crate::merge::merge;
use crate::{Preferences, Record, SiteId, Store, StoreError};

#[deprecated(note = "use `SeriesSource`")]
pub type Diet = crate::SeriesSource;
// A type alias would break `use Food::*`.
#[deprecated(note = "use `SeriesKind`")]
pub use crate::SeriesKind as Food;

impl Preferences {
    #[deprecated(note = "use `set`")]
    pub fn apply(&mut self, from: &Self, to: &Self) {
        let merged = merge(json!(self), &json!(from), &json!(to));
        *self = serde_json::from_value(merged).unwrap_or_else(|_| to.clone());
    }
}

impl Store {
    #[deprecated(note = "use `change_record`")]
    pub fn save_record(&self, id: &SiteId, record: &Record) -> Result<(), StoreError> {
        self.change_record(id, |_, stored| {
            stored.clone_from(record);
            Ok(())
        })
    }

    #[deprecated(note = "use `feed_cache`")]
    pub fn larder(&self, key: &str) -> Result<FeedCache, StoreError> {
        self.feed_cache(key)
    }

    #[deprecated(note = "use `save_feed_cache`")]
    pub fn save_larder(&self, key: &str, cache: &FeedCache) -> Result<(), StoreError> {
        self.save_feed_cache(key, cache)
    }
}
