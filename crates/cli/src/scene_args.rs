//! The options that only one scene has.

use std::fmt::Display;
use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, Args};
use glam::dvec2;
use growth::{Area, Distribution, Post};
use scenes::{CoverOptions, ForestOptions, Theme, UndergrowthOptions};
use strum::VariantArray;

/// In metres.
const MAX_AREA_SIDE: f64 = 1000.0;
const MAX_COORDINATE: f64 = 1e8;

/// About five gardens' worth; more would only be slow.
const MAX_STEPS: i64 = 100_000;

#[derive(Args)]
#[command(next_help_heading = "Cover trees")]
pub struct CoverStyle {
    /// The colours
    #[arg(long, value_parser = one_of(Theme::VARIANTS), default_value_t)]
    theme: Theme,
    /// How much say words, sections and tags have, from 0 to 1
    #[arg(long, value_parser = within(0.0..=1.0), default_value_t = CoverOptions::default().influence, allow_negative_numbers = true)]
    influence: f64,
}

impl CoverStyle {
    pub fn options(&self) -> CoverOptions {
        CoverOptions { title: None, influence: self.influence, theme: self.theme }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Cover trees")]
pub struct PostArgs {
    /// The title to grow, as plain text [default: that of the site's latest post]
    #[arg(long, allow_hyphen_values = true)]
    pub title: Option<String>,
    /// The post's length; 200 to 2000 words make a tree barer or fuller
    #[arg(long)]
    words: Option<u32>,
    /// Its headings; 1 to 9 give fewer or more limbs
    #[arg(long)]
    sections: Option<u32>,
    /// Its tags; 0 to 6 give less or more blossom
    #[arg(long)]
    tags: Option<u32>,
}

impl PostArgs {
    pub fn apply_to(&self, post: &mut Post) {
        post.words = self.words.or(post.words);
        post.sections = self.sections.or(post.sections);
        post.tags = self.tags.or(post.tags);
    }
}

#[derive(Args)]
#[command(next_help_heading = "Undergrowth and the forest")]
pub struct WildArgs {
    /// Which garden or forest [default: from the site]
    #[arg(long)]
    seed: Option<u32>,
    /// How far the garden has grown; a season is 1350 steps
    #[arg(long, value_parser = clap::value_parser!(u32).range(..=MAX_STEPS), default_value_t = UndergrowthOptions::default().steps)]
    steps: u32,
    /// Where the forest's trees stand
    #[arg(long, value_parser = one_of(Distribution::VARIANTS), default_value_t)]
    distribution: Distribution,
    /// The mean age of the young, where an old tree is 1
    #[arg(long, value_parser = within(0.01..=1.0), default_value_t = ForestOptions::default().young_mean, value_name = "AGE")]
    young_mean: f64,
    /// The age that a tree needs to live through a fire
    #[arg(long, value_parser = within(0.0..=1.0), default_value_t = ForestOptions::default().survival_age, value_name = "AGE")]
    survive: f64,
    /// Whether there are fires: on or off
    #[arg(long, value_parser = clap::builder::BoolishValueParser::new(), action = ArgAction::Set, default_value = "on", hide_possible_values = true, value_name = "on|off")]
    fires: bool,
    /// The share of patches that have burned
    #[arg(long, value_parser = within(0.0..=1.0), default_value_t = ForestOptions::default().burned_share, value_name = "SHARE")]
    burned_share: f64,
}

impl WildArgs {
    pub fn undergrowth(&self) -> UndergrowthOptions {
        UndergrowthOptions { seed: self.seed, steps: self.steps, ..UndergrowthOptions::default() }
    }

    pub fn forest(&self) -> ForestOptions {
        let Self { seed, distribution, young_mean, survive, fires, burned_share, .. } = *self;
        ForestOptions {
            seed,
            distribution,
            young_mean,
            survival_age: survive,
            fires,
            burned_share,
            readout: false,
        }
    }
}

pub fn parse_area(text: &str) -> Result<Area, &'static str> {
    let numbers: Result<Vec<f64>, _> =
        text.split(',').map(|number| number.trim().parse()).collect();
    let Ok([x0, y0, x1, y1]) = numbers.as_deref() else {
        return Err("give four numbers in metres, such as 0,0,120,120");
    };
    let (low, high) = (dvec2(*x0, *y0), dvec2(*x1, *y1));
    if ![x0, y0, x1, y1].iter().all(|number| number.abs() <= MAX_COORDINATE) {
        Err("an area must lie within 100,000 km of the origin")
    } else if !low.cmplt(high).all() {
        Err("give the low corner first, and a higher one after it")
    } else if (high - low).max_element() > MAX_AREA_SIDE {
        Err("an area can be at most 1000 m a side")
    } else {
        Ok(Area { low, high })
    }
}

pub fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
    }
}

/// Takes the name of one of `choices`, and lists them all in the help and the completions.
pub fn one_of<T: Copy + Display + Send + Sync>(
    choices: &'static [T],
) -> impl TypedValueParser<Value = T> {
    let named =
        |name: String| choices.iter().copied().find(|it| it.to_string() == name).ok_or("unknown");
    PossibleValuesParser::new(choices.iter().map(T::to_string)).try_map(named)
}
