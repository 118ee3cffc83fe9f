//! How long the supervisor sleeps when nothing tells it to look.

use std::time::Duration;

use desktop::Survey;

/// Between two rounds while something is about to be shown, and at least while windows are moved about.
pub(super) const QUICK: Duration = Duration::from_millis(50);
/// The toolkit and the window manager may still be catching up with the event that caused a round.
const FOLLOW_UP: Duration = Duration::from_millis(125);
/// Some changes come with no event, such as a window that is maximised in place on Windows.
const UNANNOUNCED: Duration = Duration::from_secs(1);
/// A page is asked for signs of life, and few X servers tell when the display goes off.
const MOVING: Duration = Duration::from_secs(2);
const DARK: Duration = Duration::from_secs(10);
const RESTING: Duration = Duration::from_secs(30);
/// How soon a failure is tried again, at the most.
const UNSETTLED: Duration = Duration::from_millis(500);

/// What a round has left going on. The first is the most pressing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Activity {
    /// A picture may come at any moment.
    Expecting,
    /// Something has failed, or is buried.
    Unsettled,
    Moving,
    Resting,
}

/// The wait doubles for as long as nothing is announced.
#[derive(Default)]
pub(super) struct Pace(Duration);

impl Pace {
    pub fn next_wait(&mut self, activity: Activity, survey: &Survey) -> Duration {
        let longest = match activity {
            Activity::Expecting => QUICK,
            Activity::Unsettled => UNSETTLED,
            Activity::Moving if !survey.is_announced => UNANNOUNCED,
            Activity::Resting if !survey.is_announced => 2 * UNANNOUNCED,
            Activity::Moving => MOVING,
            Activity::Resting if survey.signals.display_off => DARK,
            Activity::Resting => RESTING,
        };
        self.0 = (2 * self.0).max(FOLLOW_UP).min(longest);
        self.0
    }

    pub fn hurry(&mut self) {
        self.0 = Duration::ZERO;
    }
}

#[test]
fn a_quiet_desktop_is_looked_at_ever_more_rarely_and_a_silent_one_never_too_rarely() {
    let rounds_in_an_hour = |is_announced| {
        let (mut pace, survey) = (Pace::default(), Survey { is_announced, ..Survey::default() });
        let waits = std::iter::repeat_with(|| pace.next_wait(Activity::Resting, &survey));
        let times = waits.scan(Duration::ZERO, |time, wait| {
            *time += wait;
            Some(*time)
        });
        times.take_while(|time| time.as_secs() < 3600).count()
    };
    assert!((120..130).contains(&rounds_in_an_hour(true)));
    assert!(rounds_in_an_hour(false) >= 1800);
}
