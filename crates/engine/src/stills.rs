//! Still wallpapers. The scene is built for each picture and then dropped, to keep memory low.

use chrono::{DateTime, TimeDelta, Utc};
use desktop::Monitor;
use parking_lot::Mutex;
use raster::{Painter, Picture};
use scenes::{Gentle, GroveSite, Needs, Size, Stage, Subject, Transport, Viewer, Wanted};

use crate::Surface;
use crate::hub::Hub;
use crate::playback::{Handover, Playback};
use crate::threads::unless_it_panics;

/// How often a still follows the light.
const REFRESH: TimeDelta = TimeDelta::minutes(5);

/// A last picture is saved again after this long, although only its light has changed.
const KEPT_FOR: TimeDelta = TimeDelta::hours(1);

/// A monitor's picture.
pub struct Still {
    pub picture: Picture,
    /// What is to move in it, if gentle motion is wanted and the scene has any.
    pub gentle: Option<Gentle>,
}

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
    pub fn paint(&self, hub: &Hub, monitor: &Monitor, last: &mut Option<Painted>) -> Option<Still> {
        let _painting = self.painting.lock();
        let (wanted, now) = (Self::due(hub, monitor, last.as_ref())?, hub.library.now());
        *last = Some(Painted { wanted: wanted.clone(), at: now });
        let playback = hub.surfaces.get(&Surface::of(&monitor.name))?;
        let size = Size::new(monitor.size_px[0], monitor.size_px[1]).ok()?;
        let (is_gentle, seconds) = (playback.is_gentle(), playback.seconds());
        // A page that is let go of leaves the very picture that it had.
        let held = (wanted.is_paused && !is_gentle).then(|| page_picture(&playback, &wanted, size));
        let still = match held.flatten() {
            Some(picture) => Still { picture, gentle: None },
            None => paint_anew(hub, &monitor.name, &wanted, size, seconds, is_gentle)?,
        };
        // A paused one is never repainted, so the next page may be hours from it.
        let age = if wanted.is_paused { TimeDelta::zero() } else { KEPT_FOR };
        let due = playback.last_picture.as_ref().filter(|it| it.is_due(&wanted, age, now));
        let saved = due.map(|last| last.save(&wanted, &still.picture, seconds, now));
        let is_saved =
            saved.is_some_and(|it| it.inspect_err(|error| log::warn!("{error}")).is_ok());
        *playback.handover.lock() = Some(Handover { seconds, is_saved });
        Some(still)
    }

    /// What a monitor last showed, in an earlier run, if that is still what it is to show.
    pub fn first(hub: &Hub, monitor: &Monitor) -> Option<Picture> {
        let playback =
            hub.surfaces.get(&Surface::of(&monitor.name)).filter(|it| it.frames() == 0)?;
        let size = Size::new(monitor.size_px[0], monitor.size_px[1]).ok()?;
        let (picture, seconds) = playback.last_picture.as_ref()?.load(&playback.wanted(), size)?;
        *playback.handover.lock() = Some(Handover { seconds, is_saved: true });
        Some(picture)
    }

    /// Saves what each monitor's page shows, for the next start. Stills are saved as they are painted.
    pub fn keep_all(&self, hub: &Hub, is_leaving: bool) {
        let (layout, now) = (hub.state().desk.layout.clone(), hub.library.now());
        let keep = |(name, [width, height]): (String, [u32; 2])| {
            let (playback, size) =
                (hub.surfaces.get(&Surface::of(&name))?, Size::new(width, height).ok()?);
            let (wanted, age) = (playback.wanted(), if is_leaving { REFRESH } else { KEPT_FOR });
            let last = playback.last_picture.as_ref().filter(|it| it.is_due(&wanted, age, now))?;
            // A paused page is saved when it is let go of, and is to cost nothing until then.
            (is_leaving || !wanted.is_paused).then_some(())?;
            // It may not have grown in yet.
            playback.with_stage(|stage| is_leaving.then(|| stage.settle(now)))?;
            let (_painting, seconds) = (self.painting.lock(), playback.seconds());
            let picture = page_picture(&playback, &wanted, size)?;
            last.save(&wanted, &picture, seconds, now)
                .inspect_err(|error| log::warn!("{error}"))
                .ok()
        };
        layout.into_iter().filter_map(keep).count();
    }
}

fn page_picture(playback: &Playback, wanted: &Wanted, size: Size) -> Option<Picture> {
    let frame = playback.with_stage(|stage| stage.last_frame(wanted, size))??;
    unless_it_panics(|| Painter::default().paint(&frame, size.pixels()))
}

fn paint_anew(
    hub: &Hub,
    monitor: &str,
    Wanted { subject, options, .. }: &Wanted,
    size: Size,
    seconds: f64,
    is_gentle: bool,
) -> Option<Still> {
    let garden = options.scene.keeps_painting().then(|| hub.surfaces.garden(monitor)).flatten();
    let (mut stage, now) = (Stage::new(subject.clone(), options.clone()), hub.library.now());
    stage.load_garden_with(move || garden.clone());
    stage.start_at(seconds);
    let painted = unless_it_panics(|| {
        let mut viewer = Viewer::new(stage, size, now);
        let frame = viewer.pull().frames.pop()?;
        let picture = viewer.paint(&frame);
        Some(Still { picture, gentle: is_gentle.then(|| Gentle::of(viewer.stage)).flatten() })
    });
    painted.unwrap_or_else(|| {
        hub.notify_of_panic(options.scene);
        None
    })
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
