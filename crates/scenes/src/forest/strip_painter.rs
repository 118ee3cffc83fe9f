//! Paints the strips that the bands are made of. It works on a thread of its own.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use glam::{IVec2, dvec2, ivec2};
use growth::{Araucaria, Area, Forest};
use lru::LruCache;
use paint::Image;

use super::araucaria::{Variant, paint_cones};
use super::bands::Band;
use super::ground::Ground;
use super::pixels::Pixels;

/// In pixels of the art.
pub(super) const STRIP_WIDTH: u32 = 256;

/// No crown reaches further from its trunk, in metres.
const WIDEST_CROWN: f64 = 12.0;

const CACHED_CHUNKS: NonZeroUsize = NonZeroUsize::new(48).expect("not zero");
const CACHED_PICTURES: NonZeroUsize = NonZeroUsize::new(600).expect("not zero");

/// A band, and a strip's place along it.
pub(super) type StripKey = (usize, i64);

pub(super) struct StripPainter {
    forest: Forest,
    bands: Vec<Band>,
    chunks: LruCache<IVec2, Vec<Araucaria>>,
    pictures: LruCache<(usize, Variant), Image>,
    pub last_chunk_time: Duration,
}

impl StripPainter {
    pub fn new(forest: Forest, bands: Vec<Band>) -> Self {
        Self {
            forest,
            bands,
            chunks: LruCache::new(CACHED_CHUNKS),
            pictures: LruCache::new(CACHED_PICTURES),
            last_chunk_time: Duration::ZERO,
        }
    }

    /// Its rows are those of the screen, down to the band's bottom.
    pub fn strip(&mut self, (index, place): StripKey) -> Image {
        let (band, left) = (self.bands[index].clone(), place * i64::from(STRIP_WIDTH));
        let metres = |column: i64| column as f64 / f64::from(band.scale);
        let low = dvec2(metres(left) - WIDEST_CROWN, band.depths.start);
        let trees = self.trees(Area {
            low,
            high: dvec2(metres(left + i64::from(STRIP_WIDTH)) + WIDEST_CROWN, band.depths.end),
        });

        let mut pixels = Pixels::new(STRIP_WIDTH, band.bottom.max(1));
        let ground = Ground { forest: &self.forest, band: &band, left, width: STRIP_WIDTH };
        ground.paint_floor(&mut pixels);
        ground.paint_snags(&mut pixels);
        for tree in trees {
            let variant = Variant::of(&tree);
            let picture =
                self.pictures.get_or_insert((index, variant), || variant.paint(band.scale));
            let foot = ivec2(
                ((tree.at.x * f64::from(band.scale)).round() as i64 - left) as i32,
                band.row_of(tree.at.y) as i32,
            );
            let is_survivor = tree.age >= Araucaria::ADULT_AGE && self.forest.is_burned(tree.at);
            pixels.plant(
                picture,
                foot,
                tree.hash >> 31 == 1,
                if is_survivor { (6.0 * band.scale) as i32 } else { 0 },
            );
            if tree.is_mother() && band.scale > 2.5 {
                paint_cones(picture, foot.as_vec2(), band.scale, &mut pixels);
            }
        }
        pixels.finish()
    }

    /// Far to near.
    fn trees(&mut self, area: Area) -> Vec<Araucaria> {
        let [first, last] = [area.low, area.high - 1e-6]
            .map(|corner| (corner / Area::CHUNK_SIDE).floor().as_ivec2());
        let mut trees = Vec::new();
        for index in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ivec2(x, y))) {
            let chunk = self.chunks.get_or_insert(index, || {
                let start = Instant::now();
                let trees = self.forest.trees(Area::chunk(index));
                self.last_chunk_time = start.elapsed();
                trees
            });
            trees.extend(chunk.iter().filter(|tree| area.contains(tree.at)));
        }
        trees.sort_by(|a: &Araucaria, b| b.at.y.total_cmp(&a.at.y));
        trees
    }
}
