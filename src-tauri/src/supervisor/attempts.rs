//! When and how to try again after a failure, and when to give up.

use std::time::{Duration, Instant};

use underlay::Way;

use super::error::WindowError;

/// The wait after a failure doubles up to this. One that comes later counts as a first again.
const MAX_WAIT: Duration = Duration::from_secs(60);
const FIRST_WAIT: Duration = Duration::from_millis(400);
/// The desktop may just be late at login, so it takes this many failures to give up.
const MAX_FAILURES: u32 = 4;

#[derive(Default)]
pub(super) struct Attempts {
    pub way: Way,
    failures: u32,
    next_try: Option<Instant>,
}

impl Attempts {
    pub fn is_due(&self) -> bool {
        self.next_try.is_none_or(|next| next <= Instant::now())
    }

    /// Whether another try is still to come.
    pub fn is_waiting(&self) -> bool {
        !self.is_due()
    }

    /// Says whether it is time to give up.
    pub fn fail(&mut self, error: &WindowError, now: Instant) -> bool {
        let is_recent = self.next_try.is_some_and(|next| now <= next + MAX_WAIT);
        self.failures = error.weight() + if is_recent { self.failures } else { 0 };
        self.next_try = Some(now + (FIRST_WAIT * (1 << self.failures.min(8))).min(MAX_WAIT));
        if error.is_about_place() {
            self.way = if self.way == Way::First { Way::Second } else { Way::First };
        }
        self.failures >= MAX_FAILURES
    }
}

#[test]
fn the_other_way_is_tried_before_giving_up_and_rare_failures_never_add_up() {
    let (mut attempts, now) = (Attempts::default(), Instant::now());
    assert!(!attempts.fail(&WindowError::Buried, now));
    assert_eq!(attempts.way, Way::Second);
    assert!(attempts.fail(&WindowError::Buried, now));

    let mut attempts = Attempts::default();
    assert!((0..9).all(|hour| !attempts.fail(&WindowError::Ended, now + 60 * MAX_WAIT * hour)));
    assert_eq!(attempts.way, Way::First);
}
