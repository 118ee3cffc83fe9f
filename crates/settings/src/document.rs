//! The contents of the settings file.

use std::collections::HashMap;

use places::Place;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use wordpress::Address;

use crate::json_file::{FORMAT_VERSION, Stored};
use crate::lenient::{self, Skipped};
use crate::{Preferences, Site, SiteId};

/// The user's preferences and sites.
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

impl Stored for Settings {
    /// Each site is read by itself, so that a later release's form in a thousand of them costs no
    /// more than a thousand sites.
    fn from_json(mut json: Value, skipped: &mut Vec<Skipped>) -> Result<Self, String> {
        let sites = json.get_mut("sites").and_then(Value::as_array_mut).map(std::mem::take);
        let mut settings: Self = lenient::read(json, skipped)?;
        for site in sites.into_iter().flatten() {
            let mut own = Vec::new();
            match lenient::read(site, &mut own) {
                Ok(site) => settings.sites.push(site),
                Err(cause) if own.is_empty() => {
                    skipped.push(Skipped { path: "sites".into(), cause })
                }
                Err(_) => {}
            }
            skipped.extend(
                own.into_iter().map(|it| Skipped { path: format!("sites.{}", it.path), ..it }),
            );
        }
        if let Some(place) =
            settings.preferences.place.as_ref().filter(|it| Place::named(it).is_none())
        {
            skipped.push(Skipped {
                path: "preferences.place".into(),
                cause: format!("unknown place `{place}`"),
            });
        }
        settings.find_namesakes();
        Ok(settings)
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

    fn find_namesakes(&mut self) {
        let titles: Vec<_> = self.sites.iter().map(|it| it.title().to_lowercase()).collect();
        let mut bearers = HashMap::<&str, usize>::new();
        titles.iter().for_each(|title| *bearers.entry(title).or_default() += 1);
        for (site, title) in self.sites.iter_mut().zip(&titles) {
            site.has_namesake = bearers[title.as_str()] > 1;
        }
    }
}
