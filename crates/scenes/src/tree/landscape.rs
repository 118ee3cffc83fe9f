//! One tree in its land on one day: all that is built anew when any of those changes.

use std::sync::Arc;

use glam::Vec2;
use growth::{Skeleton, Snapshot};
use paint::{Draw, Frame};

use super::reflection::{self, Ripples};
use crate::calendar::Day;
use crate::land::{Colors, Scenery, Stratum};
use crate::meadow::{Knoll, Meadow};
use crate::plant::{Mood, Plant, Stand};
use crate::sky::{Air, Clouds, Dome, Heavens, Light, Outlook, Rarities};
use crate::view::View;
use crate::wind::Wind;
use crate::{Feature, Land, Quality, Subject};

/// What a landscape is built for, beside its site.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Occasion {
    pub view: View,
    pub quality: Quality,
    pub land: Land,
    pub day: Day,
}

pub(super) struct Landscape {
    pub occasion: Occasion,
    pub plant: Plant,
    /// With the land's own horizon.
    view: View,
    outlook: Outlook,
    dome: Dome,
    clouds: Clouds,
    rarities: Rarities,
    scenery: Scenery,
    meadow: Meadow,
    /// The scenery and the turf, cached.
    land: Vec<Draw>,
    ripples: Option<Ripples>,
}

impl Landscape {
    /// `skeleton` is called while the land is being painted, since growing one takes a while.
    pub fn new(
        subject: &Subject,
        occasion: Occasion,
        skeleton: impl FnOnce() -> Arc<Skeleton> + Send,
    ) -> (Self, Arc<Skeleton>) {
        let Occasion { view: near, quality, land, day } = occasion;
        let (site, composition) = (&subject.snapshot, land.composition());
        let (seed, view) = (site.identity.seed(), near.with_ground(composition.ground));
        let outlook = Outlook { milky_way: composition.milky_way, ..Outlook::of(&day, seed) };
        let mut knoll = Knoll::new(&near, &composition.lie, site.site_age_days, seed);
        let stand = Stand {
            view: near,
            foot: knoll.foot,
            stature: composition.stature,
            snow: day.year.snow,
        };
        let grow = || {
            let skeleton = skeleton();
            (Plant::new(&skeleton, subject.form, site, subject.fresh, &stand), skeleton)
        };
        let ((plant, skeleton), (clouds, scenery)) = rayon::join(grow, || {
            (Clouds::new(&view, &outlook), composition.compose(&mut knoll, &day, seed))
        });
        let landscape = Self {
            dome: Dome::new(&view, scenery.skyline.bottom(), seed, &outlook),
            rarities: Rarities::new(&view, &day.year, outlook.seed),
            meadow: Meadow::new(knoll, &plant.body, site, &day.year, quality),
            land: Vec::new(),
            ripples: None,
            occasion,
            plant,
            view,
            outlook,
            clouds,
            scenery,
        };
        (landscape, skeleton)
    }

    pub fn show(&mut self, before: &Snapshot, site: &Snapshot, fresh: [u32; 2]) {
        self.plant.show(before, site, fresh);
        self.meadow.show(site);
    }

    pub fn settle(&mut self) {
        self.plant.settle();
        self.meadow.step(f32::INFINITY);
    }

    pub fn step(&mut self, seconds: f32) {
        self.plant.step(seconds);
        self.meadow.step(seconds);
    }

    /// Lights the sky, and returns the light for the rest.
    pub fn light_sky(&mut self, heavens: Heavens, air: Air, time: f64) -> Light {
        let light = Light::new(heavens, air, &self.outlook, &self.view);
        self.dome.relight(&light, &self.clouds);
        self.clouds.relight(&light, time);
        self.rarities.relight(&light);
        light
    }

    /// `has_changed` says whether the light or the mood has.
    pub fn light_ground(&mut self, light: &Light, mood: &Mood, leaf_size: f32, has_changed: bool) {
        let is_relit = self.plant.relight(light, mood, has_changed);
        if is_relit {
            self.meadow.relight(light, &self.plant, mood);
        }
        let is_image_stale = self.scenery.mirror.is_some() && (is_relit || self.plant.grown < 1.0);
        if !has_changed && !is_image_stale {
            return;
        }
        let (mut frame, colors) = (Frame::default(), Colors::new(light, &self.occasion.day.year));
        self.scenery.relight(&colors);
        self.scenery.paint(&mut frame, Stratum::Far, &colors);
        if let Some(mirror) = &self.scenery.mirror {
            reflection::paint(&mut frame, mirror, &self.plant, &self.view, leaf_size, &colors);
        }
        self.meadow.paint(&mut frame, &colors, &self.plant, mood);
        self.scenery.paint(&mut frame, Stratum::Near, &colors);
        self.land = self.scenery.skyline.cache(frame);
        let mirror = self.scenery.mirror.as_ref();
        self.ripples =
            mirror.and_then(|it| Ripples::new(it, &self.plant.body, &self.view, &self.land[0]));
    }

    /// `relief` is how strong the rainbow is.
    pub fn draw_rooted(&self, frame: &mut Frame, wind: &Wind, leaf_size: f32, relief: f32) {
        self.dome.draw(frame, wind.time);
        self.clouds.draw(frame, wind.time);
        self.rarities.draw(frame, wind.time, relief);
        frame.draws.extend_from_slice(&self.land);
        self.ripples.iter().for_each(|ripples| ripples.draw(frame, wind));
        self.scenery.draw(frame, wind);
        self.plant.draw(frame, wind, leaf_size);
        self.meadow.draw_growth(frame, wind, self.plant.grown);
    }

    pub fn draw_twinkling(&self, frame: &mut Frame, wind: &Wind, time: f64) {
        self.plant.draw_twinkling(frame, wind, time);
    }

    pub fn draw_airborne(&self, frame: &mut Frame, wind: &Wind, leaf_size: f32) {
        self.plant.draw_falling_leaves(frame, wind, leaf_size);
        self.meadow.draw_visitors(frame, wind.time, self.plant.lateness());
    }

    pub fn draw_only(&self, feature: Feature, frame: &mut Frame, wind: &Wind, leaf_size: f32) {
        self.plant.draw_only(feature, frame, wind, leaf_size);
        self.meadow.draw_only(feature, frame, wind, self.plant.grown);
    }

    pub fn is_on_trunk(&self, at: Vec2) -> bool {
        self.plant.body.is_on_trunk(at)
    }
}
