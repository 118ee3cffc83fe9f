//! One poll of a site, from finding its API to its figures.

use chrono::{DateTime, TimeDelta, Utc};

use crate::provider::Counter;
use crate::read::is_worth_asking;
use crate::{Access, Address, Api, Client, Depth, Failure, Reading};

/// How long quick polls go on before the site is discovered and read in full again.
const FULL_READ_INTERVAL: TimeDelta = TimeDelta::hours(6);

/// What to ask of which site, and what is known of it already.
pub struct Poll<'a> {
    pub address: &'a Address,
    pub access: Access<'a>,
    pub previous: Option<&'a Reading>,
    /// Why the password could not be used last time. It is then tried only in a full read.
    pub sign_in_failure: Option<&'a Failure>,
    /// A quick poll becomes a full one if the last of those is hours old.
    pub depth: Depth,
    pub now: DateTime<Utc>,
}

/// How a poll went. A site can be read although its password does not work.
pub struct Outcome {
    pub reading: Result<Reading, Failure>,
    pub sign_in_failure: Option<Failure>,
}

impl Client {
    pub async fn poll(&self, poll: Poll<'_>) -> Outcome {
        let mut sign_in_failure = poll.sign_in_failure.cloned();
        let reading = self.find_and_read(poll, &mut sign_in_failure).await;
        Outcome { reading, sign_in_failure }
    }

    async fn find_and_read(
        &self,
        Poll { address, mut access, previous, depth, now, .. }: Poll<'_>,
        sign_in_failure: &mut Option<Failure>,
    ) -> Result<Reading, Failure> {
        let is_recent = |reading: &&Reading| (now - reading.surveyed_at).abs() < FULL_READ_INTERVAL;
        let (api, depth) = match previous.filter(is_recent) {
            Some(previous) if depth == Depth::Quick => (previous.api.clone(), Depth::Quick),
            _ => (self.rediscover(address, previous.map(|it| &it.api)).await?, Depth::Full),
        };
        if let Access::SignedIn(login) = access {
            if depth == Depth::Quick
                && (sign_in_failure.is_some() || !sign_in_helps(&api, previous, now))
            {
                access = Access::Withheld;
            } else if let Err(failure) = self.verify(&api, login).await {
                let is_about_the_password = failure.is_about_signing_in();
                if failure.is_request_to_pause() || (api.closed && !is_about_the_password) {
                    return Err(failure);
                }
                access = if failure.is_refusal() { Access::Visitor } else { Access::Withheld };
                *sign_in_failure = is_about_the_password.then_some(failure);
            } else {
                *sign_in_failure = None;
            }
        }
        self.read_as(access, api, previous, depth, now).await
    }
}

fn sign_in_helps(api: &Api, previous: Option<&Reading>, now: DateTime<Utc>) -> bool {
    let Some(previous) = previous else { return true };
    let is_due = |it: &Counter| {
        is_worth_asking(it.provider, previous.providers.get(&it.provider), Depth::Quick, now)
    };
    api.closed
        || api.index.has_plugin
        || previous.from_plugin
        || !previous.dashboard.is_turned_away
        || api.index.counters().any(is_due)
}
