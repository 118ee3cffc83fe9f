//! Finding, adding, moving and removing sites.

use growth::Form;
use scenes::Land;
use settings::{Account, Settings, Site, SiteId};
use wordpress::{Address, Api, Depth};

use super::news::take_reading;
use super::polling::connect;
use crate::error::MAX_SITES;
use crate::{Connection, Credentials, Error, Library, SiteState, Warning};

impl Library {
    /// The stored site that `address` is, or is a page of.
    pub async fn find(&self, address: &Address) -> Result<Site, Error> {
        let settings = self.settings()?;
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
    ) -> Result<(SiteState, Vec<Warning>), Error> {
        let typed: Address = connection.address.parse()?;
        let settings = self.settings()?;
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
        let previous = self.files().record(&id)?.reading;
        let read = async {
            if let Some(login) = &login {
                client.verify(&api, login).await?;
            }
            client.read(api, login.as_ref(), previous.as_ref(), Depth::Full, self.now()).await
        };
        let reading = read.await.map_err(Error::at(&address))?;

        let (mut account, mut warnings) = (None, Vec::new());
        if let Some(login) = login {
            match self.passwords.save(&id, &login).await {
                Ok(()) => account = Some(Account { user: login.user, refused: false }),
                Err(error) if known.is_some() || reading.api.closed => return Err(error.into()),
                Err(error) => warnings.push(Warning::NotSignedIn(error)),
            }
        }
        warnings.extend(reading.notes().into_iter().map(Warning::Incomplete));
        let identity = Some(reading.snapshot.identity.clone());
        let land = Land::of_seed(reading.snapshot.identity.seed());
        let new = Site { identity, land, account, certificate, ..Site::new(id.clone(), address) };
        let added = self.files().change_record(&id, |settings, record| {
            let site = insert(settings, new)?;
            let before = SiteState { site, record: record.clone() };
            let mut state = before.clone();
            take_reading(&mut state, reading, [None, None]);
            self.write_journal(&before, &mut state);
            let SiteState { site, record: taken } = state;
            *record = taken;
            // Any poll that began before now may have had the old password, and must not count.
            record.started_at = Some(self.now());
            record.awaiting_keyring = false;
            record.password_missing = false;
            record.sign_in_failure = None;
            self.revise(record);
            Ok::<_, Error>(SiteState { site, record: record.clone() })
        });
        if added.is_err() && known.is_none() {
            let _ = self.passwords.delete(&id).await;
            let _ = self.files().remove_record(&id);
        }
        Ok((self.with_checkup(added?).await, warnings))
    }

    pub fn select(&self, id: &SiteId) -> Result<(), Error> {
        self.files().update(|settings| {
            settings.site(id).ok_or(Error::UnknownSite)?;
            settings.active_site = Some(id.clone());
            Ok(())
        })
    }

    pub async fn remove(&self, id: &SiteId) -> Result<Vec<Warning>, Error> {
        let state = self.stored_state(id)?;
        self.files().edit(|settings| {
            settings.sites.retain(|site| site.id != *id);
            settings.active_site = settings.active().map(|site| site.id.clone());
        })?;
        let warnings = self.give_up_password(&state).await;
        self.files().remove_record(id)?;
        Ok(warnings)
    }

    /// Points a site at a new address. Its tree stays.
    pub(crate) async fn relocate(
        &self,
        id: &SiteId,
        to: Connection,
    ) -> Result<Vec<Warning>, Error> {
        let old = self.stored_state(id)?.site;
        let certificate = to.certificate.or(old.certificate);
        let (_, Api { address, .. }) =
            connect(&to.address.parse()?, certificate.as_deref()).await?;
        if self.settings()?.site_at(&address).is_some_and(|other| other.id != *id) {
            return Err(Error::Duplicate);
        }
        let mut warnings = Vec::new();
        if old.account.is_some() && !old.address.has_origin_of(address.url()) {
            warnings = self.sign_out(id).await?;
            warnings.insert(0, Warning::SignedOut);
        }
        let site = self.edit(id, |site| {
            site.address = address;
            site.certificate = certificate;
        })?;
        let moved = self.change(&self.state_of(&site)?, |state| state.record.checkup.forget());
        self.with_checkup(self.poll(moved, Depth::Full).await).await;
        Ok(warnings)
    }

    pub(crate) fn set_form(&self, id: &SiteId, form: Form) -> Result<(), Error> {
        self.edit(id, |site| site.form = form).map(drop)
    }

    pub(crate) fn set_land(&self, id: &SiteId, land: Land) -> Result<(), Error> {
        self.edit(id, |site| site.land = land).map(drop)
    }

    /// Takes the site's present identity as the tree's seed.
    pub(crate) fn regrow(&self, id: &SiteId, form: Form) -> Result<(), Error> {
        let state = self.stored_state(id)?;
        let identity = state.other_identity().or(state.site.identity.as_ref()).cloned();
        self.edit(id, |site| (site.identity, site.form) = (identity, form)).map(drop)
    }

    pub(super) fn edit(&self, id: &SiteId, change: impl FnOnce(&mut Site)) -> Result<Site, Error> {
        self.files().update(|settings| {
            let site = settings.site_mut(id).ok_or(Error::UnknownSite)?;
            change(site);
            Ok(site.clone())
        })
    }
}

/// Adds `new` as the active site, or brings the stored one up to date.
fn insert(settings: &mut Settings, new: Site) -> Result<Site, Error> {
    settings.active_site = Some(new.id.clone());
    if let Some(site) = settings.site_mut(&new.id) {
        let Site { address, identity, account, certificate, .. } = new;
        *site = Site {
            address,
            identity: site.identity.take().or(identity),
            account,
            certificate,
            ..site.clone()
        };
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
