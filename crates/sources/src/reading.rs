//! What one successful look at a site found.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use growth::Snapshot;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::text::one_line;
use crate::{Api, Field};

/// 1971-01-01. Anything earlier is a zero date or a failed conversion.
const FIRST_PLAUSIBLE_EPOCH: i64 = 31_536_000;

/// Where a figure comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Measured,
    Estimated,
    Default,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    pub api: Api,
    /// With the site's present identity, which may not be the one that seeded its tree.
    pub snapshot: Snapshot,
    pub sources: BTreeMap<Field, Origin>,
    /// Whether OpenStation's own route answered.
    pub from_plugin: bool,
    pub read_at: DateTime<Utc>,
    /// When the site was last read in [`crate::Depth::Full`].
    pub surveyed_at: DateTime<Utc>,
}

impl Reading {
    pub(crate) fn blank(api: Api, now: DateTime<Utc>) -> Self {
        Self {
            api,
            snapshot: Snapshot::default(),
            sources: Field::ALL.map(|field| (field, Origin::Default)).into(),
            from_plugin: false,
            read_at: now,
            surveyed_at: now,
        }
    }

    /// The site's name as one line of plain text, or its address if it has none.
    pub fn title(&self) -> String {
        let name = one_line(&html_escape::decode_html_entities(&self.snapshot.identity.site_name));
        if name.is_empty() { self.api.address.label() } else { name }
    }

    /// Keeps the figures that only a signed-in user gets, through a poll that could not get them.
    pub fn keep_signed_in_figures(&mut self, previous: &Self) {
        for (field, value) in signed_in_figures(&previous.snapshot) {
            if previous.is_measured(field) && !self.is_measured(field) {
                self.set(field, value, Origin::Measured);
            }
        }
    }

    /// Starts from `previous`, less what took a password: the user may have signed out since.
    pub(crate) fn inherit(&mut self, previous: &Self) {
        self.snapshot = previous.snapshot.clone();
        self.sources.extend(&previous.sources);
        for (field, default) in signed_in_figures(&Snapshot::default()) {
            if self.is_measured(field) {
                self.set(field, default, Origin::Default);
            }
        }
    }

    fn is_measured(&self, field: Field) -> bool {
        self.sources.get(&field) == Some(&Origin::Measured)
    }

    /// Leaves the field as it was if `value` is null or of the wrong kind.
    pub(crate) fn set(&mut self, field: Field, value: impl Into<Value>, origin: Origin) {
        if field.set(&mut self.snapshot, &value.into()).is_some() {
            self.sources.insert(field, origin);
        }
    }
}

fn signed_in_figures(snapshot: &Snapshot) -> [(Field, Value); 4] {
    [
        (Field::ActiveUsers, snapshot.active_users.into()),
        (Field::Traffic, snapshot.traffic.into()),
        (Field::SeoHealth, snapshot.seo_health.into()),
        (Field::Performance, snapshot.performance.into()),
    ]
}

pub fn is_plausible_epoch(epoch: i64, now: DateTime<Utc>) -> bool {
    (FIRST_PLAUSIBLE_EPOCH..=now.timestamp()).contains(&epoch)
}

/// Whole days since `epoch`, or 0 if that is no real date.
pub fn age_days(epoch: i64, now: DateTime<Utc>) -> u32 {
    if is_plausible_epoch(epoch, now) { ((now.timestamp() - epoch) / 86_400) as u32 } else { 0 }
}
