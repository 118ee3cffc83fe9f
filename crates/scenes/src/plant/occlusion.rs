//! A coarse map of what foliage hides. Most of a full crown is behind the rest of it, and leaving
//! that undrawn saves most of the frame's fill rate.

use glam::{Mat2, USizeVec2, Vec2};
use paint::{Packed, Sprite};

use super::body::Body;

/// The side of a cell, in design units.
const CELL: f32 = 3.0;

/// A sprite is left out if less than this share of it would show.
const LEAST_SHOWING: f32 = 0.38;

#[derive(Clone)]
pub(super) struct Occlusion {
    corner: Vec2,
    cell: f32,
    count: USizeVec2,
    /// How much still shows through each cell, and the nearest slab that makes it opaque.
    cells: Vec<(f32, Option<usize>)>,
}

impl Occlusion {
    pub fn new(body: &Body, margin: f32) -> Self {
        let (corner, cell) = (body.low.truncate() - margin, CELL * body.unit);
        let count = ((body.high.truncate() + margin - corner) / cell).as_usizevec2() + 1;
        Self { corner, cell, count, cells: vec![(1.0, None); count.x * count.y] }
    }

    /// Sprites are added from front to back. Returns whether this one is worth drawing.
    pub fn add(&mut self, sprite: &Sprite, scale: f32, slab: usize, atlas: &Packed) -> bool {
        let sprite = sprite.scaled(scale);
        let [left, top, width, height] = sprite.region.map(u32::from);
        let size = Vec2::new(width as f32, height as f32);
        let ((low, high), to_texel) = (sprite.bounds(), sprite.placement(Mat2::IDENTITY).inverse());
        let (first, last) = (self.cell_of(low), self.cell_of(high));

        let inked = |stride: usize| {
            let rows = (first.y..=last.y).step_by(stride);
            let cells =
                rows.flat_map(move |y| (first.x..=last.x).step_by(stride).map(move |x| (x, y)));
            let (corner, side, columns) = (self.corner, self.cell, self.count.x);
            cells.filter_map(move |(x, y)| {
                let texel = to_texel
                    .transform_point2(corner + (Vec2::new(x as f32, y as f32) + 0.5) * side);
                let is_inside = texel.cmpge(Vec2::ZERO).all() && texel.cmplt(size).all();
                let alpha = is_inside
                    .then(|| atlas.pixel(left + texel.x as u32, top + texel.y as u32)[3])?;
                Some((y * columns + x, f32::from(alpha) / 255.0))
            })
        };
        let shows_less = |stride: usize, share: f32| {
            let margin = |(cell, alpha): (usize, f32)| alpha * (self.cells[cell].0 - share);
            inked(stride).map(margin).sum::<f32>() < 0.0
        };
        // Most are so well hidden that a glance tells.
        if shows_less(3, 0.5 * LEAST_SHOWING) || shows_less(1, LEAST_SHOWING) {
            return false;
        }
        for (cell, alpha) in inked(1) {
            let (through, opaque_in) = &mut self.cells[cell];
            *through *= 1.0 - alpha;
            *opaque_in = opaque_in.or((*through < 0.25).then_some(slab));
        }
        true
    }

    /// Whether foliage is drawn over wood of this slab at this point.
    pub fn hides(&self, at: Vec2, slab: usize) -> bool {
        let cell = self.cell_of(at);
        self.cells[cell.y * self.count.x + cell.x].1.is_some_and(|opaque_in| opaque_in >= slab)
    }

    fn cell_of(&self, at: Vec2) -> USizeVec2 {
        ((at - self.corner) / self.cell).as_usizevec2().min(self.count - 1)
    }
}
