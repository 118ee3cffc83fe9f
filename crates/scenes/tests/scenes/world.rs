//! Lands, species, seasons and skies.

use chrono::{Days, TimeDelta};
use rayon::prelude::*;

use super::*;

const SEASONS: [Season; 4] = [Season::Summer, Season::Spring, Season::Autumn, Season::Winter];
const SPECIES: [Form; 4] = [Form::Oak, Form::Willow, Form::Pine, Form::Birch];

/// The summer oak in the valley comes first.
fn worlds() -> Vec<(Subject, Options)> {
    let mut worlds = Vec::new();
    for (&land, form) in Land::VARIANTS.iter().flat_map(|land| SPECIES.map(|form| (land, form))) {
        let subject =
            Subject { land, form, ..oak_with(|it| (it.seo_health, it.performance) = (0.9, 0.9)) };
        worlds.extend(SEASONS.map(|season| (subject.clone(), Options { season, ..at(11.0) })));
    }
    worlds
}

fn name((subject, options): &(Subject, Options)) -> String {
    format!("the {} {} in the {}", options.season, subject.form, subject.land)
}

/// Paints one subject after another on one stage, which spares building the land for each.
fn stills<const N: usize>(
    world: &(Subject, Options),
    changes: [fn(&mut Subject); N],
) -> [Picture; N] {
    let options = Options { still: true, ..world.1.clone() };
    let mut viewer =
        Viewer::new(Stage::new(world.0.clone(), options), Size::new(480, 270).unwrap(), NOW);
    changes.map(|change| {
        viewer.stage.wanted.subject = world.0.clone();
        change(&mut viewer.stage.wanted.subject);
        picture_after(&mut viewer, 0.0)
    })
}

#[test]
fn trouble_reads_as_plainly_in_every_world_as_in_the_summer_valley() {
    let signals = |world: &(Subject, Options)| {
        let [well, sick, dead, sparse, rain, fog] = stills(
            world,
            [
                |_| {},
                |it| it.snapshot.seo_health = 0.35,
                |it| it.snapshot.seo_health = 0.0,
                |it| (it.snapshot.total_posts, it.snapshot.total_comments) = (0, 0),
                |it| it.weather = Weather::Rain,
                |it| it.weather = Weather::Mist,
            ],
        );
        // The crown is what health changes above the meadow.
        let differs = |a: &Picture, at: usize| {
            (0..3).any(|it| a.0.pixels[at][it].abs_diff(well.0.pixels[at][it]) > 24)
        };
        let crown: Vec<usize> =
            (0..480 * 190).filter(|&at| differs(&sick, at) || differs(&dead, at)).collect();
        let share = |holds: &dyn Fn(usize) -> bool| {
            crown.iter().filter(|&&at| holds(at)).count() as f32 / crown.len() as f32
        };
        let is_green =
            |picture: &Picture, at: usize| picture.0.pixels[at][1] > picture.0.pixels[at][0];
        assert!(crown.len() > 3500, "{} has a crown of {}", name(world), crown.len());
        [
            ("green when well", share(&|at| is_green(&well, at))),
            ("not green when sick", share(&|at| !is_green(&sick, at))),
            ("thinner with no posts", share(&|at| differs(&sparse, at))),
            ("rain", changed(&well, &rain)),
            ("fog", changed(&well, &fog)),
        ]
    };
    let worlds = worlds();
    let all: Vec<_> = worlds.par_iter().map(signals).collect();
    let mut faint = Vec::new();
    for (world, signals) in worlds.iter().zip(&all) {
        for ((signal, share), (_, floor)) in signals.iter().zip(all[0]) {
            assert!(floor > 0.6, "{signal}: {floor}");
            if *share < 0.8 * floor {
                faint.push(format!("{}, {signal}: {share:.2} against {floor:.2}", name(world)));
            }
        }
    }
    assert!(faint.is_empty(), "{faint:#?}");
}

#[test]
fn no_world_streams_too_much_or_blends_much_more_than_the_summer_valley() {
    let worlds = worlds();
    let costs: Vec<_> =
        worlds.par_iter().map(|it| cost(it.0.clone(), it.1.clone(), 7.0, 1.0)).collect();
    let too_dear =
        worlds.iter().zip(&costs).filter(|(_, it)| it.0 > 16_000 || it.1 > 1.3 * costs[0].1);
    let too_dear: Vec<String> =
        too_dear.map(|(world, cost)| format!("{}: {cost:?}", name(world))).collect();
    assert!(too_dear.is_empty(), "against {:?}: {too_dear:#?}", costs[0]);
}

#[test]
fn each_land_species_and_season_is_another_picture() {
    let paint = |land, form, season| {
        picture(&Subject { land, form, ..oak() }, &Options { season, ..at(11.0) }, small(), NOW)
    };
    let families = [
        Vec::from_iter(Land::VARIANTS.iter().map(|&land| paint(land, Form::Oak, Season::Summer))),
        SPECIES.map(|form| paint(Land::Valley, form, Season::Summer)).into(),
        SEASONS.map(|season| paint(Land::Valley, Form::Oak, season)).into(),
    ];
    for (family, pictures) in families.iter().enumerate() {
        for (one, other) in (0..4).flat_map(|one| (0..one).map(move |other| (one, other))) {
            let share = changed(&pictures[one], &pictures[other]);
            assert!(share > 0.04, "{family}: {one} and {other} differ in {share}");
        }
    }
}

fn white_ground(picture: &Picture) -> f32 {
    let ground = &picture.0.pixels[640 * 300..];
    ground.iter().filter(|it| it[2] > 170 && it[0] > 130).count() as f32 / ground.len() as f32
}

#[test]
fn a_wallpaper_at_a_fixed_hour_still_follows_the_date_and_the_place() {
    let options =
        |city| Options { hour: Some(12.0), place: Place::named(city), ..Options::default() };
    let (january, july) =
        ("2027-01-20T12:00:00Z".parse().unwrap(), "2027-07-20T12:00:00Z".parse().unwrap());
    let mut oslo = Viewer::new(Stage::new(oak(), options("Oslo")), small(), january);
    assert!(white_ground(&picture_after(&mut oslo, 1.0)) > 0.6);
    oslo.now = july;
    assert!(white_ground(&picture_after(&mut oslo, 3.0)) < 0.05);
    oslo.stage.wanted.options.season = Season::Winter;
    assert!(white_ground(&picture_after(&mut oslo, 3.0)) > 0.6);

    let mut madrid = Viewer::new(Stage::new(oak(), options("Madrid")), small(), january);
    assert!(white_ground(&picture_after(&mut madrid, 1.0)) < 0.05);
    assert!(white_ground(&picture(&oak(), &options("Oslo"), small(), january)) < 0.05);
    assert!(
        white_ground(&picture(&oak(), &options("Oslo").dated(january), small(), january)) > 0.6
    );
}

#[test]
fn no_land_leaves_a_row_unpainted_where_its_parts_meet() {
    // In a small picture, the overlaps of the parts are under a pixel.
    for &land in Land::VARIANTS {
        let sprout = Subject { land, ..oak_with(|it| it.site_age_days = 30) };
        (150..177).into_par_iter().for_each(|height| {
            let size = Size::new(2 * height, height).unwrap();
            let pixels = picture(&sprout, &at(12.0), size, NOW).0.pixels;
            assert!(
                pixels.iter().all(|it| it[..3] != [0; 3]),
                "the {land} at a height of {height}"
            );
        });
    }
}

#[test]
fn every_day_of_a_fortnight_has_its_own_sky_and_so_has_another_site() {
    let on = |subject: &Subject, day: u64| {
        let date = Some(NOW.date_naive() + Days::new(day));
        picture(subject, &Options { date, ..at(12.0) }, Size::new(320, 180).unwrap(), NOW)
    };
    let days: Vec<Picture> = (0..14).map(|day| on(&oak(), day)).collect();
    for (one, other) in (0..14).flat_map(|one| (0..one).map(move |other| (one, other))) {
        assert!(changed(&days[one], &days[other]) > 0.004, "days {one} and {other}");
    }
    assert!(on(&oak(), 3) == days[3]);
    let top = |picture: &Picture| {
        picture.0.pixels[..320 * 100]
            .chunks(320)
            .flat_map(|row| row[..80].to_vec())
            .collect::<Vec<_>>()
    };
    assert!(top(&on(&oak_with(|it| it.identity.install_epoch += 1), 3)) != top(&days[3]));
}

#[test]
fn one_days_sky_turns_into_the_next_without_a_jump() {
    let options = Options {
        hour: Some(12.0),
        place: Place::named("42,0"),
        still: true,
        ..Options::default()
    };
    let mut viewer = Viewer::new(Stage::new(oak(), options), Size::new(160, 90).unwrap(), NOW);
    for day in 0..7 {
        let midnight = NOW + TimeDelta::days(200 + day);
        let mut at_minute = |minutes: i64| {
            viewer.now = midnight + TimeDelta::minutes(minutes);
            picture_after(&mut viewer, 0.0)
        };
        let night: Vec<Picture> = (60..=300).step_by(3).map(&mut at_minute).collect();
        let steepest = night.windows(2).map(|it| changed(&it[0], &it[1])).fold(0.0, f32::max);
        assert!(steepest < 0.003 && changed(&night[0], &night[80]) > 0.01, "{day}: {steepest}");
    }
}

#[test]
fn a_rainbow_follows_an_outage_and_goes() {
    let [mut mended, mut never] = [Weather::Rain, Weather::Clear].map(|weather| {
        let options = Options { frame_rate: 1, ..at(15.0) };
        let mut viewer =
            Viewer::new(Stage::new(Subject { weather, ..oak() }, options), small(), NOW);
        viewer.play(10.0);
        viewer.stage.wanted.subject = oak();
        viewer
    });
    let mut after = |seconds| {
        changed(&picture_after(&mut mended, seconds), &picture_after(&mut never, seconds))
    };
    assert!(after(30.0) > 0.01);
    assert!(after(220.0) < 0.001);
}

#[test]
fn traffic_quickens_the_wind() {
    // How often the boughs turn back, which no strength alone would change.
    let turns = |traffic| {
        let options = Options { frame_rate: 10, ..at(12.0) };
        let stage = Stage::new(oak_with(|it| it.traffic = traffic), options);
        let mut viewer = Viewer::new(stage, Size::new(160, 90).unwrap(), NOW);
        viewer.play(7.0);
        let lean = |frame: &Frame| {
            let wood = frame.draws.iter().find(|it| matches!(&*it.geometry, paint::Geometry::Mesh(mesh) if mesh.vertices.iter().any(|it| it.group > 0)));
            frame.groups[usize::from(wood.unwrap().first_group) + 1].transform().matrix2.x_axis.y
        };
        let leans: Vec<f32> = viewer.play(120.0).iter().map(lean).collect();
        leans.windows(3).filter(|it| (it[1] - it[0]) * (it[2] - it[1]) < 0.0).count()
    };
    assert!(
        2 * turns(1_000_000) > 3 * turns(0) - turns(0) / 4,
        "{} {}",
        turns(1_000_000),
        turns(0)
    );
}

#[test]
fn a_new_land_fades_in_without_the_tree_growing_again() {
    let mut viewer = Viewer::new(Stage::new(oak(), at(11.0)), small(), NOW);
    viewer.play(7.0);
    viewer.stage.wanted.subject.land = Land::River;
    let finished = picture(&viewer.stage.wanted.subject, &at(11.0), small(), NOW);
    assert!(changed(&picture_after(&mut viewer, 2.5), &finished) < 0.08);
}

#[test]
fn seeds_share_out_the_lands() {
    for land in Land::VARIANTS {
        let count = (0..1000).filter(|&seed| Land::of_seed(seed) == *land).count();
        assert!((200..300).contains(&count), "{land}: {count}");
    }
}
