//! A saved garden: an ordinary PNG of the painting, with the living branches in a text chunk.

use glam::UVec2;
use growth::Garden;
use paint::{Shared, Tiled};
use raster::Picture;
use serde::{Deserialize, Serialize};

use crate::Size;
use crate::size::MAX_SIDE;

const KEYWORD: &str = "living-tree-garden";

/// A garden that can go on growing in another stage. Making one copies no pixels.
#[derive(Clone)]
pub struct SavedGarden {
    pub(super) tiles: Shared<Tiled>,
    pub(super) plot: Plot,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Plot {
    pub garden: Garden,
    /// Pixels for each of the garden's units.
    pub unit: f32,
    /// The options that it was planted under.
    pub fixed_seed: Option<u32>,
    pub planting: u32,
}

impl SavedGarden {
    /// Equal for two saves of one garden that has not grown in between.
    pub fn progress(&self) -> (u32, u64) {
        (self.plot.garden.seed, self.plot.garden.steps)
    }

    pub fn to_png(&self) -> Vec<u8> {
        let plot = serde_json::to_string(&self.plot).expect("a plot is plain numbers");
        Picture(self.tiles.to_image()).png_with(&[(KEYWORD, &plot)])
    }

    /// `None` if the bytes are not a whole PNG that [`Self::to_png`] wrote.
    pub fn from_png(bytes: &[u8]) -> Option<Self> {
        let (Picture(image), texts) = Picture::from_png(bytes, UVec2::splat(MAX_SIDE))?;
        let (_, plot) = texts.iter().find(|(keyword, _)| keyword == KEYWORD)?;
        let (plot, size) =
            (serde_json::from_str(plot).ok()?, Size::new(image.width, image.height).ok()?.pixels());
        Some(Self { tiles: Shared::new(Tiled::new(size, [0; 4], Some(&image))), plot })
    }
}
