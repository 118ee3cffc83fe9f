//! A small sheet on which one stamp is drawn.

use glam::{Affine2, UVec2, Vec2, Vec4};
use paint::{Image, Rgb};
use rayon::prelude::*;
use tiny_skia::{
    Color, FillRule, GradientStop, LineCap, LinearGradient, Paint, PathBuilder, Pixmap, Point,
    Rect, Shader, SpreadMode, Stroke, Transform,
};

use crate::texel::pack;

/// A colour and an opacity.
#[derive(Clone, Copy, Debug)]
pub struct Ink(pub Rgb, pub f32);

impl Ink {
    /// For two-tone stamps: 0 takes a sprite's shade colour, 1 its light.
    pub fn tone(tone: f32) -> Self {
        Self(Rgb::WHITE * tone, 1.0)
    }

    pub fn hex(rgb: u32) -> Self {
        Self(Rgb::hex(rgb), 1.0)
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self(self.0, self.1 * opacity)
    }

    #[inline]
    fn premultiplied(self) -> [u8; 4] {
        let straight = self.0.0.extend(self.1).clamp(Vec4::ZERO, Vec4::ONE);
        pack(straight.with_w(1.0) * straight.w * 255.0)
    }

    fn color(self) -> Color {
        let [r, g, b, a] =
            self.0.0.extend(self.1).to_array().map(|channel| channel.clamp(0.0, 1.0));
        Color::from_rgba(r, g, b, a).unwrap_or(Color::TRANSPARENT)
    }
}

/// A path of curves.
#[derive(Clone, Default)]
pub struct Outline(PathBuilder);

impl Outline {
    pub fn from(start: impl Into<Vec2>) -> Self {
        let (mut path, start) = (PathBuilder::new(), start.into());
        path.move_to(start.x, start.y);
        Self(path)
    }

    pub fn oval(centre: impl Into<Vec2>, radii: impl Into<Vec2>) -> Self {
        let (mut path, centre, radii) = (PathBuilder::new(), centre.into(), radii.into());
        let (low, high) = (centre - radii, centre + radii);
        if let Some(bounds) = Rect::from_ltrb(low.x, low.y, high.x, high.y) {
            path.push_oval(bounds);
        }
        Self(path)
    }

    pub fn line(mut self, to: impl Into<Vec2>) -> Self {
        let to = to.into();
        self.0.line_to(to.x, to.y);
        self
    }

    pub fn curve(mut self, control: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        let (control, to) = (control.into(), to.into());
        self.0.quad_to(control.x, control.y, to.x, to.y);
        self
    }

    pub fn cubic(
        mut self,
        first: impl Into<Vec2>,
        second: impl Into<Vec2>,
        to: impl Into<Vec2>,
    ) -> Self {
        let (first, second, to) = (first.into(), second.into(), to.into());
        self.0.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
        self
    }
}

/// Coordinates are pixels from the stamp's pivot.
pub struct Canvas {
    pixmap: Pixmap,
    pivot: Vec2,
    /// Applied to all that is drawn.
    pub transform: Affine2,
}

impl Canvas {
    /// A clear sheet that reaches from `low` to `high`.
    pub fn new(low: Vec2, high: Vec2) -> Self {
        let size = (high.ceil() - low.floor()).max(Vec2::ONE).as_uvec2();
        let pixmap = Pixmap::new(size.x, size.y).expect("stamps are small and not empty");
        Self { pixmap, pivot: -low.floor(), transform: Affine2::IDENTITY }
    }

    pub fn around(radius: f32) -> Self {
        Self::new(Vec2::splat(-radius), Vec2::splat(radius))
    }

    pub fn primed(mut self, ink: Ink) -> Self {
        self.pixmap.fill(ink.color());
        self
    }

    /// Sets every pixel from the position of its centre.
    pub fn shade(mut self, ink_at: impl Fn(Vec2) -> Ink + Sync) -> Self {
        let (width, pivot) = (self.pixmap.width() as usize, self.pivot);
        let pixels: &mut [[u8; 4]] = bytemuck::cast_slice_mut(self.pixmap.data_mut());
        pixels.par_chunks_mut(width).enumerate().for_each(|(y, row)| {
            for (x, pixel) in row.iter_mut().enumerate() {
                *pixel = ink_at(Vec2::new(x as f32, y as f32) + 0.5 - pivot).premultiplied();
            }
        });
        self
    }

    /// The same for inks that follow from a costly but smooth `field`, which is worked out only
    /// every `spacing` pixels. Edges that `ink_at` cuts from it stay sharp.
    pub fn shade_from(
        self,
        spacing: f32,
        field: impl Fn(Vec2) -> Vec4 + Sync,
        ink_at: impl Fn(Vec2, Vec4) -> Ink + Sync,
    ) -> Self {
        let (size, pivot) = (UVec2::new(self.pixmap.width(), self.pixmap.height()), self.pivot);
        let UVec2 { x: columns, y: rows } = (size.as_vec2() / spacing).as_uvec2() + 2;
        let point = |index: u32| UVec2::new(index % columns, index / columns).as_vec2() * spacing;
        let samples: Vec<Vec4> =
            (0..columns * rows).into_par_iter().map(|index| field(point(index) - pivot)).collect();
        self.shade(|at| {
            let place = (at + pivot) / spacing;
            let cell = place.as_uvec2();
            let share = place - cell.as_vec2();
            let along = |row: u32| {
                let left = (row * columns + cell.x) as usize;
                samples[left].lerp(samples[left + 1], share.x)
            };
            ink_at(at, along(cell.y).lerp(along(cell.y + 1), share.y))
        })
    }

    pub fn fill(&mut self, outline: &Outline, ink: Ink) {
        self.fill_with(outline, Shader::SolidColor(ink.color()));
    }

    /// Fills with a gradient from one point to another, through evenly spaced inks.
    pub fn fill_graded(
        &mut self,
        outline: &Outline,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        inks: &[Ink],
    ) {
        let [from, to] = [from.into(), to.into()].map(|point| Point::from_xy(point.x, point.y));
        let stop = |(index, ink): (usize, &Ink)| {
            GradientStop::new(index as f32 / (inks.len() - 1) as f32, ink.color())
        };
        let stops = inks.iter().enumerate().map(stop).collect();
        if let Some(shader) =
            LinearGradient::new(from, to, stops, SpreadMode::Pad, Transform::identity())
        {
            self.fill_with(outline, shader);
        }
    }

    pub fn stroke(&mut self, outline: &Outline, width: f32, ink: Ink) {
        let paint = Paint { shader: Shader::SolidColor(ink.color()), ..Paint::default() };
        let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
        if let Some(path) = outline.0.clone().finish() {
            self.pixmap.stroke_path(&path, &paint, &stroke, self.to_pixels(), None);
        }
    }

    fn fill_with(&mut self, outline: &Outline, shader: Shader) {
        if let Some(path) = outline.0.clone().finish() {
            let paint = Paint { shader, ..Paint::default() };
            self.pixmap.fill_path(&path, &paint, FillRule::Winding, self.to_pixels(), None);
        }
    }

    fn to_pixels(&self) -> Transform {
        let [a, b, c, d, x, y] = self.transform.to_cols_array();
        Transform::from_row(a, b, c, d, x + self.pivot.x, y + self.pivot.y)
    }

    /// The pixels, and where the pivot lies among them.
    pub fn finish(self) -> (Image, Vec2) {
        let (width, height) = (self.pixmap.width(), self.pixmap.height());
        (Image { width, height, pixels: bytemuck::cast_vec(self.pixmap.take()) }, self.pivot)
    }
}
