//! What core tells only those who run the site: Site Health, and the comments that await approval.

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use text::one_line;

use crate::routes::{COMMENTS, Routes};
use crate::{Depth, Failure};

/// `authorization-header` is left out: it expects made-up credentials, so ours always fail it.
const HEALTH_TESTS: [&str; 5] = [
    "background-updates",
    "loopback-requests",
    "dotorg-communication",
    "https-status",
    "page-cache",
];
/// Each test runs live, and some make the site call out. This is just under the full reads' interval.
const TESTING_INTERVAL: TimeDelta = TimeDelta::minutes(350);
/// How long an answer stands while the password is out of reach or the route fails.
const LIFETIME: TimeDelta = TimeDelta::days(1);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Dashboard {
    pub waiting_comments: Option<u32>,
    counted_at: Option<DateTime<Utc>>,
    /// Whether this user may not see them, and so is asked again only in a full read.
    pub is_turned_away: bool,
    /// The labels of the tests whose status is critical.
    pub failed_tests: Vec<String>,
    tested_at: Option<DateTime<Utc>>,
}

impl Dashboard {
    /// A failure here is never the site's.
    pub async fn update(&mut self, routes: &Routes<'_>) {
        let (is_full, now) = (routes.depth == Depth::Full, routes.now);
        if routes.login.is_some() && (is_full || !self.is_turned_away) {
            let reply = routes
                .get_signed_in(
                    COMMENTS,
                    &[("status", "hold"), ("per_page", "1"), ("_fields", "id")],
                )
                .await;
            match reply.and_then(|reply| reply.list().map(|_| reply.total())) {
                Ok(count) => {
                    *self = Self {
                        waiting_comments: count,
                        counted_at: Some(now),
                        is_turned_away: false,
                        ..self.clone()
                    }
                }
                Err(failure) if failure.is_about_one_route() => {
                    self.waiting_comments = None;
                    self.is_turned_away = true;
                }
                Err(_) => {}
            }
        }
        let is_older = |at: Option<DateTime<Utc>>, age| at.is_none_or(|at| (now - at).abs() >= age);
        if routes.login.is_some()
            && is_full
            && is_older(self.tested_at, TESTING_INTERVAL)
            && let Ok(failed) = failed_tests(routes).await
        {
            self.tested_at = failed.as_ref().map(|_| now);
            self.failed_tests = failed.unwrap_or_default();
        }
        self.waiting_comments.take_if(|_| is_older(self.counted_at, LIFETIME));
        if is_older(self.tested_at, LIFETIME) {
            self.failed_tests.clear();
        }
    }
}

/// `None` if this user may not run the tests.
async fn failed_tests(routes: &Routes<'_>) -> Result<Option<Vec<String>>, Failure> {
    let mut failed = Vec::new();
    for test in HEALTH_TESTS {
        let route = format!("wp-site-health/v1/tests/{test}");
        match routes
            .get_signed_in(&route, &[("_fields", "test,status,label")])
            .await
            .and_then(|it| it.object())
        {
            Ok(result) if result["status"] == "critical" => {
                let label =
                    html_escape::decode_html_entities(result["label"].as_str().unwrap_or(test));
                failed.push(one_line(&label).trim_end_matches('.').to_owned());
            }
            Err(Failure::Closed) => return Ok(None),
            Err(failure) if failure.is_silence() || failure.is_request_to_pause() => {
                return Err(failure);
            }
            // An older WordPress lacks some of the tests.
            Ok(_) | Err(_) => {}
        }
    }
    Ok(Some(failed))
}
