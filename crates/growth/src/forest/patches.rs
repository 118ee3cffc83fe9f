//! The straight-edged patches that fires and plantations follow: the cells of a jittered grid.

use glam::{DVec2, IVec2, dvec2, ivec2};

use super::{Area, Forest, each_cell};
use crate::hash::unit;

const SPACING: f64 = 70.0;

/// No patch has burned more recently, in the units of a tree's age.
pub(super) const LATEST_FIRE: f64 = 0.1;

#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub cell: IVec2,
    pub site: DVec2,
    /// In the units of a tree's age.
    pub burned_ago: Option<f64>,
}

impl Patch {
    pub fn of(forest: &Forest, cell: IVec2) -> Self {
        let draw = |purpose| unit(forest.seed, cell.x, cell.y, purpose);
        let site = (cell.as_dvec2() + 0.1 + 0.8 * dvec2(draw(10), draw(11))) * SPACING;
        Self {
            cell,
            site,
            burned_ago: (draw(12) < forest.burned_share).then(|| LATEST_FIRE + 0.3 * draw(13)),
        }
    }
}

/// Every patch that can reach into an area.
pub(super) struct Patches {
    pub all: Vec<Patch>,
    first: IVec2,
    columns: i32,
}

impl Patches {
    pub fn over(forest: &Forest, area: Area) -> Self {
        let (columns, rows) = area.widened(SPACING + 2.0).cells(SPACING);
        let cells = each_cell((columns.clone(), rows.clone()));
        Self {
            all: cells.map(|cell| Patch::of(forest, cell)).collect(),
            first: ivec2(columns.start, rows.start),
            columns: columns.end - columns.start,
        }
    }

    /// The patch of a point in the area, or within a couple of metres of it.
    pub fn nearest(&self, at: DVec2) -> &Patch {
        let corner = (at / SPACING).floor().as_ivec2() - 1 - self.first;
        let around = (0..3).flat_map(|row| {
            &self.all[((corner.y + row) * self.columns + corner.x) as usize..][..3]
        });
        let by_distance = around.map(|patch| (patch.site.distance_squared(at), patch));
        by_distance.min_by(|a, b| a.0.total_cmp(&b.0)).expect("nine patches").1
    }
}
