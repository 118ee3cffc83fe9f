//! A site's past, as far as dates tell it.

use chrono::{Days, Months, NaiveDate};
use growth::Snapshot;

use super::Milestone;

/// An age beyond this is a mistake in a file, and would run off the calendar.
const MOST_DAYS: u32 = 73_000;

/// A site's totals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub posts: u32,
    pub pages: u32,
    pub comments: u32,
}

/// How a site's totals grew, from its first day to today.
#[derive(Clone, Debug, PartialEq)]
pub struct Life {
    /// Plain text.
    pub name: String,
    pub began: NaiveDate,
    pub today: NaiveDate,
    /// The totals at the end of some of its days, earliest first. They grow evenly in between.
    pub counts: Vec<(NaiveDate, Counts)>,
    /// Whether the totals before today's are guesses.
    pub is_estimated: bool,
}

impl Life {
    /// Even growth up to a snapshot's figures, for a site whose dates are not known.
    pub fn steady(name: impl Into<String>, site: &Snapshot, today: NaiveDate) -> Self {
        let age = Days::new(site.site_age_days.min(MOST_DAYS).into());
        let counts = Counts {
            posts: site.total_posts,
            pages: site.total_pages,
            comments: site.total_comments,
        };
        Self {
            name: name.into(),
            began: today.checked_sub_days(age).unwrap_or(today),
            today,
            counts: vec![(today, counts)],
            is_estimated: true,
        }
    }

    /// The totals at the end of a day. They are nothing before the site began.
    pub fn counts_on(&self, day: NaiveDate) -> Counts {
        let [posts, pages, comments] =
            self.totals_at(self.age_on(day) as f64).map(|total| total as u32);
        Counts { posts, pages, comments }
    }

    /// Each birthday, and each round number on the day that it was first reached, earliest first.
    pub fn milestones(&self) -> Vec<(NaiveDate, Milestone)> {
        let birthday = |years: u32| {
            let day = self.began.checked_add_months(Months::new(12 * years))?;
            (day <= self.today).then_some((day, Milestone::Birthday(years)))
        };
        let mut found: Vec<_> = (1..).map_while(birthday).collect();
        let mut most = Counts::default();
        for day in self.began.iter_days().take(self.days() as usize + 1) {
            let counts = self.counts_on(day);
            found.extend(Milestone::between(most, counts).into_iter().map(|it| (day, it)));
            most.posts = most.posts.max(counts.posts);
            most.comments = most.comments.max(counts.comments);
        }
        found.sort_by_key(|(day, _)| *day);
        found
    }

    /// Its age today.
    pub(super) fn days(&self) -> u32 {
        self.age_on(self.today).clamp(0, MOST_DAYS.into()) as u32
    }

    pub(super) fn age_on(&self, day: NaiveDate) -> i64 {
        (day - self.began).num_days()
    }

    /// Posts, pages and comments at an age in days, unrounded.
    pub(super) fn totals_at(&self, age: f64) -> [f64; 3] {
        let row = |&(day, Counts { posts, pages, comments }): &(NaiveDate, Counts)| {
            (self.age_on(day) as f64, [posts, pages, comments].map(f64::from))
        };
        let next = self.counts.partition_point(|it| row(it).0 <= age);
        let (from, before) = self.counts[..next].last().map_or((-1.0, [0.0; 3]), row);
        match self.counts.get(next).map(row) {
            _ if age <= -1.0 => [0.0; 3],
            Some((to, after)) if to > from => std::array::from_fn(|kind| {
                before[kind] + (after[kind] - before[kind]) * (age - from) / (to - from)
            }),
            _ => before,
        }
    }
}
