//! Rock in three dimensions: a field of heights, seen from a little above, and baked into two-tone sheets.

use std::ops::Range;

use glam::{Vec2, Vec4, vec2, vec4};
use paint::{Draw, Tint, Vertex};
use raster::{Canvas, Ink};
use rayon::prelude::*;

use super::{Colors, Setting, Stratum};
use crate::chance::Noise;
use crate::easing::lerp;
use crate::mosaic::Mosaic;
use crate::view::View;

/// Between the heights that are worked out, in design units.
const SPACING: f32 = 2.5;

/// It is baked no finer than this many texels a design unit, and no wider than this.
const FINEST_BAKE: f32 = 2.0;
const WIDEST_BAKE: f32 = 4000.0;

/// The rows and columns of the mesh that it is tinted through.
const MESH: (usize, usize) = (9, 24);

/// One texel of it. Lengths are in design units.
#[derive(Clone, Copy, Default)]
pub(super) struct Point {
    pub x: f32,
    /// Back from the front edge.
    pub depth: f32,
    /// Negative under water.
    pub height: f32,
    /// How the ground rises to the right, and to the back.
    pub slope: Vec2,
    cover: f32,
}

/// The ground that is to be seen.
pub(super) struct Plot {
    /// In pixels.
    pub columns: Range<f32>,
    /// The row of the front edge, at sea level.
    pub front: f32,
    /// These are in design units.
    pub depth: f32,
    pub tallest: f32,
    /// How far the ground climbs the screen for each unit of depth.
    pub tilt: f32,
}

pub(super) struct Terrain {
    corner: Vec2,
    /// Texels for each pixel.
    detail: f32,
    rows: usize,
    /// Column by column, from the bottom up.
    points: Vec<Point>,
}

/// Sharp crests with finer ones on their flanks, from about 0 to 1.
pub(super) fn ridges(noise: &Noise, at: Vec2, octaves: u32) -> f32 {
    let (mut sum, mut weight, mut scale) = (0.0, 0.55, 1.0);
    for _ in 0..octaves {
        let crest = 1.0 - noise.at(at.x * scale + 9.0 * scale, at.y * scale).abs();
        sum += weight * crest * crest;
        (weight, scale) = (weight * lerp(0.3, 0.56, crest), scale * 2.1);
    }
    sum
}

impl Terrain {
    /// `height_at` is told the column and the depth, both in design units.
    pub fn survey(view: &View, plot: &Plot, height_at: impl Fn(f32, f32) -> f32 + Sync) -> Self {
        let (left, width) =
            (plot.columns.start.floor(), (plot.columns.end - plot.columns.start).max(1.0).ceil());
        let detail = (FINEST_BAKE / view.unit).min(WIDEST_BAKE / width).min(1.0);
        let (texels, spacing) = (detail * view.unit, SPACING.max(0.8 / view.unit));
        let (across, back) =
            ((width / view.unit / spacing) as usize + 4, (plot.depth / spacing) as usize + 3);
        let x_of = |column: f32| left / view.unit + (column - 1.0) * spacing;
        let heights: Vec<f32> = (0..across * back)
            .into_par_iter()
            .map(|index| height_at(x_of((index / back) as f32), (index % back) as f32 * spacing))
            .collect();
        let sample = |column: usize, step: usize| {
            let height = |column: usize, step: usize| {
                heights[column.min(across - 1) * back + step.min(back - 1)]
            };
            let sideways = height(column + 1, step) - height(column.saturating_sub(1), step);
            let backwards = height(column, step + 1) - height(column, step.saturating_sub(1));
            vec4(
                sideways / (2.0 * spacing),
                backwards / (2.0 * spacing),
                height(column, step),
                step as f32 * spacing,
            )
        };

        let rows = ((plot.tallest + plot.tilt * plot.depth) * texels).ceil() as usize + 2;
        let mut points = vec![Point::default(); rows * (width * detail).ceil() as usize];
        points.par_chunks_mut(rows).enumerate().for_each(|(texel, strip)| {
            let column = 1.0 + (texel as f32 + 0.5) / texels / spacing;
            // Going back, each piece of ground shows where it rises above all that lies before it.
            let (mut reached, mut before) = (0.0_f32, (0.0, Vec4::ZERO));
            for step in 0..back {
                let here = sample(column as usize, step)
                    .lerp(sample(column as usize + 1, step), column.fract());
                let row = (here.z.max(0.0) + plot.tilt * here.w) * texels;
                let from = if step == 0 { (0.0, here) } else { before };
                let top = (row.ceil() as usize).min(rows - 1);
                for (index, point) in strip[..top].iter_mut().enumerate().skip(reached as usize) {
                    let share = ((index as f32 + 0.5 - from.0) / (row - from.0)).clamp(0.0, 1.0);
                    let [sideways, backwards, height, depth] = from.1.lerp(here, share).to_array();
                    let (old, cover) = (*point, (row - index as f32).min(1.0));
                    // What is half covered by nearer ground stays that ground's.
                    let keeps =
                        row <= reached || old.cover > 0.5 && old.depth < depth - 2.0 * spacing;
                    let new = Point {
                        x: x_of(column),
                        depth,
                        height,
                        slope: vec2(sideways, backwards),
                        cover,
                    };
                    *point = Point { cover: cover.max(old.cover), ..if keeps { old } else { new } };
                }
                (reached, before) = (reached.max(row), (row, here));
            }
        });
        Self { corner: vec2(left, plot.front.round() - rows as f32 / detail), detail, rows, points }
    }

    /// The highest row that it fills in a column.
    pub fn crest(&self, x: f32) -> f32 {
        let column =
            (((x - self.corner.x) * self.detail) as usize).min(self.points.len() / self.rows - 1);
        let filled =
            self.points[column * self.rows..][..self.rows].partition_point(|it| it.cover >= 1.0);
        self.corner.y + (self.rows - filled) as f32 / self.detail
    }

    /// Paints one sheet of it. `tint` is told a place on the screen, and how far down the sheet that
    /// is, from 0 to 1.
    pub fn coat(
        &self,
        setting: &mut Setting,
        ink_at: impl Fn(&Point) -> Ink + Sync,
        tint: impl Fn(Vec2, f32, &Colors) -> Tint + Send + 'static,
    ) {
        let size = vec2((self.points.len() / self.rows) as f32, self.rows as f32);
        let sheet = Canvas::new(Vec2::ZERO, size).shade(|at| {
            let point = &self.points[at.x as usize * self.rows + self.rows - 1 - at.y as usize];
            if point.cover > 0.0 {
                ink_at(point).faded(point.cover)
            } else {
                Ink::tone(0.0).faded(0.0)
            }
        });
        let (rows, columns) = MESH;
        let column = |column: usize| {
            let x = |column: usize| size.x * column.min(columns) as f32 / columns as f32;
            // The mesh hugs the crest, since what lies above it would be blended for nothing.
            let beside = x(column.saturating_sub(1)) as usize..=x(column + 1) as usize;
            let crests = beside.map(|x| self.crest(self.corner.x + (x as f32 + 0.5) / self.detail));
            let top =
                ((crests.fold(f32::MAX, f32::min) - self.corner.y) * self.detail - 2.0).max(0.5);
            (0..rows)
                .map(move |row| vec2(x(column), lerp(top, size.y, row as f32 / (rows - 1) as f32)))
        };
        let texels: Vec<Vec2> = (0..=columns).flat_map(column).collect();
        let place = |texel: Vec2| self.corner + texel / self.detail;
        // Sampling wraps, so it keeps half a texel inside.
        let inside = |it: Vec2| it.max(Vec2::splat(0.5)).min(size - 0.5);
        let vertices = texels.iter().map(|&texel| Vertex::new(place(texel), inside(texel)));
        let draw = Draw::grid(rows, vertices, &sheet.finish().0.into()).dithered();
        let parts = texels.iter().map(|&texel| (place(texel), texel.y / size.y)).collect();
        setting.scenery.add(Stratum::Far, Mosaic { draw, parts }, move |&(at, down), colors| {
            tint(at, down, colors)
        });
    }
}
