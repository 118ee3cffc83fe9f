//! OpenStation and Jetpack, as their sources say that they behave.

use living_tree_wordpress::Field;
use living_tree_wordpress::Origin::{self, Default as Unknown, Estimated, Measured};
use serde_json::{Value, json};

use super::*;

const OPEN_STATION: &str = "desktop-mode/v1/living-tree/snapshot";
const JETPACK: &str = "jetpack/v4/module/stats/data";

/// A blog whose `route` gives signed-in users this `answer`.
fn with_plugin(
    namespace: &'static str,
    route: &'static str,
    answer: impl Fn() -> Response + Send + Sync,
) -> impl Fn(&Request) -> Response + Send + Sync {
    move |request| match request.route().as_deref() == Some(route) {
        true if request.has_password => answer(),
        true => Response::rest_error(401, "rest_forbidden"),
        false => Blog { namespaces: vec![namespace], ..Blog::default() }.answer(request),
    }
}

fn open_station(traffic: u32, performance: f64) -> impl Fn(&Request) -> Response + Send + Sync {
    let snapshot = json!({
        "siteUrl": "u", "totalPosts": 120, "totalComments": 50, "activeUsers": 3, "traffic": traffic,
        "seoHealth": 0.7, "performance": performance,
    });
    with_plugin("desktop-mode/v1", OPEN_STATION, move || Response::json(&snapshot))
}

fn jetpack(day: Value) -> impl Fn(&Request) -> Response + Send + Sync {
    with_plugin("jetpack/v4", JETPACK, move || Response::json(&json!({ "day": day })))
}

/// Thirty days, newest first, of which the last fourteen have this many views each.
fn month(views: u32) -> Value {
    let row = |day: u32| json!([format!("2025-05-{day:02}"), if day > 16 { views } else { 999 }]);
    json!({ "fields": ["period", "views"], "data": Value::from_iter((1..=30).rev().map(row)) })
}

async fn signed_in(
    server: &Server,
    previous: Option<&Reading>,
    depth: Depth,
    hours: i64,
) -> Reading {
    let later = now() + TimeDelta::hours(hours);
    poll(server, Access::SignedIn(&login(server)), previous, depth, later).await.reading.unwrap()
}

fn traffic(reading: &Reading) -> (u32, Origin) {
    (reading.snapshot.traffic, reading.sources[&Field::Traffic])
}

#[tokio::test]
async fn placeholders_are_no_measurements() {
    let reading = signed_in(&Server::start(open_station(0, 0.8)), None, Depth::Full, 0).await;
    assert_eq!(traffic(&reading), (300, Estimated));
    assert_eq!([Field::Performance, Field::SeoHealth].map(|it| reading.sources[&it]), [Unknown; 2]);
    let reading = signed_in(&Server::start(jetpack(month(0))), None, Depth::Full, 0).await;
    assert_eq!(traffic(&reading), (300, Estimated));
}

#[tokio::test]
async fn signing_in_and_a_failing_plugin_bring_no_false_comments() {
    let server = Server::start(open_station(4200, 0.92));
    let first = signed_in(&server, None, Depth::Full, 0).await;
    server.answer(with_plugin("desktop-mode/v1", OPEN_STATION, || Response::new(500, "")));
    let second = signed_in(&server, Some(&first), Depth::Quick, 0).await;
    assert_eq!(
        [first, second].map(|it| (it.snapshot.total_comments, traffic(&it))),
        [(30, (4200, Measured)); 2]
    );
}

#[tokio::test]
async fn figures_go_with_their_plugin_and_lapse_when_it_keeps_failing() {
    let server = Server::start(open_station(4200, 0.92));
    let good = signed_in(&server, None, Depth::Full, 0).await;
    for (status, hours, expected) in [(404, 0, 300), (403, 0, 300), (500, 23, 4200), (500, 25, 300)]
    {
        server.answer(with_plugin("desktop-mode/v1", OPEN_STATION, move || {
            Response::rest_error(status, "no")
        }));
        let later = signed_in(&server, Some(&good), Depth::Quick, hours).await;
        assert_eq!(
            traffic(&later),
            (expected, if expected == 300 { Estimated } else { Measured }),
            "{status}"
        );
        assert_eq!(later.sources[&Field::Performance] == Measured, expected == 4200);
    }
}

#[tokio::test]
async fn a_locked_keyring_keeps_the_figures_for_a_day_and_signing_out_does_not() {
    for server in [Server::start(open_station(1400, 0.92)), Server::start(jetpack(month(100)))] {
        let good = signed_in(&server, None, Depth::Full, 0).await;
        for (access, hours, views) in
            [(Access::Withheld, 7, 1400), (Access::Withheld, 25, 300), (Access::Visitor, 0, 300)]
        {
            let later =
                poll(&server, access, Some(&good), Depth::Quick, now() + TimeDelta::hours(hours))
                    .await;
            assert_eq!(
                later.reading.unwrap().snapshot.traffic,
                views,
                "{access:?} after {hours} h"
            );
        }
    }
}

#[tokio::test]
async fn figures_that_version_0_1_stored_as_measured_lapse_too() {
    let server = Server::start(open_station(4200, 0.92));
    let mut stored = json!(signed_in(&server, None, Depth::Full, 0).await);
    stored.as_object_mut().unwrap().remove("providers");
    let stored: Reading = serde_json::from_value(stored).unwrap();
    server.answer(with_plugin("desktop-mode/v1", OPEN_STATION, || Response::new(500, "")));
    assert_eq!(
        traffic(&signed_in(&server, Some(&stored), Depth::Quick, 1).await),
        (4200, Measured)
    );
    assert_eq!(
        traffic(&signed_in(&server, Some(&stored), Depth::Quick, 25).await),
        (300, Estimated)
    );
}

#[tokio::test]
async fn jetpack_with_no_days_has_failed_and_its_last_count_stands() {
    let server = Server::start(jetpack(month(100)));
    let good = signed_in(&server, None, Depth::Full, 0).await;
    server.answer(jetpack(json!([])));
    let later = signed_in(&server, Some(&good), Depth::Quick, 1).await;
    assert_eq!((traffic(&later), later.notes().len()), ((1400, Measured), 1));
}

#[tokio::test]
async fn a_user_whom_jetpack_turns_away_is_told_why_and_not_sent_again() {
    let server = Server::start(with_plugin("jetpack/v4", JETPACK, || {
        Response::rest_error(403, "invalid_user_permission")
    }));
    let reading = signed_in(&server, None, Depth::Full, 0).await;
    assert!(reading.notes()[0].contains("someone who may write posts"));
    server.take_requests();
    let later = signed_in(&server, Some(&reading), Depth::Quick, 1).await;
    assert!(
        later.notes() == reading.notes()
            && server.requests().iter().all(|it| !it.target.contains(JETPACK))
    );
}

#[tokio::test]
async fn a_shop_that_only_has_jetpacks_namespace_is_not_offered_its_visits() {
    let has_jetpack = async |server| read(&server).await.unwrap().api.index.has_jetpack;
    let with =
        |namespace| serve(Blog { namespaces: vec!["jetpack/v4", namespace], ..Blog::default() });
    assert!(!has_jetpack(with("wc/v3")).await);
    assert!(
        has_jetpack(with("jetpack/v4/stats-app")).await
            && has_jetpack(Server::start(jetpack(month(1)))).await
    );
}

#[tokio::test]
async fn a_private_wordpress_com_site_gets_advice_that_can_be_followed() {
    let server = Server::start(|it| match it.target.as_str() {
        "/" => Response::new(200, "")
            .with("Link: </wp-json/?rest_route=/sites/fern.example>; rel=\"https://api.w.org/\""),
        target if target.contains("sites") => Response::rest_error(403, "unauthorized"),
        _ => Response::new(404, ""),
    });
    assert_eq!(read(&server).await, Err(Failure::PrivateOnWordPressCom));
}
