//! `render`, `inspect` and `snapshot`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use chrono::{DateTime, NaiveDate, NaiveTime, Utc};
use clap::{Args, ValueEnum};
use engine::{Detail, Error, Figures, Library, LoadedSeries, SiteState, Source, SourceArgs};
use growth::{Area, Form, Snapshot};
use places::Place;
use raster::Typesetter;
use scenes::{GroveOptions, Land, Needs, Options, Posts, SceneKind, Season, Size, Subject};
use serde::Serialize;
use serde_json::json;
use settings::Site;
use strum::VariantArray;
use wordpress::{Field, Origin};

use crate::home::library;
use crate::scene_args::{CoverStyle, PostArgs, WildArgs, one_of, parse_area, within};
use crate::series_args::SeriesArgs;
use crate::{output, timelapse};

#[derive(Args)]
pub struct SceneArgs {
    #[command(flatten)]
    source: SourceArgs,
    /// The scene
    #[arg(long, default_value_t, value_parser = one_of(&SceneKind::ALL))]
    scene: SceneKind,
    #[command(flatten)]
    tree: TreeArgs,
    /// The time of day, from 0 to 24; 12 is solar noon [default: the present light]
    #[arg(long, value_parser = within(0.0..=24.0), allow_negative_numbers = true)]
    hour: Option<f64>,
    /// Show the site as it was on this day, such as 2021-06-30
    #[arg(long, value_name = "DATE", value_parser = timelapse::parse_day)]
    as_of: Option<NaiveDate>,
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
    series: SeriesArgs,
}

#[derive(Args)]
pub struct TreeArgs {
    /// The kind of tree; classic is that of OpenStation [default: the site's own, or else oak]
    #[arg(long, value_parser = one_of(Form::VARIANTS))]
    form: Option<Form>,
    /// Where the tree grows [default: the site's own, or else that of its seed; for the grove, valley]
    #[arg(long, value_parser = one_of(Land::VARIANTS))]
    land: Option<Land>,
    /// The time of year; auto follows the date and the place, and is summer with --hour and no --now
    #[arg(long, default_value_t, value_parser = one_of(Season::VARIANTS))]
    pub season: Season,
    /// Whose sun, seasons or weather is shown: a town such as Bergen or "Portland, Maine", or LAT,LON [default: the time zone's city]
    #[arg(long, value_parser = parse_place, allow_hyphen_values = true)]
    pub place: Option<String>,
}

impl TreeArgs {
    pub fn apply_to(&self, subject: &mut Subject) {
        subject.form = self.form.unwrap_or(subject.form);
        subject.land = self.land.unwrap_or(subject.land);
    }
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
        settings::replace_file(path, &bytes)
            .with_context(|| format!("Cannot write {}", path.display()))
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
    let now = scene.moment();
    let (subject, options, _) = scene.resolve(now).await?;
    warn_without_fonts(format, &options);
    format.write(&subject, &options, size, now, &output)
}

/// An SVG names its fonts, and leaves finding them to its reader.
pub fn warn_without_fonts(format: Format, options: &Options) {
    if options.scene.has_words()
        && matches!(format, Format::Png)
        && !Typesetter::default().has_fonts()
    {
        output::warn(
            "This computer has no fonts, so the picture has no words. Install one, such as DejaVu.",
        );
    }
}

pub async fn inspect(InspectArgs { area, scene }: InspectArgs) -> Result<()> {
    let now = scene.moment();
    let (subject, options, series) = scene.resolve(now).await?;
    let mut grown = scenes::inspect(&subject, &options, area);
    if let Some(LoadedSeries { label, .. }) = series {
        grown["columns"] = json!(label.columns);
        grown["sample"] = json!(label.is_sample);
    }
    output::print(output::escaped(&grown.to_string()))
}

pub async fn snapshot(url: &str, as_of: Option<NaiveDate>) -> Result<()> {
    #[derive(Serialize)]
    struct Printed {
        #[serde(flatten)]
        snapshot: Snapshot,
        sources: BTreeMap<Field, Origin>,
    }
    if let Some(day) = as_of {
        let (library, now) = (library()?, Utc::now());
        let state = latest(&library, &library.find_or_guest(&url.parse()?).await?).await?;
        let Figures { snapshot, sources } =
            timelapse::as_of(day, &state.snapshot(now), Some(&state), now).await?;
        return output::print_json(&Printed { snapshot, sources });
    }
    let reading = library()?.read_everything(&url.parse()?).await?;
    reading.notes().iter().for_each(output::warn);
    output::print_json(&Printed { snapshot: reading.snapshot, sources: reading.sources })
}

impl SceneArgs {
    /// A day of the past is shown at the present time of day.
    fn moment(&self) -> DateTime<Utc> {
        let now = Utc::now();
        self.now.or(self.as_of.map(|day| day.and_time(now.time()).and_utc())).unwrap_or(now)
    }

    async fn resolve(self, now: DateTime<Utc>) -> Result<(Subject, Options, Option<LoadedSeries>)> {
        let is_creature = self.scene == SceneKind::Creature;
        ensure!(
            is_creature || !self.series.is_given(),
            "--data and --feed are for --scene creature."
        );
        let options = Options {
            undergrowth: self.wild.undergrowth(),
            cover: self.cover.options(),
            forest: self.wild.forest(),
            grove: GroveOptions {
                land: self.tree.land.unwrap_or_default(),
                ..GroveOptions::default()
            },
            scene: self.scene,
            hour: self.hour,
            season: self.tree.season,
            place: self.tree.place.as_deref().and_then(Place::named),
            date: self.now.map(|now| now.date_naive()).or(self.as_of),
            ..Options::default()
        };
        ensure!(
            self.as_of.is_none()
                || !matches!(self.scene, SceneKind::Cover | SceneKind::Creature | SceneKind::Grove),
            "--as-of is for the tree, the undergrowth and the forest."
        );
        let title = self.post.title.clone().filter(|_| self.scene == SceneKind::Cover);
        let mut series = self.series.load(self.tree.place.as_deref()).await?;
        // These three ask no site.
        let (mut subject, state) = if series.is_some() || title.is_some() {
            (Snapshot::demo().into(), None)
        } else if options.needs() == Needs::Sites {
            (grove(self.source, now)?, None)
        } else {
            subject(self.source, Detail::needed_for(&options), now).await?
        };
        self.tree.apply_to(&mut subject);
        if let Some(day) = self.as_of {
            let then = timelapse::as_of(day, &subject.snapshot, state.as_ref(), Utc::now()).await?;
            subject.snapshot = then.snapshot;
        }
        if let Some(title) = title {
            subject.posts = Posts::titled(&title);
        }
        if let Some(latest) = subject.posts.list.first_mut() {
            self.post.apply_to(latest);
        }
        if is_creature {
            let of_site = || {
                state.map_or_else(LoadedSeries::sample, |state| {
                    LoadedSeries::of_site(&state, self.now)
                })
            };
            let LoadedSeries { specimen, label } = series.get_or_insert_with(of_site);
            if label.is_sample {
                output::warn(format!("These are not real readings: {}.", specimen.title));
            }
            subject.specimen = specimen.clone();
        }
        Ok((subject, options, series))
    }
}

/// Every site of the list as it was last seen, with its trouble.
fn grove(source: SourceArgs, now: DateTime<Utc>) -> Result<Subject> {
    if source.resolve()?.is_some() {
        output::warn(
            "The grove shows the sites of your list, so --site and --snapshot are not used.",
        );
    }
    let library = library()?;
    let sites = library.settings()?.sites;
    let states = sites.iter().map(|site| library.state_of(site)).collect::<Result<Vec<_>, _>>()?;
    Ok(engine::grove_of(&states, now))
}

/// What `source` names, or else the active site, or else the demo. A site's tree comes with it.
pub async fn subject(
    source: SourceArgs,
    detail: Option<Detail>,
    now: DateTime<Utc>,
) -> Result<(Subject, Option<SiteState>)> {
    let without_site = |snapshot| Ok((Subject::from(snapshot), None));
    let address = match source.resolve()? {
        Some(Source::Snapshot(snapshot)) => return without_site(snapshot),
        Some(Source::Site(address)) => Some(address),
        None => None,
    };
    let library = library()?;
    let site = match address {
        Some(address) => Some(library.find_or_guest(&address).await?),
        None => library.settings()?.active().cloned(),
    };
    let Some(site) = site else { return without_site(Snapshot::demo()) };
    let mut state = latest(&library, &site).await?;
    if let Some(detail) = detail {
        library.update(&mut state, detail).await.map_err(Error::at(&site.address))?;
        ensure!(
            detail.is_in(&state.record),
            "The posts of {} have never been read, and it cannot be read now.",
            site.address.readable()
        );
    }
    Ok((state.subject(false, now).fit_to_publish(), Some(state)))
}

/// The site as it is now or, with a warning, as it last was.
async fn latest(library: &Library, site: &Site) -> Result<SiteState> {
    let mut state = library.state_of(site)?;
    if state.record.asked_to_wait_until(library.now()).is_none() {
        state = library.refresh(site).await?;
    }
    match (&state.record.failure, &state.record.reading) {
        (Some(failure), None) => return Err(Error::at(&site.address)(failure.clone()).into()),
        (Some(failure), Some(_)) => {
            output::warn(format!(
                "{}: {failure} Using its last good figures.",
                site.address.readable()
            ));
        }
        (None, reading) => reading.iter().flat_map(|it| it.notes()).for_each(output::warn),
    }
    Ok(state)
}

fn parse_place(text: &str) -> Result<String, Error> {
    Place::named(text).map(|_| text.trim().into()).ok_or(Error::UnknownPlace)
}

fn parse_moment(text: &str) -> Result<DateTime<Utc>, &'static str> {
    let noon = |date: NaiveDate| date.and_time(NaiveTime::MIN + chrono::TimeDelta::hours(12));
    (text.parse().or_else(|_| text.parse().map(|date| noon(date).and_utc())))
        .map_err(|_| "give a date such as 2026-06-21, or a time such as 2026-06-21T18:30:00Z")
}
