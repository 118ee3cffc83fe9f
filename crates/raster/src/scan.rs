//! Turns quads and triangles into pixels by OpenGL's rules: a pixel belongs to a shape if its
//! centre does.

use std::ops::Range;

use glam::{Affine2, IVec2, Mat2, UVec2, Vec2, Vec4};
use paint::{Clip, Image, Style};

use crate::texel::{floor, pack, sample, unpack};

/// GPUs snap vertices to this many steps a pixel.
const SUBPIXELS: f32 = 256.0;

/// One 8-bit step. Multiplying by it is much quicker than dividing.
const STEP: f32 = 1.0 / 255.0;

/// A tint as premultiplied floats, 0 to 1.
#[derive(Clone, Copy, Default)]
pub(crate) struct Inks {
    pub light: Vec4,
    pub shade: Vec4,
}

impl Inks {
    pub fn is_clear(&self) -> bool {
        self.light == Vec4::ZERO && self.shade == Vec4::ZERO
    }
}

#[derive(Default)]
pub(crate) struct Corner {
    pub at: Vec2,
    pub texel: Vec2,
    pub inks: Inks,
}

impl Corner {
    #[inline(always)]
    fn plus(&self, other: &Self, times: f32) -> Self {
        let inks = Inks {
            light: self.inks.light + other.inks.light * times,
            shade: self.inks.shade + other.inks.shade * times,
        };
        Self { at: self.at + other.at * times, texel: self.texel + other.texel * times, inks }
    }
}

/// Some whole rows of the target, and the draw that is being painted on them.
pub(crate) struct Band<'a> {
    pixels: &'a mut [[u8; 4]],
    corner: IVec2,
    width: usize,
    columns: Range<i32>,
    rows: Range<i32>,
    style: Style,
    texture: &'a Image,
}

impl<'a> Band<'a> {
    pub fn new(
        pixels: &'a mut [[u8; 4]],
        corner: UVec2,
        width: u32,
        clip: Clip,
        style: Style,
        texture: &'a Image,
    ) -> Self {
        let [left, top, right, bottom] = clip.0.map(i32::from);
        let corner = corner.as_ivec2();
        let end = corner + IVec2::new(width as i32, (pixels.len() / width as usize) as i32);
        let columns = left.max(corner.x)..right.min(end.x);
        let rows = top.max(corner.y)..bottom.min(end.y);
        Self { pixels, corner, width: width as usize, columns, rows, style, texture }
    }

    /// `transform` takes the texels of `region`, counted from its corner, to the surface.
    pub fn quad(&mut self, transform: &Affine2, region: [u16; 4], inks: &Inks) {
        let [left, top, width, height] = region.map(f32::from);
        let (down, across) = (transform.y_axis.y * height, transform.x_axis.y * width);
        let highest = transform.translation.y + down.min(0.0) + across.min(0.0);
        let rows = centres(highest..highest + down.abs() + across.abs(), &self.rows);
        let is_invisible = inks.is_clear() && !self.style.opaque;
        if rows.is_empty() || is_invisible || transform.matrix2.determinant().abs() < 1e-8 {
            return;
        }
        let inverse = transform.inverse();
        let step = inverse.x_axis;
        for y in rows {
            let start = inverse.transform_point2(Vec2::new(0.0, y as f32 + 0.5));
            let (across, down) = (solve(start.x, step.x, width), solve(start.y, step.y, height));
            let start = start + Vec2::new(left, top);
            for x in centres(across.start.max(down.start)..across.end.min(down.end), &self.columns)
            {
                self.put(x, y, start + step * (x as f32 + 0.5), inks);
            }
        }
    }

    /// Copies what the band may show of its texture, whose top left is the pixel `origin`.
    pub fn copy(&mut self, origin: IVec2) {
        let Image { width, height, pixels } = self.texture;
        let end = origin + UVec2::new(*width, *height).as_ivec2();
        let left = self.columns.start.max(origin.x);
        let Ok(count) = usize::try_from(self.columns.end.min(end.x) - left) else { return };
        for y in self.rows.start.max(origin.y)..self.rows.end.min(end.y) {
            let from = (y - origin.y) as usize * *width as usize + (left - origin.x) as usize;
            let to = (y - self.corner.y) as usize * self.width + (left - self.corner.x) as usize;
            self.pixels[to..][..count].copy_from_slice(&pixels[from..][..count]);
        }
    }

    pub fn triangle(&mut self, corners: [&Corner; 3]) {
        let [a, b, c] = corners.map(|corner| corner.at.y);
        if a.max(b).max(c) < self.rows.start as f32 || a.min(b).min(c) > self.rows.end as f32 {
            return;
        }
        let mut snapped =
            corners.map(|corner| ((corner.at * SUBPIXELS).round() / SUBPIXELS, corner));
        snapped.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
        let [(top, first), (middle, second), (bottom, third)] = snapped;
        let edges = Mat2::from_cols(middle - top, bottom - top);
        if edges.determinant() == 0.0 {
            return;
        }
        let to_weights = edges.inverse();
        // How much each value changes from one pixel to the next, across and down.
        let [across, down] = [to_weights.x_axis, to_weights.y_axis].map(|Vec2 { x: u, y: v }| {
            let towards = |corner: &Corner| corner.plus(first, -1.0);
            Corner::default().plus(&towards(second), u).plus(&towards(third), v)
        });
        // Neighbours compute a shared edge alike, so they neither overlap nor leave a crack.
        let x_at = |from: Vec2, to: Vec2, y: f32| {
            from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y)
        };
        for y in centres(top.y..bottom.y, &self.rows) {
            let centre = y as f32 + 0.5;
            let long = x_at(top, bottom, centre);
            let short = if centre < middle.y {
                x_at(top, middle, centre)
            } else {
                x_at(middle, bottom, centre)
            };
            let row = first.plus(&down, centre - top.y);
            for x in centres(long.min(short)..long.max(short), &self.columns) {
                let Corner { texel, inks, .. } = row.plus(&across, x as f32 + 0.5 - top.x);
                self.put(x, y, texel, &inks);
            }
        }
    }

    #[inline(always)]
    fn put(&mut self, x: i32, y: i32, texel: Vec2, inks: &Inks) {
        let texel = sample(self.texture, texel, self.style.nearest);
        if texel == Vec4::ZERO && !self.style.opaque {
            return;
        }
        // In the last lane this is `t.a·light.a`, since `t.a − t.a` is 0.
        let mut color = texel * inks.light + (Vec4::splat(texel.w) - texel) * inks.shade;
        if self.style.dither {
            color += Vec4::new(1.0, 1.0, 1.0, 0.0) * (noise(x as u32, y as u32) * STEP * texel.w);
        }
        color = color.min(Vec4::splat(255.0)).max(Vec4::ZERO);
        let pixel = &mut self.pixels
            [(y - self.corner.y) as usize * self.width + (x - self.corner.x) as usize];
        if !self.style.opaque {
            color += unpack(*pixel) * (1.0 - color.w * STEP);
        }
        *pixel = pack(color);
    }
}

/// The pixels within `limit` whose centres lie in `span`.
fn centres(span: Range<f32>, limit: &Range<i32>) -> Range<i32> {
    let first = |edge: f32| floor((0.5 - edge).max(-1e9)).saturating_neg();
    first(span.start).max(limit.start)..first(span.end).min(limit.end)
}

/// The x for which `start + step·x` lies in `0..size`.
fn solve(start: f32, step: f32, size: f32) -> Range<f32> {
    if step == 0.0 {
        return if (0.0..size).contains(&start) { f32::MIN..f32::MAX } else { 0.0..0.0 };
    }
    let (a, b) = (-start / step, (size - start) / step);
    a.min(b)..a.max(b)
}

/// Triangular noise from −1 to 1, fixed to the pixel.
fn noise(x: u32, y: u32) -> f32 {
    let mut hash = x.wrapping_mul(0x9E37_79B1) ^ y.wrapping_mul(0x85EB_CA77);
    hash = (hash ^ (hash >> 15)).wrapping_mul(0x2C1B_3C6D);
    ((hash >> 24) + ((hash >> 16) & 255)) as f32 * STEP - 1.0
}
