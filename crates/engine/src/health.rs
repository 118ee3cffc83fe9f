//! How a site is, all told: its findings less the muted ones, and what they do to its picture.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use checkup::{Condition, Finding, FindingId, Scores};
use growth::Snapshot;
use scenes::Weather;
use wordpress::{Failure, Field, Origin};

use crate::SiteState;

const SCORED: [Field; 2] = [Field::SeoHealth, Field::Performance];

impl SiteState {
    /// What is wrong now and not muted, worst first.
    pub fn findings(&self) -> Vec<&Finding> {
        let all = self.record.checkup.findings().chain(&self.record.upkeep.findings);
        let mut findings: Vec<_> = all.filter(|it| !self.site.mutes(it.id)).collect();
        findings.sort_by_key(|finding| (Reverse(finding.level), finding.id));
        findings
    }

    pub fn condition(&self) -> Condition {
        self.record.checkup.condition(self.findings().into_iter())
    }

    /// Lowest for the site that needs attention most.
    pub(crate) fn urgency(&self) -> u8 {
        match self.condition() {
            Condition::Down => 0,
            Condition::Ailing => 1,
            Condition::Unknown => 2,
            Condition::Well => 3,
        }
    }

    /// The finding that keeps the site from being well, if one does.
    pub(crate) fn trouble(&self) -> Option<&Finding> {
        let mut findings = self.findings().into_iter();
        match self.condition() {
            Condition::Well => None,
            Condition::Down | Condition::Ailing => findings.next(),
            Condition::Unknown => findings.find(|finding| finding.id == FindingId::Blocked),
        }
    }

    /// Those that have begun and not ended, muted or not, and whether or not they can be checked now.
    pub(crate) fn open_findings(&self) -> impl Iterator<Item = &Finding> {
        self.record.checkup.open_findings().iter().chain(&self.record.upkeep.findings)
    }

    /// Where each figure of [`Self::snapshot`] comes from.
    pub fn sources(&self) -> BTreeMap<Field, Origin> {
        let mut sources =
            self.record.reading.as_ref().map(|it| it.sources.clone()).unwrap_or_default();
        if self.response_ms().is_some() {
            sources.extend(SCORED.map(|field| (field, Origin::Measured)));
        }
        sources
    }

    pub(crate) fn score(&self, snapshot: &mut Snapshot) {
        let reading = self.record.reading.as_ref();
        let is_measured =
            |field| reading.is_some_and(|it| it.sources.get(&field) == Some(&Origin::Measured));
        let scores = Scores {
            findings: &self
                .open_findings()
                .filter(|it| !self.site.mutes(it.id))
                .collect::<Vec<_>>(),
            response_ms: self.response_ms(),
            is_slowness_muted: self.site.mutes(FindingId::Slow),
            failed_tests: reading.map_or(0, |it| it.failed_health_tests().len()),
        };
        scores.apply(snapshot, SCORED.map(is_measured));
    }

    /// Polls decide only for a site that no visit has seen.
    pub(crate) fn weather(&self) -> Weather {
        let record = &self.record;
        match (self.condition(), self.trouble().map(|finding| finding.id)) {
            (Condition::Down, Some(FindingId::Unreachable)) => Weather::Mist,
            (Condition::Down, _) => Weather::Rain,
            _ if record.checkup.is_seen() || record.checkup.offline_since().is_some() => {
                Weather::Clear
            }
            _ if record.broken => Weather::Rain,
            _ if record.failure.as_ref().is_some_and(Failure::is_silence) => Weather::Mist,
            _ => Weather::Clear,
        }
    }

    fn response_ms(&self) -> Option<u32> {
        self.record.checkup.last_response_ms()
    }
}
