//! Everything near: the tree at one age, and all that lives on and around it.

use glam::Vec2;
use growth::{Budgets, Hormones, Skeleton, Snapshot};
use paint::Frame;

use super::blossom::Blossom;
use super::body::{Body, SLABS};
use super::boughs::Boughs;
use super::butterflies::Butterflies;
use super::crown::Crown;
use super::falling::FallingLeaves;
use super::fireflies::Fireflies;
use super::flowers::Flowers;
use super::ivy::Ivy;
use super::knoll::Knoll;
use super::meadow::Meadow;
use super::mood::{Mood, leaf_size};
use super::news::News;
use super::pigment::Pigment;
use super::wood::Wood;
use crate::Quality;
use crate::easing::{lerp, smoothstep};
use crate::sky::Light;
use crate::view::View;
use crate::wind::Wind;

pub(super) struct Grove {
    body: Body,
    boughs: Boughs,
    wood: Wood,
    crown: Crown,
    ivy: Ivy,
    blossom: Blossom,
    news: News,
    meadow: Meadow,
    flowers: Flowers,
    butterflies: Butterflies,
    fireflies: Fireflies,
    falling: FallingLeaves,
    canopy_hue: u32,
    /// From 0 to 1 as the tree grows in.
    grown: f32,
    growth_seconds: f32,
    /// Some layer has new sprites, which have no colours yet.
    is_unlit: bool,
}

impl Grove {
    pub fn new(
        skeleton: &Skeleton,
        site: &Snapshot,
        fresh: [u32; 2],
        view: &View,
        quality: Quality,
    ) -> Self {
        let seed = site.identity.seed();
        let knoll = Knoll::new(view, site.site_age_days, seed);
        let body = Body::new(skeleton, site.site_age_days, seed, &knoll);
        let boughs = Boughs::new(&body);
        let crown = Crown::new(&body, &boughs);
        let flowers = Flowers::new(&knoll, &body, Flowers::patches(site));
        let mut grove = Self {
            wood: Wood::new(&body, &boughs),
            ivy: Ivy::new(&body, &boughs),
            blossom: Blossom::new(&body, &crown),
            news: News::new(&body, &crown),
            meadow: Meadow::new(knoll, &body, quality),
            butterflies: Butterflies::new(&body, flowers.perches()),
            fireflies: Fireflies::new(&body, view),
            falling: FallingLeaves::new(&body, &crown),
            canopy_hue: site.identity.canopy_hue(),
            grown: 0.0,
            growth_seconds: lerp(6.0, 3.0, Hormones::of(site).vigor01 as f32),
            is_unlit: true,
            body,
            boughs,
            crown,
            flowers,
        };
        grove.show(site, site, fresh);
        grove.news.settle();
        grove.step_layers(f32::INFINITY);
        grove
    }

    /// If not, things move, and the grove must be built anew.
    pub fn has_same_layout(a: &Snapshot, b: &Snapshot) -> bool {
        a.site_age_days == b.site_age_days && Flowers::patches(a) == Flowers::patches(b)
    }

    pub fn show(&mut self, before: &Snapshot, site: &Snapshot, fresh: [u32; 2]) {
        let (hormones, budgets) = (Hormones::of(site), Budgets::of(site));
        let size = leaf_size(hormones.wind01 as f32, hormones.vitality01 as f32);
        self.crown.set_leaves(budgets.leaves as usize, size);
        self.ivy.set_structure(hormones.structure01 as f32);
        self.blossom.set_bloom(hormones.bloom01 as f32, site.total_comments);
        self.flowers.flock.set_count(budgets.flowers as usize);
        self.butterflies.flock.set_count(budgets.butterflies as usize);
        self.fireflies.flock.set_count(hormones.spark as usize);
        let gained = |count: fn(&Snapshot) -> u32| count(site).saturating_sub(count(before));
        let gained = [gained(|site| site.total_posts), gained(|site| site.total_comments)];
        self.news.show(fresh, gained);
        self.is_unlit = true;
    }

    /// Whether nothing is growing or flaring.
    pub fn is_at_rest(&self) -> bool {
        self.grown >= 1.0 && !self.news.is_flaring()
    }

    pub fn settle(&mut self) {
        self.grown = 1.0;
        self.step_layers(f32::INFINITY);
        self.news.settle();
    }

    pub fn step(&mut self, seconds: f32) {
        self.grown = (self.grown + seconds / self.growth_seconds).min(1.0);
        self.step_layers(seconds);
        if self.grown == 1.0 {
            self.news.step(seconds);
        }
    }

    fn step_layers(&mut self, seconds: f32) {
        self.crown.step(seconds);
        self.ivy.flock.step(seconds);
        self.blossom.flock.step(seconds);
        self.flowers.flock.step(seconds);
        self.butterflies.flock.step(seconds);
        self.fireflies.flock.step(seconds);
    }

    /// In a few steps, since each one repaints the land.
    pub fn shade(&self) -> f32 {
        (10.0 * smoothstep(0.35, 0.95, self.grown) * self.crown.fullness()).round() / 10.0
    }

    pub fn has_turf(&self) -> bool {
        self.meadow.is_lit()
    }

    /// Lights the meadow, and adds the part of it that never moves to the frame of a cached layer.
    pub fn paint_turf(&mut self, frame: &mut Frame, light: &Light, mood: &Mood) {
        self.meadow.paint(frame, &self.pigment(light, mood), &self.crown.clumps, &self.body);
    }

    pub fn relight(&mut self, light: &Light, mood: &Mood, has_changed: bool) {
        let is_grown = self.grown >= 1.0;
        if let Some(occlusion) = self.crown.hide_the_hidden(is_grown) {
            self.wood.show_uncovered(&occlusion, is_grown);
            self.is_unlit = true;
        }
        if !has_changed && !self.is_unlit {
            return;
        }
        let pigment = self.pigment(light, mood);
        self.crown.relight(&pigment);
        let clumps = &self.crown.clumps;
        self.wood.relight(&pigment, clumps);
        self.ivy.relight(&pigment, clumps);
        self.blossom.relight(&pigment, clumps);
        self.news.relight(light);
        self.flowers.relight(&pigment, clumps, &self.body);
        self.butterflies.relight(light);
        self.fireflies.relight(light);
        self.falling.relight(&pigment, clumps);
        self.is_unlit = false;
    }

    fn pigment<'a>(&self, light: &'a Light, mood: &Mood) -> Pigment<'a> {
        Pigment::new(light, mood, self.canopy_hue)
    }

    pub fn draw(&self, frame: &mut Frame, wind: &Wind, leaf_size: f32) {
        let (swaying, unfurled) = self.boughs.pose(wind, self.grown);
        let boughs = frame.add_groups(swaying);
        let late = smoothstep(0.7, 1.0, self.grown);
        for slab in 0..SLABS {
            self.wood.draw(frame, slab, boughs);
            if slab == SLABS / 2 {
                self.ivy.draw(frame, boughs, wind, self.grown);
            }
            self.crown.draw(frame, slab, boughs, wind, leaf_size, &unfurled);
        }
        self.blossom.draw(frame, boughs, wind, late);
        self.news.draw(frame, boughs, wind, late);
        self.meadow.draw(frame, wind);
        self.flowers.draw(frame, wind, self.grown);
        self.falling.draw(frame, wind, leaf_size * late);
        self.butterflies.draw(frame, wind.time, late);
        self.fireflies.draw(frame, wind.time);
    }

    pub fn is_on_trunk(&self, at: Vec2) -> bool {
        self.body.is_on_trunk(at)
    }
}
