//! Faults and kinds of site that the test WordPress cannot stand in for.

use std::io::Write;

use std::time::Duration;

use flate2::Compression;
use flate2::write::GzEncoder;
use living_tree_tests::{
    Blog, Home, Outcome, Request, Response, Server, fake_wordpress, program, run,
};
use serde_json::json;

/// A fake site with other answers for the routes whose target holds one of these words.
fn site_where(routes: Vec<(&'static str, serde_json::Value)>) -> Server {
    Server::start(move |request| {
        match routes.iter().find(|(words, _)| request.target.contains(words)) {
            Some((_, body)) => Response::json(body),
            None => fake_wordpress(request),
        }
    })
}

/// Runs `living-tree` with `proxy` answering for every http host.
fn through(proxy: &Server, home: &Home, args: &[&str]) -> Outcome {
    run(home.command(program("living-tree")).env("http_proxy", &proxy.url).args(args), "secret\n")
}

#[test]
fn other_sites_are_not_taken_for_wordpress() {
    let home = Home::default();
    for (status, body, message) in [
        (200, "<html><script>var a = {}, b = [];</script></html>", "not look like a WordPress"),
        (200, r#"{"ok": true}"#, "not look like a WordPress"),
        (404, "", "not look like a WordPress"),
        (401, "<h1>Authorization Required</h1>", "asks for a password before"),
        (403, "<h1>Forbidden</h1>", "firewall"),
        (502, "<h1>Bad Gateway</h1>", "server error (502)"),
    ] {
        let server = Server::start(move |_| Response::new(status, body));
        home.cli(&["snapshot", &server.url]).fails_with(message);
    }
}

#[test]
fn huge_endless_and_inflating_replies_are_cut_off() {
    let home = Home::default();
    let mut bomb = GzEncoder::new(Vec::new(), Compression::fast());
    bomb.write_all(&vec![b' '; 9 << 20]).unwrap();
    let bomb = bomb.finish().unwrap();
    for server in [
        Server::start(|_| Response::new(200, vec![b' '; (8 << 20) + 1])),
        Server::start(|_| Response::Endless { chunk: vec![b'['; 65_536], pause: Duration::ZERO }),
        Server::start(move |_| Response::new(200, bomb.clone()).with("Content-Encoding: gzip")),
    ] {
        home.cli(&["snapshot", &server.url]).fails_with("more than 8 MB");
    }
}

#[test]
fn a_dripping_reply_is_cut_off() {
    let server = Server::start(|_| Response::drip());
    Home::default().cli(&["snapshot", &server.url]).fails_with("within 30 seconds");
}

#[test]
fn five_redirects_are_followed_and_six_are_not() {
    let server = Server::start(|request| match request.target.trim_matches('/').parse() {
        Ok(1) => Response::redirect("/"),
        Ok(left @ 2..9) => Response::redirect(&format!("/{}/", left - 1)),
        _ => fake_wordpress(request),
    });
    let home = Home::default();
    assert_eq!(home.cli(&["snapshot", &format!("{}/5", server.url)]).json()["totalPosts"], 42);
    home.cli(&["snapshot", &format!("{}/6", server.url)]).fails_with("redirects more than 5");
}

#[test]
fn an_international_name_that_redirects_to_www_is_settled_and_stored() {
    let proxy = Server::start(|request| match request {
        Request { origin, target, .. } if origin == "http://xn--bcher-kva.example" => {
            Response::redirect(&format!("http://www.xn--bcher-kva.example{target}"))
        }
        Request { target, .. } if target.starts_with("/wp-json/?") => {
            Response::json(&json!({ "home": "http://www.bücher.example" }))
        }
        _ => fake_wordpress(request),
    });
    let home = Home::default();
    let added = through(&proxy, &home, &["site", "add", "http://Bücher.example"]).succeeds();
    assert_eq!(home.sites()[0]["url"], "http://www.xn--bcher-kva.example");
    assert_eq!(home.sites()[0]["name"], "www.bücher.example");
    let told = added.stderr + &home.cli(&["site", "list"]).stdout;
    assert!(
        told.matches("http://www.bücher.example").count() == 2 && !told.contains("xn--"),
        "{told}"
    );
    let snapshot = through(&proxy, &home, &["snapshot", "http://xn--bcher-kva.example"]).json();
    assert_eq!(snapshot["siteUrl"], "http://www.bücher.example");
}

#[test]
fn a_password_is_not_sent_over_plain_http() {
    let (home, proxy) = (Home::default(), Server::start(fake_wordpress));
    let args = ["site", "add", "http://blog.example", "--user", "me", "--password-stdin"];
    through(&proxy, &home, &args).fails_with("would expose the password");
    assert!(proxy.requests().iter().all(|request| !request.has_password));
}

#[test]
fn a_password_follows_no_link_or_redirect_to_another_origin() {
    let (home, other) = (Home::default(), Server::start(fake_wordpress));
    let link = format!("Link: <{}/wp-json/>; rel=\"https://api.w.org/\"", other.url);
    let linking = Server::start(move |_| Response::new(200, "").with(&link));
    let elsewhere = other.url.clone();
    let redirecting = Server::start(move |request| match request.has_password {
        true => Response::redirect(&format!("{elsewhere}{}", request.target)),
        false => fake_wordpress(request),
    });
    let elsewhere = other.url.clone();
    let proxy = Server::start(move |_| Response::redirect(&elsewhere));
    let mut add = home.command(program("living-tree"));
    add.env("http_proxy", &proxy.url).env("no_proxy", "127.0.0.1");
    add.args(["site", "add", "http://expired.example", "--user", "me", "--password-stdin"]);
    run(&mut add, "secret").fails_with("so the password was not sent");
    for site in [linking, redirecting] {
        home.sign_in(&site.url, "me", "secret").fails_with("the password is not sent there");
    }
    assert!(other.requests().iter().all(|request| !request.has_password));
}

#[test]
fn a_named_certificate_is_trusted_for_its_own_site_only() {
    let home = Home::default();
    let _keyring = home.start_keyring();
    let secure = home.start_secure_site();
    let https = secure.url.clone();
    let plain =
        Server::start(move |request| Response::redirect(&format!("{https}{}", request.target)));
    home.cli(&["site", "add", &secure.url]).fails_with("--certificate");
    home.cli(&["site", "add", &secure.url, "--certificate", "bus.conf"])
        .fails_with("not a certificate");

    home.cli(&["site", "add", &plain.url, "--certificate", "site.pem"]).succeeds();
    assert_eq!(home.sites()[0]["url"], secure.url);
    home.sign_in(&secure.url, "me", "secret").succeeds();
    assert!(secure.requests().iter().any(|request| request.has_password));
    home.cli(&["site", "add", &format!("{}/other", secure.url)]).fails_with("not trusted");

    let stranger = Home::default();
    let mut trusting = stranger.command(program("living-tree"));
    trusting.env("SSL_CERT_FILE", home.path("site.pem")).args(["snapshot", &secure.url]);
    assert_eq!(run(&mut trusting, "").json()["totalPosts"], 42, "the system's trust store counts");
}

#[test]
fn wordpress_com_sites_are_read_from_its_public_api() {
    let proxy = Server::start(|Request { origin, target, .. }| {
        match (&**origin, &**target) {
        ("http://fern.example", _) => Response::new(200, "").with(
            "Link: <http://api.example/wp-json/?rest_route=/sites/fern.example>; rel=\"https://api.w.org/\"",
        ),
        (_, index) if index.starts_with("/wp-json/?rest_route=/sites/fern.example&") => {
            Response::json(&json!({ "name": "Fern", "home": "http://fern.example" }))
        }
        (_, route) if route.starts_with("/wp/v2/sites/fern.example/") => {
            Response::json(&json!([])).with("X-WP-Total: 7")
        }
        _ => Response::new(404, ""),
    }
    });
    let home = Home::default();
    let snapshot = through(&proxy, &home, &["snapshot", "http://fern.example/2020/post"]).json();
    assert_eq!((&snapshot["siteName"], &snapshot["totalTags"]), (&json!("Fern"), &json!(7)));
    let args = ["site", "add", "http://fern.example", "--user", "me", "--password-stdin"];
    through(&proxy, &home, &args).fails_with("works without signing in");
}

#[test]
fn a_site_with_no_link_and_a_reduced_index_is_still_read() {
    let server = Server::start(|request| match request.target.as_str() {
        "/" => Response::new(200, "<html>cached</html>"),
        index if index.starts_with("/wp-json/?") => Response::json(&json!({ "namespaces": false })),
        _ => fake_wordpress(request),
    });
    let snapshot = Home::default().cli(&["snapshot", &server.url]).json();
    assert_eq!((&snapshot["siteUrl"], &snapshot["totalPosts"]), (&json!(server.url), &json!(42)));
}

#[test]
fn loose_types_from_the_plugin_are_clamped_and_its_gaps_filled_from_core() {
    let plugin = json!({
        "siteUrl": "u", "siteName": false, "totalPosts": "12", "totalPages": null, "totalTags": [],
        "totalComments": 7, "activeUsers": -4, "traffic": 1e99, "performance": 3, "branches": false,
    });
    let index = json!({ "name": "N", "namespaces": ["desktop-mode/v1"], "authentication": [] });
    let server = site_where(vec![("living-tree/snapshot", plugin), ("/wp-json/?", index)]);
    let snapshot = Home::default().cli(&["snapshot", &server.url]).json();
    for (key, value) in [
        ("siteName", json!("N")),
        ("totalPosts", json!(12)),
        ("totalPages", json!(42)),
        ("totalTags", json!(42)),
        ("totalComments", json!(42)),
        ("activeUsers", json!(0)),
        ("traffic", json!(u32::MAX)),
        ("performance", json!(1.0)),
    ] {
        assert_eq!(snapshot[key], value, "{key}");
    }
}

#[test]
fn unusable_dates_are_skipped() {
    let dates =
        [json!(null), json!(0), json!("-0001-11-30T00:00:00"), json!("1970-01-01T00:00:00")];
    let more = [json!("۱۳۹۸-۰۲-۰۳"), json!("2563-01-01T00:00:00"), json!("2021-01-01T00:00:00")];
    let rows: Vec<_> =
        dates.into_iter().chain(more).map(|date| json!({ "date_gmt": date })).collect();
    let server = site_where(vec![("orderby=date", json!(rows))]);
    assert_eq!(
        Home::default().cli(&["snapshot", &server.url]).json()["installEpoch"],
        1_609_459_200
    );
}

#[test]
fn jetpack_views_are_read_when_signed_in() {
    let days: Vec<_> = (1..=30).map(|views| json!(["day", 1, views.to_string()])).collect();
    let stats = json!({ "day": { "fields": ["period", "visitors", "views"], "data": days } });
    let index = json!({ "name": "N", "namespaces": ["jetpack/v4"] });
    let server = site_where(vec![("jetpack/v4/module/stats", stats), ("/wp-json/?", index)]);
    let home = Home::default();
    let _keyring = home.start_keyring();
    assert_eq!(home.cli(&["snapshot", &server.url]).json()["sources"]["traffic"], "estimated");

    home.sign_in(&server.url, "me", "secret").succeeds();
    let snapshot = home.cli(&["snapshot", &server.url]).json();
    assert_eq!(snapshot["traffic"], (17..=30).sum::<u32>());
    assert_eq!(snapshot["sources"]["traffic"], "measured");
}

#[test]
fn a_route_that_stops_answering_keeps_its_count() {
    let (home, server) = (Home::default(), Server::start(fake_wordpress));
    home.cli(&["site", "add", &server.url]).succeeds();
    server.answer(|request| match request.target.contains("/comments") {
        true => Response::new(403, "<h1>Blocked</h1>"),
        false => fake_wordpress(request),
    });
    assert_eq!(home.cli(&["snapshot", &server.url]).json()["totalComments"], 42);
    let stranger = Home::default().cli(&["snapshot", &server.url]).json();
    assert_eq!(stranger["sources"]["totalComments"], "default");
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let server =
        site_where(vec![("/wp-json/?", json!({ "name": "a\u{1b}[2Jb&#10;c\u{202e}\u{9b}" }))]);
    let home = Home::default();
    home.cli(&["site", "add", &server.url]).succeeds();
    assert!(home.cli(&["site", "list"]).succeeds().stdout.contains("  a [2Jb c ("));
    let printed = home.cli(&["snapshot", &server.url]);
    assert!(!printed.stdout.contains(['\u{202e}', '\u{9b}']));
    assert_eq!(
        printed.json()["siteName"],
        "a\u{1b}[2Jb&#10;c\u{202e}\u{9b}",
        "the seed is as it was sent"
    );
}

#[test]
fn a_missing_intermediate_certificate_is_named() {
    let home = Home::default();
    home.make_certificate("root", "");
    home.make_certificate("middle", "-CA root.pem -CAkey root.key");
    let server = home.start_site_signed("-CA middle.pem -CAkey middle.key");
    home.cli(&["site", "add", &server.url, "--certificate", "root.pem"])
        .fails_with("intermediate certificate");
}

#[test]
fn https_that_redirects_to_http_is_not_followed_unasked() {
    let home = Home::default();
    let (secure, plain) = (home.start_secure_site(), Server::start(fake_wordpress));
    let http = plain.url.clone();
    secure.answer(move |request| Response::redirect(&format!("{http}{}", request.target)));
    let added = home.cli(&["site", "add", &secure.url, "--certificate", "site.pem"]);
    added.fails_with(&format!("use the address {}", plain.url));
    assert_eq!((home.sites(), plain.requests().len()), (json!([]), 0));
}

#[test]
fn a_stored_site_keeps_its_seed_where_its_age_is_corrected() {
    let (home, server) = (Home::default(), Server::start(fake_wordpress));
    home.cli(&["site", "add", &server.url]).succeeds();
    let grown = || home.cli(&["inspect"]).json();
    let (before, young) = (grown(), home.cli(&["snapshot", &server.url]).json());
    server.answer(|request| {
        Blog { tamper: |items| items.reverse(), ..Blog::default() }.answer(request)
    });
    let (after, older) = (grown(), home.cli(&["snapshot", &server.url]).json());
    assert!(after["seed"] == before["seed"] && after["nodes"] == before["nodes"]);
    assert!(older["siteAgeDays"].as_u64() >= young["siteAgeDays"].as_u64().map(|days| days + 364));
}
