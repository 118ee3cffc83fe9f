//! The state of the app, as the settings window, the tray and `site list` show it.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use chrono::{DateTime, Utc};
use growth::{Form, Snapshot};
use scenes::Transport;
use serde::{Deserialize, Serialize};
use settings::{Preferences, SiteId};
use sources::{Failure, Field, Origin};
use ts_rs::TS;

use crate::meal::MealLabel;
use crate::state::State;
use crate::{MonitorStatus, Source, Tree};

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    /// With the flags of this run applied.
    pub preferences: Preferences,
    pub sites: Vec<SiteSummary>,
    pub shown: Shown,
    pub paused: bool,
    /// While the creature is shown.
    meal: Option<MealLabel>,
    transport: Transport,
    monitors: Vec<MonitorStatus>,
    /// Whether this desktop allows only one of its icons and animation.
    is_icons_or_animation: bool,
    /// Things that went wrong when nobody had asked for anything.
    notices: Vec<String>,
}

/// What is on the wallpaper.
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Shown {
    pub kind: ShownKind,
    pub site: Option<SiteSummary>,
    pub snapshot: Snapshot,
    pub sources: BTreeMap<Field, Origin>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum ShownKind {
    Site,
    /// A site named on the command line that is not in the list.
    Guest,
    File,
    Demo,
}

#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SiteSummary {
    pub id: SiteId,
    /// Plain text, not HTML.
    pub name: String,
    pub url: String,
    /// The address as people write it.
    label: String,
    pub active: bool,
    pub form: Form,
    pub status: String,
    /// Why the last poll failed, and what to do.
    pub problem: Option<String>,
    pub user: Option<String>,
    pub sign_in: SignIn,
    /// What signing in adds on this site.
    sign_in_gives: Option<Benefit>,
    /// Which other tree the site's present identity would grow.
    regrowth: Option<Regrowth>,
    /// Changes when the tree's picture does.
    picture_key: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum SignIn {
    SignedOut,
    SignedIn,
    Refused,
    AwaitingKeyring,
    /// The site has moved, or turned passwords off, since the user signed in.
    Blocked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum Benefit {
    /// The site shows visitors nothing.
    Access,
    Plugin,
    Jetpack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum Regrowth {
    Changed,
    /// The one that OpenStation shows.
    Plugin,
}

impl SiteSummary {
    pub fn new(tree: &Tree, active: bool, now: DateTime<Utc>) -> Self {
        let Tree { site, record } = tree;
        let from_plugin = record.reading.as_ref().is_some_and(|reading| reading.from_plugin);
        Self {
            id: site.id.clone(),
            name: tree.title(),
            url: site.address.to_string(),
            label: site.address.label(),
            active,
            form: site.form,
            status: tree.status(now),
            problem: record.failure.as_ref().map(Failure::to_string),
            user: site.account.as_ref().map(|account| account.user.clone()),
            sign_in: sign_in(tree),
            sign_in_gives: benefit(tree),
            regrowth: (tree.other_identity())
                .map(|_| if from_plugin { Regrowth::Plugin } else { Regrowth::Changed }),
            picture_key: picture_key(tree, now),
        }
    }
}

fn sign_in(Tree { site, record }: &Tree) -> SignIn {
    let is_blocked = record.reading.as_ref().is_some_and(|reading| {
        reading.api.check_sign_in().is_err()
            || !site.address.has_origin_of(reading.api.address.url())
    });
    match &site.account {
        None => SignIn::SignedOut,
        Some(account) if account.refused => SignIn::Refused,
        Some(_) if record.awaiting_keyring => SignIn::AwaitingKeyring,
        Some(_) if is_blocked => SignIn::Blocked,
        Some(_) => SignIn::SignedIn,
    }
}

fn benefit(Tree { record, .. }: &Tree) -> Option<Benefit> {
    if record.failure == Some(Failure::Closed) {
        return Some(Benefit::Access);
    }
    let api = &record.reading.as_ref()?.api;
    let benefits = [
        (api.closed, Benefit::Access),
        (api.index.has_plugin, Benefit::Plugin),
        (api.index.has_jetpack, Benefit::Jetpack),
    ];
    let (_, benefit) = benefits.into_iter().find(|(applies, _)| *applies)?;
    (api.check_sign_in() != Err(Failure::WordPressCom)).then_some(benefit)
}

pub(crate) fn picture_key(tree: &Tree, now: DateTime<Utc>) -> String {
    let Snapshot { identity, site_age_days, total_posts, total_comments, .. } = tree.snapshot(now);
    let mut hasher = DefaultHasher::new();
    (identity.seed(), site_age_days, total_posts, total_comments).hash(&mut hasher);
    format!("{}-{:x}", tree.site.form, hasher.finish())
}

impl State {
    pub(crate) fn shown(&self, now: DateTime<Utc>) -> Shown {
        let tree = self.shown_site().map(|site| self.tree(&site));
        let reading = tree.as_ref().and_then(|tree| tree.record.reading.as_ref());
        Shown {
            kind: match (&tree, &self.launch.source) {
                (Some(tree), _) if self.settings.site(&tree.site.id).is_some() => ShownKind::Site,
                (Some(_), _) => ShownKind::Guest,
                (None, Some(Source::Snapshot(_))) => ShownKind::File,
                (None, _) => ShownKind::Demo,
            },
            site: tree.as_ref().map(|tree| SiteSummary::new(tree, true, now)),
            snapshot: self.wallpaper_cue(now).subject.snapshot,
            sources: reading.map(|reading| reading.sources.clone()).unwrap_or_default(),
        }
    }

    pub(crate) fn overview(&self, monitors: Vec<MonitorStatus>, now: DateTime<Utc>) -> Overview {
        let shown = self.shown(now);
        let shown_id = shown.site.as_ref().map(|site| &site.id);
        let summary = |site| SiteSummary::new(&self.tree(site), shown_id == Some(&site.id), now);
        let options = self.wallpaper_cue(now).options;
        Overview {
            preferences: Preferences {
                scene: options.scene,
                still: options.still,
                ..self.settings.preferences.clone()
            },
            sites: self.settings.sites.iter().map(summary).collect(),
            shown,
            paused: self.paused,
            meal: self.meal_on(None).map(|meal| meal.label),
            transport: self.transport,
            monitors,
            is_icons_or_animation: self.desk.icon_desktop.is_some(),
            notices: self.notices.clone(),
        }
    }
}
