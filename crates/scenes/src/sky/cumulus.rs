//! Paints clouds as two-tone stamps: white where the light falls, black in the belly.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec2, vec3, vec4};
use paint::Rgb;
use raster::{Canvas, Ink};

use crate::chance::{Dice, Noise};
use crate::easing::{bell, lerp, smoothstep};

/// Baked from above and a little to one side, which suits every hour well enough.
const LIGHT: Vec3 = vec3(-0.42, -0.82, 0.39);

/// The side of the squares that billows are sorted into, in pixels.
const CELL: f32 = 12.0;

/// A ball of vapour. Small ones bud from large ones and take most of their shading from them.
#[derive(Clone, Copy)]
struct Billow {
    centre: Vec3,
    radius: f32,
    parent: Vec3,
    head: Vec3,
}

/// A heap of billows on a flat base, with its pivot in the middle of that base.
pub(crate) fn cumulus(size: Vec2, dice: &mut Dice) -> Canvas {
    let billows = heap(size, dice);
    let (low, high) = (vec2(-0.62 * size.x, -1.3 * size.y), vec2(0.62 * size.x, 0.12 * size.y));
    let cells = Cells::new(&billows, low, high);
    let noise = Noise::smooth(dice.seed());
    let grain = 0.09 * size.y.max(0.16 * size.x);
    // A thin sheet trails out from the base on both sides.
    let skirt = |at: Vec2| {
        let body = smoothstep(0.62, 0.25, at.x.abs() / size.x)
            * smoothstep(0.13, 0.0, (at.y / size.y + 0.06).abs());
        if body == 0.0 {
            return 0.0;
        }
        0.42 * smoothstep(
            0.15,
            1.1,
            body * (1.0 + 0.8 * noise.at(at.x / (0.14 * size.x), at.y / (0.04 * size.y))),
        )
    };
    // How lit a point is, how far inside the billows, how far above the base, and the skirt there.
    let vapour = |at: Vec2| {
        let near = cells.near(at);
        if near.is_empty() {
            return vec4(0.0, -CELL, 0.0, skirt(at));
        }
        let ragged = |seed: f32| noise.rough(at.x / grain / 1.5 + seed, at.y / grain, 0.55);
        let (wobble, lift) = (ragged(0.0), ragged(40.0));
        let warped = at + vec2(wobble, 0.8 * lift) * 0.36 * grain;
        let (cover, facing) = shape(near, warped, size.y, grain);
        let height = -at.y / size.y;
        let drift = noise.at(at.x / (0.2 * size.x), at.y / (0.07 * size.y));
        let lit = facing + 0.6 * (height - 0.4).min(0.08) - 0.17 + 0.05 * wobble + 0.06 * drift;
        vec4(lit, cover, height + 0.05 * drift + 0.025 * wobble, skirt(at))
    };
    Canvas::new(low, high).shade_from((grain / 7.0).max(1.5), vapour, |at, vapour| {
        let [lit, cover, base, wisp] = vapour.to_array();
        if cover <= 0.0 {
            return Ink(Rgb::WHITE * 0.75, wisp);
        }
        // A crisp edge where the light ends, and soft steps on both sides of it.
        let tone = 0.36 * smoothstep(-0.35, 0.28, lit)
            + 0.34 * smoothstep(0.24, 0.34, lit)
            + 0.3 * smoothstep(0.38, 0.62, lit);
        let softness = lerp(0.8 * grain, 1.5, smoothstep(0.05, 0.35, -at.y / size.y));
        let solid = smoothstep(0.0, softness.max(1.5), cover) * smoothstep(-0.05, 0.07, base);
        let opacity = solid + wisp * (1.0 - solid);
        Ink(Rgb::WHITE * lerp(0.75, tone, solid / opacity.max(1e-3)), opacity)
    })
}

/// How far inside its outline a point of a cloud is, and how squarely it faces the light there.
fn shape(billows: &[Billow], at: Vec2, height: f32, grain: f32) -> (f32, f32) {
    let surface = |billow: &Billow| {
        let gap = billow.radius.powi(2) - at.distance_squared(billow.centre.truncate());
        billow.centre.z + gap.abs().sqrt() * if gap < 0.0 { -6.0 } else { 1.0 }
    };
    let (mut cover, mut front, mut weights, mut facing) = (f32::MIN, f32::MIN, 1e-30, 0.0);
    // Billows just behind the front one share in the shading, which softens the creases.
    let blend = 0.55 * grain;
    let mut showing = Vec::with_capacity(32);
    for billow in billows {
        let depth = surface(billow);
        cover = cover.max(billow.radius - at.distance(billow.centre.truncate()));
        if depth > front - blend {
            front = front.max(depth);
            showing.push((billow, depth));
        }
    }
    for (billow, depth) in showing.into_iter().filter(|&(_, depth)| depth > front - blend) {
        let from = |centre: Vec3| (at.extend(depth) - centre).normalize_or_zero();
        let normal = 0.12 * from(billow.centre)
            + 0.28 * from(billow.parent)
            + 0.34 * from(billow.head)
            + 0.26 * from(vec3(0.0, 0.15, -0.9) * height);
        let weight = (1.0 - (front - depth) / blend).powi(2);
        weights += weight;
        facing += weight * normal.dot(LIGHT);
    }
    (cover, facing / weights)
}

fn heap(size: Vec2, dice: &mut Dice) -> Vec<Billow> {
    let peak = dice.spread(0.14);
    let shoulder = peak - peak.signum() * dice.within(0.2..0.28);
    let skyline = |x: f32| {
        let towers = bell((x - peak) / 0.2).max(0.62 * bell((x - shoulder) / 0.14));
        size.y * towers.max(0.46 * bell(x / 0.5))
    };
    let mut billows = Vec::new();
    let mut x = -0.42;
    while x < 0.44 {
        let top = skyline(x) * dice.within(0.85..1.05);
        let largest = (0.6 * top).min(0.085 * size.x);
        // Each column is a stack of heads. The lower ones are larger and stand in front.
        let mut y = -top + 0.8 * largest;
        loop {
            let radius = largest * dice.within(0.75..1.0) * lerp(1.2, 0.85, -y / size.y);
            let centre = vec3(
                x * size.x + dice.spread(0.4 * radius),
                y,
                0.5 * y + dice.spread(0.4 * radius),
            );
            bud(Billow { centre, radius, parent: centre, head: centre }, 2, dice, &mut billows);
            y += largest * dice.within(0.9..1.4);
            if y > 0.2 * largest {
                break;
            }
        }
        x += largest / size.x * dice.within(0.8..1.2);
    }
    billows
}

fn bud(billow: Billow, generations: u32, dice: &mut Dice, billows: &mut Vec<Billow>) {
    billows.push(billow);
    if generations == 0 || billow.radius < 3.0 {
        return;
    }
    for _ in 0..7 {
        let towards_viewer = dice.unit().powi(2) * 0.85;
        let around = Vec2::from_angle(dice.within(-1.08 * PI..0.08 * PI))
            * (1.0 - towards_viewer.powi(2)).sqrt();
        let radius = billow.radius * dice.within(0.26..0.52);
        let offset =
            (around * vec2(1.12, 0.95)).extend(towards_viewer) * (billow.radius - 0.42 * radius);
        bud(
            Billow { centre: billow.centre + offset, radius, parent: billow.centre, ..billow },
            generations - 1,
            dice,
            billows,
        );
    }
}

/// For each square of the canvas, the billows that may touch it.
struct Cells {
    low: Vec2,
    columns: usize,
    lists: Vec<Vec<Billow>>,
}

impl Cells {
    fn new(billows: &[Billow], low: Vec2, high: Vec2) -> Self {
        let count = ((high - low) / CELL).as_usizevec2() + 2;
        let mut lists = vec![Vec::new(); count.x * count.y];
        let slack = 0.02 * (high.y - low.y) + 2.0;
        for billow in billows {
            let cell = |reach: f32| {
                ((billow.centre.truncate() + reach - low) / CELL).as_usizevec2().min(count - 1)
            };
            let (first, last) = (cell(-billow.radius - slack), cell(billow.radius + slack));
            for row in first.y..=last.y {
                lists[row * count.x..][first.x..=last.x]
                    .iter_mut()
                    .for_each(|list| list.push(*billow));
            }
        }
        Self { low, columns: count.x, lists }
    }

    fn near(&self, at: Vec2) -> &[Billow] {
        let cell = ((at - self.low) / CELL).as_usizevec2();
        self.lists.get(cell.y * self.columns + cell.x).map_or(&[], Vec::as_slice)
    }
}
