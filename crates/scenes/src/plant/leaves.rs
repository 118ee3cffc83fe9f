//! Leaves as two-tone stamps: single ones and sprigs.

use glam::{Affine2, Vec2, vec2};
use raster::{Canvas, Ink, Outline};

use crate::chance::Dice;

/// Longer leaves than this, in pixels, get lobes and veins.
const DETAILED: f32 = 21.0;

/// Paints a leaf in a tone, over the unit length along +x. It is told how much the leaf curls, and
/// whether it is large enough for detail.
pub(super) type Blade = fn(&mut Canvas, f32, f32, bool);

/// A kind of leaf at a length in pixels.
#[derive(Clone, Copy)]
pub(super) struct Leaf {
    pub blade: Blade,
    pub length: f32,
}

impl Leaf {
    pub fn scaled(self, factor: f32) -> Self {
        Self { length: self.length * factor, ..self }
    }

    /// On its stalk, pointing along +x from the pivot.
    pub fn single(self, dice: &mut Dice) -> Canvas {
        let mut canvas = Canvas::around(1.3 * self.length + 2.0);
        let stalk = Outline::from(Vec2::ZERO).line((0.2 * self.length, 0.0));
        canvas.stroke(&stalk, 0.025 * self.length, Ink::tone(0.85));
        self.paint(&mut canvas, vec2(0.14 * self.length, 0.0), 0.0, 0.62, dice);
        canvas
    }

    /// A few of them fanning along +x from the pivot.
    pub fn sprig(self, leaves: usize, dice: &mut Dice) -> Canvas {
        let mut canvas = Canvas::around(1.7 * self.length + 2.0);
        for index in 0..leaves {
            let rise = (index + 1) as f32 / leaves as f32;
            let side = if index % 2 == 0 { 1.0 } else { -1.0 };
            let angle = side * 1.35 * (1.0 - rise) + dice.spread(0.22);
            let tone = 0.3 + 0.45 * rise + dice.spread(0.2);
            let base = vec2(0.3 * self.length * rise, 0.0);
            self.scaled(dice.within(0.78..1.05)).paint(&mut canvas, base, angle, tone, dice);
        }
        canvas
    }

    pub fn paint(self, canvas: &mut Canvas, base: Vec2, angle: f32, tone: f32, dice: &mut Dice) {
        let size = vec2(1.0, dice.within(0.85..1.15)) * self.length;
        canvas.transform = Affine2::from_scale_angle_translation(size, angle, base);
        (self.blade)(canvas, tone, dice.within(0.08..0.2), self.length >= DETAILED);
        canvas.transform = Affine2::IDENTITY;
    }
}

/// An oak's. One half is turned from the light.
pub(super) fn lobed(canvas: &mut Canvas, tone: f32, curl: f32, is_detailed: bool) {
    /// Each lobe's place along the rib and its reach from it.
    const LOBES: [(f32, f32); 4] = [(0.22, 0.15), (0.44, 0.25), (0.66, 0.29), (0.85, 0.2)];
    if !is_detailed {
        let blade = Outline::from(Vec2::ZERO).cubic((0.2, -0.29), (0.68, -0.3), (1.0, 0.04));
        return canvas.fill(&blade.cubic((0.68, 0.28), (0.2, 0.29), Vec2::ZERO), Ink::tone(tone));
    }
    let point = |x: f32, y: f32| vec2(x, y + curl * x * x);
    for (side, shading) in HALVES {
        // The halves overlap a little, so that no seam shows.
        let mut half = Outline::from(point(0.0, -0.01 * side));
        for (x, reach) in LOBES {
            let (x, y) = (x + 0.015 * side, reach * side);
            let notch = point(x + 0.075, 0.66 * y);
            half = half.cubic(point(x - 0.09, 0.95 * y), point(x + 0.11, 1.28 * y), notch);
        }
        let half = half.curve(point(1.02, 0.1 * side), point(1.02, -0.01 * side));
        fill_half(canvas, half, side, tone + shading);
        for (x, reach) in LOBES {
            vein(canvas, point(x - 0.14, 0.0), point(x + 0.01, 0.72 * reach * side), tone);
        }
    }
    midrib(canvas, curl, 0.018, tone);
}

/// A willow's.
pub(super) fn lance(canvas: &mut Canvas, tone: f32, curl: f32, is_detailed: bool) {
    let tip = vec2(1.05, curl);
    if !is_detailed {
        let blade =
            Outline::from(Vec2::ZERO).curve((0.4, -0.24), tip).curve((0.4, 0.24), Vec2::ZERO);
        return canvas.fill(&blade, Ink::tone(tone));
    }
    for (side, shading) in HALVES {
        let half = Outline::from(Vec2::ZERO).cubic((0.2, 0.16 * side), (0.6, 0.13 * side), tip);
        fill_half(canvas, half, side, tone + shading);
    }
    midrib(canvas, curl, 0.01, tone);
}

/// A birch's: broad at the base, and drawn out to a point.
pub(super) fn toothed(canvas: &mut Canvas, tone: f32, curl: f32, is_detailed: bool) {
    const TEETH: usize = 11;
    if !is_detailed {
        let blade = Outline::from(Vec2::ZERO).curve((0.2, -0.7), (1.0, 0.0));
        return canvas.fill(&blade.curve((0.2, 0.7), Vec2::ZERO), Ink::tone(tone));
    }
    for (side, shading) in HALVES {
        let edge = |x: f32, share: f32| {
            vec2(x, share * side * 1.25 * x.powf(0.62) * (1.0 - x).powf(1.25) + curl * x * x)
        };
        let teeth = (1..=TEETH).map(|tooth| tooth as f32 / TEETH as f32);
        let half = teeth.fold(Outline::from(Vec2::ZERO), |half, x| {
            half.line(edge(x - 0.015, 1.06)).line(edge(x, 0.95))
        });
        fill_half(canvas, half, side, tone + shading);
        for x in [0.08, 0.24, 0.4, 0.56] {
            vein(canvas, edge(x, 0.0), edge(x + 0.2, 0.85), tone);
        }
    }
    midrib(canvas, curl, 0.016, tone);
}

/// A pine's brush of them.
pub(super) fn needles(canvas: &mut Canvas, tone: f32, curl: f32, is_detailed: bool) {
    let (count, width) = if is_detailed { (11, 0.036) } else { (7, 0.06) };
    for index in 0..count {
        let fan = 2.0 * index as f32 / (count - 1) as f32 - 1.0;
        let (way, vary) =
            (Vec2::from_angle(0.8 * fan + curl - 0.14), (7.3 * fan + 40.0 * curl).sin());
        let (tip, half) = (way * (0.92 + 0.1 * vary), way.perp() * width);
        let needle =
            Outline::from(Vec2::ZERO).line(0.5 * tip + half).line(tip).line(0.5 * tip - half);
        canvas.fill(&needle, Ink::tone(tone + 0.24 * vary - 0.12));
    }
}

/// Each half's side, and how much lighter it is.
const HALVES: [(f32, f32); 2] = [(1.0, -0.24), (-1.0, 0.14)];

/// Closes an outline that has come to the leaf's tip.
fn fill_half(canvas: &mut Canvas, half: Outline, side: f32, tone: f32) {
    let inks = [Ink::tone(tone - 0.16), Ink::tone(tone + 0.2)];
    canvas.fill_graded(
        &half.curve(vec2(0.5, -0.02 * side), Vec2::ZERO),
        Vec2::ZERO,
        Vec2::X,
        &inks,
    );
}

fn vein(canvas: &mut Canvas, from: Vec2, to: Vec2, tone: f32) {
    canvas.stroke(&Outline::from(from).line(to), 0.011, Ink::tone(tone + 0.45).faded(0.5));
}

fn midrib(canvas: &mut Canvas, curl: f32, width: f32, tone: f32) {
    let rib = Outline::from(Vec2::ZERO).curve((0.47, 0.0), (0.94, 0.88 * curl));
    canvas.stroke(&rib, width, Ink::tone(tone + 0.45).faded(0.85));
}
