//! Invented histories, to show until a real one arrives. They are the same on every machine.

use std::f64::consts::TAU;

use chrono::DateTime;
use growth::{Random, Row, Series};
use wordpress::PostDates;

use crate::Feed;

const DAY_MS: i64 = 86_400_000;
/// 2024-01-01, in days since 1970.
const FIRST_DAY: i64 = 19_723;
const DAYS: i64 = 730;
const BLOG_DAYS: i64 = 5 * 365;

/// Where quakes cluster: a longitude, its spread in degrees, and the deepest in km.
const TRENCHES: [(f64, f64, f64); 7] = [
    (-175.0, 5.0, 620.0),
    (-72.0, 5.0, 220.0),
    (-27.0, 4.0, 120.0),
    (70.0, 25.0, 200.0),
    (123.0, 12.0, 500.0),
    (143.0, 6.0, 400.0),
    (162.0, 9.0, 180.0),
];

/// Two years of a feed or, for `None`, five of a blog. Label it as a sample wherever it is shown.
pub fn sample_series(feed: Option<Feed>) -> Series {
    Series::whole(match feed {
        Some(Feed::Quakes) => quakes(),
        Some(Feed::Rain) => weather(|sky| (sky.rain_mm, sky.rain_hours)),
        Some(Feed::Wind) => weather(|sky| (sky.wind_kmh, sky.gust_kmh)),
        None => blog(),
    })
}

fn quakes() -> Vec<Row> {
    let mut random = Random::stream(1, "quakes");
    let mut aftershocks = 0.0;
    let day = |day| {
        let count = 1 + (3.0 * exponential(&mut random) + aftershocks) as u32;
        // Each step of magnitude is ten times as rare as the one before.
        let magnitudes =
            (0..count).map(|_| 5.0 + exponential(&mut random) / std::f64::consts::LN_10);
        let magnitude = magnitudes.fold(5.0, f64::max).min(8.3);
        aftershocks = 0.4 * aftershocks + (6.0 * (magnitude - 6.6)).max(0.0);
        let (longitude, spread, deepest) =
            TRENCHES[(random.unit() * TRENCHES.len() as f64) as usize];
        Row {
            time_ms: (FIRST_DAY + day) * DAY_MS,
            direction: Some(tenths(longitude + spread * (2.0 * random.unit() - 1.0))),
            energy: tenths(magnitude),
            mass: count.into(),
            colour: tenths(10.0 + deepest * libm::pow(random.unit(), 5.0)),
        }
    };
    (0..DAYS).map(day).collect()
}

/// A day on a temperate west coast.
struct Sky {
    rain_mm: f64,
    rain_hours: f64,
    wind_kmh: f64,
    gust_kmh: f64,
}

fn weather(energy_and_mass: fn(Sky) -> (f64, f64)) -> Vec<Row> {
    let mut random = Random::stream(1, "weather");
    let (mut storm, mut warmth, mut veer) = (0.0, 0.0, 0.0);
    let day = |day: i64| {
        let winter = libm::cos(TAU * (day - 18) as f64 / 365.25);
        // Weather comes in spells of some days.
        for spell in [&mut storm, &mut warmth, &mut veer] {
            *spell = 0.7 * *spell + 0.7 * normal(&mut random);
        }
        let wetness = (storm + 0.25 * winter + 0.3).max(0.0);
        let rain_mm = 3.5 * wetness * (0.3 + exponential(&mut random));
        let wind_kmh = 21.0 * libm::exp(0.36 * storm + 0.14 * winter + 0.12 * normal(&mut random));
        let (energy, mass) = energy_and_mass(Sky {
            rain_mm,
            rain_hours: (3.0 * rain_mm.sqrt()).round().min(24.0),
            wind_kmh,
            gust_kmh: wind_kmh * (1.6 + 0.5 * random.unit()),
        });
        Row {
            time_ms: (FIRST_DAY + day) * DAY_MS,
            direction: Some((240.0 + 75.0 * veer).round().rem_euclid(360.0)),
            energy: tenths(energy),
            mass: tenths(mass),
            colour: tenths(10.5 - 8.0 * winter + 2.8 * warmth),
        }
    };
    (0..DAYS).map(day).collect()
}

fn blog() -> Vec<Row> {
    let mut random = Random::stream(1, "blog");
    let mut zeal: f64 = 0.0;
    let post = |day: i64| {
        zeal = 0.98 * zeal + 0.2 * normal(&mut random);
        let usual_hour = if random.unit() < 0.6 { 9.5 } else { 19.5 };
        let seconds = ((usual_hour + 2.0 * normal(&mut random)).clamp(0.0, 23.9) * 3600.0) as i64;
        let is_posting = random.unit() < (0.32 * libm::exp(0.55 * zeal)).min(0.85);
        DateTime::from_timestamp(day * 86_400 + seconds, 0).filter(|_| is_posting)
    };
    let end = FIRST_DAY + DAYS;
    let dates = PostDates::new(
        (end - BLOG_DAYS..end).filter_map(post).collect(),
        None,
        DateTime::UNIX_EPOCH,
    );
    dates.series().unwrap_or_default().rows
}

/// With a mean of 1.
fn exponential(random: &mut Random) -> f64 {
    -libm::log(1.0 - random.unit())
}

fn normal(random: &mut Random) -> f64 {
    (2.0 * exponential(random)).sqrt() * libm::cos(TAU * random.unit())
}

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}
