//! Exporting sites and importing them again. A removal is an export that can be imported to undo it.

use std::fs;
use std::io::ErrorKind;

use settings::{Export, Site, SiteId};

use crate::error::MAX_SITES;
use crate::{Arrival, Error, Library, Outcome, Warning};

/// The settings are written once for this many sites.
const BATCH: usize = 50;

impl Library {
    /// Every site with its tree, figures and journal, as JSON.
    pub fn export(&self) -> Result<Vec<u8>, Error> {
        let settings = self.settings()?;
        let active = settings.active().map(|site| &site.id);
        Ok(self.files().pack(&settings.sites, active)?.to_json())
    }

    pub async fn remove(&self, id: &SiteId) -> Result<Vec<Warning>, Error> {
        self.remove_several(std::slice::from_ref(id)).await
    }

    /// Their passwords go for good. The rest is kept for [`Self::undo`] until the next removal.
    pub async fn remove_several(&self, ids: &[SiteId]) -> Result<Vec<Warning>, Error> {
        let states = ids.iter().map(|id| self.stored_state(id)).collect::<Result<Vec<_>, _>>()?;
        let sites: Vec<_> = states.iter().map(|state| state.site.clone()).collect();
        let active = self.settings()?.active().map(|site| site.id.clone());
        self.files().pack(&sites, active.as_ref())?.save(&self.files().removed_path())?;
        self.files().edit(|settings| {
            settings.sites.retain(|site| !ids.contains(&site.id));
            settings.active_site = settings.active().map(|site| site.id.clone());
        })?;
        let mut warnings = Vec::new();
        for state in &states {
            warnings.extend(self.give_up_password(state).await);
            self.files().remove_record(&state.site.id)?;
        }
        Ok(warnings)
    }

    /// Brings back the sites that were last removed, signed out.
    pub async fn undo(&self) -> Result<Vec<Arrival>, Error> {
        let path = self.files().removed_path();
        let export = match fs::read(&path) {
            Ok(bytes) => Export::read(&bytes)?,
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Err(Error::NothingToUndo),
            Err(cause) => return Err(Error::Unreadable { path, cause }),
        };
        let mut arrivals = Vec::new();
        self.unpack(&export, |arrival| arrivals.push(arrival)).await?;
        if let Some(id) = export.active_site.filter(|id| self.stored_state(id).is_ok()) {
            self.select(&id)?;
        }
        // Were it to stay, a second undo would only find duplicates.
        let _ = fs::remove_file(path);
        Ok(arrivals)
    }

    /// It asks no site.
    pub(super) async fn unpack(
        &self,
        export: &Export,
        mut tell: impl FnMut(Arrival),
    ) -> Result<(), Error> {
        let sites: Vec<_> = export.sites.iter().map(|packed| (packed, packed.site())).collect();
        self.keys_with_room_for(sites.iter().flat_map(|(_, site)| site).map(|it| &it.address))?;
        let was_empty = self.settings()?.sites.is_empty();
        let numbered: Vec<_> = sites.iter().enumerate().collect();
        for batch in numbered.chunks(BATCH) {
            let arrivals = self.files().update(|settings| {
                let mut keys: Vec<_> = settings.sites.iter().map(|it| it.address.key()).collect();
                let mut arrivals = Vec::new();
                for &(index, (packed, site)) in batch {
                    let arrival = |text, outcome| Arrival::new(index, index + 1, text, outcome);
                    let Some(site) = site else {
                        let mut unusable = arrival(String::new(), Outcome::NotAnAddress);
                        unusable.message = Some("This entry has no usable id and address.".into());
                        arrivals.push(unusable);
                        continue;
                    };
                    let is_taken = site.is_guest() || settings.site(&site.id).is_some();
                    let id = if is_taken { SiteId::random() } else { site.id.clone() };
                    let added = if keys.contains(&site.address.key()) {
                        Err(Error::Duplicate)
                    } else if settings.sites.len() >= MAX_SITES {
                        Err(Error::TooManySites)
                    } else {
                        self.files().unpack(packed, &id)?;
                        keys.push(site.address.key());
                        settings.sites.push(Site { id: id.clone(), ..site.clone() });
                        if was_empty && export.active_site.as_ref() == Some(&site.id) {
                            settings.active_site = Some(id.clone());
                        }
                        Ok(id)
                    };
                    arrivals.push(arrival(site.address.readable(), Outcome::Added).with(added));
                }
                Ok::<_, Error>(arrivals)
            })?;
            arrivals.into_iter().for_each(&mut tell);
            // Here it can be stopped.
            tokio::task::yield_now().await;
        }
        Ok(())
    }
}
