//! Command-line arguments that the engine acts on.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use growth::Snapshot;
use scenes::SceneKind;
use serde::{Deserialize, Serialize};
use wordpress::{Address, read_snapshot_file};

use crate::Error;

// A doc comment here would replace the help text of each command that takes these.
#[derive(Debug, Args)]
#[group(multiple = false)]
pub struct SourceArgs {
    /// A WordPress site, such as myblog.com [default: the active site, or else the demo]
    #[arg(long, value_name = "URL")]
    site: Option<String>,
    /// A snapshot file, as `living-tree snapshot` prints
    #[arg(long, value_name = "FILE")]
    snapshot: Option<PathBuf>,
}

/// What to show instead of the active site.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Source {
    Site(Address),
    Snapshot(Snapshot),
}

impl SourceArgs {
    pub fn resolve(self) -> Result<Option<Source>, Error> {
        Ok(match (self.site, self.snapshot) {
            // Not parsed by clap, whose errors would repeat a password typed into the address.
            (Some(address), _) => Some(Source::Site(address.parse()?)),
            (None, Some(path)) => Some(Source::Snapshot(
                read_snapshot_file(&path).map_err(|cause| Error::File { path, cause })?,
            )),
            (None, None) => None,
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
pub enum Mode {
    /// As the settings say
    #[default]
    Auto,
    /// Always animate
    Live,
    /// Show a still picture that follows the light
    Still,
    /// Show a still in which small things move, with no webview
    Gentle,
}

/// The app's flags. They outrank the settings for one run, until the user chooses otherwise.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Launch {
    pub source: Option<Source>,
    pub scene: Option<SceneKind>,
    pub mode: Mode,
    /// Whether the wallpaper appears finished, as it should at login, instead of growing in.
    #[serde(default)]
    pub starts_grown: bool,
}

impl Launch {
    pub(crate) fn override_with(&mut self, later: Self) {
        self.source = later.source.or(self.source.take());
        self.scene = later.scene.or(self.scene);
        if later.mode != Mode::Auto {
            self.mode = later.mode;
        }
    }
}
