//! Upright boxes on the screen.

use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub low: Vec2,
    pub high: Vec2,
}

impl Bounds {
    pub fn around(middle: Vec2, half: Vec2) -> Self {
        Self { low: middle - half, high: middle + half }
    }

    pub fn size(&self) -> Vec2 {
        self.high - self.low
    }

    /// The point that lies these shares of the way across and down.
    pub fn at(&self, x: f32, y: f32) -> Vec2 {
        self.low + self.size() * Vec2::new(x, y)
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.low.cmplt(other.high).all() && other.low.cmplt(self.high).all()
    }

    pub fn nearest(&self, to: Vec2) -> Vec2 {
        to.max(self.low).min(self.high)
    }
}
