//! What earlier releases made public, and nothing of ours needs any more.

use std::path::Path;

use chrono::{DateTime, Utc};
use feeds::{Feed, FeedAddresses};
use scenes::Target;
use settings::{Record, Site};
use wordpress::{Address, Reading};

use crate::library::OpenFeed;
use crate::{Engine, Error, Event, Library, LoadedSeries, SiteState, Surface};

#[deprecated(note = "use `LoadedSeries`")]
pub type Meal = LoadedSeries;
#[deprecated(note = "use `SiteState`")]
pub type Tree = SiteState;

#[deprecated(note = "use `Record::asked_to_wait_until`")]
pub fn is_asked_to_wait(record: &Record, now: DateTime<Utc>) -> bool {
    record.asked_to_wait_until(now).is_some()
}

impl Engine {
    #[deprecated(note = "use `open_settings` or `quit`")]
    pub fn emit(&self, event: Event) {
        self.hub.emit(event);
    }

    #[deprecated(note = "use `show_data_file`")]
    pub fn feed_on(&self, path: &Path) -> Result<(), Error> {
        self.show_data_file(path)
    }

    #[deprecated(note = "use `drop_scene`")]
    pub fn strike(&self, surface: &Surface) {
        self.drop_scene(surface);
    }

    #[deprecated(note = "use `hit`")]
    pub fn is_on_trunk(&self, surface: &Surface, x: f32, y: f32) -> bool {
        self.hit(surface, [x, y]) == Some(Target::Trunk)
    }
}

impl Library {
    #[deprecated(note = "use `state_of`")]
    pub fn tree(&self, site: &Site) -> Result<SiteState, Error> {
        self.state_of(site)
    }

    #[deprecated(note = "use `read_everything`")]
    pub async fn survey(&self, address: &Address) -> Result<Reading, Error> {
        self.read_everything(address).await
    }

    #[deprecated(note = "use `open_feed`")]
    pub fn pasture(
        &self,
        feed: Feed,
        place: Option<&str>,
        addresses: &FeedAddresses,
    ) -> Result<OpenFeed, Error> {
        self.open_feed(feed, place, addresses)
    }

    #[deprecated(note = "use `refresh_feed`")]
    pub async fn graze(
        &self,
        feed: &mut OpenFeed,
        addresses: &FeedAddresses,
    ) -> Result<bool, Error> {
        self.refresh_feed(feed, addresses).await
    }
}

impl OpenFeed {
    #[deprecated(note = "use `series`")]
    pub fn meal(&self) -> LoadedSeries {
        self.series()
    }
}
