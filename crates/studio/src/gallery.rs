//! The pictures in the README and the docs, all painted by the product.

use std::path::Path;

use anyhow::{Result, anyhow};
use chrono::DateTime;
use engine::LoadedSeries;
use growth::Snapshot;
use raster::Picture;
use scenes::{CoverOptions, Options, SceneKind, Season, Size, Stage, Subject, Theme, Viewer};
use webp::{AnimEncoder, AnimFrame, Encoder, WebPConfig};

use crate::pictures::{at_hour, paint, save};
use crate::{sheet, worlds};

const ANIMATION_RATE: u32 = 15;
const ANIMATION_SECONDS: f32 = 10.0;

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
    save(folder, "growing.webp", &animation(demo)?)
}

/// The first seconds of the stream, as a page would play them.
fn animation(subject: Subject) -> Result<Vec<u8>> {
    let (width, height) = (800, 450);
    let stage = Stage::new(
        subject,
        Options {
            frame_rate: ANIMATION_RATE,
            season: Season::Summer,
            ..at_hour(10.5).dated(DateTime::UNIX_EPOCH)
        },
    );
    let mut viewer = Viewer::new(stage, Size::new(width, height)?, DateTime::UNIX_EPOCH);
    let frames: Vec<Vec<u8>> =
        viewer.play(ANIMATION_SECONDS).iter().map(|frame| viewer.paint(frame).rgb()).collect();

    let config = WebPConfig {
        quality: 72.0,
        ..WebPConfig::new().map_err(|()| anyhow!("libwebp did not start"))?
    };
    let mut encoder = AnimEncoder::new(width, height, &config);
    for (frame, index) in frames.iter().zip(0..) {
        encoder.add_frame(AnimFrame::from_rgb(
            frame,
            width,
            height,
            (1000 * index / ANIMATION_RATE) as i32,
        ));
    }
    Ok(encoder
        .try_encode()
        .map_err(|error| anyhow!("cannot encode the animation: {error:?}"))?
        .to_vec())
}
