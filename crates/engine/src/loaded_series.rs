//! A creature's series, with the words that say where it came from.

use std::path::Path;
use std::sync::Arc;

use chrono::{DateTime, Utc};
use feeds::{Feed, FeedCache, sample_series};
use growth::Series;
use scenes::Specimen;
use serde::Serialize;
use series::{Columns, Table, read_series_file};
use ts_rs::TS;
use wordpress::PostDates;

use crate::{Error, SiteState};

/// What the creature grows from, ready to show.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LoadedSeries {
    pub specimen: Specimen,
    pub label: SeriesLabel,
}

/// What the settings window says of a series.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SeriesLabel {
    /// Those that are usable, before a long series is condensed.
    rows: usize,
    /// What drives each channel.
    pub columns: Columns,
    /// Whether the rows are invented.
    pub is_sample: bool,
    /// A file's other columns that could be chosen.
    time_columns: Vec<String>,
    number_columns: Vec<String>,
    /// Why there are no rows, or no new ones.
    pub problem: Option<String>,
    /// Whether a date order would solve the problem.
    needs_date_order: bool,
}

impl LoadedSeries {
    /// For the demo and snapshot files, which have no posts.
    pub fn sample() -> Self {
        Self::new(None, None, "an invented blog", true)
    }

    /// Nothing to grow, and why.
    pub(crate) fn notice(text: &str) -> Self {
        let specimen = Specimen { notice: Some(text.into()), ..Specimen::default() };
        Self { specimen, ..Self::default() }
    }

    /// It blocks while the file is read.
    pub fn of_file(path: &Path, wanted: &Columns) -> Result<Self, Error> {
        let Table { rows, chosen, time_columns, number_columns } =
            read_series_file(path, wanted)
                .map_err(|cause| Error::Data { path: path.into(), cause: Box::new(cause) })?;
        let name = path.file_name().unwrap_or_default().display();
        let title = format!("{name} · {}", chosen.energy.as_deref().unwrap_or_default());
        let label = SeriesLabel {
            rows: rows.len(),
            columns: chosen,
            time_columns,
            number_columns,
            ..SeriesLabel::default()
        };
        let series = Arc::new(Series::whole(rows));
        Ok(Self { specimen: Specimen { series, title, ..Specimen::default() }, label })
    }

    /// `place` is a name, and means nothing for quakes.
    pub(crate) fn of_feed(feed: Feed, place: &str, cache: &FeedCache) -> Self {
        let title = match feed {
            Feed::Quakes => "Earthquakes of magnitude 5 and up".into(),
            Feed::Rain => format!("Rain · {place}"),
            Feed::Wind => format!("Wind · {place}"),
        };
        let mut loaded = Self::new(Some(feed), cache.series(), &title, cache.is_alive());
        loaded.specimen.offline = cache.is_offline();
        loaded.specimen.credit = (!loaded.label.is_sample).then(|| feed.credit().into());
        loaded
    }

    /// Its life is judged as of when its dates were last read, unless `as_of` says otherwise.
    pub fn of_site(site: &SiteState, as_of: Option<DateTime<Utc>>) -> Self {
        let (name, failure) = (site.title(), site.record.failure.as_ref());
        let none = PostDates::default();
        let Some(history) = site.record.history.as_ref().or(failure.and(Some(&none))) else {
            return Self::notice(&format!("Reading the posting history of {name}…"));
        };
        let series = history.series();
        let title = match (&series, history.read_at()) {
            (Some(_), _) => format!("{name} · posting history"),
            (None, Some(_)) => format!("until {name} has posts on two days"),
            (None, None) => format!("until {name} tells the dates of its posts"),
        };
        let alive = as_of.or(history.read_at()).is_none_or(|as_of| history.is_alive(as_of));
        let mut loaded = Self::new(None, series, &title, alive);
        loaded.specimen.offline = failure.is_some();
        loaded
    }

    /// Without a series it has a sample, and says so.
    fn new(feed: Option<Feed>, series: Option<Series>, title: &str, alive: bool) -> Self {
        let is_sample = series.is_none();
        let title = if is_sample { format!("Sample history · {title}") } else { title.into() };
        let series = Arc::new(series.unwrap_or_else(|| sample_series(feed)));
        let label = SeriesLabel {
            rows: series.rows.len(),
            columns: channels(feed),
            is_sample,
            ..SeriesLabel::default()
        };
        Self {
            specimen: Specimen { series, title, alive: alive || is_sample, ..Specimen::default() },
            label,
        }
    }

    /// A million rows would otherwise stay in memory for weeks.
    pub(crate) fn condensed(mut self) -> Self {
        self.specimen.series = Arc::new(Arc::unwrap_or_clone(self.specimen.series).condensed());
        self
    }

    /// What grew before stands, so that a file in the middle of being saved wipes nothing.
    pub(crate) fn with_error(earlier: Option<Self>, error: &Error) -> Self {
        let problem = error.to_string();
        let mut loaded = earlier.unwrap_or_else(|| Self::notice(&problem));
        loaded.label.needs_date_order = error.needs_date_order();
        loaded.label.problem = Some(problem);
        loaded
    }
}

fn channels(feed: Option<Feed>) -> Columns {
    let [direction, energy, mass, colour] = match feed {
        Some(Feed::Quakes) => ["longitude", "largest magnitude", "number of quakes", "depth"],
        Some(Feed::Rain) => {
            ["wind direction", "precipitation", "hours of precipitation", "temperature"]
        }
        Some(Feed::Wind) => ["wind direction", "wind speed", "gusts", "temperature"],
        None => [
            "hour of day",
            "days since the last post",
            "posts in the last 30 days",
            "day of the year",
        ],
    }
    .map(|name| Some(name.to_owned()));
    Columns { time: Some("day".into()), energy, direction, mass, colour, date_order: None }
}
