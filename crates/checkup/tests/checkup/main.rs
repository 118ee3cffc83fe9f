//! Whole pages from loopback servers, and what is believed of them over time.

mod believing;
mod pages;

use chrono::{DateTime, TimeDelta, Utc};
use living_tree_checkup::{Blame, Checkup, Condition, FindingId, Observation, Visitor};
use loopback::{Blog, Request, Response, Server};

const NOW: DateTime<Utc> = DateTime::from_timestamp(1_800_000_000, 0).unwrap();

/// A theme's page, with this in its head and this as its one post.
fn blog_page(head: &str, post: &str) -> String {
    format!(
        r#"<!DOCTYPE html><html lang="en"><head><meta charset="UTF-8"><title>Fern &amp; Oak</title>
        <meta name="description" content="Notes from a hedgerow">{head}
        <link rel="https://api.w.org/" href="/wp-json/"><link rel="stylesheet" href="/wp-content/themes/a/style.css">
        </head><body class="home blog"><header><a href="/">Fern &amp; Oak</a></header>
        <main><article>{post}</article></main><footer>Proudly powered by WordPress</footer></body></html>"#
    )
}

fn bare_page(title: &str, body: &str) -> String {
    format!("<!DOCTYPE html><html><head><title>{title}</title></head><body>{body}</body></html>")
}

/// A working WordPress, but for what its home page answers.
fn with_home(
    home: impl Fn() -> Response + Send + Sync,
) -> impl Fn(&Request) -> Response + Send + Sync {
    move |request| match request.path() {
        "/robots.txt" => Response::new(200, "User-agent: *\nDisallow: /wp-admin/"),
        "/wp-sitemap.xml" => {
            Response::new(200, "<?xml version='1.0'?><sitemapindex></sitemapindex>")
        }
        "/" if request.route().is_none() => home(),
        _ => Blog::default().answer(request),
    }
}

fn well() -> impl Fn(&Request) -> Response + Send + Sync {
    with_home(|| Response::new(200, blog_page("", "<p>Hello</p>")))
}

async fn observe(server: &Server, checkup: &Checkup, at: DateTime<Utc>) -> Observation {
    let address = &server.url.parse().unwrap();
    Visitor { address, certificate: None, identity: None, reading: None }.visit(checkup, at).await
}

async fn visit(server: &Server, checkup: &mut Checkup, seconds: i64) {
    let seen = observe(server, checkup, NOW + TimeDelta::seconds(seconds)).await;
    checkup.take(&server.url.parse().unwrap(), &seen, Blame::Site, true);
}

fn ids(checkup: &Checkup) -> Vec<FindingId> {
    checkup.findings().map(|finding| finding.id).collect()
}

fn condition(checkup: &Checkup) -> Condition {
    checkup.condition(checkup.findings())
}

/// What two visits in a row come to.
async fn verdict(handler: impl Fn(&Request) -> Response + Send + Sync + 'static) -> Checkup {
    let (server, mut checkup) = (Server::start(handler), Checkup::default());
    visit(&server, &mut checkup, 0).await;
    visit(&server, &mut checkup, 30).await;
    checkup
}
