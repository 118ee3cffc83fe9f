//! Trees that come up by themselves: one candidate to a small cell, and the clashes among them.

use std::f64::consts::SQRT_2;

use glam::{IVec2, dvec2, ivec2};

use super::patches::{LATEST_FIRE, Patches};
use super::{Araucaria, Area, Forest, LEAST_ROOM, MOST_ROOM, PITCH, each_cell};
use crate::hash::{hash, unit};

const CELL: f64 = LEAST_ROOM / SQRT_2;
const ROUNDS: usize = 3;

/// The first round depends on a tree's rivals, and each later one on their rivals' rivals, so this
/// much around an area decides all of it.
const HALO: f64 = MOST_ROOM * (2 * ROUNDS - 1) as f64;

struct Candidate {
    tree: Araucaria,
    cell: IVec2,
    room: f64,
    /// The older wins a clash; then the hash decides, and then the earlier cell.
    rank: u32,
}

/// Those of at least `youngest`, row by row, thinned to `density` for each square of their room.
fn candidates(forest: &Forest, area: Area, density: f64, youngest: f64) -> Vec<Candidate> {
    let patches = Patches::over(forest, area);
    let candidate = |cell: IVec2| {
        let draw = |purpose| unit(forest.seed, cell.x, cell.y, purpose);
        let dealt = (-forest.young_mean * libm::log(1.0 - draw(3))).min(1.0);
        // A fire only ever makes a tree younger.
        if dealt < youngest {
            return None;
        }
        let at = (cell.as_dvec2() + dvec2(draw(1), draw(2))) * CELL;
        let could_burn = dealt > LATEST_FIRE;
        let age = match could_burn.then(|| patches.nearest(at).burned_ago).flatten() {
            Some(ago) if dealt > ago && dealt - ago < forest.survival_age => ago * draw(4),
            _ => dealt,
        };
        let room = Araucaria::room(age);
        let tree = Araucaria { at, age, hash: hash(forest.seed, cell.x, cell.y, 0) };
        let rank = (((1023.0 * age) as u32) << 22) | (tree.hash >> 10);
        (age >= youngest && draw(5) < density * (CELL / room) * (CELL / room))
            .then_some(Candidate { tree, cell, room, rank })
    };
    each_cell(area.cells(CELL)).filter_map(candidate).collect()
}

pub(super) fn by_chance(forest: &Forest, area: Area) -> Vec<Araucaria> {
    candidates(forest, area, 1.0 / (PITCH * PITCH), 0.0)
        .into_iter()
        .map(|candidate| candidate.tree)
        .collect()
}

/// The trees of at least `youngest` that win their clashes. Only those inside `area` are final.
pub(super) fn settled(forest: &Forest, area: Area, youngest: f64) -> Vec<Araucaria> {
    let area = area.widened(HALO);
    let candidates = candidates(forest, area, 2.0, youngest);
    let mut clashes = clashes(&candidates, area);
    let mut is_undecided = vec![true; candidates.len()];
    let mut is_accepted = vec![false; candidates.len()];
    for _ in 0..ROUNDS {
        let mut wins = is_undecided.clone();
        clashes.iter().for_each(|&(_, loser)| wins[loser] = false);
        for &(winner, loser) in &clashes {
            is_undecided[loser] &= !wins[winner];
        }
        for winner in (0..wins.len()).filter(|&index| wins[index]) {
            is_accepted[winner] = true;
            is_undecided[winner] = false;
        }
        clashes.retain(|&(a, b)| is_undecided[a] && is_undecided[b]);
    }
    candidates
        .iter()
        .zip(is_accepted)
        .filter(|(_, is_accepted)| *is_accepted)
        .map(|(candidate, _)| candidate.tree)
        .collect()
}

/// Pairs that stand within the room of either, the one of higher rank first.
fn clashes(candidates: &[Candidate], area: Area) -> Vec<(usize, usize)> {
    let (columns, rows) = area.cells(CELL);
    let (first, last) = (ivec2(columns.start, rows.start), ivec2(columns.end, rows.end) - 1);
    let slot =
        |cell: IVec2| (cell.y - first.y) as usize * columns.len() + (cell.x - first.x) as usize;
    // Candidates are in the order of their cells, so those in a run of cells are a run too.
    let mut starts = Vec::with_capacity(columns.len() * rows.len() + 1);
    for (index, candidate) in candidates.iter().enumerate() {
        starts.resize(slot(candidate.cell) + 1, index);
    }
    starts.resize(columns.len() * rows.len() + 1, candidates.len());

    let mut clashes = Vec::new();
    for (index, &Candidate { tree, room, rank, .. }) in candidates.iter().enumerate() {
        // Counted from the first cell, cutting off rounds down, and is far quicker than `floor`.
        let [low, high] = [-room, room].map(|reach| {
            (((tree.at + reach) / CELL - first.as_dvec2()).as_ivec2() + first).clamp(first, last)
        });
        for row in low.y..=high.y {
            let near = starts[slot(low.with_y(row))]..starts[slot(high.with_y(row)) + 1];
            for (other, rival) in near.clone().zip(&candidates[near]) {
                // The one that claims more room finds the pair.
                let is_finder = (room > rival.room) | ((room == rival.room) & (index > other));
                if is_finder & (rival.tree.at.distance_squared(tree.at) < room * room) {
                    let wins = (rank, other) > (rival.rank, index);
                    clashes.push(if wins { (index, other) } else { (other, index) });
                }
            }
        }
    }
    clashes
}
