//! One site, as the settings window and `site list` show it.

use checkup::{Condition, Finding, FindingId};
use chrono::{DateTime, Utc};
use growth::Form;
use scenes::Land;
use serde::{Deserialize, Serialize};
use settings::SiteId;
use ts_rs::TS;
use wordpress::{Api, Failure, Reading};

use crate::{SiteState, thumbnails};

/// One site, in words.
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SiteSummary {
    pub id: SiteId,
    /// Plain text, not HTML, and unlike any other site's.
    pub name: String,
    /// The same, without what tells it from a namesake.
    #[serde(default)]
    pub title: String,
    /// The one that the user gave it.
    #[serde(default)]
    own_name: Option<String>,
    #[serde(default)]
    pub group: Option<String>,
    #[serde(default)]
    pub takes_turns: bool,
    /// What it celebrates today, in a few words.
    #[serde(default)]
    pub milestone: Option<String>,
    /// A few words on its worst trouble.
    #[serde(default)]
    headline: Option<String>,
    #[serde(default)]
    response_ms: Option<u32>,
    /// When its home page was last visited.
    #[serde(default)]
    #[ts(type = "string | null")]
    checked_at: Option<DateTime<Utc>>,
    #[serde(default)]
    #[ts(type = "string | null")]
    certificate_expires: Option<DateTime<Utc>>,
    pub url: String,
    /// The address as people write it.
    label: String,
    pub active: bool,
    pub form: Form,
    #[serde(default)]
    pub land: Land,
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
    /// Why the password cannot be used, and what to do.
    #[serde(default)]
    pub sign_in_problem: Option<String>,
    /// Which figures are missing, and why.
    #[serde(default)]
    pub notes: Vec<String>,
    /// What the site has in place of posts.
    #[serde(default)]
    content_name: Option<String>,
    #[serde(default)]
    pub state: Condition,
    /// Those that are not muted, worst first.
    #[serde(default)]
    pub findings: Vec<Finding>,
    /// The muted kinds of finding, each with a few words for it.
    #[serde(default)]
    pub muted: Vec<(FindingId, String)>,
    #[serde(default)]
    unwatched: bool,
    /// Whether it cannot be checked because this computer seems to be offline.
    #[serde(default)]
    offline: bool,
    /// What signing in adds, and whose account that takes. `None` where it cannot work.
    #[serde(default)]
    sign_in_offer: Option<String>,
}

/// Whether a site's password is in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum SignIn {
    SignedOut,
    SignedIn,
    Refused,
    AwaitingKeyring,
    /// The site has moved, or turned passwords off, since the user signed in.
    Blocked,
    /// The keyring is open but has no password for the site, as on a new computer.
    PasswordMissing,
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
    pub fn new(state: &SiteState, active: bool, now: DateTime<Utc>) -> Self {
        let SiteState { site, record } = state;
        let portrait = state.portrait(now);
        let from_plugin = record.reading.as_ref().is_some_and(|reading| reading.from_plugin);
        Self {
            id: site.id.clone(),
            name: state.distinct_title(),
            title: state.title(),
            own_name: site.name.clone(),
            group: site.group.clone(),
            takes_turns: !site.skips_turn,
            milestone: state.milestone(now).map(scenes::Milestone::words),
            headline: state.trouble().map(|finding| finding.id.headline().into()),
            response_ms: record.checkup.response_ms(),
            checked_at: record.checkup.visited_at,
            certificate_expires: record.checkup.certificate_expires(),
            url: site.address.to_string(),
            label: site.address.label(),
            active,
            form: site.form,
            land: portrait.land,
            status: state.status(now),
            problem: record.failure.as_ref().map(Failure::to_string),
            user: site.account.as_ref().map(|account| account.user.clone()),
            sign_in: sign_in(state),
            sign_in_gives: benefit(state),
            regrowth: (state.other_identity())
                .map(|_| if from_plugin { Regrowth::Plugin } else { Regrowth::Changed }),
            picture_key: thumbnails::key(&portrait),
            sign_in_problem: obstacle(state).as_ref().map(Failure::to_string),
            notes: record.reading.as_ref().map(Reading::notes).unwrap_or_default(),
            content_name: record.reading.as_ref().and_then(Reading::content_name).map(Into::into),
            state: state.condition(),
            findings: state.findings().into_iter().cloned().collect(),
            muted: FindingId::ALL
                .iter()
                .filter(|&&id| site.mutes(id))
                .map(|&id| (id, id.headline().into()))
                .collect(),
            unwatched: site.unwatched,
            offline: record.checkup.offline_since().is_some(),
            sign_in_offer: (record.reading.as_ref().map(|reading| &reading.api))
                .filter(|api| api.check_sign_in() != Err(Failure::WordPressCom))
                .map(Api::sign_in_offer),
        }
    }
}

fn sign_in(state: &SiteState) -> SignIn {
    match &state.site.account {
        None => SignIn::SignedOut,
        Some(_) if state.is_refused() => SignIn::Refused,
        Some(_) if state.record.password_missing => SignIn::PasswordMissing,
        Some(_) if state.record.awaiting_keyring => SignIn::AwaitingKeyring,
        Some(_) if obstacle(state).is_some() => SignIn::Blocked,
        Some(_) => SignIn::SignedIn,
    }
}

/// What keeps a stored password from being used.
fn obstacle(SiteState { site, record }: &SiteState) -> Option<Failure> {
    site.account.as_ref()?;
    record.sign_in_failure.clone().or_else(|| {
        let api = &record.reading.as_ref()?.api;
        let has_moved = !site.address.has_origin_of(api.address.url());
        api.check_sign_in().err().or(has_moved.then_some(Failure::Moved))
    })
}

fn benefit(SiteState { record, .. }: &SiteState) -> Option<Benefit> {
    if record.failure == Some(Failure::Closed) {
        return Some(Benefit::Access);
    }
    let reading = record.reading.as_ref()?;
    let benefits = [
        (reading.needs_sign_in(), Benefit::Access),
        // Jetpack asks more of an account than OpenStation does, so its advice must be the one given.
        (reading.api.index.has_jetpack, Benefit::Jetpack),
        (reading.api.index.has_plugin, Benefit::Plugin),
    ];
    let (_, benefit) = benefits.into_iter().find(|(applies, _)| *applies)?;
    (reading.api.check_sign_in() != Err(Failure::WordPressCom)).then_some(benefit)
}
