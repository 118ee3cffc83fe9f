//! What finished pictures show.

use super::*;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn paint(subject: &Subject, hour: f64) -> Picture {
    picture(subject, &at(hour), small(), NOW)
}

#[test]
fn a_fixed_hour_gives_equal_bytes_on_any_day() {
    let timeless = Options { hour: Some(23.0), ..Options::default() };
    let later = picture(&oak(), &timeless, small(), "2031-01-04T09:00:00Z".parse().unwrap());
    assert!(paint(&oak(), 23.0).png() == later.png());
}

#[test]
fn each_figure_of_a_site_can_be_seen() {
    type Change = fn(&mut Snapshot);
    let cases: [(&str, f64, Change); 9] = [
        ("posts", 12.0, |site| site.total_posts = 0),
        ("comments", 12.0, |site| site.total_comments = 0),
        ("pages", 12.0, |site| site.total_pages = 0),
        ("categories", 12.0, |site| site.total_categories = 0),
        ("tags", 12.0, |site| site.total_tags = 0),
        ("traffic", 12.0, |site| site.traffic = 0),
        ("health", 12.0, |site| site.seo_health = 0.4),
        ("performance", 12.0, |site| site.performance = 0.3),
        ("users", 0.0, |site| site.active_users = 0),
    ];
    for (name, hour, change) in cases {
        // Butterflies visit the flowers, and would pass for them.
        let mut before = oak_with(|site| site.total_tags *= u32::from(name != "categories"));
        let picture = paint(&before, hour);
        change(&mut before.snapshot);
        let share = changed(&picture, &paint(&before, hour));
        assert!(share > 0.0008, "{name} changes {share} of the picture");
    }
}

#[test]
fn butterflies_keep_to_the_day_and_fireflies_to_the_night() {
    assert!(paint(&oak(), 0.0) == paint(&oak_with(|site| site.total_tags = 0), 0.0));
    assert!(paint(&oak(), 12.0) == paint(&oak_with(|site| site.active_users = 0), 12.0));
}

#[test]
fn twenty_posts_make_most_of_a_crown_and_age_reads_as_size() {
    let crown = |days, posts| {
        let picture =
            paint(&oak_with(|site| (site.site_age_days, site.total_posts) = (days, posts)), 12.0);
        // Green, and above the hills.
        picture.0.pixels[..640 * 230]
            .iter()
            .filter(|[red, green, blue, _]| green > red && green.saturating_sub(4) > *blue)
            .count() as f32
    };
    let full = crown(4400, 5000);
    assert!((0.55..0.92).contains(&(crown(4400, 20) / full)), "{}", crown(4400, 20) / full);
    let by_age = [crown(180, 5000), crown(730, 5000), crown(1825, 5000), full];
    assert!(by_age.windows(2).all(|pair| pair[1] > 1.35 * pair[0]), "{by_age:?}");
}

#[test]
fn the_light_never_jumps() {
    let mut viewer = Viewer::new(Stage::new(oak(), at(0.0)), Size::new(96, 54).unwrap(), NOW);
    let mut picture_at = |minutes: u32| {
        viewer.stage.wanted.options = Options { still: true, ..at(f64::from(minutes) / 60.0) };
        let frames = viewer.pull().frames;
        viewer.paint(&frames[0])
    };
    let day: Vec<Picture> = (0..=1440).step_by(6).map(&mut picture_at).collect();
    let steepest = day.windows(2).map(|pair| distance(&pair[0], &pair[1])).fold(0.0, f32::max);
    assert!(steepest < 12.0 && distance(&day[0], &day[120]) > 80.0, "{steepest}");
}

#[test]
fn the_shadow_falls_away_from_the_sun() {
    let brightness = |hour: f64, columns: std::ops::Range<u32>| {
        let picture = paint(&oak_with(|site| site.total_categories = 0), hour);
        columns
            .flat_map(|x| (310..322).map(move |y| (x, y)))
            .map(|(x, y)| u32::from(picture.0.pixel(x, y)[1]))
            .sum::<u32>()
    };
    assert!(brightness(8.0, 200..300) * 10 < brightness(16.0, 200..300) * 8);
    assert!(brightness(16.0, 500..600) * 10 < brightness(8.0, 500..600) * 8);
}

#[test]
fn the_moon_has_the_phase_of_the_date() {
    let moon = |date: &str| {
        let picture =
            picture(&oak(), &Options { date: date.parse().ok(), ..at(0.0) }, small(), NOW);
        (100..160)
            .flat_map(|x| (20..70).map(move |y| (x, y)))
            .filter(|&(x, y)| picture.0.pixel(x, y)[0] > 170)
            .count()
    };
    let (new, half, full) = (moon("2026-01-19"), moon("2026-01-26"), moon("2026-02-02"));
    assert!(new < full / 20 && (35..65).contains(&(100 * half / full)), "{new}, {half}, {full}");
}

#[test]
fn the_night_sky_has_no_bands() {
    let picture = picture(&oak(), &at(0.0), Size::new(1920, 1080).unwrap(), NOW);
    // In a band, a pixel equals its neighbour for a long way.
    let row: Vec<[u8; 4]> = (0..1920).map(|x| picture.0.pixel(x, 12)).collect();
    assert!(row.chunk_by(|a, b| a == b).all(|run| run.len() < 40));
}

#[test]
fn sizes_are_read_as_typed_and_refused_past_the_limits() {
    assert_eq!(" 1920 X 1080".parse(), Size::new(1920, 1080));
    for (text, error) in [
        ("1920", SizeError::Malformed),
        ("-5x10", SizeError::Malformed),
        ("0x10", SizeError::Side),
        ("16385x10", SizeError::Side),
        ("99999999999999x2", SizeError::Side),
        ("16384x16384", SizeError::Area),
    ] {
        assert_eq!(text.parse::<Size>(), Err(error), "{text}");
    }
}

/// The corners of the meshes that hang on boughs, once the tree is grown.
fn drawn_wood(subject: Subject) -> std::collections::HashSet<[u32; 2]> {
    let mut stage = Stage::new(subject, at(12.0));
    stage.skip_growing_in();
    let frame = first_batch(&mut stage, sized(160, 90)).frames.remove(0);
    let on_boughs = frame.draws.iter().filter(|draw| draw.first_group > 0);
    let corners = on_boughs.flat_map(|draw| match &*draw.geometry {
        paint::Geometry::Mesh(mesh) => mesh.vertices.clone(),
        paint::Geometry::Sprites(_) => Vec::new(),
    });
    corners.map(|vertex| vertex.at.map(f32::to_bits)).collect()
}

fn site() -> impl Strategy<Value = Snapshot> {
    let count = || prop_oneof![0..3_u32, 0..40_u32, 0..5000_u32, any::<u32>()];
    (proptest::array::uniform8(count()), -1.0..2.0, -1.0..2.0).prop_map(
        |(counts, seo_health, performance)| Snapshot {
            site_age_days: counts[0],
            total_posts: counts[1],
            total_pages: counts[2],
            total_categories: counts[3],
            total_tags: counts[4],
            total_comments: counts[5],
            active_users: counts[6],
            traffic: counts[7],
            seo_health,
            performance,
            ..Snapshot::default()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 160, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn content_never_moves_a_branch(site in site(), epoch: i64, form in select(Form::VARIANTS)) {
        let mut site = site;
        site.identity.install_epoch = epoch;
        let empty = Snapshot { identity: site.identity.clone(), site_age_days: site.site_age_days, ..Snapshot::default() };
        let [full, empty] = [site, empty].map(|site| drawn_wood(Subject::new(site, form)));
        // Leaves hide twigs, so each lacks some that the other draws. Wood that moved would share none.
        let shared = full.intersection(&empty).count();
        prop_assert!(shared > 0 && shared * 100 >= full.len().min(empty.len()) * 85, "{shared} of {}", full.len());
    }

    #[test]
    fn any_site_fills_any_surface(
        site in site(), epoch: i64, is_captioned: bool, hour in -30.0..50.0, day in 0..800_u64,
        (form, land, season) in (select(Form::VARIANTS), select(Land::VARIANTS), select(Season::VARIANTS)),
        (width, height) in prop_oneof![(1..12_u32, 1..12_u32), (1..400_u32, 1..400_u32), Just((4000, 3)), Just((3, 4000))],
        placement in select(&[Placement::Left, Placement::Centre, Placement::Right][..]),
    ) {
        let mut subject = Subject { land, ..Subject::new(site, form) };
        (subject.snapshot.identity.install_epoch, subject.caption) = (epoch, is_captioned.then(|| "森 & <b>".into()));
        let date = Some(NOW.date_naive() + chrono::Days::new(day));
        let picture = picture(&subject, &Options { placement, season, date, ..at(hour) }, Size::new(width, height).unwrap(), NOW);
        prop_assert!(picture.0.pixels.iter().all(|pixel| pixel[3] == 255));
    }
}
