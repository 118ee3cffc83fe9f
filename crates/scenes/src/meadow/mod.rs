//! The ground that the tree stands on, and what lives there.

mod bird;
mod blades;
mod butterfly;
mod fireflies;
mod fliers;
mod flowers;
mod knoll;
mod litter;
mod petals;
mod sowing;
mod turf;

use glam::Vec2;
use growth::{Budgets, Hormones, Snapshot};
use paint::{Draw, Frame};

pub(crate) use self::blades::{clump, drift};
use self::fireflies::Fireflies;
use self::fliers::Fliers;
use self::flowers::Flowers;
pub(crate) use self::flowers::flora;
pub(crate) use self::knoll::{Knoll, Lie};
pub(crate) use self::litter::Litter;
pub(crate) use self::petals::wildflower;
use self::turf::{DEEPEST_SHADOW, Turf};
use crate::calendar::Year;
use crate::land::Colors;
use crate::plant::{Body, Mood, Plant};
use crate::sky::Light;
use crate::wind::Wind;
use crate::{Feature, Quality, Season};

pub(crate) struct Meadow {
    turf: Turf,
    flowers: Flowers,
    fliers: Fliers,
    fireflies: Fireflies,
}

impl Meadow {
    pub fn new(knoll: Knoll, body: &Body, site: &Snapshot, year: &Year, quality: Quality) -> Self {
        let flowers = Flowers::new(&knoll, body, year, Flowers::patches(site));
        let is_winter = year.season(0.5) == Season::Winter;
        let mut meadow = Self {
            fliers: Fliers::new(body, flowers.perches(), is_winter),
            fireflies: Fireflies::new(body, &knoll.view, is_winter),
            turf: Turf::new(knoll, body, year, quality),
            flowers,
        };
        meadow.show(site);
        meadow.step(f32::INFINITY);
        meadow
    }

    /// If not, things move, and it must be built anew.
    pub fn has_same_layout(a: &Snapshot, b: &Snapshot) -> bool {
        a.site_age_days == b.site_age_days && Flowers::patches(a) == Flowers::patches(b)
    }

    /// It must be lit again afterwards.
    pub fn show(&mut self, site: &Snapshot) {
        let budgets = Budgets::of(site);
        self.flowers.flock.set_count(budgets.flowers as usize);
        self.fliers.flock.set_count(budgets.butterflies as usize);
        self.fireflies.flock.set_count(Hormones::of(site).spark as usize);
    }

    pub fn step(&mut self, seconds: f32) {
        self.flowers.flock.step(seconds);
        self.fliers.flock.step(seconds);
        self.fireflies.flock.step(seconds);
    }

    /// Lights the turf, and adds the part of it that never moves to the frame of a cached layer.
    pub fn paint(&mut self, frame: &mut Frame, colors: &Colors, plant: &Plant, mood: &Mood) {
        self.turf.paint(frame, colors, plant, mood);
    }

    /// All its grass at rest, in full sun or in the deepest shadow, but for [`Self::hem`].
    pub fn paint_evenly(
        &mut self,
        frame: &mut Frame,
        colors: &Colors,
        body: &Body,
        health: f32,
        is_shaded: bool,
    ) {
        self.turf.paint_under(frame, colors, health, |_, _| DEEPEST_SHADOW * f32::from(is_shaded));
        frame.add(&self.turf.hem_and_rest(body)[1], 0);
    }

    /// The grass that laps over the roots, as it was last painted.
    pub fn hem(&self, body: &Body) -> Draw {
        let [hem, _] = self.turf.hem_and_rest(body);
        hem
    }

    /// How much of the deepest shadow a plant casts on a point, 0 to 1.
    pub fn shadow(&self, at: Vec2, plant: &Plant, light: &Light) -> f32 {
        plant.shade() * self.turf.shadow(at, plant, light) / DEEPEST_SHADOW
    }

    /// In still air, with `drifts` of them up and each at this `size`.
    pub fn draw_flowers(&self, frame: &mut Frame, group: u16, drifts: f32, size: f32) {
        self.flowers.draw_some(frame, group, drifts, size);
    }

    pub fn relight(&mut self, light: &Light, plant: &Plant, mood: &Mood) {
        self.flowers.relight(light, plant, mood);
        self.fliers.relight(light);
        self.fireflies.relight(light);
    }

    pub fn draw_growth(&self, frame: &mut Frame, wind: &Wind, grown: f32) {
        self.turf.draw(frame, wind);
        self.flowers.draw(frame, wind, grown);
    }

    pub fn draw_visitors(&self, frame: &mut Frame, time: f64, arrived: f32) {
        self.fliers.draw(frame, time, self.fliers.daylight * arrived);
        self.fireflies.draw(frame, time, self.fireflies.darkness);
    }

    /// Visitors show whatever the hour. It draws nothing if the feature is no part of a meadow.
    pub fn draw_only(&self, feature: Feature, frame: &mut Frame, wind: &Wind, grown: f32) {
        match feature {
            Feature::Wind => self.turf.draw(frame, wind),
            Feature::Flowers => self.flowers.draw(frame, wind, grown),
            Feature::Butterflies => self.fliers.draw(frame, wind.time, 1.0),
            Feature::Fireflies => self.fireflies.draw(frame, wind.time, 1.0),
            _ => {}
        }
    }
}
