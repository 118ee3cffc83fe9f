//! Seeded variety for decoration.

use std::ops::Range;

use fastnoise_lite::FastNoiseLite;
use glam::Vec2;
use growth::Random;

pub(crate) struct Dice(Random);

impl Dice {
    pub fn new(seed: u32, purpose: &str) -> Self {
        Self(Random::stream(seed, purpose))
    }

    /// Dice for one of many things, which roll the same however many others there are.
    pub fn of(seed: u32, index: usize) -> Self {
        let mixed = Random::new(seed ^ (index as u32).wrapping_mul(0x9E37_79B1)).unit();
        Self(Random::new((mixed * f64::from(u32::MAX)) as u32))
    }

    pub fn unit(&mut self) -> f32 {
        self.0.unit() as f32
    }

    pub fn within(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.unit()
    }

    /// From −`reach` to `reach`.
    pub fn spread(&mut self, reach: f32) -> f32 {
        self.within(-reach..reach)
    }

    pub fn angle(&mut self) -> f32 {
        self.within(0.0..std::f32::consts::TAU)
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.unit() < share
    }

    pub fn sign(&mut self) -> f32 {
        if self.chance(0.5) { -1.0 } else { 1.0 }
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.0.unit() * count as f64) as usize
    }

    /// Its place in the wind's flutter.
    pub fn beat(&mut self) -> u8 {
        self.below(256) as u8
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn in_disc(&mut self) -> Vec2 {
        Vec2::from_angle(self.angle()) * self.unit().sqrt()
    }

    pub fn seed(&mut self) -> u32 {
        self.below(u32::MAX as usize) as u32
    }
}

/// A field of values from −1 to 1, with features about 1 across.
pub(crate) struct Noise(FastNoiseLite);

impl Noise {
    pub fn smooth(seed: u32) -> Self {
        let mut noise = FastNoiseLite::with_seed(seed as i32);
        noise.set_frequency(Some(0.6));
        Self(noise)
    }

    pub fn at(&self, x: f32, y: f32) -> f32 {
        self.0.get_noise_2d(x, y)
    }

    /// Three octaves, each `roughness` as strong as the last.
    pub fn rough(&self, x: f32, y: f32, roughness: f32) -> f32 {
        let octave = |scale: f32| self.at(x * scale + 17.0 * scale, y * scale);
        let weights = 1.0 + roughness + roughness * roughness;
        (octave(1.0) + roughness * (octave(2.3) + roughness * octave(5.1))) / weights
    }
}
