//! How trouble and news show.

use super::*;

fn down(weather: Weather) -> Subject {
    Subject {
        weather,
        remark: Some(Remark {
            text: "Fern & Oak has been down since 09:14".into(),
            tone: Tone::Down,
        }),
        ..oak()
    }
}

#[test]
fn every_scene_has_the_words_and_those_outdoors_the_weather_but_nothing_that_is_published() {
    for scene in SceneKind::ALL {
        let paint = |subject: Subject| picture(&subject, &showing(scene), small(), NOW);
        let well = paint(oak());
        assert!((0.001..0.05).contains(&changed(&well, &paint(down(Weather::Clear)))), "{scene}");
        // The grove has a storm for each site instead.
        if scene.has_sky() && scene != SceneKind::Grove {
            for weather in [Weather::Rain, Weather::Mist] {
                assert!(changed(&well, &paint(down(weather))) > 0.6, "{scene} {weather:?}");
            }
        }
        assert!(paint(Subject { fresh: [1, 1], ..down(Weather::Rain) }.fit_to_publish()) == well);
    }
}

#[test]
fn a_paused_picture_is_drawn_again_once_when_the_trouble_changes() {
    let mut viewer = Viewer::new(Stage::new(oak(), at(11.0)), small(), NOW);
    viewer.stage.wanted.is_paused = true;
    viewer.pull();
    for subject in [down(Weather::Rain), oak()] {
        viewer.stage.wanted.subject = subject.clone();
        let frames = viewer.pull().frames;
        assert!(
            changed(&viewer.paint(&frames[0]), &picture(&subject, &at(11.0), small(), NOW)) < 0.001
        );
        assert!(viewer.pull().frames.is_empty());
    }
}

#[test]
fn each_fresh_post_and_comment_has_a_place_of_its_own_in_a_still_and_goes_when_its_day_is_over() {
    let with = |fresh| Subject { fresh, ..oak() };
    let plain = picture(&oak(), &at(11.0), small(), NOW);
    let marked = |fresh| changed(&plain, &picture(&with(fresh), &at(11.0), small(), NOW));
    let one = marked([1, 0]).min(marked([0, 1]));
    assert!(one > 0.002 && marked([2, 2]) > 3.0 * one, "{one}");
    assert_eq!(marked([5, 5]), marked([900, 900]));

    let [mut aging, mut never] =
        [[7, 2], [0, 0]].map(|it| Viewer::new(Stage::new(with(it), at(11.0)), small(), NOW));
    for viewer in [&mut aging, &mut never] {
        viewer.play(7.0);
        viewer.stage.wanted.subject = oak();
    }
    assert!(picture_after(&mut aging, 4.0) == picture_after(&mut never, 4.0));
}
