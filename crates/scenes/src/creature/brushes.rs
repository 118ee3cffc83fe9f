//! The stamps that the creature is painted with. Painters do not filter a shrunken stamp well, so
//! each is baked in a ladder of sizes.

use glam::{Vec2, vec2};
use paint::{Draw, Rgb, Sprite, Stamp, Texture, Tint};
use raster::{Atlas, Canvas, Ink, Outline};

use crate::easing::{bell, lerp, smoothstep};

/// Each size is this much larger than the last.
const RUNG: f32 = 1.3;

/// Larger surfaces enlarge the stamps, so that the atlas stays within a painter's limits.
const FINEST_UNIT: f32 = 4.0;

/// The length of a dash's straight part, in radii.
const DASH: f32 = 1.5;

const HAZE_TEXELS: f32 = 48.0;

/// The shapes of a side filament.
#[derive(Clone, Copy)]
pub(super) enum Filament {
    Ray,
    Barb,
    /// A barb that ends in a bead.
    Stamen,
    /// A long one that coils at its end.
    Tendril,
    /// A bow whose chord lies along its reach.
    Thread,
}

impl Filament {
    const ALL: [Self; 5] = [Self::Ray, Self::Barb, Self::Stamen, Self::Tendril, Self::Thread];

    /// The heading at a share of its length.
    fn heading(self, share: f32) -> f32 {
        match self {
            Self::Ray => 0.0,
            Self::Barb | Self::Stamen => -0.95 * share.powf(1.6),
            Self::Tendril => 0.9 * share - 11.0 * share.powi(5),
            Self::Thread => 1.7 * (0.5 - share),
        }
    }
}

pub(super) struct Brushes {
    texture: Texture,
    haze: Stamp,
    dashes: Ladder,
    discs: Ladder,
    pearls: Ladder,
    filaments: [Ladder; 5],
}

impl Brushes {
    pub fn new(unit: f32) -> Self {
        let unit = unit.min(FINEST_UNIT);
        let mut atlas = Atlas::new(1024);
        let haze = atlas.add(Canvas::around(HAZE_TEXELS).shade(|at| {
            let reach = at.length() / HAZE_TEXELS;
            Ink::tone(1.0).faded(bell(1.7 * reach) * smoothstep(1.0, 0.6, reach))
        }));
        let mut ladder = |from: f32, to: f32, bake: &dyn Fn(f32) -> Canvas| {
            let sizes =
                std::iter::successors(Some(from), |&size| (size < to).then_some(size * RUNG));
            Ladder(sizes.map(|size| (size, atlas.add(bake(size)))).collect())
        };
        let dashes = ladder(0.6, 5.0 * unit, &|radius| capsule(radius, DASH * radius));
        let discs = ladder(0.6, 28.0 * unit, &|radius| capsule(radius, 0.0));
        let pearls = ladder(1.0, 28.0 * unit, &pearl);
        let filaments = Filament::ALL
            .map(|shape| ladder(4.0, 90.0 * unit, &|length| filament(shape, length, unit)));
        Self { texture: atlas.finish().into(), haze, dashes, discs, pearls, filaments }
    }

    pub fn haze(&self, at: Vec2, radius: f32) -> Sprite {
        Sprite::new(self.haze, at).scaled(radius / HAZE_TEXELS)
    }

    pub fn disc(&self, at: Vec2, radius: f32) -> Sprite {
        self.discs.sprite(at, radius)
    }

    /// A glassy bead: its rim and its highlight take the tint's light.
    pub fn pearl(&self, at: Vec2, radius: f32) -> Sprite {
        self.pearls.sprite(at, radius)
    }

    /// A round-capped line, which should be no longer than a few radii.
    pub fn dash(&self, from: Vec2, to: Vec2, radius: f32) -> Sprite {
        let stretch = from.distance(to) / (DASH * radius);
        if stretch < 0.5 {
            return self.disc(from.midpoint(to), radius);
        }
        let sprite = self.dashes.sprite(from.midpoint(to), radius);
        sprite.stretched(vec2(0.45 + 0.55 * stretch, 1.0)).turned((to - from).to_angle())
    }

    /// It bends anticlockwise for a `side` of 1, and clockwise for −1.
    pub fn filament(&self, shape: Filament, at: Vec2, reach: Vec2, side: f32) -> Sprite {
        let sprite = self.filaments[shape as usize].sprite(at, reach.length());
        sprite.stretched(vec2(1.0, side)).turned(reach.to_angle())
    }

    pub fn draw(&self, dabs: impl IntoIterator<Item = (Sprite, Tint)>) -> Draw {
        Draw::tinted(dabs, &self.texture)
    }
}

/// A two-tone tint that adds some of its light, but hides enough that a pile of them stays coloured.
pub(super) fn luminous(light: Rgb, shade: Rgb, strength: f32) -> Tint {
    let mut tint = Tint::new(light, shade, strength);
    tint.light[3] -= tint.light[3] / 4;
    tint
}

/// One shape at rising sizes.
struct Ladder(Vec<(f32, Stamp)>);

impl Ladder {
    fn sprite(&self, at: Vec2, size: f32) -> Sprite {
        let rung = self.0.partition_point(|rung| rung.0 < size).min(self.0.len() - 1);
        let (baked, stamp) = self.0[rung];
        Sprite::new(stamp, at).scaled(size / baked)
    }
}

/// Its edge is soft, because those of overlapping dashes add up.
fn capsule(radius: f32, length: f32) -> Canvas {
    let half = vec2(length / 2.0, 0.0);
    Canvas::new(-half - radius - 1.0, half + radius + 1.0).shade(|at| {
        let outside = (at.abs() - half).max(Vec2::ZERO).length() - radius;
        Ink::tone(1.0).faded(smoothstep(0.9, -0.9, outside))
    })
}

fn pearl(radius: f32) -> Canvas {
    Canvas::around(radius + 1.0).shade(|at| {
        let reach = at.length() / radius;
        let shine = bell(2.6 * reach).max(0.7 * smoothstep(0.72, 1.0, reach));
        let edge = smoothstep(0.7, -0.7, at.length() - radius);
        Ink::tone(shine).faded(edge * lerp(0.35, 1.0, shine))
    })
}

/// It leaves its pivot along x. A faint web surrounds it, so that a row of them reads as a fin.
fn filament(shape: Filament, length: f32, unit: f32) -> Canvas {
    const PIECES: usize = 48;
    let mut path = vec![Vec2::ZERO];
    for piece in 0..PIECES {
        let heading = shape.heading((piece as f32 + 0.5) / PIECES as f32);
        path.push(path[piece] + Vec2::from_angle(heading) * length / PIECES as f32);
    }
    let is_thread = matches!(shape, Filament::Thread);
    if is_thread {
        let stretch = length / path[PIECES].x;
        path.iter_mut().for_each(|point| *point *= stretch);
    }
    let tapered = |half_width: &dyn Fn(f32) -> f32| {
        let edge = |index: usize, side: f32| {
            let share = index as f32 / PIECES as f32;
            path[index] + side * half_width(share) * Vec2::from_angle(shape.heading(share)).perp()
        };
        let there = (0..=PIECES).map(|index| edge(index, 1.0));
        let back = (0..=PIECES).rev().map(|index| edge(index, -1.0));
        there.chain(back).fold(Outline::from(Vec2::ZERO), Outline::line)
    };
    let mut canvas = Canvas::around(length + 3.0 * unit);
    if !matches!(shape, Filament::Tendril) {
        for width in [0.9, 1.5, 2.1] {
            let web =
                tapered(&|share| width * unit * if is_thread { 1.0 } else { 1.0 - share.powi(4) });
            canvas.fill(&web, Ink::tone(0.0).faded(0.068));
        }
    }
    let inks = [0.45, 0.1, 0.15, 0.7].map(Ink::tone);
    let rib = tapered(&|share| unit * if is_thread { 0.2 } else { lerp(0.38, 0.12, share) });
    canvas.fill_graded(&rib, Vec2::ZERO, path[PIECES], &inks);
    if matches!(shape, Filament::Stamen | Filament::Tendril) {
        let bead = |radius: f32| Outline::oval(path[PIECES], Vec2::splat(radius * unit));
        canvas.fill(&bead(2.3), Ink::tone(0.0).faded(0.14));
        canvas.fill(&bead(1.5), Ink::tone(0.0).faded(0.3));
        canvas.fill(&bead(0.9), Ink::tone(1.0));
    }
    canvas
}
