//! The contents of the settings file.

use serde::{Deserialize, Serialize};
use sources::Address;

use crate::{Preferences, Site, SiteId};

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Settings {
    version: u32,
    pub preferences: Preferences,
    pub active_site: Option<SiteId>,
    pub sites: Vec<Site>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: FORMAT_VERSION,
            preferences: Preferences::default(),
            active_site: None,
            sites: Vec::new(),
        }
    }
}

impl Settings {
    /// The chosen site, or the first if the choice names none.
    pub fn active(&self) -> Option<&Site> {
        self.active_site.as_ref().and_then(|id| self.site(id)).or(self.sites.first())
    }

    pub fn site(&self, id: &SiteId) -> Option<&Site> {
        self.sites.iter().find(|site| site.id == *id)
    }

    pub fn site_mut(&mut self, id: &SiteId) -> Option<&mut Site> {
        self.sites.iter_mut().find(|site| site.id == *id)
    }

    pub fn site_at(&self, address: &Address) -> Option<&Site> {
        let key = address.key();
        self.sites.iter().find(|site| site.address.key() == key)
    }
}
