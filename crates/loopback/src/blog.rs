//! A stand-in that filters, sorts and pages as WordPress does, for faults that plugins and hosts add.

use chrono::{DateTime, NaiveDate, TimeDelta, Utc};
use serde_json::{Value, json};

use crate::{Request, Response};

/// A site whose items are 15 days apart from noon on 1 January 2019, and its pages from 2021.
#[derive(Clone)]
pub struct Blog {
    /// How many items each route under `wp/v2/` has. Any but core's five is a custom post type.
    pub sizes: Vec<(&'static str, usize)>,
    pub namespaces: Vec<&'static str>,
    /// As a plugin would: changes the order of a route's items, or their dates, before paging.
    pub tamper: fn(&mut Vec<Value>),
}

impl Default for Blog {
    fn default() -> Self {
        Self {
            sizes: vec![
                ("posts", 120),
                ("pages", 6),
                ("categories", 4),
                ("tags", 9),
                ("comments", 30),
            ],
            namespaces: vec!["wp/v2"],
            tamper: |_| {},
        }
    }
}

impl Blog {
    /// When the first post came out.
    pub const EPOCH: i64 = 1_546_344_000;

    pub fn with(mut self, route: &'static str, size: usize) -> Self {
        self.sizes.retain(|(other, _)| *other != route);
        self.sizes.push((route, size));
        self
    }

    pub fn answer(&self, request: &Request) -> Response {
        let path = request.path();
        let home =
            format!("{}{}", request.origin, path.split("/wp-json").next().unwrap_or_default());
        let home = home.trim_end_matches('/');
        let Some(route) = request.route() else {
            let link = format!("Link: <{home}/wp-json/>; rel=\"https://api.w.org/\"");
            return Response::new(200, "<h1>Odd</h1>").with(&link);
        };
        let kind = route.strip_prefix("wp/v2/").unwrap_or(&route);
        match (kind, self.sizes.iter().find(|(name, _)| *name == kind)) {
            ("", _) => Response::json(
                &json!({ "name": "Odd", "home": home, "namespaces": self.namespaces }),
            ),
            ("users/me", _) if request.has_password => Response::json(&json!({ "id": 1 })),
            ("types", _) => Response::json(&self.types()),
            (_, Some(&(_, size))) => self.collection(kind, size, request),
            _ => Response::rest_error(404, "rest_no_route"),
        }
    }

    fn types(&self) -> Value {
        let typed = self
            .sizes
            .iter()
            .filter(|(route, _)| !["categories", "tags", "comments"].contains(route));
        let about = |&(route, _): &(&str, usize)| {
            let slug = route.trim_end_matches('s');
            (slug.to_owned(), json!({ "name": format!("{slug}s"), "rest_base": route }))
        };
        typed.map(about).collect()
    }

    fn collection(&self, kind: &str, size: usize, Request { query, .. }: &Request) -> Response {
        let year = if kind == "pages" { 2021 } else { 2019 };
        let start =
            NaiveDate::from_ymd_opt(year, 1, 1).unwrap().and_hms_opt(12, 0, 0).unwrap().and_utc();
        // A large site has begun just as early, and posts more often.
        let step = TimeDelta::days(15).min(TimeDelta::days(1800) / size.max(1) as i32);
        let bound = |key: &str| query.get(key).map(|text| text.parse::<DateTime<Utc>>().unwrap());
        let number = |key: &str| query.get(key).map(|text| text.parse::<usize>().unwrap());
        let (after, before, only) = (bound("after"), bound("before"), number("include"));
        let mut items: Vec<_> = (1..=size)
            .map(|id| (id, start + step * (id as i32 - 1)))
            .filter(|&(id, date)| after < Some(date) && before.is_none_or(|it| date < it) && only.is_none_or(|it| it == id))
            .map(|(id, date)| json!({ "id": id, "date_gmt": date.naive_utc(), "title": format!("{kind} {id}") }))
            .collect();
        if query.get("order").is_none_or(|order| order != "asc") {
            items.reverse();
        }
        (self.tamper)(&mut items);
        let size = number("per_page").unwrap_or(10);
        let page = items.iter().skip((number("page").unwrap_or(1) - 1) * size).take(size);
        Response::json(&page.cloned().collect()).with(&format!("X-WP-Total: {}", items.len()))
    }
}
