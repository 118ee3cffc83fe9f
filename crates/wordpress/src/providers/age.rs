//! When a site began. Plugins reorder posts and rewrite dates, so the first answer is put to the test.

use chrono::{DateTime, TimeDelta, Utc};

use crate::dates::{FIRST_PLAUSIBLE, ZONE_SLACK, bound, dates_of};
use crate::failure::unless_asked_to_pause;
use crate::figures::ProviderRecord;
use crate::routes::Routes;
use crate::{Failure, Field, Origin};

const SECOND: TimeDelta = TimeDelta::seconds(1);
/// More than one, because a date can be broken in ways that `after` does not skip.
const OLDEST_FIVE: [(&str, &str); 2] = [("per_page", "5"), ("order", "asc")];

/// The first item of the `dated` routes, or the first registration if the user may see that. If any
/// of the routes cannot be dated, the age stays as it was.
pub(super) async fn read(
    routes: &Routes<'_>,
    record: &mut ProviderRecord,
    dated: impl Iterator<Item = &str>,
) -> Result<(), Failure> {
    let known = record.number(Field::InstallEpoch).and_then(|it| DateTime::from_timestamp(it, 0));
    let registered = unless_asked_to_pause(first_registration(routes).await)?.flatten();
    let mut starts = Vec::from_iter(registered);
    for route in dated {
        match oldest(routes, route, known.filter(|&known| known >= FIRST_PLAUSIBLE)).await {
            Err(failure) if registered.is_none() || failure.is_request_to_pause() => {
                return Err(failure);
            }
            oldest => starts.extend(oldest.ok().flatten()),
        }
    }
    let origin = if registered.is_some() { Origin::Measured } else { Origin::Estimated };
    let epoch = starts.into_iter().min().map(|start| start.timestamp());
    record.set(Field::InstallEpoch, epoch, origin, routes.now);
    Ok(())
}

async fn first_registration(routes: &Routes<'_>) -> Result<Option<DateTime<Utc>>, Failure> {
    if routes.login.is_none() {
        return Ok(None);
    }
    let query =
        [("context", "edit"), ("orderby", "registered_date"), ("_fields", "registered_date")];
    let users =
        routes.get_signed_in("wp/v2/users", &[&query[..], &OLDEST_FIVE].concat()).await?.list()?;
    let registered = users.iter().filter(|user| user.get("registered_date").is_some());
    Ok(dates_of(&registered.cloned().collect::<Vec<_>>(), routes.now).into_iter().min())
}

/// `None` if the route has no items. `known` is when the site was last thought to have begun.
async fn oldest(
    routes: &Routes<'_>,
    route: &str,
    known: Option<DateTime<Utc>>,
) -> Result<Option<DateTime<Utc>>, Failure> {
    let after = bound(FIRST_PLAUSIBLE);
    let query = [("orderby", "date"), ("after", &after), ("_fields", "date_gmt")];
    let reply = routes.get(route, &[&query[..], &OLDEST_FIVE].concat()).await?;
    let items = reply.list()?;
    if items.is_empty() {
        return Ok(None);
    }
    let dates = dates_of(&items, routes.now);
    let listed = dates.iter().min().copied();
    let has_any_before = |time| has_any_between(routes, route, FIRST_PLAUSIBLE, time);
    if let Some(listed) = listed
        && !has_any_before(listed - ZONE_SLACK).await?
        && has_any_before(listed + ZONE_SLACK).await?
    {
        return Ok(Some(listed));
    }
    if !routes.filters_by_date(route).await? {
        let is_whole = reply.total().is_some_and(|total| total as usize <= items.len());
        return listed.filter(|_| is_whole || dates.is_sorted()).map(Some).ok_or(Failure::Undated);
    }
    if let Some(known) = known
        && !has_any_before(known - SECOND).await?
    {
        return Ok(Some(known));
    }
    bisect(routes, route).await.map(Some)
}

/// Finds the first item's second from `before` and `after` alone, in some 30 small requests.
async fn bisect(routes: &Routes<'_>, route: &str) -> Result<DateTime<Utc>, Failure> {
    let (mut too_early, mut late_enough) = (FIRST_PLAUSIBLE, routes.now);
    while late_enough.timestamp() - too_early.timestamp() > 1 {
        let middle = too_early + TimeDelta::seconds((late_enough - too_early).num_seconds() / 2);
        if has_any_between(routes, route, FIRST_PLAUSIBLE, middle).await? {
            late_enough = middle;
        } else {
            too_early = middle;
        }
    }
    if too_early == FIRST_PLAUSIBLE {
        // Everything is before everything, so it is `before` that is lost.
        return Err(Failure::Undated);
    }
    // `after` leaves its own second out, whether or not `before` does.
    let is_later = has_any_between(routes, route, too_early, late_enough + SECOND).await?;
    Ok(if is_later { late_enough } else { too_early })
}

async fn has_any_between(
    routes: &Routes<'_>,
    route: &str,
    after: DateTime<Utc>,
    before: DateTime<Utc>,
) -> Result<bool, Failure> {
    routes.has_any(route, &[("after", &bound(after)), ("before", &bound(before))]).await
}
