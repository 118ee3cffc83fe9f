//! What each provider has said of a site, and the one function that makes a snapshot of it all.

use std::collections::BTreeMap;

use chrono::{DateTime, TimeDelta, Utc};
use growth::Snapshot;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use strum::VariantArray;
use ts_rs::TS;

use crate::provider::Provider;
use crate::{Failure, Field, age_days};

/// How long a figure stands when its provider cannot be asked or fails.
const LIFETIME: TimeDelta = TimeDelta::days(1);
/// The same for who is online, which is stale much sooner.
const PRESENCE_LIFETIME: TimeDelta = TimeDelta::hours(1);

/// How far a figure can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Measured,
    Estimated,
    Default,
}

pub(crate) type Providers = BTreeMap<Provider, ProviderRecord>;

/// One provider's own figures, and how it went when it was last asked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct ProviderRecord {
    pub figures: BTreeMap<Field, Figure>,
    pub failure: Option<Failure>,
    pub asked_at: Option<DateTime<Utc>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Figure {
    pub value: Value,
    pub origin: Origin,
    pub read_at: DateTime<Utc>,
}

impl ProviderRecord {
    /// Leaves the figure as it was if `value` is null or of the wrong kind.
    pub fn set(
        &mut self,
        field: Field,
        value: impl Into<Value>,
        origin: Origin,
        now: DateTime<Utc>,
    ) {
        let mut clamped = Snapshot::default();
        if field.set(&mut clamped, &value.into()).is_some() {
            let value = json!(clamped)[field.key()].take();
            self.figures.insert(field, Figure { value, origin, read_at: now });
        }
    }

    pub fn number(&self, field: Field) -> Option<i64> {
        self.figures.get(&field)?.value.as_i64()
    }

    pub fn is_current(&self, field: Field, now: DateTime<Utc>) -> bool {
        let lifetime = if field == Field::ActiveUsers { PRESENCE_LIFETIME } else { LIFETIME };
        self.figures.get(&field).is_some_and(|figure| (now - figure.read_at).abs() < lifetime)
    }
}

/// The best figure for each field, as of `now`.
pub(crate) fn merge(
    providers: &Providers,
    now: DateTime<Utc>,
) -> (Snapshot, BTreeMap<Field, Origin>) {
    let (mut snapshot, mut origins) = (Snapshot::default(), BTreeMap::new());
    for &field in Field::VARIANTS {
        let best = best(providers, field, now);
        let origin =
            best.and_then(|(_, value, origin)| field.set(&mut snapshot, value).map(|()| origin));
        origins.insert(field, origin.unwrap_or(Origin::Default));
    }
    snapshot.site_age_days = age_days(snapshot.identity.install_epoch, now);
    origins.insert(Field::SiteAgeDays, origins[&Field::InstallEpoch]);
    (snapshot, origins)
}

pub(crate) fn best(
    providers: &Providers,
    field: Field,
    now: DateTime<Utc>,
) -> Option<(Provider, &Value, Origin)> {
    let current = |provider: &Provider| {
        let record: &ProviderRecord = providers.get(provider)?;
        record
            .figures
            .get(&field)
            .filter(|_| record.is_current(field, now))
            .map(|it| (*provider, it))
    };
    let mut ranked = providers.keys().filter_map(current);
    let figure = match field {
        // OpenStation counts pingbacks too, and approved comments late. Changing between the two
        // counts would pass for news.
        Field::TotalComments => current(&Provider::Core).or_else(|| ranked.next()),
        // All count these alike, so the latest is the best.
        Field::TotalPosts | Field::TotalPages | Field::TotalCategories | Field::TotalTags => {
            ranked.min_by_key(|(_, figure)| (now - figure.read_at).abs())
        }
        // A measurement beats an estimate, whoever makes it.
        _ => ranked.min_by_key(|(_, figure)| figure.origin != Origin::Measured),
    };
    if let Some((provider, figure)) = figure {
        return Some((provider, &figure.value, figure.origin));
    }
    // An old count is a better guess than zero, but no longer a measurement.
    let lapsed =
        providers.iter().filter_map(|(provider, it)| Some((*provider, it.figures.get(&field)?)));
    let (provider, latest) =
        lapsed.max_by_key(|(_, figure)| figure.read_at).filter(|_| !field.is_fleeting())?;
    Some((provider, &latest.value, Origin::Estimated))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_current_figure_wins_and_a_lapsed_one_is_no_measurement() {
        use Field::{ActiveUsers, TotalComments, TotalTags, Traffic};
        use Origin::{Default, Estimated, Measured};

        let start = DateTime::from_timestamp(1_800_000_000, 0).unwrap();
        let after = |hours| {
            let now = start + TimeDelta::hours(hours);
            let (mut plugin, mut core) = (ProviderRecord::default(), ProviderRecord::default());
            for (field, value) in
                [(Traffic, 4200), (ActiveUsers, 3), (TotalComments, 630), (TotalTags, 9)]
            {
                plugin.set(field, value, Measured, start);
            }
            core.set(Traffic, 300, Estimated, now);
            core.set(TotalComments, 610, Measured, now);
            let providers = [(Provider::OpenStation, plugin), (Provider::Core, core)].into();
            let (snapshot, origins) = merge(&providers, now);
            [Traffic, ActiveUsers, TotalComments, TotalTags]
                .map(|field| (json!(snapshot)[field.key()].as_u64().unwrap(), origins[&field]))
        };
        assert_eq!(after(0), [(4200, Measured), (3, Measured), (610, Measured), (9, Measured)]);
        assert_eq!(after(2), [(4200, Measured), (0, Default), (610, Measured), (9, Measured)]);
        for hours in [24, 9000, -9000] {
            assert_eq!(
                after(hours),
                [(300, Estimated), (0, Default), (610, Measured), (9, Estimated)]
            );
        }
    }
}
