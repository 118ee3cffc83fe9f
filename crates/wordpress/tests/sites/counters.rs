//! Plugins that count visits, and core's dashboard, as their sources say that they answer.

use living_tree_wordpress::Field;
use living_tree_wordpress::Origin::{Estimated, Measured};
use serde_json::{Value, json};

use super::*;

/// A blog that gives signed-in users these answers, each for a route with this in its query.
fn with_routes(
    namespaces: Vec<&'static str>,
    routes: Vec<(&'static str, &'static str, Value)>,
) -> impl Fn(&Request) -> Response + Send + Sync {
    move |request| {
        let is_asked = |(route, query, _): &&(&str, &str, Value)| {
            request.route().as_deref() == Some(route) && request.target.contains(query)
        };
        match routes.iter().find(is_asked) {
            Some((.., answer)) if request.has_password => {
                Response::json(answer).with("X-WP-Total: 3")
            }
            Some(_) => Response::rest_error(401, "rest_forbidden"),
            None => Blog { namespaces: namespaces.clone(), ..Blog::default() }.answer(request),
        }
    }
}

fn koko() -> impl Fn(&Request) -> Response + Send + Sync {
    with_routes(
        vec!["koko-analytics/v1"],
        vec![
            (
                "koko-analytics/v1/totals",
                "start_date=2025-06-02&end_date=2025-06-15",
                json!({ "visitors": "7", "pageviews": "4210" }),
            ),
            ("koko-analytics/v1/realtime", "", json!(5)),
        ],
    )
}

async fn signed_in(server: &Server, previous: Option<&Reading>, later: TimeDelta) -> Reading {
    poll(server, Access::SignedIn(&login(server)), previous, Depth::Full, now() + later)
        .await
        .reading
        .unwrap()
}

#[tokio::test]
async fn each_counter_gives_real_visits_and_is_named() {
    let burst = with_routes(
        vec!["burst/v1"],
        vec![
            (
                "burst/v1/data/compare",
                "date_start=2025-06-02",
                json!({ "data": { "current": { "pageviews": 4210 }, "previous": { "pageviews": 1 } } }),
            ),
            ("burst/v1/data/live-visitors", "", json!({ "data": { "visitors": "5" } })),
        ],
    );
    let matomo = with_routes(
        vec!["matomo/v1"],
        vec![
            (
                "matomo/v1/api/processed_report",
                "date=last14",
                json!({ "reportData": { "nb_pageviews": 4210 } }),
            ),
            (
                "matomo/v1/live/counters",
                "lastMinutes=5",
                json!([{ "visits": "9", "visitors": "5" }]),
            ),
        ],
    );
    let site_kit = with_routes(
        vec!["google-site-kit/v1"],
        vec![(
            "google-site-kit/v1/modules/analytics-4/data/report",
            "startDate=2025-06-02",
            json!({ "totals": [{ "metricValues": [{ "value": "4210" }] }] }),
        )],
    );
    for (server, name, online) in [
        (Server::start(koko()), "Koko", Some(Estimated)),
        (Server::start(burst), "Burst", Some(Measured)),
        (Server::start(matomo), "Matomo", Some(Measured)),
        (Server::start(site_kit), "Site Kit", None),
    ] {
        let reading = signed_in(&server, None, days(0)).await;
        assert_eq!(
            (reading.snapshot.traffic, reading.sources[&Field::Traffic]),
            (4210, Measured),
            "{name}"
        );
        assert_eq!(reading.plugins()[&Field::Traffic], name);
        if let Some(origin) = online {
            assert_eq!(
                (reading.snapshot.active_users, reading.sources[&Field::ActiveUsers]),
                (5, origin),
                "{name}"
            );
        }
        assert!(reading.api.sign_in_offer().contains(&format!("Real visits from {name} need")));
        assert_eq!(read(&server).await.unwrap().sources[&Field::Traffic], Estimated);
    }
}

#[tokio::test]
async fn a_counters_failure_is_not_the_sites_and_its_figure_lapses() {
    let server = Server::start(koko());
    let first = signed_in(&server, None, days(0)).await;
    server.answer(|request| match request.target.contains("koko-analytics/v1/") {
        true => Response::rest_error(403, "rest_forbidden"),
        false => koko()(request),
    });
    let second = signed_in(&server, Some(&first), TimeDelta::minutes(5)).await;
    assert_eq!(
        second.notes(),
        ["Koko does not show its visits to this account. Sign in as an administrator."]
    );
    let third = signed_in(&server, Some(&second), days(15)).await;
    assert_eq!((third.sources[&Field::Traffic], third.snapshot.total_posts), (Estimated, 120));
    assert!(!third.plugins().contains_key(&Field::Traffic));
}

#[tokio::test]
async fn site_health_and_waiting_comments_come_from_core() {
    let server = Server::start(with_routes(
        vec!["wp/v2"],
        vec![
            ("wp/v2/comments", "status=hold", json!([{ "id": 1 }])),
            (
                "wp-site-health/v1/tests/loopback-requests",
                "",
                json!({ "status": "critical", "label": "Loopback &amp; cron fail." }),
            ),
            (
                "wp-site-health/v1/tests/https-status",
                "",
                json!({ "status": "recommended", "label": "No https" }),
            ),
        ],
    ));
    let reading = signed_in(&server, None, days(0)).await;
    assert_eq!((reading.waiting_comments(), reading.snapshot.total_comments), (Some(3), 30));
    assert_eq!(reading.failed_health_tests(), ["Loopback & cron fail"]);
    assert_eq!(read(&server).await.unwrap().waiting_comments(), None);
}
