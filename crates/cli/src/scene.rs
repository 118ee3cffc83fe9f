//! `render`, `inspect` and `snapshot`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use chrono::{DateTime, NaiveDate, NaiveTime, Utc};
use clap::{Args, ValueEnum};
use engine::{Detail, Error, Library, Meal, Source, SourceArgs, Tree, is_asked_to_wait};
use growth::{Area, Form, Snapshot};
use scenes::{Options, Place, Posts, SceneKind, Size, Subject, Weather};
use serde::Serialize;
use serde_json::json;
use settings::Site;
use sources::{Field, Origin};

use crate::food::FoodArgs;
use crate::scene_args::{CoverStyle, PostArgs, WildArgs, parse_area, within};
use crate::{library, output};

#[derive(Args)]
pub struct SceneArgs {
    #[command(flatten)]
    source: SourceArgs,
    /// The scene: tree, undergrowth, cover, forest or creature
    #[arg(long, default_value_t)]
    scene: SceneKind,
    /// The kind of tree: oak, or classic as in OpenStation [default: the site's own, or else oak]
    #[arg(long)]
    form: Option<Form>,
    /// The time of day, from 0 to 24; 12 is solar noon [default: the present light]
    #[arg(long, value_parser = within(0.0..=24.0), allow_negative_numbers = true)]
    hour: Option<f64>,
    /// Whose sun or weather is shown: a city such as Oslo, or LAT,LON [default: the time zone's city]
    #[arg(long, value_parser = parse_place, allow_hyphen_values = true)]
    place: Option<String>,
    /// The moment to show, such as 2026-06-21 or 2026-06-21T18:30:00Z [default: now]
    #[arg(long, value_parser = parse_moment, value_name = "TIME")]
    now: Option<DateTime<Utc>>,
    #[command(flatten)]
    post: PostArgs,
    #[command(flatten)]
    cover: CoverStyle,
    #[command(flatten)]
    wild: WildArgs,
    #[command(flatten)]
    food: FoodArgs,
}

#[derive(Args)]
pub struct InspectArgs {
    /// For the forest: the part to list, in metres. It includes its low edges only
    #[arg(long, value_parser = parse_area, default_value = "0,0,120,120", allow_hyphen_values = true, value_name = "X0,Y0,X1,Y1")]
    area: Area,
    #[command(flatten)]
    scene: SceneArgs,
}

#[derive(Args)]
pub struct RenderArgs {
    /// The picture's size in pixels
    #[arg(long, default_value = "1920x1080", value_name = "WxH")]
    size: Size,
    /// The file to write: a PNG or, for a cover, an SVG
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    scene: SceneArgs,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Png,
    /// With its colours as CSS variables
    Svg,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
        }
    }

    pub fn write(
        self,
        subject: &Subject,
        options: &Options,
        size: Size,
        now: DateTime<Utc>,
        path: &Path,
    ) -> Result<()> {
        let bytes = match self {
            Self::Png => scenes::picture(subject, options, size, now).png(),
            Self::Svg => scenes::cover_svg(subject, options, size).into_bytes(),
        };
        fs::write(path, bytes).with_context(|| format!("Cannot write {}", path.display()))
    }
}

pub async fn render(RenderArgs { scene, size, output }: RenderArgs) -> Result<()> {
    let extension = output.extension().map(|extension| extension.to_string_lossy().to_lowercase());
    let format = match extension.as_deref() {
        None | Some("png") => Format::Png,
        Some("svg") if scene.scene == SceneKind::Cover => Format::Svg,
        _ => bail!(
            "The picture is a PNG, so {} should end in .png. Only a cover can also be an .svg.",
            output.display()
        ),
    };
    let now = scene.now.unwrap_or_else(Utc::now);
    let (subject, options, _) = scene.resolve(now).await?;
    format.write(&subject, &options, size, now, &output)
}

pub async fn inspect(InspectArgs { area, scene }: InspectArgs) -> Result<()> {
    let now = scene.now.unwrap_or_else(Utc::now);
    let (subject, options, meal) = scene.resolve(now).await?;
    let mut grown = scenes::inspect(&subject, &options, area);
    if let Some(Meal { label, .. }) = meal {
        (grown["columns"], grown["sample"]) = (json!(label.columns), json!(label.is_sample));
    }
    output::print(grown)
}

pub async fn snapshot(url: &str) -> Result<()> {
    #[derive(Serialize)]
    struct Printed {
        #[serde(flatten)]
        snapshot: Snapshot,
        sources: BTreeMap<Field, Origin>,
    }
    let reading = library()?.survey(&url.parse()?).await?;
    output::print_json(&Printed { snapshot: reading.snapshot, sources: reading.sources })
}

impl SceneArgs {
    async fn resolve(self, now: DateTime<Utc>) -> Result<(Subject, Options, Option<Meal>)> {
        let is_creature = self.scene == SceneKind::Creature;
        ensure!(
            is_creature || !self.food.is_given(),
            "--data and --feed are for --scene creature."
        );
        let options = Options {
            undergrowth: self.wild.undergrowth(),
            cover: self.cover.options(),
            forest: self.wild.forest(),
            scene: self.scene,
            hour: self.hour,
            place: self.place.as_deref().and_then(Place::named),
            date: self.now.map(|now| now.date_naive()),
            ..Options::default()
        };
        let title = self.post.title.clone().filter(|_| self.scene == SceneKind::Cover);
        let mut meal = self.food.meal(self.place.as_deref()).await?;
        // These two take nothing from a site, so none is asked.
        let (mut subject, tree) = if meal.is_some() || title.is_some() {
            (Snapshot::demo().into(), None)
        } else {
            subject(self.source, Detail::needed_for(&options), now).await?
        };
        subject.form = self.form.unwrap_or(subject.form);
        if let Some(title) = title {
            subject.posts = Posts::titled(&title);
        }
        if let Some(latest) = subject.posts.list.first_mut() {
            self.post.apply_to(latest);
        }
        if is_creature {
            let of_site = || tree.map_or_else(Meal::sample, |tree| Meal::of_site(&tree, self.now));
            let Meal { specimen, label } = meal.get_or_insert_with(of_site);
            if label.is_sample {
                output::warn(format!("These are not real readings: {}.", specimen.title));
            }
            subject.specimen = specimen.clone();
        }
        Ok((subject, options, meal))
    }
}

/// What `source` names, or else the active site, or else the demo. A site's tree comes with it.
pub async fn subject(
    source: SourceArgs,
    detail: Option<Detail>,
    now: DateTime<Utc>,
) -> Result<(Subject, Option<Tree>)> {
    let without_site = |snapshot| Ok((Subject::from(snapshot), None));
    let address = match source.resolve()? {
        Some(Source::Snapshot(snapshot)) => return without_site(snapshot),
        Some(Source::Site(address)) => Some(address),
        None => None,
    };
    let library = library()?;
    let site = match address {
        Some(address) => Some(library.find_or_guest(&address).await?),
        None => library.store.settings()?.active().cloned(),
    };
    let Some(site) = site else { return without_site(Snapshot::demo()) };
    let mut tree = latest(&library, &site).await?;
    if let Some(detail) = detail {
        library.update(&mut tree, detail).await.map_err(Error::at(&site.address))?;
        ensure!(
            detail.is_in(&tree.record),
            "The posts of {} have never been read, and it cannot be read now.",
            site.address
        );
    }
    Ok((Subject { weather: Weather::Clear, ..tree.subject(false, now) }, Some(tree)))
}

/// The site as it is now or, with a warning, as it last was.
async fn latest(library: &Library, site: &Site) -> Result<Tree> {
    let mut tree = library.tree(site)?;
    if !is_asked_to_wait(&tree.record, library.now()) {
        tree = library.refresh(site).await?;
    }
    match (&tree.record.failure, &tree.record.reading) {
        (Some(failure), None) => return Err(Error::at(&site.address)(failure.clone()).into()),
        (Some(failure), Some(_)) => {
            output::warn(format!("{}: {failure} Using its last good figures.", site.address));
        }
        (None, _) => {}
    }
    Ok(tree)
}

fn parse_place(text: &str) -> Result<String, Error> {
    Place::named(text).map(|_| text.trim().into()).ok_or(Error::UnknownPlace)
}

fn parse_moment(text: &str) -> Result<DateTime<Utc>, &'static str> {
    let noon = |date: NaiveDate| date.and_time(NaiveTime::MIN + chrono::TimeDelta::hours(12));
    (text.parse().or_else(|_| text.parse().map(|date| noon(date).and_utc())))
        .map_err(|_| "give a date such as 2026-06-21, or a time such as 2026-06-21T18:30:00Z")
}
