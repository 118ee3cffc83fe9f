//! The titles that go with a site's news.

use serde_json::Value;
use text::one_line;

use crate::reading::posts_route;
use crate::routes::{COMMENTS, PAGES, Routes};
use crate::{Client, Depth, Login, Reading, prose};

impl Client {
    /// `None` if the site does not tell.
    pub async fn newest_post_title(
        &self,
        reading: &Reading,
        login: Option<&Login>,
    ) -> Option<String> {
        let query = [("per_page", "1"), ("ignore_sticky", "true"), ("_fields", "title,date_gmt")];
        let routes = self.routes_of(reading, login);
        let posts =
            routes.get(posts_route(reading.content.as_ref()), &query).await.ok()?.list().ok()?;
        // A plugin may have put another post first, and an import adds old ones.
        let date =
            crate::dates::date_of(posts.first()?, reading.read_at + crate::dates::ZONE_SLACK)?;
        title(posts.first().filter(|_| (reading.read_at - date).num_days() < 7)?)
    }

    /// The title of the post or page that has the newest comment.
    pub async fn newest_comment_subject(
        &self,
        reading: &Reading,
        login: Option<&Login>,
    ) -> Option<String> {
        let routes = self.routes_of(reading, login);
        let comments = routes
            .get(COMMENTS, &[("per_page", "1"), ("_fields", "post")])
            .await
            .ok()?
            .list()
            .ok()?;
        let id = comments.first()?["post"].as_u64()?;
        for route in [posts_route(reading.content.as_ref()), PAGES] {
            if let Ok(post) =
                routes.get(&format!("{route}/{id}"), &[("_fields", "title")]).await.ok()?.object()
            {
                return title(&post);
            }
        }
        None
    }

    fn routes_of<'a>(&'a self, reading: &Reading, login: Option<&'a Login>) -> Routes<'a> {
        Routes {
            client: self,
            api: reading.api.clone(),
            login,
            depth: Depth::Quick,
            now: reading.read_at,
        }
    }
}

fn title(post: &Value) -> Option<String> {
    Some(one_line(&prose::post(post).title)).filter(|title| !title.is_empty())
}
