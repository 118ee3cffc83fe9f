//! The tree cut into rigid boughs that hinge on one another. Each is a group that its wood, leaves
//! and blossom all name, so they cannot come apart.

use glam::{Affine2, Mat2, Vec2};
use paint::Group;

use super::body::Body;
use crate::chance::Dice;
use crate::easing::{lerp, phase, smoothstep};
use crate::wind::Wind;

/// A bough carries at least this share of the tree.
const SMALLEST_SHARE: f32 = 1.0 / 75.0;
const MAX_BOUGHS: usize = 110;

/// How far a free bough turns in a full gust, in radians.
const SWAY: f32 = 0.024;

struct Bough {
    parent: usize,
    hinge: Vec2,
    /// Where it feels the wind.
    middle: Vec2,
    give: f32,
    hertz: f32,
    offset: f32,
}

pub(super) struct Boughs {
    /// The first is the trunk, which the wind does not move.
    boughs: Vec<Bough>,
    of_joint: Vec<usize>,
}

impl Boughs {
    pub fn new(body: &Body) -> Self {
        let total = body.joints.len() as f32;
        let farthest = body.joints.iter().map(|joint| joint.reach).fold(1e-3, f32::max);
        let trunk = Bough {
            parent: 0,
            hinge: body.foot,
            middle: body.foot,
            give: 0.0,
            hertz: 0.0,
            offset: 0.0,
        };
        let (mut boughs, mut starts_at) = (vec![trunk], vec![0.0]);
        let mut of_joint = vec![0; body.joints.len()];
        for (index, joint) in body.joints.iter().enumerate() {
            let Some(parent) = joint.parent else { continue };
            let (stem, share) = (&body.joints[parent], joint.carried as f32 / total);
            let is_long = stem.reach - starts_at[of_joint[parent]] > 0.16 * farthest;
            let is_hinge =
                share < 0.7 && share > SMALLEST_SHARE && (stem.children[0] != index || is_long);
            of_joint[index] = of_joint[parent];
            if is_hinge && boughs.len() < MAX_BOUGHS {
                let mut dice = Dice::of(body.seed, joint.number);
                let hinge = stem.at.truncate();
                boughs.push(Bough {
                    parent: of_joint[parent],
                    hinge,
                    middle: hinge + (hinge - body.foot) * 0.3,
                    // Young wood is supple.
                    give: SWAY
                        * body.species.motion.sway
                        * lerp(0.25, 1.0, joint.compliance)
                        * lerp(2.6, 1.0, smoothstep(0.0, 500.0, total)),
                    hertz: lerp(0.2, 0.55, joint.compliance)
                        * body.species.motion.tempo
                        * dice.within(0.8..1.2),
                    offset: dice.angle(),
                });
                starts_at.push(stem.reach);
                of_joint[index] = boughs.len() - 1;
            }
        }
        Self { boughs, of_joint }
    }

    pub fn of_joint(&self, joint: usize) -> usize {
        self.of_joint[joint]
    }

    /// Each bough's group.
    pub fn pose(&self, wind: &Wind) -> Vec<Group> {
        let mut transforms = vec![Affine2::IDENTITY];
        for bough in &self.boughs[1..] {
            let swing = (phase(wind.clock, bough.hertz) + bough.offset).sin();
            let turn =
                Mat2::from_angle(bough.give * wind.gust(bough.middle) * (0.55 + 0.6 * swing));
            let own = Affine2::from_mat2_translation(turn, bough.hinge - turn * bough.hinge);
            transforms.push(transforms[bough.parent] * own);
        }
        transforms.into_iter().map(|transform| Group::new(transform, 1.0)).collect()
    }
}
