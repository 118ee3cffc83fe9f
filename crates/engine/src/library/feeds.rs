//! Open feeds, and the readings that are kept of them.

use scenes::Place;
use sources::{Feed, FeedAddresses, Larder};

use super::Library;
use super::polling::log_unsaved;
use crate::{Error, Meal};

/// One feed at one place.
pub struct Pasture {
    feed: Feed,
    /// With its name. Quakes have none.
    place: Option<(Place, String)>,
    larder: Larder,
}

impl Pasture {
    pub fn meal(&self) -> Meal {
        Meal::of_feed(self.feed, self.place.as_ref().map_or("", |(_, name)| name), &self.larder)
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
    pub fn pasture(
        &self,
        feed: Feed,
        place: Option<&str>,
        addresses: &FeedAddresses,
    ) -> Result<Pasture, Error> {
        let locate = || {
            let name = place.map(str::to_owned).or_else(Place::local_zone)?;
            Some((Place::named(&name)?, name.rsplit('/').next()?.replace('_', " ")))
        };
        let place = (feed != Feed::Quakes).then(|| locate().ok_or(Error::NoPlace)).transpose()?;
        let mut pasture = Pasture { feed, place, larder: Larder::default() };
        pasture.larder = self.store.larder(&pasture.key(addresses))?;
        Ok(pasture)
    }

    /// Asks the feed for what is new, if it is time to, and says whether it did.
    pub async fn graze(
        &self,
        pasture: &mut Pasture,
        addresses: &FeedAddresses,
    ) -> Result<bool, Error> {
        if !pasture.larder.is_due(self.now()) {
            return Ok(false);
        }
        let [latitude, longitude] = pasture.coordinates();
        let outcome =
            pasture.larder.top_up(pasture.feed, addresses, latitude, longitude, self.now()).await;
        log_unsaved(self.store.save_larder(&pasture.key(addresses), &pasture.larder));
        Ok(outcome.map(|()| true)?)
    }
}
