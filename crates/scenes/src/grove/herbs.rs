//! The grass, flowers and drifts of the wood's floor, and where they grow.

use glam::{Vec2, vec2};
use paint::{Rgb, Sprite, Stamp, Texture};
use raster::Atlas;

use super::hillside::{Hillside, SEED};
use super::planting::Tree;
use crate::calendar::Year;
use crate::chance::{Dice, Noise};
use crate::easing::{lerp, smoothstep};
use crate::meadow::{clump, drift, flora, wildflower};

/// Stamps are baked for each of these nearnesses.
const BAKED_AT: [f32; 4] = [0.15, 0.4, 0.75, 1.15];
const VARIANTS: usize = 4;
type Stamps = [[Stamp; VARIANTS]; BAKED_AT.len()];

/// In design units, before perspective.
const TURF_HEIGHT: f32 = 19.0;
const GRASS_HEIGHT: f32 = 31.0;

/// The place of each drift of flowers. Most are by the path and in the glades.
const BEDS: [Vec2; 12] = [
    vec2(0.32, 0.84),
    vec2(0.56, 0.88),
    vec2(0.12, 0.8),
    vec2(0.85, 0.9),
    vec2(0.72, 0.52),
    vec2(0.38, 0.62),
    vec2(0.7, 0.95),
    vec2(0.22, 0.96),
    vec2(0.55, 0.5),
    vec2(0.2, 0.2),
    vec2(0.95, 0.7),
    vec2(0.44, 0.36),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Growth {
    Grass,
    Flower,
    Drift,
}

/// What the light needs to know of a point of the floor.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub growth: Growth,
    pub at: Vec2,
    /// The share of the way down from the crest.
    pub down: f32,
    pub nearness: f32,
    pub tone: f32,
    /// How white it is, 0 to 1.
    pub snow: f32,
    pub beat: u8,
}

pub(super) type Herb = (Sprite, Patch);

pub(super) struct Herbs {
    pub texture: Texture,
    turf: Stamps,
    grass: Stamps,
    drifts: Stamps,
    flowers: Vec<Stamps>,
    year: Year,
    lushness: Noise,
}

impl Herbs {
    pub fn new(hillside: &Hillside, year: &Year) -> Self {
        let mut atlas = Atlas::new((1024.0 * hillside.view.unit) as u32);
        let dice = &mut Dice::new(SEED, "herbs");
        let mut bake = |paint: &mut dyn FnMut(f32) -> raster::Canvas| {
            BAKED_AT.map(|it| [(); VARIANTS].map(|()| atlas.add(paint(hillside.herb_scale(it)))))
        };
        let sward = hillside.knoll.lie.sward;
        let turf = bake(&mut |scale| clump(TURF_HEIGHT * sward * scale, 30, 0.0, dice));
        let seeded = 0.07 + 0.2 * year.hay;
        let grass = bake(&mut |scale| clump(GRASS_HEIGHT * sward * scale, 15, seeded, dice));
        let drifts = if year.snow > 0.0 { bake(&mut |it| drift(0.8 * it, dice)) } else { turf };
        let flowers = flora(year.season(0.5))[..5]
            .iter()
            .map(|&(kind, color)| {
                bake(&mut |scale| wildflower(kind, Rgb::hex(color), 0.72 * scale, dice).0)
            })
            .collect();
        let (texture, lushness) = (atlas.finish().into(), Noise::smooth(dice.seed()));
        Self { texture, turf, grass, drifts, flowers, year: *year, lushness }
    }

    pub fn patch(&self, hillside: &Hillside, at: Vec2) -> Patch {
        let spot = at / hillside.view.unit;
        let thaw = 0.5 + 0.4 * self.lushness.rough(spot.x / 210.0, spot.y / 44.0, 0.5);
        Patch {
            growth: Growth::Grass,
            at,
            down: hillside.place(at).y,
            nearness: hillside.nearness(at),
            tone: 0.0,
            snow: smoothstep(-0.1, 0.1, self.year.snow - thaw),
            beat: 0,
        }
    }

    fn herb(&self, hillside: &Hillside, stamps: &Stamps, at: Vec2, dice: &mut Dice) -> Herb {
        let patch =
            Patch { tone: dice.spread(0.025), beat: dice.beat(), ..self.patch(hillside, at) };
        let size = BAKED_AT.partition_point(|&it| it < patch.nearness).min(BAKED_AT.len() - 1);
        let scale = hillside.herb_scale(patch.nearness) / hillside.herb_scale(BAKED_AT[size]);
        let lush = self.lushness.at(at.x / (150.0 * hillside.view.unit), 9.0 * patch.down);
        let height = (0.88 + 0.2 * lush) * dice.within(0.88..1.12);
        (Sprite::new(dice.pick(&stamps[size]), at).stretched(vec2(1.0, height) * scale), patch)
    }

    /// Rows of them from the crest to beyond the bottom edge, `spacing` design units apart.
    fn sow(
        &self,
        hillside: &Hillside,
        stamps: &Stamps,
        spacing: Vec2,
        dice: &mut Dice,
    ) -> Vec<Herb> {
        let view = &hillside.view;
        let depth = (view.size.y - hillside.crest(view.focus)).max(view.unit);
        // A deeper floor is sown more thinly, since most of it lies under trees.
        let spacing = spacing * (depth / (200.0 * view.unit)).max(1.0).powf(0.62);
        let (mut herbs, mut down) = (Vec::new(), 0.006);
        while down < 1.12 {
            let step = spacing * hillside.herb_scale(down);
            for x in view.columns(step.x / view.unit) {
                let x = x + dice.spread(0.5 * step.x);
                let at = hillside.point(vec2(view.share(x), down + dice.unit() * step.y / depth));
                if hillside.off_path(at) > dice.within(0.0..14.0) * hillside.herb_scale(down) {
                    herbs.push(self.herb(hillside, stamps, at, dice));
                }
            }
            down += step.y / depth;
        }
        herbs
    }

    /// The short turf, with any drifts of snow.
    pub fn turf(&self, hillside: &Hillside) -> Vec<Herb> {
        let dice = &mut Dice::new(SEED, "turf");
        let mut turf = self.sow(hillside, &self.turf, vec2(0.9, 0.29) * TURF_HEIGHT, dice);
        turf.retain(|(_, patch)| patch.snow < dice.within(0.3..0.9));
        let drifts = self.sow(hillside, &self.drifts, vec2(190.0, 20.0), dice).into_iter();
        let drifts = drifts.filter(|(_, patch)| patch.snow > 0.9 && patch.down > 0.08);
        turf.extend(
            drifts.map(|(sprite, patch)| (sprite, Patch { growth: Growth::Drift, ..patch })),
        );
        turf
    }

    /// Tall grass and flowers.
    pub fn tall(&self, hillside: &Hillside) -> Vec<Herb> {
        let dice = &mut Dice::new(SEED, "tall");
        let mut tall = self.sow(hillside, &self.grass, vec2(1.9, 0.85) * GRASS_HEIGHT, dice);
        tall.retain(|(_, patch)| patch.snow < 0.3 || dice.chance(0.04));
        let count = 46.0 * lerp(1.0, 1.7, hillside.vantage.loft) * (1.0 - 0.88 * self.year.winter);
        for (bed, stamps) in BEDS.into_iter().zip(self.flowers.iter().cycle()) {
            let reach =
                vec2(74.0, 15.0) * hillside.herb_scale(bed.y) * (1.0 - 0.6 * self.year.winter);
            for _ in 0..count as usize {
                // A drift trails off in strays.
                let offset = (dice.in_disc() + dice.in_disc()) * (0.8 + 3.0 * dice.unit().powi(4));
                let at = hillside.point(bed)
                    + reach * (offset + Vec2::Y * bed.x.mul_add(40.0, offset.x).sin());
                let (sprite, patch) = self.herb(hillside, stamps, at, dice);
                let sprite = sprite.scaled(dice.within(0.65..1.0)).turned(dice.spread(0.2));
                if patch.down > 0.03 && hillside.off_path(at) > 0.0 {
                    tall.push((sprite, Patch { growth: Growth::Flower, ..patch }));
                }
            }
        }
        tall
    }

    /// Grass or snow that laps over a tree's roots, and so seats it in the ground.
    pub fn hem(&self, hillside: &Hillside, tree: &Tree) -> Vec<Herb> {
        let mut dice = Dice::of(SEED, tree.depth);
        let (roots, scale) =
            (tree.bounds().high.y - tree.foot.y, hillside.herb_scale(tree.nearness));
        let reach = (3.2 * roots).min(0.14 * tree.height).max(0.03 * tree.height);
        let count = (reach / scale / 3.5) as usize;
        let herb = |index: usize| {
            let side = 2.0 * (index as f32 + dice.unit()) / count as f32 - 1.0;
            let drop = 0.3 * reach * (1.0 - side * side).sqrt() * dice.within(0.5..1.0);
            let at = tree.foot + vec2(side * reach, drop + 5.0 * scale);
            let (sprite, patch) = self.herb(hillside, &self.turf, at, &mut dice);
            (patch.snow < 0.5).then_some((sprite, Patch { tone: -0.2, ..patch }))
        };
        (0..count).filter_map(herb).collect()
    }
}
