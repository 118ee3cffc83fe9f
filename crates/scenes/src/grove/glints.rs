//! Golden glints on each tree whose site has news.

use glam::Vec2;
use paint::{Frame, Pose, Rgb, Sprite, Tint};
use raster::{Atlas, Canvas, Ink, Outline};

use super::planting::Tree;
use crate::chance::Dice;
use crate::easing::{lerp, phase};
use crate::mosaic::Mosaic;
use crate::view::View;

/// The radius of the largest, in design units.
const RADIUS: f32 = 30.0;

/// Each has its place in the twinkling, in radians.
pub(super) struct Glints(Mosaic<f32>);

impl Glints {
    pub fn new(trees: &[Tree], view: &View) -> Self {
        let (mut atlas, largest) = (Atlas::new(1), RADIUS * view.unit);
        let stamps = [1.0, 0.5].map(|size| (atlas.add(star(size * largest)), size * largest));
        let mut glints = Vec::new();
        for tree in trees.iter().filter(|it| it.entry.has_news) {
            let Some(portrait) = &tree.portrait else { continue };
            let mut dice = Dice::of(0, tree.depth);
            let height = tree.bounds().size().y / view.unit;
            let radius = (1.5 * height.sqrt()).clamp(13.0, RADIUS) * view.unit;
            let count = 3 + (height / 90.0) as usize;
            for (index, perch) in portrait.perches.iter().take(count).enumerate() {
                let radius = radius * if index == 0 { 1.0 } else { dice.within(0.5..0.85) };
                let (stamp, baked) = stamps[usize::from(radius < 0.55 * largest)];
                let sprite = Sprite::new(stamp, tree.foot + *perch * tree.height);
                glints.push((sprite.scaled(radius / baked), 2.4 * index as f32 + dice.spread(0.8)));
            }
        }
        let mut glints = Mosaic::sprites(glints, &atlas.finish().into());
        glints.relight(|_| Tint::new(Rgb::hex(0xfffcec), Rgb::hex(0xffc848), 1.0));
        Self(glints)
    }

    pub fn draw(&self, frame: &mut Frame, time: f64) {
        let poses = self.0.parts.iter().map(|offset| {
            let twinkle = 0.5 + 0.5 * (phase(time, 0.28) + offset).cos();
            Pose::new(0.0, lerp(0.6, 1.05, twinkle), lerp(0.7, 1.0, twinkle), 1.0)
        });
        frame.add_posed(&self.0.draw, 0, poses);
    }
}

/// Four white rays in a dark halo, for two tones.
fn star(radius: f32) -> Canvas {
    let halo = |at: Vec2| 0.9 * (1.0 - at.length() / radius).max(0.0).powf(1.5);
    let mut canvas = Canvas::around(radius).shade(|at| Ink::tone(0.0).faded(halo(at)));
    let tips = [Vec2::X * 0.75, Vec2::Y, Vec2::NEG_X * 0.75, Vec2::NEG_Y].map(|it| it * radius);
    let rays =
        tips.into_iter().fold(Outline::from(tips[3]), |rays, tip| rays.curve(Vec2::ZERO, tip));
    canvas.fill(&rays, Ink::tone(1.0));
    canvas
}
