//! Asks each provider of figures in turn, and merges what they say.

use chrono::{DateTime, Utc};

use crate::failure::unless_asked_to_pause;
use crate::figures::{ProviderRecord, Providers, merge};
use crate::provider::{COUNTERS, Provider};
use crate::providers::{core, counters, open_station};
use crate::routes::Routes;
use crate::{Access, Api, Client, Depth, Failure, Field, Index, Login, Reading};

impl Client {
    /// Reads the site, one request at a time. A figure that it will not tell keeps its `previous`
    /// value until that lapses. `login` must have been verified.
    pub async fn read(
        &self,
        api: Api,
        login: Option<&Login>,
        previous: Option<&Reading>,
        depth: Depth,
        now: DateTime<Utc>,
    ) -> Result<Reading, Failure> {
        let access = login.map_or(Access::Visitor, Access::SignedIn);
        self.read_as(access, api, previous, depth, now).await
    }

    pub(crate) async fn read_as(
        &self,
        access: Access<'_>,
        api: Api,
        previous: Option<&Reading>,
        depth: Depth,
        now: DateTime<Utc>,
    ) -> Result<Reading, Failure> {
        let mut routes = Routes { client: self, api, login: access.login(), depth, now };
        if routes.api.closed && depth == Depth::Full && routes.login.is_some() {
            routes.api.index = self.read_closed_index(&routes).await?;
        }
        let mut providers = previous.map(Reading::to_providers).unwrap_or_default();
        let mut content = previous.and_then(|previous| previous.content.clone());

        let record = providers.entry(Provider::Core).or_default();
        let counted = match core::read(&mut routes, record, &mut content).await {
            Err(failure) if !failure.is_about_one_route() => return Err(failure),
            counted => counted,
        };

        let had_plugin = previous.is_some_and(|previous| previous.from_plugin);
        let is_full = depth == Depth::Full;
        let tries_plugin = match routes.login {
            Some(_) => is_full || routes.api.index.has_plugin,
            None => is_full && routes.api.index.has_plugin,
        };
        if tries_plugin || had_plugin {
            let answer = open_station::read(&routes, content.is_some()).await;
            take_in(providers.entry(Provider::OpenStation).or_default(), answer, access, now);
        }
        read_counters(&routes, &mut providers, access).await;
        let known = previous.filter(|_| !matches!(access, Access::Visitor));
        let mut dashboard = known.map(|it| it.dashboard.clone()).unwrap_or_default();
        dashboard.update(&routes).await;

        let plugin = providers.get(&Provider::OpenStation);
        let from_plugin = plugin.is_some_and(|it| it.is_current(Field::SiteUrl, now));
        if !plugin.is_some_and(|it| from_plugin && it.failure.is_none()) {
            counted?;
        }
        let (snapshot, sources) = merge(&providers, now);
        Ok(Reading {
            api: routes.api,
            snapshot,
            sources,
            from_plugin,
            read_at: now,
            surveyed_at: previous.filter(|_| !is_full).map_or(now, |it| it.surveyed_at),
            providers,
            content,
            dashboard,
        })
    }

    async fn read_closed_index(&self, routes: &Routes<'_>) -> Result<Index, Failure> {
        let reply = self.get(routes.api.root.index_url(), routes.login).await;
        let json = unless_asked_to_pause(reply.and_then(|reply| reply.object()))?;
        let Some(json) = json else { return Ok(Index::default()) };
        Ok(self.describe(&routes.api.root, &json, routes.login).await.unwrap_or_default())
    }
}

async fn read_counters(routes: &Routes<'_>, providers: &mut Providers, access: Access<'_>) {
    for provider in COUNTERS.map(|counter| counter.provider) {
        let is_there = routes.api.index.counters().any(|it| it.provider == provider);
        // Koko's dashboard can be public.
        let may_answer = routes.login.is_some() || provider == Provider::Koko;
        if !is_there || (!may_answer && matches!(access, Access::Visitor)) {
            providers.remove(&provider);
        } else if may_answer
            && is_worth_asking(provider, providers.get(&provider), routes.depth, routes.now)
        {
            let answer = counters::read(provider, routes).await;
            take_in(providers.entry(provider).or_default(), answer, access, routes.now);
        }
    }
}

/// Each counter has its own back-off. One that has turned the user away is tried again only in a full read.
pub(crate) fn is_worth_asking(
    counter: Provider,
    record: Option<&ProviderRecord>,
    depth: Depth,
    now: DateTime<Utc>,
) -> bool {
    let Some(ProviderRecord { failure, asked_at: Some(asked_at), figures }) = record else {
        return true;
    };
    let waited = (now - *asked_at).abs();
    match failure {
        Some(failure)
            if failure.retry_after_seconds().is_some_and(|it| waited.num_seconds() < it.into()) =>
        {
            false
        }
        _ if depth == Depth::Full => true,
        Some(failure) => !failure.is_lasting(),
        // Each request to Site Kit counts against the site's allowance at Google.
        None if counter == Provider::SiteKit => waited.num_minutes() >= 30,
        None => !figures.is_empty(),
    }
}

/// A provider's failure is never the site's.
fn take_in(
    record: &mut ProviderRecord,
    answer: Result<ProviderRecord, Failure>,
    access: Access<'_>,
    now: DateTime<Utc>,
) {
    match (answer, access) {
        (Ok(new), _) => *record = new,
        // With the password at hand again, it will answer again.
        (Err(Failure::Closed), Access::Withheld) => {}
        (Err(Failure::Closed), Access::Visitor) => *record = ProviderRecord::default(),
        (Err(failure), _) => {
            if failure.is_lasting() {
                record.figures.clear();
            }
            record.failure = Some(failure);
        }
    }
    record.asked_at = Some(now);
}
