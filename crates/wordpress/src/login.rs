//! Who a poll is made as, and where a password may go.

use std::fmt;

use serde::Deserialize;
use url::Url;

use crate::{Address, Failure};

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

/// A user of one site, with an Application Password.
#[derive(Clone, Debug)]
pub struct Login {
    /// The password goes to this origin and to no other.
    pub site: Address,
    pub user: String,
    pub password: Password,
}

/// Who a poll is made as.
#[derive(Clone, Copy, Debug)]
pub enum Access<'a> {
    Visitor,
    SignedIn(&'a Login),
    /// The user is signed in, but the password is not at hand. What it gave stands until it lapses.
    Withheld,
}

impl<'a> Access<'a> {
    pub(crate) fn login(self) -> Option<&'a Login> {
        match self {
            Self::SignedIn(login) => Some(login),
            Self::Visitor | Self::Withheld => None,
        }
    }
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
