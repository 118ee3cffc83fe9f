//! A site's robots.txt and sitemap, which change seldom and so are read seldom.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use texting_robots::Robot;
use url::Url;
use web::{Http, Response};

use crate::judge::is_same_server;

/// Google reads no further into a robots.txt.
const MAX_ROBOTS_BYTES: usize = 500 << 10;
const SITEMAP_START_BYTES: usize = 16 << 10;

/// A site is hidden only if all of these are barred, as Lighthouse has it.
const SEARCH_ENGINES: [&str; 5] = ["*", "Googlebot", "bingbot", "DuckDuckBot", "archive.org_bot"];
/// Core's, that of the common plugins, the usual name, and core's with plain permalinks.
const SITEMAPS: [&str; 4] =
    ["wp-sitemap.xml", "sitemap_index.xml", "sitemap.xml", "?sitemap=index"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SiteFiles {
    pub read_at: DateTime<Utc>,
    pub bars_search_engines: bool,
    pub lacks_sitemap: bool,
}

impl SiteFiles {
    /// What cannot be read now stays as it was `before`.
    pub async fn read(http: &Http, home: &Url, before: Option<Self>, now: DateTime<Utc>) -> Self {
        let unread = Self { read_at: now, bars_search_engines: false, lacks_sitemap: false };
        let mut files = Self { read_at: now, ..before.unwrap_or(unread) };
        let Some(robots) = fetch(http, home.join("/robots.txt").ok(), MAX_ROBOTS_BYTES).await
        else {
            return files;
        };
        let rules = if robots.status == 200 { robots.text.as_bytes() } else { b"" };
        let robot = |name| Robot::new(name, rules).ok();
        let is_barred = |name| robot(name).is_some_and(|robot| !robot.allowed(home.path()));
        files.bars_search_engines = SEARCH_ENGINES.into_iter().all(is_barred);

        let named = robot("*").and_then(|robot| Url::parse(robot.sitemaps.first()?).ok());
        // One on another host is taken on trust: we contact only the user's own sites.
        if named.as_ref().is_some_and(|named| !is_same_server(named, home)) {
            return Self { lacks_sitemap: false, ..files };
        }
        for url in named.into_iter().map(Some).chain(SITEMAPS.map(|name| home.join(name).ok())) {
            let Some(sitemap) = fetch(http, url, SITEMAP_START_BYTES).await else { return files };
            if sitemap.status == 200
                && ["<urlset", "<sitemapindex"].iter().any(|it| sitemap.text.contains(it))
            {
                return Self { lacks_sitemap: false, ..files };
            }
        }
        Self { lacks_sitemap: true, ..files }
    }
}

/// `None` unless the server says plainly what is there, or that nothing is.
async fn fetch(http: &Http, url: Option<Url>, max_bytes: usize) -> Option<Response> {
    let response = http.visit(url?, &[], max_bytes).await.ok()?.response;
    matches!(response.status, 200 | 404 | 410).then_some(response)
}
