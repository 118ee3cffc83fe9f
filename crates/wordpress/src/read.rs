//! Asks each provider of figures in turn, and merges what they say.

use chrono::{DateTime, Utc};

use crate::failure::unless_asked_to_pause;
use crate::figures::{Provider, ProviderRecord, Providers, merge};
use crate::providers::{core, jetpack, open_station};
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
            take_in(&mut providers, Provider::OpenStation, answer, access)?;
        }
        if routes.login.is_some() && jetpack::is_worth_asking(&routes.api, previous, depth) {
            take_in(&mut providers, Provider::Jetpack, jetpack::read(&routes).await, access)?;
        } else if matches!(access, Access::Visitor) || (is_full && routes.login.is_some()) {
            providers.remove(&Provider::Jetpack);
        }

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
        })
    }

    async fn read_closed_index(&self, routes: &Routes<'_>) -> Result<Index, Failure> {
        let reply = self.get(routes.api.root.index_url(), routes.login).await;
        let json = unless_asked_to_pause(reply.and_then(|reply| reply.object()))?;
        let Some(json) = json else { return Ok(Index::default()) };
        Ok(self.describe(&routes.api.root, &json, routes.login).await.unwrap_or_default())
    }
}

/// A provider's failure is never the site's, unless the site asks to be left alone.
fn take_in(
    providers: &mut Providers,
    provider: Provider,
    answer: Result<ProviderRecord, Failure>,
    access: Access<'_>,
) -> Result<(), Failure> {
    let record = providers.entry(provider).or_default();
    match (answer, access) {
        (Ok(new), _) => *record = new,
        (Err(failure), _) if failure.is_request_to_pause() => return Err(failure),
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
    Ok(())
}
