//! Every way in which reading a site goes wrong, each with what to do about it.

use serde::{Deserialize, Serialize};
use web::HttpError;

use crate::Address;

/// Why a site could not be read or signed in to. Its message says what to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Failure {
    #[error("This computer is offline. Connect to a network and try again.")]
    Offline,
    #[error("No site was found at this address. Check its spelling and your connection.")]
    NoSuchHost,
    #[error("The site cannot be reached. Check the address, and that it opens in a browser.")]
    Unreachable,
    #[error("The site did not answer within 30 seconds. Try again later.")]
    Timeout,
    #[error("The site does not accept a secure (https) connection. Try its http:// address.")]
    NoTls,
    #[error(
        "The site's certificate is not trusted, has expired or is for another name. \
         If you made it yourself, choose its file to trust it for this site."
    )]
    Untrusted,
    #[error("That file is not a certificate. Choose one in PEM format (.pem or .crt).")]
    BadCertificate,
    #[error("The site redirects more than 5 times. Check its address settings in WordPress.")]
    Redirects,
    #[error("The site sent a reply of more than 8 MB. Check that this is the right address.")]
    TooLarge,
    #[error(
        "This does not look like a WordPress site. Check the address; \
         if WordPress lives in a folder, include it, as in example.com/blog."
    )]
    NotWordPress,
    #[error(
        "WordPress answered, but not with its figures. \
         Check whether a plugin turns off or breaks the REST API."
    )]
    Garbled,
    #[error("A firewall blocks this app. Ask the site's host to allow the user agent LivingTree.")]
    Firewall,
    #[error(
        "The web server asks for a password before it shows WordPress. \
         Ask the site's host to let /wp-json/ through."
    )]
    Guarded,
    #[error(
        "This site shows its figures only to people who are signed in. Sign in to see its tree."
    )]
    Closed,
    #[error("The site asks for fewer requests. Wait a few minutes and try again.")]
    RateLimited { retry_after_seconds: Option<u32> },
    #[error("The site is down for maintenance. Wait a few minutes and try again.")]
    Maintenance { retry_after_seconds: u32 },
    #[error("The site has a server error ({status}). Check that it opens in a browser.")]
    ServerError { status: u16 },
    #[error(
        "The site refused the password. Check the user name and use an Application Password, \
         not your login password. If both are right, the host drops the Authorization header: \
         ask them to pass it on to WordPress."
    )]
    PasswordRefused,
    #[error(
        "Application Passwords are turned off on this site, or not available: they need WordPress \
         5.6, and behind a proxy WordPress must be told that it is on https. Ask its administrator."
    )]
    PasswordsDisabled,
    #[error("Signing in over http would expose the password. Use the site's https:// address.")]
    Insecure,
    #[error(
        "The site answers from another address, and the password is not sent there. \
         Change the site's address, then sign in."
    )]
    Moved,
    #[error(
        "WordPress.com offers no Application Passwords for this site. It works without signing in."
    )]
    WordPressCom,
    #[error(
        "The server leaves out its intermediate certificate, so its own is not trusted. Ask the \
         host to install the full chain. If your own authority issued it, choose that one's file."
    )]
    UnknownIssuer,
    #[error("This computer cannot make secure connections. Check its certificates and updates.")]
    LocalTls,
    #[error("The site redirects from https to http, which is not secure. Try its http:// address.")]
    Downgraded { to: String },
    #[error(
        "The site packs its replies in a way that was not asked for ({name}). Check its cache or compression settings."
    )]
    Encoding { name: String },
    #[error(
        "WordPress answered, but part of its REST API is missing. Check whether a plugin removes it."
    )]
    NoRoute,
    #[error(
        "The site does not give its posts' dates in the Western calendar and in order, so they cannot be read."
    )]
    Undated,
    #[error(
        "This site is private: it sends every visitor to its log-in page. \
         Ask its administrator to let the REST API (/wp-json/) through."
    )]
    Private,
    #[error(
        "This WordPress.com site is private or not launched yet, and the app cannot sign in there. \
         Make it public to see its tree."
    )]
    PrivateOnWordPressCom,
    #[error(
        "The site did not let you in, and does not say why. If your WordPress profile offers none, \
         Application Passwords are turned off: ask its administrator. Otherwise check the user name \
         and the Application Password, and that the host passes on the Authorization header."
    )]
    NotLetIn,
    #[error(
        "Application Passwords are turned off for this user. Use another account, or ask the site's administrator."
    )]
    PasswordsDisabledForUser,
    #[error(
        "A plugin on the site keeps this user from the REST API. Use another account, or ask the site's administrator."
    )]
    SignInForbidden,
}

impl Failure {
    /// A few words for a list of sites.
    pub fn headline(&self) -> &'static str {
        match self {
            Self::Offline => "this computer is offline",
            Self::NoSuchHost => "address not found",
            Self::Unreachable => "cannot be reached",
            Self::Timeout => "not answering",
            Self::NoTls | Self::LocalTls | Self::Downgraded { .. } => "no secure connection",
            Self::Untrusted | Self::UnknownIssuer | Self::BadCertificate => {
                "certificate not trusted"
            }
            Self::Redirects => "too many redirects",
            Self::TooLarge => "reply too large",
            Self::NotWordPress => "not a WordPress site",
            Self::Garbled | Self::Encoding { .. } | Self::NoRoute => "unreadable reply",
            Self::Undated => "unreadable dates",
            Self::Private | Self::PrivateOnWordPressCom => "private",
            Self::Firewall => "a firewall blocks this app",
            Self::Guarded => "behind a server password",
            Self::Closed => "needs signing in",
            Self::RateLimited { .. } => "asked us to slow down",
            Self::Maintenance { .. } => "down for maintenance",
            Self::ServerError { .. } => "server error",
            Self::PasswordRefused => "password refused",
            Self::PasswordsDisabled
            | Self::PasswordsDisabledForUser
            | Self::NotLetIn
            | Self::SignInForbidden
            | Self::Insecure
            | Self::WordPressCom => "cannot sign in",
            Self::Moved => "has moved",
        }
    }

    /// How long the site asked to be left alone.
    pub fn retry_after_seconds(&self) -> Option<u32> {
        match *self {
            Self::RateLimited { retry_after_seconds } => retry_after_seconds,
            Self::Maintenance { retry_after_seconds } => Some(retry_after_seconds),
            _ => None,
        }
    }

    /// Whether no answer came at all.
    pub fn is_silence(&self) -> bool {
        matches!(self, Self::NoSuchHost | Self::Unreachable | Self::Timeout)
    }

    /// Whether the site has turned the password down. Trying again gets people locked out.
    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::PasswordRefused | Self::NotLetIn)
    }

    /// Whether signing in will fail in the same way until someone changes something.
    pub(crate) fn is_about_signing_in(&self) -> bool {
        self.is_refusal()
            || self.is_about_one_route()
            || matches!(
                self,
                Self::PasswordsDisabled
                    | Self::PasswordsDisabledForUser
                    | Self::SignInForbidden
                    | Self::Insecure
                    | Self::Moved
                    | Self::WordPressCom
            )
    }

    /// Whether the whole site wants to be left alone for now.
    pub(crate) fn is_request_to_pause(&self) -> bool {
        matches!(self, Self::RateLimited { .. } | Self::Maintenance { .. })
    }

    /// Whether this is a settled answer for one URL, so that others are still worth asking.
    pub(crate) fn is_about_one_route(&self) -> bool {
        self.is_lasting()
            || matches!(self, Self::Garbled | Self::Firewall | Self::Guarded | Self::Private)
    }

    /// Whether a route is gone or forbidden, rather than failing.
    pub(crate) fn is_lasting(&self) -> bool {
        matches!(self, Self::NoRoute | Self::Closed)
    }

    /// Whether the API may answer although the front page fails in this way.
    pub(crate) fn may_spare_the_api(&self) -> bool {
        matches!(
            self,
            Self::Maintenance { .. }
                | Self::ServerError { status: 503 }
                | Self::Downgraded { .. }
                | Self::Redirects
                | Self::Unreachable
        )
    }
}

impl From<HttpError> for Failure {
    fn from(error: HttpError) -> Self {
        match error {
            HttpError::NoSuchHost => Self::NoSuchHost,
            HttpError::Unreachable => Self::Unreachable,
            HttpError::Timeout => Self::Timeout,
            HttpError::NoTls => Self::NoTls,
            HttpError::Untrusted | HttpError::Expired | HttpError::WrongName => Self::Untrusted,
            HttpError::UnknownIssuer => Self::UnknownIssuer,
            HttpError::BadCertificate => Self::BadCertificate,
            HttpError::LocalTls => Self::LocalTls,
            HttpError::TooManyRedirects => Self::Redirects,
            HttpError::Downgraded(to) => {
                Self::Downgraded { to: Address::containing(to).to_string() }
            }
            HttpError::LeavesOrigin => Self::Moved,
            HttpError::TooLarge => Self::TooLarge,
            HttpError::Encoding(name) => Self::Encoding { name },
        }
    }
}

/// Turns the failure of something that a poll can do without into `None`.
pub(crate) fn unless_asked_to_pause<T>(result: Result<T, Failure>) -> Result<Option<T>, Failure> {
    match result {
        Err(failure) if failure.is_request_to_pause() => Err(failure),
        other => Ok(other.ok()),
    }
}
