//! The creature's dabs, in chunks of time. Each chunk is sent once: it is posed while it grows,
//! and then joins the ground in a cached layer, which is copied instead of blended.

use glam::UVec2;
use growth::{Creature, Crowd};
use paint::{Draw, Frame, Layer, Pose};

use super::arm::Arm;
use super::brushes::Brushes;
use super::dab::{Coat, Dab, UNFURLING};
use super::layout::Layout;
use super::tempo::Tempo;
use super::{frond, heart, web};
use crate::easing::smoothstep;

/// Longer chunks redraw the layer less often, and leave more to be blended in every frame.
const CHUNK_BEATS: usize = 12;

/// The dabs of one coat in one chunk.
struct Patch {
    draw: Draw,
    /// In beats.
    births: Vec<f32>,
}

pub(super) struct Body {
    size: UVec2,
    tempo: Tempo,
    chunks: Vec<[Patch; Coat::ALL.len()]>,
    ground: Draw,
    /// How many chunks the layer holds.
    cached: usize,
    layer: Draw,
}

impl Body {
    pub fn new(creature: &Creature, layout: &Layout, brushes: &Brushes, ground: &Draw) -> Self {
        let mut dabs = heart::dabs(creature, layout, brushes);
        let crowd = Crowd::of(&creature.branches, creature.tank);
        let arms: Vec<Arm> = creature
            .branches
            .iter()
            .map(|branch| Arm::new(branch, creature, &crowd, layout))
            .collect();
        web::paint(&arms, brushes, &mut dabs);
        for (index, arm) in arms.iter().enumerate() {
            frond::paint(arm, index, brushes, &mut dabs);
        }
        dabs.sort_by(|a, b| a.born.total_cmp(&b.born));
        let tempo = Tempo::new(creature);
        let beat = |dab: &Dab| tempo.beat(dab.born);
        let chunk = |index: usize| {
            let first = |index| dabs.partition_point(|dab| beat(dab) < start(index));
            let dabs = &dabs[first(index)..first(index + 1)];
            Coat::ALL.map(|coat| {
                let dabs = dabs.iter().filter(|dab| dab.coat == coat);
                let mut draw = brushes.draw(dabs.clone().map(|dab| (dab.sprite, dab.tint)));
                draw.clip = layout.clip();
                draw.style.dither = coat == Coat::Haze;
                Patch { draw, births: dabs.map(beat).collect() }
            })
        };
        let count = dabs.last().map_or(0, |last| beat(last) as usize / CHUNK_BEATS + 1);
        let chunks = (0..count).map(chunk).collect();
        Self {
            size: layout.size,
            tempo,
            chunks,
            ground: ground.clone(),
            cached: 0,
            layer: ground.clone(),
        }
    }

    pub fn prepare(&mut self, position: f32) {
        let ripe = (self.tempo.beat(position) - UNFURLING) as usize / CHUNK_BEATS;
        let ripe = ripe.min(self.chunks.len());
        if ripe == self.cached {
            return;
        }
        let mut frame = Frame::default();
        frame.add(&self.ground, 0);
        for coat in Coat::ALL {
            for chunk in &self.chunks[..ripe] {
                frame.add(&chunk[coat as usize].draw, 0);
            }
        }
        let layer = Layer { origin: UVec2::ZERO, size: self.size, frame };
        self.cached = ripe;
        self.layer = layer.into_draw().copied();
    }

    pub fn draw(&self, frame: &mut Frame, position: f32) {
        let beat = self.tempo.beat(position);
        frame.add(&self.layer, 0);
        for coat in Coat::ALL {
            let chunks = self.chunks.iter().enumerate().skip(self.cached);
            for (index, chunk) in chunks.take_while(|&(index, _)| start(index) < beat) {
                let Patch { draw, births } = &chunk[coat as usize];
                if beat >= start(index + 1) + coat.ripening() {
                    frame.add(draw, 0);
                    continue;
                }
                let pose = |born: &f32| {
                    let grown = smoothstep(0.0, coat.ripening(), beat - born);
                    Pose::new(0.0, grown, grown.sqrt(), 1.0)
                };
                frame.add_posed(draw, 0, births.iter().map(pose));
            }
        }
    }
}

/// The first beat of a chunk.
fn start(chunk: usize) -> f32 {
    (chunk * CHUNK_BEATS) as f32
}
