//! Now and then a leaf lets go and tumbles into the grass.

use glam::{Affine2, Mat2, Vec2, vec2};
use paint::{Draw, Frame, Group, Sprite, Tint};
use raster::Atlas;

use super::body::Body;
use super::clumps::Clumps;
use super::crown::{Crown, Spot};
use super::pigment::Pigment;
use crate::chance::Dice;
use crate::easing::smoothstep;
use crate::wind::Wind;

/// Each takes its turn, so no more than this are ever in the air.
const LEAVES: usize = 5;

const SECONDS_APART: f64 = 5.0;

/// Design units a second.
const FALL_SPEED: f32 = 40.0;

pub(super) struct FallingLeaves {
    draw: Draw,
    /// For each leaf, where it may let go.
    spots: Vec<Vec<Spot>>,
    ground: f32,
    seed: u32,
    unit: f32,
}

impl FallingLeaves {
    pub fn new(body: &Body, crown: &Crown) -> Self {
        let mut atlas = Atlas::new(1);
        let stamp = atlas.add(body.leaf().scaled(1.1).single(&mut Dice::new(body.seed, "falling")));
        let middle = Vec2::NEG_X * 0.6 * body.leaf_length;
        let sprites = (0..LEAVES).map(|index| Sprite::new(stamp, middle).in_group(index));
        // A seedling has no leaves to spare.
        let mut dice = Dice::new(body.seed, "fall");
        let of_a_clump = |_| {
            let clump = dice.pick(&crown.showcase).clump;
            crown.showcase.iter().copied().filter(|spot| spot.clump == clump).collect()
        };
        let spots = (0..LEAVES).filter(|_| body.age_days >= 45.0).map(of_a_clump).collect();
        Self {
            draw: Draw::sprites(sprites, &atlas.finish().into()),
            spots,
            ground: body.foot.y,
            seed: body.seed,
            unit: body.unit,
        }
    }

    pub fn relight(&mut self, pigment: &Pigment, clumps: &Clumps) {
        self.draw.relight((0..LEAVES).map(|index| {
            // Each falls from one clump, and has its colours.
            let Some(&Spot { at, clump, .. }) = self.spots.get(index).and_then(|it| it.first())
            else {
                return Tint::default();
            };
            let tone = clumps.tone(at, clump, pigment.light);
            let color = |shift: f32| pigment.leaf(tone + shift, clumps.get(clump).temper, 0.3);
            Tint::new(color(0.3), color(0.0), 1.0)
        }));
    }

    pub fn draw(&self, frame: &mut Frame, wind: &Wind, size: f32) {
        if self.spots.is_empty() {
            return;
        }
        let first = frame.add_groups((0..LEAVES).map(|index| {
            // The clock starts with none in the air, so that none hangs in a still.
            let round = SECONDS_APART * LEAVES as f64;
            let since_first = (wind.time - SECONDS_APART * (index + 1) as f64).max(0.0);
            let mut dice = Dice::of(self.seed ^ index as u32, (since_first / round) as usize);
            let age = (since_first % round) as f32 - dice.within(0.0..2.5);
            let start = dice.pick(&self.spots[index]).at.truncate();
            let swing = 2.1 * age + dice.angle();
            let drift = vec2(
                dice.within(12.0..30.0) * age + 17.0 * swing.sin(),
                FALL_SPEED * age + 5.0 * (2.0 * swing).cos(),
            );
            let at = start
                + drift * self.unit
                + Vec2::X * 45.0 * self.unit * wind.gust(start) * smoothstep(0.0, 3.0, age);
            let landing = self.ground + dice.within(0.0..50.0) * self.unit;
            let opacity = smoothstep(0.0, 0.5, age)
                * smoothstep(0.0, 14.0 * self.unit, landing - at.y)
                * smoothstep(22.0, 21.0, age);
            let tumble = Mat2::from_angle(0.9 * swing.cos() + 0.4 * age)
                * Mat2::from_diagonal(vec2(1.0, (1.3 * swing).cos()) * size);
            Group::new(Affine2::from_mat2_translation(tumble, at), opacity)
        }));
        frame.add(&self.draw, first);
    }
}
