//! A spray of golden shoots for each new post and one of pink blossom for each new comment, opening in a flare of light. They
//! stay for as long as the subject counts them as fresh.
//!
//! They have a few places of their own in front of the crown, so they show even when a site is so
//! large that its budgets no longer move, and no other leaf is disturbed.

use std::collections::VecDeque;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, vec2};
use paint::{Draw, Frame, Pose, Rgb, Sprite, Stamp, Tint};
use raster::Atlas;

use super::blossom;
use super::body::Body;
use super::crown::{Crown, Spot};
use super::leaves::{self, Leaf};
use crate::chance::Dice;
use crate::easing::{lerp, smoothstep};
use crate::sky::{Light, glow};
use crate::wind::Wind;

/// Of each kind. More would hide the crown, and none would stand out.
const MAX_SHOWING: u32 = 5;

const SECONDS_APART: f32 = 1.8;
const OPENING_SECONDS: f32 = 2.2;
const FLARE_SECONDS: f32 = 7.0;
/// What is left of the flare.
const HALO: f32 = 0.22;

const SPRIGS: usize = 22;
const SPARKS: usize = 7;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Post,
    Comment,
}

const KINDS: [Kind; 2] = [Kind::Post, Kind::Comment];

struct Item {
    kind: Kind,
    spot: Spot,
    /// Among those of its kind. It decides the spot.
    place: usize,
    age: f32,
    /// For how long it has been withering.
    leaving: Option<f32>,
}

/// One leafy shoot or cluster of flowers in a spray.
struct Sprig {
    offset: Vec2,
    angle: f32,
    /// From 0 in the shade to 1 on top.
    height: f32,
}

pub(super) struct News {
    /// By kind, as are the next four.
    spots: [Vec<Spot>; 2],
    wanted: [u32; 2],
    /// How many are to open anew in the place of an older one.
    waiting: [u32; 2],
    stamps: [Stamp; 2],
    /// For its shaded and its lit side, what white and black become.
    colors: [[[Rgb; 2]; 2]; 2],
    spray: Vec<Sprig>,
    glow: Stamp,
    flare_radius: f32,
    items: VecDeque<Item>,
    draw: Draw,
}

fn middle(spots: &[Spot]) -> Vec2 {
    spots.iter().map(|spot| spot.at.truncate()).sum::<Vec2>() / spots.len() as f32
}

fn radius(spots: &[Spot]) -> f32 {
    let middle = middle(spots);
    spots.iter().map(|spot| spot.at.truncate().distance(middle)).fold(0.0, f32::max)
}

/// Spots for all that can show, each the farthest from the others of a few that are drawn by lot. The
/// first is near the middle, where it has leaves behind it.
fn spread(showcase: &[Spot], dice: &mut Dice) -> Vec<Spot> {
    let middle = middle(showcase);
    let mut chosen = Vec::<Spot>::new();
    for _ in 0..(2 * MAX_SHOWING as usize).min(showcase.len()) {
        let worth = |spot: &Spot| {
            let at = spot.at.truncate();
            let room = chosen.iter().map(|other| other.at.truncate().distance(at)).reduce(f32::min);
            room.unwrap_or(0.0) - 0.8 * at.distance(middle)
        };
        let best =
            (0..16).map(|_| dice.pick(showcase)).max_by(|a, b| worth(a).total_cmp(&worth(b)));
        chosen.extend(best);
    }
    chosen
}

/// A low dome, filled as a sunflower's head is, so that it has no gaps. Lower sprigs come first.
fn spray(reach: f32, dice: &mut Dice) -> Vec<Sprig> {
    let sprig = |index: usize| {
        let at = Vec2::from_angle(2.4 * index as f32)
            * (index as f32 / SPRIGS as f32).sqrt()
            * dice.within(0.85..1.15);
        Sprig {
            offset: at * vec2(reach, 0.55 * reach),
            angle: 1.1 * at.x + dice.within(-0.5..0.5) - FRAC_PI_2,
            height: smoothstep(1.0, -0.7, at.y + dice.within(-0.3..0.3)),
        }
    };
    let mut sprigs: Vec<_> = (0..SPRIGS).map(sprig).collect();
    sprigs.sort_by(|a, b| a.height.total_cmp(&b.height));
    sprigs
}

impl News {
    pub fn new(body: &Body, crown: &Crown) -> Self {
        let mut dice = Dice::new(body.seed, "news");
        let flare_radius = 92.0 * body.unit;
        let mut atlas = Atlas::new(1);
        // A sapling's are smaller, or they would hide it.
        let reach = (0.25 * radius(&crown.showcase) + 14.0 * body.unit).min(52.0 * body.unit);
        let stamps = [
            atlas.add(Leaf { blade: leaves::lobed, length: 0.56 * reach }.sprig(5, &mut dice)),
            atlas.add(blossom::cluster(body, 0.19 * reach, 3, &mut dice)),
        ];
        let glow = atlas.add(glow(flare_radius, 2.4));
        let draw = Draw::sprites([], &atlas.finish().into());
        let apart = spread(&crown.showcase, &mut dice);
        let spots = [0, 1].map(|kind| {
            apart.iter().cycle().skip(kind).step_by(2).take(MAX_SHOWING as usize).copied().collect()
        });
        Self {
            spots,
            wanted: [0; 2],
            waiting: [0; 2],
            stamps,
            colors: Default::default(),
            spray: spray(reach, &mut dice),
            glow,
            flare_radius,
            items: VecDeque::new(),
            draw,
        }
    }

    /// `fresh` is how many of each kind are to be marked. Those `gained` open even if no more fit.
    pub fn show(&mut self, fresh: [u32; 2], gained: [u32; 2]) {
        for kind in 0..2 {
            let wanted = fresh[kind].min(self.spots[kind].len() as u32);
            let without_place =
                gained[kind].saturating_sub(wanted.saturating_sub(self.wanted[kind]));
            self.waiting[kind] = self.waiting[kind].saturating_add(without_place).min(wanted);
            self.wanted[kind] = wanted;
        }
    }

    pub fn is_flaring(&self) -> bool {
        let is_changing = |kind| self.count(kind) != self.wanted[kind as usize];
        self.waiting != [0; 2]
            || KINDS.into_iter().any(is_changing)
            || self.items.iter().any(|item| item.age < FLARE_SECONDS || item.leaving.is_some())
    }

    /// Leaves each fresh thing open, with its flare over.
    pub fn settle(&mut self) {
        self.waiting = [0; 2];
        self.items.clear();
        for kind in KINDS {
            (0..self.wanted[kind as usize]).for_each(|_| self.open(kind, FLARE_SECONDS));
        }
        self.rebuild();
    }

    pub fn step(&mut self, seconds: f32) {
        for item in &mut self.items {
            // Its age stops once nothing depends on it.
            item.age = (item.age + seconds).min(FLARE_SECONDS);
            item.leaving = item.leaving.map(|time| time + seconds);
        }
        let count = self.items.len();
        self.items.retain(|item| item.leaving < Some(SECONDS_APART));
        let mut has_changed = count != self.items.len();
        for kind in KINDS {
            let is_time = self.items.back().is_none_or(|item| item.age > SECONDS_APART);
            let (showing, wanted) = (self.count(kind), self.wanted[kind as usize]);
            let makes_way = is_time && showing == wanted && self.waiting[kind as usize] > 0;
            if showing > wanted || makes_way {
                self.waiting[kind as usize] -= u32::from(makes_way);
                let oldest =
                    self.items.iter_mut().find(|it| it.kind == kind && it.leaving.is_none());
                oldest.into_iter().for_each(|item| item.leaving = Some(0.0));
            }
            if is_time && self.count(kind) < wanted {
                self.open(kind, 0.0);
                has_changed = true;
            }
        }
        if has_changed {
            self.rebuild();
        }
    }

    fn staying(&self, kind: Kind) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(move |item| item.kind == kind && item.leaving.is_none())
    }

    fn count(&self, kind: Kind) -> u32 {
        self.staying(kind).count() as u32
    }

    fn open(&mut self, kind: Kind, age: f32) {
        let mut spots = self.spots[kind as usize].iter().enumerate();
        if let Some((place, &spot)) =
            spots.find(|(place, _)| self.staying(kind).all(|it| it.place != *place))
        {
            self.items.push_back(Item { kind, spot, place, age, leaving: None });
        }
    }

    pub fn relight(&mut self, light: &Light) {
        // Brighter than the hour allows, so that it stands out at night too.
        let lit = |color: u32| light.on(Rgb::hex(color), 1.0).mix(Rgb::hex(color), 0.18);
        self.colors = [
            [[0xe89a10, 0x8a5208], [0xfffa9c, 0xf4c020]],
            [[0xe0488c, 0x58082c], [0xffd0e4, 0xd02870]],
        ]
        .map(|sides| sides.map(|side| side.map(lit)));
        self.rebuild();
    }

    /// Each item is a glow, its spray and its sparks, in that order.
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
            let stamp = self.stamps[*kind as usize];
            let stamp = Stamp { pivot: stamp.size() / 2.0, ..stamp };
            let spray =
                self.spray.iter().map(|it| Sprite::new(stamp, at + it.offset).turned(it.angle));
            let parts =
                [Sprite::new(self.glow, at)].into_iter().chain(spray).chain((0..SPARKS).map(spark));
            sprites.extend(parts.map(|sprite| sprite.in_group(spot.bough)));
            let [shaded, lit] = self.colors[*kind as usize];
            let tint = |it: &Sprig| {
                Tint::new(shaded[0].mix(lit[0], it.height), shaded[1].mix(lit[1], it.height), 1.0)
            };
            tints.push(Tint::glow(Rgb::hex([0xf4ffb0, 0xffd8e8][*kind as usize]), 0.85));
            tints.extend(self.spray.iter().map(tint));
            tints.extend([Tint::glow(Rgb::hex(0xfffbe0), 1.0); SPARKS]);
        }
        self.draw = Draw::tinted(sprites.into_iter().zip(tints), &self.draw.texture);
    }

    /// Each item's sparks rise and fade in turn.
    pub fn draw_sparks(&self, frame: &mut Frame, boughs: u16, time: f64) {
        let poses = (0..self.items.len()).flat_map(|item| {
            let spark = move |index: usize| {
                let flown = (0.6 * time + 0.43 * index as f64 + 0.29 * item as f64).fract() as f32;
                Pose::new(0.2 * flown, lerp(0.55, 1.15, flown), (PI * flown).sin().powi(2), 2.0)
            };
            std::iter::repeat_n(Pose::faded(0.0), 1 + SPRIGS).chain((0..SPARKS).map(spark))
        });
        frame.add_posed(&self.draw, boughs, poses);
    }

    pub fn draw(&self, frame: &mut Frame, boughs: u16, wind: &Wind, grown: f32) {
        let poses = self.items.iter().flat_map(|item| {
            let opened = smoothstep(0.0, OPENING_SECONDS, item.age);
            let flare = smoothstep(0.0, 0.8, item.age) * smoothstep(FLARE_SECONDS, 1.5, item.age);
            let left = grown * smoothstep(SECONDS_APART, 0.0, item.leaving.unwrap_or(0.0));
            let size = lerp(1.0, 1.35, flare) * left;
            let gust = wind.gust(item.spot.at.truncate());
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
            let sprig = move |it: &Sprig| {
                let sway = 0.12 * gust * wind.flutter((255.0 * it.height) as u8);
                let opened = smoothstep(0.0, 0.6, 1.6 * opened - 1.0 + it.height);
                Pose::new(sway - 0.5 * (1.0 - opened), opened * size, 1.0, 1.0)
            };
            let halo = Pose::new(0.0, 1.0 + 0.4 * flare, flare.max(HALO * opened) * left, 1.0);
            [halo].into_iter().chain(self.spray.iter().map(sprig)).chain((0..SPARKS).map(spark))
        });
        frame.add_posed(&self.draw, boughs, poses);
    }
}
