//! What one site has been doing, as far as that decides what to tell.

use std::collections::HashMap;

use checkup::{Finding, FindingId, Level};
use chrono::{DateTime, TimeDelta, Utc};
use settings::NewsKind;

use super::words::Change;
use crate::SiteState;

/// Trouble that returns within this long is flapping, until nothing has changed for as long.
const STEADY: TimeDelta = TimeDelta::hours(1);

/// More than any `Retry-After` or usual interval leaves between two visits.
const UNWATCHED: TimeDelta = TimeDelta::minutes(25);

#[derive(Default)]
pub(super) struct History {
    outage: Option<Finding>,
    /// When the site last went down or came back.
    changed_at: Option<DateTime<Utc>>,
    /// When a visit was last conclusive.
    seen_at: Option<DateTime<Utc>>,
    is_flapping: bool,
    /// The open warnings, each with whether the user knows of it.
    warnings: HashMap<FindingId, bool>,
    /// When each last ended.
    ended_at: HashMap<FindingId, DateTime<Utc>>,
    last_comment_at: Option<DateTime<Utc>>,
}

impl History {
    pub fn of(site: &SiteState) -> Self {
        Self {
            outage: at_level(site, Level::Critical).next().cloned(),
            seen_at: site.record.checkup.visited_at,
            warnings: at_level(site, Level::Warning).map(|it| (it.id, true)).collect(),
            last_comment_at: site.record.news.last().map(|it| it.at),
            ..Self::default()
        }
    }

    pub fn follow(&mut self, site: &SiteState, now: DateTime<Utc>) -> Vec<Change> {
        let mut changes = Vec::new();
        if site.record.checkup.is_seen() {
            changes.extend(self.follow_outage(site, now));
            self.follow_warnings(site, now, &mut changes);
        } else {
            // A site that has moved, or is no longer watched, has not come back.
            *self = Self { last_comment_at: self.last_comment_at, ..Self::default() };
        }
        let is_new = |at| Some(at) > self.last_comment_at;
        let comments: Vec<_> = site
            .record
            .news
            .iter()
            .filter(|it| it.kind == NewsKind::Comment && is_new(it.at))
            .cloned()
            .collect();
        if let Some(last) = comments.last() {
            self.last_comment_at = Some(last.at);
            changes.push(Change::Comments(comments));
        }
        changes
    }

    fn follow_outage(&mut self, site: &SiteState, now: DateTime<Utc>) -> Option<Change> {
        let outage = at_level(site, Level::Critical).next();
        let seen_at = last_seen(site);
        let was_recent = self.changed_at.is_some_and(|at| is_within_the_hour(at, seen_at));
        let down_at = self.seen_at;
        self.seen_at = seen_at.or(down_at);
        // A muted finding is followed all the same, so that muting it is not taken for a recovery.
        let heeded = |finding: &Finding| !site.site.mutes(finding.id);
        let old = std::mem::replace(&mut self.outage, outage.cloned());
        if old.is_some() != outage.is_some() {
            self.changed_at = Some(now);
        } else if self.is_flapping && !was_recent {
            self.is_flapping = false;
            return outage
                .map_or(Some(Change::Steady), |it| heeded(it).then(|| Change::Down(it.clone())));
        }
        match (old, outage) {
            _ if self.is_flapping => None,
            (None, Some(new)) if heeded(new) && was_recent => {
                self.is_flapping = true;
                Some(Change::Flapping(new.clone()))
            }
            (old, Some(new))
                if heeded(new)
                    && !old.as_ref().is_some_and(heeded)
                    && old.as_ref().is_none_or(|it| it.id != new.id) =>
            {
                Some(Change::Down(new.clone()))
            }
            (Some(old), None) if heeded(&old) => {
                // Nobody knows when it came back if the computer was asleep.
                let unwatched_from = down_at.filter(|&at| now - at > UNWATCHED);
                Some(Change::Back {
                    after: unwatched_from.unwrap_or(now) - old.since,
                    or_more: unwatched_from.is_some(),
                })
            }
            _ => None,
        }
    }

    fn follow_warnings(&mut self, site: &SiteState, now: DateTime<Utc>, changes: &mut Vec<Change>) {
        for (id, was_told) in
            self.warnings.extract_if(|&id, _| at_level(site, Level::Warning).all(|it| it.id != id))
        {
            self.ended_at.insert(id, now);
            // One that has given way to an outage is not mended, and nor is a loss that was accepted.
            if was_told
                && !site.record.checkup.lacks_page()
                && !site.site.mutes(id)
                && id != FindingId::Emptied
            {
                changes.push(Change::Mended(id));
            }
        }
        for finding in at_level(site, Level::Warning) {
            let was_told = self.warnings.entry(finding.id).or_insert(false);
            // One that is soon back is told only once it has lasted.
            let is_flapping = self
                .ended_at
                .get(&finding.id)
                .is_some_and(|&at| is_within_the_hour(at, last_seen(site)));
            if !*was_told && !is_flapping {
                *was_told = true;
                changes.extend(
                    (!site.site.mutes(finding.id)).then(|| Change::Warning(finding.clone())),
                );
            }
        }
    }
}

fn last_seen(site: &SiteState) -> Option<DateTime<Utc>> {
    site.record.checkup.visited_at.filter(|_| site.record.checkup.offline_since().is_none())
}

/// The hour is over only once a visit has shown how the site is after it.
fn is_within_the_hour(at: DateTime<Utc>, seen_at: Option<DateTime<Utc>>) -> bool {
    seen_at.is_none_or(|seen_at| (seen_at - at).abs() < STEADY)
}

fn at_level(site: &SiteState, level: Level) -> impl Iterator<Item = &Finding> {
    site.open_findings().filter(move |finding| finding.level == level)
}
