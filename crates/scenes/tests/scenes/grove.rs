//! The grove of all the user's sites.

use std::collections::{BTreeMap, BTreeSet};

use paint::{Geometry, Texture};

use super::*;

/// Saplings, which are quick to paint.
fn sites(count: usize) -> Vec<GroveSite> {
    let site = |index: usize| {
        let mut snapshot = Snapshot { site_age_days: 40, ..Snapshot::demo() };
        snapshot.identity.site_name = format!("Site {index}");
        GroveSite {
            id: format!("site-{index}"),
            name: snapshot.identity.site_name.clone(),
            group: None,
            snapshot,
            form: Form::Classic,
            state: Standing::Well,
            trouble: None,
            has_news: false,
        }
    };
    (0..count).map(site).collect()
}

fn grown(count: usize) -> Vec<GroveSite> {
    let grow = |site: GroveSite| GroveSite {
        snapshot: Snapshot { identity: site.snapshot.identity.clone(), ..oak().snapshot },
        form: Form::Oak,
        ..site
    };
    sites(count).into_iter().map(grow).collect()
}

fn of(sites: &[GroveSite]) -> Subject {
    Subject { grove: sites.into(), ..oak() }
}

fn with(sites: &[GroveSite], index: usize, change: impl FnOnce(&mut GroveSite)) -> Subject {
    let mut sites = sites.to_vec();
    change(&mut sites[index]);
    of(&sites)
}

fn unnamed(hour: f64) -> Options {
    let grove = GroveOptions { names: false, ..GroveOptions::default() };
    Options { scene: SceneKind::Grove, grove, ..at(hour) }
}

fn paint(subject: &Subject, hour: f64) -> Picture {
    picture(subject, &unnamed(hour), small(), NOW)
}

fn boxes(subject: &Subject, options: &Options) -> BTreeMap<String, [f32; 4]> {
    let row = |tree: &serde_json::Value| {
        (tree["id"].as_str().unwrap().into(), serde_json::from_value(tree["box"].clone()).unwrap())
    };
    inspected(subject, options)["trees"].as_array().unwrap().iter().map(row).collect()
}

/// Where the pixels that plainly differ are, in shares of the picture.
fn differences(a: &Picture, b: &Picture) -> Vec<[f32; 2]> {
    let (a, b) = (&a.0, &b.0);
    let pixels = (0..a.height).flat_map(|y| (0..a.width).map(move |x| (x, y)));
    pixels
        .filter(|&(x, y)| (0..3).any(|it| a.pixel(x, y)[it].abs_diff(b.pixel(x, y)[it]) > 24))
        .map(|(x, y)| [x as f32 / a.width as f32, y as f32 / a.height as f32])
        .collect()
}

fn holds([left, top, width, height]: [f32; 4], [x, y]: [f32; 2], slack: f32) -> bool {
    (left - slack..left + width + slack).contains(&x)
        && (top - slack..top + height + slack).contains(&y)
}

/// The ids and texels of the images and the layers that a painter holds for a frame.
fn textures(frame: &Frame) -> [BTreeSet<(u32, u32)>; 2] {
    let [mut images, mut layers] = [BTreeSet::new(), BTreeSet::new()];
    for draw in &frame.draws {
        if let Texture::Layer(layer) = &draw.texture {
            let [own_images, own_layers] = textures(&layer.frame);
            images.extend(own_images);
            layers
                .extend(own_layers.into_iter().chain([(layer.id(), layer.size.element_product())]));
        } else if let Texture::Image(image) = &draw.texture {
            images.insert((image.id(), image.to_image().pixels.len() as u32));
        }
    }
    [images, layers]
}

#[test]
fn a_change_to_one_site_repaints_its_tree_alone_and_where_inspect_says() {
    let sites = grown(9);
    let sick = with(&sites, 4, |it| it.snapshot.seo_health = 0.3);
    let mut viewer = Viewer::new(Stage::new(of(&sites), unnamed(11.0)), small(), NOW);
    let in_layers = |frame: &Frame| -> BTreeSet<(u32, u32)> {
        let draws = frame.draws.iter().filter(|it| matches!(it.texture, Texture::Layer(_)));
        let [images, _] = textures(&Frame { draws: draws.cloned().collect(), ..Frame::default() });
        images
    };
    let before = in_layers(&viewer.pull().frames[0]);
    viewer.stage.wanted.subject = sick.clone();
    let after = in_layers(viewer.play(2.0).last().unwrap());
    assert_eq!(after.difference(&before).count(), 1);

    let own = boxes(&sick, &unnamed(11.0))["site-4"];
    let changed = differences(&paint(&of(&sites), 11.0), &paint(&sick, 11.0));
    assert!(changed.len() > 100 && changed.iter().all(|&at| holds(own, at, 0.01)));
}

#[test]
fn a_visitor_more_repaints_nothing() {
    let sites = sites(3);
    let mut viewer = Viewer::new(Stage::new(of(&sites), unnamed(11.0)), small(), NOW);
    let before = textures(&viewer.pull().frames[0]);
    viewer.stage.wanted.subject = with(&sites, 0, |it| it.snapshot.active_users += 1);
    assert_eq!(textures(&viewer.pull().frames[0]), before);
}

#[test]
fn trouble_and_news_show_at_their_tree_by_day_and_night_and_are_never_published() {
    let sites = grown(9);
    let own = boxes(&of(&sites), &unnamed(11.0))["site-2"];
    for hour in [11.0, 0.0] {
        let well = paint(&of(&sites), hour);
        let marked = |change: fn(&mut GroveSite)| {
            let subject = with(&sites, 2, change);
            assert!(paint(&subject.clone().fit_to_publish(), hour) == well);
            let changed = differences(&well, &paint(&subject, hour));
            assert!(changed.iter().all(|&at| holds(own, at, 0.25)));
            changed.len()
        };
        let down = marked(|it| it.state = Standing::Down);
        let ailing = marked(|it| it.state = Standing::Ailing);
        assert!(down > ailing && ailing > 600, "{down} and {ailing} at {hour}");
        assert!(marked(|it| it.has_news = true) > 20);
        assert_eq!(marked(|it| it.state = Standing::Unknown), 0);
    }
}

#[test]
fn no_tree_hides_one_in_trouble_and_each_carries_its_name() {
    let mut sites = grown(18);
    let places = boxes(&of(&sites), &unnamed(11.0));
    let cover = |site: &GroveSite| {
        let [x, y, width, height] = places[&site.id];
        let is_before = |it: &&[f32; 4]| it[1] + it[3] > y + height;
        places
            .values()
            .filter(is_before)
            .filter(|it| holds(**it, [x + width / 2.0, y + height / 2.0], 0.0))
            .count()
    };
    let hidden = (0..sites.len()).max_by_key(|&index| cover(&sites[index])).unwrap();
    // Red leaves tell how much of it shows.
    let showing = |sites: &[GroveSite]| {
        let red = with(sites, hidden, |it| it.snapshot.seo_health = 0.2);
        differences(&paint(&of(sites), 11.0), &paint(&red, 11.0)).len()
    };
    let when_well = showing(&sites);
    sites[hidden].state = Standing::Ailing;
    assert!(showing(&sites) > when_well * 11 / 10);

    sites.iter_mut().for_each(|it| it.state = Standing::Down);
    let named = paint(&of(&sites), 11.0);
    for index in [0, 7, 17] {
        let renamed = paint(&with(&sites, index, |it| it.name = "Else 8".into()), 11.0);
        assert!(differences(&named, &renamed).len() > 20, "{index}");
    }
}

#[test]
fn up_to_twelve_are_all_named_if_wished() {
    for (count, is_named) in [(12, true), (13, false)] {
        let subject = of(&sites(count));
        let named = picture(&subject, &showing(SceneKind::Grove), small(), NOW);
        assert_eq!(named != paint(&subject, 11.0), is_named);
    }
}

#[test]
fn trees_keep_their_places_as_days_pass_and_others_come_and_go() {
    let (sites, options) = (sites(41), unnamed(11.0));
    let before = boxes(&of(&sites[..40]), &options);
    let moved = |after: BTreeMap<String, [f32; 4]>| {
        after.iter().filter(|(id, own)| before.get(*id).is_some_and(|it| it != *own)).count()
    };
    let later = Options { date: "2027-01-05".parse().ok(), ..options.clone() };
    assert_eq!(moved(boxes(&of(&sites[..40]), &later)), 0);
    assert_eq!(moved(boxes(&with(&sites[..40], 3, |it| it.state = Standing::Down), &options)), 0);
    assert_eq!(moved(boxes(&of(&sites), &options)), 0);
    for gone in [0, 13, 27] {
        let rest = [&sites[..gone], &sites[gone + 1..40]].concat();
        assert!(moved(boxes(&of(&rest), &options)) <= 6, "{gone}");
    }
}

#[test]
fn groups_stand_together() {
    let mut sites = sites(40);
    sites
        .iter_mut()
        .zip(0..)
        .for_each(|(site, index)| site.group = Some(format!("Client {}", index % 4)));
    let places = boxes(&of(&sites), &unnamed(11.0));
    let foot = |site: &GroveSite| {
        let [x, y, width, height] = places[&site.id];
        glam::vec2(16.0 * (x + width / 2.0), 9.0 * (y + height))
    };
    let has_kin_nearest = |site: &&GroveSite| {
        let others = sites.iter().filter(|it| it.id != site.id);
        let gap = |it: &GroveSite| foot(it).distance(foot(site));
        others.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap().group == site.group
    };
    // By chance it would be nine.
    assert!(sites.iter().filter(has_kin_nearest).count() >= 28);
}

#[test]
fn past_two_hundred_those_in_trouble_always_show_and_the_rest_take_turns() {
    let mut sites = sites(330);
    sites.iter_mut().for_each(|it| it.snapshot.site_age_days = 0);
    (sites[7].state, sites[329].state) = (Standing::Ailing, Standing::Down);
    let mut seen = BTreeSet::new();
    for day in 1..=3 {
        let options = Options { date: format!("2026-05-0{day}").parse().ok(), ..unnamed(11.0) };
        let shown = boxes(&of(&sites), &options);
        assert!(
            shown.len() == 200 && shown.contains_key("site-7") && shown.contains_key("site-329")
        );
        seen.extend(shown.into_keys());
    }
    assert_eq!(seen.len(), sites.len());
}

#[test]
fn samples_fill_a_grove_of_fewer_than_two_and_are_never_taken_for_sites() {
    for (count, samples) in [(0, 7), (1, 6), (2, 0)] {
        let trees = inspected(&of(&sites(count)), &unnamed(11.0))["trees"].clone();
        let is_sample = |it: &&serde_json::Value| it["sample"] == true;
        assert_eq!(trees.as_array().unwrap().iter().filter(is_sample).count(), samples);
        assert_eq!(trees.as_array().unwrap().len(), count + samples);
    }
}

#[test]
fn a_paused_grove_is_drawn_again_when_a_site_goes_down() {
    let sites = sites(3);
    let mut viewer = Viewer::new(Stage::live(Wanted::new(of(&sites), unnamed(11.0))), small(), NOW);
    viewer.stage.wanted.is_paused = true;
    viewer.pull();
    let down = with(&sites, 1, |it| it.state = Standing::Down);
    viewer.stage.wanted.subject = down.clone();
    let frames = viewer.pull().frames;
    assert!(viewer.paint(&frames[0]) == paint(&down, 11.0));
    assert!(viewer.pull().frames.is_empty());
}

#[test]
fn a_live_grove_starts_without_its_trees_and_ends_with_them_all_swaying() {
    // No other test has trees of this size, so none is kept.
    let (subject, size) = (of(&grown(5)), Size::new(500, 281).unwrap());
    let mut live = Viewer::new(Stage::live(Wanted::new(subject.clone(), unnamed(11.0))), size, NOW);
    live.stage.warm_up(size, NOW);
    let mut patient = Viewer::new(Stage::new(subject, unnamed(11.0)), size, NOW);
    let first = picture_after(&mut live, 0.1);
    let whole = picture_after(&mut patient, 0.1);
    assert!(changed(&first, &whole) > 0.05);
    let has_caught_up = |_| picture_after(&mut live, 0.5) == picture_after(&mut patient, 0.5);
    assert!((0..2000).any(has_caught_up));

    let frames = patient.play(2.0);
    let is_tree =
        |draw: &paint::Draw| matches!(draw.texture, Texture::Layer(_)) && draw.first_group > 0;
    let [before, after] = [&frames[0], &frames[30]].map(|frame| {
        let draws = frame.draws.iter().filter(|it| is_tree(it)).cloned().collect();
        patient.paint(&Frame { draws, ..frame.clone() })
    });
    assert!(distance(&before, &after) > 0.05);
}

#[test]
fn two_hundred_old_oaks_cost_no_more_a_frame_than_one_alone() {
    let measure = |subject: Subject, options: Options| {
        let mut viewer =
            Viewer::new(Stage::new(subject, options), Size::new(1920, 1080).unwrap(), NOW);
        viewer.play(7.0);
        viewer.bytes = 0;
        let frames = viewer.play(2.0);
        let triangles = frames[0].draws.iter().map(|draw| match &*draw.geometry {
            Geometry::Sprites(sprites) => 2 * sprites.len(),
            Geometry::Mesh(mesh) => mesh.triangles.len(),
        });
        // An image is held on both sides of the wire, and a layer by the painter alone.
        let [images, layers] =
            textures(&frames[0]).map(|it| it.iter().map(|it| it.1 as usize).sum::<usize>());
        let cost =
            [viewer.bytes / frames.len(), frames[0].blended_pixels() as usize, triangles.sum()];
        (cost, 8 * images + 4 * layers)
    };
    let mut sites = grown(200);
    sites[..3].iter_mut().for_each(|it| it.state = Standing::Down);
    sites[3..6].iter_mut().for_each(|it| it.state = Standing::Ailing);
    sites[6..26].iter_mut().for_each(|it| it.has_news = true);
    let (grove, oak) = (measure(of(&sites), unnamed(11.0)), measure(oak(), at(11.0)));
    let is_cheaper = grove.0.iter().zip(oak.0).all(|(grove, oak)| *grove <= oak);
    println!("{grove:?} against {oak:?}");
    assert!(is_cheaper && grove.1 < oak.1 + 45_000_000, "{grove:?} against {oak:?}");
}
