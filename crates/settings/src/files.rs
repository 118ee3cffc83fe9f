//! Replacing and removing whole files.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::StoreError;

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// Gives a file new contents, or else leaves it whole. It keeps its mode, and a link stays a link.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A pipe or a device, such as /dev/stdout, cannot be replaced.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return fs::write(path, bytes);
    }
    let mut file = AtomicWriteFile::open(link_target(path))?;
    file.write_all(bytes)?;
    file.commit()
}

/// People link their settings into a dotfiles repository, where the file may not exist yet.
fn link_target(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.into()), follow).take(MAX_LINKS).last().unwrap_or_default()
}

pub(crate) fn save(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| replace_file(path, bytes))
        .map_err(|cause| StoreError::Write { path: path.into(), cause })
}

/// Removes a file or a folder, if it is there.
pub(crate) fn remove(path: &Path) -> Result<(), StoreError> {
    match if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) } {
        Err(cause) if cause.kind() != ErrorKind::NotFound => {
            Err(StoreError::Write { path: path.into(), cause })
        }
        _ => Ok(()),
    }
}
