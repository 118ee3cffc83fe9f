//! A site's counts through time, against the dates that its stand-in holds.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use chrono::{DateTime, Datelike, NaiveDate, TimeDelta, Utc};
use living_tree_wordpress::{Failure, Past, Reading, UnfinishedPast};
use loopback::{Archive, Request, Response, Server};
use serde_json::{Value, json};

use crate::{at, client, days, now, read};

type Dates = Vec<DateTime<Utc>>;

/// `count` dates between two days, ever closer together.
fn spread(count: u32, from: &str, to: &str) -> Dates {
    let [from, to] = [from, to].map(|day| at(&format!("{day}T00:00")));
    let share = |n| (f64::from(n) / f64::from(count)).powf(0.6);
    let seconds = (to - from).num_seconds() as f64;
    (0..count).map(|n| from + TimeDelta::seconds((seconds * share(n)) as i64)).collect()
}

/// Five busy years, five asleep, an import in one day, and five more.
fn life(count: u32) -> Dates {
    [
        spread(count / 10 * 3, "2010-03-01", "2015-03-01"),
        spread(count / 10, "2020-03-01", "2020-03-02"),
        spread(count / 10 * 6, "2020-03-02", "2025-06-15"),
    ]
    .concat()
}

fn site(posts: Dates, pages: Dates, comments: Dates) -> Archive {
    Archive(vec![("posts", posts), ("pages", pages), ("comments", comments)])
}

fn small() -> Archive {
    site(life(250), life(10), life(600))
}

fn large() -> Archive {
    site(life(5000), life(10), life(600))
}

/// Serves and polls the site. `odd` then stands between it and the reader of its past.
async fn serve_through(
    site: &Archive,
    odd: impl Fn(&Archive, Request) -> Response + Send + Sync + 'static,
) -> (Server, Reading) {
    let (plain, site) = (site.clone(), site.clone());
    let server = Server::start(move |request| plain.answer(request));
    let reading = read(&server).await.unwrap();
    server.answer(move |request| odd(&site, request.clone()));
    server.take_requests();
    (server, reading)
}

async fn serve(site: &Archive) -> (Server, Reading) {
    serve_through(site, |site, request| site.answer(&request)).await
}

async fn read_past(
    reading: &Reading,
    known: Option<&Past>,
    now: DateTime<Utc>,
) -> Result<Past, UnfinishedPast> {
    client().read_past(reading, None, known, now, Duration::ZERO, |_, _| {}).await
}

async fn past_through(
    site: &Archive,
    odd: impl Fn(&Archive, Request) -> Response + Send + Sync + 'static,
) -> Past {
    read_past(&serve_through(site, odd).await.1, None, now()).await.unwrap()
}

fn with_items(mut response: Response, change: impl Fn(&mut Vec<Value>)) -> Response {
    if let Response::Whole { status: 200, body, .. } = &mut response {
        let mut items = serde_json::from_slice(body).unwrap();
        change(&mut items);
        *body = json!(items).to_string().into();
    }
    response
}

fn ignoring_before(site: &Archive, mut request: Request) -> Response {
    request.query.remove("before");
    site.answer(&request)
}

fn without_total(site: &Archive, request: Request) -> Response {
    let mut response = site.answer(&request);
    if let Response::Whole { headers, .. } = &mut response {
        headers.clear();
    }
    response
}

fn drawn(counts: &[(NaiveDate, [u32; 3])], kind: usize, day: NaiveDate) -> f64 {
    let next = counts.partition_point(|&(it, _)| it < day);
    let [(start, low), (end, high)] = [counts[next.saturating_sub(1)], counts[next]];
    let share = (day - start).num_days() as f64 / (end - start).num_days().max(1) as f64;
    f64::from(low[kind]) + share.max(0.0) * f64::from(high[kind] - low[kind])
}

/// How a kind's curve compares with the truth on every day since 2010.
#[derive(Debug, Default)]
struct Errors {
    estimated_days: u32,
    /// On which the error is over a hundredth of today's total.
    bad_days: u32,
    /// As a share of each day's total.
    mean: f64,
}

/// Fails if a day that is called exact is not.
fn errors(past: &Past, site: &Archive, kind: usize) -> Errors {
    let (counts, dates) = (past.counts(), &site.0[kind].1);
    let (first, today) =
        (at("2010-01-01T00:00").date_naive(), past.read_at().unwrap().date_naive());
    let mut errors = Errors::default();
    for day in first.iter_days().take_while(|&day| day <= today) {
        let truth = dates.partition_point(|date| date.date_naive() <= day) as f64;
        let error = (drawn(&counts, kind, day) - truth).abs();
        let is_exact = past.is_exact_on(day)[kind];
        assert!(!is_exact || error == 0.0, "kind {kind} is {error} off on {day}");
        errors.estimated_days += u32::from(!is_exact);
        errors.bad_days += u32::from(error * 100.0 > dates.len() as f64);
        errors.mean += error / truth.max(1.0) / (today - first).num_days() as f64;
    }
    errors
}

fn assert_exact(past: &Past, site: &Archive) {
    assert_eq!([0, 1, 2].map(|kind| errors(past, site, kind).estimated_days), [0; 3]);
}

#[tokio::test]
async fn a_small_site_is_exact_on_every_day_and_ends_on_its_snapshot() {
    let (server, reading) = serve(&small()).await;
    let (steps, pause, started) = (Mutex::new(vec![]), Duration::from_millis(30), Instant::now());
    let progress = |done, of| steps.lock().unwrap().push((done, of));
    let past = client().read_past(&reading, None, None, now(), pause, progress).await.unwrap();
    assert!(started.elapsed() >= pause * 9);
    assert_eq!(server.take_requests().len(), 10);
    assert_exact(&past, &small());
    let (counts, it) = (past.counts(), reading.snapshot);
    assert_eq!(counts[0], ("2010-02-28".parse().unwrap(), [0; 3]));
    let totals = [it.total_posts, it.total_pages, it.total_comments];
    assert_eq!(counts.last(), Some(&(now().date_naive(), totals)));
    assert_eq!(past.is_exact_on((now() + days(1)).date_naive()), [false; 3]);
    let steps = steps.into_inner().unwrap();
    assert_eq!((steps[0], steps[steps.len() - 1]), ((0, 10), (10, 10)));

    let mut stored = json!(past);
    stored["later"] = json!(1);
    stored["posts"]["later"] = json!(1);
    assert_eq!(serde_json::from_value::<Past>(stored).unwrap(), past);
}

#[tokio::test]
async fn a_huge_site_takes_under_300_requests_once() {
    let mut site = site(life(50_000), life(5000), life(500_000));
    let (server, reading) = serve(&site).await;
    let past = read_past(&reading, None, now()).await.unwrap();
    let requests = server.take_requests();
    assert!(requests.len() <= 280, "{}", requests.len());
    assert!(requests.iter().all(|it| it.query.get("page").is_none_or(|page| page == "1")));
    for kind in [0, 2] {
        let errors = errors(&past, &site, kind);
        assert!(errors.estimated_days > 0 && errors.mean < 0.001, "{errors:?}");
        assert!(errors.bad_days <= 14, "{errors:?}");
        let [asleep, awake] = ["2020-02-15", "2020-03-15"]
            .map(|day| drawn(&past.counts(), kind, day.parse().unwrap()))
            .map(|count| count / site.0[kind].1.len() as f64);
        assert!(asleep == 0.3 && awake >= 0.4, "{asleep} {awake}");
        assert!(past.is_exact_on("2015-03-05".parse().unwrap())[kind]);
    }

    site.0[0].1.extend(spread(30, "2025-06-16", "2025-07-15"));
    site.0[2].1.extend(spread(9000, "2025-06-16", "2025-07-15"));
    let grown = site.clone();
    server.answer(move |request| grown.answer(request));
    let later = read_past(&reading, Some(&past), now() + days(30)).await.unwrap();
    assert!(server.take_requests().len() <= 8);
    assert_eq!(later.counts().last().unwrap().1, [50_030, 5000, 509_000]);
    assert!([0, 2].iter().all(|&kind| errors(&later, &site, kind).mean < 0.005));
}

#[tokio::test]
async fn a_small_site_stays_exact_when_topped_up_with_or_without_totals() {
    for odd in [without_total, |site: &Archive, request: Request| site.answer(&request)] {
        let mut site = site(life(250), life(200), life(600));
        let (server, reading) = serve_through(&site, odd).await;
        let past = read_past(&reading, None, now()).await.unwrap();
        assert_exact(&past, &site);
        site.0[0].1.extend([now() + TimeDelta::hours(1), now() + days(3)]);
        let grown = site.clone();
        server.answer(move |request| odd(&grown, request.clone()));
        server.take_requests();
        assert_exact(&read_past(&reading, Some(&past), now() + days(9)).await.unwrap(), &site);
        assert_eq!(server.take_requests().len(), 3);
    }
}

#[tokio::test]
async fn a_small_site_that_ignores_before_is_listed_anew_after_a_long_while() {
    let (server, reading) = serve_through(&small(), ignoring_before).await;
    let past = read_past(&reading, None, now()).await.unwrap();
    let mut site = small();
    site.0[0].1.extend(spread(150, "2025-06-16", "2025-09-01"));
    let grown = site.clone();
    server.answer(move |request| ignoring_before(&grown, request.clone()));
    assert_exact(&read_past(&reading, Some(&past), now() + days(90)).await.unwrap(), &site);
}

#[tokio::test]
async fn an_imported_archive_is_read_anew_and_a_deleted_post_is_not() {
    let (server, reading) = serve(&small()).await;
    let past = read_past(&reading, None, now()).await.unwrap();
    let mut site = small();
    site.0[0].1.splice(..0, spread(90, "2010-01-05", "2010-02-05"));
    site.0[2].1.remove(0);
    let changed = site.clone();
    server.answer(move |request| changed.answer(request));
    server.take_requests();
    let later = read_past(&reading, Some(&past), now()).await.unwrap();
    assert_eq!(server.take_requests().len(), 4 + 1 + 1);
    assert_eq!(errors(&later, &site, 0).estimated_days, 0);
    assert_eq!(later.counts().last().unwrap().1, [340, 10, 599]);
    assert!(later.counts().is_sorted_by_key(|(_, counts)| counts[2]));
}

#[tokio::test]
async fn a_read_that_is_turned_away_waits_and_then_goes_on() {
    let asked = AtomicU32::new(0);
    let limited = move |site: &Archive, request: Request| match asked.fetch_add(1, Ordering::SeqCst)
    {
        5 => Response::new(429, "").with("Retry-After: 1"),
        20 => Response::new(429, "").with("Retry-After: 600"),
        _ => site.answer(&request),
    };
    let ((server, reading), started) = (serve_through(&large(), limited).await, Instant::now());
    let UnfinishedPast { failure, past } = read_past(&reading, None, now()).await.unwrap_err();
    assert!(started.elapsed() >= Duration::from_secs(1));
    assert_eq!(failure, Failure::RateLimited { retry_after_seconds: Some(600) });
    assert_eq!((past.is_known(), past.read_at()), ([false; 3], None));

    let past: Past = serde_json::from_value(json!(past)).unwrap();
    let after = |minutes| read_past(&reading, Some(&past), now() + TimeDelta::minutes(minutes));
    assert!(after(9).await.is_err());
    let earlier = server.take_requests();
    assert_eq!(earlier.len(), 21);
    let resumed = after(11).await.unwrap();
    assert_eq!(errors(&resumed, &large(), 0).bad_days, 0);
    let answered: Vec<_> = earlier[1..20].iter().map(|it| &it.target).collect();
    assert!(server.take_requests().iter().all(|it| !answered.contains(&&it.target)));
}

#[tokio::test]
async fn a_closed_route_is_unknown_and_a_broken_one_is_a_failure() {
    let comments_give = |status| {
        move |site: &Archive, request: Request| match request.path().ends_with("comments") {
            true => Response::rest_error(status, "no"),
            false => site.answer(&request),
        }
    };
    let past = past_through(&small(), comments_give(401)).await;
    assert_eq!(past.is_known(), [true, true, false]);
    assert_eq!(past.is_exact_on(now().date_naive()), [true, true, false]);
    let (_server, reading) = serve_through(&small(), comments_give(500)).await;
    let failure = read_past(&reading, None, now()).await.unwrap_err().failure;
    assert_eq!(failure, Failure::ServerError { status: 500 });

    let empty = site(vec![], vec![], vec![]);
    let past = read_past(&serve(&empty).await.1, None, now()).await.unwrap();
    assert_eq!((past.is_known(), past.counts()), ([true; 3], vec![(now().date_naive(), [0; 3])]));
}

#[tokio::test]
async fn what_a_site_cannot_count_is_never_made_up() {
    let caching_one_bound = |site: &Archive, mut request: Request| {
        request.query.entry("before".into()).and_modify(|it| *it = "1971-01-02T00:00:00Z".into());
        site.answer(&request)
    };
    for odd in [ignoring_before, caching_one_bound, without_total] {
        assert_eq!(past_through(&large(), odd).await.is_known(), [false, true, true]);
    }
    let dropping_the_query = |site: &Archive, mut request: Request| {
        request.query.clear();
        site.answer(&request)
    };
    assert_eq!(past_through(&small(), dropping_the_query).await.is_known(), [false, true, false]);
    let (_server, reading) =
        serve_through(&site(life(50), life(50), life(50)), dropping_the_query).await;
    assert_eq!(read_past(&reading, None, now()).await.unwrap_err().failure, Failure::Undated);
}

#[tokio::test]
async fn dates_that_a_plugin_has_changed_or_hidden_are_not_believed() {
    let changes: [fn(&mut Vec<Value>); 3] = [
        |items| items.reverse(),
        |items| items.iter_mut().for_each(|it| it["date_gmt"] = json!("1403-02-11T10:00:00")),
        |items| items.iter_mut().for_each(|it| it["date_gmt"] = json!("2567-02-11T10:00:00")),
    ];
    for change in changes {
        let odd = move |site: &Archive, request: Request| with_items(site.answer(&request), change);
        let past = past_through(&large(), odd).await;
        assert!([0, 1, 2].iter().all(|&kind| errors(&past, &large(), kind).mean < 0.02));
    }
    let hiding_comments = |site: &Archive, request: Request| {
        let is_hidden = |it: &Value| request.path().ends_with("comments") && it["id"] == 300;
        with_items(site.answer(&request), |items| items.retain(|it| !is_hidden(it)))
    };
    let past = past_through(&small(), hiding_comments).await;
    assert!(errors(&past, &small(), 2).mean < 0.01);
}

#[tokio::test]
async fn absurd_dates_are_counted_without_stretching_the_sites_life() {
    for count in [250, 5000] {
        let ancient = vec![now().with_year(1).unwrap(), DateTime::UNIX_EPOCH];
        let posts = [ancient, life(count), vec![now() + days(9000)]].concat();
        let (_server, reading) = serve(&site(posts, vec![], vec![])).await;
        let counts = read_past(&reading, None, now()).await.unwrap().counts();
        assert_eq!(counts[0], ("2010-02-28".parse().unwrap(), [0; 3]));
        assert_eq!(counts.last(), Some(&(now().date_naive(), [count + 3, 0, 0])));
    }
}

#[tokio::test]
async fn a_shop_counts_its_products_and_wordpress_com_its_own_routes() {
    let mut shop = site(life(0), life(10), life(20));
    shop.0.push(("products", life(300)));
    let (server, reading) = serve(&shop).await;
    let past = read_past(&reading, None, now()).await.unwrap();
    assert_eq!(past.counts().last().unwrap().1, [300, 10, 20]);

    let mut hosted = json!(reading);
    hosted["api"]["root"] = json!(format!("{}/wp-json/?rest_route=/sites/my.blog", server.url));
    hosted["content"] = Value::Null;
    let site = small();
    server.answer(move |request| match request.target.strip_prefix("/wp/v2/sites/my.blog/") {
        Some(rest) => {
            site.answer(&Request { target: format!("/wp-json/wp/v2/{rest}"), ..request.clone() })
        }
        None => Response::new(404, ""),
    });
    let hosted = serde_json::from_value(hosted).unwrap();
    assert_exact(&read_past(&hosted, Some(&past), now()).await.unwrap(), &small());
}
