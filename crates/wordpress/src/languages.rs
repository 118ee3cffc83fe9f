//! Sites whose front page redirects to one language, and whose API there counts only that one.

use serde_json::Value;
use url::Url;

use crate::api::Root;
use crate::failure::unless_asked_to_pause;
use crate::routes::POSTS;
use crate::{Address, Api, Client, Failure};

/// How WPML and Polylang are asked for every language.
const EVERY_LANGUAGE: [Option<(&str, &str)>; 4] =
    [None, Some(("lang", "all")), Some(("wpml_language", "all")), Some(("lang", ""))];

/// `api` or, if it was found in a language's folder below the `typed` address, the root that shows
/// the most of the site. Where none shows more, the API is marked as being of that language.
pub(crate) async fn widen(client: &Client, mut api: Api, typed: &Address) -> Result<Api, Failure> {
    let Some((language, parent)) =
        language_folder(&api.root, typed).or_else(|| language_parameter(&api.root))
    else {
        return Ok(api);
    };
    // The next poll must be led here from the same place.
    if parent.0.path() != api.root.0.path() {
        api.address = api.address.with_path_of(typed);
    }
    api.language = Some(language);
    let Some((mut most, sample)) = first_post(client, &api.root, &[]).await? else {
        return Ok(api);
    };

    for root in [parent, api.root.clone()] {
        for parameter in EVERY_LANGUAGE {
            let mut root = root.clone();
            if let Some((key, value)) = parameter {
                root = root.without(key);
                root.0.query_pairs_mut().append_pair(key, value);
            }
            if let Some((total, _)) = first_post(client, &root, &[]).await?
                && total > most
                && has_post(client, &root, &sample).await?
            {
                most = total;
                api = Api { root, language: None, ..api };
            }
        }
        if api.language.is_none() {
            break;
        }
    }
    Ok(api)
}

/// The language in a root such as `/de/wp-json/`, and the same root without it.
fn language_folder(root: &Root, typed: &Address) -> Option<(String, Root)> {
    let below = root.0.path().strip_prefix(typed.url().path())?;
    let (folder, rest) = below.split_once('/').filter(|_| typed.has_host_of(&root.0))?;
    let (language, region) = folder.split_once(['-', '_']).unwrap_or((folder, "xx"));
    let is_code = |text: &str, most| {
        (2..=most).contains(&text.len()) && text.chars().all(|it| it.is_ascii_alphabetic())
    };
    let mut parent: Url = root.0.clone();
    parent.set_path(&format!("{}{rest}", typed.url().path()));
    // `wp` and `wp-json` are WordPress's own.
    (is_code(language, 2) && is_code(region, 4) && language != "wp")
        .then(|| (folder.into(), Root(parent)))
}

/// The same for a root such as `/wp-json/?lang=de`.
fn language_parameter(root: &Root) -> Option<(String, Root)> {
    let (_, language) = root
        .0
        .query_pairs()
        .find(|(key, value)| key == "lang" && value.len() > 1 && value != "all")?;
    Some((language.into(), root.without("lang")))
}

/// The count of posts, and the first of them.
async fn first_post(
    client: &Client,
    root: &Root,
    filter: &[(&str, &str)],
) -> Result<Option<(u32, Value)>, Failure> {
    let query = [filter, &[("per_page", "1"), ("_fields", "id,date_gmt")]].concat();
    let answer = client.get(root.url(POSTS, &query), None).await.and_then(|reply| {
        let first = reply.list()?.into_iter().next().unwrap_or_default();
        Ok(reply.total().map(|total| (total, first)))
    });
    Ok(unless_asked_to_pause(answer)?.flatten())
}

/// A larger count may be another language's, or that of another site of a network with the same ids.
async fn has_post(client: &Client, root: &Root, post: &Value) -> Result<bool, Failure> {
    let Some(id) = post["id"].as_u64() else { return Ok(true) };
    let found = first_post(client, root, &[("include", &id.to_string())]).await?;
    // A total above one means that `include` was not heeded, which proves nothing either way.
    Ok(found.is_some_and(|(total, found)| total > 1 || found == *post))
}
