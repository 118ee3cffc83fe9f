//! Commands that ask where to save something, and save it. Each answers with the path, unless cancelled.

use std::path::{Path, PathBuf};

use engine::{Engine, Problem};
use parking_lot::Mutex;
use scenes::Size;
use serde::Deserialize;

use crate::{Host, Result};

/// Kept here so that a page can have this folder opened, and no other.
static LAST_FOLDER: Mutex<Option<PathBuf>> = Mutex::new(None);

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ExportFormat {
    Csv,
    Json,
}

pub(crate) fn picture(engine: &Engine, host: &impl Host) -> Result<Option<String>> {
    let size = screen_size(host)?;
    save(host, "Save as picture", "living-tree.png", || Ok(engine.picture(size)))
}

pub(crate) fn export(
    engine: &Engine,
    host: &impl Host,
    format: ExportFormat,
) -> Result<Option<String>> {
    let library = engine.library();
    let name = |extension| format!("sites-{}.{extension}", library.now().date_naive());
    match format {
        ExportFormat::Csv => save(host, "Save a report", &name("csv"), || Ok(library.report()?)),
        ExportFormat::Json => save(host, "Export sites", &name("json"), || Ok(library.export()?)),
    }
}

pub(crate) fn show_in_folder(host: &impl Host) -> Result<()> {
    let folder = LAST_FOLDER.lock().clone().ok_or(Problem::new("Nothing has been saved yet."))?;
    let folder = folder.display().to_string();
    host.open_in_browser(&folder).map_err(|_| Problem::new(format!("Cannot open {folder}.")))
}

fn screen_size(host: &impl Host) -> Result<Size> {
    let [width, height] = host.screen_size().unwrap_or([1920, 1080]);
    Size::new(width, height).map_err(Problem::new)
}

fn save(
    host: &impl Host,
    title: &str,
    name: &str,
    make: impl FnOnce() -> Result<Vec<u8>>,
) -> Result<Option<String>> {
    let Some(path) = host.choose_path(title, name)? else { return Ok(None) };
    let explain = |error| Problem::new(format!("Cannot write {}: {error}", path.display()));
    settings::replace_file(&path, &make()?).map_err(explain)?;
    Ok(Some(saved(&path)))
}

fn saved(path: &Path) -> String {
    *LAST_FOLDER.lock() = if path.is_dir() { Some(path) } else { path.parent() }.map(Into::into);
    path.display().to_string()
}
