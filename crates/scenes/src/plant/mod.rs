//! One site's tree at one age, with all that grows on it. It needs no landscape.

mod bark;
mod blossom;
mod body;
mod boughs;
mod clumps;
mod crown;
mod falling;
mod garland;
mod growing;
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
pub(crate) use self::garland::Garland;
use self::growing::Node;
pub(crate) use self::growing::{Growth, Likeness, Stages, Timber};
use self::ivy::Ivy;
use self::mood::leaf_size;
pub(crate) use self::mood::{Mood, Moods};
use self::news::News;
pub(crate) use self::pigment::{Pigment, SOUND};
use self::wood::Wood;
use crate::sky::Light;
use crate::wind::Wind;
use crate::{Feature, Milestone};

/// How long a garland takes to put up or take down.
const HANGING_SECONDS: f32 = 3.0;

pub(crate) struct Plant {
    pub body: Body,
    /// How much of its news and its garland shows, 0 to 1.
    pub adorned: f32,
    boughs: Boughs,
    wood: Wood,
    crown: Crown,
    ivy: Ivy,
    blossom: Blossom,
    news: News,
    falling: FallingLeaves,
    canopy_hue: u32,
    milestone: Option<Milestone>,
    /// With how much of it is up, 0 to 1.
    garland: Option<(Garland, f32)>,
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
        Self::with_snow(skeleton, form, site, fresh, stand, stand.snow)
    }

    /// It also bears `most_snow`, for a [`Growth`] to show as much of as the season has.
    pub fn with_snow(
        skeleton: &Skeleton,
        form: Form,
        site: &Snapshot,
        fresh: [u32; 2],
        stand: &Stand,
        most_snow: f32,
    ) -> Self {
        let snowy = Stand { snow: most_snow, ..*stand };
        let mut body = Body::new(skeleton, form, site.site_age_days, site.identity.seed(), &snowy);
        let boughs = Boughs::new(&body);
        let (mut crown, wood) = (Crown::new(&body, &boughs), Wood::new(&body, &boughs));
        if most_snow != stand.snow {
            body.snow = stand.snow;
            crown.thaw_to(stand.snow);
        }
        let mut plant = Self {
            ivy: Ivy::new(&body, &boughs),
            blossom: Blossom::new(&body, &crown),
            news: News::new(&body, &crown),
            falling: FallingLeaves::new(&body, &crown),
            canopy_hue: site.identity.canopy_hue(),
            adorned: 1.0,
            milestone: None,
            garland: None,
            is_unlit: true,
            shows_all_wood: false,
            body,
            boughs,
            crown,
            wood,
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

    /// Puts up a garland, or takes it down.
    pub fn celebrate(&mut self, milestone: Option<Milestone>) {
        self.milestone = milestone;
        self.step_garland(0.0);
    }

    /// One that is its own to draw.
    pub fn garland(&self, milestone: Milestone) -> Garland {
        Garland::new(milestone, &self.body, &self.crown.showcase)
    }

    /// Whether nothing is flaring.
    pub fn is_at_rest(&self) -> bool {
        !self.news.is_flaring()
    }

    pub fn settle(&mut self) {
        self.adorned = 1.0;
        self.step_layers(f32::INFINITY);
        self.news.settle();
        // Once for an old garland to come down, and once for the new one to go up.
        self.step_garland(f32::INFINITY);
        self.step_garland(f32::INFINITY);
    }

    pub fn step(&mut self, seconds: f32) {
        self.step_layers(seconds);
        if self.adorned > 0.0 {
            self.news.step(seconds);
            self.step_garland(seconds);
        }
    }

    fn step_layers(&mut self, seconds: f32) {
        self.crown.step(seconds);
        self.ivy.flock.step(seconds);
        self.blossom.flock.step(seconds);
    }

    fn step_garland(&mut self, seconds: f32) {
        if let Some((garland, hung)) = &mut self.garland {
            let stays = Some(garland.milestone) == self.milestone;
            *hung =
                (*hung + if stays { seconds } else { -seconds } / HANGING_SECONDS).clamp(0.0, 1.0);
            if stays || *hung > 0.0 {
                return;
            }
        }
        self.garland = self.milestone.map(|milestone| (self.garland(milestone), 0.0));
        self.is_unlit |= self.garland.is_some();
    }

    /// How dense a shadow it casts. It moves in a few steps, since each one repaints the land.
    pub fn shade(&self) -> f32 {
        (10.0 * self.crown.fullness()).round() / 10.0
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

    /// The slow part of lighting it for the first time, which needs no light.
    pub fn hide_the_hidden(&mut self) {
        if let Some(occlusion) = self.crown.hide_the_hidden() {
            self.wood.show_uncovered(Some(&occlusion).filter(|_| !self.shows_all_wood));
            self.is_unlit = true;
        }
    }

    /// Says whether it had to.
    pub fn relight(&mut self, light: &Light, mood: &Mood, has_changed: bool) -> bool {
        self.hide_the_hidden();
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
        self.garland.iter_mut().for_each(|(garland, _)| garland.relight(light));
        self.falling.relight(&pigment, clumps);
        true
    }

    /// As it was last lit, in still air.
    pub fn likeness(&self, leaf_size: f32) -> Likeness {
        let Body { foot, scale, leaf_length, unit, ref joints, .. } = self.body;
        let nodes = joints.iter().map(|joint| Node {
            number: joint.number,
            parent: joint.parent,
            at: joint.at.truncate() - foot,
            radius: joint.radius,
        });
        let mut layers = Vec::from(self.crown.sprigs(&self.body, leaf_size));
        layers.extend([self.ivy.sprigs(), self.blossom.sprigs(&self.body)]);
        let (nodes, wood) = (nodes.collect(), self.wood.ribbons());
        Likeness { foot, scale, leaf_length, unit, nodes, wood, layers }
    }

    pub fn draw(&self, frame: &mut Frame, wind: &Wind, leaf_size: f32) {
        let boughs = frame.add_groups(self.boughs.pose(wind));
        for slab in 0..SLABS {
            self.wood.draw(frame, slab, boughs);
            if slab == SLABS / 2 {
                self.ivy.draw(frame, boughs, wind);
            }
            self.crown.draw(frame, slab, boughs, wind, leaf_size);
        }
        self.blossom.draw(frame, boughs, wind);
        self.news.draw(frame, boughs, wind, self.adorned);
        if let Some((garland, hung)) = &self.garland {
            garland.draw(frame, boughs, wind, hung.min(self.adorned));
        }
    }

    /// Draws nothing if the feature is no part of a plant.
    pub fn draw_only(&self, feature: Feature, frame: &mut Frame, wind: &Wind, leaf_size: f32) {
        let boughs = frame.add_groups(self.boughs.pose(wind));
        match feature {
            Feature::Trunk => (0..SLABS).for_each(|slab| self.wood.draw(frame, slab, boughs)),
            Feature::Leaves => {
                (0..SLABS).for_each(|slab| self.crown.draw(frame, slab, boughs, wind, leaf_size))
            }
            Feature::Blossom => self.blossom.draw(frame, boughs, wind),
            Feature::Ivy => self.ivy.draw(frame, boughs, wind),
            _ => {}
        }
    }

    /// Sparks around its news, for a picture in which the tree itself holds still.
    pub fn draw_twinkling(&self, frame: &mut Frame, wind: &Wind, time: f64) {
        let boughs = frame.add_groups(self.boughs.pose(wind));
        self.news.draw_sparks(frame, boughs, time);
    }

    /// They are drawn apart from it, since they land in front of the grass.
    pub fn draw_falling_leaves(&self, frame: &mut Frame, wind: &Wind, leaf_size: f32) {
        self.falling.draw(frame, wind, leaf_size * self.adorned);
    }
}
