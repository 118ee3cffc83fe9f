//! Which milestone a site has today.

use chrono::{DateTime, Datelike, Local, Months, Utc};
use scenes::{Counts, Milestone};
use settings::{Reached, Record};
use wordpress::{Field, Origin, Reading};

use crate::SiteState;
use crate::remarks::FRESH;

impl SiteState {
    /// A site that is down celebrates nothing.
    pub(crate) fn milestone(&self, now: DateTime<Utc>) -> Option<Milestone> {
        let reached = self.record.reached.filter(|it| (now - it.at).abs() < FRESH);
        let milestone = reached.map(|it| it.milestone).or_else(|| self.birthday(now));
        milestone.filter(|_| self.condition() != checkup::Condition::Down)
    }

    /// By the user's own calendar.
    fn birthday(&self, now: DateTime<Utc>) -> Option<Milestone> {
        let local = |at: DateTime<Utc>| at.with_timezone(&Local).date_naive();
        let (born, today) =
            (local(DateTime::from_timestamp(self.record.earliest_epoch?, 0)?), local(now));
        let years = u32::try_from(today.year() - born.year()).ok().filter(|&years| years > 0)?;
        let is_new_here = self.record.first_read_at.is_some_and(|at| local(at) >= today);
        (born.checked_add_months(Months::new(12 * years))? == today && !is_new_here)
            .then_some(Milestone::Birthday(years))
    }
}

pub(crate) fn words(name: &str, milestone: Milestone) -> String {
    match milestone {
        Milestone::Birthday(_) => format!("{name} is {} today", milestone.words()),
        _ => format!("{name} has reached its {}", milestone.words()),
    }
}

/// Notes a round number that `new` passes. `gains` are the posts and the comments that are news. The
/// highest counts are kept, so that one that falls and rises again is not celebrated twice.
pub(crate) fn take(record: &mut Record, new: &Reading, gains: [u32; 2]) {
    let counts = |reading: &Reading| {
        let is_counted = |field| reading.sources.get(&field) == Some(&Origin::Measured);
        let snapshot = &reading.snapshot;
        [(Field::TotalPosts, snapshot.total_posts), (Field::TotalComments, snapshot.total_comments)]
            .map(|(field, count)| if is_counted(field) { count } else { 0 })
    };
    let (old, now) = (record.reading.as_ref().map_or([0; 2], counts), counts(new));
    let most = [0, 1].map(|kind| record.most_counted[kind].max(old[kind]));
    let grown = [0, 1].map(|kind| if gains[kind] > 0 { now[kind] } else { 0 });
    let [before, after] =
        [most, grown].map(|[posts, comments]| Counts { posts, comments, pages: 0 });
    if let Some(milestone) = Milestone::between(before, after).pop() {
        record.reached = Some(Reached { milestone, at: new.read_at });
    }
    record.most_counted = [0, 1].map(|kind| most[kind].max(now[kind]));
    if record.reading.is_none() {
        record.first_read_at = Some(new.read_at);
    }
}
