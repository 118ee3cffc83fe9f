//! Where grass and snow lie on the knoll.

use glam::{Vec2, vec2};
use paint::{Draw, Image, Sprite, Stamp, Vertex};

use super::blades::DRIFT;
use super::knoll::Knoll;
use crate::chance::{Dice, Noise};
use crate::easing::{bell, lerp, smoothstep};
use crate::mosaic::Mosaic;
use crate::plant::Body;

/// The height of turf and of live grass in design units, before perspective.
pub(super) const TURF_HEIGHT: f32 = 19.0;
pub(super) const GRASS_HEIGHT: f32 = 31.0;

/// Stamps are baked for each of these nearnesses, and shown at most a little smaller.
pub(super) const BAKED_AT: [f32; 5] = [0.12, 0.3, 0.55, 0.85, 1.2];
pub(super) const VARIANTS: usize = 5;

/// Snow shows the ground's own mesh, and so needs a finer one: its rows, and its columns' width.
const GROUND: (usize, f32) = (18, 16.0);
const SNOWY_GROUND: (usize, f32) = (44, 11.0);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Growth {
    Grass,
    Stalk,
    Drift,
}

#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub growth: Growth,
    pub at: Vec2,
    pub tone: f32,
    /// How white it is, 0 to 1.
    pub snow: f32,
    pub opacity: f32,
    pub beat: u8,
}

pub(super) struct Sowing<'a> {
    pub knoll: &'a Knoll,
    pub body: &'a Body,
    pub snow: f32,
    pub lushness: Noise,
}

impl Sowing<'_> {
    /// Rows of clumps from the crest to beyond the bottom edge, `spacing` design units apart.
    pub fn sow(
        &self,
        stamps: &[[Stamp; VARIANTS]; 5],
        spacing: Vec2,
        dice: &mut Dice,
    ) -> Vec<(Sprite, Patch)> {
        let Self { knoll, .. } = self;
        let (view, depth) = (&knoll.view, knoll.view.size.y - knoll.point(knoll.foot.x, 0.0).y);
        let mut planted = Vec::new();
        let mut nearness = 0.012;
        while nearness < 1.17 {
            let step = spacing * knoll.scale(nearness) * knoll.lie.sward.sqrt();
            for x in view.columns(step.x / view.unit) {
                let at = knoll
                    .point(x + dice.spread(0.5 * step.x), nearness + dice.unit() * step.y / depth);
                let lush = self.lushness.at(at.x / (150.0 * view.unit), 7.0 * nearness);
                // It is short around the foot, where it would hide the roots or a seedling.
                let clearing = bell(((at - knoll.foot) / (vec2(170.0, 75.0) * view.unit)).length());
                planted.push(self.plant(
                    stamps,
                    at,
                    (0.88 + 0.2 * lush) * (1.0 - 0.5 * clearing),
                    dice,
                ));
            }
            nearness += step.y / depth;
        }
        planted.retain(|(_, patch)| knoll.holds(patch.at));
        planted.sort_by(|a, b| a.1.at.y.total_cmp(&b.1.at.y));
        planted
    }

    /// Grass that laps over the roots, and so seats the tree in the ground.
    pub fn hem(&self, stamps: &[[Stamp; VARIANTS]; 5], dice: &mut Dice) -> Vec<(Sprite, Patch)> {
        let (girth, unit) = (self.body.trunk_radius(), self.body.unit);
        // Around a seedling it rings the mound instead.
        let ring = (2.7 * girth).max(0.62 * self.body.leaf_length);
        let count = (ring / unit * 0.34) as usize + 3;
        let clump = |index: usize| {
            let side = 2.0 * (index as f32 + dice.unit()) / count as f32 - 1.0;
            let offset = vec2(side, 0.06 + dice.within(0.05..0.24) * (1.0 - side * side).sqrt())
                * ring
                + Vec2::Y * 0.2 * (ring - 2.7 * girth);
            self.plant(
                stamps,
                self.body.foot + offset + Vec2::Y * 7.0 * unit,
                dice.within(0.9..1.7),
                dice,
            )
        };
        let is_ashore =
            |(_, patch): &(Sprite, Patch)| self.knoll.holds(patch.at + Vec2::Y * 3.0 * unit);
        (0..count).map(clump).filter(is_ashore).collect()
    }

    /// Ridges of blown snow.
    pub fn drifts(&self, stamps: &[Stamp], dice: &mut Dice) -> Vec<(Sprite, Patch)> {
        let Self { knoll, .. } = self;
        let count = (knoll.view.breadth() / 16.0) as usize;
        let drift = |index: usize| {
            let nearness = 0.04 + (index as f32 / count as f32).powf(1.4);
            let at = knoll.point(dice.unit() * knoll.view.size.x, nearness);
            let size = knoll.scale(nearness) / knoll.scale(0.8) * dice.within(0.5..1.1);
            let reach = Vec2::X * size * DRIFT.x * knoll.scale(0.8);
            let sprite =
                Sprite::new(dice.pick(stamps), at).stretched(vec2(dice.sign(), 1.0) * size);
            let patch = Patch { growth: Growth::Drift, opacity: 0.75, ..self.patch(at) };
            (patch.snow > 0.9 && knoll.holds(at - reach) && knoll.holds(at + reach))
                .then_some((sprite, patch))
        };
        (0..count).filter_map(drift).collect()
    }

    /// Snow that has blown against the foot.
    pub fn snowy_hem(&self, stamps: &[Stamp], dice: &mut Dice) -> Vec<(Sprite, Patch)> {
        let girth = self.body.trunk_radius().max(6.0 * self.body.unit);
        let drift = |(side, down): (f32, f32)| {
            let at = self.body.foot + vec2(side, down) * girth;
            let size = vec2(2.0, 7.0) * girth / (DRIFT.x * self.knoll.scale(0.8));
            (
                Sprite::new(dice.pick(stamps), at).stretched(size),
                Patch { growth: Growth::Drift, ..self.patch(at) },
            )
        };
        let drifts = [(-2.0, 0.3), (2.0, 0.34), (-1.0, 0.55), (1.0, 0.6), (0.0, 0.68)].map(drift);
        drifts.into_iter().filter(|(_, patch)| patch.snow > 0.5).collect()
    }

    /// Dry stalks that stand out of the snow, in loose stands.
    pub fn stalks(&self, stamps: &[[Stamp; VARIANTS]; 5], dice: &mut Dice) -> Vec<(Sprite, Patch)> {
        let mut stalks = self.sow(stamps, vec2(0.7, 0.45) * GRASS_HEIGHT, dice);
        stalks.retain_mut(|(_, patch)| {
            let at = patch.at / self.body.unit;
            let stand = self.lushness.at(at.x / 120.0 + 40.0, at.y / 34.0);
            patch.growth = Growth::Stalk;
            patch.snow >= 0.3 && dice.chance(0.004 + 0.4 * smoothstep(0.55, 0.85, stand))
        });
        stalks
    }

    fn patch(&self, at: Vec2) -> Patch {
        let spot = at / self.body.unit;
        let thaw = 0.5 + 0.4 * self.lushness.rough(spot.x / 210.0, spot.y / 36.0, 0.5);
        let snow = smoothstep(-0.1, 0.1, self.snow - thaw);
        Patch { growth: Growth::Grass, at, tone: 0.0, snow, opacity: 1.0, beat: 0 }
    }

    pub fn ground(&self) -> Mosaic<Patch> {
        let (rows, width) = if self.snow > 0.0 { SNOWY_GROUND } else { GROUND };
        let view = &self.knoll.view;
        let column = |x: f32| {
            let span = self.knoll.rows(x);
            let (top, bottom) =
                (span.start.min(view.size.y + 2.0), span.end.min(view.size.y + 2.0));
            // A clear row above and below softens the edges.
            (0..rows + 3).map(move |row| {
                let share = (row as f32 - 1.0) / rows as f32;
                let inside = share.clamp(0.0, 1.0);
                let y = lerp(top, bottom, inside) + 1.2 * rows as f32 * (share - inside);
                let opacity = f32::from(share == inside && bottom > top);
                Patch { tone: -0.06, opacity, ..self.patch(vec2(x, y)) }
            })
        };
        let parts: Vec<Patch> = view.columns(width).flat_map(column).collect();
        let vertices = parts.iter().map(|patch| Vertex::plain(patch.at));
        Mosaic { draw: Draw::grid(rows + 3, vertices, &Image::white().into()).dithered(), parts }
    }

    fn plant(
        &self,
        stamps: &[[Stamp; VARIANTS]; 5],
        at: Vec2,
        height: f32,
        dice: &mut Dice,
    ) -> (Sprite, Patch) {
        let nearness = self.knoll.nearness(at);
        let size = BAKED_AT.partition_point(|&baked| baked < nearness).min(BAKED_AT.len() - 1);
        let scale = self.knoll.scale(nearness) / self.knoll.scale(BAKED_AT[size]);
        let sprite = Sprite::new(dice.pick(&stamps[size]), at)
            .stretched(vec2(1.0, height * dice.within(0.88..1.12)) * scale);
        (sprite, Patch { tone: dice.spread(0.025), beat: dice.beat(), ..self.patch(at) })
    }
}
