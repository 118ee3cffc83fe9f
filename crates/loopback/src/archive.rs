//! A stand-in that holds any number of dated items, and answers quickly however many there are.

use chrono::{DateTime, Utc};
use serde_json::json;

use crate::{Blog, Request, Response};

/// The dates of the items of each route under `wp/v2/`, oldest first.
#[derive(Clone)]
pub struct Archive(pub Vec<(&'static str, Vec<DateTime<Utc>>)>);

impl Archive {
    pub fn answer(&self, request: &Request) -> Response {
        let route = request.route().unwrap_or_default();
        let Some((_, dates)) = self.0.iter().find(|(kind, _)| route == format!("wp/v2/{kind}"))
        else {
            let sizes = self.0.iter().map(|(kind, dates)| (*kind, dates.len())).collect();
            return Blog { sizes, ..Blog::default() }.answer(request);
        };
        let query = &request.query;
        let bound = |key: &str| query.get(key).map(|text| text.parse::<DateTime<Utc>>().unwrap());
        let number = |key: &str| query.get(key).map(|text| text.parse::<usize>().unwrap());
        let (after, before) = (bound("after"), bound("before"));
        let start = dates.partition_point(|&date| Some(date) <= after);
        let end = dates.partition_point(|&date| before.is_none_or(|it| date < it)).max(start);
        let size = number("per_page").unwrap_or(10);
        let skipped = (number("page").unwrap_or(1) - 1) * size;
        if skipped > 0 && skipped >= end - start && route != "wp/v2/comments" {
            return Response::rest_error(400, "rest_post_invalid_page_number");
        }
        let is_ascending = query.get("order").is_some_and(|order| order == "asc");
        let page = (skipped..end - start)
            .take(size)
            .map(|rank| if is_ascending { start + rank } else { end - 1 - rank })
            .map(|index| json!({ "id": index + 1, "date_gmt": dates[index].naive_utc() }));
        Response::json(&page.collect()).with(&format!("X-WP-Total: {}", end - start))
    }
}
