//! How long a certificate lasts.

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Validity {
    pub from: DateTime<Utc>,
    pub until: DateTime<Utc>,
}

impl Validity {
    pub fn of(der: &[u8]) -> Option<Self> {
        let (_, certificate) = x509_parser::parse_x509_certificate(der).ok()?;
        let validity = certificate.validity();
        let [from, until] = [validity.not_before, validity.not_after]
            .map(|it| DateTime::from_timestamp(it.timestamp(), 0));
        Some(Self { from: from?, until: until? })
    }

    /// Some certificates live only six days, so the days that are left do not tell alone.
    pub fn is_expiring(self, now: DateTime<Utc>) -> bool {
        self.until - now < TimeDelta::days(14).min((self.until - self.from) / 6)
    }
}

#[test]
fn a_certificate_is_expiring_when_both_few_days_and_little_of_its_life_are_left() {
    let is_expiring = |life_days, hours_left| {
        let (from, until) =
            (DateTime::UNIX_EPOCH, DateTime::UNIX_EPOCH + TimeDelta::days(life_days));
        Validity { from, until }.is_expiring(until - TimeDelta::hours(hours_left))
    };
    assert!(is_expiring(90, 13 * 24) && !is_expiring(90, 15 * 24) && !is_expiring(365, 20 * 24));
    assert!(is_expiring(6, 23) && !is_expiring(6, 25));
}
