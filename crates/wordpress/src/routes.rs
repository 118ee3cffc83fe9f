//! Asking a site's REST collections, and checking each answer against what was asked.

use chrono::{DateTime, Utc};
use serde_json::Value;

use crate::dates::{ZONE_SLACK, bound};
use crate::reply::Reply;
use crate::{Api, Client, Failure, Login};

pub(crate) const POSTS: &str = "wp/v2/posts";
pub(crate) const PAGES: &str = "wp/v2/pages";
pub(crate) const COMMENTS: &str = "wp/v2/comments";

/// The most that WordPress sends at once.
pub(crate) const PAGE_SIZE: u32 = 100;
/// A site that has items this far out ignores `page`.
const MAX_PAGE: u32 = 1 << 16;

pub(crate) type Query<'a> = [(&'a str, &'a str)];

/// How much to ask of a site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Only the counts that one tiny request each can tell.
    Quick,
    /// Also the site's age, and counts that have to be found by paging.
    Full,
}

/// One site's API, for the length of one poll.
pub(crate) struct Routes<'a> {
    pub client: &'a Client,
    pub api: Api,
    pub login: Option<&'a Login>,
    pub depth: Depth,
    pub now: DateTime<Utc>,
}

impl Routes<'_> {
    /// Asks as a visitor wherever a visitor is let in.
    pub async fn get(&self, route: &str, query: &Query<'_>) -> Result<Reply, Failure> {
        let login = self.login.filter(|_| self.api.closed);
        self.client.get(self.api.root.url(route, query), login).await
    }

    /// Asks for something that visitors are seldom shown.
    pub async fn get_signed_in(&self, route: &str, query: &Query<'_>) -> Result<Reply, Failure> {
        self.client.get(self.api.root.url(route, query), self.login).await
    }

    /// `None` if the site does not tell and this is no time to find out by paging.
    pub async fn count(&self, route: &str, filter: &Query<'_>) -> Result<Option<u32>, Failure> {
        let reply = self.get_one(route, filter).await?;
        let listed = reply.list()?.len();
        match (reply.total().filter(|&total| total as usize >= listed), self.depth) {
            (None, Depth::Full) => self.count_by_paging(route, filter).await,
            (total, _) => Ok(total),
        }
    }

    pub async fn has_any(&self, route: &str, filter: &Query<'_>) -> Result<bool, Failure> {
        let reply = self.get_one(route, filter).await?;
        Ok(!reply.list()?.is_empty() || reply.total() > Some(0))
    }

    /// Whether `after` and `before` reach WordPress. A rewrite rule or a cache may drop them, and
    /// then it seems that there are items from the future.
    pub async fn filters_by_date(&self, route: &str) -> Result<bool, Failure> {
        Ok(!self.has_any(route, &[("after", &bound(self.now + ZONE_SLACK * 400))]).await?)
    }

    async fn get_one(&self, route: &str, filter: &Query<'_>) -> Result<Reply, Failure> {
        self.get(route, &[filter, &[("per_page", "1"), ("_fields", "id")]].concat()).await
    }

    /// Finds the last page by doubling the page number, then halving the gap. A short page need not
    /// be the last: WordPress drops unreadable comments after paging, and plugins cap the size.
    async fn count_by_paging(
        &self,
        route: &str,
        filter: &Query<'_>,
    ) -> Result<Option<u32>, Failure> {
        let first = self.page(route, filter, 1).await?;
        let stride = if route == COMMENTS { PAGE_SIZE } else { first.len() as u32 };
        let (mut last, mut last_length) = (1, first.len() as u32);
        let mut first_empty = first.is_empty().then_some(2);
        loop {
            let number = match first_empty {
                None if last >= MAX_PAGE => return Ok(None),
                None => last * 2,
                Some(empty) if empty == last + 1 => {
                    return Ok(Some((last - 1) * stride + last_length));
                }
                Some(empty) => last.midpoint(empty),
            };
            match self.page(route, filter, number).await? {
                page if page.is_empty() => first_empty = Some(number),
                page if page == first => return Ok(None),
                page => {
                    last = number;
                    last_length = page.len() as u32;
                }
            }
        }
    }

    async fn page(
        &self,
        route: &str,
        filter: &Query<'_>,
        number: u32,
    ) -> Result<Vec<Value>, Failure> {
        let (size, number) = (PAGE_SIZE.to_string(), number.to_string());
        let query = [filter, &[("per_page", &size), ("page", &number), ("_fields", "id")]].concat();
        let reply = self.get(route, &query).await?;
        if reply.is_past_last_page() { Ok(Vec::new()) } else { reply.list() }
    }
}
