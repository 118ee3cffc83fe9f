//! Blossom, for comments.

use paint::{Frame, Pose, Rgb, Sprite, Tint};
use raster::Atlas;

use super::body::Body;
use super::clumps::Clumps;
use super::crown::{Crown, Spot};
use super::petals;
use super::pigment::Pigment;
use crate::chance::{Dice, Noise};
use crate::easing::smoothstep;
use crate::flock::{Flock, Member};
use crate::wind::Wind;

const MAX_CLUSTERS: usize = 140;

pub(super) struct Blossom {
    pub flock: Flock<(Spot, u8)>,
}

/// The radius of one flower.
pub(super) fn flower_radius(body: &Body) -> f32 {
    0.075 * body.leaf_length + 4.3 * body.unit
}

impl Blossom {
    pub fn new(body: &Body, crown: &Crown) -> Self {
        let mut dice = Dice::new(body.seed, "blossom");
        let radius = flower_radius(body);
        let mut atlas = Atlas::new((40.0 * radius) as u32);
        let is_seedling = crown.showcase.len() < 12;
        let sizes = if crown.showcase.len() < 60 { [1, 1, 1, 1, 1] } else { [2, 3, 4, 5, 6] };
        let stamps = sizes.map(|flowers| atlas.add(petals::blossom(radius, flowers, &mut dice)));

        // It opens in drifts on the upper side of clumps; spread evenly, it would look like a rash.
        let (drifts, span) = (Noise::smooth(dice.seed()), 0.2 * body.height());
        let lateness = |spot: &Spot| {
            let underside = crown.clumps.get(spot.clump).local(spot.at).y;
            let drift = drifts.at(spot.at.x / span, 1.5 * spot.at.y / span);
            if is_seedling { spot.at.y } else { drift + 0.7 * underside }
        };
        let mut spots: Vec<(f32, Spot)> =
            crown.showcase.iter().map(|spot| (lateness(spot) + dice.spread(0.25), *spot)).collect();
        spots.sort_by(|a, b| a.0.total_cmp(&b.0));
        let member = |(rank, &(_, spot)): (usize, &(f32, Spot))| {
            let sprite =
                Sprite::new(dice.pick(&stamps), spot.at.truncate()).turned(dice.spread(0.5));
            Member { rank, sprite: sprite.in_group(spot.bough), traits: (spot, dice.beat()) }
        };
        let room = spots.len().div_ceil(3).min(MAX_CLUSTERS);
        let members = spots[..room].iter().enumerate().map(member).collect();
        Self { flock: Flock::new(members, &atlas.finish().into()) }
    }

    pub fn set_bloom(&mut self, bloom: f32, comments: u32) {
        let count = (self.flock.members().len() as f32 * bloom).ceil() as usize;
        self.flock.set_count(count.min(comments as usize));
    }

    pub fn relight(&mut self, pigment: &Pigment, clumps: &Clumps) {
        self.flock.relight(|(spot, _)| {
            let exposure = smoothstep(-0.45, 0.55, clumps.tone(spot.at, spot.clump, pigment.light));
            Tint::new(pigment.light.on(Rgb::WHITE, exposure), Rgb::BLACK, 1.0)
        });
    }

    pub fn draw(&self, frame: &mut Frame, boughs: u16, wind: &Wind, opened: f32) {
        self.flock.draw(frame, boughs, |(spot, beat), presence| {
            let turn = 0.15 * wind.gust(spot.at.truncate()) * wind.flutter(*beat);
            Pose::turned(turn, presence * opened)
        });
    }
}
