//! Masses of leaves as two-tone stamps, lit on top and dark below.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, vec2};
use raster::{Canvas, Ink, Outline};

use super::leaves::Leaf;
use crate::chance::{Dice, Noise};
use crate::easing::{lerp, smoothstep};

pub(super) struct Spray {
    /// In pixels.
    pub radius: f32,
    pub leaf: Leaf,
    /// The first flush of a tree with no posts is thin enough to see through.
    pub is_thin: bool,
}

impl Spray {
    fn density(&self) -> f32 {
        if self.is_thin { 0.3 } else { 1.0 }
    }

    /// A solid heart keeps specks of sky out of the mass.
    fn fill_heart(&self, canvas: &mut Canvas, middle: Vec2, radii: Vec2, tones: [f32; 2]) {
        if !self.is_thin {
            let (top, bottom) = (middle - Vec2::Y * radii.y, middle + Vec2::Y * radii.y);
            canvas.fill_graded(&Outline::oval(middle, radii), top, bottom, &tones.map(Ink::tone));
        }
    }
}

/// Places in the unit disc, lowest first.
fn scatter(count: f32, dice: &mut Dice) -> Vec<Vec2> {
    let place = |_| Vec2::from_angle(dice.angle()) * dice.unit().powf(0.4);
    let mut places: Vec<Vec2> = (0..count as usize).map(place).collect();
    places.sort_by(|a, b| b.y.total_cmp(&a.y));
    places
}

/// An oak's, around the pivot and drooping outwards.
pub(super) fn bunches(spray: &Spray, dice: &mut Dice) -> Canvas {
    let (radius, length) = (spray.radius, spray.leaf.length);
    let mut canvas = Canvas::around(1.35 * radius + 1.4 * length + 2.0);
    let body = vec2(1.0, 0.64) * (radius - 0.4 * length).max(0.3 * length);
    // A large spray is a few bunches, lowest first, so that it does not read as an oval.
    let bunches = ((1.3 * body.x / length) as usize).clamp(1, 4);
    let share = if bunches == 1 { 1.0 } else { 1.12 / (bunches as f32).sqrt() };
    let turn = dice.angle();
    let centre = |index: usize| {
        Vec2::from_angle(turn + TAU * (index as f32 + dice.spread(0.2)) / bunches as f32)
    };
    let mut centres: Vec<Vec2> =
        (0..bunches).map(centre).map(|way| way * 1.2 * (1.0 - share)).collect();
    centres.sort_by(|a, b| b.y.total_cmp(&a.y));
    for centre in centres {
        let size = share * dice.within(0.8..1.1);
        let tone = |y: f32| smoothstep(1.3, -1.0, 0.75 * (centre.y + size * y) + 0.4 * y);
        let (middle, radii) = (centre * body + Vec2::Y * 0.15 * length, 0.8 * size * body);
        spray.fill_heart(&mut canvas, middle, radii, [tone(-0.8), tone(0.8)]);
        let count = radii.x * radii.y / (length * length) * 27.0 + 6.0;
        for place in scatter(count * spray.density(), dice) {
            let angle = (place * vec2(1.3, 0.8) + Vec2::Y * 0.4).to_angle() + dice.spread(0.7);
            // Upright leaves are seen end-on.
            let foreshortened = 1.0 - 0.3 * (angle + FRAC_PI_2).cos().max(0.0);
            let leaf = spray.leaf.scaled(foreshortened * dice.within(0.7..1.1));
            let base =
                (centre + size * place) * body - Vec2::from_angle(angle) * 0.25 * leaf.length;
            leaf.paint(&mut canvas, base, angle, tone(place.y) + dice.spread(0.17), dice);
        }
    }
    canvas
}

/// A willow's: strands that spill over from the pivot and hang.
pub(super) fn tress(spray: &Spray, dice: &mut Dice) -> Canvas {
    let (radius, length) = (spray.radius, spray.leaf.length);
    let mut canvas =
        Canvas::new(-Vec2::splat(radius + length + 2.0), vec2(1.0, 7.0) * radius + length + 2.0);
    spray.fill_heart(&mut canvas, Vec2::Y * radius, vec2(0.42, 1.15) * radius, [0.6, 0.1]);
    let strands = ((3.8 * radius / length + 1.0) * spray.density()).max(3.0) as usize;
    for strand in 0..strands {
        let front = strand as f32 / (strands - 1) as f32;
        let side = 2.0 * (0.618 * strand as f32 + 0.2 * dice.unit()).fract() - 1.0;
        let drop =
            radius * lerp(6.8, 3.2, front) * dice.within(0.55..1.0) * (1.0 - 0.2 * side * side);
        let point = |along: f32| {
            let out = 1.0 - (-6.5 * along).exp();
            vec2(0.72 * side * radius * out, drop * along.powf(1.25) - 0.34 * radius * out)
        };
        let (leaves, shade) = ((3.4 * drop / length) as usize + 2, dice.spread(0.1));
        for index in (0..leaves).rev() {
            let along = (index as f32 + dice.unit()) / leaves as f32;
            let heading = (point(along + 0.03) - point(along)).to_angle();
            let angle = heading + [0.36, -0.36][index % 2] + dice.spread(0.2);
            let tone = lerp(0.42, 1.0, front) * lerp(1.1, 0.45, along) + shade + dice.spread(0.12);
            let leaf = spray.leaf.scaled(lerp(1.05, 0.7, along));
            leaf.paint(&mut canvas, point(along), angle, tone, dice);
        }
    }
    canvas
}

/// A pine's: a cushion of upright needles on a flat, dark base.
pub(super) fn pad(spray: &Spray, dice: &mut Dice) -> Canvas {
    let (radius, length) = (spray.radius, spray.leaf.length);
    let mut canvas = Canvas::around(1.1 * radius + 1.2 * length + 2.0);
    let body = vec2(1.0, 0.3) * (radius - 0.35 * length).max(0.5 * length);
    spray.fill_heart(&mut canvas, -Vec2::Y * 0.1 * length, body * vec2(0.92, 1.0), [0.5, 0.0]);
    let count = (body.x * body.y / (length * length) * 24.0 + 8.0) * spray.density();
    for place in scatter(count, dice).into_iter().rev() {
        let angle = place.x * lerp(0.8, 1.5, smoothstep(-0.2, 0.8, place.y)) + dice.spread(0.25);
        let tone = smoothstep(1.25, -0.8, place.y) + dice.spread(0.14);
        let leaf = spray.leaf.scaled(dice.within(0.75..1.05));
        leaf.paint(
            &mut canvas,
            place * body + Vec2::Y * 0.15 * length,
            angle - FRAC_PI_2,
            tone,
            dice,
        );
    }
    canvas
}

/// A birch's: small leaves that dangle in loose strings, with air between them.
pub(super) fn tassels(spray: &Spray, dice: &mut Dice) -> Canvas {
    let (radius, length) = (spray.radius, spray.leaf.length);
    let mut canvas = Canvas::around(1.7 * radius + 1.5 * length + 2.0);
    let count = (0.42 * (radius / length).powi(2) + 2.0) * spray.density();
    for place in scatter(count.max(2.0), dice) {
        let top = place * vec2(0.75, 0.6) * radius - Vec2::Y * 0.35 * radius;
        let drop = radius * dice.within(0.5..1.25) * (1.0 - 0.4 * place.x.abs());
        let leaves = (2.1 * drop / length) as usize + 2;
        for index in (0..leaves).rev() {
            let along = index as f32 / leaves as f32;
            let at = top
                + vec2(0.18 * place.x * radius * along.sqrt(), drop * along)
                + dice.in_disc() * 0.45 * length;
            let tone = smoothstep(1.3, -0.8, at.y / radius) + dice.spread(0.26);
            let (leaf, angle) = (spray.leaf.scaled(dice.within(0.65..1.05)), dice.spread(1.25));
            leaf.paint(&mut canvas, at, FRAC_PI_2 + angle, tone, dice);
        }
    }
    canvas
}

/// Snow on a spray of this radius: one smooth back, and a hem that the leaves cut into tongues.
pub(super) fn snow_cap(radius: f32, leaf: Leaf, dice: &mut Dice) -> Canvas {
    let noise = Noise::smooth(dice.seed());
    Canvas::around(radius + 2.0).shade(|at| {
        let Vec2 { x, y } = at / (0.92 * radius);
        let back = -0.56 * (1.0 - x * x) * (0.85 + 0.2 * noise.at(1.6 * x, 0.0)) + 0.12;
        let tongues = noise.at(1.5 * at.x / leaf.length, 7.0).abs();
        let hem = 0.1 + 0.08 * noise.at(2.0 * x, 3.0) + 0.42 * tongues * leaf.length / radius;
        let inside = (y - back).min(hem - y) * radius;
        Ink::tone(lerp(0.15, 1.0, smoothstep(0.95, 0.45, (y - back) / (hem - back).max(1e-3))))
            .faded(inside.clamp(0.0, 1.0))
    })
}
