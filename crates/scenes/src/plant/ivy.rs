//! Ivy, for pages. It climbs the trunk and then the great limbs.

use glam::{Affine2, Vec2, Vec3, vec2};
use paint::{Frame, Pose, Rgb, Sprite, Texture, Tint};
use raster::{Atlas, Canvas, Ink, Outline};

use super::body::Body;
use super::boughs::Boughs;
use super::clumps::Clumps;
use super::growing::{self, Name};
use super::pigment::Pigment;
use crate::chance::Dice;
use crate::easing::{lerp, smoothstep};
use crate::flock::{Flock, Member};
use crate::wind::Wind;

const MAX_SPRIGS: usize = 260;
const RUNNERS: usize = 3;

/// By daylight: an old leaf, a new one, and their paler veins and rim.
const DARK: Rgb = Rgb::hex(0x1a6448);
const FRESH: Rgb = Rgb::hex(0x5c9838);
const PALE: Rgb = Rgb::hex(0xc0ec90);

pub(super) struct Sprig {
    at: Vec3,
    joint: usize,
    /// From −1 at the left edge of the wood to 1.
    side: f32,
    tone: f32,
    /// From 0 for an old, blue-green leaf to 1 for a new, yellow one.
    freshness: f32,
    beat: u8,
}

pub(super) struct Ivy {
    pub flock: Flock<Sprig>,
}

impl Ivy {
    pub fn new(body: &Body, boughs: &Boughs) -> Self {
        let mut dice = Dice::new(body.seed, "ivy");
        let size = (0.3 * body.trunk_radius()).clamp(7.0 * body.unit, 11.5 * body.unit);
        let mut atlas = Atlas::new((20.0 * size) as u32);
        let stamps = [(); 11].map(|()| atlas.add(sprig(size, &mut dice)));

        let runners: Vec<Vec<usize>> =
            (0..RUNNERS).map(|runner| runner_path(body, runner)).collect();
        let bark = body.trunk_radius() * body.joints[runners[0][runners[0].len() - 1]].reach;
        // Thin wood has room for fewer, spaced out over the same ranks.
        let stride = (MAX_SPRIGS as f32
            / (0.85 * body.species.ivy * bark / (size * size)).clamp(3.0, MAX_SPRIGS as f32))
        .round() as usize;
        let member = |(index, rank): (usize, usize)| {
            let (runner, climb) = (index % RUNNERS, rank as f32 / MAX_SPRIGS as f32);
            let path = &runners[runner];
            // Each runner has its own pace, so that the cloak ends in tongues.
            let reach =
                body.joints[path[path.len() - 1]].reach * climb.powf(0.85 + 0.25 * runner as f32);
            let next = path
                .partition_point(|&joint| body.joints[joint].reach < reach)
                .clamp(1, path.len() - 1);
            let (from, to) = (&body.joints[path[next - 1]], &body.joints[path[next]]);
            let centre =
                from.at.lerp(to.at, (reach - from.reach) / (to.reach - from.reach).max(1e-3));
            let side = 0.72
                * (reach / (1.5 * body.trunk_radius()).max(3.0 * size) + 1.1 * runner as f32).sin()
                + dice.spread(0.34);
            let flare = lerp(1.3, 1.0, smoothstep(0.0, 1.5 * to.radius, reach));
            let across = (to.at - from.at).truncate().normalize_or(Vec2::NEG_Y).perp();
            let at = centre.truncate() + across * side * to.radius * flare;
            let sprite = Sprite::new(dice.pick(&stamps), at)
                .stretched(vec2(dice.sign(), 1.0) * dice.within(0.7..1.1) * lerp(1.1, 0.72, climb));
            let sprig = Sprig {
                at: at.extend(centre.z),
                joint: path[next],
                side,
                tone: dice.spread(0.18),
                freshness: dice.unit().powi(2) * (0.5 + climb).min(1.0),
                beat: dice.beat(),
            };
            Member {
                rank,
                sprite: sprite.turned(dice.spread(0.5)).in_group(boughs.of_joint(path[next])),
                traits: sprig,
            }
        };
        let members = (0..MAX_SPRIGS).step_by(stride).enumerate().map(member).collect();
        Self { flock: Flock::new(members, &atlas.finish().into()) }
    }

    pub fn set_structure(&mut self, structure: f32) {
        self.flock.set_count((MAX_SPRIGS as f32 * structure.powf(0.8)).round() as usize);
    }

    pub fn relight(&mut self, pigment: &Pigment, clumps: &Clumps) {
        let light = pigment.light;
        self.flock.relight(|sprig| {
            let open = lerp(
                1.0,
                clumps.openness(sprig.at, light.direction * Vec3::new(1.0, 0.3, 1.0), None),
                pigment.mood.shade,
            );
            let exposure =
                (0.4 + 0.55 * sprig.side * light.direction.x + sprig.tone) * lerp(0.8, 1.4, open);
            let exposure = exposure.clamp(0.0, 1.0);
            let color = |daylit, tone| {
                light.on(daylit, exposure).mix(light.palette.leaf.at(tone), 0.65 * light.night)
            };
            Tint::new(color(PALE, 0.75), color(DARK.mix(FRESH, sprig.freshness), 0.25), 1.0)
        });
    }

    /// As they were last lit.
    pub fn sprigs(&self) -> (Texture, Vec<growing::Sprig>) {
        let sprigs = self.flock.lit().map(|(&Member { rank, sprite, ref traits }, tint)| {
            growing::Sprig { name: Name::Ivy(rank), node: traits.joint, sprite, tint }
        });
        (self.flock.texture().clone(), sprigs.collect())
    }

    pub fn draw(&self, frame: &mut Frame, boughs: u16, wind: &Wind) {
        self.flock.draw(frame, boughs, |sprig, presence| {
            let tremble = 0.06 * wind.gust(sprig.at.truncate()) * wind.flutter(sprig.beat);
            Pose::turned(tremble, presence)
        });
    }
}

/// Up the trunk and, at the first great fork, along a limb of its own for as long as that is thick.
fn runner_path(body: &Body, runner: usize) -> Vec<usize> {
    let is_thick = |joint: &usize| {
        body.joints[*joint].radius > 0.34 * body.trunk_radius()
            && body.slab(body.joints[*joint].at.z) > 0
    };
    let mut turns = runner;
    let next = |&joint: &usize| {
        let thick: Vec<usize> =
            body.joints[joint].children.iter().copied().filter(is_thick).collect();
        let turn = turns % thick.len().max(1);
        turns /= thick.len().max(1);
        thick.get(turn).copied().or((joint == 0).then_some(1))
    };
    std::iter::successors(Some(0), next).collect()
}

/// A length of stem, with a few five-pointed leaves of unlike ages hanging from it.
fn sprig(size: f32, dice: &mut Dice) -> Canvas {
    let mut canvas = Canvas::around(2.8 * size + 2.0);
    let stem = Outline::from(vec2(dice.spread(0.4), 1.1) * size)
        .curve(Vec2::X * dice.spread(size), vec2(dice.spread(0.5), -1.5) * size);
    canvas.stroke(&stem, 0.09 * size, Ink::tone(0.3));
    let (leaves, side) = (2 + dice.below(3), dice.sign());
    for index in 0..leaves {
        let rise = index as f32 / leaves as f32;
        let offset = vec2([0.55, -0.55][index % 2] * side, 0.3 - 1.7 * rise);
        let (at, tone) =
            ((offset + 0.3 * dice.in_disc()) * size, dice.within(0.0..0.3) + 0.2 * rise);
        canvas.transform = Affine2::from_scale_angle_translation(
            vec2(dice.within(0.6..1.1), 1.0) * size * dice.within(0.75..1.15) * (1.0 - 0.5 * rise),
            -0.9 * offset.x + dice.spread(0.6),
            at,
        );
        let points = [
            vec2(-0.42, -0.2),
            vec2(-0.62, 0.38),
            vec2(0.0, 1.0),
            vec2(0.62, 0.38),
            vec2(0.42, -0.2),
        ];
        let mut blade = Outline::from((0.0, -0.05)).line(points[0]);
        for pair in points.windows(2) {
            blade = blade.curve((pair[0] + pair[1]) * 0.36 + Vec2::Y * 0.05, pair[1]);
        }
        let blade = blade.line((0.0, -0.05));
        canvas.fill_graded(
            &blade,
            (-0.5, -0.2),
            (0.4, 0.9),
            &[Ink::tone(tone + 0.22), Ink::tone(tone - 0.1)],
        );
        canvas.stroke(&blade, 0.06, Ink::tone(tone + 0.4).faded(0.4));
        for point in &points[1..4] {
            canvas.stroke(
                &Outline::from(Vec2::ZERO).line(*point * 0.75),
                0.05,
                Ink::tone(tone + 0.5).faded(0.6),
            );
        }
    }
    canvas
}
