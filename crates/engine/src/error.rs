//! What can go wrong, in words for the user.

use std::path::PathBuf;

use chrono::NaiveDate;
use feeds::FeedError;
use roster::RosterError;
use scenes::SceneKind;
use serde::Serialize;
use series::SeriesError;
use settings::keyring::KeyringError;
use settings::{ExportError, PreferenceError, SiteId, StoreError};
use ts_rs::TS;
use wordpress::{Address, AddressError, Failure, FileError};

pub(crate) const MAX_SITES: usize = 1000;

/// Why something that the user asked for was not done. Its message says what to do.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Address(#[from] AddressError),
    #[error("{failure}")]
    Site { address: Box<Address>, failure: Failure },
    #[error(
        "This address leads to {}, so the password was not sent. If that is your site, sign in there.", .0.readable()
    )]
    Redirected(Box<Address>),
    #[error("Cannot use the snapshot file {path}: {cause}")]
    File { path: PathBuf, cause: FileError },
    #[error("Cannot use the data file {path}: {cause}.")]
    Data { path: PathBuf, cause: Box<SeriesError> },
    #[error("The name of that file or of its folder is not valid Unicode. Rename it.")]
    OddPath,
    #[error(transparent)]
    Feed(#[from] FeedError),
    #[error("The weather needs a place, and this time zone names none. Give a city such as Oslo.")]
    NoPlace,
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Keyring(#[from] KeyringError),
    #[error(transparent)]
    Backdrop(#[from] desktop::BackdropError),
    #[error("That site is not in your list.")]
    UnknownSite,
    #[error("That site is already in your list.")]
    Duplicate,
    #[error("Your list has {MAX_SITES} sites, which is the limit. Remove one first.")]
    TooManySites,
    #[error(
        "That would make {0} sites, and the limit is 1,000. Nothing was added. Leave some out."
    )]
    NoRoom(usize),
    #[error(transparent)]
    Roster(#[from] RosterError),
    #[error(transparent)]
    Export(#[from] ExportError),
    #[error("Cannot read {path}: {cause}.")]
    Unreadable { path: PathBuf, cause: std::io::Error },
    #[error("Cannot write {path}: {cause}.")]
    Unwritable { path: PathBuf, cause: std::io::Error },
    #[error("The site began on {0}. Give that day or a later one.")]
    BeforeItBegan(NaiveDate),
    #[error("{0} is in the future. Give today or an earlier day.")]
    NotYet(NaiveDate),
    #[error("No published post of this site could be read, so there is no cover to make.")]
    NoPosts,
    #[error(transparent)]
    Clip(#[from] clip::Error),
    #[error("No removed site is left to bring back.")]
    NothingToUndo,
    #[error("The last one is still under way. Wait for it, or stop it.")]
    Busy,
    #[error("Enter both a user name and an Application Password.")]
    BlankCredentials,
    #[error("The connection was not approved on your site, so you are not signed in.")]
    NotApproved,
    #[error(
        "That place is not known. Give a town nearby, such as Bergen, or a latitude and a longitude, such as 59.9,10.7."
    )]
    UnknownPlace,
    #[error(transparent)]
    Preference(#[from] PreferenceError),
    #[error("The scene “{}” could not be drawn, which is a fault in this app. Choose another, and please report it.", .0.title())]
    SceneFailed(SceneKind),
}

/// Something to tell the user about a change that was made all the same.
#[derive(Debug, thiserror::Error)]
pub enum Warning {
    #[error("The site was added without signing in. {0}")]
    NotSignedIn(KeyringError),
    #[error("The password could not be revoked. Revoke it in your WordPress profile.")]
    NotRevoked,
    #[error(
        "The keyring is locked or missing, so its living-tree entry {0} remains. Delete it there."
    )]
    NotDeleted(SiteId),
    #[error("A password is never sent to a new address, so you are signed out of this site.")]
    SignedOut,
    /// Which of a site's figures are missing, and why.
    #[error("{0}")]
    Incomplete(String),
}

impl Error {
    /// For `map_err` on a request to `address`.
    pub fn at(address: &Address) -> impl Fn(Failure) -> Self + use<> {
        let address = Box::new(address.clone());
        move |failure| Self::Site { address: address.clone(), failure }
    }

    /// Whether naming the order of day and month would solve it.
    pub fn needs_date_order(&self) -> bool {
        use SeriesError::{AmbiguousDates, WrongDateOrder};
        matches!(self, Self::Data { cause, .. } if matches!(**cause, AmbiguousDates { .. } | WrongDateOrder { .. }))
    }

    /// Whether it is about a site that may only be down just now.
    pub fn can_add_anyway(&self) -> bool {
        matches!(self, Self::Site { failure, .. } if *failure != Failure::BadCertificate)
    }

    pub fn remedy(&self) -> Option<Remedy> {
        let Self::Site { address, failure } = self else { return None };
        match failure {
            Failure::NoTls | Failure::Unreachable | Failure::Timeout => {
                Some(Remedy::TryHttp { address: address.over_http()?.to_string() })
            }
            Failure::Downgraded { to } => Some(Remedy::TryHttp { address: to.clone() }),
            Failure::Closed => Some(Remedy::SignIn),
            Failure::Untrusted | Failure::UnknownIssuer | Failure::BadCertificate => {
                Some(Remedy::TrustCertificate)
            }
            _ => None,
        }
    }
}

/// A way out of an error that can be offered as a button or a flag.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Remedy {
    TryHttp { address: String },
    SignIn,
    TrustCertificate,
}

/// An error as the settings window receives it.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    message: String,
    remedy: Option<Remedy>,
    can_add_anyway: bool,
}

impl Problem {
    pub fn new(message: impl ToString) -> Self {
        Self { message: message.to_string(), remedy: None, can_add_anyway: false }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        Self {
            message: error.to_string(),
            remedy: error.remedy(),
            can_add_anyway: error.can_add_anyway(),
        }
    }
}
