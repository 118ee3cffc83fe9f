//! Reading and changing a site together with its record.

use settings::{Record, Site, SiteId, StoreError};

use crate::{Error, Library, SiteState};

impl Library {
    pub fn state_of(&self, site: &Site) -> Result<SiteState, Error> {
        Ok(SiteState { site: site.clone(), record: self.files().record(&site.id)? })
    }

    pub(super) fn stored_state(&self, id: &SiteId) -> Result<SiteState, Error> {
        self.state_of(self.settings()?.site(id).ok_or(Error::UnknownSite)?)
    }

    /// A site as the files have it now, but with the `known` record if the disk has missed that.
    pub(crate) fn as_listed(&self, known: SiteState) -> Result<SiteState, Error> {
        let SiteState { site, record } = self.stored_state(&known.site.id)?;
        Ok(SiteState { site, record: later(&record, &known.record) })
    }

    /// Applies `change` to a site and its record as they are now, under the store's lock. What comes
    /// back has the change even if the disk does not.
    pub(super) fn change(&self, known: &SiteState, change: impl Fn(&mut SiteState)) -> SiteState {
        let apply = |mut state: SiteState| {
            change(&mut state);
            self.revise(&mut state.record);
            state
        };
        let mut changed = None;
        let saved = self.files().change_record(&known.site.id, |settings, stored| {
            if let Some(site) = settings.site_mut(&known.site.id) {
                let before = SiteState { site: site.clone(), record: later(stored, &known.record) };
                let state = changed.insert(apply(before.clone()));
                self.write_journal(&before, state);
                site.clone_from(&state.site);
                stored.clone_from(&state.record);
            } else if known.site.is_guest() {
                let SiteState { record, .. } = changed.insert(apply(known.clone()));
                // The dates of its posts take many requests, so they are always kept.
                if record.reading.is_some()
                    && (self.remembers_guests || record.history != stored.history)
                {
                    stored.clone_from(record);
                }
            }
            Ok::<_, StoreError>(())
        });
        log_unsaved(saved);
        changed.unwrap_or_else(|| apply(known.clone()))
    }

    /// The revision also keeps up with the clock, so that a change by another process outranks those
    /// that a full disk has kept in this one's memory.
    pub(super) fn revise(&self, record: &mut Record) {
        let milliseconds = self.now().timestamp_millis().try_into().unwrap_or(0);
        record.revision = record.revision.saturating_add(1).max(milliseconds);
    }
}

fn later(stored: &Record, known: &Record) -> Record {
    let mut record = known.clone();
    record.catch_up_with(stored.clone());
    record
}

pub(super) fn log_unsaved(result: Result<(), StoreError>) {
    if let Err(error) = result {
        log::warn!("{error}");
    }
}
