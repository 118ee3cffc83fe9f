//! Motion with no GPU: a still picture in which a few small things move.

use std::sync::Arc;
use std::time::Duration;

use paint::Patch;
use raster::{Painter, Patcher, Picture};

use crate::Stage;
use crate::scene::Scene;

/// The scene's seconds in one beat. At their own speed things would leap from one beat to the next, and
/// at under half of it they drift.
const SECONDS_A_BEAT: f64 = 0.05;

/// A scene held still, but for its butterflies, fireflies, falling leaves, rain and news.
pub struct Gentle {
    scene: Box<dyn Scene>,
    patcher: Patcher,
}

impl Gentle {
    pub const BEAT: Duration = Duration::from_millis(125);

    /// From a stage that has given a frame. `None` if nothing in its scene moves like this.
    pub fn of(stage: Stage) -> Option<Self> {
        let (built, caption) = stage.into_parts()?;
        let mut frame = built.scene.draw_becalmed()?;
        caption.draw(&mut frame);
        let backdrop = Painter::default().paint(&frame, built.key.size);
        Some(Self { scene: built.scene, patcher: Patcher::new(backdrop) })
    }

    /// The picture without what moves.
    pub fn backdrop(&self) -> Arc<Picture> {
        Arc::clone(self.patcher.backdrop())
    }

    /// What to repaint to get from the beat that was last asked for, or from the backdrop, to this one.
    pub fn patches(&mut self, beat: u64) -> Vec<Patch> {
        self.patcher.patches(&self.scene.draw_stirring(beat as f64 * SECONDS_A_BEAT))
    }
}
