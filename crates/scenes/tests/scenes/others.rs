//! Undergrowth, cover trees and the forest, through the stream.

use super::*;
use chrono::TimeDelta;
use growth::Post;

fn viewer(options: Options) -> Viewer {
    Viewer::new(Stage::new(oak(), options), small(), NOW)
}

fn fresh_picture(stage: &mut Stage, width: u32, height: u32) -> Picture {
    first_picture(&first_batch(stage, sized(width, height)))
}

fn garden(change: impl FnOnce(&mut UndergrowthOptions)) -> Options {
    let mut options = showing(SceneKind::Undergrowth);
    (options.undergrowth.pace, options.undergrowth.readout) = (1.0, false);
    change(&mut options.undergrowth);
    options
}

fn ink(picture: &Picture) -> f32 {
    // By brightness, since thin stems blur in a small picture. A stem is about 80 above the soil.
    picture.0.pixels.iter().map(|pixel| f32::from(pixel[1].saturating_sub(0x10))).sum::<f32>()
        / 80.0
        / picture.0.pixels.len() as f32
}

#[test]
fn no_scene_costs_more_a_frame_than_the_fullest_oak() {
    let cost =
        |scene| cost(oak(), showing(scene), if scene == SceneKind::Cover { 0.2 } else { 7.0 }, 8.0);
    // The tree's cost follows the day's clouds.
    let on_day =
        |day| Options { date: Some(NOW.date_naive() + chrono::Days::new(day)), ..at(11.0) };
    let week = (4..11).map(|day| super::cost(oak(), on_day(day), 7.0, 1.0));
    let oak = week.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    for scene in &SceneKind::ALL[1..] {
        let cost = cost(*scene);
        assert!(cost.0 <= oak.0 && cost.1 <= oak.1, "{scene}: {cost:?} against {oak:?}");
    }
}

#[test]
fn every_scene_has_a_still_for_any_surface() {
    for scene in SceneKind::ALL {
        for (width, height) in [(1, 1), (7, 900), (2500, 5), (333, 517)] {
            let still = || picture(&oak(), &showing(scene), Size::new(width, height).unwrap(), NOW);
            assert!(
                still().0.pixels.iter().all(|pixel| pixel[3] == 255),
                "{scene} at {width}x{height}"
            );
            assert!(still() == still());
        }
    }
}

#[test]
fn ink_survives_a_lost_context_a_resize_another_scene_and_a_restart() {
    let mut viewer = viewer(garden(|_| {}));
    let first = picture_after(&mut viewer, 0.2);
    let grown = picture_after(&mut viewer, 20.0);
    assert!(ink(&first) > 0.08 && changed(&first, &grown) > 0.02);

    let mut stage = viewer.stage;
    assert!(changed(&grown, &fresh_picture(&mut stage, 640, 360)) < 0.003);
    let wider = fresh_picture(&mut stage, 800, 400);
    let mut corner = Picture(paint::Image::clear(640, 360));
    corner.0.paste(&wider.0, Default::default());
    assert!(changed(&grown, &corner) < 0.005);

    stage.wanted.options = showing(SceneKind::Cover);
    fresh_picture(&mut stage, 320, 200);
    let mut restarted = Stage::new(oak(), garden(|_| {}));
    let png = stage.saved_garden().unwrap().to_png();
    restarted.load_garden_with(move || SavedGarden::from_png(&png));
    assert!(changed(&grown, &fresh_picture(&mut restarted, 640, 360)) < 0.008);
}

#[test]
fn a_garden_that_shrinks_and_grows_again_has_lost_nothing() {
    let mut viewer = viewer(garden(|_| {}));
    let whole = picture_after(&mut viewer, 0.2);
    fresh_picture(&mut viewer.stage, 320, 180);
    let png = viewer.stage.saved_garden().unwrap().to_png();
    let mut restarted = Stage::new(oak(), garden(|_| {}));
    restarted.load_garden_with(move || SavedGarden::from_png(&png));
    assert!(changed(&whole, &fresh_picture(&mut restarted, 640, 360)) < 0.008);
}

#[test]
fn a_damaged_garden_is_no_garden() {
    let mut viewer = viewer(garden(|garden| garden.steps = 50));
    let other_png = picture_after(&mut viewer, 0.2).png();
    let png = viewer.stage.saved_garden().unwrap().to_png();
    assert!(
        [&png[..png.len() / 2], &other_png, b""]
            .iter()
            .all(|bytes| SavedGarden::from_png(bytes).is_none())
    );
}

#[test]
fn a_garden_renews_itself_before_it_turns_to_mud_and_holds_no_more_over_time() {
    let mut viewer =
        Viewer::new(Stage::new(oak(), garden(|_| {})), Size::new(320, 180).unwrap(), NOW);
    let (inks, held): (Vec<f32>, Vec<usize>) =
        (0..22).map(|_| (ink(&picture_after(&mut viewer, 10.0)), viewer.held())).unzip();
    assert!(
        inks.iter().all(|&ink| ink < 0.5) && inks.windows(2).any(|pair| pair[1] < pair[0] - 0.1),
        "{inks:?}"
    );
    assert!(held.iter().all(|&held| held < 30), "{held:?}");
}

#[test]
fn only_a_moving_pointer_bends_the_garden() {
    let grown = |pointer: fn(f32) -> Option<[f32; 2]>| {
        let mut viewer = viewer(garden(|_| {}));
        for batch in 0..20 {
            viewer.pull();
            viewer.stage.point(pointer(batch as f32));
        }
        picture_after(&mut viewer, 0.2)
    };
    assert!(grown(|_| None) == grown(|_| Some([0.2, 0.3])));
    assert!(grown(|_| None) != grown(|batch| Some([batch / 20.0, 0.5])));
}

#[test]
fn a_cover_grows_in_rests_and_gives_way_to_the_next() {
    let mut viewer = viewer(showing(SceneKind::Cover));
    let frames = viewer.play(60.0);
    let first = viewer.paint(frames.last().unwrap());
    assert!(
        (238..=248).contains(&frames.len()) && changed(&viewer.paint(&frames[90]), &first) > 0.03
    );
    assert!(first == picture(&oak(), &showing(SceneKind::Cover), small(), NOW));

    let batch = viewer.pull();
    let Rest::For(delay) = batch.rest else { panic!("{:?}", batch.rest) };
    assert!(batch.frames.len() == 1 && delay.as_secs() > 160);
    viewer.now += TimeDelta::from_std(delay).unwrap();
    assert!(changed(&first, &picture_after(&mut viewer, 60.0)) > 0.03);
}

#[test]
fn a_typed_title_rests_for_good_and_a_new_theme_does_not_regrow_it() {
    let themed = |theme| Options {
        cover: CoverOptions { title: Some("Fern".into()), theme, ..CoverOptions::default() },
        ..showing(SceneKind::Cover)
    };
    let mut viewer = viewer(themed(Theme::Minimal));
    viewer.play(60.0);
    assert_eq!(viewer.pull().rest, Rest::UntilWoken);
    viewer.stage.wanted.options = themed(Theme::Romantic);
    let fade = viewer.play(60.0);
    let romantic = viewer.paint(fade.last().unwrap());
    assert!(fade.len() < 60 && romantic == picture(&oak(), &themed(Theme::Romantic), small(), NOW));
    // Above the crown there is only the glow, in its flat tones.
    let tones: std::collections::BTreeSet<_> = romantic.0.pixels[..640 * 30].iter().collect();
    assert!((2..=3).contains(&tones.len()));
}

#[test]
fn a_title_stays_text_in_an_svg() {
    let title = "</text><script>alert(1)</script> &amp; \u{0}\u{FFFF} \"森\"";
    let posts =
        Posts { byline: "<b>".into(), list: vec![Post { title: title.into(), ..Post::default() }] };
    let options = Options {
        cover: CoverOptions { theme: Theme::Romantic, ..CoverOptions::default() },
        ..showing(SceneKind::Cover)
    };
    let subject = Subject { posts, ..oak() };
    let svg = cover_svg(&subject, &options, small());
    let document = roxmltree::Document::parse(&svg).unwrap();
    let all = |tag| document.descendants().filter(move |node| node.has_tag_name(tag));
    let words: String =
        all("text").flat_map(|node| node.text().unwrap().split_whitespace()).collect();
    assert_eq!(words, "</text><script>alert(1)</script>&amp;\"森\"<b>");
    let grown = inspected(&subject, &options);
    assert_eq!(all("line").count(), grown["lines"].as_array().unwrap().len());
    for property in ["fill", "stroke"] {
        let colours: Vec<_> = (document.descendants())
            .filter_map(|node| Some((node.attribute(property)?, node.attribute("style"))))
            .filter(|(colour, _)| colour.starts_with('#'))
            .collect();
        assert!(!colours.is_empty(), "a program that knows no variables needs plain colours");
        for (colour, style) in colours {
            let variable = style.unwrap().split(';').find(|it| it.starts_with(property)).unwrap();
            assert!(variable.contains("var(--cover-") && variable.contains(colour), "{variable}");
        }
    }
}

#[test]
fn the_forest_drifts_for_an_hour_without_holding_more() {
    let mut viewer = Viewer::new(
        Stage::new(oak(), Options { frame_rate: 1, ..showing(SceneKind::Forest) }),
        Size::new(320, 180).unwrap(),
        NOW,
    );
    let (mut before, held) = (picture_after(&mut viewer, 1.0), viewer.held());
    for _ in 0..12 {
        let after = picture_after(&mut viewer, 300.0);
        assert!(
            after.0.pixels.iter().all(|pixel| pixel[3] == 255) && changed(&before, &after) > 0.05
        );
        assert!(viewer.held() <= held + 18);
        before = after;
    }
}

#[test]
fn burned_ground_can_be_told_from_grass() {
    let green_share = |burned_share| {
        let options = Options {
            forest: ForestOptions { burned_share, ..ForestOptions::default() },
            ..showing(SceneKind::Forest)
        };
        let floor = picture(&oak(), &options, small(), NOW).0.pixels.split_off(640 * 352);
        floor.iter().filter(|pixel| pixel[1] > pixel[0]).count() as f32 / floor.len() as f32
    };
    assert!(green_share(0.0) > 0.9 && green_share(1.0) < 0.15);
}
