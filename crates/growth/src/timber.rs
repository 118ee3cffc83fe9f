//! Wood laid down stroke by stroke, for the forms whose habit is too strict to be left to attractors.

use std::f64::consts::TAU;

use glam::{DVec3, dvec3};

use crate::colony::{Colony, unit_length};
use crate::{Node, Random, calendar};

pub(crate) const UP: DVec3 = DVec3::NEG_Y;

/// Successive limbs turn by this much, which spreads any number of them evenly.
pub(crate) const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

/// A level unit vector. At 0 it points right, and at a quarter turn towards the viewer.
pub(crate) fn level(azimuth: f64) -> DVec3 {
    dvec3(libm::cos(azimuth), 0.0, libm::sin(azimuth))
}

/// One unforked run of wood.
#[derive(Clone, Copy)]
pub(crate) struct Stroke {
    pub nodes: usize,
    /// The length of a segment.
    pub step: f64,
    /// Added to its heading at each node.
    pub pull: DVec3,
    /// How much chance turns it at each node.
    pub crook: f64,
    /// How long it takes to grow, a trunk being 1.
    pub delay: f64,
}

pub(crate) struct Timber {
    pub random: Random,
    colony: Colony,
    delays: Vec<f64>,
}

impl Timber {
    pub fn new(seed: u32, form: &str) -> Self {
        Self { random: Random::stream(seed, form), colony: Colony::new(), delays: vec![0.0] }
    }

    pub fn at(&self, node: usize) -> DVec3 {
        self.colony.nodes[node].position
    }

    pub fn heading(&self, node: usize) -> DVec3 {
        let parent = self.colony.nodes[node].parent;
        parent.map_or(UP, |parent| unit_length(self.at(node) - self.at(parent)))
    }

    pub fn sign(&mut self) -> f64 {
        if self.random.unit() < 0.5 { -1.0 } else { 1.0 }
    }

    pub fn any_azimuth(&mut self) -> f64 {
        self.random.within(0.0..TAU)
    }

    /// Lays nodes at these points, one after another, and returns their numbers.
    pub fn trace(
        &mut self,
        mut tip: usize,
        points: impl IntoIterator<Item = DVec3>,
        delay: f64,
    ) -> Vec<usize> {
        let add = |point: DVec3| {
            tip = self.colony.sprout(tip, point - self.at(tip));
            self.delays.push(delay);
            tip
        };
        points.into_iter().map(add).collect()
    }

    pub fn grow(&mut self, from: usize, heading: DVec3, stroke: Stroke) -> Vec<usize> {
        let (mut at, mut heading) = (self.at(from), unit_length(heading));
        let point = |_| {
            at += heading * stroke.step;
            heading = unit_length(heading + stroke.pull + self.random.in_ball() * stroke.crook);
            at
        };
        let points: Vec<DVec3> = (0..stroke.nodes).map(point).collect();
        self.trace(from, points, stroke.delay)
    }

    /// A Bézier curve from a node through two controls to an end, a little crooked.
    pub fn arch(&mut self, from: usize, to: [DVec3; 3], stroke: Stroke) -> Vec<usize> {
        let start = self.at(from);
        let mut stray = DVec3::ZERO;
        let point = |index: usize| {
            let share = index as f64 / stroke.nodes as f64;
            let [a, b, c] = [(start, to[0]), (to[0], to[1]), (to[1], to[2])]
                .map(|(from, to)| from.lerp(to, share));
            stray = stray * 0.7 + self.random.in_ball() * stroke.crook * stroke.step;
            a.lerp(b, share).lerp(b.lerp(c, share), share) + stray
        };
        let points: Vec<DVec3> = (1..=stroke.nodes).map(point).collect();
        self.trace(from, points, stroke.delay)
    }

    /// Short shoots, left and right in turn, that make a sapling of a bare stem.
    pub fn feather(&mut self, stem: &[usize], rise: f64, stroke: Stroke) {
        let mut side = self.sign();
        for &node in stem {
            side = -side;
            let heading = dvec3(side, -rise, self.random.within(-0.5..0.5));
            self.grow(node, heading, stroke);
        }
    }

    /// The nodes in order of birth, and the day on which each is born.
    pub fn dated(self) -> (Vec<Node>, Vec<u32>) {
        calendar::schedule(&self.colony.nodes, |shoot| self.delays[shoot.node])
    }
}
