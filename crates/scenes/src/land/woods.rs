//! Distant trees, each dressed for the time of year.

use glam::{Vec2, vec2};
use paint::{Sprite, Tint};
use raster::Atlas;

use super::colors::Dress;
use super::countryside::{Habit, distant_tree};
use super::relief::Relief;
use super::{Setting, Stratum};
use crate::Season;
use crate::chance::{Dice, Noise};
use crate::easing::smoothstep;
use crate::mosaic::Mosaic;

const VARIANTS: usize = 4;

pub(super) struct Tree {
    pub habit: Habit,
    pub at: Vec2,
    /// Its width and height, over the wood's.
    pub size: Vec2,
}

/// How a range is wooded.
#[derive(Clone, Copy)]
pub(super) struct Woodland {
    /// From −1 for no trees to 1 for unbroken forest.
    pub density: f32,
    /// The kind that stands among the broad trees, and from −1 to 1, how much of the wood it takes.
    pub other: (Habit, f32),
    pub has_hedges: bool,
}

/// Woods along a crest, and hedges that follow the slope below it.
pub(super) fn along(relief: &Relief, woodland: Woodland, dice: &mut Dice) -> Vec<Tree> {
    let Relief { range, view, noise } = relief;
    let height = range.tree_height * view.unit;
    let mut trees = Vec::new();
    for x in view.columns(0.24 * range.tree_height) {
        let wooded = noise.rough(x / height / 9.0, 20.0, 0.5) + woodland.density;
        let stand = noise.at(x / height / 6.0, 40.0);
        let depth = smoothstep(0.0, 0.5, wooded);
        let count = if wooded > 0.05 {
            1.0 + 9.0 * woodland.density.max(0.0).powi(2) * depth
        } else {
            0.02
        };
        for _ in 0..(count + dice.unit()) as usize {
            let is_other = stand + dice.spread(0.7) < woodland.other.1;
            let habit = if is_other { woodland.other.0 } else { Habit::Broad };
            let down = height
                * (0.14 + (0.6 + 7.0 * woodland.density.max(0.0).powi(2)) * depth * dice.unit());
            let size = Vec2::splat(dice.within(0.55..0.85) + 0.3 * depth);
            trees.push(Tree { habit, at: vec2(x, relief.crest(x) + down), size });
        }
        if woodland.has_hedges && dice.chance(0.011) {
            trees.extend(hedge(relief, x, dice));
        }
    }
    trees.retain(|tree| tree.at.y < view.row(range.bottom - 8.0));
    trees
}

/// Bushes so close that they run together, with a gap here and a standard there.
fn hedge(relief: &Relief, x: f32, dice: &mut Dice) -> Vec<Tree> {
    let height = relief.range.tree_height * relief.view.unit;
    let (way, bend) = (dice.sign() * dice.within(5.0..9.0) * height, dice.within(0.5..1.4));
    let bush = |step: usize| {
        let along = step as f32 / 64.0;
        let at = vec2(x + way * along, relief.crest(x + way * along));
        let at = at + Vec2::Y * height * (0.15 + 1.2 * along.powf(bend));
        let fullness = relief.noise.at(at.x / height, 60.0);
        let size = match dice.chance(0.035) {
            true => Vec2::splat(dice.within(0.6..0.9)),
            false => vec2(0.4, 0.24 + 0.09 * fullness),
        };
        (fullness > -0.62).then_some(Tree { habit: Habit::Broad, at, size })
    };
    (0..64).filter_map(bush).collect()
}

/// Paints trees that are about `height` design units tall.
pub(super) fn plant(setting: &mut Setting, mut trees: Vec<Tree>, height: f32, distance: f32) {
    let (view, year) = (setting.view, setting.day.year);
    let (mut atlas, mut baked) = (Atlas::new(1024), Vec::new());
    let mut stamps = |habit: Habit| {
        if let Some(&(_, stamps)) = baked.iter().find(|(own, _)| *own == habit) {
            return stamps;
        }
        let dice = &mut Dice::of(setting.seed ^ height.to_bits(), habit as usize);
        let stamps =
            [(); VARIANTS].map(|()| atlas.add(distant_tree(habit, height * view.unit, dice)));
        baked.push((habit, stamps));
        stamps
    };
    trees.sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
    let stands = Noise::smooth(setting.seed);
    let tree = |(index, Tree { habit, at, size }): (usize, Tree)| {
        let mut dice = Dice::of(setting.seed, index);
        // Neighbours tend to be of one kind.
        let kind = stands.at(at.x / (2.5 * height * view.unit), height) + dice.spread(0.55);
        let (habit, dress) = match (habit, year.season(dice.unit())) {
            (Habit::Spruce, _) => (habit, Dress::Needles),
            (Habit::Poplar, Season::Winter) => (Habit::BarePoplar, Dress::Bare),
            (_, Season::Winter) => (Habit::Bare, Dress::Bare),
            (Habit::Broad, Season::Spring) if kind > 0.0 && size.y > 0.4 => (habit, Dress::Orchard),
            (_, Season::Spring) if kind > -0.6 => (habit, Dress::NewLeaf),
            (Habit::Broad, Season::Autumn) if kind > 0.05 => (habit, Dress::Rust),
            (_, Season::Autumn) if kind > -0.7 => (habit, Dress::Gold),
            _ => (habit, Dress::Green),
        };
        let sprite = Sprite::new(dice.pick(&stamps(habit)), at);
        (sprite.stretched(vec2(view.handedness, 1.0) * size), (at, dress, dice.spread(0.1)))
    };
    let pieces: Vec<_> = trees.into_iter().enumerate().map(tree).collect();
    let mosaic = Mosaic::sprites(pieces, &atlas.finish().into());
    setting.scenery.add(Stratum::Far, mosaic, move |&(at, dress, shift), colors| {
        // Bright crowns carry further through the air than green ones.
        let distance =
            distance * if matches!(dress, Dress::Green | Dress::Needles) { 1.0 } else { 0.72 };
        let tone =
            |tone: f32| colors.hazed(colors.dress(dress).at(tone + shift), at, distance, 0.0);
        Tint::new(tone(0.6), tone(0.07), 1.0)
    });
}
