//! What `--scene creature` grows from.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use engine::LoadedSeries;
use feeds::Feed;
use series::{Columns, DateOrder};

use crate::home::library;
use crate::output;

#[derive(Args)]
#[command(next_help_heading = "The data creature")]
pub struct SeriesArgs {
    /// A table with a time column, such as a CSV file [default: the site's posting history]
    #[arg(long, value_name = "FILE", conflicts_with = "feed")]
    data: Option<PathBuf>,
    /// An open feed: quakes, or the rain or wind of --place (free for non-commercial use)
    #[arg(long)]
    feed: Option<Feed>,
    /// The file's time column
    #[arg(long, value_name = "COLUMN", requires = "data")]
    time: Option<String>,
    /// The column that sets a step's length, and whose peaks make branches
    #[arg(long, value_name = "COLUMN", requires = "data")]
    energy: Option<String>,
    /// The column of degrees that steers
    #[arg(long, value_name = "COLUMN", requires = "data")]
    direction: Option<String>,
    /// The column that sets the width
    #[arg(long, value_name = "COLUMN", requires = "data")]
    mass: Option<String>,
    /// The column that sets the hue
    #[arg(long, alias = "color", value_name = "COLUMN", requires = "data")]
    colour: Option<String>,
    /// How to read a date such as 01/02/2024: dmy, mdy or ymd
    #[arg(long, value_name = "ORDER", requires = "data")]
    date_order: Option<DateOrder>,
}

impl SeriesArgs {
    pub fn is_given(&self) -> bool {
        self.data.is_some() || self.feed.is_some()
    }

    /// `None` leaves it to the site.
    pub async fn load(self, place: Option<&str>) -> Result<Option<LoadedSeries>> {
        let Self { data, feed, time, energy, direction, mass, colour, date_order } = self;
        if let Some(feed) = feed {
            return load_feed(feed, place).await.map(Some);
        }
        let columns = Columns { time, energy, direction, mass, colour, date_order };
        data.map(|path| LoadedSeries::of_file(&path, &columns)).transpose().map_err(|error| {
            if error.needs_date_order() {
                anyhow!("{error} Give --date-order dmy if the day comes first, or mdy if the month does.")
            } else {
                error.into()
            }
        })
    }
}

async fn load_feed(feed: Feed, place: Option<&str>) -> Result<LoadedSeries> {
    let library = library()?;
    let preferences = library.settings()?.preferences;
    let addresses = &preferences.diet.addresses;
    let mut open = library.open_feed(feed, place.or(preferences.place.as_deref()), addresses)?;
    if let Err(error) = library.refresh_feed(&mut open, addresses).await {
        output::warn(error);
    }
    Ok(open.series())
}
