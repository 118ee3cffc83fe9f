//! The CPU painter. It follows `ui/wallpaper/shaders.js` step for step.

use std::collections::HashMap;

use glam::{Affine2, Mat2, UVec2, Vec4};
use paint::{Clip, Draw, Frame, Geometry, Image, Pose, Sprite, Style, Texture, Tint};
use rayon::prelude::*;

use crate::Picture;
use crate::scan::{Band, Corner, Inks};

/// Rows that one thread paints at a time.
const BAND_ROWS: usize = 96;

/// Paints frames, keeping the layers that it has rendered for as long as frames use them.
#[derive(Default)]
pub struct Painter {
    layers: HashMap<u32, Image>,
}

impl Painter {
    pub fn paint(&mut self, frame: &Frame, size: UVec2) -> Picture {
        self.paint_over(frame, Image::clear(size.x, size.y))
    }

    /// The same on top of what an image already shows.
    pub fn paint_over(&mut self, frame: &Frame, image: Image) -> Picture {
        let picture = Picture(self.render(frame, UVec2::ZERO, image));
        self.layers.retain(|&id, _| frame.draws.iter().any(|draw| draw.texture.id() == id));
        picture
    }

    fn render(&mut self, frame: &Frame, origin: UVec2, mut image: Image) -> Image {
        for draw in &frame.draws {
            if let Texture::Layer(layer) = &draw.texture
                && !self.layers.contains_key(&layer.id())
            {
                let clear = Image::clear(layer.size.x, layer.size.y);
                let image = self.render(&layer.frame, layer.origin, clear);
                self.layers.insert(layer.id(), image);
            }
        }
        let width = image.width;
        // Draws often take turns with a few atlases, which are then unpacked once.
        let mut unpacked = HashMap::new();
        for (index, draw) in frame.draws.iter().enumerate() {
            unpacked.retain(|id, _| frame.draws[index..].iter().any(|it| it.texture.id() == *id));
            let texture = match &draw.texture {
                Texture::Image(packed) => {
                    &*unpacked.entry(packed.id()).or_insert_with(|| packed.to_image())
                }
                Texture::Tiled(tiled) => &tiled.to_image(),
                Texture::Layer(layer) => &self.layers[&layer.id()],
            };
            let placed = Placed::new(frame, draw);
            let bands = image.pixels.par_chunks_mut(BAND_ROWS * width as usize).enumerate();
            bands.for_each(|(index, pixels)| {
                let corner = origin + UVec2::Y * (index * BAND_ROWS) as u32;
                placed.paint(&mut Band::new(pixels, corner, width, draw.clip, draw.style, texture));
            });
        }
        image
    }
}

/// Paints sprites at rest onto an image whose top left is the pixel `origin`.
pub fn stamp_onto<'a>(
    image: &mut Image,
    origin: UVec2,
    atlas: &Image,
    sprites: impl Iterator<Item = (&'a Sprite, &'a Tint)>,
) {
    let mut band =
        Band::new(&mut image.pixels, origin, image.width, Clip::NONE, Style::default(), atlas);
    for (sprite, tint) in sprites {
        band.quad(&sprite.placement(Mat2::IDENTITY), sprite.region, &inks(tint, 1.0, 1.0));
    }
}

/// A draw's geometry with its groups and poses applied.
pub(crate) enum Placed<'a> {
    /// A layer, unchanged, at its origin.
    Copy(UVec2),
    Quads(Vec<(Affine2, [u16; 4], Inks)>),
    Triangles(Vec<Corner>, &'a [[u32; 3]]),
}

impl<'a> Placed<'a> {
    pub fn new(frame: &Frame, draw: &'a Draw) -> Self {
        if let (true, Texture::Layer(layer)) = (draw.style.copies, &draw.texture) {
            return Self::Copy(layer.origin);
        }
        let groups = &frame.groups[draw.first_group.into()..];
        match &*draw.geometry {
            Geometry::Sprites(sprites) => {
                let quads =
                    sprites.iter().zip(&*draw.tints).enumerate().map(|(index, (sprite, tint))| {
                        let group = groups[sprite.group as usize];
                        let pose = draw
                            .first_pose
                            .map_or(Pose::REST, |first| frame.poses[first as usize + index]);
                        let transform =
                            group.transform() * sprite.placement(pose.matrix(draw.style.bends));
                        (
                            transform,
                            sprite.region,
                            inks(tint, group.opacity * pose.opacity(), pose.gain()),
                        )
                    });
                Self::Quads(quads.collect())
            }
            Geometry::Mesh(mesh) => {
                let corners = mesh.vertices.iter().zip(&*draw.tints).map(|(vertex, tint)| {
                    let group = groups[vertex.group as usize];
                    Corner {
                        at: group.transform().transform_point2(vertex.at.into()),
                        texel: vertex.texel.into(),
                        inks: inks(tint, group.opacity, 1.0),
                    }
                });
                Self::Triangles(corners.collect(), &mesh.triangles)
            }
        }
    }

    pub fn paint(&self, band: &mut Band) {
        match self {
            Self::Copy(origin) => band.copy(origin.as_ivec2()),
            Self::Quads(quads) => {
                quads
                    .iter()
                    .for_each(|(transform, region, inks)| band.quad(transform, *region, inks));
            }
            Self::Triangles(corners, triangles) => {
                for triangle in *triangles {
                    band.triangle(triangle.map(|index| &corners[index as usize]));
                }
            }
        }
    }
}

fn inks(tint: &Tint, opacity: f32, gain: f32) -> Inks {
    let factors = Vec4::new(gain, gain, gain, 1.0) * opacity / 255.0;
    let scaled = |bytes: [u8; 4]| Vec4::from_array(bytes.map(f32::from)) * factors;
    Inks { light: scaled(tint.light), shade: scaled(tint.shade) }
}
