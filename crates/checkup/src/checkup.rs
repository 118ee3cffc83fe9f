//! What is believed of one site, visit after visit.

use std::cmp::Reverse;
use std::net::IpAddr;

use chrono::{DateTime, NaiveDate, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use wordpress::Address;

use crate::certificate::Validity;
use crate::fault::Fault;
use crate::observation::KnownPage;
use crate::site_files::SiteFiles;
use crate::{Blame, Condition, Finding, FindingId, Level, Observation};

/// A median wait for the first byte of more than this is slow.
pub(crate) const SLOW_MS: u32 = 1800;
const SAMPLES: usize = 3;
/// Maintenance that lasts this long is an outage.
const LONG_MAINTENANCE: TimeDelta = TimeDelta::minutes(30);
/// How soon a failed or slow visit is repeated.
const SECOND_LOOK: TimeDelta = TimeDelta::seconds(30);
/// A failure that has not been confirmed within this long has to begin again.
const DOUBT: TimeDelta = TimeDelta::minutes(20);
/// The longest that a site can put a visit off.
pub const MAX_RETRY_AFTER: TimeDelta = TimeDelta::minutes(15);

/// The memory of a site's visits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Checkup {
    pub visited_at: Option<DateTime<Utc>>,
    /// Goes up with each change, and so tells the later of two copies whatever the clock does.
    revision: u64,
    /// Worst first. They are kept, but not told, while the site cannot be seen.
    findings: Vec<Finding>,
    /// When a visit first failed, until a second confirms or clears it.
    failed_at: Option<DateTime<Utc>>,
    /// Since when this computer has been unable to tell.
    offline_since: Option<DateTime<Utc>>,
    is_seen: bool,
    /// Oldest first.
    waits_ms: Vec<u32>,
    /// Their median as it was when the page last came.
    last_response_ms: Option<u32>,
    certificate: Option<Validity>,
    /// When the site's `Retry-After` ends, as far as it is heeded.
    put_off_until: Option<DateTime<Utc>>,
    /// The server that last gave the page.
    pub server: Option<IpAddr>,
    pub(crate) known_page: KnownPage,
    pub(crate) files: Option<SiteFiles>,
    /// The day so far.
    pub tally: Option<Tally>,
}

/// How one day, in UTC, has gone. Time when nobody was watching is neither up nor down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Tally {
    pub day: NaiveDate,
    pub up_seconds: u32,
    pub down_seconds: u32,
    /// Those that got the page.
    pub visits: u32,
    /// Their waits, added up.
    pub waited_ms: u64,
}

impl Checkup {
    /// Takes in a visit. `was_watched` says whether the app has been awake and watching since the last.
    pub fn take(&mut self, site: &Address, seen: &Observation, blame: Blame, was_watched: bool) {
        let is_offline = seen.is_from_portal || (seen.has_failed() && blame == Blame::Computer);
        self.count(seen, was_watched && !is_offline);
        self.visited_at = Some(seen.at);
        self.revision = self.revision.saturating_add(1);
        let asked = seen.retry_after_seconds.map(|seconds| TimeDelta::seconds(seconds.into()));
        self.put_off_until = asked.map(|asked| seen.at + asked.min(MAX_RETRY_AFTER));
        if is_offline {
            self.offline_since = self.offline_since.or(Some(seen.at));
            self.failed_at = None;
            return;
        }
        self.certificate = seen.certificate.or(self.certificate);
        match seen.faults.first().filter(|_| seen.wait_ms.is_none()) {
            Some(Fault::Silent) if blame == Blame::SiteFromHere => {
                self.lose_page(site, &Fault::SilentFromHere, seen.at)
            }
            Some(Fault::NameGone) if blame == Blame::SiteFromHere => {
                self.lose_page(site, &Fault::NameGoneFromHere, seen.at)
            }
            Some(fault) => self.lose_page(site, fault, seen.at),
            None => self.get_page(site, seen),
        }
        self.findings.sort_by_key(|finding| (Reverse(finding.level), finding.id));
    }

    /// For a check that must judge by its own visits alone, and read everything afresh.
    pub fn start_afresh(&mut self) {
        self.waits_ms.clear();
        self.failed_at = None;
        self.files = self.files.map(|files| SiteFiles { read_at: DateTime::UNIX_EPOCH, ..files });
    }

    /// For a site that has another address now, or is no longer watched. Its day so far still counts.
    pub fn forget(&mut self) {
        *self = Self {
            revision: self.revision.saturating_add(1),
            tally: self.tally,
            ..Self::default()
        };
    }

    pub fn is_later_than(&self, other: &Self) -> bool {
        self.revision > other.revision
    }

    /// Whether any visit has been conclusive.
    pub fn is_seen(&self) -> bool {
        self.is_seen
    }

    /// Whether readers are believed not to get the page, as in an outage or during maintenance.
    pub fn lacks_page(&self) -> bool {
        self.outage().is_some() || self.has(FindingId::Maintenance)
    }

    /// What is wrong now, worst first, muted or not.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        let is_blocked = self.blocked().is_some();
        let is_told = move |it: &&Finding| {
            self.offline_since.is_none() && (!is_blocked || it.id == FindingId::Blocked)
        };
        self.findings.iter().filter(is_told)
    }

    /// The same, with those that cannot be checked just now. A finding ends only when it leaves these.
    pub fn open_findings(&self) -> &[Finding] {
        &self.findings
    }

    /// How the site is, given all of its findings that are not muted.
    pub fn condition<'a>(&self, findings: impl Iterator<Item = &'a Finding>) -> Condition {
        // Muting cannot make a site well that nobody has seen to be.
        let is_blocked = self.blocked().is_some();
        let worst = findings.map(|finding| finding.level).max().unwrap_or(Level::Note);
        match worst {
            _ if !self.is_seen || self.offline_since.is_some() || is_blocked => Condition::Unknown,
            Level::Critical => Condition::Down,
            Level::Warning => Condition::Ailing,
            Level::Note => Condition::Well,
        }
    }

    /// Since when this computer has been unable to tell.
    pub fn offline_since(&self) -> Option<DateTime<Utc>> {
        self.offline_since
    }

    /// The median wait for the first byte. Of two, it is the quicker: one slow visit proves nothing.
    pub fn response_ms(&self) -> Option<u32> {
        let mut waits = self.waits_ms.clone();
        waits.sort_unstable();
        waits.get(waits.len().checked_sub(1)? / 2).copied()
    }

    /// The same, but it outlasts an outage.
    pub fn last_response_ms(&self) -> Option<u32> {
        self.last_response_ms
    }

    pub fn certificate_expires(&self) -> Option<DateTime<Utc>> {
        self.certificate.map(|validity| validity.until)
    }

    /// Whether the last visit failed or was slow, and another must confirm it.
    pub fn wants_second_look(&self) -> bool {
        let is_unconfirmed_slow =
            self.waits_ms.last() > Some(&SLOW_MS) && !self.has(FindingId::Slow);
        self.failed_at.is_some() || is_unconfirmed_slow
    }

    /// Whether the last visit failed, and is not yet believed.
    pub fn has_failed_once(&self) -> bool {
        self.failed_at.is_some()
    }

    /// When the next visit is due, if they are `interval` apart.
    pub fn due_at(&self, interval: TimeDelta, now: DateTime<Utc>) -> DateTime<Utc> {
        // A visit in the future means that the clock was set back.
        let Some(last) = self.visited_at.filter(|&last| last <= now) else { return now };
        let is_in_doubt =
            self.wants_second_look() || self.offline_since.is_some_and(|it| last - it < DOUBT);
        let usual = last + if is_in_doubt { interval.min(SECOND_LOOK) } else { interval };
        self.put_off_until(now).map_or(usual, |until| until.max(usual))
    }

    /// When the site's request to be left alone ends, if it is still running.
    pub fn put_off_until(&self, now: DateTime<Utc>) -> Option<DateTime<Utc>> {
        self.put_off_until.filter(|&until| now < until && until <= now + MAX_RETRY_AFTER)
    }

    /// Whether the two would tell the user the same, so that nothing needs to be shown anew.
    pub fn tells_the_same_as(&self, other: &Self) -> bool {
        let gist = |it: &Self| {
            let speed = it.last_response_ms.map(crate::scores::speed);
            (it.findings.clone(), it.offline_since, it.is_seen, speed)
        };
        gist(self) == gist(other)
    }

    pub(crate) fn has(&self, id: FindingId) -> bool {
        self.findings.iter().any(|finding| finding.id == id)
    }

    fn blocked(&self) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.id == FindingId::Blocked)
    }

    fn outage(&self) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.level == Level::Critical)
    }

    fn count(&mut self, seen: &Observation, was_watched: bool) {
        let day = seen.at.date_naive();
        let was_known = self.is_seen && self.offline_since.is_none() && self.blocked().is_none();
        let since = self.visited_at.filter(|_| was_watched && was_known);
        let seconds = since
            .and_then(|since| u32::try_from((seen.at - since).num_seconds()).ok())
            .unwrap_or(0);
        let was_down = self.outage().is_some() || (self.failed_at.is_some() && seen.has_failed());
        let mut tally =
            self.tally.filter(|it| it.day == day).unwrap_or(Tally { day, ..Tally::default() });
        let spent = if was_down { &mut tally.down_seconds } else { &mut tally.up_seconds };
        *spent = spent.saturating_add(seconds);
        if let Some(wait_ms) = seen.wait_ms {
            tally.visits = tally.visits.saturating_add(1);
            tally.waited_ms = tally.waited_ms.saturating_add(wait_ms.into());
        }
        self.tally = Some(tally);
    }

    /// What the page last showed stands, since it cannot be judged again.
    fn lose_page(&mut self, site: &Address, fault: &Fault, at: DateTime<Utc>) {
        let id = fault.id();
        let same = self.findings.iter().find(|finding| finding.id == id);
        let mut since =
            same.or(self.outage().filter(|_| id != FindingId::Blocked)).map(|it| it.since);
        if since.is_none() && id.level() == Level::Critical {
            since = self.failed_at.filter(|&first| (first..first + DOUBT).contains(&at));
            if since.is_none() {
                self.failed_at = Some(at);
                return;
            }
        }
        let mut finding = fault.finding(site, since.unwrap_or(at));
        if id == FindingId::Maintenance
            && (at - finding.since >= LONG_MAINTENANCE || self.outage().is_some())
        {
            finding.level = Level::Critical;
        }
        let is_replaced = |old: &Finding| match id {
            FindingId::Blocked => old.id == id,
            _ => {
                old.level == Level::Critical
                    || matches!(
                        old.id,
                        FindingId::Blocked | FindingId::Maintenance | FindingId::Slow
                    )
            }
        };
        self.findings.retain(|old| !is_replaced(old));
        self.findings.push(finding);
        self.conclude();
        self.waits_ms.clear();
        // A 304 would say nothing of what is there now.
        self.known_page = KnownPage { vouched: self.known_page.vouched, ..KnownPage::default() };
    }

    fn get_page(&mut self, site: &Address, seen: &Observation) {
        let wait_ms = seen.wait_ms.unwrap_or(0);
        let was_slow = self.has(FindingId::Slow);
        // The first good visit ends any finding, so it is not outvoted by the slow ones before it.
        if was_slow && wait_ms <= SLOW_MS {
            self.waits_ms.clear();
        }
        self.waits_ms.push(wait_ms);
        self.waits_ms.drain(..self.waits_ms.len().saturating_sub(SAMPLES));
        self.last_response_ms = self.response_ms();
        let lacked_robots_ban = !self.files.is_some_and(|files| files.bars_search_engines);
        self.files = seen.files.or(self.files);
        self.server = seen.server;
        self.certificate = seen.certificate;

        let mut faults = seen.faults.clone();
        let slow =
            self.response_ms().filter(|&ms| ms > SLOW_MS && (self.waits_ms.len() > 1 || was_slow));
        faults.extend(slow.map(Fault::Slow));
        faults.extend(
            self.certificate
                .filter(|it| it.is_expiring(seen.at))
                .map(|it| Fault::CertificateExpiring(it.until)),
        );
        faults.extend(
            self.files.filter(|it| it.bars_search_engines).map(|_| Fault::HiddenByRobotsFile),
        );
        let is_of_page = |id| {
            use FindingId::{Hidden, MixedContent, NoDescription, NoTitle, PhpErrors};
            matches!(id, PhpErrors | MixedContent | NoTitle | NoDescription)
                || (id == Hidden && lacked_robots_ban)
        };
        let old = std::mem::take(&mut self.findings);
        self.findings
            .extend(old.iter().filter(|it| seen.is_unchanged && is_of_page(it.id)).cloned());
        // WordPress withdraws its sitemap while it is hidden, which is the one thing to mend.
        let is_hidden =
            self.has(FindingId::Hidden) || faults.iter().any(|it| it.id() == FindingId::Hidden);
        faults.extend(
            self.files.filter(|it| it.lacks_sitemap && !is_hidden).map(|_| Fault::NoSitemap),
        );
        for fault in faults {
            if !self.has(fault.id()) {
                let since =
                    old.iter().find(|it| it.id == fault.id()).map_or(seen.at, |it| it.since);
                self.findings.push(fault.finding(site, since));
            }
        }
        if !is_hidden && old.iter().any(|it| it.id == FindingId::Hidden) && seen.files.is_none() {
            self.files = None;
            self.findings.retain(|it| it.id != FindingId::NoSitemap);
        }
        if !seen.is_unchanged {
            self.known_page = seen.known_page.clone();
        }
        self.conclude();
    }

    fn conclude(&mut self) {
        self.failed_at = None;
        self.offline_since = None;
        self.is_seen = true;
    }
}
