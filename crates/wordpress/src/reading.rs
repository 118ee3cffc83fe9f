//! What one successful poll of a site found.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use growth::Snapshot;
use serde::{Deserialize, Serialize};
use serde_json::json;
use text::one_line;

use crate::figures::{ProviderRecord, Providers, best};
use crate::provider::Provider;
use crate::providers::dashboard::Dashboard;
use crate::routes::POSTS;
use crate::{Api, Failure, Field, Origin};

/// A site's figures, with where each comes from and how to ask for them again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    pub api: Api,
    /// With the site's present identity, which may not be the one that seeded its tree.
    #[serde(default)]
    pub snapshot: Snapshot,
    #[serde(default)]
    pub sources: BTreeMap<Field, Origin>,
    /// Whether OpenStation's own route gave any of it.
    #[serde(default)]
    pub from_plugin: bool,
    #[serde(default)]
    pub read_at: DateTime<Utc>,
    /// When the site was last read in [`crate::Depth::Full`].
    #[serde(default)]
    pub surveyed_at: DateTime<Utc>,
    /// What `snapshot` and `sources` were merged from.
    #[serde(default)]
    pub(crate) providers: Providers,
    /// What stands in for posts, on a site that publishes something else.
    #[serde(default)]
    pub(crate) content: Option<ContentType>,
    #[serde(default)]
    pub(crate) dashboard: Dashboard,
}

/// A custom post type, such as a shop's products.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ContentType {
    pub route: String,
    /// In the plural, as plain text.
    pub name: String,
}

pub(crate) fn posts_route(content: Option<&ContentType>) -> &str {
    content.map_or(POSTS, |content| &content.route)
}

impl Reading {
    /// The site's name as one line of plain text, or its address if it has none.
    pub fn title(&self) -> String {
        self.api.address.title_for(&self.snapshot.identity)
    }

    /// What the site has in place of posts, such as "Products".
    pub fn content_name(&self) -> Option<&str> {
        Some(&self.content.as_ref()?.name)
    }

    /// Whether a password would open figures that the site keeps from visitors.
    pub fn needs_sign_in(&self) -> bool {
        self.api.closed || self.failure_of(Provider::Core) == Some(&Failure::Closed)
    }

    /// The plugin that each figure comes from, for those that come from one.
    pub fn plugins(&self) -> BTreeMap<Field, String> {
        let of_field = |&field: &Field| {
            let (provider, ..) = best(&self.providers, field, self.read_at)?;
            (provider != Provider::Core && field.is_fleeting())
                .then(|| (field, provider.name().to_owned()))
        };
        self.sources.keys().filter_map(of_field).collect()
    }

    /// `None` unless the user is signed in and may see them.
    pub fn waiting_comments(&self) -> Option<u32> {
        self.dashboard.waiting_comments
    }

    /// The labels of the Site Health tests that have failed, as plain text.
    pub fn failed_health_tests(&self) -> &[String] {
        &self.dashboard.failed_tests
    }

    /// What a reader of these figures should know: which are missing, and why.
    pub fn notes(&self) -> Vec<String> {
        let of_provider = |(&provider, record): (&Provider, &ProviderRecord)| {
            let (failure, name) = (record.failure.as_ref()?, provider.name());
            let counter = self.api.index.counters().find(|it| it.provider == provider);
            Some(match (counter, failure) {
                // Burst hides its routes from a user who may not see them, and Matomo answers 500.
                (Some(counter), _)
                    if failure.is_lasting()
                        || (provider == Provider::Matomo
                            && matches!(failure, Failure::ServerError { status: 500 })) =>
                {
                    format!(
                        "{name} does not show its visits to this account. Sign in as {}.",
                        counter.role
                    )
                }
                (_, Failure::NoRoute) => return None,
                _ => format!("Not all of {name}'s figures could be read ({}).", failure.headline()),
            })
        };
        let of_language = self.api.language.as_ref().map(|language| {
            let language = one_line(language);
            format!(
                "This site has several languages, and the counts may cover only one ({language})."
            )
        });
        self.providers.iter().filter_map(of_provider).chain(of_language).collect()
    }

    pub(crate) fn failure_of(&self, provider: Provider) -> Option<&Failure> {
        self.providers.get(&provider)?.failure.as_ref()
    }

    /// A reading that version 0.1 stored has only the merged figures, which are shared out again.
    pub(crate) fn to_providers(&self) -> Providers {
        if !self.providers.is_empty() {
            return self.providers.clone();
        }
        let (mut providers, values) = (Providers::new(), json!(self.snapshot));
        for (&field, &origin) in self.sources.iter().filter(|(_, it)| **it != Origin::Default) {
            let provider = match origin {
                Origin::Measured if field.is_fleeting() && self.from_plugin => {
                    Provider::OpenStation
                }
                Origin::Measured if field.is_fleeting() => Provider::Jetpack,
                _ => Provider::Core,
            };
            let value = values[field.key()].clone();
            providers.entry(provider).or_default().set(field, value, origin, self.read_at);
        }
        providers
    }
}
