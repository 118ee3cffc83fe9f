//! One site's tree at one age, with all that grows on it. It needs no landscape.

mod bark;
mod blossom;
mod body;
mod boughs;
mod clumps;
mod crown;
mod falling;
mod ivy;
mod leaves;
mod limbs;
mod mood;
mod news;
mod occlusion;
mod pigment;
mod shedding;
mod species;
mod sprays;
mod tufts;
mod wood;

use glam::Vec2;
use growth::{Budgets, Form, Hormones, Skeleton, Snapshot};
use paint::Frame;

use self::blossom::Blossom;
use self::body::SLABS;
pub(crate) use self::body::{Body, Stand};
use self::boughs::Boughs;
use self::crown::Crown;
use self::falling::FallingLeaves;
use self::ivy::Ivy;
use self::mood::leaf_size;
pub(crate) use self::mood::{Mood, Moods};
use self::news::News;
pub(crate) use self::pigment::{Pigment, SOUND};
use self::wood::Wood;
use crate::Feature;
use crate::easing::{lerp, smoothstep};
use crate::sky::Light;
use crate::wind::Wind;

pub(crate) struct Plant {
    pub body: Body,
    /// From 0 to 1 as it grows in.
    pub grown: f32,
    boughs: Boughs,
    wood: Wood,
    crown: Crown,
    ivy: Ivy,
    blossom: Blossom,
    news: News,
    falling: FallingLeaves,
    canopy_hue: u32,
    growth_seconds: f32,
    /// Some layer has new sprites, which have no colours yet.
    is_unlit: bool,
    shows_all_wood: bool,
}

impl Plant {
    /// `fresh` is how many posts and comments are marked as new.
    pub fn new(
        skeleton: &Skeleton,
        form: Form,
        site: &Snapshot,
        fresh: [u32; 2],
        stand: &Stand,
    ) -> Self {
        let body = Body::new(skeleton, form, site.site_age_days, site.identity.seed(), stand);
        let boughs = Boughs::new(&body);
        let crown = Crown::new(&body, &boughs);
        let mut plant = Self {
            wood: Wood::new(&body, &boughs),
            ivy: Ivy::new(&body, &boughs),
            blossom: Blossom::new(&body, &crown),
            news: News::new(&body, &crown),
            falling: FallingLeaves::new(&body, &crown),
            canopy_hue: site.identity.canopy_hue(),
            grown: 0.0,
            growth_seconds: lerp(6.0, 3.0, Hormones::of(site).vigor01 as f32),
            is_unlit: true,
            shows_all_wood: false,
            body,
            boughs,
            crown,
        };
        plant.show(site, site, fresh);
        plant.news.settle();
        plant.step_layers(f32::INFINITY);
        plant
    }

    pub fn show(&mut self, before: &Snapshot, site: &Snapshot, fresh: [u32; 2]) {
        let (hormones, budgets) = (Hormones::of(site), Budgets::of(site));
        let size = leaf_size(hormones.wind01 as f32, hormones.vitality01 as f32);
        self.crown.set_leaves(budgets.leaves as usize, size);
        self.ivy.set_structure(hormones.structure01 as f32);
        self.blossom.set_bloom(hormones.bloom01 as f32, site.total_comments);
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
    }

    /// How dense a shadow it casts. It moves in a few steps, since each one repaints the land.
    pub fn shade(&self) -> f32 {
        (10.0 * smoothstep(0.35, 0.95, self.grown) * self.crown.fullness()).round() / 10.0
    }

    /// How deep its shadow lies on a point of the ground, 0 to 1.
    pub fn shadow(&self, at: Vec2, light: &Light) -> f32 {
        self.crown.clumps.shadow(at, &self.body, light)
    }

    pub fn pigment<'a>(&self, light: &'a Light, mood: &Mood) -> Pigment<'a> {
        Pigment::new(light, mood, self.body.species, self.canopy_hue)
    }

    /// Whether even the wood that leaves hide is drawn. It takes effect when it is next lit.
    pub fn show_all_wood(&mut self, shows_all: bool) {
        if shows_all != self.shows_all_wood {
            self.shows_all_wood = shows_all;
            self.crown.forget_the_hidden();
        }
    }

    /// Says whether it had to.
    pub fn relight(&mut self, light: &Light, mood: &Mood, has_changed: bool) -> bool {
        let is_grown = self.grown >= 1.0;
        if let Some(occlusion) = self.crown.hide_the_hidden(is_grown) {
            self.wood.show_uncovered(Some(&occlusion).filter(|_| !self.shows_all_wood), is_grown);
            self.is_unlit = true;
        }
        if !std::mem::take(&mut self.is_unlit) && !has_changed {
            return false;
        }
        let pigment = self.pigment(light, mood);
        self.crown.relight(&pigment);
        let clumps = &self.crown.clumps;
        self.wood.relight(&pigment, clumps);
        self.ivy.relight(&pigment, clumps);
        self.blossom.relight(&pigment, clumps);
        self.news.relight(light);
        self.falling.relight(&pigment, clumps);
        true
    }

    pub fn draw(&self, frame: &mut Frame, wind: &Wind, leaf_size: f32) {
        let (swaying, unfurled) = self.boughs.pose(wind, self.grown);
        let boughs = frame.add_groups(swaying);
        for slab in 0..SLABS {
            self.wood.draw(frame, slab, boughs);
            if slab == SLABS / 2 {
                self.ivy.draw(frame, boughs, wind, self.grown);
            }
            self.crown.draw(frame, slab, boughs, wind, leaf_size, &unfurled);
        }
        self.blossom.draw(frame, boughs, wind, self.lateness());
        self.news.draw(frame, boughs, wind, self.lateness());
    }

    /// Draws nothing if the feature is no part of a plant.
    pub fn draw_only(&self, feature: Feature, frame: &mut Frame, wind: &Wind, leaf_size: f32) {
        let (swaying, unfurled) = self.boughs.pose(wind, self.grown);
        let boughs = frame.add_groups(swaying);
        match feature {
            Feature::Trunk => (0..SLABS).for_each(|slab| self.wood.draw(frame, slab, boughs)),
            Feature::Leaves => (0..SLABS)
                .for_each(|slab| self.crown.draw(frame, slab, boughs, wind, leaf_size, &unfurled)),
            Feature::Blossom => self.blossom.draw(frame, boughs, wind, self.lateness()),
            Feature::Ivy => self.ivy.draw(frame, boughs, wind, self.grown),
            _ => {}
        }
    }

    /// Sparks around its news, for a picture in which the tree itself holds still.
    pub fn draw_twinkling(&self, frame: &mut Frame, wind: &Wind, time: f64) {
        let boughs = frame.add_groups(self.boughs.pose(wind, self.grown).0);
        self.news.draw_sparks(frame, boughs, time);
    }

    /// They are drawn apart from it, since they land in front of the grass.
    pub fn draw_falling_leaves(&self, frame: &mut Frame, wind: &Wind, leaf_size: f32) {
        self.falling.draw(frame, wind, leaf_size * self.lateness());
    }

    /// From 0 to 1 through the last part of its growing in.
    pub fn lateness(&self) -> f32 {
        smoothstep(0.7, 1.0, self.grown)
    }
}
