//! A journal, read into what the window's charts show.

use checkup::{FindingId, Level, Tally};
use chrono::{DateTime, Days, NaiveDate, Utc};
use serde::Serialize;
use ts_rs::TS;
use wordpress::Field;

use crate::{Entry, Journal, StoreError};

const MAX_SPELLS: usize = 50;

/// How a site has done lately.
#[derive(Debug, Serialize, TS)]
pub struct History {
    /// Oldest first, up to today, with none left out.
    pub days: Vec<Day>,
    /// Newest first.
    pub troubles: Vec<Spell>,
}

/// Each figure is `None` unless it was measured on that day.
#[derive(Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Day {
    #[ts(type = "string")]
    pub day: NaiveDate,
    /// From 0 to 1, of the time that was watched.
    pub uptime: Option<f64>,
    pub response_ms: Option<u32>,
    pub posts: Option<u32>,
    pub comments: Option<u32>,
    /// In the 14 days up to it.
    pub views: Option<u32>,
}

/// A time during which a site was down or ailing.
#[derive(Debug, Serialize, TS)]
pub struct Spell {
    pub finding: FindingId,
    pub headline: &'static str,
    pub level: Level,
    #[ts(type = "string")]
    pub from: DateTime<Utc>,
    /// `None` while it lasts.
    #[ts(type = "string | null")]
    pub to: Option<DateTime<Utc>>,
}

impl Journal {
    /// The last `count` days. `running` is the day that is not yet in the file.
    pub fn history(
        &self,
        running: Option<Tally>,
        today: NaiveDate,
        count: usize,
    ) -> Result<History, StoreError> {
        let first = today + Days::new(1) - Days::new(count as u64);
        let days = first.iter_days().take(count).map(|day| Day { day, ..Day::default() });
        let (mut days, mut spells) = (days.collect::<Vec<_>>(), Vec::<Spell>::new());
        let index = |day: NaiveDate| usize::try_from((day - first).num_days()).ok();
        for entry in self.entries()?.chain(running.map(Entry::Day)) {
            let day = index(entry.day()).and_then(|index| days.get_mut(index));
            match (&entry, day) {
                (Entry::Day(tally), Some(day)) => {
                    let (up, down) = (f64::from(tally.up_seconds), f64::from(tally.down_seconds));
                    day.uptime = (up + down > 0.0).then(|| up / (up + down));
                    day.response_ms =
                        tally.waited_ms.checked_div(tally.visits.into()).map(|it| it as u32);
                }
                (Entry::Figures { .. }, Some(day)) => {
                    day.posts = entry.measured(Field::TotalPosts);
                    day.comments = entry.measured(Field::TotalComments);
                    day.views = entry.measured(Field::Traffic);
                }
                (&Entry::Began { finding, level, at }, _) => {
                    end(&mut spells, finding, at);
                    let (headline, from) = (finding.headline(), at);
                    spells.push(Spell { finding, headline, level, from, to: None });
                }
                (&Entry::Ended { finding, at }, _) => end(&mut spells, finding, at),
                _ => {}
            }
        }
        let is_told =
            |it: &Spell| it.level > Level::Note && it.to.is_none_or(|to| to.date_naive() >= first);
        let troubles = spells.into_iter().rev().filter(is_told).take(MAX_SPELLS).collect();
        Ok(History { days, troubles })
    }
}

fn end(spells: &mut [Spell], finding: FindingId, at: DateTime<Utc>) {
    if let Some(spell) = spells.iter_mut().rfind(|it| it.finding == finding) {
        spell.to.get_or_insert(at);
    }
}

impl Entry {
    /// A count of that day, unless it was an estimate.
    pub fn measured(&self, field: Field) -> Option<u32> {
        let Self::Figures { estimated, figures, .. } = self else { return None };
        let value = figures.get(serde_json::json!(field).as_str()?)?.as_u64()?;
        value.try_into().ok().filter(|_| !estimated.contains(&field))
    }
}
