//! Still wallpapers. The scene is built for each picture and then dropped, to keep memory low.

use std::sync::atomic::Ordering;

use chrono::{DateTime, TimeDelta, Utc};
use desktop::{Backdrop, IconDesktop, Monitor};
use raster::Picture;
use scenes::{Options, SceneKind, Size, Stage, Viewer};

use super::{Engine, Surface};
use crate::state::Cue;
use crate::{Error, Library};

/// How often a still follows the light.
const REFRESH: TimeDelta = TimeDelta::minutes(5);

/// What a still shows, so that it is painted again only when it would differ.
pub struct Painted {
    cue: Cue,
    at: DateTime<Utc>,
}

impl Painted {
    fn is_stale(&self, cue: &Cue, now: DateTime<Utc>) -> bool {
        let Self { cue: old, at } = self;
        if cue.paused {
            return !old.subject.is_same_tree(&cue.subject)
                || old.options.scene != cue.options.scene;
        }
        let has_light_moved = cue.options.hour.is_none()
            && cue.options.scene.has_sky()
            && (now - *at).abs() >= REFRESH;
        has_light_moved || old.subject != cue.subject || old.options != cue.options
    }
}

impl Engine {
    /// A monitor's picture, unless the last one still holds. It blocks while painting.
    pub fn still(&self, monitor: &Monitor, last: &mut Option<Painted>) -> Option<Picture> {
        let (surface, now) =
            (Surface::Wallpaper { monitor: monitor.name.clone() }, self.library.now());
        let screen = self.screen(&surface)?;
        let cue = {
            let wanted = screen.wanted.lock().unwrap();
            last.as_ref().is_none_or(|last| last.is_stale(&wanted, now)).then(|| wanted.clone())?
        };
        let size = Size::new(monitor.size_px[0], monitor.size_px[1]).ok()?;
        let mut stage =
            Stage::new(cue.subject.clone(), Options { still: true, ..cue.options.clone() });
        if cue.options.scene == SceneKind::Undergrowth {
            self.restore_garden(&surface, &mut stage);
        }
        let mut viewer = Viewer::new(stage, size, now);
        let frame = viewer.pull().frames.pop()?;
        *last = Some(Painted { cue, at: now });
        screen.frames.fetch_add(1, Ordering::Relaxed);
        Some(viewer.paint(&frame))
    }
}

impl Library {
    /// Makes a picture the desktop's own wallpaper, once the user's has been noted down.
    pub fn set_backdrop(
        &self,
        desktop: IconDesktop,
        monitor: &Monitor,
        picture: &Picture,
    ) -> Result<(), Error> {
        if self.store.backdrop()?.is_some_and(|backdrop| backdrop.desktop() != desktop) {
            // The other desktop is not running, and may be out of reach.
            let _ = self.restore_backdrop();
        }
        let known = self.store.backdrop()?.filter(|backdrop| backdrop.desktop() == desktop);
        let path = self.store.save_still(&monitor.name, &picture.png())?;
        known
            .unwrap_or_else(|| Backdrop::new(desktop))
            .show(monitor, &path, |backdrop| Ok(self.store.save_backdrop(backdrop)?))
    }

    /// Brings back the user's own wallpaper, if this or an earlier run has replaced it.
    pub fn restore_backdrop(&self) -> Result<(), Error> {
        let Some(backdrop) = self.store.backdrop()? else { return Ok(()) };
        backdrop.restore()?;
        Ok(self.store.remove_backdrop()?)
    }
}

#[test]
fn a_still_follows_the_light_and_the_site_but_only_another_tree_while_paused() {
    use crate::tree::tests::NOW;

    let cue = crate::state::State::new(crate::Launch::default(), NOW).wallpaper_cue(NOW);
    let painted = Painted { cue: cue.clone(), at: NOW };
    let (mut news, mut other) = (cue.clone(), cue.clone());
    news.subject.snapshot.total_posts += 1;
    other.subject.snapshot.identity.site_url.push('x');
    let cases = [(cue.clone(), 4), (cue.clone(), 5), (cue, -60), (news, 0), (other, 0)];
    let stale = |paused| {
        cases.clone().map(|(cue, minutes)| {
            painted.is_stale(&Cue { paused, ..cue }, NOW + TimeDelta::minutes(minutes))
        })
    };
    assert_eq!(stale(false), [false, true, true, true, true]);
    assert_eq!(stale(true), [false, false, false, false, true]);
}
