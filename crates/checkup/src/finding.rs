//! What a check-up can find.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};
use ts_rs::TS;

/// A kind of finding. Of two of one level, the earlier here is told first.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    TS,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum FindingId {
    Unreachable,
    ServerError,
    BlankPage,
    NotTheSite,
    CertificateInvalid,
    Maintenance,
    Emptied,
    Hidden,
    Slow,
    CertificateExpiring,
    PhpErrors,
    Blocked,
    Moderation,
    SiteHealth,
    MixedContent,
    NoTitle,
    NoDescription,
    NoSitemap,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS, Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    Note,
    Warning,
    Critical,
}

/// How a site is, all told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Condition {
    Well,
    /// It has a warning.
    Ailing,
    /// It has a critical finding.
    Down,
    /// It keeps us out, this computer is offline, or it has never been seen.
    #[default]
    Unknown,
}

/// Something that is wrong with a site. All of its text is plain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Finding {
    pub id: FindingId,
    pub level: Level,
    pub message: String,
    /// The next step.
    pub advice: String,
    /// The page of wp-admin for that step, if one helps.
    pub link: Option<String>,
    #[ts(type = "string")]
    pub since: DateTime<Utc>,
}

impl FindingId {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub(crate) fn level(self) -> Level {
        use FindingId::*;
        match self {
            Unreachable | ServerError | BlankPage | NotTheSite | CertificateInvalid => {
                Level::Critical
            }
            Maintenance | Emptied | Hidden | Slow | CertificateExpiring | PhpErrors => {
                Level::Warning
            }
            Blocked | Moderation | SiteHealth | MixedContent | NoTitle | NoDescription
            | NoSitemap => Level::Note,
        }
    }

    /// A few words, for a list of sites or the end of a sentence.
    pub fn headline(self) -> &'static str {
        match self {
            Self::Unreachable => "cannot be reached",
            Self::ServerError => "server error",
            Self::BlankPage => "blank home page",
            Self::NotTheSite => "something else answers there",
            Self::CertificateInvalid => "certificate not trusted",
            Self::Maintenance => "down for maintenance",
            Self::Emptied => "most of its posts are gone",
            Self::Hidden => "hidden from search engines",
            Self::Slow => "slow",
            Self::CertificateExpiring => "certificate about to expire",
            Self::PhpErrors => "PHP errors on the home page",
            Self::Blocked => "cannot be checked",
            Self::Moderation => "comments await approval",
            Self::SiteHealth => "fails a Site Health test",
            Self::MixedContent => "loads files over http",
            Self::NoTitle => "no title",
            Self::NoDescription => "no description",
            Self::NoSitemap => "no sitemap",
        }
    }
}
