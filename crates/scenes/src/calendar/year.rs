//! How far through the year a place is.

use chrono::{Datelike, NaiveDate};
use places::Place;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::easing::{along, smoothstep};

/// Which season the land shows.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    TS,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Season {
    /// That of the date and the place.
    #[default]
    Auto,
    Spring,
    Summer,
    Autumn,
    Winter,
}

/// By the northern day of the year: seasons since midwinter. It passes a half as each season begins,
/// and lingers where one is at its height.
const PROGRESS: [(f32, f32); 14] = [
    (0.0, -0.06),
    (20.0, 0.0),
    (52.0, 0.1),
    (76.0, 0.5),
    (100.0, 0.93),
    (130.0, 1.07),
    (176.0, 1.93),
    (235.0, 2.07),
    (262.0, 2.5),
    (282.0, 2.93),
    (308.0, 3.07),
    (335.0, 3.5),
    (352.0, 3.88),
    (366.0, 3.94),
];

/// By longitude: roughly the latitude north of which the lowlands freeze in January. It lies far
/// north where the west wind comes off an ocean, and far south inside a continent.
const FREEZING: [(f32, f32); 18] = [
    (-180.0, 56.0),
    (-128.0, 55.0),
    (-122.0, 51.0),
    (-116.0, 41.0),
    (-106.0, 37.0),
    (-76.0, 39.0),
    (-60.0, 42.0),
    (-25.0, 61.0),
    (-2.0, 60.0),
    (6.0, 54.0),
    (11.0, 46.0),
    (26.0, 43.0),
    (45.0, 39.5),
    (75.0, 35.0),
    (120.0, 35.0),
    (140.0, 38.0),
    (160.0, 45.0),
    (180.0, 56.0),
];
const SOUTHERN_FREEZING: f32 = 52.0;

/// Each is from 0 to 1, and the four seasons add up to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Year {
    pub spring: f32,
    pub summer: f32,
    pub autumn: f32,
    pub winter: f32,
    /// The share of the ground that is white.
    pub snow: f32,
    /// How far the fields have ripened or, in the tropics, dried.
    pub hay: f32,
}

impl Year {
    /// A season at its height, wherever the user lives.
    pub fn chosen(season: Season) -> Option<Self> {
        let none = Self::default();
        match season {
            Season::Auto => None,
            Season::Spring => Some(Self { spring: 1.0, ..none }),
            Season::Summer => Some(Self { summer: 1.0, ..none }),
            Season::Autumn => Some(Self { autumn: 1.0, ..none }),
            Season::Winter => Some(Self { winter: 1.0, snow: 1.0, ..none }),
        }
    }

    pub fn on(date: NaiveDate, place: Place) -> Self {
        let (latitude, is_south) = (place.latitude.abs() as f32, place.latitude < 0.0);
        let day = (date.ordinal0() as f32 + if is_south { 183.0 } else { 0.0 }) % 366.0;
        let progress = along(&PROGRESS, day);
        let temperate = smoothstep(21.0, 29.0, latitude);
        let [winter, spring, autumn] = [0.0, 1.0, 3.0].map(|height: f32| {
            let apart = ((progress - height + 2.0).rem_euclid(4.0) - 2.0).abs();
            temperate * (1.0 - apart).max(0.0)
        });
        let summer = (1.0 - winter - spring - autumn).max(0.0);

        let freezing =
            if is_south { SOUTHERN_FREEZING } else { along(&FREEZING, place.longitude as f32) };
        let cold = latitude - freezing;
        // The colder the place, the earlier snow comes and the later it goes.
        let lies_from = along(&[(0.0, 0.8), (14.0, 0.45), (26.0, 0.1)], cold);
        let snow =
            smoothstep(-2.0, 1.0, cold) * smoothstep(lies_from - 0.1, lies_from + 0.2, winter);

        // The tropics are dry while the sun is on the other side, and the equator hardly ever.
        let from_driest = ((day - 45.0 + 183.0).rem_euclid(366.0) - 183.0).abs();
        let dry = smoothstep(125.0, 10.0, from_driest) * smoothstep(-2.0, 11.0, latitude);
        let ripe = 0.8 * summer * smoothstep(185.0, 245.0, day);
        Self { spring, summer, autumn, winter, snow, hay: dry + (ripe - dry) * temperate }
    }

    /// One of the seasons that it is made of, by a lot from 0 to 1. Things with unlike lots change
    /// over on unlike days.
    pub fn season(&self, lot: f32) -> Season {
        let mut left = lot;
        let shares = [
            (Season::Winter, self.winter),
            (Season::Spring, self.spring),
            (Season::Autumn, self.autumn),
        ];
        let drawn = shares.into_iter().find(|(_, share)| {
            left -= share;
            left < 0.0
        });
        drawn.map_or(Season::Summer, |(season, _)| season)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn year(city: &str, date: &str) -> Year {
        Year::on(date.parse().unwrap(), Place::named(city).unwrap())
    }

    #[test]
    fn seasons_are_reversed_in_the_south() {
        use Season::*;
        let dates = ["2027-01-15", "2027-04-15", "2027-07-15", "2027-10-15"];
        let seasons = |city| dates.map(|date| year(city, date).season(0.5));
        assert_eq!(seasons("Oslo"), [Winter, Spring, Summer, Autumn]);
        assert_eq!(seasons("Melbourne"), [Summer, Autumn, Winter, Spring]);
        assert_eq!(seasons("Bangkok"), [Summer; 4]);
    }

    #[test]
    fn snow_lies_only_where_winters_are_cold() {
        for city in ["Oslo", "Moscow", "Chicago", "Toronto", "Warsaw", "Sapporo", "Munich"] {
            assert!(year(city, "2027-01-20").snow > 0.9, "{city}");
            assert_eq!(year(city, "2027-07-20").snow, 0.0, "{city}");
        }
        for city in ["London", "Madrid", "Rome", "San Francisco", "Tokyo", "Delhi", "Lagos"] {
            assert_eq!(year(city, "2027-01-20").snow, 0.0, "{city}");
        }
        assert_eq!(year("Sydney", "2027-07-20").snow, 0.0);
        assert!(year("Ushuaia", "2027-07-20").snow > 0.9);
    }

    #[test]
    fn the_tropics_have_a_dry_season_and_a_green_one() {
        assert!(year("Bangkok", "2027-02-15").hay > 0.9 && year("Bangkok", "2027-08-15").hay < 0.1);
        assert!(year("Darwin", "2027-08-15").hay > 0.9 && year("Darwin", "2027-02-15").hay < 0.1);
    }

    #[test]
    fn no_day_is_far_from_the_one_before_and_in_oslo_none_is_the_same() {
        let first: NaiveDate = "2027-01-01".parse().unwrap();
        for city in ["Oslo", "Longyearbyen", "Ushuaia", "Cairo", "Mumbai", "Auckland"] {
            let place = Place::named(city).unwrap();
            let days = first.iter_days().take(800).map(|date| Year::on(date, place));
            let days: Vec<_> = days
                .map(|it| [it.spring, it.summer, it.autumn, it.winter, it.snow, it.hay])
                .collect();
            for pair in days.windows(2) {
                let step = (0..6).map(|it| (pair[0][it] - pair[1][it]).abs()).fold(0.0, f32::max);
                assert!(step < 0.16 && (step > 0.0 || city != "Oslo"), "{city}: {pair:?}");
            }
        }
    }
}
