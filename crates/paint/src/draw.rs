//! One draw call: a geometry, its colours and its texture.

use bytemuck::{Pod, Zeroable};

use crate::{Geometry, Image, Layer, Mesh, Packed, Shared, Sprite, Tiled, Tint, Vertex};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// Takes the nearest texel instead of mixing four.
    pub nearest: bool,
    /// Adds one 8-bit step of noise, fixed to the pixel, before rounding.
    pub dither: bool,
    /// Replaces what is beneath, which is cheaper than blending.
    pub opaque: bool,
    /// Poses bend sprites instead of turning them.
    pub bends: bool,
    /// The draw shows a layer unchanged, so a painter may copy its pixels instead.
    pub copies: bool,
}

/// Left, top, right and bottom of the pixels that a draw may touch; the last two are excluded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Clip(pub [u16; 4]);

impl Clip {
    pub const NONE: Self = Self([0, 0, u16::MAX, u16::MAX]);

    pub fn rows(rows: std::ops::Range<f32>) -> Self {
        Self([0, rows.start as u16, u16::MAX, rows.end as u16])
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Texture {
    Image(Shared<Packed>),
    Layer(Shared<Layer>),
    Tiled(Shared<Tiled>),
}

impl Texture {
    pub fn id(&self) -> u32 {
        match self {
            Self::Image(image) => image.id(),
            Self::Layer(layer) => layer.id(),
            Self::Tiled(tiled) => Tiled::id(tiled),
        }
    }
}

impl From<Image> for Texture {
    fn from(image: Image) -> Self {
        Self::Image(Shared::new(Packed::of(&image)))
    }
}

/// It shows nothing until it has tints, from [`Self::tinted`] or [`Self::relight`].
#[derive(Clone, Debug, PartialEq)]
pub struct Draw {
    pub geometry: Shared<Geometry>,
    /// One for each sprite or vertex. Apart from the geometry, so that relighting sends only these.
    pub tints: Shared<Vec<Tint>>,
    pub texture: Texture,
    /// Where this draw's poses start among the frame's; `None` leaves its sprites at rest.
    pub first_pose: Option<u32>,
    /// Added to the group that each sprite or vertex names.
    pub first_group: u16,
    pub style: Style,
    pub clip: Clip,
}

impl Draw {
    pub fn sprites(sprites: impl IntoIterator<Item = Sprite>, texture: &Texture) -> Self {
        Self::new(Geometry::Sprites(sprites.into_iter().collect()), texture)
    }

    pub fn tinted(sprites: impl IntoIterator<Item = (Sprite, Tint)>, texture: &Texture) -> Self {
        let (sprites, tints) = sprites.into_iter().unzip();
        Self { tints: Shared::new(tints), ..Self::new(Geometry::Sprites(sprites), texture) }
    }

    pub fn mesh(mesh: Mesh, texture: &Texture) -> Self {
        Self::new(Geometry::Mesh(mesh), texture)
    }

    /// A sheet of quads; see [`Mesh::add_grid`].
    pub fn grid(run: usize, vertices: impl IntoIterator<Item = Vertex>, texture: &Texture) -> Self {
        let mut mesh = Mesh::default();
        mesh.add_grid(run, vertices);
        Self::mesh(mesh, texture)
    }

    fn new(geometry: Geometry, texture: &Texture) -> Self {
        Self {
            tints: Shared::new(vec![Tint::default(); geometry.count()]),
            geometry: Shared::new(geometry),
            texture: texture.clone(),
            first_pose: None,
            first_group: 0,
            style: Style::default(),
            clip: Clip::NONE,
        }
    }

    pub fn dithered(mut self) -> Self {
        self.style.dither = true;
        self
    }

    /// A layer's draw, for rows of it that nothing shows through.
    pub fn copied(mut self) -> Self {
        self.style.opaque = true;
        self.style.copies = true;
        self
    }

    /// The same draw in new colours.
    pub fn relight(&mut self, tints: impl IntoIterator<Item = Tint>) {
        self.tints = tints.into_iter().collect();
        debug_assert_eq!(self.tints.len(), self.geometry.count());
    }

    pub fn relight_evenly(&mut self, tint: Tint) {
        self.relight(std::iter::repeat_n(tint, self.geometry.count()));
    }
}
