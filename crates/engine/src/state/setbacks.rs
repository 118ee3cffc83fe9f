//! What has failed on a monitor, and when it is worth another try. A driver's update or a busy
//! login must not cost the animation for the rest of the run.

use std::collections::HashMap;

use chrono::{DateTime, TimeDelta, Utc};

/// Each wait is this many times the one before, so that a lasting fault is soon left alone.
const GROWTH: i32 = 6;
const MAX_GROWTHS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Failed {
    Gpu,
    Webgl,
    Page,
    Window,
    Backdrop,
}

impl Failed {
    fn first_wait(self) -> TimeDelta {
        // Chromium withholds WebGL for two minutes after its context has been lost twice.
        TimeDelta::minutes(if self == Self::Gpu { 10 } else { 3 })
    }
}

#[derive(Debug, Default)]
struct Setback {
    /// `None` once it is over.
    until: Option<DateTime<Utc>>,
    earlier: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Setbacks(HashMap<(String, Failed), Setback>);

impl Setbacks {
    pub fn add(&mut self, monitor: &str, failed: Failed, now: DateTime<Utc>) {
        let setback = self.0.entry((monitor.to_owned(), failed)).or_default();
        if setback.until.is_none() {
            let wait = failed.first_wait() * GROWTH.pow(setback.earlier.min(MAX_GROWTHS));
            *setback = Setback { until: Some(now + wait), earlier: setback.earlier + 1 };
        }
    }

    pub fn has(&self, monitor: &str, failed: Failed) -> bool {
        self.0.get(&(monitor.to_owned(), failed)).is_some_and(|it| it.until.is_some())
    }

    pub fn has_ever_had(&self, monitor: &str) -> bool {
        self.0.keys().any(|(name, _)| name == monitor)
    }

    /// Says whether any has ended.
    pub fn expire(&mut self, now: DateTime<Utc>) -> bool {
        self.0.values_mut().filter_map(|it| it.until.take_if(|until| *until <= now)).count() > 0
    }

    /// Ends all that a waking, an unlocking or a new shell may have cured. None of those brings a GPU.
    pub fn start_afresh(&mut self) {
        self.0.retain(|(_, failed), _| *failed == Failed::Gpu);
    }
}

#[test]
fn a_setback_is_one_monitors_and_ends_ever_later() {
    let (mut setbacks, mut now) = (Setbacks::default(), DateTime::UNIX_EPOCH);
    for minutes in [3, 18, 108] {
        setbacks.add("left", Failed::Webgl, now);
        setbacks.add("left", Failed::Webgl, now);
        now += TimeDelta::minutes(minutes);
        assert!(!setbacks.expire(now - TimeDelta::seconds(1)));
        assert!(setbacks.has("left", Failed::Webgl) && !setbacks.has("right", Failed::Webgl));
        assert!(setbacks.expire(now) && !setbacks.has("left", Failed::Webgl));
    }
    [Failed::Gpu, Failed::Page].into_iter().for_each(|it| setbacks.add("left", it, now));
    setbacks.start_afresh();
    assert!(setbacks.has("left", Failed::Gpu) && !setbacks.has("left", Failed::Page));
}
