//! One tree in its land on one day: all that is built anew when any of those changes.

use std::sync::Arc;

use glam::Vec2;
use growth::{Skeleton, Snapshot};
use paint::{Draw, Frame};

use super::growing_in::{GrowingIn, Origin};
use super::reflection::{self, Ripples};
use crate::calendar::Day;
use crate::easing::smoothstep;
use crate::land::{Colors, Scenery, Stratum};
use crate::meadow::{Knoll, Meadow};
use crate::plant::{Mood, Plant, Stand};
use crate::sky::{Air, Clouds, Dome, Heavens, Light, Outlook, Rarities};
use crate::view::View;
use crate::wind::Wind;
use crate::{Feature, Land, Milestone, Quality, Subject};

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
    plant: Plant,
    /// What its colours were last worked out for.
    plant_lit: Option<(Heavens, Mood)>,
    growing_in: Option<GrowingIn>,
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
    /// Whether any image in the cached land is of a tree that was still growing in.
    is_image_young: bool,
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
        let ((mut plant, skeleton), (clouds, scenery)) = rayon::join(grow, || {
            (Clouds::new(&view, &outlook), composition.compose(&mut knoll, &day, seed))
        });
        plant.celebrate(subject.milestone);
        plant.settle();
        plant.adorned = 0.0;
        let origin = Origin {
            skeleton: Arc::clone(&skeleton),
            form: subject.form,
            site: site.clone(),
            stand,
        };
        let landscape = Self {
            plant_lit: None,
            growing_in: Some(GrowingIn::new(origin)),
            dome: Dome::new(&view, scenery.skyline.bottom(), seed, &outlook),
            rarities: Rarities::new(&view, &day.year, outlook.seed),
            meadow: Meadow::new(knoll, &plant.body, site, &day.year, quality),
            land: Vec::new(),
            ripples: None,
            is_image_young: false,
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

    pub fn celebrate(&mut self, milestone: Option<Milestone>) {
        self.plant.celebrate(milestone);
    }

    /// From 0 to 1 as the tree grows in.
    fn grown(&self) -> f32 {
        self.growing_in.as_ref().map_or(1.0, GrowingIn::grown)
    }

    /// Whether nothing is growing or flaring.
    pub fn is_at_rest(&self) -> bool {
        self.growing_in.is_none() && self.plant.is_at_rest()
    }

    /// How dense a shadow the tree casts. It moves in a few steps, since each one repaints the land.
    pub fn shade(&self) -> f32 {
        (10.0 * smoothstep(0.35, 0.95, self.grown()) * self.plant.shade()).round() / 10.0
    }

    pub fn settle(&mut self) {
        self.growing_in = None;
        self.plant.settle();
        self.meadow.step(f32::INFINITY);
    }

    pub fn step(&mut self, seconds: f32) {
        if let Some(growing_in) = &mut self.growing_in {
            growing_in.step(seconds);
            self.plant.adorned = growing_in.woken();
        }
        self.growing_in.take_if(|it| it.woken() == 1.0);
        self.plant.step(seconds);
        self.meadow.step(seconds);
    }

    /// Lights the stage that a tree which is growing in has come to.
    pub fn light_growth(&mut self, light: &Light, mood: &Mood, leaf_size: f32) {
        if let Some(growing_in) = &mut self.growing_in {
            growing_in.light(&self.plant, light, mood, leaf_size);
        }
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
        let own_mood = Mood { shade: self.plant.shade(), ..*mood };
        // The shadow of a tree that is growing in changes the ground, but not the tree.
        let is_other =
            self.plant_lit.replace((light.heavens, own_mood)) != Some((light.heavens, own_mood));
        let is_relit = self.plant.relight(light, &own_mood, is_other);
        if is_relit {
            self.growing_in.iter_mut().for_each(GrowingIn::forget_light);
        }
        if is_relit || has_changed {
            self.meadow.relight(light, &self.plant, mood);
        }
        self.light_growth(light, mood, leaf_size);
        let is_image_stale = self.scenery.mirror.is_some() && (is_relit || self.is_image_young);
        if !has_changed && !is_image_stale {
            return;
        }
        self.is_image_young = self.grown() < 1.0;
        let (mut frame, colors) = (Frame::default(), Colors::new(light, &self.occasion.day.year));
        self.scenery.relight(&colors);
        self.scenery.paint(&mut frame, Stratum::Far, &colors);
        if let Some(mirror) = &self.scenery.mirror {
            let mut image = Frame::default();
            self.draw_tree(&mut image, &Wind::new(0.0, 0.0, 0.0, &self.view), leaf_size);
            reflection::paint(&mut frame, mirror, image, self.plant.body.foot, &self.view, light);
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
        self.draw_tree(frame, wind, leaf_size);
        self.meadow.draw_growth(frame, wind, self.grown());
    }

    pub fn draw_twinkling(&self, frame: &mut Frame, wind: &Wind, time: f64) {
        self.plant.draw_twinkling(frame, wind, time);
    }

    pub fn draw_airborne(&self, frame: &mut Frame, wind: &Wind, leaf_size: f32) {
        self.plant.draw_falling_leaves(frame, wind, leaf_size);
        self.meadow.draw_visitors(frame, wind.time, smoothstep(0.7, 1.0, self.grown()));
    }

    fn draw_tree(&self, frame: &mut Frame, wind: &Wind, leaf_size: f32) {
        match &self.growing_in {
            Some(growing_in) if growing_in.grown() < 1.0 => growing_in.draw(frame),
            Some(growing_in) => {
                self.plant.draw(frame, &wind.weakened(growing_in.woken()), leaf_size)
            }
            None => self.plant.draw(frame, wind, leaf_size),
        }
    }

    pub fn draw_only(&self, feature: Feature, frame: &mut Frame, wind: &Wind, leaf_size: f32) {
        if self.grown() == 1.0 {
            self.plant.draw_only(feature, frame, &wind.weakened(self.plant.adorned), leaf_size);
        }
        self.meadow.draw_only(feature, frame, wind, self.grown());
    }

    pub fn show_all_wood(&mut self, shows_all: bool) {
        self.plant.show_all_wood(shows_all);
    }

    pub fn is_on_trunk(&self, at: Vec2) -> bool {
        self.plant.body.is_on_trunk(at)
    }
}
