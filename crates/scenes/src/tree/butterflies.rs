//! Butterflies, for tags. By day they fly from flower to flower and perch on each.

use std::f32::consts::PI;

use glam::{Affine2, Vec2, vec2};
use growth::Budgets;
use paint::{Frame, Group, Pose, Rgb, Sprite, Tint};
use raster::{Atlas, Canvas, Ink, Outline};

use super::body::Body;
use crate::chance::Dice;
use crate::easing::{lerp, phase, smoothstep};
use crate::flock::{Flock, Member};
use crate::sky::Light;

/// Each one's wings and their border.
const WINGS: [(u32, u32); Budgets::MAX.butterflies as usize] = [
    (0xff9424, 0x3a2018),
    (0xfffdf0, 0x5c6070),
    (0x58acff, 0x1c2c60),
    (0xffe44c, 0x70501c),
    (0xf05838, 0x30181c),
    (0xc8a0ff, 0x402c6c),
    (0xfff4b8, 0xe88828),
    (0x68e0d8, 0x184050),
];

/// The share of each visit that is spent in the air.
const FLYING: f32 = 0.62;

pub(super) struct Butterflies {
    pub flock: Flock<()>,
    /// From left to right.
    perches: Vec<Vec2>,
    seed: u32,
    unit: f32,
    daylight: f32,
}

impl Butterflies {
    pub fn new(body: &Body, mut perches: Vec<Vec2>) -> Self {
        perches.push(body.foot + vec2(-150.0, 10.0) * body.unit);
        perches.sort_by(|a, b| a.x.total_cmp(&b.x));
        let mut atlas = Atlas::new(1);
        let member = |(rank, (wing, border)): (usize, (u32, u32))| {
            let stamp = atlas.add(butterfly(11.5 * body.unit, Rgb::hex(wing), Rgb::hex(border)));
            Member { rank, sprite: Sprite::new(stamp, Vec2::ZERO).in_group(rank), traits: () }
        };
        let members = WINGS.into_iter().enumerate().map(member).collect();
        Self {
            flock: Flock::new(members, &atlas.finish().into()),
            perches,
            seed: body.seed,
            unit: body.unit,
            daylight: 0.0,
        }
    }

    pub fn relight(&mut self, light: &Light) {
        self.daylight = smoothstep(-5.0, -1.0, light.heavens.elevation) * light.clarity;
        self.flock.relight(|()| Tint::new(light.on(Rgb::WHITE, 1.0), Rgb::BLACK, 1.0));
    }

    pub fn draw(&self, frame: &mut Frame, time: f64, arrived: f32) {
        if self.daylight > 0.0 {
            let flights = (0..self.flock.counts().1)
                .map(|index| Group::new(self.flight(index, time), self.daylight * arrived));
            let first = frame.add_groups(flights);
            self.flock.draw(frame, first, |(), presence| Pose::faded(presence));
        }
    }

    fn flight(&self, index: usize, time: f64) -> Affine2 {
        let mut dice = Dice::of(self.seed, index);
        let seconds = dice.within(10.0..14.0);
        let visits = time / f64::from(seconds)
            + f64::from(dice.within(0.12..0.5) + if index % 4 == 3 { 0.45 } else { 0.0 });
        let (visit, through) = (visits as usize, visits.fract() as f32);
        // It works its way slowly back and forth across the meadow, so that no hop is long.
        let roam = |visit: usize| {
            let sweep =
                ((0.23 * visit as f64 + 2.4 * index as f64 - 0.7).sin() as f32).asin() / PI + 0.5;
            let share = sweep + Dice::of(self.seed ^ index as u32, visit).spread(0.09);
            self.perches[((share * self.perches.len() as f32) as usize).min(self.perches.len() - 1)]
        };
        let (from, to) = (roam(visit), roam(visit + 1));
        let loft = Dice::of(!self.seed ^ index as u32, visit).within(50.0..170.0);
        let path = |flown: f32| {
            let air = (PI * flown.min(1.0)).sin();
            let wander = vec2(
                34.0 * (11.0 * flown + loft).sin(),
                13.0 * (23.0 * flown).sin() + 5.0 * (61.0 * flown).sin() - loft,
            );
            from.lerp(to, smoothstep(0.0, 1.0, flown)) + wander * air * self.unit
        };
        let flown = through / FLYING;
        let airborne = smoothstep(0.0, 0.04, flown) * smoothstep(1.0, 0.96, flown);
        let speed = (path(flown + 0.02) - path(flown)).x / (0.02 * FLYING * seconds * self.unit);
        let bank = airborne * (speed / 75.0).clamp(-1.0, 1.0) + 0.25 * (index as f32).sin();
        // Bursts of flapping between glides, and a slow pump at rest.
        let flapping = smoothstep(-0.7, -0.3, (19.0 * flown + index as f32).sin());
        let beat =
            lerp(0.92, 0.62 + 0.38 * (phase(time, 5.5) + 1.1 * index as f32).cos(), flapping);
        let spread = lerp(0.66 + 0.3 * phase(time, 0.45).cos(), beat, airborne);
        Affine2::from_scale_angle_translation(
            vec2(spread, 0.9),
            bank,
            path(flown) - Vec2::Y * 4.0 * self.unit,
        )
    }
}

/// Seen from above with its head up; each wing reaches `span`.
fn butterfly(span: f32, wing: Rgb, border: Rgb) -> Canvas {
    let mut canvas = Canvas::around(1.3 * span + 2.0);
    for side in [-1.0, 1.0] {
        canvas.transform = Affine2::from_scale(vec2(side, 1.0) * span);
        let hind = Outline::from(Vec2::ZERO)
            .cubic((0.95, -0.1), (0.9, 0.7), (0.38, 0.74))
            .curve((0.1, 0.65), Vec2::ZERO);
        let fore = Outline::from((0.0, -0.05))
            .cubic((0.25, -0.7), (0.85, -0.95), (1.0, -0.75))
            .cubic((1.02, -0.3), (0.85, 0.1), (0.0, 0.05));
        for (outline, tip) in [(hind, vec2(0.55, 0.7)), (fore, vec2(0.98, -0.72))] {
            let inks = [wing.mix(border, 0.3), wing, wing.mix(Rgb::WHITE, 0.15), wing, border]
                .map(|color| Ink(color, 1.0));
            canvas.fill_graded(&outline, Vec2::ZERO, tip, &inks);
            canvas.stroke(&outline, 0.05, Ink(border, 0.4));
        }
        canvas.fill(&Outline::oval((0.8, -0.62), (0.07, 0.07)), Ink::tone(1.0));
        canvas.stroke(
            &Outline::from((0.0, -0.3)).curve((0.05, -0.6), (0.2, -0.72)),
            0.04,
            Ink(border, 1.0),
        );
    }
    canvas.fill(&Outline::oval((0.0, 0.08), (0.08, 0.42)), Ink::hex(0x2c2024));
    canvas
}
