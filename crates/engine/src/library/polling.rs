//! One look at one site.

use std::fmt::Display;

use chrono::TimeDelta;
use settings::{Record, Site};
use sources::{Address, Api, Client, Depth, Failure, Login, Reading};

use super::Library;
use super::accounts::stored_login;

use crate::{Error, Tree};

/// How long quick polls go on before the site is discovered and read in full again.
const SURVEY_INTERVAL: TimeDelta = TimeDelta::hours(6);

impl Library {
    /// Reads a site in full, because the user asked. A failure is in the record that comes back.
    pub async fn refresh(&self, site: &Site) -> Result<Tree, Error> {
        let mut record = self.store.record(&site.id)?;
        if !self.is_stored(site) {
            // A guest is read afresh, but for what would take many requests.
            record = Record { history: record.history, ..Record::default() };
        }
        Ok(self.poll(Tree { site: site.clone(), record }, Depth::Full).await)
    }

    /// Everything that can be read of a site, under its stored identity and age if it has them.
    pub async fn survey(&self, address: &Address) -> Result<Reading, Error> {
        let tree = self.refresh(&self.find_or_guest(address).await?).await?;
        let snapshot = tree.snapshot(self.now());
        let complete = async {
            let reading = match (tree.record.failure, tree.record.reading) {
                (None, Some(reading)) => Reading { snapshot, ..reading },
                (failure, _) => return Err(failure.unwrap_or(Failure::Garbled)),
            };
            let login = stored_login(&tree.site).await;
            let client = Client::new(tree.site.certificate.as_deref())?;
            client.read_branches(reading, login.as_ref()).await
        };
        complete.await.map_err(Error::at(address))
    }

    /// Reads a site and, if it is in the list, stores the outcome. The tree that comes back has the
    /// outcome even if the disk does not.
    pub(crate) async fn poll(&self, mut tree: Tree, depth: Depth) -> Tree {
        if let Some(account) = &mut tree.site.account {
            account.refused |= self.unsaved_refusals.lock().unwrap().contains(&tree.site.id);
        }

        let login = stored_login(&tree.site).await;
        tree.record.awaiting_keyring = has_usable_account(&tree.site) && login.is_none();

        match self.read(&mut tree, login, depth).await {
            Ok(mut reading) => {
                if let Some(previous) = &tree.record.reading
                    && has_usable_account(&tree.site)
                {
                    reading.keep_signed_in_figures(previous);
                }
                if tree.site.identity.is_none() && self.is_stored(&tree.site) {
                    tree.site.identity = Some(reading.snapshot.identity.clone());
                    let identity = tree.site.identity.clone();
                    log_unsaved(self.edit(&tree.site.id, |site| site.identity = identity));
                }
                tree.record.succeed(reading);
            }
            Err(failure) => tree.record.fail(blame(failure, &tree.site.address), self.now()),
        }

        self.save(&tree);
        tree
    }

    pub(super) fn save(&self, tree: &Tree) {
        // The site may have been removed, or signed in to and read again, in the meantime.
        let is_overtaken = |stored: Record| {
            stored.checked_at > tree.record.checked_at && stored.checked_at <= Some(self.now())
        };
        if self.is_stored(&tree.site) && !self.store.record(&tree.site.id).is_ok_and(is_overtaken) {
            log_unsaved(self.store.save_record(&tree.site.id, &tree.record));
        }
    }

    fn is_stored(&self, site: &Site) -> bool {
        self.store.settings().is_ok_and(|settings| settings.site(&site.id).is_some())
    }

    async fn read(
        &self,
        tree: &mut Tree,
        mut login: Option<Login>,
        depth: Depth,
    ) -> Result<Reading, Failure> {
        let client = Client::new(tree.site.certificate.as_deref())?;
        let (previous, now) = (tree.record.reading.as_ref(), self.now());
        // After a failure the API may be somewhere else, as when permalinks were turned off.
        let is_current = |reading: &&Reading| {
            depth == Depth::Quick
                && tree.record.failure.is_none()
                && (now - reading.surveyed_at).abs() < SURVEY_INTERVAL
        };
        let (api, depth) = match previous.filter(is_current) {
            Some(previous) => (previous.api.clone(), Depth::Quick),
            None => (client.discover(&tree.site.address).await?, Depth::Full),
        };

        login = login.filter(|_| depth == Depth::Full || sign_in_helps(&api, previous));
        if let Some(candidate) = &login {
            match client.verify(&api, candidate).await {
                Ok(()) => {}
                Err(Failure::PasswordRefused) => {
                    self.note_refusal(&mut tree.site);
                    login = None;
                }
                Err(failure) if api.closed || failure.retry_after_seconds().is_some() => {
                    return Err(failure);
                }
                Err(_) => login = None,
            }
        }
        client.read(api, login.as_ref(), previous, depth, now).await
    }

    fn note_refusal(&self, site: &mut Site) {
        let refuse = |site: &mut Site| site.account.iter_mut().for_each(|it| it.refused = true);
        refuse(site);
        if self.edit(&site.id, refuse).is_err() {
            self.unsaved_refusals.lock().unwrap().insert(site.id.clone());
        }
    }
}

fn has_usable_account(site: &Site) -> bool {
    site.account.as_ref().is_some_and(|account| !account.refused)
}

fn sign_in_helps(api: &Api, previous: Option<&Reading>) -> bool {
    let had_plugin = previous.is_some_and(|previous| previous.from_plugin);
    api.closed || api.index.has_plugin || api.index.has_jetpack || had_plugin
}

pub(super) fn log_unsaved<T>(result: Result<T, impl Display>) {
    if let Err(error) = result {
        log::warn!("{error}");
    }
}

/// Silence is this computer's fault, not the site's, if it is on no network.
pub(super) fn blame(failure: Failure, address: &Address) -> Failure {
    let is_online = |interface: &if_addrs::Interface| {
        interface.is_oper_up() && !interface.is_loopback() && !interface.is_link_local()
    };
    let is_offline = || if_addrs::get_if_addrs().is_ok_and(|all| !all.iter().any(is_online));
    if failure.is_silence() && !address.is_loopback() && is_offline() {
        Failure::Offline
    } else {
        failure
    }
}
