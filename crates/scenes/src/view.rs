//! How a landscape sits on a surface of any shape.

use glam::{UVec2, Vec2};

use crate::Placement;
use crate::easing::{lerp, smoothstep};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    pub size: Vec2,
    /// Pixels for each design unit: 1 at 1920×1080.
    pub unit: f32,
    /// The row where the plain meets the sky.
    pub horizon: f32,
    /// The column that the subject stands in.
    pub focus: f32,
    /// 1 if the open sky is on the left, where the sun then sets; −1 mirrors the landscape.
    pub handedness: f32,
}

impl View {
    pub fn new(size: UVec2, placement: Placement) -> Self {
        let size = size.as_vec2();
        let aspect = size.x / size.y;
        // The floor bounds the amount of scenery on an absurdly thin picture.
        let unit = (size.y / 1080.0).min(size.x / 880.0).max(size.max_element() / 6000.0).max(0.02);
        let ground = lerp(400.0, 325.0, smoothstep(0.6, 1.3, aspect)) * unit;
        let aside = 0.125 * smoothstep(0.9, 1.75, aspect) * size.x;
        let (focus, handedness) = match placement {
            Placement::Left => (size.x / 2.0 - aside, -1.0),
            Placement::Centre => (size.x / 2.0, 1.0),
            Placement::Right => (size.x / 2.0 + aside, 1.0),
        };
        Self { size, unit, horizon: size.y - ground, focus, handedness }
    }

    /// The same view with `factor` times as much ground below the horizon.
    pub fn with_ground(self, factor: f32) -> Self {
        Self { horizon: self.size.y - factor * (self.size.y - self.horizon), ..self }
    }

    /// The column that lies a `share` of the way from the open edge to the other.
    pub fn column(&self, share: f32) -> f32 {
        self.size.x * (0.5 + (share - 0.5) * self.handedness)
    }

    /// The inverse of [`Self::column`].
    pub fn share(&self, x: f32) -> f32 {
        0.5 + (x / self.size.x - 0.5) * self.handedness
    }

    /// The row that lies `depth` below the horizon, where 325 is the bottom edge.
    pub fn row(&self, depth: f32) -> f32 {
        self.horizon + depth / 325.0 * (self.size.y - self.horizon)
    }

    /// The width in design units.
    pub fn breadth(&self) -> f32 {
        self.size.x / self.unit
    }

    /// Columns about `step` design units apart, from edge to edge.
    pub fn columns(&self, step: f32) -> impl Iterator<Item = f32> + use<> {
        let (count, width) = ((self.breadth() / step).ceil().max(1.0), self.size.x);
        (0..=count as usize).map(move |index| width * index as f32 / count)
    }
}
