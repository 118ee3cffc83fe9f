//! The days that a site celebrates.

use serde::{Deserialize, Serialize};

use super::Counts;

/// A birthday, or a round number that a site has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Milestone {
    /// In years.
    Birthday(u32),
    Posts(u32),
    Comments(u32),
}

impl Milestone {
    /// Such as "10 years old" or "1,000th comment".
    pub fn words(self) -> String {
        match self {
            Self::Birthday(years) => format!("{} old", counted(years, "year")),
            Self::Posts(count) => format!("{} post", ordinal(count)),
            Self::Comments(count) => format!("{} comment", ordinal(count)),
        }
    }

    /// The round numbers passed, smallest first: 100, 250, 500, 1,000 posts and so on, and then 1,000,
    /// 5,000, 10,000 comments and so on.
    pub fn between(before: Counts, after: Counts) -> Vec<Self> {
        let passed = |firsts: &'static [u32], before: u32, after: u32| {
            let tens = (0..8).map(|power| 10_u32.pow(power));
            tens.flat_map(move |ten| firsts.iter().filter_map(move |first| first.checked_mul(ten)))
                .filter(move |&round| before < round && round <= after)
        };
        let posts = passed(&[100, 250, 500], before.posts, after.posts).map(Self::Posts);
        let comments = passed(&[1000, 5000], before.comments, after.comments).map(Self::Comments);
        posts.chain(comments).collect()
    }
}

/// Such as "1 post" or "1,200 posts".
pub fn counted(count: u32, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

fn ordinal(count: u32) -> String {
    let ending = match (count % 100, count % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    grouped(count) + ending
}

fn grouped(count: u32) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
