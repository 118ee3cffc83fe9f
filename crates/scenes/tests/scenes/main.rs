//! Scenes, seen through the bytes that a page would be sent.

mod card;
mod creature;
mod grove;
mod health;
mod life;
mod marks;
mod others;
mod pictures;
mod stage;
mod timelapse;
mod world;

use chrono::{DateTime, Utc};
use growth::{Area, Form, Snapshot};
use living_tree_scenes::*;
use paint::{Batch, Decoder, Frame, Report, Rest};
use places::Place;
use raster::{Painter, Picture};
use strum::VariantArray;

const NOW: DateTime<Utc> = DateTime::UNIX_EPOCH;

fn oak() -> Subject {
    let json = include_str!("../../../../tests/fixtures/snapshots/oak.json");
    Subject::new(serde_json::from_str(json).unwrap(), Form::Oak)
}

fn oak_with(change: impl FnOnce(&mut Snapshot)) -> Subject {
    let mut subject = oak();
    change(&mut subject.snapshot);
    subject
}

/// The day of a timeless picture, so that a stage shows the same.
fn at(hour: f64) -> Options {
    let (date, place) = ("2026-03-28".parse().ok(), Place::named("42,0"));
    Options { hour: Some(hour), season: Season::Summer, date, place, ..Options::default() }
}

fn showing(scene: SceneKind) -> Options {
    Options { scene, ..at(11.0) }
}

/// The bytes and the most blended pixels of a frame at 1920x1080, once `skipped` seconds are over.
fn cost(subject: Subject, options: Options, skipped: f32, seconds: f32) -> (usize, f32) {
    let mut viewer = Viewer::new(Stage::new(subject, options), Size::new(1920, 1080).unwrap(), NOW);
    viewer.play(skipped);
    viewer.bytes = 0;
    let frames = viewer.play(seconds);
    (
        viewer.bytes / frames.len(),
        frames.iter().step_by(7).map(Frame::blended_pixels).fold(0.0, f32::max),
    )
}

/// What a page that holds nothing is sent.
fn first_batch(stage: &mut Stage, report: Report) -> Batch {
    Decoder::default().decode(&stage.pull(&report, NOW)).unwrap()
}

fn first_picture(batch: &Batch) -> Picture {
    Painter::default().paint(&batch.frames[0], batch.size)
}

fn sized(width: u32, height: u32) -> Report {
    Report { width, height, ..Report::default() }
}

fn inspected(subject: &Subject, options: &Options) -> serde_json::Value {
    inspect(subject, options, Area::chunk(Default::default()))
}

fn small() -> Size {
    Size::new(640, 360).unwrap()
}

/// The share of pixels that plainly differ.
fn changed(a: &Picture, b: &Picture) -> f32 {
    let differs =
        |(a, b): &(&[u8; 4], &[u8; 4])| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 24);
    a.0.pixels.iter().zip(&b.0.pixels).filter(differs).count() as f32 / a.0.pixels.len() as f32
}

/// The mean difference of a channel, in 8-bit steps.
fn distance(a: &Picture, b: &Picture) -> f32 {
    let (a, b) = (a.rgb(), b.rgb());
    a.iter().zip(&b).map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>() as f32 / a.len() as f32
}

/// The first step of a film that stands out from those around it, as a pop or a jump does.
fn pop(steps: &[f32]) -> Option<(usize, &[f32])> {
    let is_pop = |around: &[f32]| around[1] > 1.6 * around[0].max(around[2]) + 0.002;
    steps.windows(3).enumerate().find(|(_, around)| is_pop(around))
}

fn picture_after(viewer: &mut Viewer, seconds: f32) -> Picture {
    let frames = viewer.play(seconds);
    viewer.paint(frames.last().unwrap())
}
