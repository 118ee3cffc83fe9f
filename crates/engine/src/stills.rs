//! Still wallpapers. The scene is built for each picture and then dropped, to keep memory low.

use chrono::{DateTime, TimeDelta, Utc};
use desktop::Monitor;
use parking_lot::Mutex;
use raster::Picture;
use scenes::{GroveSite, Needs, Size, Stage, Subject, Transport, Viewer, Wanted};

use crate::Surface;
use crate::hub::Hub;
use crate::threads::unless_it_panics;

/// How often a still follows the light.
const REFRESH: TimeDelta = TimeDelta::minutes(5);

/// What a still shows, so that it is painted again only when it would differ.
pub struct Painted {
    wanted: Wanted,
    at: DateTime<Utc>,
}

impl Painted {
    fn is_stale(&self, new: &Wanted, now: DateTime<Utc>) -> bool {
        let Self { wanted: old, at } = self;
        let scene = new.options.scene;
        if new.is_paused {
            return old.options.scene != scene
                || !scene.shows_same_thing(&old.subject, &new.subject)
                || !old.subject.has_same_trouble(&new.subject);
        }
        let has_light_moved =
            new.options.hour.is_none() && scene.has_sky() && (now - *at).abs() >= REFRESH;
        // Among many sites some figure is always changing, and a grove takes long to paint.
        let can_wait = new.options.needs() == Needs::Sites
            && (now - *at).abs() < REFRESH
            && is_same_wood(&old.subject, &new.subject);
        has_light_moved || (old.subject != new.subject && !can_wait) || old.options != new.options
    }
}

/// Whether two groves differ in nothing but their figures and news.
fn is_same_wood(old: &Subject, new: &Subject) -> bool {
    let is_same = |(old, new): (&GroveSite, &GroveSite)| {
        (&old.id, &old.name, &old.group, old.form, &old.snapshot.identity)
            == (&new.id, &new.name, &new.group, new.form, &new.snapshot.identity)
    };
    old.has_same_trouble(new)
        && old.grove.len() == new.grove.len()
        && old.grove.iter().zip(new.grove.iter()).all(is_same)
}

#[derive(Default)]
pub(crate) struct Stills {
    /// Held while painting, so that several monitors take no more memory than one.
    painting: Mutex<()>,
}

impl Stills {
    /// What to paint for a monitor, unless the `last` picture still holds.
    pub fn due(hub: &Hub, monitor: &Monitor, last: Option<&Painted>) -> Option<Wanted> {
        let mut wanted = hub.surfaces.get(&Surface::of(&monitor.name))?.wanted();
        wanted.options.still = true;
        // A still is fully grown, wherever the player's slider is.
        wanted.options.transport = Transport::default();
        last.is_none_or(|last| last.is_stale(&wanted, hub.library.now())).then_some(wanted)
    }

    /// A scene that panics gives no picture, and is not tried again until it would differ.
    pub fn paint(
        &self,
        hub: &Hub,
        monitor: &Monitor,
        last: &mut Option<Painted>,
    ) -> Option<Picture> {
        let _painting = self.painting.lock();
        let (wanted, now) = (Self::due(hub, monitor, last.as_ref())?, hub.library.now());
        *last = Some(Painted { wanted: wanted.clone(), at: now });
        let size = Size::new(monitor.size_px[0], monitor.size_px[1]).ok()?;
        let scene = wanted.options.scene;
        let garden = scene.keeps_painting().then(|| hub.surfaces.garden(&monitor.name)).flatten();
        let mut stage = Stage::new(wanted.subject, wanted.options);
        stage.load_garden_with(move || garden.clone());
        let Some(picture) = unless_it_panics(|| {
            let mut viewer = Viewer::new(stage, size, now);
            viewer.pull().frames.pop().map(|frame| viewer.paint(&frame))
        }) else {
            hub.notify_of_panic(scene);
            return None;
        };
        picture
    }
}

#[test]
fn a_still_follows_the_light_and_the_site_but_only_another_tree_while_paused() {
    use crate::site_state::tests::NOW;

    let wanted = crate::state::with_sites(0).plan(None, NOW).wanted;
    let painted = Painted { wanted: wanted.clone(), at: NOW };
    let (mut news, mut other) = (wanted.clone(), wanted.clone());
    news.subject.snapshot.total_posts += 1;
    other.subject.snapshot.identity.site_url.push('x');
    let cases = [(wanted.clone(), 4), (wanted.clone(), 5), (wanted, -60), (news, 0), (other, 0)];
    let stale = |is_paused| {
        cases.clone().map(|(wanted, minutes)| {
            painted.is_stale(&Wanted { is_paused, ..wanted }, NOW + TimeDelta::minutes(minutes))
        })
    };
    assert_eq!(stale(false), [false, true, true, true, true]);
    assert_eq!(stale(true), [false, false, false, false, true]);
}
