//! When each site is next polled. It follows from the site's record alone, so it holds across
//! restarts and between the app and the command line.

use chrono::{DateTime, TimeDelta, Utc};
use settings::Record;
use wordpress::Failure;

const MIN_INTERVAL_SECONDS: i64 = 5;
const OFF_SCREEN_SECONDS: i64 = 6 * 3600;
const FIRST_RETRY_SECONDS: i64 = 60;
const MAX_RETRY_SECONDS: i64 = 3600;
/// A wait is lengthened by up to this share, so that sites drift apart.
const JITTER: f64 = 0.2;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Attention {
    OnScreen {
        poll_seconds: u32,
    },
    /// Its failures are not tried again early, since visits watch those.
    InGrove {
        poll_seconds: u32,
    },
    OffScreen,
}

/// It is `now` or earlier if the site is due.
pub(crate) fn due_at(record: &Record, attention: Attention, now: DateTime<Utc>) -> DateTime<Utc> {
    match record.checked_at {
        // A check in the future means that the clock was set back.
        Some(checked_at) if checked_at <= now => {
            let usual = checked_at + wait(record, attention);
            record.asked_to_wait_until(now).map_or(usual, |until| until.max(usual))
        }
        _ => now,
    }
}

fn wait(record: &Record, attention: Attention) -> TimeDelta {
    let seconds = match attention {
        Attention::OffScreen if record.failure == Some(Failure::Offline) => MAX_RETRY_SECONDS,
        Attention::OffScreen => OFF_SCREEN_SECONDS,
        Attention::InGrove { poll_seconds } => i64::from(poll_seconds).min(OFF_SCREEN_SECONDS),
        Attention::OnScreen { poll_seconds } => {
            let interval = i64::from(poll_seconds).max(MIN_INTERVAL_SECONDS);
            match record.failures_in_a_row {
                0 => interval,
                failures => (interval.min(FIRST_RETRY_SECONDS) << (failures - 1).min(16))
                    .min(MAX_RETRY_SECONDS),
            }
        }
    };
    let seed = record.checked_at.unwrap_or_default().timestamp_micros();
    let stretch = 1.0 + JITTER * fastrand::Rng::with_seed(seed.cast_unsigned()).f64();
    TimeDelta::milliseconds((seconds as f64 * 1000.0 * stretch) as i64)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::site_state::tests::{NOW, reading};

    const ON_SCREEN: Attention = Attention::OnScreen { poll_seconds: 180 };

    fn is_due(record: &Record, attention: Attention, now: DateTime<Utc>) -> bool {
        due_at(record, attention, now) <= now
    }

    fn seconds_until_due(record: &Record, attention: Attention) -> i64 {
        let from = record.checked_at.unwrap();
        (0..).find(|&s| is_due(record, attention, from + TimeDelta::seconds(s))).unwrap()
    }

    fn healthy() -> Record {
        let mut record = Record::default();
        record.succeed(reading("", 10));
        record
    }

    #[test]
    fn the_site_on_screen_waits_minutes_and_the_others_hours() {
        assert!((180..=216).contains(&seconds_until_due(&healthy(), ON_SCREEN)));
        assert!(seconds_until_due(&healthy(), Attention::OffScreen) >= 6 * 3600);
    }

    #[test]
    fn failures_double_the_wait_up_to_an_hour() {
        let mut record = healthy();
        for least in [60, 120, 240, 480, 960, 1920, 3600, 3600] {
            record.fail(Failure::RateLimited { retry_after_seconds: None }, NOW);
            let wait = seconds_until_due(&record, ON_SCREEN);
            assert!((least..=least * 6 / 5).contains(&wait), "{wait} for {least}");
        }
        record.fail(Failure::Offline, NOW);
        assert!(seconds_until_due(&record, ON_SCREEN) <= 72);
    }

    #[test]
    fn sites_checked_together_drift_apart() {
        let wait_of = |site| {
            let checked_at = Some(NOW + TimeDelta::milliseconds(site));
            wait(&Record { checked_at, ..healthy() }, Attention::OffScreen).num_minutes()
        };
        assert!((0..200).map(wait_of).collect::<HashSet<_>>().len() > 50);
    }

    #[test]
    fn a_clock_that_was_set_back_does_not_stall_polling() {
        assert!(is_due(&healthy(), ON_SCREEN, NOW - TimeDelta::days(1)));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn retry_after_is_always_obeyed(asked in 1..86_400u32, poll_seconds: u32, failures: u32) {
            let mut record = Record { failures_in_a_row: failures, ..healthy() };
            record.fail(Failure::Maintenance { retry_after_seconds: asked }, NOW);
            let too_soon = NOW + TimeDelta::seconds(i64::from(asked) - 1);
            let on_screen = Attention::OnScreen { poll_seconds };
            prop_assert!(!is_due(&record, on_screen, too_soon));
            prop_assert!(is_due(&record, on_screen, too_soon + TimeDelta::hours(2)));
        }
    }
}
