//! Application Passwords: asking for one, checking it and giving it back.

use std::fmt;

use reqwest::Method;
use serde::Deserialize;
use url::Url;

use crate::failure::optional;
use crate::{Address, Api, Client, Failure};

/// Marks the passwords that our approval flow created, which are the only ones we may revoke.
const APP_ID: &str = "6f1d3c0e-52b7-4c1a-9e84-7a3b5d20c9f6";

/// Cannot be serialised or printed, so it cannot reach a file, a log or a webview by accident.
#[derive(Clone, Deserialize)]
#[serde(from = "String")]
pub struct Password(String);

impl Password {
    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl From<String> for Password {
    fn from(pasted: String) -> Self {
        Self(pasted.trim_start_matches('\u{feff}').trim().to_owned())
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password(..)")
    }
}

#[derive(Clone, Debug)]
pub struct Login {
    /// The password goes to this origin and to no other.
    pub site: Address,
    pub user: String,
    pub password: Password,
}

pub(crate) fn check_destination(site: &Address, url: &Url) -> Result<(), Failure> {
    if !site.is_private() {
        Err(Failure::Insecure)
    } else if !site.has_origin_of(url) {
        Err(Failure::Moved)
    } else {
        Ok(())
    }
}

impl Api {
    /// Fails if no password could work here, which spares the site a failed log-in.
    pub fn check_sign_in(&self) -> Result<(), Failure> {
        if self.root.wordpress_com_site().is_some() {
            return Err(Failure::WordPressCom);
        }
        check_destination(&self.address, &self.root.0)?;
        if self.index.passwords_disabled { Err(Failure::PasswordsDisabled) } else { Ok(()) }
    }

    /// The page on which the user approves a new password. Some versions of WordPress refuse an
    /// `app_name` that was used before.
    pub fn approval_page(&self, app_name: &str) -> Result<Url, Failure> {
        self.check_sign_in()?;
        let named = self.index.approval_page.clone().filter(|url| self.address.has_origin_of(url));
        let mut url = named.unwrap_or_else(|| {
            let mut url = self.address.url().clone();
            url.set_path(&format!("{}wp-admin/authorize-application.php", url.path()));
            url
        });
        url.query_pairs_mut().extend_pairs([("app_name", app_name), ("app_id", APP_ID)]);
        Ok(url)
    }
}

impl Client {
    /// Checks a password with one request. Public routes answer a wrong password with 200.
    pub async fn verify(&self, api: &Api, login: &Login) -> Result<(), Failure> {
        api.check_sign_in()?;
        let url = api.root.url("wp/v2/users/me", &[("_fields", "id")]);
        match self.get(url, Some(login)).await?.json() {
            Ok(user) if user.get("id").is_some() => Ok(()),
            Ok(_) => Err(Failure::Garbled),
            Err(Failure::Closed | Failure::Guarded) => Err(Failure::PasswordRefused),
            Err(failure) => Err(failure),
        }
    }

    /// Revokes the password, unless the user made it by hand and may be using it elsewhere.
    pub async fn revoke(&self, api: &Api, login: &Login) -> Result<(), Failure> {
        let url = |end| api.root.url(&format!("wp/v2/users/me/application-passwords/{end}"), &[]);
        let about = optional(self.get(url("introspect"), Some(login)).await?.json())?;
        let about = about.unwrap_or_default();
        if let Some(uuid) = about["uuid"].as_str().filter(|_| about["app_id"] == APP_ID) {
            self.send(Method::DELETE, url(uuid), Some(login)).await?.json()?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_goes_only_to_its_own_private_origin() {
        let check = |site: &str, url: &str| {
            check_destination(&site.parse().unwrap(), &url.parse().unwrap())
        };
        assert_eq!(check("myblog.com/blog", "https://myblog.com/wp-json/"), Ok(()));
        assert_eq!(check("http://myblog.com", "http://myblog.com/"), Err(Failure::Insecure));
        for other in ["http://myblog.com/", "https://www.myblog.com/", "https://myblog.com:444/"] {
            assert_eq!(check("myblog.com", other), Err(Failure::Moved));
        }
    }
}
