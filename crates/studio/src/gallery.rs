//! The pictures in the README and the docs, all painted by the product.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Result;
use chrono::{DateTime, NaiveDate};
use engine::LoadedSeries;
use growth::Snapshot;
use places::Place;
use raster::Picture;
use scenes::{CoverOptions, Land, Life, Options, SceneKind, Size, Subject, Theme, Timelapse};
use webp::Encoder;

use crate::pictures::{at_hour, paint, save};
use crate::{groves, sheet, worlds};

pub fn run(folder: &Path) -> Result<()> {
    let demo = Subject { specimen: LoadedSeries::sample().specimen, ..Snapshot::demo().into() };
    let (wide, half, third) = (Size::new(1280, 720)?, Size::new(960, 540)?, Size::new(640, 360)?);
    let scene = |scene, hour, theme, size| {
        let cover = CoverOptions { theme, ..CoverOptions::default() };
        scenes::picture(
            &demo,
            &Options { scene, cover, ..at_hour(hour) },
            size,
            DateTime::UNIX_EPOCH,
        )
    };
    let plain = |kind| scene(kind, 7.0, Theme::default(), wide);
    let covers = [Theme::Minimal, Theme::Romantic].map(|it| scene(SceneKind::Cover, 7.0, it, half));
    let hours = [6.2, 11.0, 18.3, 22.5].map(|hour| paint(&demo, hour, half));
    let cases: Vec<Picture> =
        sheet::special_cases().iter().map(|case| paint(case, 11.0, third)).collect();

    for (name, picture) in [
        ("undergrowth.webp", plain(SceneKind::Undergrowth)),
        ("covers.webp", sheet::tile(&covers, 2)),
        ("forest.webp", plain(SceneKind::Forest)),
        ("creature.webp", plain(SceneKind::Creature)),
        ("tree.webp", paint(&demo, 17.55, Size::new(1920, 1080)?)),
        ("grove.webp", groves::grove(40, 3, Land::Valley, 16.0, Size::new(1920, 1080)?)),
        ("hours.webp", sheet::tile(&hours, 2)),
        ("sites.webp", worlds::twelve_sites(third)),
        ("seasons.webp", worlds::lands_by_seasons(Size::new(480, 270)?)),
        ("species.webp", worlds::species_by_ages(Size::new(270, 290)?)),
        ("skies.webp", worlds::week(Size::new(400, 225)?)),
        ("ages.webp", sheet::ages(Size::new(480, 270)?)),
        ("health.webp", sheet::health(Size::new(640, 360)?, true)),
        ("states.webp", sheet::tile(&cases, 3)),
    ] {
        let webp =
            Encoder::from_rgb(&picture.rgb(), picture.0.width, picture.0.height).encode(90.0);
        save(folder, name, &webp)?;
    }
    let clip = life(&demo)?;
    Ok(engine::save_clip(&clip, &folder.join("life.webp"), |_| ControlFlow::Continue(()))?)
}

/// The demo's time-lapse, as if its dates were known.
fn life(demo: &Subject) -> Result<Timelapse> {
    let today = NaiveDate::from_ymd_opt(2027, 7, 5).expect("a real date");
    let site = &demo.snapshot;
    let life = Life { is_estimated: false, ..Life::steady(&site.identity.site_name, site, today) };
    let options = Options { place: Place::named("London"), ..Options::default() };
    let rate = clip::Format::Webp.frames_a_second();
    Ok(Timelapse::new(demo, &life, &options, Size::new(800, 450)?, 20.0, rate))
}
