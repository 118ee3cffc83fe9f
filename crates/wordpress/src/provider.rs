//! Who can give a site's figures.

use serde::{Deserialize, Serialize};

/// Where two give the same figure, the earlier here is believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Provider {
    Jetpack,
    Koko,
    Burst,
    Matomo,
    SiteKit,
    OpenStation,
    /// WordPress itself.
    Core,
}

/// A plugin that counts visits.
pub(crate) struct Counter {
    pub provider: Provider,
    /// By which the index shows that it is there.
    pub namespace: &'static str,
    /// Who may see its figures, to follow "needs".
    pub role: &'static str,
}

pub(crate) const COUNTERS: [Counter; 5] = [
    Counter {
        provider: Provider::Jetpack,
        namespace: "jetpack/v4/stats-app",
        role: "someone who may write posts",
    },
    Counter { provider: Provider::Koko, namespace: "koko-analytics/v1", role: "an administrator" },
    Counter { provider: Provider::Burst, namespace: "burst/v1", role: "an administrator" },
    Counter {
        provider: Provider::Matomo,
        namespace: "matomo/v1",
        role: "someone who may view Matomo",
    },
    Counter {
        provider: Provider::SiteKit,
        namespace: "google-site-kit/v1",
        role: "someone who has connected Google Analytics",
    },
];

impl Provider {
    pub fn name(self) -> &'static str {
        match self {
            Self::Jetpack => "Jetpack",
            Self::Koko => "Koko",
            Self::Burst => "Burst",
            Self::Matomo => "Matomo",
            Self::SiteKit => "Site Kit",
            Self::OpenStation => "OpenStation",
            Self::Core => "WordPress",
        }
    }
}
