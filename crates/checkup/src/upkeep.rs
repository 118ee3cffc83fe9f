//! The findings that come from a site's figures, and not from its home page.

use serde::{Deserialize, Serialize};
use wordpress::{Address, Field, Origin, Reading};

use crate::fault::Fault;
use crate::{Finding, FindingId};

/// A smaller site may well lose half of itself to a tidy-up.
const LEAST_TO_MISS: u32 = 20;

/// What a site's readings say about its upkeep.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Upkeep {
    /// The most posts and pages that it has had since the user last accepted a loss.
    fullest: u32,
    pub findings: Vec<Finding>,
}

impl Upkeep {
    pub fn take(&mut self, site: &Address, previous: Option<&Reading>, reading: &Reading) {
        if self.fullest == 0 {
            self.fullest = previous.and_then(size).unwrap_or(0);
        }
        let old = std::mem::take(&mut self.findings);
        let mut faults = Vec::new();
        match size(reading) {
            Some(left)
                if self.fullest >= LEAST_TO_MISS && left.saturating_mul(2) < self.fullest =>
            {
                faults.push(Fault::Emptied { before: self.fullest, left });
            }
            Some(size) => self.fullest = self.fullest.max(size),
            None => {
                self.findings.extend(old.iter().filter(|it| it.id == FindingId::Emptied).cloned())
            }
        }
        let failed = reading.failed_health_tests();
        faults.extend((!failed.is_empty()).then(|| Fault::SiteHealth(failed.to_vec())));
        faults.extend(reading.waiting_comments().filter(|&count| count > 0).map(Fault::Moderation));
        for fault in faults {
            let since =
                old.iter().find(|it| it.id == fault.id()).map_or(reading.read_at, |it| it.since);
            self.findings.push(fault.finding(site, since));
        }
    }

    pub fn is_emptied(&self) -> bool {
        self.findings.iter().any(|finding| finding.id == FindingId::Emptied)
    }

    /// The user has removed the posts, so the site's present size is its true one.
    pub fn accept_loss(&mut self) {
        self.fullest = 0;
        self.findings.retain(|finding| finding.id != FindingId::Emptied);
    }
}

/// `None` if the posts were never counted, since then the zero is no count.
fn size(Reading { snapshot, sources, .. }: &Reading) -> Option<u32> {
    let is_counted = |field| sources.get(&field).is_some_and(|&origin| origin != Origin::Default);
    (is_counted(Field::TotalPosts) || is_counted(Field::TotalPages))
        .then(|| snapshot.total_posts.saturating_add(snapshot.total_pages))
}
