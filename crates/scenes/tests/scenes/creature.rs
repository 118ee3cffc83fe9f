//! The data creature and its player, through the stream.

use std::sync::Arc;

use super::*;
use chrono::TimeDelta;
use growth::{Random, Row, Series};

/// It takes 400 steps, and so 40 seconds.
const ROWS: usize = 200;

fn rows(count: usize) -> Vec<Row> {
    let mut random = Random::new(5);
    let row = |day: usize| Row {
        time_ms: day as i64 * 86_400_000,
        direction: Some(360.0 * random.unit()),
        energy: random.unit().powi(3),
        mass: random.unit(),
        colour: (day as f64 / 20.0).sin(),
    };
    (0..count).map(row).collect()
}

fn fed(series: Series, alive: bool) -> Subject {
    let specimen =
        Specimen { series: Arc::new(series), title: "Fern".into(), alive, ..Specimen::default() };
    Subject { specimen, ..oak() }
}

pub fn dead() -> Subject {
    fed(Series::whole(rows(ROWS)), false)
}

fn playing() -> Options {
    showing(SceneKind::Creature)
}

fn steered(held: bool, seek: Option<(u32, f32)>) -> Options {
    Options { transport: Transport { held, seek }, ..playing() }
}

fn viewer(subject: Subject) -> Viewer {
    Viewer::new(Stage::new(subject, playing()), small(), NOW)
}

fn print(subject: &Subject) -> Picture {
    picture(subject, &playing(), small(), NOW)
}

/// The share of pixels that stand out from the ground.
fn lit(picture: &Picture) -> f32 {
    changed(picture, &print(&oak()))
}

#[test]
fn seeking_equals_playing() {
    let mut played = viewer(dead());
    let mut sought = viewer(dead());
    picture_after(&mut sought, 30.0);
    for (serial, share) in [(1, 0.25), (2, 0.5)] {
        played.stage.wanted.options = playing();
        played.play(10.0);
        played.stage.wanted.options = steered(true, None);
        sought.stage.wanted.options = steered(true, Some((serial, share)));
        let picture = picture_after(&mut played, 0.2);
        assert!(lit(&picture) > 0.02 && picture == picture_after(&mut sought, 0.2));
    }
    sought.stage.wanted.options = steered(true, Some((3, 1.0)));
    assert!(picture_after(&mut sought, 0.2) == print(&dead()));
}

#[test]
fn a_held_player_rests_and_a_seek_is_served_once() {
    let mut viewer = viewer(dead());
    viewer.stage.wanted.options = steered(false, Some((1, 0.1)));
    viewer.play(10.0);
    viewer.stage.wanted.options = steered(true, Some((1, 0.1)));
    let held = picture_after(&mut viewer, 0.2);
    viewer.now += TimeDelta::hours(1);
    assert!(viewer.pull().rest == Rest::UntilWoken && held == picture_after(&mut viewer, 0.2));
    viewer.stage.wanted.options = steered(true, Some((2, 0.1)));
    assert!(lit(&picture_after(&mut viewer, 0.2)) < lit(&held) / 2.0);
}

#[test]
fn it_grows_holds_its_print_for_five_minutes_and_replays() {
    let mut viewer = viewer(dead());
    let mut held = Vec::new();
    for _ in 0..3 {
        let frames = viewer.play(100.0);
        let [early, last] = [60, frames.len() - 1].map(|index| viewer.paint(&frames[index]));
        assert!((870..=910).contains(&frames.len()), "{}", frames.len());
        assert!(lit(&early) < 0.05 && lit(&last) > 0.25 && distance(&last, &print(&dead())) < 0.05);

        let batch = viewer.pull();
        let Rest::For(delay) = batch.rest else { panic!("{:?}", batch.rest) };
        assert!(batch.frames.len() == 1 && (299..=300).contains(&delay.as_secs()));
        held.push(viewer.held());
        viewer.now += TimeDelta::from_std(delay).unwrap();
    }
    assert_eq!(held, [held[0]; 3]);
}

#[test]
fn speed_scales_the_growth_and_any_number_is_safe() {
    let frames = |speed| {
        let options = Options { creature: CreatureOptions { speed, label: true }, ..playing() };
        let mut viewer = Viewer::new(Stage::new(dead(), options), small(), NOW);
        (viewer.play(20.0).len(), viewer.stage.last_run().is_none())
    };
    assert_eq!(frames(40.0), (220, true));
    assert!(frames(f32::INFINITY).1 && !frames(f32::NAN).1 && !frames(-1.0).1);
}

#[test]
fn only_the_dead_have_withered_dots() {
    let dots = |alive| {
        let subject = fed(Series::whole(rows(ROWS)), alive);
        let print = picture(&subject, &playing(), Size::new(1280, 720).unwrap(), NOW);
        print.0.pixels.iter().filter(|pixel| **pixel == [0xa0, 0x82, 0x62, 255]).count()
    };
    assert!(dots(false) > 50 && dots(true) < 5);
}

#[test]
fn new_rows_revive_it_where_it_stood_and_other_data_regrows_it() {
    let mut viewer = viewer(dead());
    let before = picture_after(&mut viewer, 100.0);
    let revived = fed(Series { rows: rows(ROWS + 10), stem: ROWS }, true);
    viewer.stage.wanted.subject = revived.clone();
    assert!(lit(&picture_after(&mut viewer, 2.0)) > 0.9 * lit(&before));
    assert!(viewer.stage.last_run().is_some());
    let after = picture_after(&mut viewer, 6.0);
    assert!(viewer.stage.last_run().is_none() && distance(&after, &print(&revived)) < 0.05);
    assert!(changed(&before, &after) > 0.01);

    viewer.stage.wanted.subject = fed(Series::whole(rows(ROWS + 10)), true);
    assert!(lit(&picture_after(&mut viewer, 2.0)) < 0.05);
}

#[test]
fn a_new_label_does_not_regrow_it() {
    let (mut viewer, mut subject) = (viewer(dead()), dead());
    viewer.play(100.0);
    subject.specimen.offline = true;
    viewer.stage.wanted.subject = subject.clone();
    assert!(
        picture_after(&mut viewer, 2.0) == print(&subject) && viewer.stage.last_run().is_none()
    );
}

#[test]
fn the_credit_stays_when_the_label_is_off() {
    let foot = |subject: &Subject, label| {
        let options = Options { creature: CreatureOptions { speed: 10.0, label }, ..playing() };
        picture(subject, &options, small(), NOW).0.pixels.split_off(640 * 323)
    };
    let mut credited = dead();
    credited.specimen.credit = Some("Weather data by Open-Meteo.com".into());
    let bare = foot(&oak(), true);
    assert!(foot(&dead(), false) == bare && foot(&dead(), true) != bare);
    assert!(foot(&credited, false) != bare);
}

#[test]
fn an_empty_series_shows_its_notice_and_rests_for_good() {
    let noticed = |mut subject: Subject| {
        subject.specimen.notice = Some("The file has no column of dates.".into());
        subject
    };
    assert!((0.0001..0.01).contains(&lit(&print(&noticed(oak())))));
    assert!(print(&noticed(dead())) == print(&dead()));
    assert_eq!(viewer(noticed(oak())).pull().rest, Rest::UntilWoken);
}

#[test]
fn odd_data_has_a_print_on_any_surface() {
    let extreme =
        |time_ms, energy| Row { time_ms, direction: None, energy, mass: 0.0, colour: 0.0 };
    let all = [rows(1), vec![extreme(i64::MIN, -1e308), extreme(i64::MAX, 1e308)]];
    for rows in all {
        let mut subject = fed(Series::whole(rows), false);
        subject.specimen.title = "森 ".repeat(500);
        for (width, height) in [(1, 1), (7, 900), (2500, 5), (333, 517)] {
            let print = picture(&subject, &playing(), Size::new(width, height).unwrap(), NOW);
            assert!(print.0.pixels.iter().all(|pixel| pixel[3] == 255));
        }
        assert!(lit(&print(&subject)) > 0.2);
    }
}

#[test]
fn growing_costs_less_a_frame_than_the_fullest_oak() {
    let oak = cost(oak(), at(11.0), 7.0, 8.0);
    for count in [5, ROWS, 1300] {
        let cost = cost(fed(Series::whole(rows(count)), true), playing(), 0.0, 200.0);
        assert!(cost.0 <= oak.0 && cost.1 <= oak.1, "{count} rows: {cost:?} against {oak:?}");
    }
}

#[test]
fn inspect_gives_the_steps_and_the_state() {
    let grown = inspected(&dead(), &playing());
    assert!(grown["rows"] == 200 && grown["steps"] == 400 && grown["alive"] == false, "{grown}");
}
