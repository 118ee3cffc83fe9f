//! Contact sheets: many trees side by side.

use std::path::Path;

use anyhow::Result;
use glam::UVec2;
use growth::{Form, Snapshot};
use paint::Image;
use raster::Picture;
use scenes::{Size, Subject, Weather};

use crate::pictures::{paint, save};

const AGES: [u32; 4] = [3, 120, 900, 4000];
const HOURS: [f64; 4] = [6.3, 12.0, 17.7, 23.0];

pub fn run(folder: &Path) -> Result<()> {
    let size = Size::new(480, 270)?;
    let mut contact = Vec::new();
    for seed in 1..=6 {
        for age in AGES {
            contact.extend(HOURS.map(|hour| paint(&site(seed, age), hour, size)));
        }
    }
    contact.extend(special_cases().iter().map(|subject| paint(subject, 11.0, size)));
    save(folder, "contact.png", &tile(&contact, AGES.len() * HOURS.len()).png())?;

    let seeds: Vec<Picture> = (1..=24).map(|seed| paint(&site(seed, 4000), 11.0, size)).collect();
    save(folder, "seeds.png", &tile(&seeds, 4).png())?;
    let hours: Vec<Picture> =
        (0..24).map(|step| paint(&site(1, 4000), hour_of_step(step), size)).collect();
    save(folder, "hours.png", &tile(&hours, 4).png())?;
    save(folder, "ages.png", &ages(size).png())
}

/// Half-hours through dawn and dusk, where the light changes fastest, and long strides between.
fn hour_of_step(step: u32) -> f64 {
    let step = f64::from(step);
    match step {
        ..9.0 => 4.0 + 0.5 * step,
        ..12.0 => 10.0 + 2.0 * (step - 9.0),
        ..21.0 => 15.5 + 0.5 * (step - 12.0),
        _ => 21.0 + 2.0 * (step - 21.0),
    }
}

pub fn ages(size: Size) -> Picture {
    let days = [0, 4, 12, 30, 90, 180, 365, 730, 1200, 1825, 2700, 3650];
    let picture = |age: u32| {
        paint(&Subject { caption: Some(format!("day {age}")), ..site(1, age) }, 10.5, size)
    };
    tile(&days.map(picture), 4)
}

/// A site that has posted about twice a week for `age` days.
fn site(seed: i64, age: u32) -> Subject {
    let posts = 1 + age / 4;
    let mut snapshot = Snapshot {
        site_age_days: age,
        total_posts: posts,
        total_comments: 2 * posts - 2,
        total_pages: 1 + age / 160,
        total_categories: 1 + posts.isqrt() / 2,
        total_tags: posts / 2,
        ..Snapshot::demo()
    };
    snapshot.identity.site_name = format!("Site {seed}");
    Subject::new(snapshot, Form::Oak)
}

pub fn special_cases() -> Vec<Subject> {
    let case = |caption: &str, change: fn(&mut Subject)| {
        let mut subject = Subject { caption: Some(caption.into()), ..site(1, 4000) };
        change(&mut subject);
        subject
    };
    vec![
        case("20 posts", |site| {
            site.snapshot.total_posts = 20;
            site.snapshot.total_comments = 8;
        }),
        case("pages alone", |site| {
            site.snapshot.total_posts = 0;
            site.snapshot.total_comments = 0;
        }),
        case("the classic form", |site| site.form = Form::Classic),
        case("slow", |site| site.snapshot.performance = 0.2),
        case("health 0.5", |site| site.snapshot.seo_health = 0.5),
        case("health 0.2", |site| site.snapshot.seo_health = 0.2),
        case("health 0", |site| site.snapshot.seo_health = 0.0),
        case("server errors", |site| site.weather = Weather::Rain),
        case("unreachable", |site| site.weather = Weather::Mist),
    ]
}

/// Pictures of one size, in rows.
pub fn tile(pictures: &[Picture], columns: usize) -> Picture {
    const GAP: u32 = 2;
    let pitch = UVec2::new(pictures[0].0.width, pictures[0].0.height) + GAP;
    let size = UVec2::new(columns as u32, pictures.len().div_ceil(columns) as u32) * pitch - GAP;
    let mut sheet = Image::clear(size.x, size.y);
    for (index, picture) in pictures.iter().enumerate() {
        sheet.paste(
            &picture.0,
            (UVec2::new((index % columns) as u32, (index / columns) as u32) * pitch).as_ivec2(),
        );
    }
    Picture(sheet)
}
