//! Stands of one age each, planted in rows that run their own way.

use std::f64::consts::PI;

use glam::{DVec2, IVec2};

use super::patches::{Patch, Patches};
use super::{Araucaria, Area, Forest, PITCH, each_cell};
use crate::angles::towards;
use crate::hash::{hash, unit};

/// No point is farther than this from the site of its patch.
const PATCH_REACH: f64 = 90.0;

pub(super) fn rows(forest: &Forest, area: Area) -> Vec<Araucaria> {
    Patches::over(forest, area).all.iter().flat_map(|patch| stand(forest, patch, area)).collect()
}

fn stand(forest: &Forest, patch: &Patch, area: Area) -> Vec<Araucaria> {
    let draw = |patch: &Patch, purpose| unit(forest.seed, patch.cell.x, patch.cell.y, purpose);
    let age_of = |patch: &Patch| 0.05 + 0.7 * draw(patch, 14);
    let (age, turn) = (age_of(patch), PI * draw(patch, 15));
    let along = towards(turn) * PITCH * Araucaria::room(age);

    // A strip along each border stays clear, so that neighbouring stands do not clash.
    let block = each_cell((-2..3, -2..3)).filter(|&offset| offset != IVec2::ZERO);
    let borders: Vec<(DVec2, f64)> = block
        .map(|offset| Patch::of(forest, patch.cell + offset))
        .map(|other| (other.site - patch.site, Araucaria::room(age.max(age_of(&other))) / 2.0))
        .map(|(towards, clearance)| (towards.normalize(), towards.length() / 2.0 - clearance))
        .collect();

    let count = (PATCH_REACH / along.length()) as i32 + 1;
    let stand_hash = hash(forest.seed, patch.cell.x, patch.cell.y, 0);
    let tree = |(a, b): (i32, i32)| {
        let offset = along * f64::from(a) + along.perp() * f64::from(b);
        let at = patch.site + offset;
        let is_planted = area.contains(at)
            && borders.iter().all(|(normal, limit)| offset.dot(*normal) <= *limit);
        is_planted.then(|| Araucaria { at, age, hash: hash(stand_hash, a, b, 0) })
    };
    (-count..=count).flat_map(|a| (-count..=count).map(move |b| (a, b))).filter_map(tree).collect()
}
