//! A site's figures on any day of its life.

use std::collections::BTreeMap;

use chrono::{DateTime, Days, Local, NaiveDate, Utc};
use growth::Snapshot;
use scenes::{Counts, Life};
use serde_json::json;
use settings::Entry;
use wordpress::{Field, Origin, Past, QUIET_VIEWS};

use crate::{Error, SiteState};

const COUNTED: [Field; 3] = [Field::TotalPosts, Field::TotalPages, Field::TotalComments];

/// What dates and the journal tell of a site's past.
#[derive(Debug)]
pub struct Timeline {
    life: Life,
    /// The present, or the day of a snapshot file.
    latest: Figures,
    past: Past,
    journal: BTreeMap<NaiveDate, Entry>,
    /// The later of the user's own date and that of UTC.
    last_day: NaiveDate,
}

/// A snapshot, with where each of its figures comes from.
#[derive(Clone, Debug)]
pub struct Figures {
    pub snapshot: Snapshot,
    pub sources: BTreeMap<Field, Origin>,
}

impl Timeline {
    /// For the demo and for files, which have no dates but their first.
    pub fn of_snapshot(snapshot: &Snapshot, now: DateTime<Utc>) -> Self {
        let began = epoch_day(snapshot.identity.install_epoch);
        let taken =
            began.and_then(|it| it.checked_add_days(Days::new(snapshot.site_age_days.into())));
        let today = taken.map_or(now.date_naive(), |taken| taken.min(now.date_naive()));
        let name = text::one_line(&html_escape::decode_html_entities(&snapshot.identity.site_name));
        Self {
            life: Life::steady(name, snapshot, today),
            latest: Figures { snapshot: snapshot.clone(), sources: BTreeMap::new() },
            past: Past::default(),
            journal: BTreeMap::new(),
            last_day: now.date_naive().max(now.with_timezone(&Local).date_naive()),
        }
    }

    pub(crate) fn of_site(
        state: &SiteState,
        past: Past,
        entries: impl Iterator<Item = Entry>,
        now: DateTime<Utc>,
    ) -> Self {
        let (snapshot, today) = (state.snapshot(now), now.date_naive());
        let mut life = Life::steady(state.title(), &snapshot, today);
        life.began = state.first_day().map_or(life.began, |day| day.min(life.began));
        let figures = entries.filter(|it| matches!(it, Entry::Figures { .. }));
        let journal: BTreeMap<_, _> = figures.map(|it| (it.day(), it)).collect();

        let is_known = past.is_known();
        let dated =
            Life { counts: past.counts().into_iter().map(counts).collect(), ..life.clone() };
        // The days beside a noted one keep their own counts, and are not drawn towards it.
        let noted = journal.keys().flat_map(|&day| [day.pred_opt(), Some(day), day.succ_opt()]);
        let days = dated.counts.iter().map(|it| it.0).chain(noted.flatten());
        let mut days: Vec<_> = days.filter(|&day| day < today).collect();
        days.sort_unstable();
        days.dedup();
        let totals_on = |day| {
            let [dated, even] = [&dated, &life].map(|life| totals(life.counts_on(day)));
            let noted = |kind: usize| journal.get(&day)?.measured(COUNTED[kind]);
            let total =
                |kind| noted(kind).unwrap_or(if is_known[kind] { dated[kind] } else { even[kind] });
            counts((day, [0, 1, 2].map(total)))
        };
        let all = days.into_iter().map(totals_on).chain(life.counts.clone()).collect();
        Self {
            life: Life { counts: all, is_estimated: !is_known[0], ..life },
            latest: Figures { snapshot: snapshot.clone(), sources: state.sources() },
            past,
            journal,
            ..Self::of_snapshot(&snapshot, now)
        }
    }

    pub fn life(&self) -> &Life {
        &self.life
    }

    /// Whether the journal has this day, and so knows its traffic, its health and what was later deleted.
    pub fn has_noted(&self, day: NaiveDate) -> bool {
        day >= self.life.today || self.journal.contains_key(&day)
    }

    pub fn on(&self, day: NaiveDate) -> Result<Figures, Error> {
        if day < self.life.began {
            return Err(Error::BeforeItBegan(self.life.began));
        } else if day > self.last_day {
            return Err(Error::NotYet(day));
        }
        let Figures { mut snapshot, mut sources } = self.latest.clone();
        if day >= self.life.today {
            snapshot.site_age_days += (day - self.life.today).num_days() as u32;
            return Ok(Figures { snapshot, sources });
        }
        let then = self.life.counts_on(day);
        // Nothing dates a category or a tag, so they are taken to have come with the posts.
        let share = (f64::from(then.posts) / f64::from(snapshot.total_posts.max(1))).min(1.0);
        let with_posts = |total: u32| (f64::from(total) * share).ceil() as u32;
        snapshot = Snapshot {
            identity: snapshot.identity,
            site_age_days: (day - self.life.began).num_days() as u32,
            total_posts: then.posts,
            total_pages: then.pages,
            total_comments: then.comments,
            total_categories: with_posts(snapshot.total_categories),
            total_tags: with_posts(snapshot.total_tags),
            traffic: QUIET_VIEWS,
            ..Snapshot::default()
        };
        let is_exact = self.past.is_exact_on(day);
        for (field, origin) in &mut sources {
            *origin = match (COUNTED.iter().position(|it| it == field), *field) {
                _ if *origin == Origin::Default => Origin::Default,
                (Some(kind), _) if is_exact[kind] => Origin::Measured,
                (Some(_), _) | (_, Field::TotalCategories | Field::TotalTags) => Origin::Estimated,
                (
                    _,
                    Field::SiteUrl | Field::SiteName | Field::InstallEpoch | Field::SiteAgeDays,
                ) => *origin,
                _ => Origin::Default,
            };
        }
        let mut figures = Figures { snapshot, sources };
        self.journal.get(&day).into_iter().for_each(|entry| figures.take(entry));
        Ok(figures)
    }
}

impl Figures {
    /// A figure that does not fit its field costs only itself.
    fn take(&mut self, entry: &Entry) {
        let Entry::Figures { estimated, figures, .. } = entry else { return };
        for (key, value) in
            figures.iter().filter(|(key, it)| it.is_number() && *key != "siteAgeDays")
        {
            let mut all = json!(self.snapshot);
            all[key] = value.clone();
            let field = serde_json::from_value::<Field>(json!(key));
            if let (Ok(field), Ok(snapshot)) = (field, serde_json::from_value(all)) {
                let is_guess = estimated.contains(&field);
                self.snapshot = Snapshot { identity: self.snapshot.identity.clone(), ..snapshot };
                self.sources
                    .insert(field, if is_guess { Origin::Estimated } else { Origin::Measured });
            }
        }
    }
}

impl SiteState {
    /// The day, in UTC, of the first thing that is known to have happened on the site.
    pub(crate) fn first_day(&self) -> Option<NaiveDate> {
        epoch_day(self.record.earliest_epoch?)
    }
}

fn epoch_day(epoch: i64) -> Option<NaiveDate> {
    DateTime::from_timestamp(epoch, 0).filter(|_| epoch > 0).map(|at| at.date_naive())
}

fn counts((day, [posts, pages, comments]): (NaiveDate, [u32; 3])) -> (NaiveDate, Counts) {
    (day, Counts { posts, pages, comments })
}

fn totals(Counts { posts, pages, comments }: Counts) -> [u32; 3] {
    [posts, pages, comments]
}
