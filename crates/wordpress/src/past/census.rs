//! Counts one route through time: a small one by listing it, a large one up to chosen days.

use chrono::{DateTime, NaiveDate, TimeDelta};
use serde::{Deserialize, Serialize};

use super::asker::{Asker, Page};
use super::curve::{Curve, Point};
use crate::Failure;
use crate::dates::{FIRST_PLAUSIBLE, ZONE_SLACK};
use crate::routes::{COMMENTS, PAGE_SIZE};

/// Beyond the two that join the new to the old.
const TOP_UP_REQUESTS: u32 = 2;

/// What is known of one route, and how far the finding out has come.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Tally {
    /// The route's address. A site may move, or come to publish something else.
    source: String,
    curve: Curve,
    is_finished: bool,
    /// Of the first read's allowance.
    spent: u32,
    /// Whether a plugin orders the items, so that a page's dates say nothing of the rest.
    is_shuffled: bool,
}

impl Tally {
    pub fn finished(&self) -> Option<&Curve> {
        self.is_finished.then_some(&self.curve)
    }

    /// A guess, for a progress bar.
    pub fn requests_left(&self, total: Option<u32>, allowance: u32) -> u32 {
        match total.map_or(1, |total| total.div_ceil(PAGE_SIZE).max(1)) {
            _ if self.is_finished => 1,
            pages if pages <= most_pages(allowance) => pages,
            _ => allowance.saturating_sub(self.spent),
        }
    }
}

/// Listing stops here, which keeps offsets shallow and leaves enough to count by if it fails.
fn most_pages(allowance: u32) -> u32 {
    allowance / 4
}

pub(super) struct Census<'a, 'b> {
    pub asker: &'a mut Asker<'b>,
    pub tally: &'a mut Tally,
    pub route: &'a str,
    /// What the last poll counted, if it could.
    pub polled_total: Option<u32>,
    pub allowance: u32,
    /// When the site is thought to have begun.
    pub epoch: i64,
}

impl Census<'_, '_> {
    /// Brings the tally up to date. If the site will not tell, this empties it and gives the reason.
    pub async fn take(mut self) -> Result<Option<Failure>, Failure> {
        let source = self.asker.routes.api.root.url(self.route, &[]).to_string();
        if self.tally.source != source {
            *self.tally = Tally { source, ..Tally::default() };
        }
        let Err(failure) = self.update().await else { return Ok(None) };
        let has_begun = self.tally.curve.first().is_some();
        let never_answers = failure.is_about_one_route() || self.polled_total.is_none();
        let is_settled = failure.is_lasting() || failure == Failure::Undated;
        if failure.is_request_to_pause() || !(is_settled || (never_answers && !has_begun)) {
            return Err(failure);
        }
        *self.tally = Tally::default();
        Ok(Some(failure))
    }

    async fn update(&mut self) -> Result<(), Failure> {
        if !self.tally.is_finished && self.tally.curve.first().is_some() {
            self.finish_counting().await?;
        }
        let newest = self.asker.page(self.route, 1).await?;
        if self.tally.is_finished {
            match self.top_up(&newest).await {
                // A site that cannot be counted up to a day may still be listed.
                Ok(false) | Err(Failure::Undated) => {}
                outcome => return outcome.map(drop),
            }
        }
        let source = std::mem::take(&mut self.tally.source);
        *self.tally = Tally { source, spent: 1, ..Tally::default() };
        if let Some(curve) = self.list(&newest).await? {
            (self.tally.curve, self.tally.is_finished) = (curve, true);
            return Ok(());
        }
        self.start_counting(&newest).await?;
        self.finish_counting().await
    }

    /// Reads every date, unless there are too many or the pages do not add up.
    async fn list(&mut self, newest: &Page) -> Result<Option<Curve>, Failure> {
        let most = most_pages(self.allowance);
        if newest.total.or(self.polled_total) > Some(most * PAGE_SIZE) {
            return Ok(None);
        }
        let (mut days, mut dated) = (newest.days.clone(), newest.dated);
        let mut has_ended = days.is_empty();
        while !has_ended && newest.total.is_none_or(|total| days.len() < total as usize) {
            // Without a total, it takes an empty page to show the end.
            if self.tally.spent > most {
                return Ok(None);
            }
            self.tally.spent += 1;
            let page = self.asker.page(self.route, self.tally.spent).await?;
            has_ended = page.days.is_empty();
            if !has_ended && (page == *newest || page.total != newest.total) {
                return Ok(None);
            }
            days.extend(page.days);
            dated += page.dated;
        }
        let adds_up = newest.total.is_none_or(|total| total as usize == days.len());
        // Dates that are mostly unreal are those of another calendar.
        Ok((adds_up && dated * 2 >= days.len()).then(|| {
            let end = (self.today(), days.len() as u32);
            let mut curve = Curve::of_latest(days.into_iter().flatten().collect(), end, true);
            curve.start_from_nothing();
            curve
        }))
    }

    /// Fixes both ends of the curve, and tests that the site heeds `before` and the order.
    async fn start_counting(&mut self, newest: &Page) -> Result<(), Failure> {
        let end = (self.today(), newest.total.ok_or(Failure::Undated)?);
        let (_, start) = self.count_through(FIRST_PLAUSIBLE.date_naive()).await?;
        if start.1 >= end.1 {
            return Err(Failure::Undated);
        }
        let mut curve = self.shown_by(newest, end);
        if let Some(oldest) = curve.first().filter(|&oldest| oldest != end)
            && self.count_through(oldest.0).await?.1 != oldest
        {
            self.tally.is_shuffled = true;
            curve = self.shown_by(newest, end);
        }
        curve.add([start]);
        self.tally.curve = curve;
        Ok(())
    }

    async fn finish_counting(&mut self) -> Result<(), Failure> {
        self.narrow_gaps(NaiveDate::MIN, self.allowance.saturating_sub(self.tally.spent)).await?;
        let Tally { curve, is_finished, .. } = &mut *self.tally;
        curve.start_from_nothing();
        *is_finished = true;
        // A cache that gives its first answer to every day makes it seem that all came today.
        if curve.days().count() > 2 { Ok(()) } else { Err(Failure::Undated) }
    }

    /// Adds the days since the last read. `false` if the route is better read anew.
    async fn top_up(&mut self, newest: &Page) -> Result<bool, Failure> {
        let mut curve = self.tally.curve.clone();
        // That day was not over.
        let Some((last_read, _)) = curve.last() else { return Ok(false) };
        curve.forget_from(last_read);
        let is_whole = newest.total == Some(newest.days.len() as u32);
        let total = newest.total.or_else(|| total_by_overlap(&curve, newest));
        let (Some(total), Some((joint, _)), false) = (total, curve.last(), is_whole) else {
            return Ok(false);
        };
        let mut newer = self.shown_by(newest, (self.today(), total));
        if newer.first().is_some_and(|(oldest, _)| oldest > joint) {
            let (_, point) = self.count_through(joint).await?;
            newer.add([(joint, newer.nearest_possible(point))]);
        }
        // An archive has been imported or cleared out if the two are a tenth apart.
        let Some((day, now_counted)) = newer.first() else { return Ok(false) };
        if curve.on(day).abs_diff(now_counted) > now_counted / 10 + 1 {
            return Ok(false);
        }
        curve.continue_with(&newer);
        self.tally.curve = curve;
        if newest.total.is_some() {
            self.narrow_gaps(day, TOP_UP_REQUESTS).await?;
        }
        Ok(true)
    }

    async fn narrow_gaps(&mut self, since: NaiveDate, requests: u32) -> Result<(), Failure> {
        let birth = DateTime::from_timestamp(self.epoch, 0).unwrap_or_default().date_naive();
        let mut do_dates_help = false;
        for _ in 0..requests {
            let Some([(start, low), (end, high)]) = self.tally.curve.widest_gap(since, birth)
            else {
                break;
            };
            let day = match birth.pred_opt() {
                Some(eve) if start < eve && eve < end => eve,
                // One page from its end covers such a gap.
                _ if do_dates_help && high - low < PAGE_SIZE => end - TimeDelta::days(1),
                _ => start + TimeDelta::days((end - start).num_days() / 2),
            };
            let (page, point) = self.count_through(day).await?;
            let shown = self.shown_by(&page, point);
            let curve = &mut self.tally.curve;
            let possible = curve.nearest_possible(point);
            // A few items may come or go while the site is being read.
            if possible.abs_diff(point.1) > possible / 100 + 5 {
                return Err(Failure::Undated);
            }
            let agrees = shown.points().all(|point| curve.nearest_possible(point) == point.1);
            do_dates_help = agrees && shown.first() != Some(point);
            curve.add(shown.points().filter(|_| agrees).chain([(day, possible)]));
        }
        Ok(())
    }

    async fn count_through(&mut self, day: NaiveDate) -> Result<(Page, Point), Failure> {
        let page = self.asker.through(self.route, day).await?;
        self.tally.spent = self.tally.spent.saturating_add(1);
        let is_later = |it: &NaiveDate| *it > day + ZONE_SLACK && *it < self.today();
        // An item or two may have a `date_gmt` that is not its date.
        let ignores_bound =
            page.days.iter().flatten().filter(|it| is_later(it)).count() * 2 > page.days.len();
        let total = page.total.filter(|_| !ignores_bound).ok_or(Failure::Undated)?;
        Ok((page, (day, total)))
    }

    /// What the dates of the `page` that ends at `end` add to that point, if they can be believed.
    fn shown_by(&mut self, page: &Page, end: Point) -> Curve {
        let listed = page.days.len() as u32;
        self.tally.is_shuffled |= !page.is_newest_first;
        let days: Vec<_> = page.days.iter().flatten().copied().collect();
        // WordPress counts comments on private posts, and then leaves them off the page.
        let has_holes = self.route == COMMENTS && listed < end.1.min(PAGE_SIZE);
        let is_sound = !(self.tally.is_shuffled || has_holes)
            && page.dated == page.days.len()
            && days.iter().all(|&day| day <= end.0);
        Curve::of_latest(if is_sound { days } else { Vec::new() }, end, is_sound && listed == end.1)
    }

    fn today(&self) -> NaiveDate {
        self.asker.routes.now.date_naive()
    }
}

/// The total of a site that tells none, if its `newest` page reaches back into what is `known`.
fn total_by_overlap(known: &Curve, newest: &Page) -> Option<u32> {
    let oldest = newest.days.iter().min().copied()??;
    let later = newest.days.iter().filter(|&&day| day > Some(oldest)).count() as u32;
    let is_sound = newest.is_newest_first && known.is_exact_on(oldest);
    is_sound.then(|| known.on(oldest).saturating_add(later))
}
