//! Contact sheets of the lands, species, seasons and skies.

use chrono::{DateTime, Days, NaiveDate};
use growth::Form;
use places::Place;
use raster::Picture;
use scenes::{Land, Options, Season, Size, Subject};

use crate::pictures::{at_hour, paint};
use crate::sheet::{site, tile};

pub const LANDS: [Land; 4] = [Land::Valley, Land::Coast, Land::Highland, Land::River];
pub const SPECIES: [Form; 4] = [Form::Oak, Form::Willow, Form::Pine, Form::Birch];
pub const SEASONS: [Season; 4] = [Season::Summer, Season::Autumn, Season::Winter, Season::Spring];

const A_MONDAY: NaiveDate = NaiveDate::from_ymd_opt(2027, 7, 5).expect("a real date");

fn on_day(subject: &Subject, season: Season, hour: f64, day: usize, size: Size) -> Picture {
    let (date, place) = (Some(A_MONDAY + Days::new(day as u64)), Place::named("Tromsø"));
    scenes::picture(
        subject,
        &Options { season, date, place, ..at_hour(hour) },
        size,
        DateTime::UNIX_EPOCH,
    )
}

fn grid(rows: usize, columns: usize, paint: impl Fn(usize, usize) -> Picture) -> Picture {
    tile(&Vec::from_iter((0..rows * columns).map(|it| paint(it / columns, it % columns))), columns)
}

/// Each land with the tree that suits it best.
fn native(land: usize) -> Subject {
    Subject { land: LANDS[land], form: SPECIES[[0, 2, 3, 1][land]], ..site(land as i64 + 1, 4000) }
}

pub fn lands_by_seasons(size: Size) -> Picture {
    grid(4, 4, |land, season| on_day(&native(land), SEASONS[season], 14.5, season, size))
}

pub fn lands_by_hours(size: Size) -> Picture {
    grid(4, 4, |land, hour| {
        on_day(&native(land), Season::Summer, [6.3, 10.0, 17.8, 23.0][hour], land, size)
    })
}

pub fn species_by_ages(size: Size) -> Picture {
    grid(4, 7, |form, age| {
        let site = site(2, [2, 20, 90, 365, 1000, 2000, 3650][age]);
        paint(&Subject { form: SPECIES[form], ..site }, 14.5, size)
    })
}

pub fn species_by_seeds(size: Size) -> Picture {
    grid(4, 8, |form, seed| {
        paint(&Subject { form: SPECIES[form], ..site(seed as i64, 4000) }, 14.5, size)
    })
}

/// By day, and at sunset.
pub fn week(size: Size) -> Picture {
    grid(4, 4, |row, column| {
        let hour = if row < 2 { 14.0 } else { 18.0 };
        on_day(&site(1, 900), Season::Summer, hour, row % 2 * 4 + column, size)
    })
}

/// As unlike as real ones are: each has an age, posts, pages, a species and an hour.
pub fn twelve_sites(size: Size) -> Picture {
    const SITES: [(u32, u32, u32, usize, f64); 12] = [
        (4400, 900, 30, 0, 10.0),
        (2900, 140, 8, 2, 17.7),
        (3800, 0, 24, 0, 14.0),
        (3000, 400, 12, 1, 7.0),
        (40, 4, 2, 0, 11.0),
        (3700, 600, 60, 3, 15.0),
        (1100, 18, 9, 1, 12.0),
        (5200, 2400, 14, 0, 22.5),
        (400, 35, 5, 3, 9.0),
        (4100, 300, 20, 2, 13.0),
        (800, 6, 11, 0, 16.8),
        (2200, 220, 4, 3, 18.2),
    ];
    grid(4, 3, |row, column| {
        let index = 3 * row + column;
        let (age, posts, pages, form, hour) = SITES[index];
        let mut snapshot = site(index as i64 + 20, age).snapshot;
        (snapshot.total_posts, snapshot.total_comments, snapshot.total_pages) =
            (posts, posts, pages);
        let subject = Subject { form: SPECIES[form], ..snapshot.into() };
        on_day(&subject, SEASONS[(index + index / 4) % 4], hour, index, size)
    })
}

/// Each land on one shape of screen.
pub fn lands(size: Size, columns: usize) -> Picture {
    tile(&[0, 1, 2, 3].map(|land| on_day(&native(land), Season::Summer, 15.0, land, size)), columns)
}
