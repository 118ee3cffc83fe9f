//! Core tells neither traffic nor who is online, so both are estimated from what is new.

use chrono::TimeDelta;

use super::TRAFFIC_DAYS;
use crate::dates::{dates_of, is_newest_first};
use crate::failure::unless_asked_to_pause;
use crate::figures::ProviderRecord;
use crate::routes::Routes;
use crate::{Failure, Field, Origin};

/// Estimated views of a site with nothing new: a light breeze.
pub const QUIET_VIEWS: u32 = 300;
/// Estimated views that each recent post and comment stands for.
const VIEWS_PER_POST: u32 = 150;
const VIEWS_PER_COMMENT: u32 = 40;

/// `posts` and `comments` are their routes, unless the site lacks them or they have just failed.
pub(super) async fn estimate(
    routes: &Routes<'_>,
    record: &mut ProviderRecord,
    posts: Option<&str>,
    comments: Option<&str>,
) -> Result<(), Failure> {
    let (all_posts, all_comments) =
        (record.number(Field::TotalPosts), record.number(Field::TotalComments));
    let new_posts = count_recent(routes, posts, all_posts, TRAFFIC_DAYS).await?;
    let new_comments = count_recent(routes, comments, all_comments, TRAFFIC_DAYS).await?;
    let comments_today = match new_comments {
        Some(1..) => count_recent(routes, comments, all_comments, 1).await?,
        none => none,
    };
    if new_posts.or(new_comments).is_some() {
        let from_posts = new_posts.unwrap_or(0).saturating_mul(VIEWS_PER_POST);
        let from_comments = new_comments.unwrap_or(0).saturating_mul(VIEWS_PER_COMMENT);
        let views = QUIET_VIEWS.saturating_add(from_posts).saturating_add(from_comments);
        record.set(Field::Traffic, views, Origin::Estimated, routes.now);
    } else if !record.is_current(Field::Traffic, routes.now) {
        record.set(Field::Traffic, QUIET_VIEWS, Origin::Default, routes.now);
    }
    record.set(Field::ActiveUsers, comments_today, Origin::Estimated, routes.now);
    Ok(())
}

/// `None` if the site does not tell.
async fn count_recent(
    routes: &Routes<'_>,
    route: Option<&str>,
    total: Option<i64>,
    days: u32,
) -> Result<Option<u32>, Failure> {
    let Some(route) = route else { return Ok(None) };
    let since = routes.now - TimeDelta::days(days.into());
    let count = async {
        // Whole hours let the site's caches answer.
        let after = since.format("%Y-%m-%dT%H:00:00Z").to_string();
        let count = routes.count(route, &[("after", &after)]).await?;
        let is_everything = count.is_some_and(|count| count > 0 && Some(count.into()) >= total);
        if !is_everything || routes.filters_by_date(route).await? {
            return Ok(count);
        }
        // The filter was lost. The newest items still tell, if they reach back far enough.
        let dates =
            dates_of(&routes.get(route, &[("_fields", "date_gmt")]).await?.list()?, routes.now);
        let recent = dates.iter().position(|&date| date < since);
        Ok(recent.filter(|_| is_newest_first(&dates)).map(|recent| recent as u32))
    };
    Ok(unless_asked_to_pause(count.await)?.flatten())
}
