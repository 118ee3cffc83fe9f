//! What is put on a tree's picture for a while: a garland, and a legend's spotlight.

use super::*;

const MILESTONES: [Milestone; 3] =
    [Milestone::Birthday(1), Milestone::Posts(100), Milestone::Comments(1000)];

#[test]
fn each_milestone_is_a_small_thing_of_its_own_on_any_tree_by_day_and_night() {
    let trees = [(Form::Oak, 4000, 11.0), (Form::Oak, 3, 0.0), (Form::Pine, 365, 0.0)];
    for (form, days, hour) in trees.into_iter().chain([(Form::Birch, 40, 11.0)]) {
        let plain = Subject { form, ..oak_with(|site| site.site_age_days = days) };
        let paint = |subject| picture(&subject, &at(hour), small(), NOW);
        let decked = MILESTONES.map(|it| Subject { milestone: Some(it), ..plain.clone() });
        assert_eq!(decked[0].clone().fit_to_publish(), plain);
        let (plain, decked) = (paint(plain), decked.map(paint));
        for (index, picture) in decked.iter().enumerate() {
            let share = changed(&plain, picture);
            assert!((0.0004..0.04).contains(&share), "{form} of {days} days: {share}");
            assert!(changed(picture, &decked[(index + 1) % 3]) > 0.0002);
        }
    }
}

#[test]
fn a_garland_goes_up_gradually_and_comes_down_without_a_trace() {
    let [mut decked, mut plain] =
        [(); 2].map(|()| Viewer::new(Stage::new(oak(), at(11.0)), small(), NOW));
    let mut after = |milestone, seconds| {
        decked.stage.wanted.subject.milestone = milestone;
        changed(&picture_after(&mut decked, seconds), &picture_after(&mut plain, seconds))
    };
    after(None, 6.0);
    let [begun, whole] = [0.6, 3.0].map(|seconds| after(Some(MILESTONES[0]), seconds));
    assert!(whole > 0.003 && begun < whole / 4.0, "{begun} and {whole}");
    assert!(after(Some(MILESTONES[1]), 7.0) > 0.001);
    assert_eq!(after(None, 3.4), 0.0);
}

#[test]
fn a_spotlight_dims_all_but_its_feature_at_once_even_while_paused() {
    let brightness = |pixel: &[u8; 4]| pixel[..3].iter().map(|&it| u32::from(it)).sum::<u32>();
    for (hour, is_paused) in [(12.0, false), (0.0, true)] {
        let options = Options { still: true, ..at(hour) };
        let mut viewer = Viewer::new(Stage::new(oak(), options), small(), NOW);
        let plain = picture_after(&mut viewer, 0.0);
        viewer.stage.wanted.is_paused = is_paused;
        let mut lit_before = Vec::new();
        for &feature in Feature::VARIANTS {
            viewer.stage.wanted.options.spotlight = Some(feature);
            let shown = picture_after(&mut viewer, 0.0);
            let pixels = plain.0.pixels.iter().zip(&shown.0.pixels);
            let lit: Vec<bool> = pixels.map(|(a, b)| brightness(b) + 8 > brightness(a)).collect();
            let share = lit.iter().filter(|&&it| it).count() as f32 / lit.len() as f32;
            assert!((0.0005..0.3).contains(&share), "{feature:?} at {hour}: {share}");
            assert!(!lit_before.contains(&lit), "{feature:?}");
            lit_before.push(lit);
        }
        viewer.stage.wanted.options.spotlight = None;
        assert!(picture_after(&mut viewer, 0.0) == plain);
    }
}
