//! A coarse map of what nearer trees hide. Much of a thick wood is behind the rest of it, and leaving
//! that undrawn saves much of the frame's fill rate.

use glam::{USizeVec2, Vec2};

use super::bounds::Bounds;
use super::planting::Tree;
use crate::view::View;

/// The side of a cell, in design units.
const CELL: f32 = 3.0;

/// A piece of a tree is left out if less than this share of it would show.
const LEAST_SHOWING: f32 = 0.12;

pub(super) struct Screen {
    cell: f32,
    count: USizeVec2,
    /// How much still shows through each cell.
    through: Vec<f32>,
}

impl Screen {
    pub fn new(view: &View) -> Self {
        let cell = CELL * view.unit;
        let count = (view.size / cell).as_usizevec2() + 1;
        Self { cell, count, through: vec![1.0; count.x * count.y] }
    }

    /// The index and the middle of each cell in a box.
    fn cells(&self, bounds: Bounds) -> impl Iterator<Item = (usize, Vec2)> + use<> {
        let (cell, count) = (self.cell, self.count);
        let [first, last] =
            [bounds.low, bounds.high].map(|at| (at / cell).as_usizevec2().min(count - 1));
        let cells = (first.y..=last.y)
            .flat_map(move |y| (first.x..=last.x).map(move |x| USizeVec2::new(x, y)));
        cells.map(move |at| (at.y * count.x + at.x, (at.as_vec2() + 0.5) * cell))
    }

    /// Whether a triangle of a tree that is behind all those added so far is worth drawing.
    pub fn shows(&self, tree: &Tree, [a, b, c]: [Vec2; 3]) -> bool {
        let is_inside = |at: Vec2| {
            let sides =
                [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(at - from) > 0.0);
            sides[0] == sides[1] && sides[1] == sides[2]
        };
        let cells = self.cells(Bounds { low: a.min(b).min(c), high: a.max(b).max(c) });
        let (mut ink, mut showing) = (0.0, 0.0);
        for (index, at) in cells.filter(|it| is_inside(it.1)) {
            // Clear cells count a little, since a twig may pass between two.
            let cover = tree.cover(at) + 0.1;
            ink += cover;
            showing += cover * self.through[index];
        }
        showing >= LEAST_SHOWING * ink
    }

    pub fn add(&mut self, tree: &Tree) {
        for (index, at) in self.cells(tree.bounds()) {
            self.through[index] *= 1.0 - tree.cover(at);
        }
    }
}
