//! What is known of this computer's connection, which decides whose trouble a failed visit is.

use std::sync::Arc;

use checkup::{Blame, Observation, Witnesses};
use chrono::{DateTime, TimeDelta, Utc};
use desktop::Network;
use parking_lot::Mutex;
use tokio::task::spawn_blocking;
use wordpress::Address;

use crate::SiteState;

/// Wi-Fi and name servers need about this long after a sleep.
const WAKING: TimeDelta = TimeDelta::seconds(30);
/// How long the system's word on the connection holds while nothing fails.
const NETWORK_LIFE: TimeDelta = TimeDelta::minutes(1);

pub(crate) struct Surroundings {
    ask_system: Arc<dyn Fn() -> Network + Send + Sync>,
    known: Mutex<Known>,
}

#[derive(Default)]
struct Known {
    witnesses: Witnesses,
    woke_at: Option<DateTime<Utc>>,
    network: Network,
    asked_at: DateTime<Utc>,
}

impl Surroundings {
    pub fn new(ask_system: impl Fn() -> Network + Send + Sync + 'static) -> Self {
        Self { ask_system: Arc::new(ask_system), known: Mutex::default() }
    }

    pub fn note_waking(&self, now: DateTime<Utc>) {
        *self.known.lock() = Known { woke_at: Some(now), ..Known::default() };
    }

    pub fn is_metered(&self) -> bool {
        self.known.lock().network.is_metered
    }

    /// Takes a visit as evidence.
    pub(super) async fn note(&self, SiteState { site, record }: &SiteState, seen: &Observation) {
        let is_stale = (seen.at - self.known.lock().asked_at).abs() >= NETWORK_LIFE;
        if is_stale || seen.may_be_the_network() {
            let ask = Arc::clone(&self.ask_system);
            let network = spawn_blocking(move || ask()).await.unwrap_or_default();
            let mut known = self.known.lock();
            (known.network, known.asked_at) = (network, seen.at);
        }
        self.known.lock().witnesses.note(&site.address, &record.checkup, seen);
    }

    /// For a visit that has been noted.
    pub(super) fn blame(&self, site: &Address, seen: &Observation) -> Blame {
        if !seen.may_be_the_network() {
            return Blame::Site;
        }
        let has_no_link = has_no_link_to(site);
        let known = self.known.lock();
        let is_waking = known.woke_at.is_some_and(|woke_at| seen.at < woke_at + WAKING);
        match known.witnesses.blame(site) {
            _ if is_waking || has_no_link => Blame::Computer,
            // Another site's answer outweighs the system's word, which a VPN can falsify.
            Blame::SiteFromHere if known.network.lacks_internet => Blame::Computer,
            blame => blame,
        }
    }
}

/// Whether this computer is on no network at all, and the site is not on this computer.
pub(super) fn has_no_link_to(site: &Address) -> bool {
    let is_online = |interface: &if_addrs::Interface| {
        interface.is_oper_up() && !interface.is_loopback() && !interface.is_link_local()
    };
    !site.is_loopback() && if_addrs::get_if_addrs().is_ok_and(|all| !all.iter().any(is_online))
}
