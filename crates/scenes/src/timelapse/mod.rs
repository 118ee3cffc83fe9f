//! A site's whole life as a clip.

mod life;
mod milestone;

use chrono::{Days, NaiveTime};
use raster::Picture;

pub use self::life::{Counts, Life};
pub use self::milestone::{Milestone, counted};
use crate::{Options, SceneKind, Size, Subject, picture};

/// The frames of a clip in which a site's tree grows from its first day to today.
pub struct Timelapse {
    subject: Subject,
    life: Life,
    options: Options,
    size: Size,
    frame_count: usize,
}

impl Timelapse {
    /// `subject` is today's. Of the options, only the place, the placement and the season count.
    pub fn new(
        subject: &Subject,
        life: &Life,
        options: &Options,
        size: Size,
        seconds: f32,
        frames_a_second: u32,
    ) -> Self {
        Self {
            subject: subject.clone().fit_to_publish(),
            life: life.clone(),
            options: Options { scene: SceneKind::Tree, hour: Some(11.0), ..options.clone() },
            size,
            frame_count: ((seconds * frames_a_second as f32).round() as usize).max(1),
        }
    }

    pub fn frame_count(&self) -> usize {
        self.frame_count
    }

    /// Each thread needs its own.
    pub fn painter(&self) -> TimelapsePainter<'_> {
        TimelapsePainter(self)
    }
}

/// Paints any frame of a [`Timelapse`], the same whatever it painted before.
pub struct TimelapsePainter<'a>(&'a Timelapse);

impl TimelapsePainter<'_> {
    pub fn paint(&mut self, index: usize) -> Picture {
        let Timelapse { subject, life, options, size, frame_count } = self.0;
        let share = ((index + 1) as f64 / *frame_count as f64).min(1.0);
        let age = (share * f64::from(life.days())) as u32;
        let (mut subject, day) = (subject.clone(), life.began + Days::new(age.into()));
        let (site, counts) = (&mut subject.snapshot, life.counts_on(day));
        (site.site_age_days, site.total_posts) = (age, counts.posts);
        (site.total_pages, site.total_comments) = (counts.pages, counts.comments);
        picture(&subject, options, *size, day.and_time(NaiveTime::MIN).and_utc())
    }
}
