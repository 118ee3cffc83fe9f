//! The dark water behind the creature, and the rules that frame it.

use glam::{UVec2, Vec2, uvec2, vec2};
use paint::{Draw, Frame, Image, Layer, Sprite, Stamp, Tint, Vertex};

use super::brushes::Brushes;
use super::layout::Layout;
use super::palette::{BUD, DEEP, LETTERING, SHALLOW};
use crate::chance::{Dice, Noise};
use crate::easing::smoothstep;

/// The vertices along each side of the water.
const MESH: usize = 40;

/// Specks of marine snow for each million square units of the tank.
const SNOW: f32 = 1100.0;

/// The units of the tank between the marks of the frame's scale.
const GRADUATION: f32 = 14.0;

pub(super) fn ground(layout: &Layout, brushes: &Brushes) -> Draw {
    let mut frame = Frame::default();
    frame.add(&water(layout), 0);
    frame.add(&snow(layout, brushes), 0);
    frame.add(&rules(layout), 0);
    Layer { origin: UVec2::ZERO, size: layout.size, frame }.into_draw().copied()
}

/// Plain rectangles, each given by its corner and its size.
fn bars(bars: impl IntoIterator<Item = (Vec2, Vec2, Tint)>) -> Draw {
    let bar = |(corner, size, tint)| {
        (Sprite::new(Stamp::whole(UVec2::ONE), corner).stretched(size), tint)
    };
    Draw::tinted(bars.into_iter().map(bar), &Image::white().into())
}

fn water(layout: &Layout) -> Draw {
    let (size, noise) = (layout.size.as_vec2(), Noise::smooth(7));
    let places = (0..(MESH * MESH) as u32)
        .map(|index| uvec2(index % MESH as u32, index / MESH as u32).as_vec2())
        .map(|place| place / (MESH - 1) as f32 * size);
    let mut draw = Draw::grid(MESH, places.clone().map(Vertex::plain), &Image::white().into());
    draw.relight(places.map(|at| {
        let reach = (2.0 * at - layout.low - layout.high) / (layout.high - layout.low);
        let murk = at / (260.0 * layout.unit);
        let light = smoothstep(1.45, 0.0, reach.length()) * (0.85 + 0.3 * noise.at(murk.x, murk.y));
        Tint::flat(DEEP.mix(SHALLOW, light), 1.0)
    }));
    draw.style.dither = true;
    draw.style.opaque = true;
    draw
}

fn snow(layout: &Layout, brushes: &Brushes) -> Draw {
    let (span, mut dice) = (layout.high - layout.low, Dice::new(0, "snow"));
    let area = span.max_element() / span.min_element() * 0.3;
    let speck = |_| {
        let at = layout.low + span * vec2(dice.unit(), dice.unit());
        // The nearest are out of focus: large and faint.
        let nearness = dice.unit().powi(8);
        let sprite = brushes.haze(at, layout.unit * (1.0 + 5.0 * nearness));
        (sprite, Tint::glow(BUD, dice.within(0.05..0.3) * (1.0 - 0.75 * nearness)))
    };
    let mut draw = brushes.draw((0..(SNOW * area.min(3.0)) as usize).map(speck));
    draw.clip = layout.clip();
    draw
}

fn rules(layout: &Layout) -> Draw {
    let line = (0.5 * layout.unit).round().max(1.0);
    let gap = (2.6 * layout.unit).round().max(2.0);
    let mut all = Vec::new();
    for (outset, opacity) in [(line, 0.2), (line + gap, 0.1)] {
        let (low, high) = (layout.low - outset, layout.high + outset);
        let (span, tint) = (high - low, Tint::flat(LETTERING, opacity));
        let (across, down) = (vec2(span.x, line), vec2(line, span.y - 2.0 * line));
        all.extend([
            (low, across, tint),
            (vec2(low.x, high.y - line), across, tint),
            (vec2(low.x, low.y + line), down, tint),
            (vec2(high.x - line, low.y + line), down, tint),
        ]);
    }
    for (along, across) in [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)] {
        let span = layout.high - layout.low;
        let count = (span.dot(along) / (GRADUATION * layout.unit)).round().min(400.0);
        for mark in 1..count as usize {
            let near = layout.low + (along * span * mark as f32 / count).round() - across * gap;
            let size = along * line + across * (gap - line);
            let far = near + across * (span + gap + line);
            all.extend([near, far].map(|corner| (corner, size, Tint::flat(LETTERING, 0.14))));
        }
    }
    bars(all)
}
