//! Contact sheets: many trees side by side.

use std::path::Path;

use anyhow::Result;
use engine::LoadedSeries;
use glam::UVec2;
use growth::{Form, Snapshot};
use paint::Image;
use raster::Picture;
use scenes::{Remark, SceneKind, Size, Subject, Tone, Weather};

use crate::pictures::{paint, paint_scene, save};
use crate::{groves, worlds};

const AGES: [u32; 4] = [3, 120, 900, 4000];
const HOURS: [f64; 4] = [6.3, 12.0, 17.7, 23.0];

pub fn run(folder: &Path) -> Result<()> {
    save(folder, "health.png", &health(Size::new(640, 360)?, true).png())?;
    save(folder, "health-unlabelled.png", &health(Size::new(640, 360)?, false).png())?;
    for count in [2, 5, 12, 40, 200] {
        let sheet = groves::by_lands(count, Size::new(960, 540)?);
        save(folder, &format!("grove-of-{count}.png"), &sheet.png())?;
    }
    let size = Size::new(480, 270)?;
    let (wide, upright) = (Size::new(640, 360)?, Size::new(360, 380)?);
    for (name, sheet) in [
        ("seasons.png", worlds::lands_by_seasons(wide)),
        ("lands-by-hours.png", worlds::lands_by_hours(wide)),
        ("species-by-ages.png", worlds::species_by_ages(upright)),
        ("species-by-seeds.png", worlds::species_by_seeds(upright)),
        ("week.png", worlds::week(size)),
        ("twelve-sites.png", worlds::twelve_sites(wide)),
        ("phones.png", worlds::lands(Size::new(432, 936)?, 4)),
        ("ultrawide.png", worlds::lands(Size::new(1920, 540)?, 1)),
    ] {
        save(folder, name, &sheet.png())?;
    }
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

/// Each state of a site, and an outage in every scene. Without its words, it shows what the picture
/// alone tells.
pub fn health(size: Size, has_words: bool) -> Picture {
    let specimen = LoadedSeries::sample().specimen;
    let state = |tone, text: &str, change: fn(&mut Subject)| {
        let remark = (has_words && !text.is_empty()).then(|| Remark { text: text.into(), tone });
        let mut subject = Subject { remark, specimen: specimen.clone(), ..site(1, 4000) };
        (subject.snapshot.seo_health, subject.snapshot.performance) = (0.9, 0.9);
        change(&mut subject);
        subject
    };
    let well = state(Tone::News, "", |_| {});
    let error = state(
        Tone::Down,
        "Fern & Oak has been down since 09:14: its home page shows an error",
        |it| it.weather = Weather::Rain,
    );
    let silent = state(
        Tone::Down,
        "Fern & Oak has been down since 09:14: it cannot be reached from this computer",
        |it| it.weather = Weather::Mist,
    );
    let hidden = state(
        Tone::Warning,
        "Fern & Oak has been hidden from search engines since 3 March",
        |it| it.snapshot.seo_health = 0.35,
    );
    let slow = state(Tone::Warning, "Fern & Oak has been slow since 17:40 yesterday", |it| {
        it.snapshot.performance = 0.3
    });
    let unknown = state(
        Tone::Unknown,
        "Fern & Oak cannot be checked since 08:02: it keeps this app out",
        |_| {},
    );
    let comment = state(Tone::News, "New comment on Thistle harvest", |it| it.fresh = [0, 1]);
    let post = state(Tone::News, "New post: First frost", |it| it.fresh = [1, 0]);
    let many = state(Tone::News, "2 new posts and 3 new comments while you were away", |it| {
        it.fresh = [2, 3]
    });

    let mut cases = [&well, &error, &silent, &hidden, &slow, &unknown, &comment, &post, &many]
        .map(|it| (it, SceneKind::Tree, 11.0))
        .to_vec();
    cases.extend([
        (&many, SceneKind::Tree, 23.0),
        (&silent, SceneKind::Tree, 23.0),
        (&silent, SceneKind::Tree, 6.5),
    ]);
    cases.extend([&well, &error, &silent].map(|it| (it, SceneKind::Forest, 11.0)));
    cases.extend(
        [SceneKind::Undergrowth, SceneKind::Cover, SceneKind::Creature]
            .map(|it| (&error, it, 11.0)),
    );
    tile(
        &cases
            .into_iter()
            .map(|(subject, scene, hour)| paint_scene(subject, scene, hour, size))
            .collect::<Vec<_>>(),
        3,
    )
}

/// A site that has posted about twice a week for `age` days.
pub fn site(seed: i64, age: u32) -> Subject {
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
