//! `covers`: a picture for each of a site's latest posts.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use chrono::Utc;
use clap::Args;
use engine::{Detail, SourceArgs};
use indicatif::{ProgressBar, ProgressStyle};
use scenes::{Options, Posts, SceneKind, Size};

use crate::output;
use crate::scene::{Format, subject, warn_without_fonts};
use crate::scene_args::CoverStyle;

#[derive(Args)]
pub struct CoversArgs {
    #[command(flatten)]
    source: SourceArgs,
    /// The folder to write to. Files are named after the titles
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// The kind of file
    #[arg(long, value_enum, default_value = "png")]
    format: Format,
    /// Each cover's size in pixels
    #[arg(long, default_value = "1600x900", value_name = "WxH")]
    size: Size,
    #[command(flatten)]
    style: CoverStyle,
}

pub async fn run(
    CoversArgs { source, output: folder, format, size, style }: CoversArgs,
) -> Result<()> {
    let now = Utc::now();
    let (site, _) = subject(source, Some(Detail::Posts), now).await?;
    ensure!(!site.posts.list.is_empty(), "The site has no published posts to make covers for.");
    if site.posts == Posts::sample() {
        output::warn("These are sample titles. Give --site URL for your own.");
    }
    fs::create_dir_all(&folder).with_context(|| format!("Cannot make {}", folder.display()))?;

    let options = Options { scene: SceneKind::Cover, cover: style.options(), ..Options::default() };
    warn_without_fonts(format, &options);
    let progress = ProgressBar::new(site.posts.list.len() as u64)
        .with_style(ProgressStyle::with_template("Growing covers {wide_bar} {pos}/{len}")?);
    for (stem, alone) in engine::covers_of(&site) {
        let path = folder.join(format!("{stem}.{}", format.extension()));
        format.write(&alone, &options, size, now, &path)?;
        progress.suspend(|| output::print(path.display()))?;
        progress.inc(1);
    }
    progress.finish_and_clear();
    Ok(())
}
