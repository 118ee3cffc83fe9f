//! Rain and mist, which tell that the site is in trouble.

use glam::{Vec2, vec2};
use paint::{Draw, Frame, Group, Rgb, Sprite, Tint};
use raster::{Atlas, Canvas, Ink, Outline};

use super::{Air, Light};
use crate::chance::{Dice, Noise};
use crate::easing::{phase, smoothstep};
use crate::view::View;

/// Sideways for each unit of fall.
const SLANT: f32 = 0.16;

/// Each sheet of rain: its speed in design units a second, and the size of its drops.
const SHEETS: [(f32, f32); 2] = [(620.0, 0.62), (900.0, 1.0)];

const DRIZZLE_DROPS: usize = 110;

/// Each bank of mist: its depth below the horizon and its share of the way across.
const BANKS: [(f32, f32); 3] = [(110.0, 0.75), (150.0, 0.2), (205.0, 0.55)];

pub(crate) struct Precipitation {
    view: View,
    sheets: [Draw; 2],
    drizzle: Draw,
    bank: Draw,
    air: Air,
}

impl Precipitation {
    pub fn new(view: &View) -> Self {
        let mut dice = Dice::new(0, "weather");
        let mut atlas = Atlas::new(256);
        let tail = vec2(SLANT, 1.0) * -40.0 * view.unit;
        let mut drop = Canvas::around(42.0 * view.unit);
        let streak = Outline::from(tail).line((-0.9 * view.unit, 0.0)).line((0.9 * view.unit, 0.0));
        drop.fill_graded(&streak, tail, Vec2::ZERO, &[Ink(Rgb::WHITE, 0.1), Ink::tone(1.0)]);
        let drop = atlas.add(drop);
        let (noise, reach) = (Noise::smooth(3), vec2(120.0, 20.0));
        let bank = atlas.add(Canvas::new(-reach, reach).shade(|at| {
            let wisps = 0.75 + 0.35 * noise.rough(at.x / 45.0, at.y / 9.0, 0.4);
            Ink(Rgb::WHITE, wisps * smoothstep(1.0, 0.0, (at / reach).length()))
        }));
        let texture = atlas.finish().into();

        let count = (view.breadth() * view.size.y / view.unit / 6500.0) as usize;
        let mut sheet = |count: usize, size: f32| {
            let drops = (0..count).map(|_| {
                let y = dice.unit() * view.size.y;
                let x = dice.within(-SLANT * view.size.y..view.size.x) + SLANT * y;
                Sprite::new(drop, vec2(x, y)).scaled(size * dice.within(0.7..1.0))
            });
            Draw::sprites(drops, &texture)
        };
        let sheets = SHEETS.map(|(_, size)| sheet(count, size));
        let drizzle = sheet(count.min(DRIZZLE_DROPS), 1.4);
        let bank = Sprite::new(bank, Vec2::ZERO)
            .stretched(vec2(0.45 * view.size.x, 75.0 * view.unit) / reach);
        let bank = Draw::sprites([bank], &texture).dithered();
        Self { view: *view, sheets, drizzle, bank, air: Air::default() }
    }

    pub fn relight(&mut self, light: &Light) {
        self.air = light.air;
        let drop =
            Tint::flat(light.palette.sky.at(0.0).mix(Rgb::WHITE, 0.3), 0.62 * light.air.rain);
        for sheet in self.sheets.iter_mut().chain([&mut self.drizzle]) {
            sheet.relight_evenly(drop);
        }
        self.bank.relight([Tint::flat(light.palette.haze, 0.7 * light.air.mist)]);
    }

    pub fn draw(&self, frame: &mut Frame, time: f64) {
        for (sheet, (speed, _)) in self.sheets.iter().zip(SHEETS) {
            self.draw_falling(frame, sheet, speed, time);
        }
        self.draw_mist(frame, time);
    }

    /// So few drops that each can be repainted by itself.
    pub fn draw_drizzle(&self, frame: &mut Frame, time: f64) {
        self.draw_falling(frame, &self.drizzle, SHEETS[0].0, time);
    }

    fn draw_falling(&self, frame: &mut Frame, sheet: &Draw, speed: f32, time: f64) {
        let view = &self.view;
        let fallen = (time * f64::from(speed * view.unit) % f64::from(view.size.y)) as f32;
        // Twice, one above the other, so that the sheet never ends.
        for y in [fallen, fallen - view.size.y].into_iter().filter(|_| self.air.rain > 0.0) {
            frame.add_in(sheet, Group::moved(vec2(SLANT, 1.0) * y, 1.0));
        }
    }

    pub fn draw_mist(&self, frame: &mut Frame, time: f64) {
        let view = &self.view;
        for (depth, share) in BANKS.into_iter().filter(|_| self.air.mist > 0.0) {
            let x = view.column(share + 0.12 * (phase(time, 1.0 / depth) + depth).sin());
            frame.add_in(&self.bank, Group::moved(vec2(x, view.row(depth)), 1.0));
        }
    }
}
