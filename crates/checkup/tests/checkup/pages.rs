//! Each finding that a page can show, and the pages that only look as if they did.

use std::time::Duration;

use FindingId::*;
use living_tree_checkup::{Api, judge};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const WARNING: &str = "<br />\n<b>Warning</b>:  Undefined variable $x in <b>/srv/www/wp-content/plugins/a/a.php</b> on line <b>7</b><br />";

fn wp_die(title: &str, message: &str) -> String {
    format!(
        r#"<!DOCTYPE html><html><head><title>{title}</title><meta name="robots" content="noindex"></head>
        <body id="error-page"><div class="wp-die-message">{message}</div></body></html>"#
    )
}

#[tokio::test]
async fn what_answers_in_place_of_the_page_is_named() {
    let critical = wp_die(
        "WordPress &rsaquo; Error",
        "<p>There has been a critical error on this website.</p>",
    );
    let parked = bare_page("fern.example", "<h1>This domain has expired</h1><p>Renew it now</p>");
    let suspended = bare_page("Account Suspended", "<p>Contact your hosting provider.</p>");
    let whole = blog_page("", "<p>Hello</p>");
    let cases = [
        (500, String::new(), ServerError, "(500)"),
        (502, bare_page("502 Bad Gateway", "<h1>502 Bad Gateway</h1>"), ServerError, "(502)"),
        (503, bare_page("503", "<h1>Service Unavailable</h1>"), ServerError, "(503)"),
        (500, critical.clone(), ServerError, "critical error"),
        (200, critical, ServerError, "critical error"),
        (
            200,
            wp_die("WordPress › Fehler", "Es gab einen kritischen Fehler."),
            ServerError,
            "critical error",
        ),
        (
            200,
            wp_die("Database Error", "<h1>Error establishing a database connection</h1>"),
            ServerError,
            "database",
        ),
        (200, WARNING.replace("Warning", "Fatal error"), ServerError, "critical error"),
        (200, whole[..whole.find("<main>").unwrap()].into(), ServerError, "breaks off"),
        (200, String::new(), BlankPage, "blank"),
        (200, "\u{feff} \r\n".into(), BlankPage, "blank"),
        (200, bare_page("", ""), BlankPage, "blank"),
        (200, parked.clone(), NotTheSite, "parking"),
        (403, parked, NotTheSite, "parking"),
        (200, suspended.clone(), NotTheSite, "suspended"),
        (503, suspended, NotTheSite, "suspended"),
        (404, bare_page("404", "Not found"), NotTheSite, "(404)"),
        (410, String::new(), NotTheSite, "(410)"),
        (
            200,
            bare_page("WordPress › Installation", r#"<form id="setup" action="?step=1"></form>"#),
            NotTheSite,
            "installer",
        ),
        (
            503,
            wp_die(
                "Maintenance",
                "Briefly unavailable for scheduled maintenance. Check back in a minute.",
            ),
            Maintenance,
            "maintenance",
        ),
        (403, bare_page("Just a moment...", "Checking your browser"), Blocked, "firewall"),
        (403, bare_page("403", "Forbidden"), Blocked, "or the host has suspended"),
        (429, String::new(), Blocked, "fewer requests"),
        (401, String::new(), Blocked, "password"),
    ];
    for (status, body, id, words) in cases {
        let page = body.clone();
        let checkup = verdict(with_home(move || Response::new(status, page.clone()))).await;
        assert_eq!(ids(&checkup), [id], "{status} {body}");
        let finding = checkup.findings().next().unwrap();
        assert!(finding.message.contains(words) && finding.since == NOW, "{finding:?}");
        let expected = match id {
            Blocked => Condition::Unknown,
            Maintenance => Condition::Ailing,
            _ => Condition::Down,
        };
        assert_eq!(condition(&checkup), expected);
    }
}

#[tokio::test]
async fn a_page_that_loads_may_have_flaws() {
    let robots = |rules| blog_page(&format!("<meta name='robots' content='{rules}' />"), "Hello");
    let plain = blog_page("", "Hello");
    let cases = [
        (plain.clone(), "", vec![]),
        (robots("noindex, nofollow"), "", vec![Hidden]),
        (robots("NONE"), "", vec![Hidden]),
        (robots("max-image-preview:large"), "", vec![]),
        (robots("max-image-preview:none, noimageindex"), "", vec![]),
        (plain.clone(), "X-Robots-Tag: noindex", vec![Hidden]),
        (plain.clone(), "X-Robots-Tag: otherbot: noindex, nofollow", vec![]),
        (format!("{WARNING}{plain}"), "", vec![PhpErrors]),
        (plain.replace("<footer>", &format!("<footer>{WARNING}")), "", vec![PhpErrors]),
        (plain.replace("<title>Fern &amp; Oak", "<title> "), "", vec![NoTitle]),
        (plain.replace("Notes from a hedgerow", ""), "", vec![NoDescription]),
    ];
    for (body, header, expected) in cases {
        let page = body.clone();
        let header = if header.is_empty() { "Server: test" } else { header };
        let checkup =
            verdict(with_home(move || Response::new(200, page.clone()).with(header))).await;
        assert_eq!(ids(&checkup), expected, "{header} {body}");
    }
}

#[tokio::test]
async fn a_post_about_trouble_is_a_well_site() {
    let posts = [
        "<h1>This domain has expired</h1><p>Buy this domain, it said. This domain is for sale.</p>".into(),
        "<h1>Account suspended</h1><p>This account has been suspended, wrote my host.</p>".into(),
        "<h1>Error establishing a database connection</h1><p>How to mend it.</p>".into(),
        "<p>There has been a critical error on this website.</p><div class='wp-die-message'>Like so</div>".into(),
        "<p>Briefly unavailable for scheduled maintenance. Check back in a minute.</p>".into(),
        "<p>Add <code>&lt;meta name=\"robots\" content=\"noindex\"&gt;</code> to hide a page.</p>".into(),
        "<!-- <meta name='robots' content='noindex'> --><script>x = '<meta name=robots content=noindex>'</script>".into(),
        format!("<pre>{WARNING}</pre><p>{}</p>", WARNING.replace("Warning", "Fatal error")),
    ];
    for post in posts {
        let title = "<title>My domain has expired, and my account is suspended</title>";
        let page: String = blog_page("", &post).replace("<title>Fern &amp; Oak</title>", title);
        // An older theme marks no articles.
        for page in
            [page.clone(), page.replace("article>", "div>").replace("class='wp-die-message'", "")]
        {
            assert_eq!(
                ids(&verdict(with_home(move || Response::new(200, page.clone()))).await),
                [],
                "{post}"
            );
        }
    }
}

#[tokio::test]
async fn only_the_api_tells_a_headless_front_from_a_stranger() {
    let front =
        || Response::new(200, bare_page("Fern", "<div id=app></div><script src=/app.js></script>"));
    assert_eq!(condition(&verdict(with_home(front)).await), Condition::Well);
    assert_eq!(ids(&verdict(move |_| front()).await), [NotTheSite]);

    let stranger = Server::start(|_| Response::new(200, bare_page("Casino", "<p>Win</p>"))).url;
    let checkup = verdict(move |_| Response::redirect(&stranger)).await;
    assert!(checkup.findings().next().unwrap().message.contains("redirects to 127.0.0.1:"));

    let moved = Server::start(well()).url;
    let checkup =
        verdict(move |request| Response::redirect(&format!("{moved}{}", request.target))).await;
    assert_eq!(ids(&checkup), []);
}

#[tokio::test]
async fn robots_txt_and_the_sitemap_are_read_seldom() {
    let serve = |robots: &'static str, sitemap: u16| {
        move |request: &Request| match request.path() {
            "/robots.txt" => Response::new(200, robots),
            _ if request.target.contains("sitemap") => Response::new(sitemap, "<urlset>"),
            _ => well()(request),
        }
    };
    assert_eq!(
        ids(&verdict(serve("\u{feff}User-agent: *\r\nDisallow: /\r\n", 404)).await),
        [Hidden]
    );
    assert_eq!(ids(&verdict(serve("User-agent: GPTBot\nDisallow: /", 200)).await), []);
    assert_eq!(ids(&verdict(serve("", 404)).await), [NoSitemap]);
    assert_eq!(ids(&verdict(serve("", 500)).await), [], "a failed request is no missing sitemap");

    let (server, mut checkup) = (Server::start(well()), Checkup::default());
    let mut counts = Vec::new();
    for seconds in [0, 300, 600, 6 * 3600] {
        visit(&server, &mut checkup, seconds).await;
        let requests = server.take_requests();
        assert!(requests[0].accept.starts_with("text/html") && !requests[0].has_password);
        counts.push(requests.len());
    }
    assert_eq!(counts, [3, 1, 1, 3]);
}

#[tokio::test]
async fn a_huge_or_endless_page_or_a_download_is_judged_on_what_came() {
    let start =
        blog_page("<meta name=robots content=noindex>", "Hello").replace("</body></html>", "");
    let huge = format!("{start}{}{WARNING}", "<p>More</p>".repeat(300_000));
    assert_eq!(ids(&verdict(with_home(move || Response::new(200, huge.clone()))).await), [Hidden]);
    let endless =
        move || Response::Endless { chunk: start.repeat(50).into(), pause: Duration::ZERO };
    assert_eq!(ids(&verdict(with_home(endless)).await), [Hidden]);
    let film = || Response::new(200, vec![7; 5 << 20]).with("Content-Type: video/mp4");
    assert_eq!(condition(&verdict(with_home(film)).await), Condition::Well);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn no_text_in_a_post_changes_the_verdict(words in prop::collection::vec(prop_oneof![
        "\\PC{0,40}",
        Just(WARNING.to_owned()),
        Just("<meta name=robots content=noindex></article>".to_owned()),
        Just("Error establishing a database connection. This domain has expired".to_owned()),
    ], 0..8)) {
        let text = blog_page("", &words.concat().replace('<', "&lt;"));
        let site: wordpress::Address = "fern.example".parse().unwrap();
        let response = web::Response { url: site.url().clone(), status: 200, headers: Default::default(), text };
        let visit = web::Visit { response, is_cut: false, wait: Duration::ZERO, certificate: None, server: None };
        prop_assert_eq!(judge(&site, &Ok(visit), Api::NotAsked, NOW).unwrap().findings(), []);
    }
}
