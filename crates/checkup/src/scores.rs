//! A site's search health and performance, from its check-up.

use growth::Snapshot;

use crate::{Finding, FindingId};

/// Performance in hundredths, for a median wait of under so many milliseconds. It moves in steps, so
/// that a few milliseconds do not repaint the picture.
const SPEEDS: [(u32, u8); 7] =
    [(600, 90), (1000, 75), (1400, 60), (1800, 50), (3000, 40), (5000, 30), (u32::MAX, 20)];

/// Leaves turn below 0.7, so all three together stay above that.
const SEARCH_FLAWS: [(FindingId, f64); 3] =
    [(FindingId::NoTitle, 0.1), (FindingId::NoDescription, 0.1), (FindingId::NoSitemap, 0.05)];
const HIDDEN: f64 = 0.35;
const SLOW: f64 = 0.4;
/// What each failed Site Health test takes off, and how far they can bring a quick site down.
const FAILED_TEST: f64 = 0.15;
const WORST_BY_TESTS: f64 = 0.5;

pub(crate) fn speed(response_ms: u32) -> u8 {
    SPEEDS.iter().find(|(under, _)| response_ms < *under).map_or(20, |(_, score)| *score)
}

/// What the check-up adds to a site's figures.
pub struct Scores<'a> {
    /// Those that are not muted.
    pub findings: &'a [&'a Finding],
    /// `None` until the page has been seen.
    pub response_ms: Option<u32>,
    pub is_slowness_muted: bool,
    pub failed_tests: usize,
}

impl Scores<'_> {
    /// Sets search health and performance, unless a plugin has measured them. The caps for a hidden or
    /// a slow site apply last, over any figure.
    pub fn apply(&self, snapshot: &mut Snapshot, [has_seo_health, has_performance]: [bool; 2]) {
        let Some(response_ms) = self.response_ms else { return };
        let has = |id| self.findings.iter().any(|finding| finding.id == id);
        let round = |score: f64| (score * 100.0).round() / 100.0;
        if !has_seo_health {
            let lost: f64 =
                SEARCH_FLAWS.iter().filter(|(id, _)| has(*id)).map(|(_, cost)| cost).sum();
            snapshot.seo_health = round(1.0 - lost);
        }
        if !has_performance {
            let speed =
                f64::from(speed(if self.is_slowness_muted { 0 } else { response_ms })) / 100.0;
            let tests = if has(FindingId::SiteHealth) { self.failed_tests } else { 0 };
            snapshot.performance =
                round((speed - FAILED_TEST * tests as f64).max(WORST_BY_TESTS).min(speed));
        }
        if has(FindingId::Hidden) {
            snapshot.seo_health = snapshot.seo_health.min(HIDDEN);
        }
        if has(FindingId::Slow) {
            snapshot.performance = snapshot.performance.min(SLOW);
        }
    }
}
