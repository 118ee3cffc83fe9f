//! The lie of the far land: each range's crest, its slopes, and where its trees stand.

use glam::{Vec2, vec2};
use paint::{Draw, Sprite, Stamp, Texture, Vertex};

use super::countryside::fields;
use super::crags::faces;
use crate::chance::{Dice, Noise};
use crate::easing::{bell, lerp, smoothstep};
use crate::mosaic::Mosaic;
use crate::view::View;

/// Depths are below the horizon, as [`View::row`] counts them.
pub(super) struct Range {
    /// Where the crest lies when it is lowest, and how far above that it can rise.
    pub foot: f32,
    pub rise: f32,
    wavelength: f32,
    /// How much of its colour is haze.
    pub distance: f32,
    /// How far it sinks to let the lake show.
    bay: f32,
    /// In design units; 0 for bare mountains.
    pub tree_height: f32,
}

pub(super) const RANGES: [Range; 7] = [
    Range {
        foot: -16.0,
        rise: 135.0,
        wavelength: 420.0,
        distance: 1.0,
        bay: 0.0,
        tree_height: 0.0,
    },
    Range { foot: 2.0, rise: 72.0, wavelength: 380.0, distance: 0.86, bay: 0.0, tree_height: 0.0 },
    Range { foot: 22.0, rise: 40.0, wavelength: 340.0, distance: 0.76, bay: 0.0, tree_height: 7.0 },
    Range {
        foot: 44.0,
        rise: 40.0,
        wavelength: 400.0,
        distance: 0.64,
        bay: 62.0,
        tree_height: 11.0,
    },
    Range {
        foot: 72.0,
        rise: 38.0,
        wavelength: 460.0,
        distance: 0.52,
        bay: 46.0,
        tree_height: 16.0,
    },
    Range {
        foot: 108.0,
        rise: 38.0,
        wavelength: 560.0,
        distance: 0.4,
        bay: 18.0,
        tree_height: 25.0,
    },
    Range {
        foot: 152.0,
        rise: 40.0,
        wavelength: 640.0,
        distance: 0.28,
        bay: 0.0,
        tree_height: 40.0,
    },
];

/// The lake lies in front of this many ranges, between these depths.
pub(super) const RANGES_BEHIND_LAKE: usize = 3;
pub(super) const LAKE: std::ops::Range<f32> = 27.0..128.0;

/// Vertices down each column of a range.
pub(super) const ROWS: usize = 7;
/// The depth from which the meadow hides the nearest range.
const MEADOW: f32 = 200.0;
/// How far a range runs on behind what hides it.
const OVERLAP: f32 = 8.0;

/// What the light needs to know of one vertex or tree.
pub(super) struct Spot {
    pub at: Vec2,
    /// Where it lies among the fields.
    texel: Vec2,
    /// From −1, facing left, to 1.
    pub facing: f32,
    /// How warm its green is, −1 to 1.
    pub hue: f32,
    /// 0 on the crest, 1 in the valley.
    pub lowness: f32,
    pub opacity: f32,
}

impl Range {
    pub fn is_mountain(&self) -> bool {
        self.tree_height == 0.0
    }

    /// The depth from which something nearer hides it from edge to edge.
    fn hidden_from(&self) -> f32 {
        let next = RANGES.iter().find(|other| other.foot > self.foot);
        let lake = if self.foot < LAKE.start { LAKE.start } else { MEADOW };
        next.map_or(MEADOW, |next| next.foot + next.bay).min(lake)
    }

    /// In design units. Only a mountain's crest is jagged.
    pub fn column_width(&self) -> f32 {
        if self.is_mountain() { 5.0 } else { 16.0 }
    }
}

/// The shape of one range.
pub(super) struct Relief<'a> {
    pub range: &'static Range,
    pub view: &'a View,
    pub noise: Noise,
}

impl Relief<'_> {
    /// From 0 to 1, at a distance in design units.
    fn height(&self, x: f32) -> f32 {
        let x = x / self.range.wavelength;
        if !self.range.is_mountain() {
            return 0.5 + 0.55 * self.noise.rough(x, 0.5, 0.22);
        }
        let peaks =
            |scale: f32| 1.0 - 2.0 * (self.noise.at(x * scale, scale).powi(2) + 0.0006).sqrt();
        (0.48 + 0.3 * peaks(0.8) + 0.13 * peaks(2.3) + 0.055 * peaks(6.1) + 0.018 * peaks(15.0))
            .clamp(0.0, 1.0)
    }

    fn crest(&self, x: f32) -> f32 {
        let Self { range, view, .. } = self;
        let share = view.share(x);
        // The mountains dip where the sun rises and sets.
        let passes = 1.0
            - 0.8
                * range.distance.powi(3)
                * (bell((share - 0.12) / 0.11) + bell((share - 0.89) / 0.08));
        let bay = range.bay * bell((share - 0.12 - 0.0012 * range.foot) / 0.17);
        view.row(range.foot + bay) - range.rise * view.unit * passes * self.height(x / view.unit)
    }

    pub fn ground(&self, dice: &mut Dice) -> Mosaic<Spot> {
        let Self { range, view, noise } = self;
        let bottom = view.row(range.hidden_from() + OVERLAP);
        let is_mountain = range.is_mountain();
        // Mountains are hazy enough to bear some magnifying.
        let detail = (1.5 / view.unit).min(1.0);
        let on_mountain = |at: Vec2| {
            (at + vec2(2.0, 4.0 + range.rise * view.unit - view.row(range.foot))) * detail
        };
        let crest: Vec<Vec2> =
            view.columns(range.column_width()).map(|x| vec2(x, self.crest(x))).collect();
        let texture = if is_mountain {
            let crest: Vec<Vec2> = crest.iter().copied().map(on_mountain).collect();
            faces(&crest, on_mountain(vec2(view.size.x, bottom)) + 2.0, detail * view.unit, dice)
        } else {
            fields(range.tree_height * view.unit, dice)
        };
        let column = |Vec2 { x, y: crest }| {
            let along = x / view.unit;
            let slope = (self.height(along - 5.0) - self.height(along + 5.0)) * range.rise / 10.0;
            (0..ROWS).map(move |row| {
                let y = match row {
                    0 => crest - 1.2,
                    _ => lerp(crest, bottom, ((row - 1) as f32 / (ROWS - 2) as f32).powf(1.4)),
                };
                let below = (y - crest).max(0.0) / view.unit;
                Spot {
                    at: vec2(x, y),
                    facing: (2.4 * slope).clamp(-1.0, 1.0),
                    texel: if is_mountain {
                        on_mountain(vec2(x, y))
                    } else {
                        vec2(x, y - 0.6 * crest)
                    },
                    hue: noise.at(along / 260.0, 30.0 + below / 40.0),
                    lowness: smoothstep(0.0, 0.45 * range.rise + 26.0, below),
                    opacity: if row == 0 { 0.0 } else { 1.0 },
                }
            })
        };
        let spots: Vec<Spot> = crest.into_iter().flat_map(column).collect();
        let vertices = spots.iter().map(|spot| Vertex::new(spot.at, spot.texel));
        Mosaic { draw: Draw::grid(ROWS, vertices, &texture.into()).dithered(), parts: spots }
    }

    /// Woods along the crest, and hedgerows that run down from it.
    pub fn trees(&self, stamps: &[Stamp; 6], texture: &Texture, dice: &mut Dice) -> Mosaic<Spot> {
        let Self { range, view, noise } = self;
        let height = range.tree_height * view.unit;
        let mut trees: Vec<(Vec2, f32, Stamp)> = Vec::new();
        for x in view.columns(0.3 * range.tree_height.max(1.0)).filter(|_| height > 0.0) {
            let wooded = noise.rough(x / height / 9.0, 20.0, 0.5) + 0.7 * (range.distance - 0.5);
            let kinds =
                if noise.at(x / height / 6.0, 40.0) > 0.45 { &stamps[2..] } else { &stamps[..4] };
            if wooded > 0.05 || dice.chance(0.025) {
                let depth = smoothstep(0.0, 0.5, wooded);
                let at = vec2(x, self.crest(x) + height * (0.14 + 0.6 * depth * dice.unit()));
                trees.push((at, dice.within(0.55..0.85) + 0.3 * depth, dice.pick(kinds)));
            }
            if range.distance < 0.6 && dice.chance(0.016) {
                let slant = dice.sign() * dice.within(0.2..0.32);
                for step in (0..22).map(|step| step as f32) {
                    let along = x + slant * step * height;
                    let at = vec2(along, self.crest(along) + height * (0.1 + 0.07 * step));
                    let size = if dice.chance(0.1) { 0.8 } else { dice.within(0.28..0.42) };
                    trees.push((at, size, dice.pick(&stamps[..4])));
                }
            }
        }
        // None stands in the lake.
        trees.retain(|(at, ..)| {
            range.bay > 0.0 || range.foot > LAKE.start || at.y < view.row(LAKE.start)
        });
        trees.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
        let tree = |(at, size, stamp): (Vec2, f32, Stamp)| {
            let hue = dice.spread(1.0);
            let spot = Spot { at, facing: 0.0, texel: Vec2::ZERO, hue, lowness: 0.0, opacity: 1.0 };
            (Sprite::new(stamp, at).stretched(vec2(view.handedness, 1.0) * size), spot)
        };
        Mosaic::sprites(trees.into_iter().map(tree), texture)
    }
}
