//! What the date and the place decide: the season, and which day's sky is up.

mod year;

use chrono::{DateTime, Datelike, NaiveDate, TimeDelta, Timelike, Utc};
use places::Place;

pub use self::year::Season;
pub(crate) use self::year::Year;
use crate::Options;
use crate::easing::smoothstep;

/// The solar hour at which one day's sky gives way to the next, when fewest are looking.
const TURNOVER_HOUR: f64 = 3.0;

/// For this many hours before it the clouds thin out, and for as many after it new ones gather.
const TURNING_HOURS: f32 = 1.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Day {
    /// It counts up by one each day.
    pub number: usize,
    pub year: Year,
    /// In degrees.
    pub latitude: f32,
}

impl Day {
    pub fn of(options: &Options, now: DateTime<Utc>) -> Self {
        let place = place(options, now);
        let date = given_date(options).unwrap_or_else(|| since_turnover(place, now).date_naive());
        Self {
            number: date.num_days_from_ce().unsigned_abs() as usize,
            year: Year::chosen(options.season).unwrap_or_else(|| Year::on(date, place)),
            latitude: place.latitude as f32,
        }
    }

    /// How much of the day's own sky there is, from 0 at the turnover to 1.
    pub fn gathered(options: &Options, now: DateTime<Utc>) -> f32 {
        let time = since_turnover(place(options, now), now);
        let hours = time.num_seconds_from_midnight() as f32 / 3600.0;
        given_date(options).map_or(smoothstep(0.0, TURNING_HOURS, hours.min(24.0 - hours)), |_| 1.0)
    }
}

fn given_date(options: &Options) -> Option<NaiveDate> {
    options.hour.and(options.date)
}

fn place(options: &Options, now: DateTime<Utc>) -> Place {
    options.place.unwrap_or_else(|| Place::local(now))
}

/// A clock that shows midnight at the turnover.
fn since_turnover(place: Place, now: DateTime<Utc>) -> DateTime<Utc> {
    let hours = place.longitude.clamp(-180.0, 180.0) / 15.0 - TURNOVER_HOUR;
    now.checked_add_signed(TimeDelta::seconds((3600.0 * hours) as i64)).unwrap_or(now)
}

impl Options {
    /// With the day of `now`, which a [`picture`](crate::picture) at a fixed hour would otherwise ignore.
    pub fn dated(self, now: DateTime<Utc>) -> Self {
        Self { date: Some(since_turnover(place(&self, now), now).date_naive()), ..self }
    }

    /// The season that the picture has most of. It is never [`Season::Auto`].
    pub fn season_at(&self, now: DateTime<Utc>) -> Season {
        Day::of(self, now).year.season(0.5)
    }
}
