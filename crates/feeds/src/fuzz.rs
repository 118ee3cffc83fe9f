//! The parsers of replies, for the fuzzer.

use std::hint::black_box;

use web::Response;

use crate::{FeedError, quakes, service, weather};

pub fn parse_reply(response: &Response) {
    let records = service::records(response).unwrap_or_default();
    black_box(quakes::parse(&records).map(|quakes| quakes::days(&quakes)));
    black_box((weather::parse(&records, weather::RAIN), FeedError::of(response)));
}
