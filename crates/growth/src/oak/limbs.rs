//! How an oak's wood finds its way: a trunk, limbs that run straight between elbows, and shoots.

use glam::{DVec3, dvec3};

use super::envelope::Envelope;
use crate::age::MAX_DEPTH;
use crate::colony::{Claim, Colony, unit_length};
use crate::timber::UP;
use crate::{Node, Random};

/// Siblings stay at least 28° apart, which keeps a node from sprouting one twig over and over.
const TWIN_COSINE: f64 = 0.883;

/// How hard an elbow turns a limb. More is more gnarled.
const GNARL: f64 = 0.78;

/// The chance of an elbow at each node.
const ELBOW_CHANCE: f64 = 0.3;

/// The chance of a fine shoot at each unforked node of a limb.
const SHOOT_CHANCE: f64 = 0.3;

/// Far more than any crown needs; it only bounds the loop.
const MAX_ROUNDS: usize = 160;

/// The way a node was heading when it was born.
#[derive(Clone)]
struct Course {
    heading: DVec3,
    /// A bias that lasts until the next elbow.
    swerve: DVec3,
    child_headings: Vec<DVec3>,
}

struct Grower<'a> {
    colony: Colony,
    courses: Vec<Course>,
    segment: f64,
    random: &'a mut Random,
}

pub(super) fn grow(envelope: &Envelope, random: &mut Random) -> Vec<Node> {
    let mut grower = Grower {
        colony: Colony::new(),
        courses: vec![Course { heading: UP, swerve: DVec3::ZERO, child_headings: Vec::new() }],
        segment: envelope.height / 62.0,
        random,
    };
    let fork = grower.raise_trunk(envelope);
    grower.colonize(&envelope.lobes);
    grower.colonize(&envelope.heart);
    let limbs_end = grower.colony.nodes.len();
    grower.add_seedling_shoots(fork);
    grower.add_fine_shoots(fork + 1..limbs_end);
    grower.colony.nodes
}

impl Grower<'_> {
    fn extend(&mut self, parent: usize, heading: DVec3, length: f64, swerve: DVec3) -> usize {
        self.courses[parent].child_headings.push(heading);
        self.courses.push(Course { heading, swerve, child_headings: Vec::new() });
        self.colony.sprout(parent, heading * length)
    }

    /// Returns the top of the trunk.
    fn raise_trunk(&mut self, envelope: &Envelope) -> usize {
        let phase = self.random.within(0.0..std::f64::consts::TAU);
        let mut tip = 0;
        while -self.colony.nodes[tip].position.y < envelope.fork_height {
            let curve = 0.15 * libm::sin(phase + 0.42 * tip as f64);
            let heading =
                unit_length(dvec3(envelope.lean + curve * (tip as f64 / 5.0).min(1.0), -1.0, 0.0));
            tip = self.extend(tip, heading, self.segment, DVec3::ZERO);
        }
        tip
    }

    fn colonize(&mut self, attractors: &[DVec3]) {
        let kill_radius = 1.3 * self.segment;
        self.colony.attract(attractors, kill_radius);
        for _ in 0..MAX_ROUNDS {
            if self.colony.attractors.is_empty() {
                return;
            }
            for claim in self.colony.claims(f64::INFINITY) {
                self.follow(&claim);
            }
            self.colony.end_round(kill_radius);
        }
    }

    fn follow(&mut self, claim: &Claim) {
        let Course { heading, swerve, ref child_headings } = self.courses[claim.node];
        let is_fork = !child_headings.is_empty();
        let has_room =
            child_headings.len() < 2 && self.colony.next_child_depth(claim.node) <= MAX_DEPTH;
        let swerve = if is_fork || self.random.unit() < ELBOW_CHANCE {
            self.random.in_ball() * GNARL
        } else {
            swerve
        };
        let momentum = if is_fork { 0.3 } else { 0.22 };
        let wanted = unit_length(unit_length(claim.pull) + heading * momentum + swerve + UP * 0.1);
        let is_new = |heading: &DVec3| {
            has_room && child_headings.iter().all(|other| other.dot(*heading) < TWIN_COSINE)
        };
        let chosen = Some(wanted).filter(is_new).or_else(|| self.aim(claim.node).filter(is_new));
        match chosen {
            Some(heading) => {
                self.extend(claim.node, heading, self.segment, swerve);
            }
            None => self.release(claim.node),
        }
    }

    /// The heading straight to a node's nearest attractor.
    fn aim(&self, node: usize) -> Option<DVec3> {
        let own = self.colony.attractors.iter().filter(|attractor| attractor.nearest == node);
        let nearest = own.min_by(|a, b| a.distance_squared.total_cmp(&b.distance_squared))?;
        Some(unit_length(nearest.position - self.colony.nodes[node].position))
    }

    /// A node that can fork no more hands its attractors on to its newest child, or gives up those
    /// so near that they would only be circled.
    fn release(&mut self, node: usize) {
        let Colony { nodes, attractors, .. } = &mut self.colony;
        let heir = nodes.iter().rposition(|child| child.parent == Some(node));
        let near = 5.0 * self.segment;
        attractors.retain_mut(|attractor| match heir {
            _ if attractor.nearest != node => true,
            Some(heir) if attractor.distance_squared > near * near => {
                attractor.nearest = heir;
                attractor.distance_squared =
                    attractor.position.distance_squared(nodes[heir].position);
                true
            }
            _ => false,
        });
    }

    /// Side shoots, left and right in turn, that make a sapling of the bare trunk. They are short
    /// enough for the grown trunk to swallow them.
    fn add_seedling_shoots(&mut self, fork: usize) {
        let mut side = if self.random.unit() < 0.5 { -1.0 } else { 1.0 };
        for node in (4..fork).step_by(2) {
            side = -side;
            let heading =
                dvec3(side, self.random.within(-0.6..-0.3), self.random.within(-0.4..0.4));
            self.add_shoot(node, unit_length(heading), if node < 6 { 3 } else { 4 }, 0.3);
        }
    }

    fn add_fine_shoots(&mut self, limbs: std::ops::Range<usize>) {
        for node in limbs {
            if self.colony.child_counts[node] == 1 && self.random.unit() < SHOOT_CHANCE {
                let along = self.courses[node].heading;
                let aside = unit_length(self.random.in_ball().cross(along));
                let length = self.random.within(2.0..4.5) as usize;
                self.add_shoot(node, unit_length(aside + along * 0.6 + UP * 0.35), length, 0.65);
            }
        }
    }

    fn add_shoot(&mut self, mut tip: usize, mut heading: DVec3, nodes: usize, zigzag: f64) {
        for _ in 0..nodes {
            tip = self.extend(tip, heading, 0.8 * self.segment, DVec3::ZERO);
            heading = unit_length(heading + self.random.in_ball() * zigzag + UP * 0.15);
        }
    }
}
