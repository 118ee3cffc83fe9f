//! Gives every node of a tree its day of birth: about two a day at first, the last at ten years.
//!
//! A node is born after its parent and after its level unlocks, so growth is monotone by
//! construction.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec3;

use crate::age::MATURE_DAYS;
use crate::{Node, depth_cap};

/// The nodes of a day-old sprout.
const SPROUT_NODES: f64 = 3.0;

/// A spurt of this many nodes, dying away over this many days. It starts above a node a day, so
/// that each early day adds something.
const SPURT_NODES: f64 = 260.0;
const SPURT_DAYS: f64 = 170.0;

/// The way from a node's parent to it.
pub(crate) struct Shoot {
    pub node: usize,
    pub step: DVec3,
    /// The nodes at or beyond it.
    pub carried: f64,
}

/// Reorders `grown` by birth and returns it with each node's day. `delay` is how long sap takes over
/// each unit of a shoot's length.
pub(crate) fn schedule(grown: &[Node], delay: impl Fn(Shoot) -> f64) -> (Vec<Node>, Vec<u32>) {
    let (children, urgency) = rank(grown, delay);
    let mut nodes: Vec<Node> = Vec::with_capacity(grown.len());
    let mut birth_days = Vec::with_capacity(grown.len());
    let mut has_child = vec![false; grown.len()];
    // Entries are (urgency, number in `grown`, parent's number in `nodes`).
    let mut ready = BinaryHeap::from([Reverse((0, 0, None::<usize>))]);
    let mut locked = Vec::new();

    for day in 0..=MATURE_DAYS {
        let cap = depth_cap(day);
        if cap > depth_cap(day.saturating_sub(1)) {
            ready.extend(locked.drain(..));
        }
        while nodes.len() < nodes_due(day, grown.len()) {
            let Some(entry @ Reverse((_, number, parent))) = ready.pop() else { break };
            let depth =
                parent.map_or(0, |parent| nodes[parent].depth + u8::from(has_child[parent]));
            if depth > cap {
                locked.push(entry);
                continue;
            }
            if let Some(parent) = parent {
                has_child[parent] = true;
            }
            let born = Some(nodes.len());
            ready.extend(
                children[number].iter().map(|&child| Reverse((urgency[child], child, born))),
            );
            nodes.push(Node { position: grown[number].position, parent, depth });
            birth_days.push(day);
        }
    }
    (nodes, birth_days)
}

/// The first spurt, and on top of it a slowly quickening growth that ends at `total`.
fn nodes_due(day: u32, total: usize) -> usize {
    let spurt = SPURT_NODES * (1.0 - libm::exp(-f64::from(day) / SPURT_DAYS));
    let share = libm::pow(f64::from(day) / f64::from(MATURE_DAYS), 1.15);
    (SPROUT_NODES + spurt + (total as f64 - SPROUT_NODES - SPURT_NODES) * share).round() as usize
}

/// Each node's children, and how soon it wants to be born: the time that sap takes to reach it.
fn rank(grown: &[Node], delay: impl Fn(Shoot) -> f64) -> (Vec<Vec<usize>>, Vec<u64>) {
    let mut children = vec![Vec::new(); grown.len()];
    let mut carried = vec![1.0; grown.len()];
    for (number, node) in grown.iter().enumerate().rev() {
        if let Some(parent) = node.parent {
            children[parent].push(number);
            carried[parent] += carried[number];
        }
    }
    let mut urgency = vec![0; grown.len()];
    for (parent, brood) in children.iter_mut().enumerate() {
        // The heaviest comes first and so continues the level, which keeps limbs within the cap.
        brood.sort_by(|&a, &b| f64::total_cmp(&carried[b], &carried[a]));
        let mut earliest = 0;
        for &child in &*brood {
            let step = grown[child].position - grown[parent].position;
            let delay = delay(Shoot { node: child, step, carried: carried[child] });
            urgency[child] =
                (urgency[parent] + (1000.0 * step.length() * delay) as u64).max(earliest);
            earliest = urgency[child] + 1;
        }
    }
    (children, urgency)
}
