//! Sixty days of each scene, in long strides with a close look now and then.

use std::sync::Arc;

use chrono::{DateTime, TimeDelta};
use glam::UVec2;
use growth::{Form, Row, Series, Snapshot};
use paint::{Batch, Decoder, Encoder, Rest};
use places::Place;
use raster::Painter;

use crate::calendar::Day;
use crate::scene::{Scene, SceneKey};
use crate::sky::Heavens;
use crate::{Options, SceneKind, Specimen, Subject};

const SIZE: UVec2 = UVec2::new(240, 135);
/// It shares no factor with 24, so every hour of the day has its turn.
const STRIDE_HOURS: i64 = 17;
const FRAME_SECONDS: f32 = 1.0 / 30.0;

fn subject() -> Subject {
    let row = |day: i64| Row {
        time_ms: day * 86_400_000,
        direction: None,
        energy: (day * day % 17) as f64,
        mass: 1.0,
        colour: day as f64,
    };
    let series = Arc::new(Series::whole((0..200).map(row).collect()));
    let specimen = Specimen { series, alive: true, ..Specimen::default() };
    Subject { specimen, ..Subject::new(Snapshot::demo(), Form::Oak) }
}

/// How much each frame of a second differs from the one before.
fn motion(scene: &mut dyn Scene) -> Vec<u32> {
    let mut painter = Painter::default();
    let mut next = |_| {
        scene.step(FRAME_SECONDS);
        painter.paint(&scene.draw(), SIZE).rgb()
    };
    let film: Vec<_> = (0..30).map(&mut next).collect();
    let change = |pair: &[Vec<u8>]| {
        pair[0].iter().zip(&pair[1]).map(|(a, b)| u32::from(a.abs_diff(*b))).sum()
    };
    film.windows(2).map(change).collect()
}

#[test]
fn after_sixty_days_nothing_has_piled_up_and_the_tree_moves_smoothly() {
    for kind in SceneKind::ALL {
        let options = Options { scene: kind, place: Place::named("Madrid"), ..Options::default() };
        let mut subject = subject();
        let (key, day) = (SceneKey::new(&options, SIZE), Day::of(&options, DateTime::UNIX_EPOCH));
        let mut scene = (kind.row().build)(&subject, &options, key, day, None);
        let (mut encoder, mut decoder, mut held) =
            (Encoder::default(), Decoder::default(), Vec::new());
        for hour in (0..60 * 24).step_by(STRIDE_HOURS as usize) {
            subject.snapshot.total_comments += 1;
            let now = DateTime::UNIX_EPOCH + TimeDelta::hours(hour + 12);
            scene.turn_to(Day::of(&options, now));
            if let Some(work) = scene.slow_work(&subject, &options) {
                scene.install(work());
            }
            scene.show(&subject, &options);
            // A garden cannot skip steps, but starts from nothing each time that it is full.
            scene.step(if kind == SceneKind::Undergrowth {
                20.0
            } else {
                3600.0 * STRIDE_HOURS as f32
            });
            scene.prepare(&Heavens::of(&options, now));
            let batch = Batch {
                size: SIZE,
                interval_ms: 1.0,
                frames: vec![scene.draw()],
                rest: Rest::None,
            };
            decoder.decode(&encoder.encode(&batch, decoder.cursor())).unwrap();
            held.push(decoder.held());
        }
        let (early, late) = held.split_at(held.len() / 4);
        assert!(
            late.iter().max() <= early.iter().max().map(|most| most + 12).as_ref(),
            "{kind}: {held:?}"
        );

        if kind == SceneKind::Tree {
            // A clock of single precision would by now move in half seconds.
            let changes = motion(scene.as_mut());
            let is_even = |pair: &[u32]| pair[0] > 0 && pair[0].abs_diff(pair[1]) < pair[0] / 2;
            assert!(changes.windows(2).all(is_even), "{changes:?}");
        }
    }
}
