//! The fields of a snapshot, read from JSON that PHP or a person wrote.

use growth::{BranchHint, Snapshot};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::{IntoStaticStr, VariantArray};
use ts_rs::TS;

pub(crate) const MAX_BRANCHES: usize = 12;
const MAX_NAME_CHARACTERS: usize = 1000;

/// One figure of a [`Snapshot`].
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    TS,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Field {
    SiteUrl,
    SiteName,
    InstallEpoch,
    SiteAgeDays,
    TotalPosts,
    TotalPages,
    TotalCategories,
    TotalTags,
    TotalComments,
    ActiveUsers,
    Traffic,
    SeoHealth,
    Performance,
    Branches,
}

impl Field {
    /// Its name on the wire.
    pub(crate) fn key(self) -> &'static str {
        self.into()
    }

    /// Whether an old value says nothing of the present. These take a password to measure.
    pub(crate) fn is_fleeting(self) -> bool {
        matches!(self, Self::ActiveUsers | Self::Traffic | Self::SeoHealth | Self::Performance)
    }

    /// Sets this field, clamped to its range. `None` if `value` is of the wrong kind.
    pub(crate) fn set(self, snapshot: &mut Snapshot, value: &Value) -> Option<()> {
        // The cast saturates.
        let count = || number(value).map(|number| number as u32);
        match self {
            Self::SiteUrl => snapshot.identity.site_url = value.as_str()?.to_owned(),
            Self::SiteName => snapshot.identity.site_name = text(value)?,
            Self::InstallEpoch => snapshot.identity.install_epoch = seconds(value)?,
            Self::SiteAgeDays => snapshot.site_age_days = count()?,
            Self::TotalPosts => snapshot.total_posts = count()?,
            Self::TotalPages => snapshot.total_pages = count()?,
            Self::TotalCategories => snapshot.total_categories = count()?,
            Self::TotalTags => snapshot.total_tags = count()?,
            Self::TotalComments => snapshot.total_comments = count()?,
            Self::ActiveUsers => snapshot.active_users = count()?,
            Self::Traffic => snapshot.traffic = count()?,
            Self::SeoHealth => snapshot.seo_health = share(value)?,
            Self::Performance => snapshot.performance = share(value)?,
            Self::Branches => snapshot.branches = branches(value),
        }
        Some(())
    }

    pub(crate) fn expected(self) -> &'static str {
        match self {
            Self::SiteUrl | Self::SiteName => "text in double quotes",
            Self::SeoHealth | Self::Performance => "a number from 0 to 1, such as 0.7",
            Self::InstallEpoch => "a Unix time in seconds, not milliseconds, such as 1720354897",
            _ => "a number in plain digits, such as 1200",
        }
    }
}

/// A site's name and address are stored, and sent to the windows with every change.
pub(crate) fn cut_short(text: &str) -> String {
    text.chars().take(MAX_NAME_CHARACTERS).collect()
}

/// PHP says "nothing" in several ways.
pub(crate) fn is_absent(value: &Value) -> bool {
    value.is_null() || *value == false || *value == ""
}

pub(crate) fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|n| n.is_finite())
}

/// A time after the year 5000 was meant in milliseconds.
fn seconds(value: &Value) -> Option<i64> {
    number(value).filter(|&seconds| seconds < 1e11).map(|seconds| seconds as i64)
}

fn share(value: &Value) -> Option<f64> {
    Some(number(value)?.clamp(0.0, 1.0))
}

/// A site called 1984 may arrive as a number.
fn text(value: &Value) -> Option<String> {
    value.as_str().map(String::from).or_else(|| Some(value.as_number()?.to_string()))
}

fn branches(value: &Value) -> Vec<BranchHint> {
    let hint = |hint: &Value| BranchHint {
        depth: number(&hint["depth"]).unwrap_or_default() as u32,
        girth: share(&hint["girth"]).unwrap_or_default(),
        length: share(&hint["length"]).unwrap_or_default(),
    };
    value.as_array().into_iter().flatten().take(MAX_BRANCHES).map(hint).collect()
}
