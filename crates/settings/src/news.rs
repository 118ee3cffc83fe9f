//! A site's new posts and comments.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

/// What one poll found that the one before had not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct News {
    pub kind: NewsKind,
    pub count: u32,
    pub at: DateTime<Utc>,
    /// Of the newest post, or of the post with the newest comment, as plain text.
    pub title: Option<String>,
    /// Whether its words have been on screen for long enough.
    #[serde(default)]
    pub seen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NewsKind {
    Post,
    Comment,
}
