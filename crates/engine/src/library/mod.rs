//! The user's list of sites, and everything that can be done to it. The app and the command line
//! both work through this, on the files as they are at that moment.

mod accounts;
mod details;
mod feeds;
mod polling;

use std::collections::HashSet;
use std::sync::Mutex;

use chrono::{DateTime, Utc};
use growth::Form;
use serde::Deserialize;
use settings::keyring::KeyringError;
use settings::{Account, Record, Settings, Site, SiteId, Store};
use sources::{Address, Api, Client, Depth, Failure};
use ts_rs::TS;

pub use self::accounts::Credentials;
pub use self::details::Detail;
use self::polling::blame;
use crate::{Error, Tree};

pub(crate) const MAX_SITES: usize = 1000;

pub struct Library {
    pub store: Store,
    clock: Box<dyn Fn() -> DateTime<Utc> + Send + Sync>,
    /// Refused passwords that a full disk kept out of the settings file.
    unsaved_refusals: Mutex<HashSet<SiteId>>,
}

/// How to reach a site, as the user gave it.
#[derive(Debug, Deserialize, TS)]
pub struct Connection {
    pub address: String,
    /// In PEM format.
    pub certificate: Option<String>,
}

/// Something to tell the user about a change that was made all the same.
#[derive(Debug, thiserror::Error)]
pub enum Warning {
    #[error("The site was added without signing in. {0}")]
    NotSignedIn(KeyringError),
    #[error("The password could not be revoked. Revoke it in your WordPress profile.")]
    NotRevoked,
    #[error(
        "The keyring is locked or missing, so its living-tree entry {0} remains. Delete it there."
    )]
    NotDeleted(SiteId),
    #[error("A password is never sent to a new address, so you are signed out of this site.")]
    SignedOut,
}

impl Library {
    pub fn new(store: Store, clock: impl Fn() -> DateTime<Utc> + Send + Sync + 'static) -> Self {
        Self { store, clock: Box::new(clock), unsaved_refusals: Mutex::default() }
    }

    pub fn now(&self) -> DateTime<Utc> {
        (self.clock)()
    }

    pub fn tree(&self, site: &Site) -> Result<Tree, Error> {
        Ok(Tree { site: site.clone(), record: self.store.record(&site.id)? })
    }

    /// The stored site that `address` is, or is a page of.
    pub async fn find(&self, address: &Address) -> Result<Site, Error> {
        let settings = self.store.settings()?;
        if let Some(site) = settings.site_at(address) {
            return Ok(site.clone());
        }
        let same_host = |site: &Site| site.address.has_host_of(address.url());
        // Only the site can say whether a path is a post or another site of a network.
        if let Some(neighbour) = settings.sites.iter().find(|site| same_host(site))
            && let Ok((_, api)) = connect(address, neighbour.certificate.as_deref()).await
            && let Some(site) = settings.site_at(&api.address)
        {
            return Ok(site.clone());
        }
        Err(Error::UnknownSite)
    }

    /// The stored site at `address`, or else a guest: a site that is shown without being added.
    pub async fn find_or_guest(&self, address: &Address) -> Result<Site, Error> {
        match self.find(address).await {
            Err(Error::UnknownSite) => Ok(Site::guest(address)),
            found => found,
        }
    }

    /// Reads a site, adds it and makes it the active one. A site that is already in the list keeps
    /// its tree. If the site or the password fails, nothing is stored.
    pub async fn add(
        &self,
        connection: Connection,
        credentials: Option<Credentials>,
    ) -> Result<(Tree, Vec<Warning>), Error> {
        let typed: Address = connection.address.parse()?;
        let settings = self.store.settings()?;
        let known = settings.site_at(&typed);
        if known.is_none() && settings.sites.len() >= MAX_SITES {
            return Err(Error::TooManySites);
        }
        let certificate = connection.certificate.or_else(|| known?.certificate.clone());
        let (client, api) = connect(&typed, certificate.as_deref()).await?;
        let address = api.address.clone();
        let known = settings.site_at(&address).or(known);
        if let Some(site) = known.filter(|site| credentials.is_none() && site.account.is_some()) {
            self.select(&site.id)?;
            let site = self.edit(&site.id, |site| site.certificate = certificate)?;
            return Ok((self.refresh(&site).await?, Vec::new()));
        }

        if credentials.is_some() && !typed.has_host_of(address.url()) {
            return Err(Error::Redirected(Box::new(address)));
        }

        let id = known.map_or_else(SiteId::random, |site| site.id.clone());
        let login = credentials.map(|credentials| credentials.for_site(&address)).transpose()?;
        let mut record = self.store.record(&id)?;
        let read = async {
            if let Some(login) = &login {
                client.verify(&api, login).await?;
            }
            client.read(api, login.as_ref(), record.reading.as_ref(), Depth::Full, self.now()).await
        };
        let reading = read.await.map_err(Error::at(&address))?;

        let (mut account, mut warnings) = (None, Vec::new());
        if let Some(login) = login {
            match accounts::save_password(&id, &login).await {
                Ok(()) => account = Some(Account { user: login.user, refused: false }),
                Err(error) if known.is_some() || reading.api.closed => return Err(error.into()),
                Err(error) => warnings.push(Warning::NotSignedIn(error)),
            }
            self.unsaved_refusals.lock().unwrap().remove(&id);
        }
        let identity = Some(reading.snapshot.identity.clone());
        let new = Site { identity, account, certificate, ..Site::new(id.clone(), address) };
        let site = match self.store.update(|settings| insert(settings, new)) {
            Ok(site) => site,
            Err(error) => {
                if known.is_none() {
                    let _ = accounts::delete_password(&id).await;
                }
                return Err(error);
            }
        };
        record.awaiting_keyring = false;
        record.succeed(reading);
        self.store.save_record(&site.id, &record)?;
        Ok((Tree { site, record }, warnings))
    }

    pub fn select(&self, id: &SiteId) -> Result<(), Error> {
        self.store.update(|settings| {
            settings.site(id).ok_or(Error::UnknownSite)?;
            settings.active_site = Some(id.clone());
            Ok(())
        })
    }

    pub async fn remove(&self, id: &SiteId) -> Result<Vec<Warning>, Error> {
        let tree = self.stored_tree(id)?;
        self.store.edit(|settings| {
            settings.sites.retain(|site| site.id != *id);
            settings.active_site = settings.active().map(|site| site.id.clone());
        })?;
        let warnings = accounts::give_up_password(&tree).await;
        self.store.remove_record(id)?;
        Ok(warnings)
    }

    /// Points a site at a new address. Its tree stays.
    pub(crate) async fn relocate(
        &self,
        id: &SiteId,
        to: Connection,
    ) -> Result<Vec<Warning>, Error> {
        let old = self.stored_tree(id)?.site;
        let certificate = to.certificate.or(old.certificate);
        let (_, Api { address, .. }) =
            connect(&to.address.parse()?, certificate.as_deref()).await?;
        if self.store.settings()?.site_at(&address).is_some_and(|other| other.id != *id) {
            return Err(Error::Duplicate);
        }
        let mut warnings = Vec::new();
        if old.account.is_some() && !old.address.has_origin_of(address.url()) {
            warnings = self.sign_out(id).await?;
            warnings.insert(0, Warning::SignedOut);
        }
        let site =
            self.edit(id, |site| (site.address, site.certificate) = (address, certificate))?;
        let record = Record { failure: None, ..self.store.record(id)? };
        self.poll(Tree { site, record }, Depth::Full).await;
        Ok(warnings)
    }

    pub(crate) fn set_form(&self, id: &SiteId, form: Form) -> Result<(), Error> {
        self.edit(id, |site| site.form = form).map(drop)
    }

    /// Takes the site's present identity as the tree's seed.
    pub(crate) fn regrow(&self, id: &SiteId, form: Form) -> Result<(), Error> {
        let tree = self.stored_tree(id)?;
        let identity = tree.other_identity().or(tree.site.identity.as_ref()).cloned();
        self.edit(id, |site| (site.identity, site.form) = (identity, form)).map(drop)
    }

    pub(crate) fn stored_tree(&self, id: &SiteId) -> Result<Tree, Error> {
        self.tree(self.store.settings()?.site(id).ok_or(Error::UnknownSite)?)
    }

    fn edit(&self, id: &SiteId, change: impl FnOnce(&mut Site)) -> Result<Site, Error> {
        self.store.update(|settings| {
            let site = settings.site_mut(id).ok_or(Error::UnknownSite)?;
            change(site);
            Ok(site.clone())
        })
    }
}

async fn connect(address: &Address, certificate: Option<&str>) -> Result<(Client, Api), Error> {
    let attempt = async {
        let client = Client::new(certificate)?;
        let api = client.discover(address).await?;
        Ok::<_, Failure>((client, api))
    };
    attempt.await.map_err(|failure| blame(failure, address)).map_err(Error::at(address))
}

/// Adds `new` as the active site, or brings the stored one up to date.
fn insert(settings: &mut Settings, new: Site) -> Result<Site, Error> {
    settings.active_site = Some(new.id.clone());
    if let Some(site) = settings.site_mut(&new.id) {
        *site = Site { identity: site.identity.take().or(new.identity), form: site.form, ..new };
        return Ok(site.clone());
    }
    // Another process may have changed the list while the site was being read.
    if settings.site_at(&new.address).is_some() {
        return Err(Error::Duplicate);
    } else if settings.sites.len() >= MAX_SITES {
        return Err(Error::TooManySites);
    }
    settings.sites.push(new.clone());
    Ok(new)
}
