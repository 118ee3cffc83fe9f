//! Open feeds, from stand-ins for their services.

use chrono::{DateTime, Datelike, NaiveDate, TimeDelta, Utc};
use growth::Row;
use living_tree_feeds::{Feed, FeedAddresses, FeedCache, FeedError, sample_series};
use loopback::{Request, Response, Server};
use wordpress::Failure;

const QUAKE_HEADER: &str = "time,latitude,longitude,depth,mag,place,id\n";

fn at(minute: &str) -> DateTime<Utc> {
    format!("{minute}:00Z").parse().unwrap()
}

fn now() -> DateTime<Utc> {
    at("2025-06-15T12:00")
}

fn days(count: i64) -> TimeDelta {
    TimeDelta::days(count)
}

async fn top_up(
    cache: &mut FeedCache,
    feed: Feed,
    server: &Server,
    now: DateTime<Utc>,
) -> Result<(), FeedError> {
    let addresses = FeedAddresses { quakes: server.url.clone(), weather: server.url.clone() };
    cache.top_up(feed, &addresses, 52.5, 13.4, now).await
}

async fn filled(feed: Feed, server: &Server) -> FeedCache {
    let mut cache = FeedCache::default();
    top_up(&mut cache, feed, server, now()).await.unwrap();
    cache
}

/// A quake every `minutes` since 2023, served as the USGS would.
fn quakes(minutes: i64) -> impl Fn(&Request) -> Response {
    move |Request { query, .. }| {
        let time = |key: &str| format!("{}Z", query[key]).parse::<DateTime<Utc>>().unwrap();
        let (start, end) = (time("starttime"), time("endtime"));
        let all = (0..).map(|n| (n, at("2023-01-01T00:00") + TimeDelta::minutes(n * minutes)));
        let found = all.skip_while(|it| it.1 < start).take_while(|it| it.1 <= end);
        let [offset, limit] = ["offset", "limit"].map(|key| query[key].parse::<usize>().unwrap());
        let line = |(n, time): (i64, DateTime<Utc>)| {
            format!("{time:?},1,{},10,5.{},\"Off Peru, far\",us{n}\n", n % 180, n % 7)
        };
        let lines: String = found.skip(offset - 1).take(limit).map(line).collect();
        Response::new(200, QUAKE_HEADER.to_owned() + &lines)
    }
}

/// Open-Meteo, with `cell` giving a variable's value on a day.
fn weather(cell: impl Fn(NaiveDate, &str) -> String) -> impl Fn(&Request) -> Response {
    move |Request { query, .. }| {
        let mut body = "latitude,longitude,utc_offset_seconds\n52.5,13.4,0\n\ntime".to_owned();
        body.extend(query["daily"].split(',').map(|name| format!(",{name} (°)")));
        let [start, end] =
            ["start_date", "end_date"].map(|key| query[key].parse::<NaiveDate>().unwrap());
        for date in start.iter_days().take_while(|&date| date <= end) {
            body += &format!("\n{date}");
            body.extend(query["daily"].split(',').map(|name| format!(",{}", cell(date, name))));
        }
        Response::new(200, body)
    }
}

fn steady(date: NaiveDate, variable: &str) -> String {
    match variable {
        "wind_direction_10m_dominant" => 270,
        "precipitation_sum" => date.day(),
        "precipitation_hours" => 4,
        "wind_speed_10m_max" => 20,
        "wind_gusts_10m_max" => 45,
        "temperature_2m_mean" => 11,
        _ => panic!("Open-Meteo has no {variable}"),
    }
    .to_string()
}

fn figures(row: &Row) -> [f64; 4] {
    [row.direction.unwrap(), row.energy, row.mass, row.colour]
}

#[tokio::test]
async fn weather_is_two_years_up_to_yesterday() {
    let server = Server::start(weather(steady));
    for (feed, last) in
        [(Feed::Rain, [270.0, 14.0, 4.0, 11.0]), (Feed::Wind, [270.0, 20.0, 45.0, 11.0])]
    {
        let cache = filled(feed, &server).await;
        let series = cache.series().unwrap();
        assert_eq!((series.rows.len(), series.stem), (730, 722));
        assert_eq!(series.rows[729].time_ms, at("2025-06-14T00:00").timestamp_millis());
        assert_eq!(figures(&series.rows[729]), last);
        assert!(cache.is_alive() && !cache.is_offline());
    }
}

#[tokio::test]
async fn new_and_revised_days_leave_the_stem_alone() {
    let server = Server::start(weather(steady));
    let mut cache = filled(Feed::Rain, &server).await;
    let before = cache.series().unwrap();
    server.answer(weather(|_, _| "99".into()));
    top_up(&mut cache, Feed::Rain, &server, now() + days(20)).await.unwrap();
    assert_eq!(server.take_requests()[1].query["start_date"], "2025-06-07");
    let after = cache.series().unwrap();
    assert_eq!((after.rows.len(), after.stem), (750, before.stem));
    assert_eq!(after.rows[..after.stem], before.rows[..before.stem]);
    assert!(after.rows[after.stem..].iter().all(|row| row.energy == 99.0));
}

#[tokio::test]
async fn an_overgrown_creature_gets_a_new_stem() {
    let server = Server::start(weather(steady));
    let mut cache = filled(Feed::Rain, &server).await;
    for (later, rows, stem) in [(570, 1300, 722), (571, 731, 723)] {
        top_up(&mut cache, Feed::Rain, &server, now() + days(later)).await.unwrap();
        let series = cache.series().unwrap();
        assert_eq!((series.rows.len(), series.stem), (rows, stem));
    }
}

#[tokio::test]
async fn missing_days_are_no_readings_and_other_gaps_are_filled() {
    let server = Server::start(weather(|date, variable| match (date.to_string(), variable) {
        (date, _) if date.as_str() > "2025-06-10" => "NaN".into(),
        (_, "temperature_2m_mean") if date.day() == 10 => "NaN".into(),
        _ => date.day().to_string(),
    }));
    let mut cache = filled(Feed::Wind, &server).await;
    assert_eq!(figures(cache.series().unwrap().rows.last().unwrap()), [10.0, 10.0, 10.0, 9.0]);
    assert!(!cache.is_alive());

    server.answer(|_| Response::new(503, ""));
    top_up(&mut cache, Feed::Wind, &server, now()).await.unwrap_err();
    assert!(!cache.is_alive());

    server.answer(weather(steady));
    top_up(&mut cache, Feed::Wind, &server, now() + days(30)).await.unwrap();
    assert!(cache.is_alive());
    assert_eq!(cache.series().unwrap().rows.len(), 760);
}

#[tokio::test]
async fn quakes_are_paged_and_none_is_lost() {
    let server = Server::start(quakes(90));
    let series = filled(Feed::Quakes, &server).await.series().unwrap();
    let offsets: Vec<_> =
        server.take_requests().iter().map(|it| it.query["offset"].clone()).collect();
    assert_eq!(offsets, ["1", "5001", "10001"]);
    assert_eq!(series.rows.len(), 731);
    assert!(series.rows[..730].iter().all(|row| row.mass == 16.0 && row.energy == 5.6));
}

#[tokio::test]
async fn a_reply_replaces_the_quakes_that_were_withdrawn_or_given_another_id() {
    let serve = |lines: &'static str| {
        move |_: &Request| Response::new(200, QUAKE_HEADER.to_owned() + lines)
    };
    let server = Server::start(serve(
        "2025-06-13T01:00:00.120Z,0,140,35,6.1,,a\n2025-06-14T01:00:00Z,0,-70,10,5.5,,b\n\
         2025-06-14T02:00:00Z,0,20,600,5.2,,c\n2025-06-14T03:00:00Z,0,20,5,,,unmeasured\n",
    ));
    let mut cache = filled(Feed::Quakes, &server).await;
    assert_eq!(figures(&cache.series().unwrap().rows[1]), [-70.0, 5.5, 2.0, 10.0]);
    server.answer(serve(
        "2025-06-13T01:00:00Z,0,140,35,5.8,,new-a\n2025-06-14T02:00:01Z,0,21,580,5.9,,c\n2030-01-01T00:00:00Z,0,0,0,9,,future\n",
    ));
    top_up(&mut cache, Feed::Quakes, &server, now()).await.unwrap();
    let query = &server.take_requests()[1].query;
    assert_eq!((&*query["starttime"], &*query["eventtype"]), ("2025-06-07T00:00:00", "earthquake"));
    let rows: Vec<_> = cache.series().unwrap().rows.iter().map(figures).collect();
    assert_eq!(rows, [[140.0, 5.8, 1.0, 35.0], [21.0, 5.9, 1.0, 580.0]]);
}

#[tokio::test]
async fn a_feed_with_nothing_new_dies_after_three_gaps() {
    for (status, body) in [(200, QUAKE_HEADER), (204, "")] {
        let server = Server::start(quakes(720));
        let mut cache = filled(Feed::Quakes, &server).await;
        let series = cache.series();
        server.answer(move |_| Response::new(status, body));
        for (time, is_alive) in [("2025-06-18T00:00", true), ("2025-06-18T00:01", false)] {
            top_up(&mut cache, Feed::Quakes, &server, at(time)).await.unwrap();
            assert_eq!((cache.is_alive(), cache.is_offline()), (is_alive, false));
            assert_eq!(cache.series(), series);
        }
    }
}

#[tokio::test]
async fn a_failure_loses_nothing_and_kills_nothing() {
    let refused = |reason: &str| FeedError::Refused { status: 400, reason: reason.into() };
    let failures: [(u16, String, FeedError); 9] = [
        (
            400,
            "Error 400: Bad Request\n\nBad limit\n\nUsage".into(),
            refused("Error 400: Bad Request. Bad limit"),
        ),
        (400, r#"{"error":true,"reason":"No such date"}"#.into(), refused("No such date")),
        (429, String::new(), FeedError::RateLimited { retry_after_seconds: None }),
        (
            429,
            r#"{"reason":"Daily limit exceeded."}"#.into(),
            FeedError::OverLimit {
                reason: "Daily limit exceeded.".into(),
                retry_after_seconds: None,
            },
        ),
        (
            200,
            "Unexpected error while streaming data".into(),
            FeedError::Faulty { reason: "Unexpected error while streaming data".into() },
        ),
        (200, "a\n".repeat(3 << 20), FeedError::Garbled),
        (503, String::new(), FeedError::Unavailable { status: 503, retry_after_seconds: None }),
        (200, "<html>Sign in to the hotel's network".into(), FeedError::Garbled),
        (200, "x".repeat(9 << 20), FeedError::Network(Failure::TooLarge)),
    ];
    for (feed, server) in
        [(Feed::Quakes, Server::start(quakes(720))), (Feed::Rain, Server::start(weather(steady)))]
    {
        let mut cache = filled(feed, &server).await;
        let series = cache.series();
        for (status, body, error) in failures.clone() {
            server.answer(move |_| Response::new(status, body.clone()));
            assert_eq!(top_up(&mut cache, feed, &server, now() + days(90)).await, Err(error));
            assert!(cache.is_alive() && cache.is_offline());
            assert_eq!(cache.series(), series);
        }
    }
}

#[tokio::test]
async fn half_a_history_is_not_kept() {
    let server = Server::start(|request| match request.query["offset"].as_str() {
        "1" => quakes(90)(request),
        _ => Response::new(503, ""),
    });
    let mut cache = FeedCache::default();
    top_up(&mut cache, Feed::Quakes, &server, now()).await.unwrap_err();
    assert!(cache.series().is_none() && cache.is_alive());
}

#[tokio::test]
async fn waits_grow_with_failures_and_heed_retry_after() {
    let wait =
        |cache: &FeedCache| (0..).find(|&it| cache.is_due(now() + TimeDelta::minutes(it))).unwrap();
    let server = Server::start(|_| Response::new(503, ""));
    let mut cache = FeedCache::default();
    for minutes in [0, 5, 10, 20, 40, 80, 160, 320, 360] {
        assert_eq!(wait(&cache), minutes);
        top_up(&mut cache, Feed::Rain, &server, now()).await.unwrap_err();
    }
    server.answer(|_| Response::new(429, "").with("Retry-After: 36000"));
    top_up(&mut cache, Feed::Rain, &server, now()).await.unwrap_err();
    assert_eq!(wait(&cache), 600);
    server.answer(weather(steady));
    top_up(&mut cache, Feed::Rain, &server, now()).await.unwrap();
    assert_eq!(wait(&cache), 360);
    assert!(cache.is_due(now() - days(365)));
}

#[tokio::test]
async fn another_place_starts_afresh_and_an_impossible_one_is_not_asked_for() {
    let server = Server::start(weather(steady));
    let mut cache = filled(Feed::Rain, &server).await;
    let addresses = FeedAddresses { quakes: String::new(), weather: server.url.clone() };
    let error = cache.top_up(Feed::Rain, &addresses, f64::NAN, 0.0, now()).await;
    assert_eq!(error, Err(FeedError::BadPlace));
    cache.top_up(Feed::Rain, &addresses, -33.9, 18.4, now()).await.unwrap();
    let [Request { query: first, .. }, Request { query: second, .. }] = &server.take_requests()[..]
    else {
        panic!("expected two requests")
    };
    assert_eq!((&*second["latitude"], &second["start_date"]), ("-33.9", &first["start_date"]));
    let error = cache.top_up(Feed::Quakes, &addresses, 0.0, 0.0, now()).await;
    assert_eq!(error, Err(FeedError::BadAddress));
}

#[tokio::test]
async fn a_cache_survives_storage() {
    let cache = filled(Feed::Quakes, &Server::start(quakes(720))).await;
    let json = serde_json::to_string(&cache).unwrap();
    assert_eq!(serde_json::from_str::<FeedCache>(&json).unwrap(), cache);
    assert_eq!(serde_json::from_str::<FeedCache>("{}").unwrap(), FeedCache::default());
}

#[test]
fn samples_are_whole_and_plausible() {
    for (feed, peak) in [
        (Some(Feed::Quakes), 7.0..9.0),
        (Some(Feed::Rain), 20.0..90.0),
        (Some(Feed::Wind), 40.0..110.0),
        (None, 10.0..90.0),
    ] {
        let series = sample_series(feed);
        assert_eq!(series, sample_series(feed));
        assert!((400..=1300).contains(&series.stem) && series.stem == series.rows.len());
        assert!(series.rows.is_sorted_by(|a, b| a.time_ms < b.time_ms));
        assert!(series.rows.iter().flat_map(figures).all(f64::is_finite));
        let highest = series.rows.iter().map(|row| row.energy).fold(0.0, f64::max);
        assert!(peak.contains(&highest), "{feed:?}: {highest}");
    }
}
