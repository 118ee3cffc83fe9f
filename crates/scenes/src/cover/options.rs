//! The choices for cover trees, and their colours.

use paint::Rgb;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Posts, Subject};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct CoverOptions {
    /// Shown instead of the site's latest posts.
    pub title: Option<String>,
    /// How much say a post's words, sections and tags have, 0 to 1.
    pub influence: f64,
    pub theme: Theme,
}

impl Default for CoverOptions {
    fn default() -> Self {
        Self { title: None, influence: 0.4, theme: Theme::default() }
    }
}

impl CoverOptions {
    /// What to show in turn; never none.
    pub(crate) fn posts(&self, subject: &Subject) -> Posts {
        match &self.title {
            Some(title) => Posts::titled(title),
            None if subject.posts.list.is_empty() => Posts::titled(&subject.posts.byline),
            None => subject.posts.clone(),
        }
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    TS,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Theme {
    /// Black on white.
    #[default]
    Minimal,
    /// White on black.
    Inverted,
    /// Steel blue after dusk, with a dithered glow.
    Romantic,
}

/// What fills the roles that a cover's geometry names.
pub(super) struct Colors {
    pub paper: Rgb,
    pub ink: Rgb,
    pub bloom: Rgb,
    pub accent: Rgb,
    /// Round each blossom.
    pub rim: Rgb,
    /// The outer and inner tone of the glow.
    pub glow: Option<[Rgb; 2]>,
}

impl Theme {
    pub(super) fn colors(self) -> Colors {
        let plain = |paper, ink| Colors {
            paper: Rgb::hex(paper),
            ink: Rgb::hex(ink),
            bloom: Rgb::hex(ink),
            accent: Rgb::hex(ink),
            rim: Rgb::hex(paper),
            glow: None,
        };
        match self {
            Self::Minimal => plain(0xfafaf7, 0x111111),
            Self::Inverted => plain(0x111111, 0xfafaf7),
            Self::Romantic => Colors {
                bloom: Rgb::hex(0x8fb0d0),
                accent: Rgb::hex(0xe3b7c4),
                rim: Rgb::hex(0x40597a),
                glow: Some([Rgb::hex(0x1a2838), Rgb::hex(0x2b4159)]),
                ..plain(0x0e141c, 0xd5dee8)
            },
        }
    }
}
