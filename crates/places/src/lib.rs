//! Places on Earth, for the sun and the weather.

use chrono::{DateTime, Local, TimeDelta, Utc};
use parking_lot::Mutex;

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
    /// A time zone such as `Europe/Oslo`, just its city, in any case, or degrees such as `59.9,10.7`.
    pub fn named(name: &str) -> Option<Self> {
        if let Some((north, east)) = name.split_once(',') {
            let degrees = |text: &str, most: f64| {
                text.trim().parse().ok().filter(|it: &f64| it.abs() <= most)
            };
            return Some(Self {
                latitude: degrees(north, 90.0)?,
                longitude: degrees(east, 180.0)?,
            });
        }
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
        Self::local_zone().and_then(|zone| Self::named(&zone)).unwrap_or_else(|| {
            // A zone without a city, such as UTC, still tells the longitude.
            let offset = now.with_timezone(&Local).offset().local_minus_utc();
            Self { latitude: 35.0, longitude: f64::from(offset) / 240.0 }
        })
    }
}
