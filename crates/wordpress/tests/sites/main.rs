//! Sites of every kind that is met in the wild, as stand-ins on loopback.

mod counters;
mod odd_sites;
mod past;
mod plugins;
mod post_dates;
mod signing_in;

use chrono::{DateTime, TimeDelta, Utc};
use living_tree_wordpress::{Access, Client, Depth, Failure, Login, Outcome, Poll, Reading};
use loopback::{Blog, Request, Response, Server};

fn at(minute: &str) -> DateTime<Utc> {
    format!("{minute}:00Z").parse().unwrap()
}

fn now() -> DateTime<Utc> {
    at("2025-06-15T12:00")
}

fn days(count: i64) -> TimeDelta {
    TimeDelta::days(count)
}

fn client() -> Client {
    Client::new(None).unwrap()
}

fn serve(blog: Blog) -> Server {
    Server::start(move |request| blog.answer(request))
}

/// The plain blog, except where `odd` has an answer of its own.
fn blog_where(
    odd: impl Fn(&Request) -> Option<Response> + Send + Sync + 'static,
) -> impl Fn(&Request) -> Response + Send + Sync + 'static {
    move |request| odd(request).unwrap_or_else(|| Blog::default().answer(request))
}

fn login(server: &Server) -> Login {
    Login {
        site: server.url.parse().unwrap(),
        user: "me".into(),
        password: "secret".to_owned().into(),
    }
}

async fn poll(
    server: &Server,
    access: Access<'_>,
    previous: Option<&Reading>,
    depth: Depth,
    now: DateTime<Utc>,
) -> Outcome {
    let address = &server.url.parse().unwrap();
    client().poll(Poll { address, access, previous, sign_in_failure: None, depth, now }).await
}

async fn read(server: &Server) -> Result<Reading, Failure> {
    poll(server, Access::Visitor, None, Depth::Full, now()).await.reading
}
