//! The stream of frames, decoded from its bytes.

use super::*;
use paint::Geometry;

fn viewer(subject: Subject) -> Viewer {
    Viewer::new(Stage::new(subject, at(11.0)), small(), NOW)
}

fn grown(subject: Subject) -> Viewer {
    let mut viewer = viewer(subject);
    viewer.play(7.0);
    viewer
}

/// Every batch or so, for this long.
fn film(viewer: &mut Viewer, seconds: f32) -> Vec<Picture> {
    viewer.play(seconds).iter().step_by(6).map(|frame| viewer.paint(frame)).collect()
}

/// The first batch for which `is_there` holds, while another thread gets time to build.
#[track_caller]
fn pull_until(viewer: &mut Viewer, mut is_there: impl FnMut(&mut Viewer, &Batch) -> bool) -> Batch {
    for _ in 0..3000 {
        let batch = viewer.pull();
        if is_there(viewer, &batch) {
            return batch;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    panic!("it was never built");
}

/// Pixels where the crown of a grown tree is.
fn leaf_pixels(picture: &Picture) -> usize {
    picture.0.pixels[..640 * 200]
        .iter()
        .filter(|[_, green, blue, _]| green.saturating_sub(12) > *blue)
        .count()
}

#[test]
fn a_tree_grows_in_over_three_to_six_seconds_and_a_vigorous_one_sooner() {
    let seconds_to_grow = |subject| {
        let leaves: Vec<usize> = film(&mut viewer(subject), 7.0).iter().map(leaf_pixels).collect();
        assert!(leaves[0] < leaves[30] / 50);
        0.2 * leaves.iter().position(|&count| count > leaves[30] * 98 / 100).unwrap() as f32
    };
    let dormant = oak_with(|site| {
        (site.total_posts, site.total_comments, site.traffic, site.active_users) = (20, 0, 0, 0)
    });
    let (vigorous, dormant) = (seconds_to_grow(oak()), seconds_to_grow(dormant));
    assert!(
        2.5 < vigorous && vigorous + 1.5 < dormant && dormant <= 6.0,
        "{vigorous} and {dormant}"
    );
}

#[test]
fn every_form_grows_in_without_a_pop_and_ends_as_its_own_picture() {
    for &form in Form::VARIANTS {
        let (subject, size) = (Subject { form, ..oak() }, Size::new(240, 135).unwrap());
        let mut viewer = Viewer::new(Stage::new(subject.clone(), at(11.0)), size, NOW);
        let film: Vec<Picture> = viewer.play(4.4).iter().map(|it| viewer.paint(it)).collect();
        let steps: Vec<f32> = film.windows(2).map(|it| changed(&it[0], &it[1])).collect();
        assert_eq!(pop(&steps), None, "{form}");

        let mut stage = Stage::new(subject, at(11.0));
        stage.skip_growing_in();
        let mut twin = Viewer::new(stage, size, NOW);
        twin.play(4.4);
        assert!(picture_after(&mut viewer, 1.0) == picture_after(&mut twin, 1.0), "{form}");
    }
}

#[test]
fn growing_in_keeps_to_its_bytes_and_leaves_nothing_behind() {
    let [mut growing, mut grown] = [false, true].map(|skips| {
        let mut stage = Stage::new(oak(), at(11.0));
        if skips {
            stage.skip_growing_in();
        }
        Viewer::new(stage, Size::new(1920, 1080).unwrap(), NOW)
    });
    for viewer in [&mut growing, &mut grown] {
        viewer.pull();
    }
    assert!(growing.bytes <= grown.bytes, "{} bytes before the first frame", growing.bytes);
    for viewer in [&mut growing, &mut grown] {
        viewer.play(6.0);
    }
    assert!(growing.bytes - grown.bytes < 20_000_000, "{}", growing.bytes - grown.bytes);
    assert_eq!(growing.held(), grown.held());
}

#[test]
fn the_fullest_oak_keeps_to_its_budgets_through_dusk() {
    let options = Options { place: Place::named("Madrid"), ..Options::default() };
    let dusk = "2026-03-20T18:35:00Z".parse().unwrap();
    let mut viewer = Viewer::new(Stage::new(oak(), options), Size::new(1920, 1080).unwrap(), dusk);
    viewer.play(7.0);
    viewer.bytes = 0;
    let frames = viewer.play(60.0);
    assert!(viewer.bytes / frames.len() <= 32_000, "{} bytes a frame", viewer.bytes / frames.len());
    let blended = frames.iter().step_by(90).map(Frame::blended_pixels).fold(0.0, f32::max);
    assert!(blended < 4.2e6, "{blended} pixels");
}

#[test]
fn the_crown_sways_and_the_trunk_is_still() {
    let mut viewer = grown(oak_with(|site| (site.total_pages, site.total_tags) = (0, 0)));
    let (before, after) = (picture_after(&mut viewer, 0.2), picture_after(&mut viewer, 1.4));
    assert!(changed(&before, &after) > 0.01);
    assert!([0.625, 0.3].map(|x| viewer.stage.hit([x, 0.82])) == [Some(Target::Trunk), None]);
    assert!((396..404).all(|x| before.0.pixel(x, 298) == after.0.pixel(x, 298)));
}

#[test]
fn more_traffic_is_more_wind() {
    let motion = |traffic| {
        let film = film(&mut grown(oak_with(|site| site.traffic = traffic)), 4.0);
        film.windows(2).map(|pair| distance(&pair[0], &pair[1])).sum::<f32>()
    };
    assert!(motion(1_000_000) > 1.5 * motion(0));
}

#[test]
fn calm_air_takes_fewer_frames_until_there_is_news() {
    let calm = |posts| oak_with(|site| (site.traffic, site.total_posts) = (0, posts));
    let rate = |viewer: &mut Viewer| (1000.0 / viewer.pull().interval_ms).round();
    let mut viewer = grown(calm(500));
    assert_eq!((rate(&mut grown(oak())), rate(&mut viewer)), (30.0, 20.0));
    viewer.stage.wanted.subject = calm(501);
    assert_eq!(rate(&mut viewer), 30.0);
    viewer.play(8.0);
    assert_eq!(rate(&mut viewer), 20.0);
}

#[test]
fn news_shows_though_no_budget_moves_and_disturbs_nothing_else() {
    let busy = |posts, comments| {
        oak_with(|site| (site.total_posts, site.total_comments) = (posts, comments))
    };
    let quiet = picture_after(&mut grown(busy(900_000, 900_000)), 2.4);
    for (posts, comments) in [(900_001, 900_000), (900_000, 900_001)] {
        let mut viewer = grown(busy(900_000, 900_000));
        viewer.stage.wanted.subject = busy(posts, comments);
        let share = changed(&quiet, &picture_after(&mut viewer, 2.4));
        assert!((0.001..0.012).contains(&share), "{share}");
    }
}

#[test]
fn more_posts_move_no_leaf() {
    let places = |posts| {
        let frame = grown(oak_with(|site| site.total_posts = posts)).play(0.2).remove(0);
        let sprites = frame.draws.into_iter().flat_map(|draw| match &*draw.geometry {
            Geometry::Sprites(sprites) => sprites.clone(),
            Geometry::Mesh(_) => Vec::new(),
        });
        // The large sprays in the upper half, which is all crown.
        sprites.filter(|sprite| sprite.at[1] < 200.0 && sprite.region[2] > 24).collect::<Vec<_>>()
    };
    let (before, after) = (places(20), places(21));
    let kept = before.iter().filter(|sprite| after.contains(sprite)).count();
    // A few may now be hidden behind the new ones.
    assert!(before.len() > 60 && kept * 100 > before.len() * 93, "{kept} of {}", before.len());
}

#[test]
fn a_pause_sends_no_frames_and_keeps_the_news() {
    let more = oak_with(|site| site.total_posts += 1);
    let (mut paused, mut watched) = (grown(oak()), grown(oak()));
    paused.stage.wanted.is_paused = true;
    paused.stage.wanted.subject = more.clone();
    for _ in 0..3 {
        let batch = paused.pull();
        assert_eq!((batch.frames.len(), batch.rest), (0, Rest::UntilWoken));
    }
    paused.stage.wanted.is_paused = false;
    watched.stage.wanted.subject = more;
    assert!(picture_after(&mut paused, 2.0) == picture_after(&mut watched, 2.0));
}

#[test]
fn a_warm_up_changes_no_frame_even_if_it_guessed_wrong() {
    let first_batch = |guess: Option<Size>, paused| {
        let mut stage = Stage::new(oak(), at(12.0));
        guess.into_iter().for_each(|size| stage.warm_up(size, NOW));
        stage.wanted.is_paused = paused;
        let mut viewer = Viewer::new(stage, small(), NOW);
        let frames = viewer.pull().frames;
        viewer.paint(&frames[0])
    };
    let (growing, finished) = (first_batch(None, false), first_batch(None, true));
    assert!(changed(&growing, &finished) > 0.05);
    assert!(first_batch(Some(small()), false) == growing);
    assert!(first_batch(Size::new(641, 360).ok(), false) == growing);
    assert!(first_batch(Some(small()), true) == finished);
}

#[test]
fn health_and_weather_ease_in() {
    let sick = oak_with(|site| site.seo_health = 0.1);
    for subject in [
        sick,
        Subject { weather: Weather::Rain, ..oak() },
        Subject { weather: Weather::Mist, ..oak() },
    ] {
        let mut viewer = grown(oak());
        let first = picture_after(&mut viewer, 0.2);
        viewer.stage.wanted.subject = subject;
        let film = film(&mut viewer, 6.0);
        let whole = distance(&first, &film[film.len() - 1]);
        let steps = [&first].into_iter().chain(&film).zip(&film).map(|(a, b)| distance(a, b));
        assert!(whole > 8.0 && steps.fold(0.0, f32::max) < whole / 4.0, "{whole}");
    }
}

#[test]
fn another_site_cross_fades_in_and_the_old_one_is_freed() {
    let other = oak_with(|site| site.identity.site_name = "Another".into());
    let mut viewer = grown(oak());
    let (full, held) = (leaf_pixels(&picture_after(&mut viewer, 0.2)), viewer.held());
    viewer.stage.wanted.subject = other;
    // It is built on another thread while the old one plays on.
    let fade = pull_until(&mut viewer, |viewer, _| viewer.held() > held * 3 / 2).frames;
    assert!(leaf_pixels(&viewer.paint(&fade[0])) > full * 9 / 10);
    assert!(leaf_pixels(&picture_after(&mut viewer, 1.0)) < full / 2);
    assert!(leaf_pixels(&picture_after(&mut viewer, 6.0)) > full / 2);
    assert!(viewer.held() <= held + 6);
}

#[test]
fn reduced_motion_gives_the_finished_picture_and_then_rests() {
    let report = Report { reduced_motion: true, ..sized(640, 360) };
    let batch = first_batch(&mut Stage::new(oak(), at(11.0)), report);
    assert!(matches!(batch.rest, Rest::For(_)) && batch.frames.len() == 1);
    assert!(first_picture(&batch) == picture(&oak(), &at(11.0), small(), NOW));
}

#[test]
fn a_resize_keeps_the_tree_grown_and_an_absurd_size_gets_no_frames() {
    let mut stage = grown(oak()).stage;
    let mut pull = |width, height| first_batch(&mut stage, sized(width, height));
    assert!(pull(0, 400).frames.is_empty() && pull(u32::MAX, u32::MAX).frames.is_empty());
    let batch = pull(640, 362);
    assert!(leaf_pixels(&first_picture(&batch)) > 10_000);
}

#[test]
fn the_tuner_shows_each_drag_at_once() {
    let young = oak_with(|site| site.site_age_days = 200);
    let mut viewer = grown(oak());
    viewer.stage.wanted.is_tuning = true;
    viewer.stage.wanted.subject = young.clone();
    let frames = viewer.pull().frames;
    assert_eq!(frames.len(), 1);
    let (shown, settled) = (viewer.paint(&frames[0]), picture(&young, &at(11.0), small(), NOW));
    assert!(leaf_pixels(&shown).abs_diff(leaf_pixels(&settled)) < leaf_pixels(&settled) / 8);
}

fn live(subject: Subject, options: Options) -> Viewer {
    let mut stage = Stage::live(Wanted::new(subject, options));
    stage.skip_growing_in();
    Viewer::new(stage, small(), NOW)
}

#[test]
fn a_stage_that_skips_growing_in_starts_with_the_whole_crown() {
    let crown = leaf_pixels(&picture(&oak(), &at(11.0), small(), NOW));
    assert!(leaf_pixels(&picture_after(&mut live(oak(), at(11.0)), 0.2)) > crown * 9 / 10);
}

#[test]
fn a_live_stage_plays_on_at_the_old_size_until_the_new_one_is_built() {
    let mut viewer = live(oak(), at(11.0));
    viewer.pull();
    let meanwhile = first_batch(&mut viewer.stage, sized(320, 180));
    assert_eq!((meanwhile.size, meanwhile.frames.len()), ([640, 360].into(), 6));
    let mut viewer = Viewer::new(viewer.stage, Size::new(320, 180).unwrap(), NOW);
    pull_until(&mut viewer, |_, batch| batch.size.x == 320);
}

#[test]
fn a_live_stage_waits_for_no_scene_to_be_laid_out_anew() {
    type Change = fn(&mut Wanted);
    let cases: [(SceneKind, Change); 5] = [
        (SceneKind::Tree, |it| it.subject.snapshot.site_age_days = 30),
        (SceneKind::Cover, |it| it.options.cover.theme = Theme::Inverted),
        (SceneKind::Cover, |it| {
            it.subject.caption = Some("A caption that is long enough to see".into())
        }),
        (SceneKind::Undergrowth, |it| it.options.undergrowth.planting += 1),
        (SceneKind::Creature, |it| it.subject.specimen = creature::dead().specimen),
    ];
    for (scene, change) in cases {
        let options = Options { frame_rate: 5, ..showing(scene) };
        let [mut viewer, mut twin] = [(); 2].map(|()| live(oak(), options.clone()));
        assert!(picture_after(&mut viewer, 0.2) == picture_after(&mut twin, 0.2));
        change(&mut viewer.stage.wanted);
        let meanwhile = picture_after(&mut viewer, 0.2);
        assert!(meanwhile == picture_after(&mut twin, 0.2), "{scene} has waited for the change");
        assert!(viewer.stage.last_run().is_some(), "{scene} rests with the change still to come");
        pull_until(&mut viewer, |viewer, batch| {
            let unchanged = picture_after(&mut twin, 0.2);
            changed(&unchanged, &viewer.paint(&batch.frames[0])) > 0.003
        });
    }
}

#[test]
fn a_creature_that_is_chosen_or_loaded_while_paused_is_shown_whole() {
    let (loaded, options) = (creature::dead(), showing(SceneKind::Creature));
    let whole = picture(&loaded, &options, small(), NOW);
    for is_loaded_later in [false, true] {
        let mut viewer = grown(Subject { specimen: Specimen::default(), ..loaded.clone() });
        viewer.stage.wanted.is_paused = true;
        viewer.stage.wanted.options = options.clone();
        if is_loaded_later {
            viewer.pull();
        }
        viewer.stage.wanted.subject = loaded.clone();
        assert!(picture_after(&mut viewer, 0.2) == whole, "{is_loaded_later}");
    }
}

#[test]
fn a_scene_that_writes_the_name_itself_gets_no_caption_of_it() {
    let mut site = creature::dead();
    site.posts.byline = "Fern & Oak".into();
    site.specimen.title = "Fern & Oak · posting history".into();
    for scene in SceneKind::ALL {
        let with = |caption: Option<&str>| {
            let subject = Subject { caption: caption.map(Into::into), ..site.clone() };
            picture(&subject, &showing(scene), small(), NOW)
        };
        let names_it = matches!(scene, SceneKind::Cover | SceneKind::Creature);
        assert_eq!(with(Some("Fern & Oak")) == with(None), names_it, "{scene}");
        assert!(with(Some("Fern & Oak: not answering")) != with(None), "{scene}");
    }
}

#[test]
fn batches_are_long_only_while_nothing_changes() {
    let mut viewer = viewer(oak());
    viewer.stage.allow_long_batches();
    let lengths = |viewer: &mut Viewer, count| {
        let tenths = |batch: Batch| (batch.frames.len() as f32 * batch.interval_ms / 100.0).round();
        let mut lengths: Vec<_> = (0..count).map(|_| tenths(viewer.pull()) as u32).collect();
        lengths.dedup();
        lengths
    };
    assert_eq!(lengths(&mut viewer, 30), [2], "it is growing in");
    assert_eq!(lengths(&mut viewer, 60), [2, 6]);
    viewer.stage.wanted.subject.weather = Weather::Rain;
    assert_eq!(lengths(&mut viewer, 20), [2], "the sky is darkening");
    assert_eq!(lengths(&mut viewer, 200), [2, 6]);
    assert_eq!(lengths(&mut grown(oak()), 60), [2], "a preview answers at once");
}
