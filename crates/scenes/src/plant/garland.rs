//! A string across the tree for a milestone: lanterns and bunting for a birthday, golden stars for posts
//! and hearts for comments. A tree too small to bear it has it on two canes.

use std::f32::consts::TAU;

use glam::{Affine2, Vec2, vec2};
use paint::{Frame, Pose, Rgb, Sprite, Tint};
use raster::{Atlas, Canvas, Ink, Outline};

use super::body::Body;
use super::crown::Spot;
use super::shedding::SAPLING;
use crate::Milestone;
use crate::chance::Dice;
use crate::easing::{lerp, smoothstep};
use crate::mosaic::Mosaic;
use crate::sky::{Light, glow};
use crate::wind::Wind;

/// The light and the deep tone of each colour of paper.
const PAPERS: [[u32; 2]; 5] = [
    [0xffc49c, 0xe83c28],
    [0xfffad0, 0xf8a818],
    [0xffe0ec, 0xe8508c],
    [0xe4fcff, 0x30a0d8],
    [0xffffff, 0xf0d8b0],
];
const GOLD: [u32; 2] = [0xfffcd0, 0xf0a010];
const ROSE: [u32; 2] = [0xffd4e0, 0xe82c68];
const TWINE: [u32; 2] = [0xf0e0b8, 0x84603c];

/// How far a swag sags, over its width.
const SAG: f32 = 0.2;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Twine,
    Flag,
    /// It shines at night.
    Lamp,
    Halo,
}

struct Piece {
    kind: Kind,
    colors: [u32; 2],
    at: Vec2,
    /// How far along the string it is, 0 to 1.
    along: f32,
    beat: u8,
}

pub(crate) struct Garland {
    pub milestone: Milestone,
    pub has_canes: bool,
    pieces: Mosaic<Piece>,
}

impl Garland {
    /// `showcase` is the front of the crown.
    pub(super) fn new(milestone: Milestone, body: &Body, showcase: &[Spot]) -> Self {
        let size =
            body.unit * lerp(13.0, 19.0, smoothstep(350.0, 750.0, body.height() / body.unit));
        let (mut atlas, mut dice) = (Atlas::new(1), Dice::new(body.seed, "garland"));
        let lamp = atlas.add(match milestone {
            Milestone::Birthday(_) => lantern(size),
            Milestone::Posts(_) => star(size),
            Milestone::Comments(_) => heart(size),
        });
        let between = atlas.add(match milestone {
            Milestone::Birthday(_) => flag(size),
            _ => bead(size),
        });
        let halo = atlas.add(glow(3.6 * size, 2.4));
        let cords = [0.11, 0.26].map(|width| atlas.add(cord(size, width * size)));

        let mut pieces = Vec::new();
        let mut add = |sprite: Sprite, kind, colors, along| {
            let piece = Piece { kind, colors, at: sprite.at.into(), along, beat: dice.beat() };
            pieces.push((sprite, piece));
        };
        let line = |stamp, from: Vec2, to: Vec2| {
            let stretch = vec2(from.distance(to) / size, 1.0);
            Sprite::new(stamp, from).stretched(stretch).turned((to - from).to_angle())
        };
        let twigs = ties(body, showcase);
        let has_canes = twigs.is_none();
        let ties = twigs.unwrap_or_else(|| {
            [(-1.0, 0.0), (1.0, 1.0)]
                .map(|(side, along)| {
                    let foot = body.foot + vec2(112.0 * side, 16.0) * body.unit;
                    let top = foot + vec2(12.0 * side, -150.0) * body.unit;
                    add(
                        line(cords[1], foot, top - Vec2::Y * 0.5 * size),
                        Kind::Twine,
                        TWINE,
                        along,
                    );
                    top
                })
                .into()
        });
        let mut points = vec![ties[0]];
        for swag in ties.windows(2) {
            let (from, to) = (swag[0], swag[1]);
            let steps = (from.distance(to) / (1.55 * size)).round().max(2.0);
            points.extend((1..=steps as usize).map(|step| {
                let share = step as f32 / steps;
                from.lerp(to, share) + Vec2::Y * 4.0 * SAG * (to.x - from.x) * share * (1.0 - share)
            }));
        }
        let along = |index: usize| index as f32 / points.len() as f32;
        for (index, pair) in points.windows(2).enumerate() {
            add(line(cords[0], pair[0], pair[1]), Kind::Twine, TWINE, along(index));
        }
        for (index, around) in points.windows(3).enumerate() {
            let (at, along) = (around[1], along(index + 1));
            let (colors, period) = match milestone {
                Milestone::Birthday(_) if index % 3 == 1 => (PAPERS[index / 3 % 3], 3),
                Milestone::Birthday(_) => (PAPERS[2 * index % PAPERS.len()], 3),
                Milestone::Posts(_) => (GOLD, 2),
                Milestone::Comments(_) => (ROSE, 2),
            };
            if index % period == 1 {
                add(Sprite::new(halo, at + Vec2::Y * 1.5 * size), Kind::Halo, colors, along);
                add(Sprite::new(lamp, at), Kind::Lamp, colors, along);
            } else {
                let slope = (around[2] - around[0]).to_angle();
                add(Sprite::new(between, at).turned(0.6 * slope), Kind::Flag, colors, along);
            }
        }
        Self { milestone, has_canes, pieces: Mosaic::sprites(pieces, &atlas.finish().into()) }
    }

    pub fn relight(&mut self, light: &Light) {
        let dusk = smoothstep(6.0, -6.0, light.heavens.elevation);
        self.pieces.relight(|piece| {
            let colors = piece.colors.map(Rgb::hex);
            let own_light = match piece.kind {
                Kind::Halo => {
                    return Tint::glow(
                        colors[1].mix(Rgb::hex(0xffc060), 0.6),
                        lerp(0.16, 0.7, dusk),
                    );
                }
                Kind::Lamp => lerp(0.4, 1.0, dusk),
                Kind::Flag => 0.45,
                Kind::Twine => 0.15,
            };
            let [pale, deep] = colors.map(|color| light.on(color, 1.0).mix(color, own_light));
            Tint::new(pale, deep, 1.0)
        });
    }

    /// `hung` is how much of it has been put up, from left to right.
    pub fn draw(&self, frame: &mut Frame, group: u16, wind: &Wind, hung: f32) {
        let poses = self.pieces.parts.iter().map(|piece| {
            let shown = smoothstep(0.0, 0.5, hung - 0.5 * piece.along);
            let swing = -wind.gust(piece.at) * (0.12 + 0.16 * wind.flutter(piece.beat));
            match piece.kind {
                Kind::Twine | Kind::Halo => Pose::faded(shown),
                Kind::Flag => Pose::turned(1.5 * swing, shown),
                Kind::Lamp => Pose::turned(swing, shown),
            }
        });
        frame.add_posed(&self.pieces.draw, group, poses);
    }
}

/// Twigs to tie it to, from left to right across the lower crown, if that is wide enough.
fn ties(body: &Body, showcase: &[Spot]) -> Option<Vec<Vec2>> {
    let twigs = || showcase.iter().map(|spot| spot.at.truncate());
    let (low, high) = twigs().fold((Vec2::MAX, Vec2::MIN), |(a, b), at| (a.min(at), b.max(at)));
    let width = (high.x - low.x) / body.unit;
    if body.grown_joints < SAPLING || width < 110.0 {
        return None;
    }
    let swags = (width / 250.0).round().max(1.0);
    let tie = |index: usize| {
        let share = vec2(lerp(0.05, 0.95, index as f32 / swags), [0.66, 0.58][index % 2]);
        let wanted = low + (high - low) * share;
        twigs().min_by(|a, b| a.distance(wanted).total_cmp(&b.distance(wanted)))
    };
    let mut ties: Vec<Vec2> = (0..=swags as usize).filter_map(tie).collect();
    ties.dedup_by(|next, last| next.x - last.x < 70.0 * body.unit);
    (ties.len() > 1).then_some(ties)
}

/// A sheet on which `size` is 1, with a thread that hangs this far from the pivot.
fn hanging(size: f32, thread: f32) -> Canvas {
    let mut canvas = Canvas::around(3.2 * size + 2.0);
    canvas.transform = Affine2::from_scale(Vec2::splat(size));
    canvas.stroke(&Outline::from(Vec2::ZERO).line((0.0, thread)), 0.07, Ink::tone(0.6));
    canvas
}

fn lantern(size: f32) -> Canvas {
    let mut canvas = hanging(size, 2.95);
    canvas.stroke(&Outline::from((0.0, 0.72)).line((0.0, 2.28)), 0.55, Ink::tone(0.0));
    // Each smaller oval is paler, as paper is round a flame.
    for (width, height, tone) in
        [(1.0, 0.9, 0.0), (0.8, 0.86, 0.22), (0.54, 0.78, 0.5), (0.26, 0.6, 0.9)]
    {
        canvas.fill(&Outline::oval((0.0, 1.5), (width, height)), Ink::tone(tone));
    }
    canvas
}

fn star(size: f32) -> Canvas {
    let (mut canvas, middle) = (hanging(size, 0.6), vec2(0.0, 1.55));
    let corner = |index: usize| {
        let way = Vec2::from_angle(TAU * (index as f32 / 10.0 - 0.25));
        middle + way * [1.15, 0.52][index % 2]
    };
    let outline = (1..10).fold(Outline::from(corner(0)), |it, index| it.line(corner(index)));
    canvas.fill(&outline, Ink::tone(0.15));
    for point in (0..10).step_by(2) {
        let facet = Outline::from(middle).line(corner(point)).line(corner(point + 9));
        canvas.fill(&facet, Ink::tone(0.85));
    }
    canvas
}

fn heart(size: f32) -> Canvas {
    let mut canvas = hanging(size, 1.2);
    let outline = Outline::from((0.0, 1.1)).cubic((-0.6, 0.1), (-1.8, 1.2), (0.0, 2.4));
    let outline = outline.cubic((1.8, 1.2), (0.6, 0.1), (0.0, 1.1));
    canvas.fill_graded(&outline, (-0.6, 0.6), (0.2, 1.9), &[Ink::tone(0.9), Ink::tone(0.0)]);
    canvas
}

fn flag(size: f32) -> Canvas {
    let mut canvas = hanging(size, 0.1);
    let outline = Outline::from((-0.62, 0.0)).line((0.62, 0.0)).line((0.0, 1.55));
    canvas.fill_graded(&outline, (-0.6, 0.0), (0.4, 1.0), &[Ink::tone(0.55), Ink::tone(0.0)]);
    canvas
}

fn bead(size: f32) -> Canvas {
    let mut canvas = hanging(size, 0.3);
    canvas.fill(&Outline::oval((0.0, 0.45), (0.26, 0.26)), Ink::tone(0.8));
    canvas
}

/// Along +x from the pivot, lit above.
fn cord(length: f32, width: f32) -> Canvas {
    Canvas::new(vec2(0.0, -width - 1.0), vec2(length, width + 1.0)).shade(|at| {
        let cover = (0.5 * width + 0.5 - at.y.abs()).clamp(0.0, width.min(1.0));
        Ink::tone(0.6 - at.y / width).faded(cover)
    })
}
