//! Everything that the app stores: the settings file, a record and a journal for each site, feeds,
//! gardens and passwords. [`Store`] is the way in.

pub mod autostart;
mod deprecated;
mod document;
mod error;
mod export;
mod files;
mod history;
mod journal;
mod json_file;
pub mod keyring;
pub mod launcher;
mod lenient;
mod merge;
mod news;
mod preferences;
mod record;
mod series_source;
mod site;
mod store;

#[expect(deprecated, reason = "they were released")]
pub use deprecated::{Diet, Food};
pub use document::Settings;
pub use error::{PreferenceError, StoreError};
pub use export::{Export, ExportError, PackedSite};
pub use files::replace_file;
pub use history::{Day, History, Spell};
pub use journal::{Entry, Journal, Reliability};
pub use news::{News, NewsKind};
pub use preferences::{AlertKinds, Icons, Pin, Preferences, Rules};
pub use record::{Reached, Record};
pub use series_source::{SeriesKind, SeriesSource};
pub use site::{Account, Site, SiteId};
pub use store::Store;

/// Names the app's folders, its keyring entries and its start-at-login entry.
const APP_NAME: &str = "living-tree";
