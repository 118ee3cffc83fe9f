//! Wildflowers, for categories: a patch of one kind for each, grown in drifts.

use glam::{Vec2, vec2};
use growth::{Budgets, Snapshot};
use paint::{Draw, Frame, Pose, Rgb, Sprite, Tint};
use raster::Atlas;

use super::knoll::Knoll;
use super::petals::{Kind, wildflower};
use crate::Season;
use crate::calendar::Year;
use crate::chance::Dice;
use crate::easing::{along, lerp, smoothstep};
use crate::flock::{Flock, Member};
use crate::plant::{Body, Mood, Plant};
use crate::sky::Light;
use crate::wind::Wind;

/// Each patch: its share of the way from the open edge, and its nearness.
const PATCHES: [(f32, f32); 8] = [
    (0.45, 0.66),
    (0.24, 0.62),
    (0.84, 0.7),
    (0.08, 0.8),
    (0.7, 0.82),
    (0.95, 0.42),
    (0.36, 0.3),
    (0.56, 0.92),
];

/// What grows in them, and its colour.
pub(crate) fn flora(season: Season) -> [(Kind, u32); PATCHES.len()] {
    use Kind::*;
    let (kinds, colors) = match season {
        Season::Spring => (
            [Daffodil, Bellflower, Daffodil, Poppy],
            [0xffe030, 0x6c74f0, 0xfffcec, 0xf878a8, 0xffd020, 0x94a8ff, 0xfff4a8, 0xc090f0],
        ),
        Season::Autumn => (
            [Daisy, Heather, Daisy, Heather],
            [0xa888f8, 0xd058b0, 0xf0e4ff, 0x9c58d8, 0x7c78f0, 0xf490c8, 0xf080c0, 0xb84488],
        ),
        Season::Winter => (
            [Hellebore, Berries, Hellebore, Berries],
            [0xe070a0, 0xe02020, 0x983c78, 0xf87818, 0xf0a0c0, 0xc01838, 0xc8dc78, 0x5050a8],
        ),
        Season::Summer | Season::Auto => (
            [Daisy, Poppy, Bellflower, Cosmos],
            [0xffffff, 0xf03c28, 0x7c78e8, 0xf888c0, 0xffdc48, 0xff7a30, 0x78a4f8, 0xfce4f4],
        ),
    };
    std::array::from_fn(|index| (kinds[index % 4], colors[index]))
}

const THRIFT: (Kind, u32) = (Kind::Thrift, 0xf884b8);

/// Each patch changes season on a day of its own. The first does so when the legend does.
const LOTS: [f32; PATCHES.len()] = [0.5, 0.35, 0.65, 0.2, 0.8, 0.42, 0.58, 0.28];

/// By a drift's rank: how many plants it has. The first fill out a patch; later ones are strays.
const PLANTS: [(f32, f32); 3] = [(7.0, 27.0), (20.0, 8.0), (40.0, 2.0)];

/// Stamps are baked for each of these nearnesses.
const BAKED_AT: [f32; 3] = [0.35, 0.7, 1.1];

pub(super) struct Flower {
    at: Vec2,
    head: Vec2,
    nearness: f32,
    beat: u8,
}

pub(super) struct Flowers {
    pub flock: Flock<Flower>,
    /// How many drifts are there for as long as the layout lasts.
    lasting: usize,
}

impl Flowers {
    pub fn patches(site: &Snapshot) -> usize {
        (site.total_categories as usize).min(PATCHES.len())
    }

    pub fn new(knoll: &Knoll, body: &Body, year: &Year, patches: usize) -> Self {
        let (view, dice) = (&knoll.view, &mut Dice::new(body.seed, "flowers"));
        let mut atlas = Atlas::new((512.0 * view.unit) as u32);
        let patches = &PATCHES[..patches.max(1)];
        // Each site has its kinds in other places.
        let shuffle = dice.below(4);
        let mut bake = |index: usize, nearness: f32| {
            let season = year.season(LOTS[index]);
            let is_thrift = knoll.lie.is_salty
                && index.is_multiple_of(4)
                && matches!(season, Season::Spring | Season::Summer);
            let (kind, color) = if is_thrift {
                THRIFT
            } else {
                flora(season)[index / 4 * 4 + (index + shuffle) % 4]
            };
            let (canvas, head) =
                wildflower(kind, Rgb::hex(color), knoll.flower_scale(nearness), dice);
            (atlas.add(canvas), head)
        };
        let stamps: Vec<_> = (0..patches.len())
            .map(|index| BAKED_AT.map(|nearness| [(); 4].map(|()| bake(index, nearness))))
            .collect();

        let (across, depth) = &knoll.lie.beds;
        let mut members = Vec::new();
        for rank in 0..Budgets::MAX.flowers as usize {
            let patch = rank % patches.len();
            let (share, nearness) = patches[patch];
            let stray = ((rank / patches.len()) as f32).sqrt();
            let x = knoll.column(lerp(across.start, across.end, share))
                + dice.spread(0.055) * stray * view.size.x
                + dice.spread(40.0) * view.unit;
            let (nearness, slant) =
                (nearness + dice.spread(0.16) * stray.min(2.0), dice.spread(0.1));
            for _ in 0..(along(&PLANTS, rank as f32) * (1.0 - 0.62 * year.winter)).ceil() as usize {
                let offset =
                    vec2(dice.spread(1.0) + dice.spread(1.0), dice.spread(1.0) + dice.spread(1.0));
                let nearness = depth
                    * (nearness + lerp(0.15, 0.06, year.winter) * offset.y + slant * offset.x)
                        .clamp(0.05, 1.1);
                let at = knoll.point(
                    x + lerp(78.0, 30.0, year.winter) * offset.x * knoll.scale(nearness),
                    nearness,
                );
                let kind = if dice.chance(0.14 * (1.0 - year.winter)) {
                    dice.below(patches.len())
                } else {
                    patch
                };
                let size = BAKED_AT.partition_point(|&baked| baked < nearness);
                let (stamp, head) = dice.pick(&stamps[kind][size]);
                let scale = vec2(dice.sign(), 1.0) * knoll.scale(nearness)
                    / knoll.scale(BAKED_AT[size])
                    * dice.within(0.62..1.08);
                let tilt = dice.spread(0.22);
                let plant = Flower {
                    at,
                    head: at + Vec2::from_angle(tilt).rotate(head * scale),
                    nearness,
                    beat: dice.beat(),
                };
                // None may stand behind the trunk, or hide the foot.
                let is_free = knoll.holds(at) && !knoll.is_behind_rock(at);
                if is_free && !body.hides(plant.head, 8.0 * view.unit) {
                    members.push(Member {
                        rank,
                        sprite: Sprite::new(stamp, at).stretched(scale).turned(tilt),
                        traits: plant,
                    });
                }
            }
        }
        members.sort_by(|a, b| a.traits.at.y.total_cmp(&b.traits.at.y));
        Self {
            flock: Flock::new(members, &atlas.finish().into()).bending(),
            lasting: patches.len().clamp(3, 7),
        }
    }

    /// Flower heads for butterflies to visit. With no categories they are places in the grass.
    pub fn perches(&self) -> Vec<Vec2> {
        let lasting = self.flock.members().iter().filter(|member| member.rank < self.lasting);
        lasting.map(|member| member.traits.head).collect()
    }

    pub fn relight(&mut self, light: &Light, tree: &Plant, mood: &Mood) {
        self.flock.relight(|plant| {
            let shadow = tree.shadow(plant.at, light) * mood.shade * light.contrast;
            let exposure = 1.0
                - 0.65 * shadow
                - 0.2 * smoothstep(0.7, 1.1, plant.nearness)
                - 0.4 * light.night;
            // Colours fade by moonlight.
            let lit = light.on(Rgb::WHITE, exposure);
            Tint::new(lit, lit * lerp(0.04, 0.3, light.night), 1.0)
        });
    }

    /// In still air, with `drifts` of them up and each at this `size`.
    pub fn draw_some(&self, frame: &mut Frame, group: u16, drifts: f32, size: f32) {
        let sprung = |(member, tint): (&Member<Flower>, Tint)| {
            let late = 0.5 * f32::from(member.traits.beat) / 255.0;
            let sprung = smoothstep(late, late + 0.5, (drifts - member.rank as f32).min(size));
            (sprung > 0.0).then(|| (member.sprite.scaled(sprung), tint))
        };
        frame.add(&Draw::tinted(self.flock.lit().filter_map(sprung), self.flock.texture()), group);
    }

    pub fn draw(&self, frame: &mut Frame, wind: &Wind, grown: f32) {
        self.flock.draw(frame, 0, |plant, presence| {
            let sprung = smoothstep(0.0, 0.3, grown - 0.2 - 0.5 * f32::from(plant.beat) / 255.0);
            let bend = wind.gust(plant.at) * (0.2 + 0.12 * wind.flutter(plant.beat)) - 0.04;
            Pose::turned(bend, presence * sprung)
        });
    }
}
