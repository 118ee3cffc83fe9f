//! The canvas that is never cleared. Rust owns it, so a lost context costs only an upload.

use std::collections::BTreeMap;

use glam::{UVec2, Vec2};
use paint::{Draw, Image, Shared, Sprite, Stamp, Texture, Tiled, Tint};

use super::brushes::{SOIL, Touch};

#[derive(Clone)]
pub(super) struct Painting {
    pub tiles: Shared<Tiled>,
    pub draw: Draw,
}

impl Painting {
    /// An earlier painting is kept pixel for pixel, and what a smaller surface cannot show of it is
    /// still there when the surface grows again.
    pub fn new(size: UVec2, earlier: Option<&Image>) -> Self {
        let [r, g, b] = SOIL.bytes();
        let whole = earlier.map_or(size, |image| size.max(UVec2::new(image.width, image.height)));
        let tiles = Shared::new(Tiled::new(whole, [r, g, b, 255], earlier));
        let sprite = Sprite::new(Stamp::whole(size), Vec2::ZERO);
        let mut draw = Draw::tinted([(sprite, Tint::PLAIN)], &Texture::Tiled(tiles.clone()));
        draw.style.nearest = true;
        draw.style.opaque = true;
        Self { tiles, draw }
    }

    pub fn add(&mut self, touches: &[Touch], atlas: &Image) {
        if touches.is_empty() {
            return;
        }
        let mut by_tile = BTreeMap::<usize, Vec<&Touch>>::new();
        for touch in touches {
            let (low, high) = touch.sprite.bounds();
            self.tiles
                .touched(low, high)
                .for_each(|tile| by_tile.entry(tile).or_default().push(touch));
        }
        let mut tiles = Tiled::clone(&self.tiles);
        for (index, touches) in by_tile {
            tiles.edit(index, |tile, origin| {
                raster::stamp_onto(
                    tile,
                    origin,
                    atlas,
                    touches.iter().map(|touch| (&touch.sprite, &touch.tint)),
                );
            });
        }
        self.tiles = Shared::new(tiles);
        self.draw.texture = Texture::Tiled(self.tiles.clone());
    }
}
