//! A site's posting history, from a stand-in that can hold any number of posts.

use chrono::{DateTime, TimeDelta, Utc};
use living_tree_wordpress::{Client, Failure, PostDates, Reading};
use loopback::{Request, Response, Server};
use serde_json::{Value, json};

use crate::{at, days, now};

/// `count` posts, `hours` apart, the newest of them yesterday.
fn every(hours: i64, count: i64) -> Vec<DateTime<Utc>> {
    (0..count).map(|n| now() - days(1) - TimeDelta::hours(n * hours)).collect()
}

fn site(posts: &[DateTime<Utc>]) -> impl Fn(&Request) -> Response + use<> {
    let mut posts = posts.to_vec();
    posts.sort_by(|a, b| b.cmp(a));
    move |Request { query, .. }| {
        let [size, page] = ["per_page", "page"].map(|key| query[key].parse::<usize>().unwrap());
        let post = |date: &DateTime<Utc>| json!({ "date_gmt": date.naive_utc() });
        let found: Vec<_> = posts.iter().skip((page - 1) * size).take(size).map(post).collect();
        if found.is_empty() && page > 1 {
            return Response::new(400, r#"{"code":"rest_post_invalid_page_number","message":""}"#);
        }
        Response::json(&Value::from(found)).with(&format!("X-WP-Total: {}", posts.len()))
    }
}

async fn read(
    server: &Server,
    known: &PostDates,
    now: DateTime<Utc>,
) -> Result<PostDates, Failure> {
    let reading: Reading = serde_json::from_value(json!({
        "api": { "address": server.url, "root": server.url, "closed": false, "index": {} },
        "snapshot": growth::Snapshot::default(), "sources": {}, "fromPlugin": false,
        "readAt": now, "surveyedAt": now,
    }))
    .unwrap();
    Client::new(None).unwrap().read_history(reading, None, known, now).await
}

async fn first_read(posts: &[DateTime<Utc>]) -> (Server, PostDates) {
    let server = Server::start(site(posts));
    let history = read(&server, &PostDates::default(), now()).await.unwrap();
    (server, history)
}

fn row_times(history: &PostDates) -> Vec<i64> {
    history.series().unwrap().rows.iter().map(|row| row.time_ms).collect()
}

#[tokio::test]
async fn a_huge_site_costs_thirteen_requests_and_then_one() {
    let mut posts = every(8, 50_000);
    let (server, history) = first_read(&posts).await;
    let requests = server.take_requests();
    assert_eq!(requests.len(), 13);
    assert!(requests.iter().all(|it| it.query["_fields"] == "date,date_gmt"));

    posts.push(now() + days(1));
    server.answer(site(&posts));
    let later = read(&server, &history, now() + days(2)).await.unwrap();
    assert_eq!(server.take_requests().len(), 1);
    let (before, after) = (history.series().unwrap(), later.series().unwrap());
    assert_eq!((before.rows.len(), after.rows.len(), after.stem), (434, 435, before.stem));
    assert_eq!(after.rows[..434], before.rows);
    let stored = serde_json::to_string(&later).unwrap();
    assert_eq!(serde_json::from_str::<PostDates>(&stored).unwrap(), later);
}

#[tokio::test]
async fn a_day_is_its_hour_its_wait_its_month_and_its_season() {
    let posts = ["2025-01-01T06:00", "2025-01-03T18:00", "2025-01-03T20:00", "2025-02-01T08:00"];
    let rows = first_read(&posts.map(at)).await.1.series().unwrap().rows;
    let figures = rows.iter().map(|row| [row.direction.unwrap(), row.energy, row.mass, row.colour]);
    let expected = [[90.0, 2.5, 1.0, 1.0], [270.0, 2.5, 3.0, 3.0], [120.0, 28.5, 3.0, 32.0]];
    assert_eq!(figures.collect::<Vec<_>>(), expected);
}

#[tokio::test]
async fn deleted_and_backdated_posts_are_noticed() {
    let mut posts = every(48, 300);
    let (server, history) = first_read(&posts).await;
    posts.remove(0);
    posts[20] += days(1);
    server.answer(site(&posts));
    server.take_requests();
    let later = read(&server, &history, now()).await.unwrap();
    assert_eq!(server.take_requests().len(), 1);
    assert_eq!(row_times(&later), row_times(&first_read(&posts).await.1));

    posts.truncate(150);
    server.answer(site(&posts));
    assert_eq!(row_times(&read(&server, &later, now()).await.unwrap()).len(), 150);
}

#[tokio::test]
async fn a_long_absence_is_paged_until_a_known_post() {
    let mut posts = every(24, 500);
    let (server, history) = first_read(&posts).await;
    posts.extend((0..150).map(|n| now() + days(n)));
    server.answer(site(&posts));
    server.take_requests();
    let series = read(&server, &history, now() + days(150)).await.unwrap().series().unwrap();
    assert_eq!((server.take_requests().len(), series.rows.len(), series.stem), (2, 650, 500));
}

#[tokio::test]
async fn an_overgrown_history_gets_a_stem_with_room_to_grow() {
    let mut posts = every(24, 2000);
    let (server, mut history) = first_read(&posts).await;
    assert_eq!(row_times(&history).len(), 1300);
    server.take_requests();
    for (day, rows) in [(0, 730), (1, 731)] {
        posts.push(now() + days(day));
        server.answer(site(&posts));
        history = read(&server, &history, now() + days(day)).await.unwrap();
        let series = history.series().unwrap();
        assert_eq!((server.take_requests().len(), series.rows.len(), series.stem), (1, rows, 729));
    }
}

#[tokio::test]
async fn a_site_that_hides_its_total_or_ignores_pages_is_read_once() {
    let posts = every(24, 200);
    let (hidden, stuck) = (site(&posts), site(&posts));
    let server = Server::start(move |request| match hidden(request) {
        Response::Whole { status, body, .. } => Response::new(status, body),
        endless => endless,
    });
    assert_eq!(row_times(&read(&server, &PostDates::default(), now()).await.unwrap()).len(), 200);
    server.answer(move |request| {
        let mut request = request.clone();
        request.query.insert("page".into(), "1".into());
        stuck(&request)
    });
    let series = read(&server, &PostDates::default(), now()).await.unwrap().series().unwrap();
    assert_eq!((series.rows.len(), series.rows[99].mass), (100, 30.0));
}

#[tokio::test]
async fn broken_and_future_dates_are_no_posts() {
    let posts = json!([
        { "date_gmt": "2031-01-01T00:00:00" }, { "date_gmt": "2025-01-05T00:00:00" },
        { "date_gmt": "-0001-11-30T00:00:00", "date": "2025-01-02T00:00:00" }, { "date_gmt": null },
    ]);
    let server = Server::start(move |_| Response::new(200, posts.to_string()));
    let history = read(&server, &PostDates::default(), now()).await.unwrap();
    let expected = ["2025-01-02T00:00", "2025-01-05T00:00"].map(|it| at(it).timestamp_millis());
    assert_eq!(row_times(&history), expected);
}

#[tokio::test]
async fn a_failure_on_a_later_page_is_a_failure() {
    let whole = site(&every(24, 300));
    let server = Server::start(move |request| match request.query["page"].as_str() {
        "1" => whole(request),
        _ => Response::new(429, "").with("Retry-After: 60"),
    });
    let failure = read(&server, &PostDates::default(), now()).await.unwrap_err();
    assert_eq!(failure.retry_after_seconds(), Some(60));
}

#[tokio::test]
async fn a_blog_lives_while_it_keeps_its_own_pace() {
    let last = now() - days(1);
    let (server, weekly) = first_read(&every(7 * 24, 30)).await;
    assert!(weekly.is_alive(last + days(21)) && !weekly.is_alive(last + days(22)));

    let revived = [every(7 * 24, 30), vec![last + days(200)]].concat();
    server.answer(site(&revived));
    assert!(read(&server, &weekly, last + days(201)).await.unwrap().is_alive(last + days(201)));

    // Five days running, then 36 days off.
    let bursts: Vec<_> = (0..50).map(|n| last - days(n / 5 * 40 + n % 5)).collect();
    let (_, bursts) = first_read(&bursts).await;
    assert!(bursts.is_alive(last + days(36)) && !bursts.is_alive(last + days(37)));

    let (_, newborn) = first_read(&[last]).await;
    assert!(newborn.series().is_none() && newborn.is_alive(last + days(900)));
}
