//! Passwords in the OS keyring. Every call blocks, and may wait for the user to unlock it.

use keyring_core::api::CredentialStoreApi;
use keyring_core::{Entry, Error};
use wordpress::Password;

#[cfg(target_os = "macos")]
use apple_native_keyring_store::keychain::Store;
#[cfg(windows)]
use windows_native_keyring_store::Store;
#[cfg(target_os = "linux")]
use zbus_secret_service_keyring_store::Store;

use crate::{APP_NAME, SiteId};

#[derive(Debug, thiserror::Error)]
pub enum KeyringError {
    #[error("The system keyring is locked or not set up. Unlock it, then sign in again.")]
    Locked,
    #[error("{UNAVAILABLE}")]
    Unavailable,
}

const UNAVAILABLE: &str = if cfg!(target_os = "macos") {
    "The Keychain did not take the password. Sign in again, and choose Always Allow if it asks."
} else if cfg!(windows) {
    "The Credential Manager did not take the password. Check that its service is running, then sign \
     in again."
} else {
    "No system keyring is available to hold the password. Start one, such as GNOME Keyring or \
     KWallet, then sign in again."
};

impl From<Error> for KeyringError {
    fn from(error: Error) -> Self {
        match error {
            Error::NoStorageAccess(_) => Self::Locked,
            _ => Self::Unavailable,
        }
    }
}

/// What the keyring says when it is asked for a password without asking the user for anything.
pub enum Lookup {
    Found(Password),
    /// The keyring is open, and has none for this site.
    Missing,
    /// The keyring is locked, absent or unwilling.
    Withheld,
}

/// The sites whose last read failed or is under way. macOS asks the user on its own after an upgrade,
/// so there a refusal stands until the app restarts or the user signs in.
#[cfg(target_os = "macos")]
static UNANSWERED: parking_lot::Mutex<Vec<SiteId>> = parking_lot::Mutex::new(Vec::new());

pub fn look_up(site: &SiteId) -> Lookup {
    #[cfg(target_os = "linux")]
    if is_locked(site).unwrap_or(true) {
        return Lookup::Withheld;
    }
    #[cfg(target_os = "macos")]
    match UNANSWERED.lock() {
        unanswered if unanswered.contains(site) => return Lookup::Withheld,
        mut unanswered => unanswered.push(site.clone()),
    }
    let lookup = match entry(site).and_then(|entry| entry.get_password()) {
        Ok(password) => Lookup::Found(password.into()),
        Err(Error::NoEntry) => Lookup::Missing,
        Err(_) => return Lookup::Withheld,
    };
    #[cfg(target_os = "macos")]
    UNANSWERED.lock().retain(|other| other != site);
    lookup
}

/// The password, if it can be had without asking the user for anything.
pub fn read_quietly(site: &SiteId) -> Option<Password> {
    match look_up(site) {
        Lookup::Found(password) => Some(password),
        Lookup::Missing | Lookup::Withheld => None,
    }
}

pub fn write(site: &SiteId, password: &Password) -> Result<(), KeyringError> {
    #[cfg(target_os = "macos")]
    UNANSWERED.lock().retain(|other| other != site);
    Ok(entry(site)?.set_password(password.reveal())?)
}

pub fn delete(site: &SiteId) -> Result<(), KeyringError> {
    match entry(site)?.delete_credential() {
        Ok(()) | Err(Error::NoEntry) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

/// Connects anew each time, so that a keyring that starts late is found.
fn entry(site: &SiteId) -> Result<Entry, Error> {
    Store::new()?.build(APP_NAME, &site.to_string(), None)
}

/// The store would put up an unlock prompt for a locked item. A search does not.
#[cfg(target_os = "linux")]
fn is_locked(site: &SiteId) -> Result<bool, secret_service::Error> {
    use secret_service::EncryptionType;
    use secret_service::blocking::SecretService;

    let service = SecretService::connect(EncryptionType::Plain)?;
    let id = site.to_string();
    let found = service.search_items([("service", APP_NAME), ("username", id.as_str())].into())?;
    // Some keyrings hide a locked collection's items, so finding none proves nothing until it is open.
    let is_hidden =
        || service.get_default_collection().is_ok_and(|it| it.is_locked().unwrap_or(true));
    Ok(!found.locked.is_empty() || (found.unlocked.is_empty() && is_hidden()))
}
