//! Sites taking turns on the wallpaper.

use chrono::{DateTime, TimeDelta, Utc};
use settings::{Settings, SiteId};

use crate::state::State;

#[derive(Default)]
pub(crate) struct Rotation {
    /// `None` while sites do not take turns.
    turn: Option<Turn>,
}

struct Turn {
    site: SiteId,
    since: DateTime<Utc>,
    length: TimeDelta,
}

impl Rotation {
    /// The next site, once the one on screen has had its turn.
    pub fn next(&mut self, state: &State, now: DateTime<Utc>) -> Option<SiteId> {
        let (settings, earlier) = (state.settings(), self.turn.take());
        let length = TimeDelta::minutes(settings.preferences.rotate_minutes.into());
        let is_rotating = !length.is_zero() && !state.paused && state.launch.source.is_none();
        let site = settings.active().filter(|_| is_rotating)?.id.clone();
        let since =
            earlier.filter(|it| it.site == site && it.since <= now).map_or(now, |it| it.since);
        let is_over = now - since >= length;
        let next = is_over.then(|| after(settings, &site)).flatten();
        self.turn = Some(Turn { site, since: if is_over { now } else { since }, length });
        next
    }

    pub fn deadline(&self) -> Option<DateTime<Utc>> {
        self.turn.as_ref().and_then(|turn| turn.since.checked_add_signed(turn.length))
    }
}

/// In the order of their names, as the window lists them.
fn after(settings: &Settings, id: &SiteId) -> Option<SiteId> {
    let mut sites: Vec<_> = settings.sites.iter().collect();
    sites.sort_by_cached_key(|site| site.title().to_lowercase());
    let index = sites.iter().position(|site| site.id == *id)?;
    let mut others = sites[index + 1..].iter().chain(&sites[..index]);
    others.find(|site| !site.skips_turn).map(|site| site.id.clone())
}

#[test]
fn turns_go_by_name_and_pass_over_those_that_are_left_out() {
    let mut settings = crate::state::with_sites(4).settings().clone();
    for (site, name) in settings.sites.iter_mut().zip(["elm", "Ash", "Cedar", "birch"]) {
        (site.name, site.skips_turn) = (Some(name.into()), name == "Cedar");
    }
    let next = |site: &settings::Site| settings.site(&after(&settings, &site.id)?)?.name.clone();
    assert_eq!(
        settings.sites.iter().flat_map(next).collect::<Vec<_>>(),
        ["Ash", "birch", "elm", "elm"]
    );
}

#[test]
fn sites_take_turns_but_not_while_paused() {
    use crate::site_state::tests::NOW;

    let (mut state, mut rotation) = (crate::state::with_sites(2), Rotation::default());
    let mut settings = state.settings().clone();
    settings.preferences.rotate_minutes = 10;
    state.set_settings(settings.clone());
    let mut turns = Vec::new();
    for minute in 0..=60 {
        let now = NOW + TimeDelta::minutes(minute);
        state.paused = (25..45).contains(&minute);
        let deadline = rotation.deadline();
        if let Some(next) = rotation.next(&state, now) {
            assert_eq!(deadline, Some(now));
            turns.push((minute, settings.site(&next).unwrap().address.label()));
            settings.active_site = Some(next);
            state.set_settings(settings.clone());
            rotation.next(&state, now);
        }
    }
    let expected = [(10, "site1.example"), (20, "site0.example"), (55, "site1.example")];
    assert_eq!(turns, expected.map(|(minute, site)| (minute, site.to_owned())));
}
