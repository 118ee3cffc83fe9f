//! The tree in slow water. Its image is painted into the cached land, and ripples only shift that.

use glam::{UVec2, Vec2, vec2};
use paint::{Draw, Frame, Group, Layer, Rgb, Texture, Tint, Vertex};

use crate::easing::{lerp, phase};
use crate::land::Mirror;
use crate::plant::Body;
use crate::sky::Light;
use crate::view::View;
use crate::wind::Wind;

/// In design units: the height of a ripple, and how far the nearest shifts the image.
const RIPPLE: f32 = 3.5;
const SHIFT: f32 = 3.4;

/// Rows take these in turn.
const PHASES: usize = 17;

/// Adds the image of a tree, which is all that `image` shows, to the frame of the cached land.
pub(crate) fn paint(
    frame: &mut Frame,
    mirror: &Mirror,
    mut image: Frame,
    foot: Vec2,
    view: &View,
    light: &Light,
) {
    for group in &mut image.groups {
        *group = Group::new(mirror.transform * group.transform(), group.opacity);
    }
    let top = foot.y.clamp(0.0, view.size.y - 1.0) as u32;
    let origin = UVec2::new(0, top);
    let mut draw = Layer { origin, size: view.size.as_uvec2() - origin, frame: image }.into_draw();
    let depths = light.palette.sky.at(0.7) * 0.18;
    draw.relight([Tint::new(Rgb::hex(0xc8dce0), depths, 0.74)]);
    frame.add(&draw, 0);
}

/// A part of the cached land, in rows that can slide.
pub(super) struct Ripples {
    draw: Draw,
    unit: f32,
}

impl Ripples {
    /// `land` is a draw of the cached land.
    pub fn new(mirror: &Mirror, body: &Body, view: &View, land: &Draw) -> Option<Self> {
        let Texture::Layer(layer) = &land.texture else { return None };
        let margin = 50.0 * view.unit;
        let [left, right] =
            [body.low.x - margin, body.high.x + margin].map(|x| x.clamp(0.0, view.size.x).round());
        let (top, bottom) = (mirror.rows.start.round(), mirror.rows.end);
        let rows = ((bottom - top) / (RIPPLE * view.unit).max(1.0)).max(1.0) as usize;
        let vertices = (0..=rows).flat_map(|row| {
            let y = lerp(top, bottom, (row as f32 / rows as f32).powf(1.2)).round();
            // The edges hold still, in the last group, so that no seam opens.
            let own = if row == 0 { PHASES } else { row % PHASES };
            [(0.0, PHASES), (0.06, own), (0.94, own), (1.0, PHASES)].map(|(share, group)| {
                let at = vec2(lerp(left, right, share), y);
                Vertex { group: group as u32, ..Vertex::new(at, at - layer.origin.as_vec2()) }
            })
        });
        let mut draw = Draw::grid(4, vertices, &land.texture);
        draw.style.opaque = true;
        draw.relight_evenly(Tint::PLAIN);
        Some(Self { draw, unit: view.unit })
    }

    pub fn draw(&self, frame: &mut Frame, wind: &Wind) {
        let (slow, quick) = (phase(wind.clock, 0.19), phase(wind.clock, 0.31));
        let shifts = (0..PHASES).map(|row| {
            let along = std::f32::consts::TAU * row as f32 / PHASES as f32;
            let shift = 0.6 * (4.0 * along - slow).sin() + 0.4 * (7.0 * along + quick).sin();
            Group::moved(Vec2::X * SHIFT * self.unit * shift, 1.0)
        });
        let first = frame.add_groups(shifts.chain([Group::STILL]));
        frame.add(&self.draw, first);
    }
}
