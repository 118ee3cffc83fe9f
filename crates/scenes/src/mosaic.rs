//! A draw that keeps, for each of its sprites or vertices, what the light needs to know of it.

use glam::{Vec2, vec2};
use paint::{Draw, Frame, Image, Sprite, Texture, Tint, Vertex};

use crate::view::View;

/// Between the vertices of a wash, in design units.
const WASH_STEP: f32 = 24.0;

pub(crate) struct Mosaic<T> {
    pub draw: Draw,
    pub parts: Vec<T>,
}

impl<T> Mosaic<T> {
    pub fn sprites(pieces: impl IntoIterator<Item = (Sprite, T)>, texture: &Texture) -> Self {
        let (sprites, parts): (Vec<Sprite>, _) = pieces.into_iter().unzip();
        Self { draw: Draw::sprites(sprites, texture), parts }
    }

    pub fn relight(&mut self, tint: impl Fn(&T) -> Tint) {
        self.draw.relight(self.parts.iter().map(tint));
    }

    /// Lights it, and adds it to the frame of a cached layer.
    pub fn paint(&mut self, frame: &mut Frame, tint: impl Fn(&T) -> Tint) {
        self.relight(tint);
        frame.add(&self.draw, 0);
    }
}

impl Mosaic<Vec2> {
    /// A smooth field of colour from edge to edge, through these rows.
    pub fn wash(view: &View, rows: impl Iterator<Item = f32>) -> Self {
        let columns = || view.columns(WASH_STEP);
        let parts: Vec<Vec2> = rows.flat_map(|y| columns().map(move |x| vec2(x, y))).collect();
        let vertices = parts.iter().copied().map(Vertex::plain);
        Self {
            draw: Draw::grid(columns().count(), vertices, &Image::white().into()).dithered(),
            parts,
        }
    }
}
