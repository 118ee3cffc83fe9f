//! What one visit after another comes to.

use std::time::Duration;

use FindingId::*;
use growth::Snapshot;
use living_tree_checkup::{Api, Level, Scores, Witnesses, judge};
use web::HttpError;
use wordpress::Address;

use super::*;

fn site() -> Address {
    "fern.example".parse().unwrap()
}

/// Takes in a page that came after so many milliseconds, or an error.
fn take(checkup: &mut Checkup, seconds: i64, outcome: Result<(u64, String), HttpError>) {
    let visit = outcome.map(|(wait_ms, text)| web::Visit {
        response: web::Response {
            url: site().url().clone(),
            status: 200,
            headers: Default::default(),
            text,
        },
        is_cut: false,
        wait: Duration::from_millis(wait_ms),
        certificate: None,
        server: None,
    });
    let seen = judge(&site(), &visit, Api::NotAsked, NOW + TimeDelta::seconds(seconds)).unwrap();
    checkup.take(&site(), &seen, Blame::Site, true);
}

fn after_waits(waits_ms: &[u64]) -> Checkup {
    let mut checkup = Checkup::default();
    for (index, &wait_ms) in (0..).zip(waits_ms) {
        take(&mut checkup, 30 * index, Ok((wait_ms, blog_page("", "Hello"))));
    }
    checkup
}

#[test]
fn one_slow_visit_proves_nothing_and_the_first_quick_one_ends_it() {
    let is_slow = |waits: &[u64]| ids(&after_waits(waits)) == [Slow];
    assert!(!is_slow(&[5000]) && !is_slow(&[5000, 100]) && !is_slow(&[100, 100, 5000]));
    assert!(is_slow(&[5000, 2000]) && is_slow(&[100, 100, 5000, 5000]));
    assert!(!is_slow(&[5000, 5000, 5000, 100]) && !is_slow(&[1800, 1800]));
}

#[test]
fn a_name_that_is_gone_is_told_from_a_silent_server_and_a_bad_certificate() {
    for (error, id, words) in [
        (HttpError::NoSuchHost, Unreachable, "does not resolve"),
        (HttpError::Timeout, Unreachable, "does not answer"),
        (HttpError::Expired, CertificateInvalid, "expired"),
        (HttpError::WrongName, CertificateInvalid, "another name"),
    ] {
        let mut checkup = after_waits(&[100]);
        take(&mut checkup, 300, Err(error.clone()));
        assert_eq!(condition(&checkup), Condition::Well);
        take(&mut checkup, 330, Err(error));
        let finding = checkup.findings().next().unwrap();
        assert!(finding.id == id && finding.message.contains(words), "{finding:?}");
        assert_eq!(finding.since, NOW + TimeDelta::seconds(300));
    }
}

#[test]
fn a_script_over_http_is_mixed_content_and_a_link_is_not() {
    for (post, expected) in [
        ("<img src='http://a.example/a.png'>", vec![MixedContent]),
        ("<a href='http://a.example'>a</a>", vec![]),
    ] {
        let mut checkup = Checkup::default();
        take(&mut checkup, 0, Ok((100, blog_page("", post))));
        assert_eq!(ids(&checkup), expected);
    }
}

#[tokio::test]
async fn maintenance_turns_critical_and_puts_a_visit_off_by_a_quarter_of_an_hour_at_most() {
    let server = Server::start(|_| Response::new(503, "Back soon").with("Retry-After: 86400"));
    let mut checkup = Checkup::default();
    visit(&server, &mut checkup, 0).await;
    assert_eq!(checkup.due_at(TimeDelta::minutes(5), NOW), NOW + TimeDelta::minutes(15));
    for (minutes, level) in [(29, Level::Warning), (30, Level::Critical)] {
        visit(&server, &mut checkup, 60 * minutes).await;
        let finding = checkup.findings().next().unwrap();
        assert_eq!((finding.id, finding.level, finding.since), (Maintenance, level, NOW));
    }
}

#[tokio::test]
async fn an_unchanged_page_keeps_its_findings() {
    let page = || {
        Response::new(200, blog_page("<meta name=robots content=noindex>", "")).with("ETag: \"a\"")
    };
    let (server, mut checkup) = (Server::start(with_home(page)), Checkup::default());
    visit(&server, &mut checkup, 0).await;
    server.answer(|request| {
        Response::new(if request.if_none_match == "\"a\"" { 304 } else { 500 }, "")
    });
    visit(&server, &mut checkup, 300).await;
    assert_eq!((ids(&checkup), checkup.wants_second_look()), (vec![Hidden], false));
}

#[test]
fn scores_follow_the_findings_and_the_caps_come_last() {
    let scores = |head: &str, wait_ms, from_plugin: bool| {
        let mut checkup = Checkup::default();
        for seconds in [0, 30] {
            take(
                &mut checkup,
                seconds,
                Ok((wait_ms, blog_page(head, "").replace("Notes from a hedgerow", ""))),
            );
        }
        let findings = &checkup.findings().collect::<Vec<_>>();
        let mut snapshot = Snapshot { seo_health: 0.55, performance: 0.66, ..Snapshot::default() };
        Scores {
            findings,
            response_ms: checkup.response_ms(),
            is_slowness_muted: false,
            failed_tests: 0,
        }
        .apply(&mut snapshot, [from_plugin; 2]);
        [snapshot.seo_health, snapshot.performance]
    };
    let hidden = "<meta name=robots content=noindex>";
    assert_eq!(scores("", 599, false), [0.9, 0.9]);
    assert_eq!(scores("", 599, true), [0.55, 0.66]);
    assert_eq!(scores(hidden, 1801, false), [0.35, 0.4]);
    assert_eq!(scores(hidden, 1801, true), [0.35, 0.4]);
}

/// Notes visits, each a site, its server, its second and whether it answered. Gives the last one's blame.
fn blame_after(known_down: &str, visits: &[(&str, &str, i64, bool)]) -> Blame {
    let (mut witnesses, mut blame) = (Witnesses::default(), Blame::Site);
    for &(name, server, seconds, answers) in visits {
        let (site, mut before): (Address, _) = (name.parse().unwrap(), Checkup::default());
        for seconds in [-60, -30].into_iter().filter(|_| name == known_down) {
            take(&mut before, seconds, Err(HttpError::Timeout));
        }
        before.server = server.parse().ok();
        let response = web::Response {
            url: site.url().clone(),
            status: 200,
            headers: Default::default(),
            text: blog_page("", ""),
        };
        let visit = web::Visit {
            response,
            is_cut: false,
            wait: Duration::ZERO,
            certificate: None,
            server: before.server,
        };
        let visit = if answers { Ok(visit) } else { Err(HttpError::Timeout) };
        witnesses.note(
            &site,
            &before,
            &judge(&site, &visit, Api::NotAsked, NOW + TimeDelta::seconds(seconds)).unwrap(),
        );
        blame = witnesses.blame(&site);
    }
    blame
}

#[test]
fn other_sites_tell_whose_trouble_a_failure_is() {
    let a = |seconds, answers| ("a.example", "192.0.2.1", seconds, answers);
    let b = |seconds, answers| ("b.example", "192.0.2.2", seconds, answers);
    let neighbour = ("c.example", "192.0.2.1", 1, false);
    let local = ("shop.test", "192.168.1.5", 2, true);
    assert_eq!(blame_after("", &[a(0, false), b(1, true), a(30, false)]), Blame::Site);
    assert_eq!(
        blame_after("", &[b(0, true), a(0, false), a(2, false)]),
        Blame::Site,
        "as in one check"
    );
    assert_eq!(blame_after("", &[a(0, false), neighbour, a(30, false)]), Blame::SiteFromHere);
    assert_eq!(
        blame_after("b.example", &[a(0, false), b(1, false), a(30, false)]),
        Blame::SiteFromHere
    );
    assert_eq!(blame_after("", &[a(0, false), b(1, false), local, a(30, false)]), Blame::Computer);
    let flaky = [a(0, false), b(1, true), a(30, false), b(31, false), a(60, false)];
    assert_eq!(blame_after("", &flaky), Blame::Computer);
}
