//! What the Rust side costs by itself.

use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use chrono::{DateTime, TimeDelta, Utc};
use engine::LoadedSeries;
use glam::IVec2;
use growth::{Area, Distribution, Forest, Form, Skeleton};
use paint::Report;
use places::Place;
use scenes::{ForestOptions, Options, SceneKind, Season, Size, Stage, Subject, Viewer};

use crate::figures::{Figures, median};
use crate::pictures::{fullest_oak, paint};
use crate::worlds::{LANDS, SEASONS, SPECIES};

/// Sunset at `PLACE`, when the light changes fastest and every layer is on screen.
const DUSK: &str = "2026-03-20T18:10:00Z";
const PLACE: Place = Place { latitude: 42.0, longitude: 0.0 };

/// Two minutes.
const STEADY_BATCHES: u32 = 600;

pub fn measure() -> Result<Figures> {
    let oak = Subject { specimen: LoadedSeries::sample().specimen, ..fullest_oak()? };
    let room = Forest { distribution: Distribution::Room, ..ForestOptions::default().forest(&oak) };
    let four_k = Size::new(3840, 2160)?;
    let mut figures = vec![
        (
            "classicSkeletonMs".to_owned(),
            median_ms(101, |seed| Skeleton::grow(seed, Form::Classic)),
        ),
        ("oakSkeletonMs".into(), median_ms(101, |seed| Skeleton::grow(seed, Form::Oak))),
        (
            "roomChunkMs".into(),
            median_ms(101, |x| room.trees(Area::chunk(IVec2::new(x as i32, 0)))),
        ),
        ("render4kMs".into(), median_ms(3, |_| paint(&oak, 12.0, four_k).png())),
    ];
    let tree = Stream::measure(&oak, SceneKind::Tree, Season::Summer)?;
    figures.extend([
        ("firstBatchMs".into(), tree.first_batch_ms),
        ("prepareMs".into(), tree.prepare_ms),
        ("oakBytesPerFrame".into(), tree.bytes_per_frame),
        ("blendedMegapixels".into(), tree.blended_megapixels),
    ]);
    let mut worlds = Vec::new();
    for (land, form) in LANDS.into_iter().flat_map(|land| SPECIES.map(|form| (land, form))) {
        for season in SEASONS {
            worlds.push(Stream::measure(
                &Subject { land, form, ..oak.clone() },
                SceneKind::Tree,
                season,
            )?);
        }
    }
    let worst = |figure: fn(&Stream) -> f64| worlds.iter().map(figure).fold(0.0, f64::max);
    figures.extend([
        ("bytesPerFrame".into(), worst(|it| it.bytes_per_frame)),
        ("worstFirstBatchMs".into(), worst(|it| it.first_batch_ms)),
        ("worstPrepareOverOak".into(), worst(|it| it.prepare_ms) / tree.prepare_ms),
        ("worstBlendedOverOak".into(), worst(|it| it.blended_megapixels) / tree.blended_megapixels),
    ]);
    for scene in
        SceneKind::ALL.into_iter().filter(|it| ![SceneKind::Tree, SceneKind::Grove].contains(it))
    {
        let other = Stream::measure(&oak, scene, Season::Summer)?;
        figures.extend([
            (format!("{scene}PrepareOverOak"), other.prepare_ms / tree.prepare_ms),
            (format!("{scene}BytesOverOak"), other.bytes_per_frame / tree.bytes_per_frame),
            (format!("{scene}BlendedOverOak"), other.blended_megapixels / tree.blended_megapixels),
        ]);
    }
    Ok(figures)
}

/// What a scene costs at 1920x1080, for each frame that it asks for.
struct Stream {
    first_batch_ms: f64,
    prepare_ms: f64,
    bytes_per_frame: f64,
    blended_megapixels: f64,
}

impl Stream {
    fn measure(subject: &Subject, scene: SceneKind, season: Season) -> Result<Self> {
        let dusk: DateTime<Utc> = DUSK.parse()?;
        let stage = || {
            Stage::new(
                subject.clone(),
                Options { scene, season, place: Some(PLACE), ..Options::default() },
            )
        };
        let report = Report { width: 1920, height: 1080, ..Report::default() };
        // A cover and a creature have frames only while they grow. The others are measured once grown.
        let (skipped, batches) = match scene {
            SceneKind::Cover => (1, 38),
            SceneKind::Creature => (1, 200),
            _ => (40, STEADY_BATCHES),
        };

        let mut viewer = Viewer::new(stage(), Size::new(report.width, report.height)?, dusk);
        (0..skipped).for_each(|_| drop(viewer.pull()));
        viewer.bytes = 0;
        let (mut frames, mut blended) = (0.0, 0.0_f32);
        for batch in (0..batches).map(|_| viewer.pull()) {
            frames += batch.frames.len() as f64;
            blended = blended.max(batch.frames[0].blended_pixels());
        }

        // Straight from the stage, so that decoding is not counted. A batch's cursor is its number.
        let mut timed = stage();
        let mut pull = |cursor: u32| {
            black_box(timed.pull(
                &Report { cursor, ..report },
                dusk + TimeDelta::milliseconds(200) * cursor as i32,
            ));
        };
        (0..skipped).for_each(&mut pull);
        Ok(Self {
            prepare_ms: median_ms(1, |_| (skipped..skipped + batches).for_each(&mut pull)) / frames,
            first_batch_ms: median_ms(3, |_| stage().pull(&report, dusk)),
            bytes_per_frame: viewer.bytes as f64 / frames,
            blended_megapixels: f64::from(blended) / 1e6,
        })
    }
}

fn median_ms<T>(runs: u32, mut work: impl FnMut(u32) -> T) -> f64 {
    let time = |run| {
        let start = Instant::now();
        black_box(work(run));
        1000.0 * start.elapsed().as_secs_f64()
    };
    median((0..runs).map(time))
}
