//! A site's life as a clip.

use super::*;

const WIDTH: usize = 240;
const HEIGHT: usize = 135;

fn life_of(subject: &Subject) -> Life {
    let today = "2026-07-20".parse().unwrap();
    Life { is_estimated: false, ..Life::steady("Fern & Oak", &subject.snapshot, today) }
}

fn clip_of(subject: &Subject, life: &Life, seconds: f32, rate: u32) -> Timelapse {
    let options = Options { place: Place::named("Oslo"), ..Options::default() };
    let size = Size::new(WIDTH as u32, HEIGHT as u32).unwrap();
    Timelapse::new(subject, life, &options, size, seconds, rate)
}

fn clip(subject: &Subject, seconds: f32, rate: u32) -> Timelapse {
    clip_of(subject, &life_of(subject), seconds, rate)
}

fn film(clip: &Timelapse) -> Vec<Picture> {
    let mut painter = clip.painter();
    (0..clip.frame_count()).map(|index| painter.paint(index)).collect()
}

fn last(clip: &Timelapse) -> Picture {
    clip.painter().paint(clip.frame_count() - 1)
}

/// All else is black.
fn part(picture: &Picture, keeps: impl Fn(usize, usize) -> bool) -> Picture {
    let mut part = picture.clone();
    let pixels = part.0.pixels.iter_mut().enumerate();
    pixels.filter(|(at, _)| !keeps(at % WIDTH, at / WIDTH)).for_each(|(_, it)| *it = [0; 4]);
    part
}

fn without_words(picture: &Picture) -> Picture {
    part(picture, |x, y| y > 44 || x > 140)
}

#[test]
fn a_frame_is_the_same_on_any_thread_and_in_any_order() {
    let clip = clip(&Subject { land: Land::River, ..oak() }, 12.0, 3);
    let in_order = film(&clip);
    assert_eq!(in_order.len(), 36);
    std::thread::scope(|scope| {
        for first in 0..3 {
            let (mut painter, in_order) = (clip.painter(), &in_order);
            scope.spawn(move || {
                for index in (first..36).step_by(3).rev() {
                    assert!(painter.paint(index) == in_order[index], "{index}");
                }
            });
        }
    });
}

#[test]
fn growth_has_no_pop_and_no_jump() {
    let cases = [
        (Form::Oak, Land::Valley, 4000),
        (Form::Willow, Land::River, 900),
        (Form::Pine, Land::Coast, 30),
        (Form::Birch, Land::Highland, 200),
    ];
    for (form, land, days) in cases {
        let subject = Subject { form, land, ..oak_with(|site| site.site_age_days = days) };
        let clip = clip(&subject, 12.0, 25);
        let mut film: Vec<Picture> = film(&clip).iter().map(without_words).collect();
        let steps = |film: &[Picture]| -> Vec<f32> {
            film.windows(2).map(|it| changed(&it[0], &it[1])).collect()
        };
        assert_eq!(pop(&steps(&film)), None, "{form}");
        assert!(changed(&film[20], &film[299]) > 0.02, "{form}");
        film.drain(180..192);
        assert!(pop(&steps(&film)).is_some(), "half a second cut from the {form} does not show");
    }
}

#[test]
fn snow_comes_each_year_if_there_is_time_and_never_strobes() {
    const RATE: u32 = 6;
    let winters = |seconds: f32| {
        let is_white = |picture: &Picture| {
            let ground = &picture.0.pixels[WIDTH * 120..];
            2 * ground.iter().filter(|pixel| pixel[2] > 150).count() > ground.len()
        };
        let film: Vec<bool> = film(&clip(&oak(), seconds, RATE)).iter().map(is_white).collect();
        let falls: Vec<usize> = (1..film.len()).filter(|&it| film[it] && !film[it - 1]).collect();
        assert!(falls.windows(2).all(|it| it[1] - it[0] >= 9), "in {seconds} s: {falls:?}");
        falls.len()
    };
    let counts = [1.0, 4.0, 20.0, 75.0].map(winters);
    assert!(counts[..2] == [0, 0] && (2..6).contains(&counts[2]) && counts[3] >= 11, "{counts:?}");
}

#[test]
fn only_the_tree_and_the_words_move_while_a_season_holds_and_nothing_at_the_end() {
    let clip = clip(&oak(), 20.0, 25);
    let [a, b, ended, last] = [340, 341, 440, 499].map(|index| clip.painter().paint(index));
    let beside =
        |picture| part(picture, |x, y| x > 220 && y < 110 || x < 60 && (70..110).contains(&y));
    assert!(a != b && beside(&a) == beside(&b));
    assert!(ended == last && clip.painter().paint(usize::MAX) == last);
}

#[test]
fn it_ends_on_todays_tree_and_the_sites_name() {
    let crown = |picture: &Picture| -> Vec<bool> {
        // Clouds and words are whiter.
        let is_leaf = |&[_, green, blue, _]: &[u8; 4]| green > blue && blue < 150;
        picture.0.pixels[..WIDTH * 80].iter().map(is_leaf).collect()
    };
    let shown = last(&clip(&oak(), 2.0, 5));
    let unlike = |days| {
        let subject = oak_with(|site| site.site_age_days = days);
        let size = Size::new(WIDTH as u32, HEIGHT as u32).unwrap();
        let own = crown(&picture(&subject, &at(13.0), size, NOW));
        own.iter().zip(crown(&shown)).filter(|(a, b)| *a != b).count()
    };
    let (today, younger) = (unlike(oak().snapshot.site_age_days), unlike(3000));
    assert!(4 * today < younger, "{today} and {younger}");
    let renamed = Life { name: "森 & <b>".into(), ..life_of(&oak()) };
    assert!(changed(&shown, &last(&clip_of(&oak(), &renamed, 2.0, 5))) > 0.003);
}

#[test]
fn the_past_knows_its_posts_but_not_todays_health_or_traffic() {
    let halfway =
        |subject: &Subject, life: &Life| clip_of(subject, life, 4.0, 5).painter().paint(11);
    let sick = oak_with(|it| (it.seo_health, it.performance, it.traffic) = (0.1, 0.2, 0));
    let (life, well) = (life_of(&oak()), halfway(&oak(), &life_of(&oak())));
    assert!(halfway(&sick, &life) == well);
    assert!(changed(&last(&clip(&sick, 4.0, 5)), &last(&clip(&oak(), 4.0, 5))) > 0.1);

    let mut late = life.clone();
    late.counts.insert(0, (life.today.pred_opt().unwrap(), Counts::default()));
    assert!(changed(&without_words(&halfway(&oak(), &late)), &without_words(&well)) > 0.01);
}

#[test]
fn a_round_number_is_marked_unless_its_day_is_a_guess() {
    let subject =
        oak_with(|it| (it.site_age_days, it.total_posts, it.total_comments) = (300, 150, 0));
    let known = life_of(&subject);
    let [known, guessed] = [known.clone(), Life { is_estimated: true, ..known }]
        .map(|life| film(&clip_of(&subject, &life, 20.0, 2)));
    let is_marked = |(a, b): &(&Picture, &Picture)| without_words(a) != without_words(b);
    let marked = known.iter().zip(&guessed).filter(is_marked).count();
    assert!((3..=5).contains(&marked), "{marked}");
}

#[test]
fn any_life_fills_any_clip() {
    let today = NOW.date_naive();
    let lives = [0, 1, u32::MAX]
        .map(|days| Life::steady("", &Snapshot { site_age_days: days, ..Snapshot::demo() }, today));
    let unborn =
        Life { began: today + chrono::Days::new(9), counts: Vec::new(), ..lives[0].clone() };
    let shapes = [(1, 1, f32::NAN, 0), (3, 400, 9.0, 1), (400, 3, -1.0, 25), (90, 160, 0.2, 25)];
    for (life, land) in lives.iter().chain([&unborn]).zip(Land::VARIANTS) {
        for (width, height, seconds, rate) in shapes {
            let (subject, size) =
                (Subject { land: *land, ..oak() }, Size::new(width, height).unwrap());
            let film = film(&Timelapse::new(&subject, life, &at(0.0), size, seconds, rate));
            let is_whole =
                |it: &Picture| it.0.width == width && it.0.pixels.iter().all(|it| it[3] == 255);
            assert!(!film.is_empty() && film.iter().all(is_whole), "{land} at {width}x{height}");
        }
    }
}
