//! What the tools paint, and how they save it.

use std::path::Path;

use anyhow::{Context, Result};
use growth::{Form, Snapshot};
use scenes::{Options, SceneKind, Size, Subject};

/// The site with the most of everything.
pub const FULLEST_OAK: &str = include_str!("../../../tests/fixtures/snapshots/oak.json");

pub fn fullest_oak() -> Result<Subject> {
    let snapshot: Snapshot = serde_json::from_str(FULLEST_OAK)?;
    Ok(Subject::new(snapshot, Form::Oak))
}

pub fn at_hour(hour: f64) -> Options {
    Options { hour: Some(hour), ..Options::default() }
}

pub fn paint(subject: &Subject, hour: f64, size: Size) -> raster::Picture {
    paint_scene(subject, SceneKind::Tree, hour, size)
}

pub fn paint_scene(subject: &Subject, scene: SceneKind, hour: f64, size: Size) -> raster::Picture {
    scenes::picture(
        subject,
        &Options { scene, ..at_hour(hour) },
        size,
        chrono::DateTime::UNIX_EPOCH,
    )
}

pub fn save(folder: &Path, name: &str, bytes: &[u8]) -> Result<()> {
    let path = folder.join(name);
    std::fs::create_dir_all(folder)
        .and_then(|()| std::fs::write(&path, bytes))
        .with_context(|| format!("cannot write {}", path.display()))?;
    println!("{}", path.display());
    Ok(())
}
