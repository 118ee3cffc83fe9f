//! Open feeds, and the readings that are kept of them.

use chrono::{DateTime, Utc};
use feeds::{Feed, FeedAddresses, FeedCache};
use places::Place;

use super::records::log_unsaved;
use crate::{Error, Library, LoadedSeries};

/// One feed at one place.
pub struct OpenFeed {
    feed: Feed,
    /// With its name. Quakes have none.
    place: Option<(Place, String)>,
    cache: FeedCache,
}

impl OpenFeed {
    pub fn series(&self) -> LoadedSeries {
        LoadedSeries::of_feed(
            self.feed,
            self.place.as_ref().map_or("", |(_, name)| name),
            &self.cache,
        )
    }

    pub(crate) fn due_at(&self, now: DateTime<Utc>) -> DateTime<Utc> {
        self.cache.due_at(now)
    }

    fn coordinates(&self) -> [f64; 2] {
        self.place.as_ref().map_or([0.0; 2], |(place, _)| [place.latitude, place.longitude])
    }

    /// Another address is another source, whose readings and back-off are its own.
    fn key(&self, addresses: &FeedAddresses) -> String {
        let address = if self.place.is_some() { &addresses.weather } else { &addresses.quakes };
        let source = format!("{address} {:?}", self.coordinates());
        format!("{:?}-{:08x}", self.feed, growth::hash32(&source)).to_lowercase()
    }
}

impl Library {
    /// What is stored of a feed. Weather is that of `place`, or else of the time zone's city.
    pub fn open_feed(
        &self,
        feed: Feed,
        place: Option<&str>,
        addresses: &FeedAddresses,
    ) -> Result<OpenFeed, Error> {
        let locate = || {
            let name = place.map(str::to_owned).or_else(Place::local_zone)?;
            Some((Place::named(&name)?, name.rsplit('/').next()?.replace('_', " ")))
        };
        let place = (feed != Feed::Quakes).then(|| locate().ok_or(Error::NoPlace)).transpose()?;
        let mut open = OpenFeed { feed, place, cache: FeedCache::default() };
        open.cache = self.files().feed_cache(&open.key(addresses))?;
        Ok(open)
    }

    /// Asks the feed for what is new, if it is time to, and says whether it did.
    pub async fn refresh_feed(
        &self,
        open: &mut OpenFeed,
        addresses: &FeedAddresses,
    ) -> Result<bool, Error> {
        if !open.cache.is_due(self.now()) {
            return Ok(false);
        }
        let [latitude, longitude] = open.coordinates();
        let outcome =
            open.cache.top_up(open.feed, addresses, latitude, longitude, self.now()).await;
        log_unsaved(self.files().save_feed_cache(&open.key(addresses), &open.cache));
        Ok(outcome.map(|()| true)?)
    }
}
