//! Butterflies or, in winter, birds, for tags. By day they fly from flower to flower and perch on each.

use std::f32::consts::PI;

use glam::{Affine2, Vec2, vec2};
use growth::Budgets;
use paint::{Frame, Group, Pose, Rgb, Sprite, Tint};
use raster::Atlas;

use super::bird;
use super::butterfly::butterfly;
use crate::chance::Dice;
use crate::easing::{lerp, phase, smoothstep};
use crate::flock::{Flock, Member};
use crate::plant::Body;
use crate::sky::Light;

/// The share of each visit that is spent in the air.
const FLYING: f32 = 0.62;

/// In design units.
const BIRD_SIZE: f32 = 12.5;

pub(super) struct Fliers {
    pub flock: Flock<()>,
    /// From left to right.
    perches: Vec<Vec2>,
    seed: u32,
    unit: f32,
    are_birds: bool,
    pub daylight: f32,
}

impl Fliers {
    pub fn new(body: &Body, mut perches: Vec<Vec2>, are_birds: bool) -> Self {
        perches.push(body.foot + vec2(-150.0, 10.0) * body.unit);
        perches.sort_by(|a, b| a.x.total_cmp(&b.x));
        let mut atlas = Atlas::new(1);
        let mut members = Vec::new();
        for rank in 0..Budgets::MAX.butterflies as usize {
            let parts = match are_birds {
                true => {
                    [bird::body, bird::wing].map(|part| part(BIRD_SIZE * body.unit, rank)).into()
                }
                false => vec![butterfly(11.5 * body.unit, rank)],
            };
            for (index, part) in parts.into_iter().enumerate() {
                let sprite = Sprite::new(atlas.add(part), Vec2::ZERO).in_group(2 * rank + index);
                members.push(Member { rank, sprite, traits: () });
            }
        }
        Self {
            flock: Flock::new(members, &atlas.finish().into()),
            perches,
            seed: body.seed,
            unit: body.unit,
            are_birds,
            daylight: 0.0,
        }
    }

    pub fn relight(&mut self, light: &Light) {
        self.daylight = smoothstep(-5.0, -1.0, light.heavens.elevation) * light.clarity;
        self.flock.relight(|()| Tint::new(light.on(Rgb::WHITE, 1.0), Rgb::BLACK, 1.0));
    }

    pub fn draw(&self, frame: &mut Frame, time: f64, opacity: f32) {
        if opacity > 0.0 {
            let flights = (0..self.flock.counts().1)
                .flat_map(|index| self.flight(index, time))
                .map(|place| Group::new(place, opacity));
            let first = frame.add_groups(flights);
            self.flock.draw(frame, first, |(), presence| Pose::faded(presence));
        }
    }

    /// Where a body is, and a bird's wing.
    fn flight(&self, index: usize, time: f64) -> [Affine2; 2] {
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
        let flown = through / if self.are_birds { 0.3 * FLYING } else { FLYING };
        let airborne = smoothstep(0.0, 0.04, flown) * smoothstep(1.0, 0.96, flown);
        let speed = (path(flown + 0.02) - path(flown)).x / (0.02 * FLYING * seconds * self.unit);
        let bank = airborne * (speed / 75.0).clamp(-1.0, 1.0) + 0.25 * (index as f32).sin();
        if self.are_birds {
            let facing = vec2((to.x - from.x).signum(), 1.0);
            let arc = (PI * flown.min(1.0)).sin() * (0.4 * loft + 7.0 * (16.0 * flown).sin());
            let at = from.lerp(to, smoothstep(0.0, 1.0, flown)) - Vec2::Y * arc * self.unit;
            let peck =
                0.5 * (1.0 - airborne) * smoothstep(0.85, 1.0, (phase(time, 0.3) + loft).sin());
            let body = Affine2::from_scale_angle_translation(facing, facing.x * peck, at);
            let raised = vec2(1.0, lerp(-0.2, phase(time, 7.0).sin(), airborne));
            let shoulder = vec2(-0.1, -0.8) * BIRD_SIZE * self.unit;
            return [body, body * Affine2::from_scale_angle_translation(raised, 0.0, shoulder)];
        }
        // Bursts of flapping between glides, and a slow pump at rest.
        let flapping = smoothstep(-0.7, -0.3, (19.0 * flown + index as f32).sin());
        let beat =
            lerp(0.92, 0.62 + 0.38 * (phase(time, 5.5) + 1.1 * index as f32).cos(), flapping);
        let spread = lerp(0.66 + 0.3 * phase(time, 0.45).cos(), beat, airborne);
        let at = path(flown) - Vec2::Y * 4.0 * self.unit;
        [Affine2::from_scale_angle_translation(vec2(spread, 0.9), bank, at); 2]
    }
}
