//! Fetching a home page as a reader does.

use chrono::{DateTime, TimeDelta, Utc};
use web::{Http, HttpError, Visit};
use wordpress::{Address, Client, Failure, Reading};

use crate::judge::is_same_server;
use crate::site_files::SiteFiles;
use crate::{Api, Checkup, Observation, judge};

const MAX_PAGE_BYTES: usize = 2 << 20;
/// How often robots.txt and the sitemap are read, and the API is asked to vouch again.
const SLOW_CHECKS: TimeDelta = TimeDelta::hours(6);

/// One site, with what is known of it.
pub struct Visitor<'a> {
    pub address: &'a Address,
    /// One more to trust, in PEM format.
    pub certificate: Option<&'a str>,
    /// What seeded its tree, and its last reading. They tell a move from a stranger.
    pub identity: Option<&'a growth::Identity>,
    pub reading: Option<&'a Reading>,
}

impl Visitor<'_> {
    /// One request with no password. Only a page that has stopped looking like the site's, and the
    /// slower checks when they are due, take more.
    pub async fn visit(&self, checkup: &Checkup, now: DateTime<Utc>) -> Observation {
        let are_slow_checks_due =
            checkup.files.is_none_or(|it| (now - it.read_at).abs() >= SLOW_CHECKS);
        let known = Some(&checkup.known_page).filter(|_| !are_slow_checks_due);
        let conditions =
            known.map(|it| [("if-none-match", &it.etag), ("if-modified-since", &it.last_modified)]);
        let headers: Vec<_> = conditions
            .into_iter()
            .flatten()
            .filter_map(|(name, value)| Some((name, value.as_deref()?)))
            .collect();

        let http = Http::trusting(self.certificate);
        let visit: Result<Visit, HttpError> = match &http {
            Ok(http) => http.visit(self.address.url().clone(), &headers, MAX_PAGE_BYTES).await,
            Err(error) => Err(error.clone()),
        };
        let mut api = Api::NotAsked;
        let mut observation = loop {
            match judge(self.address, &visit, api, now) {
                Ok(observation) => break observation,
                Err(page) if known.is_some_and(|it| it.vouched == Some(page)) => api = Api::Vouches,
                Err(_) => api = self.ask_api().await,
            }
        };
        if let (Ok(http), Ok(visit)) = (http, visit)
            && are_slow_checks_due
            && observation.wait_ms.is_some()
        {
            // The home page may be a language's or a front end's, and the files are then still the site's.
            let landed = &visit.response.url;
            let home = if is_same_server(landed, self.address.url()) {
                self.address.url()
            } else {
                landed
            };
            observation.files = Some(SiteFiles::read(&http, home, checkup.files, now).await);
        }
        observation
    }

    async fn ask_api(&self) -> Api {
        let Ok(client) = Client::new(self.certificate) else { return Api::Vouches };
        match client.api_at(self.address, self.reading.map(|it| &it.api)).await {
            Ok(api) if is_same_server(api.address.url(), self.address.url()) => Api::Vouches,
            Ok(api) if self.is_this_site(&api) => Api::Vouches,
            Ok(_) | Err(Failure::NotWordPress) => Api::Disowns,
            // An API in trouble is no proof against a page that loads.
            Err(_) => Api::Vouches,
        }
    }

    /// For an API that the site's address redirects to. One that has never been read gets the benefit
    /// of the doubt.
    fn is_this_site(&self, api: &wordpress::Api) -> bool {
        let Some(identity) = self.identity else { return true };
        let has_name = |name: &str| api.name().is_none_or(|own| own == name);
        has_name(&identity.site_name)
            || self.reading.is_some_and(|reading| {
                let present = &reading.snapshot.identity;
                let is_from_before = is_same_server(reading.api.address.url(), self.address.url());
                let began_alike =
                    present.install_epoch == identity.install_epoch && identity.install_epoch != 0;
                has_name(&present.site_name) && (is_from_before || began_alike)
            })
    }
}
