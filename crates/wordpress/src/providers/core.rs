//! The figures that any WordPress gives. Each route that fails costs only its own figure.

use super::{activity, age, content};
use crate::failure::unless_asked_to_pause;
use crate::figures::ProviderRecord;
use crate::reading::{ContentType, posts_route};
use crate::routes::{COMMENTS, PAGES, Routes};
use crate::{Api, Depth, Failure, Field, Origin};

/// After this many routes have hung, the others are not kept waiting for.
const MAX_SILENCES: usize = 2;

/// Brings `record` up to date. It fails only if no count at all can be read.
pub(crate) async fn read(
    routes: &mut Routes<'_>,
    record: &mut ProviderRecord,
    content: &mut Option<ContentType>,
) -> Result<(), Failure> {
    name_site(routes, record);
    let failed = read_counts(routes, record, content).await?;
    let failure_of = |field| failed.iter().find(|(it, _)| *it == field).map(|(_, failure)| failure);
    // A site may simply have no blog or no comments, which is the least worth telling.
    let worst = failed.iter().map(|(_, failure)| failure).min_by_key(|&it| *it == Failure::NoRoute);
    record.failure = worst.cloned();
    if failed.iter().filter(|(_, failure)| failure.is_silence()).count() >= MAX_SILENCES {
        return Ok(());
    }

    let readable = |field, route| failure_of(field).is_none().then_some(route);
    let posts = readable(Field::TotalPosts, posts_route(content.as_ref()));
    let comments = readable(Field::TotalComments, COMMENTS);
    // While the posts are only out of reach for now, the rest would make the site too young.
    if routes.depth == Depth::Full
        && failure_of(Field::TotalPosts).is_none_or(Failure::is_about_one_route)
    {
        let dated = [posts.or(comments), readable(Field::TotalPages, PAGES)];
        unless_asked_to_pause(age::read(routes, record, dated.into_iter().flatten()).await)?;
    }
    activity::estimate(routes, record, posts, comments).await
}

fn name_site(routes: &Routes<'_>, record: &mut ProviderRecord) {
    let Api { address, index, .. } = &routes.api;
    if !record.figures.contains_key(&Field::SiteUrl) {
        record.set(Field::SiteUrl, address.to_string(), Origin::Estimated, routes.now);
    }
    record.set(Field::SiteUrl, index.home.clone(), Origin::Measured, routes.now);
    record.set(Field::SiteName, index.name.clone(), Origin::Measured, routes.now);
}

/// Returns the counts that could not be read, with why.
async fn read_counts(
    routes: &mut Routes<'_>,
    record: &mut ProviderRecord,
    content: &mut Option<ContentType>,
) -> Result<Vec<(Field, Failure)>, Failure> {
    let origin = if routes.api.language.is_some() { Origin::Estimated } else { Origin::Measured };
    let (mut failed, mut has_answered) = (Vec::<(Field, Failure)>::new(), false);
    for (field, route) in [
        (Field::TotalPosts, None),
        (Field::TotalPages, Some(PAGES)),
        (Field::TotalCategories, Some("wp/v2/categories")),
        (Field::TotalTags, Some("wp/v2/tags")),
        (Field::TotalComments, Some(COMMENTS)),
    ] {
        let count = match route {
            Some(route) => routes.count(route, &[]).await,
            None => count_posts(routes, content).await,
        };
        match count {
            Ok(count) => {
                has_answered = true;
                record.set(field, count, origin, routes.now);
            }
            Err(failure) => {
                // A full read has just had an answer from the index, so there silence is one route's.
                let is_site_silent = failure.is_silence()
                    && routes.depth == Depth::Quick
                    && !has_answered
                    && record.failure.is_none();
                if failure.is_request_to_pause() || is_site_silent {
                    return Err(failure);
                }
                failed.push((field, failure));
            }
        }
        if failed.iter().filter(|(_, failure)| failure.is_silence()).count() >= MAX_SILENCES {
            break;
        }
    }
    if has_answered { Ok(failed) } else { Err(failed.swap_remove(0).1) }
}

async fn count_posts(
    routes: &mut Routes<'_>,
    content: &mut Option<ContentType>,
) -> Result<Option<u32>, Failure> {
    let is_full = routes.depth == Depth::Full;
    let route = posts_route(content.as_ref().filter(|_| !is_full));
    let mut count = routes.count(route, &[]).await;
    // Some sites leave the index open and close the rest.
    if count == Err(Failure::Closed) && routes.login.is_some() && !routes.api.closed {
        routes.api.closed = true;
        count = routes.count(route, &[]).await;
    }
    let posts = match count {
        Ok(Some(posts)) if is_full => posts,
        Err(Failure::NoRoute) if is_full => 0,
        _ if is_full && content.is_some() => {
            return routes.count(posts_route(content.as_ref()), &[]).await;
        }
        _ => return count,
    };
    // A failure here leaves the choice as it was, or a shop would lose its leaves for one bad reply.
    let main = content::main_type(routes, posts, content.as_ref()).await?;
    let (chosen, items) = main.unzip();
    *content = chosen;
    items.map_or(count, |items| Ok(Some(items)))
}
