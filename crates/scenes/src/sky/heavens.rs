//! Where the sun stands and how full the moon is.

use std::f64::consts::PI;

use chrono::{DateTime, Utc};
use glam::Vec2;
use solar_positioning::{Location, SolarPositions};

use places::Place;

use super::moon;
use crate::Options;
use crate::calendar::Day;

/// A fixed hour is an equinox at this latitude, where the noon sun stands at 48°.
const FIXED_LATITUDE: f64 = 42.0;

/// How far atomic time is ahead of the Earth's turning. A minute's error would not show.
const DELTA_T_SECONDS: f64 = 69.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Heavens {
    /// The sun's height above the horizon, in degrees.
    pub elevation: f32,
    /// The eastward part of the direction to the sun: 1 at an equinox sunrise, −1 at sunset.
    /// Unlike an azimuth it never jumps, not even under the midnight sun.
    pub east: f32,
    /// The moon's angle east of the sun in radians, 0 being new and π full. South of the equator it
    /// is negated, since the other side looks lit from there.
    pub moon: f32,
    /// How much of the day's own sky there is, from 0 in the small hours to 1.
    pub gathered: f32,
}

impl Heavens {
    pub fn of(options: &Options, now: DateTime<Utc>) -> Self {
        let gathered = Day::gathered(options, now);
        match options.hour.filter(|hour| hour.is_finite()) {
            Some(hour) => {
                let from_noon = (hour - 12.0) * PI / 12.0;
                let elevation = (FIXED_LATITUDE.to_radians().cos() * from_noon.cos()).asin();
                let moon = moon::elongation(now);
                Self {
                    elevation: elevation.to_degrees() as f32,
                    east: -from_noon.sin() as f32,
                    moon,
                    gathered,
                }
            }
            None => Self {
                gathered,
                ..Self::over(options.place.unwrap_or_else(|| Place::local(now)), now)
            },
        }
    }

    fn over(place: Place, now: DateTime<Utc>) -> Self {
        let location = Location {
            latitude: place.latitude.clamp(-90.0, 90.0),
            longitude: (place.longitude + 180.0).rem_euclid(360.0) - 180.0,
        };
        let moon = moon::elongation(now) * if place.latitude < 0.0 { -1.0 } else { 1.0 };
        match SolarPositions::new().at(&now, location, 0.0, DELTA_T_SECONDS, None) {
            Ok(sun) => {
                let east = sun.azimuth().to_radians().sin() * sun.zenith_angle().to_radians().sin();
                Self {
                    elevation: sun.elevation_angle() as f32,
                    east: east as f32,
                    moon,
                    gathered: 1.0,
                }
            }
            // Only a place that is not a number, or a year beyond the tables, gets here.
            Err(_) => Self { elevation: 45.0, east: 0.0, moon, gathered: 1.0 },
        }
    }

    /// Roughly how far apart the two suns are.
    pub fn degrees_from(&self, other: &Self) -> f32 {
        Vec2::new(self.elevation - other.elevation, (self.east - other.east).to_degrees()).length()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn elevation(city: &str, time: &str) -> f32 {
        Heavens::over(Place::named(city).unwrap(), time.parse().unwrap()).elevation
    }

    // Almanacs put sunrise and sunset where the sun's centre is 0.83° below the horizon.
    #[test]
    fn the_sun_rises_and_sets_when_almanacs_say() {
        for (city, time) in [
            ("London", "2026-06-21T03:43:00Z"),
            ("London", "2026-06-21T20:21:30Z"),
            ("new york", "2026-12-21T21:32:00Z"),
            ("Australia/Sydney", "2026-12-21T09:05:00Z"),
        ] {
            assert!((elevation(city, time) + 0.83).abs() < 0.3, "{city} at {time}");
        }
    }

    #[test]
    fn polar_day_and_night_last_all_day() {
        for hour in 0..24 {
            assert!(elevation("Longyearbyen", &format!("2026-06-21T{hour:02}:00:00Z")) > 10.0);
            assert!(elevation("Longyearbyen", &format!("2026-12-21T{hour:02}:00:00Z")) < -10.0);
        }
    }

    #[test]
    fn old_zone_names_find_their_place() {
        assert_eq!(Place::named("Asia/Calcutta").unwrap(), Place::named("Kolkata").unwrap());
        assert_eq!(Place::named("Middle-earth"), None);
    }
}
