//! One poll of one site, and what it does to the site's record.

use serde::Deserialize;
use settings::{Record, Site};
use ts_rs::TS;
use wordpress::{Access, Address, Api, Client, Depth, Failure, Field, Outcome, Poll, Reading};

use super::news::take_reading;
use super::passwords::StoredLogin;
use super::surroundings::has_no_link_to;
use crate::{Error, Library, SiteState};

/// How to reach a site, as the user gave it.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct Connection {
    pub address: String,
    /// In PEM format.
    pub certificate: Option<String>,
}

impl Library {
    /// Reads a site in full and visits it, because the user asked. A failure is in the record that comes back.
    pub async fn refresh(&self, site: &Site) -> Result<SiteState, Error> {
        let mut state = self.state_of(site)?;
        if self.settings()?.site(&site.id).is_none() {
            // A guest is read afresh, but for what would take many requests.
            state.record = Record { history: state.record.history, ..Record::default() };
        }
        Ok(self.with_checkup(self.poll(state, Depth::Full).await).await)
    }

    /// Everything that can be read of a site, under its stored identity and age if it has them.
    pub async fn read_everything(&self, address: &Address) -> Result<Reading, Error> {
        let state = self.refresh(&self.find_or_guest(address).await?).await?;
        let complete = async {
            let reading = match (&state.record.failure, &state.record.reading) {
                (None, Some(reading)) => reading.clone(),
                (failure, _) => return Err(failure.clone().unwrap_or(Failure::Garbled)),
            };
            let login = self.login_if_needed(&state, &reading).await;
            let client = Client::new(state.site.certificate.as_deref())?;
            let mut reading = client.read_branches(reading, login.as_ref()).await?;
            let branches = std::mem::take(&mut reading.snapshot.branches);
            reading.snapshot = growth::Snapshot { branches, ..state.snapshot(self.now()) };
            reading
                .sources
                .extend(state.sources().into_iter().filter(|(field, _)| *field != Field::Branches));
            Ok(reading)
        };
        complete.await.map_err(Error::at(address))
    }

    /// Reads a site and stores the outcome, unless the site has been changed or read again meanwhile.
    pub(crate) async fn poll(&self, known: SiteState, depth: Depth) -> SiteState {
        let started_at = self.now();
        let login = self.passwords.login_for(&known).await;
        let Outcome { reading, sign_in_failure } = self.ask(&known, &login, depth).await;
        let reading = reading.map_err(|failure| blame(failure, &known.site.address));
        let ended_at = self.now();
        let titles = match &reading {
            Ok(reading) => self.news_titles(&known, reading).await,
            Err(_) => [None, None],
        };

        self.change(&known, |state| {
            let SiteState { site, record } = state;
            // A start in the future means that the clock was set back.
            let is_overtaken =
                record.started_at.is_some_and(|it| started_at < it && it <= self.now());
            if is_overtaken || !is_reached_alike(site, &known.site) {
                return;
            }
            record.started_at = Some(started_at);
            record.awaiting_keyring = matches!(login, StoredLogin::Withheld);
            record.password_missing = matches!(login, StoredLogin::Missing);
            record.sign_in_failure = sign_in_failure.clone().filter(|_| site.account.is_some());
            if let Some(account) = &mut site.account {
                account.refused |= sign_in_failure.as_ref().is_some_and(Failure::is_refusal);
            }
            match reading.clone() {
                Ok(reading) => {
                    if site.identity.is_none() && !site.is_guest() {
                        site.identity = Some(reading.snapshot.identity.clone());
                    }
                    take_reading(state, reading, titles.clone());
                }
                Err(failure) => record.fail(failure, ended_at),
            }
        })
    }

    async fn ask(
        &self,
        SiteState { site, record }: &SiteState,
        login: &StoredLogin,
        depth: Depth,
    ) -> Outcome {
        let client = match Client::new(site.certificate.as_deref()) {
            Ok(client) => client,
            Err(failure) => {
                return Outcome {
                    reading: Err(failure),
                    sign_in_failure: record.sign_in_failure.clone(),
                };
            }
        };
        let poll = Poll {
            address: &site.address,
            access: match login {
                StoredLogin::Unusable => Access::Visitor,
                StoredLogin::Found(login) => Access::SignedIn(login),
                StoredLogin::Missing | StoredLogin::Withheld => Access::Withheld,
            },
            previous: record.reading.as_ref(),
            sign_in_failure: record.sign_in_failure.as_ref(),
            // After a failure the API may be somewhere else, as when permalinks were turned off.
            depth: if record.failure.is_some() { Depth::Full } else { depth },
            now: self.now(),
        };
        client.poll(poll).await
    }

    /// Posts are asked for as a visitor wherever a visitor is let in.
    pub(super) async fn login_if_needed(
        &self,
        state: &SiteState,
        reading: &Reading,
    ) -> Option<wordpress::Login> {
        if reading.api.closed { self.passwords.login_for(state).await.found() } else { None }
    }
}

pub(super) fn is_reached_alike(one: &Site, other: &Site) -> bool {
    let user = |site: &Site| site.account.as_ref().map(|account| account.user.clone());
    one.address == other.address && one.certificate == other.certificate && user(one) == user(other)
}

pub(super) async fn connect(
    address: &Address,
    certificate: Option<&str>,
) -> Result<(Client, Api), Error> {
    let attempt = async {
        let client = Client::new(certificate)?;
        let api = client.discover(address).await?;
        Ok::<_, Failure>((client, api))
    };
    attempt.await.map_err(|failure| blame(failure, address)).map_err(Error::at(address))
}

/// Silence is this computer's fault, not the site's, if it is on no network.
fn blame(failure: Failure, address: &Address) -> Failure {
    if failure.is_silence() && has_no_link_to(address) { Failure::Offline } else { failure }
}
