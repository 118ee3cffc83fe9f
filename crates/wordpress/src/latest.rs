//! A site's latest posts: whole for cover trees, and their dates for the data creature.

use std::cmp::Reverse;

use chrono::{DateTime, TimeDelta, Utc};
use growth::Post;
use serde_json::Value;

use crate::dates::{FIRST_PLAUSIBLE, ZONE_SLACK, bound, date_of, dates_of, is_newest_first};
use crate::post_dates::LATEST_POSTS;
use crate::reading::posts_route;
use crate::reply::Reply;
use crate::routes::{PAGE_SIZE, Query, Routes};
use crate::{Client, Depth, Failure, Login, PostDates, Reading, prose};

const COVERS: usize = 20;

/// WordPress 6.8.0 puts sticky posts first unless told not to.
pub(crate) const NEWEST_FIRST: [(&str, &str); 3] =
    [("orderby", "date"), ("order", "desc"), ("ignore_sticky", "true")];

impl Client {
    /// Newest first. WordPress has no word count, so this fetches whole posts: ask rarely.
    pub async fn read_posts(
        &self,
        reading: Reading,
        login: Option<&Login>,
    ) -> Result<Vec<Post>, Failure> {
        let (route, now) = (posts_route(reading.content.as_ref()), reading.read_at);
        let routes = Routes { client: self, api: reading.api, login, depth: Depth::Full, now };
        let mut posts = whole_posts(&routes, route, &[]).await?;
        if !are_the_latest(&routes, route, &dates_of(&posts, now)).await?
            && let Some(after) = start_of_latest(&routes, route, COVERS).await?
        {
            posts = whole_posts(&routes, route, &[("after", &after)]).await?;
        }
        if !is_newest_first(&dates_of(&posts, now)) {
            posts.sort_by_key(|post| Reverse(date_of(post, now)));
        }
        Ok(posts.iter().take(COVERS).map(prose::post).collect())
    }

    /// `known`, brought up to date. That takes up to 13 requests at first, and then one, unless
    /// more than a page of posts is new or a tenth of the older ones has come or gone.
    pub async fn read_history(
        &self,
        reading: Reading,
        login: Option<&Login>,
        known: &PostDates,
        now: DateTime<Utc>,
    ) -> Result<PostDates, Failure> {
        let route = posts_route(reading.content.as_ref());
        let routes = Routes { client: self, api: reading.api, login, depth: Depth::Full, now };
        let mut listing = Listing::default();
        while listing.turn_page(&routes, route, &[]).await? {
            if listing.is_shuffled && listing.total > Some(LATEST_POSTS as u32) {
                // The first 1,300 are not the latest, so only those are asked for.
                let after = start_of_latest(&routes, route, LATEST_POSTS).await?;
                let after = after.ok_or(Failure::Undated)?;
                listing = Listing::default();
                while listing.turn_page(&routes, route, &[("after", &after)]).await? {}
                break;
            }
            if !listing.is_shuffled
                && let Some(dates) = known.topped_up(&listing.dates, listing.total, now)
            {
                return Ok(dates);
            }
        }
        if listing.listed > 0 && listing.dates.is_empty() {
            return Err(Failure::Undated);
        }
        Ok(PostDates::new(listing.dates, listing.total, now).continuing(known, now))
    }
}

/// The pages of dates that have been read so far.
#[derive(Default)]
struct Listing {
    /// Oldest first.
    dates: Vec<DateTime<Utc>>,
    pages: usize,
    /// With the posts whose dates are of no use.
    listed: usize,
    total: Option<u32>,
    last_page: Vec<Value>,
    /// Whether a plugin has put the posts in an order of its own.
    is_shuffled: bool,
}

impl Listing {
    /// Reads the next page, and says whether there is another to read.
    async fn turn_page(
        &mut self,
        routes: &Routes<'_>,
        route: &str,
        filter: &Query<'_>,
    ) -> Result<bool, Failure> {
        self.pages += 1;
        let (size, number) = (PAGE_SIZE.to_string(), self.pages.to_string());
        let paging = [("per_page", &*size), ("page", &number), ("_fields", "date,date_gmt")];
        let reply = routes.get(route, &[filter, &NEWEST_FIRST, &paging].concat()).await?;
        if reply.is_past_last_page() {
            return Ok(false);
        }
        let mut page = posts_in(&reply)?;
        page.truncate(PAGE_SIZE as usize);
        // A cache that ignores `page` sends the first one for ever.
        if page.is_empty() || page == self.last_page && page.first() != page.last() {
            return Ok(false);
        }
        let dates = dates_of(&page, routes.now);
        self.is_shuffled |= !is_newest_first(&dates);
        self.dates.extend(dates);
        self.dates.sort_unstable();
        self.listed += page.len();
        self.total = reply.total();
        // Plugins shorten pages, so a short one is the last only if the site tells no total.
        let has_more = match self.total {
            Some(total) => self.listed < total as usize,
            None => page.len() == PAGE_SIZE as usize,
        };
        self.last_page = page;
        Ok(has_more && self.pages < LATEST_POSTS / PAGE_SIZE as usize)
    }
}

async fn whole_posts(
    routes: &Routes<'_>,
    route: &str,
    filter: &Query<'_>,
) -> Result<Vec<Value>, Failure> {
    let size = COVERS.to_string();
    let fields = [("per_page", &*size), ("_fields", "title,content,tags,date_gmt")];
    posts_in(&routes.get(route, &[filter, &NEWEST_FIRST, &fields].concat()).await?)
}

/// A site whose blog has been turned off has no posts.
fn posts_in(reply: &Reply) -> Result<Vec<Value>, Failure> {
    let is_turned_off = || reply.rest_error().is_some_and(|error| error.code == "rest_no_route");
    reply.list().or_else(|failure| if is_turned_off() { Ok(Vec::new()) } else { Err(failure) })
}

async fn are_the_latest(
    routes: &Routes<'_>,
    route: &str,
    dates: &[DateTime<Utc>],
) -> Result<bool, Failure> {
    let Some(&first) = dates.first() else { return Ok(true) };
    Ok(is_newest_first(dates)
        && !routes.has_any(route, &[("after", &bound(first + ZONE_SLACK))]).await?)
}

/// The `after` that leaves as many of the latest posts as it can, up to `wanted`. `None` if the site
/// does not filter or count.
async fn start_of_latest(
    routes: &Routes<'_>,
    route: &str,
    wanted: usize,
) -> Result<Option<String>, Failure> {
    if !routes.filters_by_date(route).await? {
        return Ok(None);
    }
    let (mut too_early, mut late_enough) = (FIRST_PLAUSIBLE, routes.now);
    let mut left = 0;
    while left < wanted && late_enough - too_early > TimeDelta::hours(1) {
        let middle = too_early + (late_enough - too_early) / 2;
        match routes.count(route, &[("after", &bound(middle))]).await? {
            None => return Ok(None),
            Some(count) if count as usize > wanted => too_early = middle,
            Some(count) => {
                late_enough = middle;
                left = count as usize;
            }
        }
    }
    // A site whose latest posts were all imported in one hour has no better answer than those.
    Ok(Some(bound(if left == 0 { too_early } else { late_enough })))
}
