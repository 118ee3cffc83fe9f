//! What a site publishes, where that is not posts: a shop's products, a studio's projects.

use serde_json::Value;
use text::one_line;

use crate::Failure;
use crate::failure::unless_asked_to_pause;
use crate::reading::ContentType;
use crate::routes::Routes;

/// A site with this many posts is a blog, whatever else it has.
const POSTS_OF_A_BLOG: u32 = 10;
/// Another type takes the posts' place when it has more than this many items for each post.
const ITEMS_PER_POST: u32 = 5;
const MAX_TYPES_COUNTED: usize = 6;

/// WordPress's own types. Those that it has added since 5.0 all start with `wp_`.
const BUILT_IN: [&str; 4] = ["post", "page", "attachment", "nav_menu_item"];

/// The type that outweighs the site's `posts`, with its count. The `current` one stays for as long as
/// it does, so that a shop's tenth post does not strip its tree.
pub(super) async fn main_type(
    routes: &Routes<'_>,
    posts: u32,
    current: Option<&ContentType>,
) -> Result<Option<(ContentType, u32)>, Failure> {
    let outweighs = |count: &u32| *count > posts.saturating_mul(ITEMS_PER_POST);
    if let Some(current) = current {
        match routes.count(&current.route, &[]).await {
            Ok(Some(count)) if outweighs(&count) => return Ok(Some((current.clone(), count))),
            Ok(_) | Err(Failure::NoRoute) => {}
            Err(failure) => return Err(failure),
        }
    }
    if posts >= POSTS_OF_A_BLOG {
        return Ok(None);
    }
    let types = routes.get("wp/v2/types", &[]).await.and_then(|reply| reply.object());
    let types = unless_asked_to_pause(types)?.unwrap_or_default();
    let custom =
        types.as_object().into_iter().flatten().filter_map(|(slug, it)| custom_type(slug, it));
    let mut counted = Vec::new();
    for content in custom.take(MAX_TYPES_COUNTED).collect::<Vec<_>>() {
        let count = unless_asked_to_pause(routes.count(&content.route, &[]).await)?.flatten();
        counted.extend(count.filter(outweighs).map(|count| (content, count)));
    }
    Ok(counted.into_iter().max_by_key(|(_, count)| *count))
}

/// Plugins keep templates and forms in types too, but give those no archive for readers.
fn custom_type(slug: &str, about: &Value) -> Option<ContentType> {
    if BUILT_IN.contains(&slug) || slug.starts_with("wp_") || about["has_archive"] == false {
        return None;
    }
    let namespace = about["rest_namespace"].as_str().unwrap_or("wp/v2");
    let route = format!("{namespace}/{}", about["rest_base"].as_str().unwrap_or(slug));
    let is_plain = |it: char| it.is_ascii_alphanumeric() || "/-_".contains(it);
    let name = one_line(&html_escape::decode_html_entities(about["name"].as_str().unwrap_or(slug)));
    (route.len() < 100 && route.chars().all(is_plain)).then_some(ContentType { route, name })
}
