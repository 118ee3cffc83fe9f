//! A site's whole life as a clip.

mod backdrop;
mod clock;
mod lettering;
mod life;
mod marks;
mod milestone;
mod painter;
mod seasons;
mod setting;

use std::sync::Arc;

use chrono::{Days, NaiveTime};
use growth::{Budgets, Skeleton, Snapshot};
use paint::{Draw, Frame};
use places::Place;
use rayon::prelude::*;

use self::backdrop::{Backdrop, Shadow};
use self::clock::Clock;
pub use self::life::{Counts, Life};
use self::marks::Mark;
pub use self::milestone::{Milestone, counted};
pub use self::painter::TimelapsePainter;
use self::seasons::Seasons;
use self::setting::Setting;
use crate::meadow::Litter;
use crate::plant::{Garland, Likeness, Moods, Plant, Stand};
use crate::{Options, Size, Subject};

/// The frames of a clip in which a site's tree grows from its first day to today.
///
/// It holds the tree at some twenty ages and the land in five seasons, however long the clip is.
pub struct Timelapse {
    site: Snapshot,
    life: Life,
    frame_count: usize,
    clock: Clock,
    seasons: Seasons,
    setting: Setting,
    /// One for each of the seasons' years.
    backdrops: Vec<Backdrop>,
    /// One for each of the clock's stages, and then today's.
    trees: Vec<Tree>,
    /// The snow of the whitest season, which every tree is ready to bear.
    most_snow: f32,
    most_drifts: f32,
}

/// The tree on one day.
struct Tree {
    likeness: Arc<Likeness>,
    shadow: Shadow,
    /// What lies at its foot.
    litter: Vec<Draw>,
    /// For the milestones that are marked at about its age.
    garlands: Vec<(Mark, Garland)>,
}

impl Timelapse {
    /// `subject` is today's. Of the options, only the place, the placement and the season count.
    ///
    /// It takes about as much CPU as six pictures of that size, on all cores.
    pub fn new(
        subject: &Subject,
        life: &Life,
        options: &Options,
        size: Size,
        seconds: f32,
        frames_a_second: u32,
    ) -> Self {
        let rate = frames_a_second.max(1) as f32;
        let frame_count = ((seconds * rate).round() as usize).max(1);
        let mut today = subject.clone().fit_to_publish();
        today.snapshot.site_age_days = life.days();
        let site = &today.snapshot;

        let clock = Clock::new(life.days(), frame_count as f32 / rate);
        let midnight = life.today.and_time(NaiveTime::MIN).and_utc();
        let place = options.place.unwrap_or_else(|| Place::local(midnight));
        let seasons = Seasons::new(life, &clock, options.season, place);
        let (years, marks) = (&seasons.years, Mark::choose(life, &clock));
        let most_snow = years.iter().map(|year| year.snow).fold(0.0, f32::max);
        let (setting, skeleton) = rayon::join(
            || Setting::new(&today, options.placement, size),
            || Skeleton::grow(site.identity.seed(), today.form),
        );
        let lit_plant = |subject: &Subject, snow: f32| {
            let stand = Stand { snow, ..setting.stand };
            let mut plant = Plant::with_snow(
                &skeleton,
                subject.form,
                &subject.snapshot,
                [0; 2],
                &stand,
                most_snow,
            );
            let moods = Moods::new(subject);
            plant.relight(&setting.light, &moods.now(plant.shade()), true);
            (plant, moods)
        };

        let (grown, moods) = lit_plant(&today, years[years.len() - 1].snow);
        let past_mood = Moods::new(&as_it_was(&today, life, 0)).now(0.0);
        let backdrop = |(index, &year)| {
            let mood = if index + 1 < years.len() { past_mood } else { moods.now(grown.shade()) };
            Backdrop::new(&setting, year, &grown, site, &mood)
        };
        let backdrops: Vec<Backdrop> = years.par_iter().enumerate().map(backdrop).collect();

        let tree = |plant: &Plant, moods: &Moods, stage: usize| {
            let (light, mut litter) = (&setting.light, Frame::default());
            let pigment = plant.pigment(light, &moods.now(plant.shade()));
            Litter::new(&plant.body, &years[years.len() - 1]).paint(&mut litter, &pigment);
            // Hung on the younger tree, it has twigs to be tied to from the start.
            let is_own = |mark: &&Mark| {
                let (next, share) = clock.stages.towards(clock.progress(mark.middle()));
                next.saturating_sub(usize::from(share < 0.7)) == stage
            };
            let hang = |mark: &Mark| {
                let mut garland = plant.garland(mark.milestone);
                garland.relight(light);
                (*mark, garland)
            };
            Tree {
                likeness: Arc::new(plant.likeness(moods.leaf_size())),
                shadow: Shadow::of(plant, &backdrops[0].meadow, &setting),
                litter: litter.draws,
                garlands: marks.iter().filter(is_own).map(hang).collect(),
            }
        };
        let past_tree = |(stage, &day): (usize, &u32)| {
            let (plant, moods) = lit_plant(&as_it_was(&today, life, day), 0.0);
            tree(&plant, &moods, stage)
        };
        let mut trees: Vec<Tree> =
            clock.stages.days.par_iter().enumerate().map(past_tree).collect();
        trees.push(tree(&grown, &moods, trees.len()));
        Self {
            most_drifts: Budgets::of(site).flowers as f32,
            site: today.snapshot,
            life: life.clone(),
            frame_count,
            clock,
            seasons,
            setting,
            backdrops,
            trees,
            most_snow,
        }
    }

    pub fn frame_count(&self) -> usize {
        self.frame_count
    }

    /// Each thread needs its own.
    pub fn painter(&self) -> TimelapsePainter<'_> {
        TimelapsePainter::new(self)
    }
}

/// The site at an age, with neutral figures for all that dates do not tell.
fn as_it_was(today: &Subject, life: &Life, age_days: u32) -> Subject {
    let day = life.began.checked_add_days(Days::new(age_days.into()));
    let counts = life.counts_on(day.unwrap_or(life.today));
    let snapshot = Snapshot {
        identity: today.snapshot.identity.clone(),
        site_age_days: age_days,
        total_posts: counts.posts,
        total_pages: counts.pages,
        total_comments: counts.comments,
        ..Snapshot::default()
    };
    Subject::new(snapshot, today.form)
}
