//! How portraits bend in the wind. A frame has too few groups to give each tree its own, so every
//! vertex names one of a pool, by where it stands, how far it may move and which beat it keeps.

use glam::{Vec2, vec2};
use paint::Group;

use crate::easing::phase;
use crate::view::View;
use crate::wind::Wind;

const COLUMNS: usize = 7;
/// As shares of the farthest that anything moves.
const REACHES: [f32; 5] = [0.12, 0.25, 0.45, 0.7, 1.0];
/// In hertz.
const BEATS: [f32; 3] = [0.31, 0.43, 0.53];

/// How far the top of a tree moves in a full gust, over its height.
const GIVE: f32 = 0.02;

#[derive(Clone, Copy)]
pub(super) struct Sway {
    view: View,
    /// In pixels.
    farthest: f32,
}

impl Sway {
    /// `tallest` is in pixels.
    pub fn new(view: &View, tallest: f32) -> Self {
        Self { view: *view, farthest: Self::reach(view, tallest) }
    }

    /// Small trees move more for their size, or they would seem still.
    fn reach(view: &View, height: f32) -> f32 {
        GIVE * (height * 420.0 * view.unit).sqrt()
    }

    /// `freedom` runs from 0 at the foot of a tree to 1 at its top.
    pub fn group(&self, foot: Vec2, height: f32, freedom: f32, beat: usize) -> u32 {
        let reach = freedom * Self::reach(&self.view, height) / self.farthest;
        let column = ((foot.x / self.view.size.x * COLUMNS as f32) as usize).min(COLUMNS - 1);
        match REACHES.partition_point(|it| 0.78 * it < reach) {
            0 => 0,
            step => {
                (1 + (column * REACHES.len() + step - 1) * BEATS.len() + beat % BEATS.len()) as u32
            }
        }
    }

    pub fn groups(&self, wind: &Wind) -> impl Iterator<Item = Group> {
        let column = move |column: usize| {
            let across = column as f32 + 0.5;
            let gust = wind.gust(self.view.size * vec2(across / COLUMNS as f32, 0.6));
            let lean = 0.3 + 0.45 * (phase(wind.clock, 0.19) - 1.9 * across).sin();
            let shifts = BEATS.map(|hertz| {
                let swing = phase(wind.clock, hertz) + 2.3 * across;
                gust * self.farthest * vec2(lean + 0.2 * swing.sin(), 0.12 * (swing + 1.0).sin())
            });
            REACHES
                .into_iter()
                .flat_map(move |reach| shifts.map(|it| Group::moved(it * reach, 1.0)))
        };
        [Group::STILL].into_iter().chain((0..COLUMNS).flat_map(column))
    }
}
