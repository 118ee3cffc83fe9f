//! Space colonization (Runions, Lane and Prusinkiewicz, 2007): the bookkeeping that both forms
//! share. A form supplies the attractors and decides where a claimed node's child goes.

use glam::DVec3;

use crate::Node;

/// A source of auxin. It remembers its nearest node, so a round tests it against new nodes only.
pub(crate) struct Attractor {
    pub position: DVec3,
    pub nearest: usize,
    pub distance_squared: f64,
}

/// A node and the mean of the unit vectors to the attractors that it is nearest to.
pub(crate) struct Claim {
    pub node: usize,
    pub pull: DVec3,
}

pub(crate) struct Colony {
    pub nodes: Vec<Node>,
    pub child_counts: Vec<u32>,
    pub attractors: Vec<Attractor>,
    /// Nodes from this number on were born in the current round and compete from the next.
    settled: usize,
}

pub(crate) fn unit_length(vector: DVec3) -> DVec3 {
    vector / vector.length().max(1e-6)
}

impl Colony {
    /// A lone root at the origin.
    pub fn new() -> Self {
        let root = Node { position: DVec3::ZERO, parent: None, depth: 0 };
        Self { nodes: vec![root], child_counts: vec![0], attractors: Vec::new(), settled: 0 }
    }

    /// Replaces the attractors, and lets every node compete for them.
    pub fn attract(&mut self, points: &[DVec3], kill_radius: f64) {
        let attractor =
            |&position| Attractor { position, nearest: 0, distance_squared: f64::INFINITY };
        self.attractors = points.iter().map(attractor).collect();
        self.settled = 0;
        self.end_round(kill_radius);
    }

    /// Every node with an attractor strictly within `influence`, lowest number first.
    pub fn claims(&self, influence: f64) -> Vec<Claim> {
        let mut slots = vec![u32::MAX; self.nodes.len()];
        let mut sums: Vec<(usize, DVec3, f64)> = Vec::new();
        let is_near = |it: &&Attractor| it.distance_squared < influence * influence;
        for &Attractor { position, nearest, .. } in self.attractors.iter().filter(is_near) {
            if slots[nearest] == u32::MAX {
                slots[nearest] = sums.len() as u32;
                sums.push((nearest, DVec3::ZERO, 0.0));
            }
            let (_, sum, count) = &mut sums[slots[nearest] as usize];
            *sum += unit_length(position - self.nodes[nearest].position);
            *count += 1.0;
        }
        sums.sort_unstable_by_key(|&(node, ..)| node);
        sums.into_iter().map(|(node, sum, count)| Claim { node, pull: sum / count }).collect()
    }

    /// A first child continues its parent's level; a later one is a fork.
    pub fn next_child_depth(&self, parent: usize) -> u8 {
        self.nodes[parent].depth + u8::from(self.child_counts[parent] > 0)
    }

    /// Adds a child at `step` from its parent and returns its number.
    pub fn sprout(&mut self, parent: usize, step: DVec3) -> usize {
        self.nodes.push(Node {
            position: self.nodes[parent].position + step,
            parent: Some(parent),
            depth: self.next_child_depth(parent),
        });
        self.child_counts[parent] += 1;
        self.child_counts.push(0);
        self.nodes.len() - 1
    }

    /// Lets this round's nodes compete, and removes the attractors strictly within their reach.
    pub fn end_round(&mut self, kill_radius: f64) {
        let numbers = self.settled..self.nodes.len();
        let mut newborn: Vec<_> = numbers.map(|it| (self.nodes[it].position, it)).collect();
        // From left to right, so that an attractor need look only at those in a strip around it.
        newborn.sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x));
        self.attractors.retain_mut(|attractor| {
            let Attractor { position, nearest, distance_squared } = *attractor;
            let reach = distance_squared.sqrt().max(kill_radius) + 1.0;
            let strip = &newborn[newborn.partition_point(|it| it.0.x < position.x - reach)..];
            let mut closest = (f64::INFINITY, nearest);
            for &(at, number) in strip.iter().take_while(|it| it.0.x < position.x + reach) {
                let rival = (at.distance_squared(position), number);
                closest = if rival < closest { rival } else { closest };
            }
            if closest.0 < distance_squared {
                (attractor.distance_squared, attractor.nearest) = closest;
            }
            closest.0 >= kill_radius * kill_radius
        });
        self.settled = self.nodes.len();
    }
}
