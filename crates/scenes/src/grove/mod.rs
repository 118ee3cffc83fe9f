//! The grove: all of the user's sites as one wood.

mod bounds;
mod canopy;
mod country;
mod floor;
mod glints;
mod herbs;
mod hillside;
mod inspect;
mod labels;
mod planting;
mod plots;
mod portrait;
mod roster;
mod screen;
mod shade;
mod site;
mod storms;
mod studio;
mod sway;
mod watch;
mod wood;

use std::sync::Arc;

use paint::Frame;

use self::country::{Country, Occasion};
use self::hillside::Vantage;
pub(crate) use self::inspect::inspect;
use self::portrait::Portrait;
use self::roster::roster;
pub use self::site::{GroveOptions, GroveSite, Standing};
use self::watch::Watch;
use self::wood::Wood;
use crate::calendar::Day;
use crate::fade::FADE_SECONDS;
use crate::land::Colors;
use crate::scene::{Change, Pace, Parts, Scene, SceneKey, Work, unpack, work};
use crate::sky::{Heavens, Light};
use crate::task::Task;
use crate::view::View;
use crate::wind::Wind;
use crate::{Options, Subject};

/// From 0 to 1. It is no site's traffic, since the wood is everyone's.
const WIND: f32 = 0.6;

/// Nothing in a wood moves fast enough to need more, but for rain.
const DRY_FRAME_RATE: u32 = 20;

/// How long the first trees are painted for before they are shown.
const FIRST_SECONDS: f32 = 0.3;

pub(crate) struct GroveScene {
    country: Country,
    wood: Wood,
    /// As last told, so that the same list is known at a glance.
    sites: Arc<[GroveSite]>,
    today: Day,
    time: f64,
    dry_frame_rate: u32,
    may_wait: bool,
    coming: Option<Task<Vec<Arc<Portrait>>>>,
    /// When the last trees to arrive will have faded in.
    next_arrival: f64,
    /// The watch for which no tree lacks its portrait.
    complete_for: Option<Watch>,
    is_arranged: bool,
    light: Option<Light>,
}

impl GroveScene {
    pub fn new(subject: &Subject, options: &Options, key: SceneKey, day: Day) -> Self {
        let entries = roster(&subject.grove, day.number);
        let country = Country::new(Occasion {
            view: View::new(key.size, key.placement),
            quality: key.quality,
            land: options.grove.land,
            day,
            vantage: Vantage::of(entries.len()),
        });
        Self {
            wood: Wood::new(&entries, &country.hillside, options.grove),
            country,
            sites: Arc::clone(&subject.grove),
            today: day,
            time: 0.0,
            dry_frame_rate: dry_frame_rate(options),
            may_wait: true,
            coming: None,
            next_arrival: 0.0,
            complete_for: None,
            is_arranged: false,
            light: None,
        }
    }

    /// Hangs the portraits that are ready and orders the rest. Says whether any tree has changed.
    fn fetch_portraits(&mut self, watch: Watch) -> bool {
        let (may_wait, is_due) = (self.may_wait, self.time >= self.next_arrival);
        let arrived = self.coming.take_if(|task| may_wait || is_due && task.is_done());
        if self.coming.is_some() || arrived.is_none() && self.complete_for == Some(watch) {
            return false;
        }
        let arrived = arrived.map(Task::wait).unwrap_or_default();
        let Occasion { view, day, .. } = self.country.occasion;
        let order = |tree: &planting::Tree| tree.order(watch, view.handedness, day.year.snow);
        let (mut has_changed, lacking) = self.wood.hang(&arrived, order);
        self.complete_for = (lacking.is_empty() || may_wait).then_some(watch);
        if may_wait {
            has_changed |= self.wood.hang(&studio::paint_now(lacking), order).0;
        } else if !lacking.is_empty() {
            let is_bare = self.wood.trees.iter().all(|tree| tree.portrait.is_none());
            let seconds = if is_bare { FIRST_SECONDS } else { FADE_SECONDS };
            self.coming = Some(studio::paint_meanwhile(lacking, seconds));
        }
        if has_changed {
            self.next_arrival = self.time + f64::from(FADE_SECONDS);
        }
        has_changed
    }
}

fn dry_frame_rate(options: &Options) -> u32 {
    DRY_FRAME_RATE.max(options.frame_rate / 2)
}

impl Scene for GroveScene {
    fn turn_to(&mut self, day: Day) {
        self.today = day;
    }

    fn slow_work(&self, subject: &Subject, options: &Options) -> Option<Work> {
        let (old, options) = (self.country.occasion, options.grove);
        let is_same_setting = self.today == old.day && options == self.wood.options;
        if is_same_setting && Arc::ptr_eq(&self.sites, &subject.grove) {
            return None;
        }
        let entries = roster(&subject.grove, self.today.number);
        if is_same_setting && self.wood.trees.iter().map(|it| &it.entry).eq(&entries) {
            return None;
        }
        let vantage = Vantage::of(entries.len());
        let occasion = Occasion { land: options.land, day: self.today, vantage, ..old };
        let hillside = Arc::clone(&self.country.hillside);
        Some(work(move || {
            let country = (occasion != old).then(|| Country::new(occasion));
            let hillside = country.as_ref().map_or(&hillside, |it| &it.hillside);
            (Wood::new(&entries, hillside, options), country)
        }))
    }

    fn install(&mut self, parts: Parts) {
        let (wood, country): (Wood, Option<Country>) = unpack(parts);
        let old = std::mem::replace(&mut self.wood, wood);
        self.wood.inherit(old);
        if let Some(country) = country {
            self.country = country;
            self.light = None;
        }
        self.complete_for = None;
        self.is_arranged = false;
    }

    fn show(&mut self, subject: &Subject, options: &Options) {
        self.sites = Arc::clone(&subject.grove);
        self.dry_frame_rate = dry_frame_rate(options);
    }

    fn settle(&mut self) {}

    fn step(&mut self, seconds: f32) {
        self.time += f64::from(seconds);
    }

    fn allow_waiting(&mut self, may_wait: bool) {
        self.may_wait = may_wait;
    }

    fn prepare(&mut self, heavens: &Heavens) -> Change {
        let has_new_trees = self.fetch_portraits(Watch::of(heavens));
        let previous = self.light.take();
        let change = previous.as_ref().map_or(Change::Eased, |light| light.change_to(heavens));
        let kept = previous.filter(|light| light.is_current(heavens, light.air));
        let is_rearranged = has_new_trees || !self.is_arranged;
        let is_stale = kept.is_none() || is_rearranged;
        let light = kept.unwrap_or_else(|| self.country.light_distance(*heavens, self.time));
        if is_rearranged {
            self.wood.arrange(&self.country.hillside);
            self.country.floor.make_room(&self.wood.trees, &self.country.hillside);
            self.is_arranged = true;
        }
        if is_stale {
            let colors = Colors::new(&light, &self.country.occasion.day.year);
            self.wood.relight(&colors, &self.country.hillside);
            self.country.light_floor(&colors, &self.wood.trees);
        }
        self.light = Some(light);
        if has_new_trees { Change::Cut } else { change }
    }

    fn draw(&self) -> Frame {
        let mut frame = Frame::default();
        let wind = Wind::new(self.time, self.time, WIND, &self.country.occasion.view);
        self.country.draw(&mut frame, &wind);
        self.wood.draw(&mut frame, &wind, |frame| self.country.floor.draw(frame, &wind));
        frame
    }

    fn is_steady(&self) -> bool {
        self.coming.is_none()
    }

    fn pace(&self) -> Pace {
        let is_raining = self.wood.trees.iter().any(|it| it.entry.state == Standing::Down);
        Pace::Frames(if is_raining { u32::MAX } else { self.dry_frame_rate })
    }
}
