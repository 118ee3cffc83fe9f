//! Tools for those who work on the picture. `cargo xtask` runs them in a release build.

#[cfg(target_os = "linux")]
mod app;
mod bench;
mod figures;
mod gallery;
mod groves;
mod native;
mod pictures;
mod sheet;
mod worlds;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
enum Command {
    /// Measures what the app costs
    Bench {
        /// [default: all]
        parts: Vec<bench::Part>,
        /// Prints one JSON object instead of a table
        #[arg(long)]
        json: bool,
    },
    /// Runs the app through constant change, and fails if anything piles up
    #[cfg(target_os = "linux")]
    Soak {
        #[arg(default_value_t = 30)]
        minutes: u64,
    },
    /// Paints contact sheets to judge the art by
    Sheet {
        #[arg(default_value = "target/sheets")]
        folder: PathBuf,
    },
    /// Paints the pictures that the docs show
    Gallery {
        #[arg(default_value = "docs/images")]
        folder: PathBuf,
    },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Bench { parts, json } => bench::run(&parts, json),
        #[cfg(target_os = "linux")]
        Command::Soak { minutes } => app::soak::run(minutes),
        Command::Sheet { folder } => sheet::run(&folder),
        Command::Gallery { folder } => gallery::run(&folder),
    }
}
