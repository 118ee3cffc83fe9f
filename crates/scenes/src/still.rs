//! A scene's finished picture, with no display.

use chrono::{DateTime, NaiveDate, NaiveTime, Utc};
use places::Place;
use raster::Picture;

use crate::{Options, Season, Size, Stage, Subject, Viewer};

/// The day of a picture with a fixed hour and no date. Its moon is waxing gibbous.
pub(crate) const TIMELESS_DATE: NaiveDate =
    NaiveDate::from_ymd_opt(2026, 3, 28).expect("a real date");
const TIMELESS_PLACE: Place = Place { latitude: 42.0, longitude: 0.0 };

/// The settled scene, painted from the bytes that a page would be sent. With `options.hour` set,
/// `now` has no effect on it, and without `options.date` it is then summer.
pub fn picture(subject: &Subject, options: &Options, size: Size, now: DateTime<Utc>) -> Picture {
    let mut options = Options { still: true, ..options.clone() };
    if options.hour.is_some() && options.date.is_none() {
        options.date = Some(TIMELESS_DATE);
        options.place = Some(TIMELESS_PLACE);
        if options.season == Season::Auto {
            options.season = Season::Summer;
        }
    }
    let now =
        options.hour.and(options.date).map_or(now, |it| it.and_time(NaiveTime::MIN).and_utc());
    let mut viewer = Viewer::new(Stage::new(subject.clone(), options), size, now);
    let frames = viewer.pull().frames;
    viewer.paint(&frames[0])
}
