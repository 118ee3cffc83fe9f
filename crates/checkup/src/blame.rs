//! Whether a failed visit is the site's trouble or this computer's, judged by the user's other sites.

use std::collections::HashMap;
use std::net::IpAddr;

use chrono::{DateTime, Utc};
use wordpress::Address;

use crate::{Checkup, Observation};

/// Whose trouble a failed visit is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blame {
    Site,
    /// Probably the site's, but nothing shows that this computer is online.
    SiteFromHere,
    Computer,
}

/// Failures that begin further apart than this did not begin together.
const TOGETHER_MINUTES: i64 = 30;

/// What the latest visits to all sites say of the network.
#[derive(Default)]
pub struct Witnesses {
    /// By [`Reach`]: when a site that far away, or farther, last answered as itself.
    answered_at: [Option<DateTime<Utc>>; 3],
    /// By address: the sites that fail as they would with no network.
    failing: HashMap<String, Failing>,
}

struct Failing {
    since: DateTime<Utc>,
    /// When its last two failed visits began, the earlier first.
    visits: [DateTime<Utc>; 2],
    host: Host,
    /// A site that was down already is no sign of a lost network.
    was_down: bool,
}

/// An answer from nearby says nothing of the way to the internet.
#[derive(Clone, Copy)]
enum Reach {
    ThisComputer,
    LocalNetwork,
    Internet,
}

/// Enough of where a site is to guess whether another shares its fate.
struct Host {
    domain: String,
    server: Option<IpAddr>,
    reach: Reach,
}

impl Host {
    fn of(address: &Address, server: Option<IpAddr>) -> Self {
        let reach = match server {
            _ if address.is_loopback() || server.is_some_and(|it| it.is_loopback()) => {
                Reach::ThisComputer
            }
            Some(IpAddr::V4(it)) if it.is_private() || it.is_link_local() => Reach::LocalNetwork,
            Some(IpAddr::V6(it)) if it.is_unique_local() || it.is_unicast_link_local() => {
                Reach::LocalNetwork
            }
            _ => Reach::Internet,
        };
        let url = address.url();
        let name = url.domain().map(|name| name.trim_start_matches("www."));
        Self { domain: name.or(url.host_str()).unwrap_or_default().into(), server, reach }
    }

    fn is_related_to(&self, other: &Self) -> bool {
        let is_below =
            |one: &Self, other: &Self| one.domain.ends_with(&format!(".{}", other.domain));
        self.domain == other.domain
            || is_below(self, other)
            || is_below(other, self)
            || (self.server.is_some() && self.server == other.server)
    }
}

impl Witnesses {
    /// Whether two sites would go down together, given the servers that last answered for them.
    pub fn are_related(one: (&Address, Option<IpAddr>), other: (&Address, Option<IpAddr>)) -> bool {
        Host::of(one.0, one.1).is_related_to(&Host::of(other.0, other.1))
    }

    /// Notes a visit as of its start, since a slow answer may have left before the network went.
    pub fn note(&mut self, site: &Address, before: &Checkup, seen: &Observation) {
        let (host, at) = (Host::of(site, seen.server.or(before.server)), seen.at);
        let earlier = self.failing.remove(&site.key());
        if seen.may_be_the_network() {
            let (since, previous) = earlier.map_or((at, at), |it| (it.since, it.visits[1]));
            // Whoever answers in its place is not its server.
            let (host, was_down) = (Host::of(site, before.server), before.lacks_page());
            self.failing
                .insert(site.key(), Failing { since, visits: [previous, at], host, was_down });
        } else {
            self.answered_at[..=host.reach as usize]
                .iter_mut()
                .for_each(|it| *it = Some(at).max(*it));
        }
    }

    /// For a site whose failure has been noted.
    pub fn blame(&self, site: &Address) -> Blame {
        // Only failures that no answer has come between can be the network's.
        let is_unanswered =
            |it: &&Failing| self.answered_at[it.host.reach as usize] < Some(it.visits[0]);
        let Some(own) = self.failing.get(&site.key()).filter(is_unanswered) else {
            return Blame::Site;
        };
        let agrees = |other: &Failing| {
            let is_recent = (other.since - own.since).abs().num_minutes() < TOGETHER_MINUTES;
            is_recent && !other.was_down && !other.host.is_related_to(&own.host)
        };
        if self.failing.values().filter(is_unanswered).any(agrees) {
            Blame::Computer
        } else {
            Blame::SiteFromHere
        }
    }
}
