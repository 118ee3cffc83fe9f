//! Fireflies, for users online. They come out at night, and in winter are glints of lantern light.

use glam::{Vec2, vec2};
use growth::Hormones;
use paint::{Frame, Group, Pose, Rgb, Sprite, Tint};
use raster::Atlas;

use crate::chance::Dice;
use crate::easing::{lerp, phase, smoothstep};
use crate::flock::{Flock, Member};
use crate::plant::Body;
use crate::sky::{Light, glow};
use crate::view::View;

/// The halo and the core: radius in design units, the colours of a firefly and a lantern, and strength.
const PARTS: [(f32, [u32; 2], f32); 2] =
    [(30.0, [0xb8e848, 0xff9828], 0.55), (5.5, [0xfaffc8, 0xffe8a0], 1.0)];

struct Firefly {
    home: Vec2,
    hertz: [f32; 3],
    offset: f32,
}

pub(super) struct Fireflies {
    /// Its traits are indexes into `PARTS`.
    pub flock: Flock<usize>,
    flies: Vec<Firefly>,
    unit: f32,
    is_winter: bool,
    pub darkness: f32,
}

impl Fireflies {
    pub fn new(body: &Body, view: &View, is_winter: bool) -> Self {
        let mut dice = Dice::new(body.seed, "fireflies");
        let mut atlas = Atlas::new(1);
        let stamps = [
            atlas.add(glow(PARTS[0].0 * body.unit, 2.8)),
            atlas.add(glow(PARTS[1].0 * body.unit, 1.0)),
        ];
        let fly = |rank: usize| {
            // The first few keep near the tree, where they are sure to be noticed.
            let reach = lerp(260.0, 820.0, smoothstep(0.0, 16.0, rank as f32)) * body.unit;
            let x = (body.foot.x + dice.spread(reach)).rem_euclid(view.size.x);
            let y = body.foot.y + 60.0 * body.unit - dice.unit().powf(1.6) * 260.0 * body.unit;
            // Every other one drifts through the crown.
            let (low, high) = (
                body.low.truncate(),
                body.high.truncate().with_y(body.foot.y - 0.25 * body.height()),
            );
            let in_crown = (low + high + dice.in_disc() * 0.85 * (high - low)) / 2.0;
            let home = if rank % 2 == 1 { in_crown } else { vec2(x, y) };
            let hertz = [dice.within(0.02..0.045), dice.within(0.05..0.08), dice.within(0.14..0.2)];
            Firefly { home, hertz, offset: dice.angle() }
        };
        let flies: Vec<Firefly> = (0..Hormones::MAX_SPARK as usize).map(fly).collect();
        let parts = |rank: usize| {
            [0, 1].map(|part| Member {
                rank,
                sprite: Sprite::new(stamps[part], Vec2::ZERO).in_group(rank),
                traits: part,
            })
        };
        let flock = Flock::new((0..flies.len()).flat_map(parts).collect(), &atlas.finish().into());
        Self { flock, flies, unit: body.unit, is_winter, darkness: 0.0 }
    }

    pub fn relight(&mut self, light: &Light) {
        self.darkness = smoothstep(-1.5, -7.0, light.heavens.elevation) * light.clarity;
        self.flock.relight(|&part| {
            Tint::glow(Rgb::hex(PARTS[part].1[usize::from(self.is_winter)]), PARTS[part].2)
        });
    }

    pub fn draw(&self, frame: &mut Frame, time: f64, opacity: f32) {
        if opacity == 0.0 {
            return;
        }
        let first = frame.add_groups(self.flies[..self.flock.counts().1].iter().map(|fly| {
            let [slow, quick, flashing] = fly.hertz.map(|hertz| phase(time, hertz) + fly.offset);
            // It flashes as it swoops upwards, and glimmers in between so that it can be counted.
            let flash = smoothstep(0.1, 0.9, flashing.cos());
            let wander = vec2(
                75.0 * slow.sin() + 24.0 * quick.cos(),
                30.0 * (quick + slow).sin() - 11.0 * flashing.sin(),
            );
            let opacity = opacity * lerp(0.55, 1.0, flash);
            Group::magnified(
                lerp(0.7, 1.1, flash),
                fly.home + wander * self.unit * if self.is_winter { 0.3 } else { 1.0 },
                opacity,
            )
        }));
        self.flock.draw(frame, first, |_, presence| Pose::faded(presence));
    }
}
