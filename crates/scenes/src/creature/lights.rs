//! What comes and goes as the creature grows: the glows of shocks, and the ends of the arms.

use glam::Vec2;
use growth::Creature;
use paint::{Draw, Frame, Group, Pose, Rgb, Tint};

use super::brushes::Brushes;
use super::layout::Layout;
use super::palette::{BUD, DEEP, GLOW, WITHERED};
use super::player::AFTERGLOW;
use crate::easing::{lerp, smoothstep};

/// The radius, in units of the tank, and the strength of the mildest glow and of the worst.
const GLOW_RADIUS: (f32, f32) = (36.0, 80.0);
const GLOW_STRENGTH: (f32, f32) = (0.4, 0.8);

const DOT_RADIUS: f32 = 2.3;

/// The steps in which a bud opens, or goes out.
const BUDDING: f32 = 8.0;

/// How much larger a bud is while it grows than once it rests.
const FLARE: f32 = 1.6;

pub(super) struct Lights {
    layout: Layout,
    glows: Draw,
    /// The step of each glow.
    shocks: Vec<f32>,
    /// At the origin, to be moved to each tip.
    bud: Draw,
    /// Only the dead have them.
    dots: Option<Draw>,
}

impl Lights {
    pub fn new(creature: &Creature, is_alive: bool, layout: &Layout, brushes: &Brushes) -> Self {
        let unit = layout.unit;
        let mut glows = brushes.draw(creature.shocks.iter().map(|shock| {
            let (branch, severity) = (&creature.branches[shock.branch], shock.severity as f32);
            let at = layout.place(branch.vertices[shock.step - branch.born]);
            (
                brushes.haze(at, unit * lerp(GLOW_RADIUS.0, GLOW_RADIUS.1, severity)),
                Tint::glow(GLOW, lerp(GLOW_STRENGTH.0, GLOW_STRENGTH.1, severity)),
            )
        }));
        let mut bud = brushes.draw([
            (brushes.haze(Vec2::ZERO, 17.0 * unit), Tint::glow(BUD, 0.13)),
            (brushes.haze(Vec2::ZERO, 5.0 * unit), Tint::glow(BUD, 0.55)),
            (brushes.disc(Vec2::ZERO, 1.2 * unit), Tint::flat(Rgb::WHITE, 1.0)),
        ]);
        (glows.clip, glows.style.dither, bud.clip) = (layout.clip(), true, layout.clip());
        let ends = creature.branches.iter().filter_map(|branch| branch.vertices.last());
        let dots = ends.flat_map(|&end| {
            let disc = |radius: f32| brushes.disc(layout.place(end), radius * unit);
            [
                (disc(DOT_RADIUS + 1.0), Tint::flat(DEEP, 0.7)),
                (disc(DOT_RADIUS), Tint::flat(WITHERED, 1.0)),
            ]
        });
        Self {
            layout: *layout,
            glows,
            shocks: creature.shocks.iter().map(|shock| shock.step as f32).collect(),
            bud,
            dots: (!is_alive).then(|| brushes.draw(dots)),
        }
    }

    pub fn draw_glows(&self, frame: &mut Frame, position: f32) {
        let pose = |step: &f32| match position - step {
            elapsed @ 0.0..AFTERGLOW => {
                Pose::new(0.0, smoothstep(-1.0, 2.0, elapsed), 1.0 - elapsed / AFTERGLOW, 1.0)
            }
            _ => Pose::scaled(0.0),
        };
        frame.add_posed(&self.glows, 0, self.shocks.iter().map(pose));
    }

    pub fn draw_tips(&self, frame: &mut Frame, creature: &Creature, position: f32) {
        let steps = creature.steps.len();
        let size = lerp(FLARE, 1.0, smoothstep(0.0, AFTERGLOW, position - steps as f32));
        for branch in &creature.branches {
            let (age, last) = (position - branch.born as f32, branch.vertices.len() - 1);
            let lives_on = self.dots.is_none() && branch.end() == steps;
            let fading = if lives_on { 1.0 } else { smoothstep(BUDDING, 0.0, age - last as f32) };
            let opacity = smoothstep(0.0, BUDDING, age) * fading;
            if opacity > 0.0 {
                let vertex = |index: usize| self.layout.place(branch.vertices[index.min(last)]);
                let at = vertex(age as usize).lerp(vertex(age as usize + 1), age.fract());
                frame.add_in(&self.bud, Group::magnified(size, at, opacity));
            }
        }
        if let Some(dots) = self.dots.as_ref().filter(|_| position > steps as f32) {
            let opacity = smoothstep(0.0, BUDDING, position - steps as f32);
            frame.add_in(dots, Group::faded(opacity));
        }
    }
}
