//! Pixels, and named places among them.

use glam::{IVec2, UVec2, Vec2};

/// Premultiplied sRGB pixels, row by row from the top. Sampling wraps at the edges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    pub fn clear(width: u32, height: u32) -> Self {
        Self { width, height, pixels: vec![[0; 4]; width as usize * height as usize] }
    }

    /// The texture of an untextured mesh.
    pub fn white() -> Self {
        Self { width: 1, height: 1, pixels: vec![[255; 4]] }
    }

    /// Copies in what overlaps of `other`, whose top left is put at `corner`.
    pub fn paste(&mut self, other: &Self, corner: IVec2) {
        let size = |image: &Self| IVec2::new(image.width as i32, image.height as i32);
        let (low, high) = (corner.max(IVec2::ZERO), (corner + size(other)).min(size(self)));
        let columns = (high.x - low.x).max(0) as usize;
        for y in (low.y..high.y).filter(|_| columns > 0) {
            let from = (y - corner.y) as usize * other.width as usize + (low.x - corner.x) as usize;
            let to = y as usize * self.width as usize + low.x as usize;
            self.pixels[to..][..columns].copy_from_slice(&other.pixels[from..][..columns]);
        }
    }

    /// A copy of the part from `corner` up to `end`.
    pub fn part(&self, corner: UVec2, end: UVec2) -> Self {
        let mut part = Self::clear(end.x - corner.x, end.y - corner.y);
        part.paste(self, -corner.as_ivec2());
        part
    }

    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[y as usize * self.width as usize + x as usize]
    }
}

/// New pixels for a part of a picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    /// Its top left in that picture.
    pub corner: UVec2,
    pub image: Image,
}

/// A picture in an atlas.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stamp {
    /// Left, top, width and height, in texels.
    pub region: [u16; 4],
    /// The point that a sprite is placed by and turns about, in texels from the region's corner.
    pub pivot: Vec2,
}

impl Stamp {
    /// All of an image, held by its top left.
    pub fn whole(size: UVec2) -> Self {
        Self { region: [0, 0, size.x as u16, size.y as u16], pivot: Vec2::ZERO }
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.region[2].into(), self.region[3].into())
    }
}
