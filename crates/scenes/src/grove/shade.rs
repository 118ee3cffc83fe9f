//! The shadows on the wood's floor: each tree's own outline, laid flat.

use glam::{USizeVec2, Vec2, vec2};

use super::hillside::Hillside;
use super::planting::Tree;
use crate::easing::{bell, lerp};
use crate::sky::Light;

/// In design units.
const CELL: Vec2 = vec2(7.0, 3.0);

/// A coarse map of the screen.
pub(super) struct Shade {
    cell: Vec2,
    count: USizeVec2,
    /// How much of the sun, and how much of the sky, reaches each cell.
    open: Vec<Vec2>,
}

impl Shade {
    pub fn cast(trees: &[Tree], hillside: &Hillside, light: &Light) -> Self {
        let (cell, loft) = (CELL * hillside.view.unit, hillside.vantage.loft);
        let count = (hillside.view.size / cell).as_usizevec2() + 2;
        let mut open = vec![Vec2::ONE; count.x * count.y];
        // For each pixel of height. It always falls a little towards the viewer, where it can be seen.
        let slant = (light.direction.x / light.direction.y).clamp(-1.6, 1.6) * 0.55;
        let fall = lerp(0.2, 0.36, loft);
        for tree in trees {
            let Some(portrait) = &tree.portrait else { continue };
            let (crown, foot) = (tree.bounds(), tree.foot);
            let height = foot.y - crown.low.y;
            // A high sun draws the crown's shadow in about the foot.
            let start = foot.y - fall * height * lerp(0.36, 0.12, light.low_sun);
            let pool = vec2(0.3, 0.3 * fall) * crown.size().x;
            let low = vec2(crown.low.x + slant.min(0.0) * height, start.min(foot.y - 2.0 * pool.y));
            let high =
                vec2(crown.high.x + slant.max(0.0) * height, foot.y + fall * height + pool.y);
            let [first, last] = [low, high].map(|at| (at / cell).as_usizevec2().min(count - 1));
            for (x, y) in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y))) {
                let at = vec2(x as f32, y as f32) * cell;
                let cover = |step: f32| {
                    let y = at.y + step * cell.y;
                    let aside = at.x - foot.x + step * cell.x - slant * (y - start) / fall * 0.7;
                    portrait.cover(vec2(aside, (start - y) / fall) / tree.height)
                };
                let leaves = [-0.5, -0.17, 0.17, 0.5].map(cover).iter().sum::<f32>() / 4.0;
                let aside = ((at - foot) / pool).length();
                let under = 0.55 * bell(aside) + 0.45 * bell(2.8 * aside);
                open[y * count.x + x] *= 1.0 - vec2(leaves, under);
            }
        }
        Self { cell, count, open }
    }

    /// How much darker a point of the ground is, as a step down its ramp.
    pub fn at(&self, at: Vec2, light: &Light) -> f32 {
        let place = (at / self.cell).max(Vec2::ZERO);
        let cell = place.as_usizevec2().min(self.count - 2);
        let share = (place - cell.as_vec2()).min(Vec2::ONE);
        let along = |row: usize| {
            let left = row * self.count.x + cell.x;
            self.open[left].lerp(self.open[left + 1], share.x)
        };
        let shut = 1.0 - along(cell.y).lerp(along(cell.y + 1), share.y);
        0.42 * light.contrast * shut.x + 0.24 * shut.y
    }
}
