//! A fresh tuft for each new post and a blossom for each new comment, opening in a flare of light.
//!
//! They have a few places of their own in front of the crown, so they show even when a site is so
//! large that its budgets no longer move, and no other leaf is disturbed.

use std::collections::VecDeque;
use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;
use paint::{Draw, Frame, Pose, Rgb, Sprite, Stamp, Tint};
use raster::Atlas;

use super::blossom::flower_radius;
use super::body::Body;
use super::crown::{Crown, Spot};
use super::{leaves, petals};
use crate::chance::Dice;
use crate::easing::{lerp, smoothstep};
use crate::sky::{Light, glow};
use crate::wind::Wind;

/// How many pieces of news of each kind can wait, and how many of both stay on the tree.
const MAX_WAITING: u32 = 12;
const MAX_SHOWING: usize = 16;

const SECONDS_APART: f32 = 1.8;
const OPENING_SECONDS: f32 = 2.2;
const FLARE_SECONDS: f32 = 7.0;
const STAYS_SECONDS: f32 = 1800.0;

const SPARKS: usize = 7;

#[derive(Clone, Copy)]
enum Kind {
    Post,
    Comment,
}

struct Item {
    kind: Kind,
    spot: Spot,
    age: f32,
}

pub(super) struct News {
    spots: Vec<Spot>,
    dice: Dice,
    /// By kind.
    waiting: [u32; 2],
    stamps: [Stamp; 2],
    tints: [Tint; 2],
    glow: Stamp,
    flare_radius: f32,
    items: VecDeque<Item>,
    draw: Draw,
}

impl News {
    pub fn new(body: &Body, crown: &Crown) -> Self {
        let mut dice = Dice::new(body.seed, "news");
        let flare_radius = 62.0 * body.unit;
        let mut atlas = Atlas::new(1);
        let tuft = leaves::sprig((1.9 * body.leaf_length).min(40.0 * body.unit), 7, &mut dice);
        let stamps =
            [atlas.add(tuft), atlas.add(petals::blossom(1.7 * flower_radius(body), 3, &mut dice))];
        let glow = atlas.add(glow(flare_radius, 2.4));
        let draw = Draw::sprites([], &atlas.finish().into());
        let spots = crown.showcase.clone();
        Self {
            spots,
            dice,
            waiting: [0; 2],
            stamps,
            tints: Default::default(),
            glow,
            flare_radius,
            items: VecDeque::new(),
            draw,
        }
    }

    pub fn announce(&mut self, posts: u32, comments: u32) {
        for (waiting, new) in self.waiting.iter_mut().zip([posts, comments]) {
            *waiting = waiting.saturating_add(new).min(MAX_WAITING);
        }
    }

    pub fn is_flaring(&self) -> bool {
        self.waiting != [0; 2] || self.items.back().is_some_and(|item| item.age < FLARE_SECONDS)
    }

    pub fn clear(&mut self) {
        self.waiting = [0; 2];
        self.items.clear();
        self.rebuild();
    }

    pub fn step(&mut self, seconds: f32) {
        self.items.iter_mut().for_each(|item| item.age += seconds);
        if self.items.front().is_some_and(|item| item.age > STAYS_SECONDS) {
            self.items.pop_front();
            self.rebuild();
        }
        let is_time = self.items.back().is_none_or(|item| item.age > SECONDS_APART);
        let next =
            [Kind::Post, Kind::Comment].into_iter().find(|&kind| self.waiting[kind as usize] > 0);
        if let Some(kind) = next.filter(|_| is_time) {
            self.waiting[kind as usize] -= 1;
            if self.items.len() + 1 >= MAX_SHOWING {
                // The oldest makes way, shrinking as if its time were up.
                self.items[0].age = self.items[0].age.max(STAYS_SECONDS - 0.9 * SECONDS_APART);
            }
            self.items.push_back(Item { kind, spot: self.dice.pick(&self.spots), age: 0.0 });
            self.rebuild();
        }
    }

    pub fn relight(&mut self, light: &Light) {
        // Brighter than the hour allows, so that it stands out at night too.
        let lit = |color: u32| light.on(Rgb::hex(color), 1.0).mix(Rgb::hex(color), 0.3);
        self.tints = [
            Tint::new(lit(0xf6ffa8), lit(0x8ed434), 1.0),
            Tint::new(lit(0xffffff), Rgb::BLACK, 1.0),
        ];
        self.rebuild();
    }

    /// Each item is a glow, the thing itself and its sparks, in that order.
    fn rebuild(&mut self) {
        let (mut sprites, mut tints) = (Vec::new(), Vec::new());
        for Item { kind, spot, .. } in &self.items {
            let at = spot.at.truncate();
            let spark = |index: usize| {
                let offset = Vec2::from_angle(TAU * index as f32 / SPARKS as f32)
                    * (0.5 + 0.14 * (index % 3) as f32);
                // Its pivot is the item's centre, so that growing also carries it outwards.
                let size = 0.15;
                let pivot = self.glow.pivot - offset * self.flare_radius / size;
                Sprite::new(Stamp { pivot, ..self.glow }, at).scaled(size)
            };
            let thing = Sprite::new(self.stamps[*kind as usize], at).turned(-FRAC_PI_2);
            let parts =
                [Sprite::new(self.glow, at), thing].into_iter().chain((0..SPARKS).map(spark));
            sprites.extend(parts.map(|sprite| sprite.in_group(spot.bough)));
            let flare = Rgb::hex([0xf4ffb0, 0xffd8e8][*kind as usize]);
            tints.extend([Tint::glow(flare, 0.85), self.tints[*kind as usize]]);
            tints.extend([Tint::glow(Rgb::hex(0xfffbe0), 1.0); SPARKS]);
        }
        self.draw = Draw::tinted(sprites.into_iter().zip(tints), &self.draw.texture);
    }

    pub fn draw(&self, frame: &mut Frame, boughs: u16, wind: &Wind) {
        let poses = self.items.iter().flat_map(|item| {
            let opened = smoothstep(0.0, OPENING_SECONDS, item.age);
            let flare = smoothstep(0.0, 0.8, item.age) * smoothstep(FLARE_SECONDS, 1.5, item.age);
            let size = opened
                * lerp(1.0, 1.35, flare)
                * smoothstep(0.0, SECONDS_APART, STAYS_SECONDS - item.age);
            let sway =
                0.12 * wind.gust(item.spot.at.truncate()) * wind.flutter(item.spot.bough as u8);
            let shown = move |scale: f32| if flare > 0.0 { scale } else { 0.0 };
            let spark = move |index: usize| {
                let twinkle = 0.75 + 0.25 * (7.0 * item.age + 2.0 * index as f32).sin();
                Pose::new(
                    0.12 * item.age - 0.4,
                    shown((0.7 * item.age).sqrt()),
                    flare * twinkle,
                    2.0,
                )
            };
            let parts = [
                Pose::new(0.0, shown(1.0 + 0.4 * opened), flare, 1.0),
                Pose::new(sway - 0.5 * (1.0 - opened), size, 1.0, 1.0),
            ];
            parts.into_iter().chain((0..SPARKS).map(spark))
        });
        frame.add_posed(&self.draw, boughs, poses);
    }
}
