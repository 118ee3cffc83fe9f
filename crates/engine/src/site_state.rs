//! A site together with what is known of it, and the tree that grows from the two.

use checkup::Condition;
use chrono::{DateTime, Utc};
use growth::{Identity, Snapshot};
use scenes::{Posts, Subject};
use settings::{Record, Site};
use wordpress::{Failure, age_days};

use crate::remarks::shortened;

/// A site as it is listed, with what its polls have found.
#[derive(Clone, Debug, PartialEq)]
pub struct SiteState {
    pub site: Site,
    pub record: Record,
}

impl SiteState {
    /// The user's name for it, or else its own.
    pub fn title(&self) -> String {
        match &self.record.reading {
            Some(reading) if self.site.name.is_none() => reading.title(),
            // The settings may have come from another computer, without the records.
            _ => self.site.title(),
        }
    }

    /// Short, and with its address if another site has the same title.
    pub(crate) fn distinct_title(&self) -> String {
        let (title, label) = (shortened(&self.title()), self.site.address.label());
        if self.site.has_namesake && title != label { format!("{title} ({label})") } else { title }
    }

    /// The latest figures, under the identity that seeded the tree and at today's age.
    pub fn snapshot(&self, now: DateTime<Utc>) -> Snapshot {
        let mut snapshot = match &self.record.reading {
            Some(reading) => reading.snapshot.clone(),
            None => Snapshot {
                identity: Identity {
                    site_url: self.site.address.to_string(),
                    ..Identity::default()
                },
                ..Snapshot::default()
            },
        };
        if let Some(identity) = &self.site.identity {
            snapshot.identity = identity.clone();
        }
        if self.record.reading.is_some() {
            let epochs = self.record.earliest_epoch.into_iter();
            let ages = epochs.chain([snapshot.identity.install_epoch]).map(|at| age_days(at, now));
            snapshot.site_age_days = ages.fold(snapshot.site_age_days, u32::max);
        }
        self.score(&mut snapshot);
        snapshot
    }

    pub fn subject(&self, with_name: bool, now: DateTime<Utc>) -> Subject {
        let caption = match self.record.reading {
            None => Some(format!("{}: {}", self.distinct_title(), self.status(now))),
            Some(_) => with_name.then(|| self.distinct_title()),
        };
        let posts =
            Posts { byline: self.title(), list: self.record.posts.clone().unwrap_or_default() };
        let (weather, remark, fresh) = (self.weather(), self.remark(now), self.fresh_counts(now));
        let milestone = self.milestone(now);
        Subject { posts, weather, caption, remark, fresh, milestone, ..self.portrait(now) }
    }

    /// The tree alone, with no weather and no words.
    pub(crate) fn portrait(&self, now: DateTime<Utc>) -> Subject {
        let unchosen = Subject::from(self.snapshot(now));
        let land = if self.site.is_guest() { unchosen.land } else { self.site.land };
        Subject { form: self.site.form, land, ..unchosen }
    }

    /// Whether the password has been turned down. A full disk may keep that out of the settings.
    pub(crate) fn is_refused(&self) -> bool {
        let is_refusal = self.record.sign_in_failure.as_ref().is_some_and(Failure::is_refusal);
        self.site.account.as_ref().is_some_and(|account| account.refused || is_refusal)
    }

    /// A few plain words on how the site is doing.
    pub fn status(&self, now: DateTime<Utc>) -> String {
        let is_worst = self.record.failure.is_none() || self.condition() == Condition::Down;
        if let Some(finding) = self.trouble().filter(|_| is_worst) {
            return finding.id.headline().into();
        }
        match (&self.record.failure, &self.record.reading) {
            (Some(Failure::Closed), _) if self.record.awaiting_keyring => {
                "waiting for the keyring".into()
            }
            (Some(failure), _) => failure.headline().into(),
            (None, None) => "connecting…".into(),
            (None, Some(reading)) => match (now - reading.read_at).num_minutes() {
                ..1 => "updated just now".into(),
                minutes @ 1..60 => format!("updated {minutes} min ago"),
                minutes @ 60..2880 => format!("updated {} h ago", minutes / 60),
                minutes => format!("updated {} days ago", minutes / 1440),
            },
        }
    }

    /// The site's present identity, if regrowing from it would give another tree.
    pub(crate) fn other_identity(&self) -> Option<&Identity> {
        let present = &self.record.reading.as_ref()?.snapshot.identity;
        (self.site.identity.as_ref()? != present).then_some(present)
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use chrono::TimeDelta;
    use scenes::Weather;
    use serde_json::json;
    use settings::SiteId;
    use wordpress::Reading;

    use super::*;

    pub const NOW: DateTime<Utc> = DateTime::from_timestamp(1_800_000_000, 0).unwrap();

    pub fn reading(name: &str, age_days: i64) -> Reading {
        let epoch = (NOW - TimeDelta::days(age_days)).timestamp();
        let reading = json!({
            "api": {
                "address": "myblog.com", "root": "https://myblog.com/wp-json/",
                "closed": false, "index": {},
            },
            "snapshot": { "siteName": name, "installEpoch": epoch, "totalPosts": 230 },
            "sources": {}, "fromPlugin": false, "readAt": NOW, "surveyedAt": NOW,
        });
        serde_json::from_value(reading).unwrap()
    }

    fn unread() -> SiteState {
        let site = Site::new(SiteId::random(), "myblog.com".parse().unwrap());
        SiteState { site, record: Record::default() }
    }

    fn grown() -> SiteState {
        let mut tree = unread();
        let first = reading("Fern &amp;\n Oak", 1000);
        tree.site.identity = Some(first.snapshot.identity.clone());
        tree.record.succeed(first);
        tree
    }

    #[test]
    fn the_seed_stays_and_the_age_never_falls() {
        let mut tree = grown();
        let seed = tree.snapshot(NOW).identity.seed();
        for (reported_age, age) in [(1200, 1200), (5, 1200), (30_000, 1200), (-9, 1200)] {
            tree.record.succeed(reading("Renamed", reported_age));
            assert_eq!(tree.snapshot(NOW).site_age_days, age);
            assert_eq!(tree.snapshot(NOW).identity.seed(), seed);
        }
    }

    #[test]
    fn a_tree_keeps_its_leaves_and_ages_offline() {
        let mut tree = grown();
        tree.record.fail(Failure::Offline, NOW);
        let subject = tree.subject(true, NOW + TimeDelta::days(30));
        assert_eq!((subject.snapshot.total_posts, subject.snapshot.site_age_days), (230, 1030));
        assert_eq!(subject.weather, Weather::Clear);
        assert_eq!(subject.caption.unwrap(), "Fern & Oak");
    }

    #[test]
    fn rain_follows_two_server_errors_and_lasts_until_recovery() {
        let mut tree = grown();
        let error = Failure::ServerError { status: 500 };
        for (failure, weather) in [
            (error.clone(), Weather::Clear),
            (Failure::Timeout, Weather::Mist),
            (error.clone(), Weather::Clear),
            (error, Weather::Rain),
            (Failure::Firewall, Weather::Rain),
        ] {
            tree.record.fail(failure, NOW);
            assert_eq!(tree.subject(false, NOW).weather, weather);
        }
        tree.record.succeed(reading("", 1000));
        assert_eq!(tree.subject(false, NOW).weather, Weather::Clear);
    }

    #[test]
    fn a_site_never_read_is_a_sprout_that_says_why() {
        let mut tree = unread();
        tree.record.fail(Failure::Firewall, NOW);
        let subject = tree.subject(false, NOW);
        assert_eq!((subject.snapshot.site_age_days, subject.snapshot.total_posts), (0, 0));
        assert_eq!(subject.caption.unwrap(), "myblog.com: a firewall blocks this app");
    }
}
