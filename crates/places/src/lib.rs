//! Places on Earth, for the sun and the weather.

mod gazetteer;
mod key;

use chrono::{DateTime, Local, TimeDelta, Utc};
use parking_lot::Mutex;

use crate::gazetteer::search;

const MAX_SUGGESTIONS: usize = 8;

const ZONES: &str = include_str!("zones.txt");

/// In degrees, north and east being positive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub latitude: f64,
    pub longitude: f64,
}

/// Each time zone's chief city, with the zone's names.
fn zones() -> impl Iterator<Item = (Place, impl Iterator<Item = &'static str>)> {
    ZONES.lines().filter_map(|line| {
        let mut fields = line.split(' ');
        let (latitude, longitude) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
        Some((Place { latitude, longitude }, fields))
    })
}

impl Place {
    /// A town such as `München` or `Portland, Maine`, a time zone such as `Europe/Oslo`, or degrees
    /// such as `59.9,10.7`. Of towns with one name it is a time zone's, or else the largest.
    pub fn named(name: &str) -> Option<Self> {
        // The same name is asked for again and again, and the table is long.
        static LAST: Mutex<(String, Option<Place>)> = Mutex::new((String::new(), None));
        let town = || {
            let mut last = LAST.lock();
            if last.0 != name {
                *last = (
                    name.into(),
                    search(name, |own, typed| own == typed).next().map(|it| it.place),
                );
            }
            last.1
        };
        Self::of_degrees(name).or_else(|| Self::of_zone(name)).or_else(town)
    }

    /// The full names of a few towns that begin as `typed` does, likeliest first.
    pub fn suggestions(typed: &str) -> Vec<String> {
        let exact = search(typed, |own, typed| own == typed).filter(|_| typed.len() > 3);
        let mut names = Vec::new();
        for name in
            exact.chain(search(typed, |own, typed| own.starts_with(typed))).map(|it| it.full_name())
        {
            if names.len() == MAX_SUGGESTIONS {
                break;
            } else if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    fn of_degrees(text: &str) -> Option<Self> {
        let (north, east) = text.split_once(',')?;
        let degrees =
            |text: &str, most: f64| text.trim().parse().ok().filter(|it: &f64| it.abs() <= most);
        Some(Self { latitude: degrees(north, 90.0)?, longitude: degrees(east, 180.0)? })
    }

    /// By its whole name, or by its city's.
    fn of_zone(name: &str) -> Option<Self> {
        let name = name.trim().replace(' ', "_");
        let matches = |zone: &str| {
            let city = zone.rsplit('/').next().unwrap_or(zone);
            zone.eq_ignore_ascii_case(&name) || city.eq_ignore_ascii_case(&name)
        };
        zones().find_map(|(place, mut names)| names.any(matches).then_some(place))
    }

    /// The current name of every time zone that has a place.
    pub fn names() -> Vec<&'static str> {
        zones().filter_map(|(_, mut names)| names.next()).collect()
    }

    /// The place of this computer's time zone. The system is asked once a minute at most.
    pub fn local(now: DateTime<Utc>) -> Self {
        static KNOWN: Mutex<Option<(DateTime<Utc>, Place)>> = Mutex::new(None);
        let mut known = KNOWN.lock();
        known.take_if(|(when, _)| (now - *when).abs() > TimeDelta::minutes(1));
        known.get_or_insert_with(|| (now, Self::look_up(now))).1
    }

    /// The name of this computer's time zone.
    pub fn local_zone() -> Option<String> {
        let zone = std::env::var("TZ").ok().or_else(|| iana_time_zone::get_timezone().ok())?;
        Some(zone.trim_start_matches(':').into())
    }

    fn look_up(now: DateTime<Utc>) -> Self {
        Self::local_zone().and_then(|zone| Self::of_zone(&zone)).unwrap_or_else(|| {
            // A zone without a city, such as UTC, still tells the longitude.
            let offset = now.with_timezone(&Local).offset().local_minus_utc();
            Self { latitude: 35.0, longitude: f64::from(offset) / 240.0 }
        })
    }
}
