//! A hidden desktop entry for as long as the app runs. On Wayland a window's icon comes only from an
//! entry that is named after its program, and an app that was not installed has none.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// Tells ours from an entry that the user has written.
const MARK: &str = "X-Living-Tree-Temporary=true\n";

pub fn add(icon: &Path) -> io::Result<()> {
    let path = path().ok_or(io::ErrorKind::NotFound)?;
    if path.exists() {
        return Ok(());
    }
    let entry = format!(
        "[Desktop Entry]\nType=Application\nName=Living Tree\nExec=living-tree-desktop\n\
         Icon={}\nNoDisplay=true\n{MARK}",
        entry_value(icon)
    );
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    crate::replace_file(&path, entry.as_bytes())
}

pub fn remove() {
    let is_ours = |path: &PathBuf| fs::read_to_string(path).is_ok_and(|it| it.ends_with(MARK));
    let _ = path().filter(is_ours).map(fs::remove_file);
}

pub(crate) fn entry_value(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "\\\\").replace('\n', "\\n")
}

fn path() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("applications/living-tree-desktop.desktop"))
}
