//! Why something could not be read or saved.

use std::io;
use std::path::PathBuf;

/// Each message says what to do.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("This user has no home folder to keep settings in. Set HOME.")]
    NoHome,
    #[error("Cannot read {path}: {cause}. Check its permissions.")]
    Read { path: PathBuf, cause: io::Error },
    #[error(
        "Cannot save {path}: {cause}. It is unchanged. \
         Check that the disk has room and the folder is writable."
    )]
    Write { path: PathBuf, cause: io::Error },
    #[error(
        "{path} is from a newer version of Living Tree, so this one does not change it. \
         Upgrade to save changes."
    )]
    Newer { path: PathBuf },
}

#[derive(Debug, thiserror::Error)]
pub enum PreferenceError {
    #[error("There is no preference called {0}.")]
    Unknown(String),
    #[error("The preference {path} cannot have that value: {cause}.")]
    Value { path: String, cause: serde_json::Error },
}
