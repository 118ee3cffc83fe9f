//! Packs stamps into one image.

use glam::{UVec2, Vec2};
use paint::{Image, Stamp};

use crate::Canvas;

/// Stamps go left to right on shelves, and the image grows downwards. Each is cropped to its ink
/// and one clear texel, since every texel of a quad costs fill rate.
pub struct Atlas {
    image: Image,
    shelf_top: u32,
    shelf_used: u32,
}

impl Atlas {
    /// The image widens if a stamp needs it to.
    pub fn new(width: u32) -> Self {
        Self { image: Image::clear(width.max(1), 1), shelf_top: 0, shelf_used: 0 }
    }

    pub fn add(&mut self, canvas: Canvas) -> Stamp {
        let (source, pivot) = canvas.finish();
        let Some((low, high)) = inked_bounds(&source) else { return Stamp::default() };
        let ink = high - low + 1;
        // Two clear texels a side: one inside the quad, and one that filtering may reach.
        let corner = self.reserve(ink + 4);
        for row in 0..ink.y {
            let from = ((low.y + row) * source.width + low.x) as usize;
            let to = ((corner.y + 2 + row) * self.image.width + corner.x + 2) as usize;
            self.image.pixels[to..][..ink.x as usize]
                .copy_from_slice(&source.pixels[from..][..ink.x as usize]);
        }
        Stamp {
            region: [corner.x + 1, corner.y + 1, ink.x + 2, ink.y + 2].map(|texels| texels as u16),
            pivot: pivot - low.as_vec2() + Vec2::ONE,
        }
    }

    pub fn finish(self) -> Image {
        self.image
    }

    fn reserve(&mut self, size: UVec2) -> UVec2 {
        if size.x > self.image.width {
            let padding = (size.x - self.image.width) as usize;
            let rows = self.image.pixels.chunks(self.image.width as usize);
            let widened = rows
                .flat_map(|row| row.iter().copied().chain(std::iter::repeat_n([0; 4], padding)));
            self.image =
                Image { width: size.x, height: self.image.height, pixels: widened.collect() };
        }
        if self.shelf_used + size.x > self.image.width {
            self.shelf_top = self.image.height;
            self.shelf_used = 0;
        }
        self.image.height = self.image.height.max(self.shelf_top + size.y);
        self.image.pixels.resize((self.image.width * self.image.height) as usize, [0; 4]);
        self.shelf_used += size.x;
        UVec2::new(self.shelf_used - size.x, self.shelf_top)
    }
}

/// The first and last column and row that hold any ink.
fn inked_bounds(image: &Image) -> Option<(UVec2, UVec2)> {
    let is_inked = |pixel: &[u8; 4]| pixel[3] > 0;
    let spans = image.pixels.chunks(image.width as usize).zip(0..).filter_map(|(row, y)| {
        let (first, last) = (row.iter().position(is_inked)?, row.iter().rposition(is_inked)?);
        Some((UVec2::new(first as u32, y), UVec2::new(last as u32, y)))
    });
    spans.reduce(|all, row| (all.0.min(row.0), all.1.max(row.1)))
}
