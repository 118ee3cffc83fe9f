//! Repaints only where a few small things move over a picture that stays.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use paint::{Frame, Image, Patch, Texture};

use crate::Picture;
use crate::painter::Placed;
use crate::scan::Band;

/// A rectangle of pixels: its top left, and the corner just beyond its bottom right.
type Area = [UVec2; 2];

/// Turns frames of sprites into patches for the picture behind them.
pub struct Patcher {
    backdrop: Arc<Picture>,
    textures: HashMap<u32, Image>,
    /// Where the last frame's sprites were.
    soiled: Vec<Area>,
}

impl Patcher {
    pub fn new(backdrop: Picture) -> Self {
        Self { backdrop: Arc::new(backdrop), textures: HashMap::new(), soiled: Vec::new() }
    }

    pub fn backdrop(&self) -> &Arc<Picture> {
        &self.backdrop
    }

    /// What turns the backdrop with the last frame on it into the backdrop with this one. No two
    /// overlap. Meshes and layers are left out.
    pub fn patches(&mut self, frame: &Frame) -> Vec<Patch> {
        let Picture(backdrop) = &*self.backdrop;
        let size = UVec2::new(backdrop.width, backdrop.height);
        let (mut draws, mut areas) = (Vec::new(), Vec::new());
        for draw in &frame.draws {
            let placed = Placed::new(frame, draw);
            if let (Texture::Image(packed), Placed::Quads(_)) = (&draw.texture, &placed) {
                self.textures.entry(packed.id()).or_insert_with(|| packed.to_image());
                areas.extend(bounds(&placed, size));
                draws.push((draw, placed));
            }
        }
        let last = std::mem::replace(&mut self.soiled, areas.clone());
        let paint = |[corner, end]: Area| {
            let mut image = backdrop.part(corner, end);
            for (draw, placed) in &draws {
                let texture = &self.textures[&draw.texture.id()];
                placed.paint(&mut Band::new(
                    &mut image.pixels,
                    corner,
                    image.width,
                    draw.clip,
                    draw.style,
                    texture,
                ));
            }
            Patch { corner, image }
        };
        joined(last.into_iter().chain(areas)).into_iter().map(paint).collect()
    }
}

/// Of each sprite that shows.
fn bounds(placed: &Placed, size: UVec2) -> Vec<Area> {
    let Placed::Quads(quads) = placed else { return Vec::new() };
    let showing = quads
        .iter()
        .filter(|(transform, _, inks)| !inks.is_clear() && transform.matrix2.determinant() != 0.0);
    let areas = showing.map(|(transform, [_, _, width, height], _)| {
        let far = Vec2::new((*width).into(), (*height).into());
        let corners = [Vec2::ZERO, far.with_x(0.0), far.with_y(0.0), far]
            .map(|it| transform.transform_point2(it));
        let [low, high] =
            [Vec2::min, Vec2::max].map(|pick| corners.into_iter().fold(corners[0], pick));
        [low.floor(), high.ceil()].map(|corner| corner.as_uvec2().min(size))
    });
    areas.filter(|[corner, end]| corner.cmplt(*end).all()).collect()
}

/// Any that overlap become the one around them.
fn joined(areas: impl Iterator<Item = Area>) -> Vec<Area> {
    let mut apart = Vec::<Area>::new();
    for [mut corner, mut end] in areas {
        while let Some(index) =
            apart.iter().position(|it| it[0].cmplt(end).all() && corner.cmplt(it[1]).all())
        {
            let other = apart.swap_remove(index);
            (corner, end) = (corner.min(other[0]), end.max(other[1]));
        }
        apart.push([corner, end]);
    }
    apart
}
