//! The parsers of replies, for the fuzzer.

use std::hint::black_box;

use chrono::DateTime;
use web::Response;

use crate::providers::counters;
use crate::reply::Reply;
use crate::{Index, PostDates, dates, prose};

/// `message` is a status, header lines, an empty line and a body.
pub fn response(message: &str) -> Option<Response> {
    let (head, text) = message.split_once("\n\n")?;
    let mut lines = head.lines();
    let header = |line: &str| {
        line.split_once(": ").and_then(|(name, value)| name.parse().ok().zip(value.parse().ok()))
    };
    Some(Response {
        url: "https://example.com/".parse().ok()?,
        status: lines.next()?.parse().ok()?,
        headers: lines.filter_map(header).collect(),
        text: text.into(),
    })
}

pub fn parse_reply(message: &str) -> Option<()> {
    let (reply, now) = (Reply(response(message)?), DateTime::from_timestamp(1_800_000_000, 0)?);
    black_box((reply.total(), reply.api_link(), reply.number().ok()));
    if let Ok(json) = reply.object() {
        black_box((Index::from_json(&json), counters::jetpack_views(&json)));
    }
    let items = reply.list().ok()?;
    black_box(PostDates::new(dates::dates_of(&items, now), None, now).series());
    black_box(Vec::from_iter(items.iter().map(prose::post)));
    Some(())
}
