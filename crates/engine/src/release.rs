//! When a paused wallpaper lets go of its webview and its scene, and when it takes them up again.

use std::collections::HashMap;

use chrono::{DateTime, TimeDelta, Utc};

use crate::state::State;

const MIN_SECONDS: u32 = 5;
/// A glimpse of the desktop between two windows is not worth starting a webview for.
const GLIMPSE: TimeDelta = TimeDelta::milliseconds(600);

#[derive(Default)]
pub(crate) struct Releases {
    /// For each monitor on its way to being released, or back: since when, and how long that takes.
    turning: HashMap<String, (DateTime<Utc>, TimeDelta)>,
}

impl Releases {
    /// Says whether any monitor has been released or taken up again.
    pub fn follow(&mut self, state: &mut State, now: DateTime<Utc>) -> bool {
        let delay = TimeDelta::seconds(
            state.settings().preferences.release_seconds.max(MIN_SECONDS).into(),
        );
        // A scene in an ordinary window is on no monitor, and has no still to fall back on.
        let monitors: Vec<_> = state.desk.layout.iter().map(|(name, _)| name.clone()).collect();
        state.released.retain(|name| monitors.contains(name));
        let (mut earlier, mut has_changed) = (std::mem::take(&mut self.turning), false);
        for name in monitors {
            let is_paused = state.verdict(&name).paused;
            if is_paused == state.released.contains(&name) {
                continue;
            }
            let since = earlier.remove(&name).map_or(now, |(since, _)| since.min(now));
            let wait = if is_paused { delay } else { GLIMPSE };
            if now - since < wait {
                self.turning.insert(name, (since, wait));
            } else {
                has_changed = true;
                if !state.released.remove(&name) {
                    state.released.insert(name);
                }
            }
        }
        has_changed
    }

    pub fn deadline(&self) -> Option<DateTime<Utc>> {
        self.turning.values().map(|&(since, wait)| since + wait).min()
    }
}

#[test]
fn only_an_unbroken_pause_releases_and_a_glimpse_brings_nothing_back() {
    let (mut state, mut releases) = (crate::state::with_sites(0), Releases::default());
    state.desk.layout = vec![("left".into(), [160, 90])];
    let mut turns = Vec::new();
    for tenth in 0..5000 {
        let now = DateTime::UNIX_EPOCH + TimeDelta::milliseconds(100 * tenth);
        // Seen for a moment after 100 seconds, and after 300, and for good after 400.
        state.paused = !matches!(tenth, 1000..1003 | 3000..3003 | 4000..);
        let deadline = releases.deadline();
        if releases.follow(&mut state, now) {
            assert_eq!(deadline, Some(now));
            turns.push((tenth, state.verdict("left").medium));
        }
    }
    assert_eq!(turns, [(2203, crate::Medium::Window), (4006, crate::Medium::Page)]);
}
