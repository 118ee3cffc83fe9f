//! Finding, adding, moving and removing sites.

use growth::Form;
use scenes::Land;
use settings::{Account, Settings, Site, SiteId};
use wordpress::{Address, Api, Depth, Failure, Reading};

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
        self.add_unless_looked_at(connection, credentials, None).await
    }

    /// [`Self::add`], which also keeps a new site that cannot be read just now.
    pub async fn add_anyway(&self, to: Connection) -> Result<(SiteState, Vec<Warning>), Error> {
        let typed: Address = to.address.parse()?;
        let failure = match self.add(to.clone(), None).await {
            Err(ref error @ Error::Site { ref failure, .. }) if error.can_add_anyway() => {
                failure.clone()
            }
            outcome => return outcome,
        };
        let id = match self.settings()?.site_at(&typed) {
            Some(known) => known.id.clone(),
            None => {
                let site =
                    Site { certificate: to.certificate, ..Site::new(SiteId::random(), typed) };
                self.store_unread(site, failure.clone())?.site.id
            }
        };
        self.select(&id)?;
        self.visit_now(std::slice::from_ref(&id), || {}).await?;
        Ok((self.stored_state(&id)?, vec![Warning::Incomplete(failure.to_string())]))
    }

    /// Signing in to a site that is only being looked at does not make it the active one.
    pub(crate) async fn add_unless_looked_at(
        &self,
        connection: Connection,
        credentials: Option<Credentials>,
        looked_at: Option<&SiteId>,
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
        let activates = known.is_none_or(|site| Some(&site.id) != looked_at);
        if let Some(site) = known.filter(|site| credentials.is_none() && site.account.is_some()) {
            if activates {
                self.select(&site.id)?;
            }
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
        let new = Site { account, certificate, ..Site::new(id.clone(), address) };
        let added = self.store(new, Ok(reading), activates);
        if added.is_err() && known.is_none() {
            let _ = self.passwords.delete(&id).await;
        }
        Ok((self.with_checkup(added?).await, warnings))
    }

    /// Puts a site in the list with how its first reading went, or brings the stored one up to date.
    pub(super) fn store(
        &self,
        mut new: Site,
        reading: Result<Reading, Failure>,
        activates: bool,
    ) -> Result<SiteState, Error> {
        let id = new.id.clone();
        if let Ok(Reading { snapshot, .. }) = &reading {
            new.land = Land::of_seed(snapshot.identity.seed());
            new.identity = Some(snapshot.identity.clone());
        }
        let stored = self.files().change_record(&id, |settings, record| {
            let before = SiteState { site: insert(settings, new)?, record: record.clone() };
            let mut state = before.clone();
            match reading {
                Ok(reading) => take_reading(&mut state, reading, [None, None]),
                Err(failure) => state.record.fail(failure, self.now()),
            }
            self.write_journal(&before, &mut state);
            let SiteState { site, record: taken } = state;
            *record = taken;
            // Any poll that began before now may have had the old password, and must not count.
            record.started_at = Some(self.now());
            record.awaiting_keyring = false;
            record.password_missing = false;
            record.sign_in_failure = None;
            self.revise(record);
            settings.site_mut(&id).into_iter().for_each(|it| it.clone_from(&site));
            if activates {
                settings.active_site = Some(id.clone());
            }
            Ok::<_, Error>(SiteState { site, record: record.clone() })
        });
        if stored.is_err() && self.settings().is_ok_and(|it| it.site(&id).is_none()) {
            let _ = self.files().remove_record(&id);
        }
        stored
    }

    pub fn select(&self, id: &SiteId) -> Result<(), Error> {
        self.files().update(|settings| {
            settings.site(id).ok_or(Error::UnknownSite)?;
            settings.active_site = Some(id.clone());
            Ok(())
        })
    }

    /// With `None` or a blank, the site has the name that it gives itself.
    pub fn rename(&self, id: &SiteId, name: Option<&str>) -> Result<(), Error> {
        self.edit(id, |site| site.name = words(name)).map(drop)
    }

    /// A group that differs from another only in its capitals is that one.
    pub fn set_group(&self, ids: &[SiteId], group: Option<&str>) -> Result<(), Error> {
        let (settings, group) = (self.settings()?, words(group));
        let others = settings.sites.iter().filter(|site| !ids.contains(&site.id));
        let lower = group.as_deref().map(str::to_lowercase);
        let known = others.flat_map(|site| &site.group).find(|it| Some(it.to_lowercase()) == lower);
        let group = known.cloned().or(group);
        self.edit_several(ids, |site| site.group.clone_from(&group))
    }

    pub fn set_takes_turns(&self, ids: &[SiteId], takes_turns: bool) -> Result<(), Error> {
        self.edit_several(ids, |site| site.skips_turn = !takes_turns)
    }

    fn edit_several(&self, ids: &[SiteId], change: impl Fn(&mut Site)) -> Result<(), Error> {
        self.files().update(|settings| {
            ids.iter()
                .try_for_each(|id| settings.site_mut(id).map(&change).ok_or(Error::UnknownSite))
        })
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

fn words(typed: Option<&str>) -> Option<String> {
    typed.map(text::one_line).filter(|it| !it.is_empty())
}

/// Adds `new`, or brings the stored one up to date.
fn insert(settings: &mut Settings, new: Site) -> Result<Site, Error> {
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
