//! The user's list of sites, and everything that can be done to it.

mod accounts;
mod adding;
mod backdrop;
mod checking;
mod details;
mod feeds;
mod journal;
mod list;
mod moving;
mod news;
mod passwords;
mod past;
mod polling;
mod records;
mod report;
mod surroundings;

use chrono::{DateTime, Utc};
use parking_lot::Mutex;
use settings::{Settings, Store};

pub use self::adding::{Arrival, Incoming, Outcome};
pub use self::details::Detail;
pub use self::feeds::OpenFeed;
pub use self::journal::Strip;
pub use self::passwords::Credentials;
use self::passwords::Passwords;
pub use self::polling::Connection;
pub(crate) use self::surroundings::Surroundings;
use crate::Error;

/// The stored sites. The app and the command line both work through this, on the files as they are at
/// that moment. Its methods block on the disk, the async ones too.
pub struct Library {
    #[deprecated(note = "use the library's own methods, or keep a clone of the `Store`")]
    pub store: Store,
    clock: Box<dyn Fn() -> DateTime<Utc> + Send + Sync>,
    passwords: Passwords,
    pub(crate) surroundings: Surroundings,
    /// Whether a site that is not in the list has its record saved, to show at the next start.
    remembers_guests: bool,
    /// Held while the user's own wallpaper is noted down and replaced.
    changing_backdrop: Mutex<()>,
    /// Between the requests for a site's past.
    pub(crate) pause: std::time::Duration,
}

#[expect(deprecated, reason = "the field is private in all but name")]
impl Library {
    pub fn new(store: Store, clock: impl Fn() -> DateTime<Utc> + Send + Sync + 'static) -> Self {
        Self {
            store,
            clock: Box::new(clock),
            passwords: Passwords::default(),
            surroundings: Surroundings::new(desktop::Network::ask),
            remembers_guests: false,
            changing_backdrop: Mutex::default(),
            pause: wordpress::Past::PAUSE,
        }
    }

    pub(crate) fn remembering_guests(self) -> Self {
        Self { remembers_guests: true, ..self }
    }

    pub(crate) fn files(&self) -> &Store {
        &self.store
    }

    pub fn now(&self) -> DateTime<Utc> {
        (self.clock)()
    }

    pub fn settings(&self) -> Result<Settings, Error> {
        Ok(self.files().settings()?)
    }

    /// Keeps the app's icon where the entry that starts it at login can name it.
    pub fn save_icon(&self, png: &[u8]) -> Result<std::path::PathBuf, Error> {
        Ok(self.files().save_icon(png)?)
    }
}
