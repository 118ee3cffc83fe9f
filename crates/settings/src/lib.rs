//! Everything that the app stores: the settings file, a record per site, and passwords.

pub mod autostart;
mod diet;
mod document;
pub mod keyring;
mod preferences;
mod record;
mod site;
mod store;
mod unknown_keys;

pub use diet::{Diet, Food};
pub use document::Settings;
pub use preferences::{Icons, Pin, Preferences, Rules};
pub use record::Record;
pub use site::{Account, Site, SiteId};
pub use store::{Store, StoreError};

/// Names the app's folders, its keyring entries and its start-at-login entry.
const APP_NAME: &str = "living-tree";
