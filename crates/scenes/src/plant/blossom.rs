//! Blossom, for comments.

use glam::{Affine2, Vec2, vec2};
use paint::{Frame, Pose, Rgb, Sprite, Texture, Tint};
use raster::{Atlas, Canvas, Ink, Outline};

use super::body::Body;
use super::clumps::Clumps;
use super::crown::{Crown, Spot};
use super::growing::{Name, Sprig};
use super::pigment::Pigment;
use crate::chance::{Dice, Noise};
use crate::easing::{lerp, smoothstep};
use crate::flock::{Flock, Member};
use crate::petal::ring;
use crate::wind::Wind;

const MAX_CLUSTERS: usize = 140;

pub(super) struct Blossom {
    pub flock: Flock<(Spot, u8)>,
}

/// The radius of one flower.
fn flower_radius(body: &Body) -> f32 {
    0.075 * body.leaf_length + 4.3 * body.unit
}

impl Blossom {
    pub fn new(body: &Body, crown: &Crown) -> Self {
        let mut dice = Dice::new(body.seed, "blossom");
        let radius = flower_radius(body);
        let mut atlas = Atlas::new((40.0 * radius) as u32);
        let is_seedling = crown.showcase.len() < 12;
        let sizes = if crown.showcase.len() < 60 {
            [1, 1, 1, 1, 1, 1, 2, 2, 2]
        } else {
            [2, 3, 3, 4, 5, 6, 7, 8, 10]
        };
        let stamps = sizes.map(|flowers| {
            atlas.add(cluster(body, radius * dice.within(0.75..1.0), flowers, &mut dice))
        });

        // It opens in drifts on the upper side of clumps, unless snow lies there; spread evenly, it would look like a rash.
        let (drifts, span) = (Noise::smooth(dice.seed()), 0.2 * body.height());
        let lateness = |spot: &Spot| {
            let underside = crown.clumps.get(spot.clump).local(spot.at).y;
            let drift = drifts.at(spot.at.x / span, 1.5 * spot.at.y / span);
            if is_seedling { spot.at.y } else { drift + lerp(0.7, -0.5, body.snow) * underside }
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

    /// As they were last lit.
    pub fn sprigs(&self, body: &Body) -> (Texture, Vec<Sprig>) {
        let sprigs = self.flock.lit().map(|(member, tint)| {
            let node = member.traits.0.joint;
            Sprig {
                name: Name::Blossom(body.joints[node].number),
                node,
                sprite: member.sprite,
                tint,
            }
        });
        (self.flock.texture().clone(), sprigs.collect())
    }

    pub fn draw(&self, frame: &mut Frame, boughs: u16, wind: &Wind) {
        self.flock.draw(frame, boughs, |(spot, beat), presence| {
            let turn = 0.15 * wind.gust(spot.at.truncate()) * wind.flutter(*beat);
            Pose::turned(turn, presence)
        });
    }
}

/// Flowers of about `radius` pixels along a curved twig: open ones near the pivot, then some that are
/// seen from the side, then buds.
pub(super) fn cluster(body: &Body, radius: f32, flowers: usize, dice: &mut Dice) -> Canvas {
    let mut canvas = Canvas::around(7.0 * radius + 2.0);
    let [heart, rim] = body.species.blossom;
    let (way, blush) = (Vec2::from_angle(dice.spread(0.7)) * dice.sign(), dice.unit());
    for index in (0..flowers + flowers / 2).rev() {
        let out = (index as f32).sqrt();
        let around = Vec2::from_angle(2.4 * index as f32 + dice.spread(0.5)) * vec2(1.4, 0.7);
        let at = way.rotate(around) * radius * out + Vec2::Y * 0.05 * radius * out * out;
        let size = radius * dice.within(0.7..1.1) * vec2(1.0, dice.within(0.5..1.0));
        canvas.transform = Affine2::from_scale_angle_translation(size, dice.spread(1.2), at);
        let tip = Rgb::hex(0xfff6f4).mix(rim, 0.6 * blush + 0.4 * dice.unit());
        if index >= flowers {
            canvas.fill(&Outline::oval(Vec2::ZERO, (0.36, 0.5)), Ink(heart, 1.0));
        } else if index > 0 && dice.chance(0.3) {
            let cup = Outline::from((0.0, 0.5)).curve((-1.1, 0.2), (-0.8, -0.6));
            let cup = cup.curve((0.0, -1.1), (0.8, -0.6)).curve((1.1, 0.2), (0.0, 0.5));
            canvas.fill_graded(&cup, (0.0, 0.5), (0.0, -0.6), &[Ink(heart, 1.0), Ink(tip, 1.0)]);
        } else {
            ring(&mut canvas, 5, dice.within(0.42..0.6), heart, tip, dice);
            canvas.fill(&Outline::oval(Vec2::ZERO, Vec2::splat(0.17)), Ink::hex(0xf6c85c));
        }
    }
    canvas
}
