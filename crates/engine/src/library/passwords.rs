//! The keyring, which may be locked, absent or hung.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use settings::SiteId;
use settings::keyring::{self, KeyringError, Lookup};
use tokio::sync::Mutex;
use tokio::task::spawn_blocking;
use tokio::time::timeout;
use ts_rs::TS;
use wordpress::{Address, Login, Password};

use crate::{Error, SiteState};

/// A keyring that takes longer than this is treated as absent until the next poll.
const PATIENCE: Duration = Duration::from_secs(10);

/// What the user types to sign in.
#[derive(Debug, Deserialize, TS)]
pub struct Credentials {
    pub user: String,
    #[ts(type = "string")]
    pub password: Password,
}

impl Credentials {
    pub(super) fn for_site(self, site: &Address) -> Result<Login, Error> {
        let user = self.user.trim().to_owned();
        if user.is_empty() || self.password.reveal().is_empty() {
            return Err(Error::BlankCredentials);
        }
        Ok(Login { site: site.clone(), user, password: self.password })
    }
}

#[derive(Default)]
pub(super) struct Passwords {
    /// Held for as long as the keyring takes. A call that hangs cannot be cancelled, so later ones wait
    /// here, where they can be, instead of each taking threads of its own.
    asking: Arc<Mutex<()>>,
}

/// What can be had of a site's account.
pub(super) enum StoredLogin {
    /// The site has none, or has refused its password.
    Unusable,
    Found(Login),
    Missing,
    Withheld,
}

impl StoredLogin {
    pub fn found(self) -> Option<Login> {
        match self {
            Self::Found(login) => Some(login),
            _ => None,
        }
    }
}

impl Passwords {
    pub async fn login_for(&self, state: &SiteState) -> StoredLogin {
        let Some(account) = state.site.account.as_ref().filter(|_| !state.is_refused()) else {
            return StoredLogin::Unusable;
        };
        let id = state.site.id.clone();
        let lookup = timeout(PATIENCE, async {
            let asking = Arc::clone(&self.asking).lock_owned().await;
            spawn_blocking(move || (keyring::look_up(&id), asking).0).await
        });
        match lookup.await {
            Ok(Ok(Lookup::Found(password))) => StoredLogin::Found(Login {
                site: state.site.address.clone(),
                user: account.user.clone(),
                password,
            }),
            Ok(Ok(Lookup::Missing)) => StoredLogin::Missing,
            _ => StoredLogin::Withheld,
        }
    }

    pub async fn save(&self, id: &SiteId, login: &Login) -> Result<(), KeyringError> {
        let (id, password) = (id.clone(), login.password.clone());
        let write = spawn_blocking(move || keyring::write(&id, &password));
        write.await.unwrap_or(Err(KeyringError::Unavailable))
    }

    pub async fn delete(&self, id: &SiteId) -> Result<(), KeyringError> {
        let id = id.clone();
        spawn_blocking(move || keyring::delete(&id)).await.unwrap_or(Err(KeyringError::Unavailable))
    }
}
