//! The middle ground: shrubs just beyond the knoll's crest and, on some evenings, a deer beside them.

use glam::{Affine2, Vec2, vec2};
use paint::{Rgb, Sprite, Tint};
use raster::{Atlas, Canvas, Ink, Outline};

use super::countryside::Habit;
use super::woods::{self, Tree};
use super::{Setting, Stratum};
use crate::chance::{Dice, Noise};
use crate::easing::{bell, smoothstep};
use crate::mosaic::Mosaic;

/// In design units.
const SHRUB_HEIGHT: f32 = 58.0;
const DEER_HEIGHT: f32 = 34.0;

const DEER_CHANCE: f32 = 0.2;

pub(super) fn plant(setting: &mut Setting, habit: Habit) {
    let (view, mut dice) = (setting.view, setting.dice("thicket"));
    let (noise, knoll) = (Noise::smooth(dice.seed()), &*setting.knoll);
    let shrub = |x: f32| {
        let (rows, aside) = (knoll.rows(x), (x - knoll.foot.x).abs() / view.unit);
        // They leave the trunk a clear ground to stand against.
        let lush =
            noise.rough(x / view.unit / 190.0, 0.0, 0.4) + 0.55 * smoothstep(250.0, 800.0, aside);
        let size =
            smoothstep(0.3, 1.0, lush) * smoothstep(200.0, 380.0, aside) * dice.within(0.55..1.1);
        let is_level =
            (knoll.rows(x + 30.0 * view.unit).start - rows.start).abs() < 7.0 * view.unit;
        let has_ground = rows.end - rows.start > 20.0 * view.unit;
        let at = vec2(x, rows.start + (4.0 + 9.0 * size) * view.unit);
        let width = if habit == Habit::Broad { 1.1 } else { 1.0 };
        (size > 0.16 && is_level && has_ground).then_some(Tree {
            habit,
            at,
            size: vec2(width, 1.0) * (0.22 + 0.8 * size),
        })
    };
    let shrubs: Vec<Tree> = view.columns(13.0).filter_map(shrub).collect();
    let mut evening = Dice::of(setting.seed ^ 0xdee4, setting.day.number);
    let edge = shrubs
        .windows(2)
        .map(|it| [it[0].at.x, it[1].at.x])
        .find(|[a, b]| b - a > 160.0 * view.unit);
    woods::plant(setting, shrubs, SHRUB_HEIGHT, 0.13);
    if let Some([x, _]) = edge.filter(|_| evening.chance(DEER_CHANCE)) {
        let x = x + 55.0 * view.unit;
        let at = vec2(x, setting.knoll.rows(x).start);
        let mut atlas = Atlas::new(1);
        let sprite = Sprite::new(atlas.add(deer(DEER_HEIGHT * view.unit)), at);
        let mosaic = Mosaic::sprites([(sprite, at)], &atlas.finish().into());
        setting.scenery.add(Stratum::Far, mosaic, |&at, colors| {
            let light = colors.light;
            let is_dusk = smoothstep(0.3, 0.5, bell(light.heavens.elevation / 7.0));
            let coat = colors.hazed(light.on(Rgb::hex(0x84543c), 0.4), at, 0.1, 0.0);
            Tint::flat(coat, is_dusk * light.clarity)
        });
    }
}

/// Standing with its head up, facing right.
fn deer(height: f32) -> Canvas {
    let mut canvas = Canvas::around(1.3 * height + 2.0);
    canvas.transform = Affine2::from_scale(Vec2::splat(height));
    canvas.fill(&Outline::oval((0.0, -0.55), (0.34, 0.14)), Ink::tone(1.0));
    for (from, bend, to, width) in [
        ((-0.26, -0.52), (-0.36, -0.26), (-0.31, 0.0), 0.045),
        ((-0.2, -0.52), (-0.24, -0.26), (-0.18, 0.0), 0.045),
        ((0.2, -0.5), (0.2, -0.25), (0.19, 0.0), 0.04),
        ((0.25, -0.5), (0.28, -0.25), (0.28, 0.0), 0.04),
        ((0.24, -0.58), (0.36, -0.68), (0.38, -0.88), 0.11),
        ((0.38, -0.9), (0.46, -0.89), (0.53, -0.85), 0.07),
        ((0.37, -0.92), (0.32, -0.97), (0.29, -1.02), 0.035),
        ((0.4, -0.93), (0.34, -1.1), (0.44, -1.2), 0.02),
    ] {
        canvas.stroke(&Outline::from(from).curve(bend, to), width, Ink::tone(1.0));
    }
    canvas
}
