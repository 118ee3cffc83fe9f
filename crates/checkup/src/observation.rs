//! What one visit has shown.

use std::net::IpAddr;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::certificate::Validity;
use crate::fault::Fault;
use crate::site_files::SiteFiles;
use crate::{FindingId, Level};

/// The outcome of one visit, which a [`crate::Checkup`] has yet to believe.
#[derive(Clone, Debug, Default)]
pub struct Observation {
    /// When the visit began.
    pub at: DateTime<Utc>,
    /// If the page could not be had, only the reason.
    pub(crate) faults: Vec<Fault>,
    /// The server says that the page is as it was.
    pub(crate) is_unchanged: bool,
    /// A hotel's or a train's network asks for a log-in, with status 511.
    pub(crate) is_from_portal: bool,
    pub(crate) wait_ms: Option<u32>,
    pub(crate) certificate: Option<Validity>,
    pub(crate) retry_after_seconds: Option<u32>,
    pub(crate) server: Option<IpAddr>,
    pub(crate) known_page: KnownPage,
    pub(crate) files: Option<SiteFiles>,
}

/// What lets the next visit ask for less.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct KnownPage {
    pub etag: Option<String>,
    pub last_modified: Option<String>,
    /// A hash of the host and title of a page that does not look like this WordPress's, but for which
    /// its API has vouched.
    pub vouched: Option<u32>,
}

impl Observation {
    pub fn findings(&self) -> Vec<FindingId> {
        self.faults.iter().map(Fault::id).collect()
    }

    /// Whether it found something critical, which takes a second visit to believe.
    pub fn has_failed(&self) -> bool {
        self.findings().iter().any(|id| id.level() == Level::Critical)
    }

    /// Whether a lost network or a captive portal would look just like this.
    pub fn may_be_the_network(&self) -> bool {
        self.is_from_portal
            || self.faults.iter().any(|fault| match fault {
                Fault::Parked | Fault::Suspended | Fault::Installer => false,
                fault => matches!(
                    fault.id(),
                    FindingId::Unreachable | FindingId::CertificateInvalid | FindingId::NotTheSite
                ),
            })
    }

    /// The wait for the first byte of a page that came, less the time to connect.
    pub fn wait_ms(&self) -> Option<u32> {
        self.wait_ms
    }
}
