//! The dates of a site's latest posts, for the data creature.

use chrono::{DateTime, Utc};
use serde_json::Value;

use super::collection::items;
use super::dates::parse_date;
use super::{Depth, Survey};
use crate::history::LATEST_POSTS;
use crate::{Client, Failure, History, Login, Reading, is_plausible_epoch};

const PAGE_SIZE: usize = 100;

impl Client {
    /// `known`, brought up to date. That takes up to 13 requests at first, and then one, unless
    /// more than a page of posts is new or a tenth of the older ones has come or gone.
    pub async fn read_history(
        &self,
        reading: Reading,
        login: Option<&Login>,
        known: &History,
        now: DateTime<Utc>,
    ) -> Result<History, Failure> {
        let survey = Survey { client: self, login, depth: Depth::Full, reading };
        let (mut posts, mut previous, mut listed, mut total) = (Vec::new(), Vec::new(), 0, None);
        for number in 1..=LATEST_POSTS / PAGE_SIZE {
            let Some((page, told)) = survey.page_of_dates(number).await? else { break };
            // A cache that ignores `page` sends the first one for ever.
            if page.is_empty() || page == previous && page.first() != page.last() {
                break;
            }
            posts.extend(page.iter().filter_map(|post| date(post, now)));
            posts.sort_unstable();
            (listed, total) = (listed + page.len(), told);
            // Plugins shorten pages, so a short one is the last only if the site tells no total.
            if total.map_or(page.len() < PAGE_SIZE, |total| listed >= total as usize) {
                break;
            }
            if let Some(history) = known.topped_up(&posts, total, now) {
                return Ok(history);
            }
            previous = page;
        }
        Ok(History::new(posts, total, now).continuing(known, now))
    }
}

impl Survey<'_> {
    /// The posts and the site's total, or `None` past the last page.
    async fn page_of_dates(
        &self,
        number: usize,
    ) -> Result<Option<(Vec<Value>, Option<u32>)>, Failure> {
        let query = [
            ("per_page", &*PAGE_SIZE.to_string()),
            ("page", &number.to_string()),
            ("orderby", "date"),
            ("order", "desc"),
            ("ignore_sticky", "true"),
            ("_fields", "date,date_gmt"),
        ];
        let reply = self.get("wp/v2/posts", &query).await?;
        if number > 1 && reply.is_past_last_page() {
            return Ok(None);
        }
        let mut posts = items(reply.json()?)?;
        posts.truncate(PAGE_SIZE);
        let is_dated = |post: &Value| post.get("date_gmt").or(post.get("date")).is_some();
        if !posts.is_empty() && !posts.iter().any(is_dated) {
            return Err(Failure::Garbled);
        }
        Ok(Some((posts, reply.total())))
    }
}

/// Importers often leave `date_gmt` at zero, and then the local date is the best there is.
pub(super) fn date(post: &Value, now: DateTime<Utc>) -> Option<DateTime<Utc>> {
    let dates = ["date_gmt", "date"].into_iter().filter_map(|key| parse_date(post[key].as_str()?));
    let mut real =
        dates.filter(|date| is_plausible_epoch(date.timestamp(), DateTime::<Utc>::MAX_UTC));
    real.next().filter(|&date| date <= now)
}
