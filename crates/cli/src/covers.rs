//! `covers`: a picture for each of a site's latest posts.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use chrono::Utc;
use clap::Args;
use engine::{Detail, SourceArgs};
use indicatif::{ProgressBar, ProgressStyle};
use scenes::{Options, Posts, SceneKind, Size, Subject};

use crate::output;
use crate::scene::{Format, subject, warn_without_fonts};
use crate::scene_args::CoverStyle;

/// In characters, which keeps a name within any file system's limit.
const MAX_NAME_LENGTH: usize = 50;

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
    let mut taken = HashSet::new();
    // Oldest first, so that a new post with an old title does not take the old one's file.
    for post in site.posts.list.iter().rev() {
        let path =
            folder.join(format!("{}.{}", file_stem(&post.title, &mut taken), format.extension()));
        let alone = Subject {
            posts: Posts { list: vec![post.clone()], ..site.posts.clone() },
            ..site.clone()
        };
        format.write(&alone, &options, size, now, &path)?;
        progress.suspend(|| output::print(path.display()))?;
        progress.inc(1);
    }
    progress.finish_and_clear();
    Ok(())
}

/// Letters and digits of any script, joined by hyphens, so that no title can name another folder.
fn file_stem(title: &str, taken: &mut HashSet<String>) -> String {
    let words: Vec<&str> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").to_lowercase().chars().take(MAX_NAME_LENGTH).collect();
    // The prefix also keeps clear of the names that Windows reserves, such as `con`.
    let stem =
        format!("cover-{}", if slug.is_empty() { "untitled" } else { slug.trim_end_matches('-') });
    let mut names =
        (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}-{number}") });
    names.find(|name| taken.insert(name.clone())).expect("the numbers never run out")
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_title_gets_a_safe_name_of_its_own() {
        let mut taken = Default::default();
        let names = ["../../Etc/Passwd", "森の家", "", "🌳", "Con"]
            .map(|title| super::file_stem(title, &mut taken));
        assert_eq!(
            names,
            ["cover-etc-passwd", "cover-森の家", "cover-untitled", "cover-untitled-2", "cover-con"]
        );
    }
}
