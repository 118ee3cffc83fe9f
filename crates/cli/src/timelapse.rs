//! `timelapse`, and the past that it shares with `--as-of`.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use chrono::{DateTime, NaiveDate, Utc};
use clap::Args;
use engine::{Figures, SiteState, SourceArgs, Timeline};
use growth::Snapshot;
use indicatif::{ProgressBar, ProgressStyle};
use places::Place;
use raster::Typesetter;
use scenes::{Options, Size, Timelapse};

use crate::home::library;
use crate::output;
use crate::scene::{TreeArgs, subject};
use crate::scene_args::within;

#[derive(Args)]
pub struct TimelapseArgs {
    #[command(flatten)]
    source: SourceArgs,
    /// The file to write: a .gif, a .webp or, with ffmpeg installed, an .mp4
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// How long the clip is
    #[arg(long, default_value_t = 20.0, value_parser = within(1.0..=clip::MAX_SECONDS.into()), allow_negative_numbers = true)]
    seconds: f64,
    /// Its size in pixels [default: 1280x720, and 640x360 for a GIF]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,
    #[command(flatten)]
    tree: TreeArgs,
}

pub async fn run(
    TimelapseArgs { source, output: path, seconds, size, tree }: TimelapseArgs,
) -> Result<()> {
    let (format, now) = (clip::Format::of(&path)?, Utc::now());
    format.check_available()?;
    let (mut subject, state) = subject(source, None, now).await?;
    tree.apply_to(&mut subject);
    let timeline = timeline(&subject.snapshot, state.as_ref(), None, now).await?;
    if timeline.life().is_estimated {
        output::warn("The dates of the posts are not known, so the clip shows them coming evenly.");
    }
    if !Typesetter::default().has_fonts() {
        output::warn(
            "This computer has no fonts, so the clip has no words. Install one, such as DejaVu.",
        );
    }
    let place = tree.place.as_deref().and_then(Place::named);
    let options = Options { season: tree.season, place, ..Options::default() };
    let (size, rate) = (size.unwrap_or(engine::clip_size(format)), format.frames_a_second());
    let timelapse = Timelapse::new(&subject, timeline.life(), &options, size, seconds as f32, rate);

    let progress = bar("Growing {wide_bar} {percent}%, {eta} left", timelapse.frame_count() as u64);
    let is_stopped = Arc::new(AtomicBool::new(false));
    let (flag, shown) = (Arc::clone(&is_stopped), path.display().to_string());
    tokio::spawn(
        async move { flag.store(tokio::signal::ctrl_c().await.is_ok(), Ordering::Relaxed) },
    );
    let saving = tokio::task::spawn_blocking(move || {
        let outcome = engine::save_clip(&timelapse, &path, |done| {
            progress.set_position(done as u64);
            if is_stopped.load(Ordering::Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        progress.finish_and_clear();
        outcome
    });
    saving.await?.context(shown)
}

/// A site's figures on a day, with a word on what cannot be known of it.
pub async fn as_of(
    day: NaiveDate,
    latest: &Snapshot,
    state: Option<&SiteState>,
    now: DateTime<Utc>,
) -> Result<Figures> {
    let timeline = timeline(latest, state, Some(day), now).await?;
    let figures = timeline.on(day)?;
    if !timeline.has_noted(day) {
        output::warn(match timeline.life().is_estimated {
            true => {
                "The dates of the posts are not known, so that day's counts are estimates. Its traffic and health are neutral."
            }
            false => {
                "That day's traffic and health are not known, and are neutral. Posts that have since been deleted are not counted."
            }
        });
    }
    Ok(figures)
}

async fn timeline(
    latest: &Snapshot,
    state: Option<&SiteState>,
    until: Option<NaiveDate>,
    now: DateTime<Utc>,
) -> Result<Timeline> {
    let Some(state) = state else { return Ok(Timeline::of_snapshot(latest, now)) };
    let progress = bar("Reading the site's past, once {wide_bar} {eta} left", 1);
    let tell = |done: u32, total: u32| {
        progress.set_length(total.into());
        progress.set_position(done.into());
    };
    let timeline = library()?.timeline(state, until, tell).await;
    progress.finish_and_clear();
    Ok(timeline?)
}

fn bar(template: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(length).with_style(style)
}

/// Each core holds several frames.
fn parse_size(text: &str) -> Result<Size, String> {
    let size: Size = text.parse().map_err(|error| format!("{error}"))?;
    match size.pixels().to_array() {
        [width, height] if width.max(height) <= 4096 => Ok(size),
        _ => Err("a clip can be at most 4096 pixels a side".into()),
    }
}

pub fn parse_day(text: &str) -> Result<NaiveDate, &'static str> {
    text.trim().parse().map_err(|_| "give a date such as 2021-06-30")
}
