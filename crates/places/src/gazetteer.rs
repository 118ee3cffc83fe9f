//! Towns of 15,000 people or more, from GeoNames (CC BY 4.0). `examples/gazetteer.rs` writes the tables.

use crate::Place;
use crate::key::key;

/// The most populous first. Each line has a town's keys, its own being the first; its name; its region
/// and that region's code, where they help; its country's code; and its degrees.
const CITIES: &str = include_str!("cities.txt");
const COUNTRIES: &str = include_str!("countries.txt");

pub(crate) struct City {
    name: &'static str,
    region: &'static str,
    region_code: &'static str,
    country: &'static str,
    pub place: Place,
}

impl City {
    fn parse(fields: &'static str) -> Option<Self> {
        let mut fields = fields.split('\t');
        let [name, region, region_code, country, north, east] =
            [(); 6].map(|()| fields.next().unwrap_or(""));
        let place = Place { latitude: north.parse().ok()?, longitude: east.parse().ok()? };
        Some(Self { name, region, region_code, country, place })
    }

    /// Its country's two codes and its name.
    fn country(&self) -> impl Iterator<Item = &'static str> + use<> {
        COUNTRIES.lines().find(|line| line.starts_with(self.country)).unwrap_or("").split('\t')
    }

    /// It tells the town from others of its name.
    pub fn full_name(&self) -> String {
        let parts = [self.name, self.region, self.country().last().unwrap_or("")];
        Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty())).join(", ")
    }

    fn lies_in(&self, area: &str, fits: fn(&str, &str) -> bool) -> bool {
        let usual = if self.country == "GB" { "UK" } else { "" };
        let names = [self.region, self.region_code, usual].into_iter().chain(self.country());
        names.map(key).any(|name| fits(&name, area))
    }
}

/// The towns that `text` may mean, such as `Portland, Maine`: those whose own name fits, and then those
/// with another that does. `fits` is told a key of the table and one that was typed.
pub(crate) fn search(text: &str, fits: fn(&str, &str) -> bool) -> impl Iterator<Item = City> {
    let mut parts = text.split(',').map(key);
    let (name, areas) =
        (parts.next().unwrap_or_default(), Vec::from_iter(parts.filter(|it| !it.is_empty())));
    let passes = [true, false].into_iter().take(if name.is_empty() { 0 } else { 2 });
    let lines = passes.flat_map(|is_own| CITIES.lines().map(move |line| (is_own, line)));
    let named = lines.filter_map(move |(is_own, line)| {
        let (keys, fields) = line.split_once('\t')?;
        let mut keys = keys.split(' ');
        let own = fits(keys.next()?, &name);
        let is_meant = if is_own { own } else { !own && keys.any(|it| fits(it, &name)) };
        is_meant.then(|| City::parse(fields))?
    });
    named.filter(move |city| areas.iter().all(|area| city.lies_in(area, fits)))
}
