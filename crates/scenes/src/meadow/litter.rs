//! What lies at the foot of the tree: a seedling's mound and acorn, or bare soil and fallen leaves.

use glam::{Affine2, Vec2, vec2};
use paint::{Draw, Frame, Rgb, Sprite, Tint};
use raster::{Atlas, Canvas, Ink, Outline};

use crate::calendar::Year;
use crate::chance::Dice;
use crate::easing::{lerp, smoothstep};
use crate::plant::{Body, Pigment};

/// Until this age the earth around the stem is bare.
const SEEDLING_DAYS: f32 = 45.0;

const FALLEN_LEAVES: f32 = 7.0;

pub(crate) struct Litter {
    draw: Draw,
    /// One for each fallen leaf; none for a mound.
    tones: Vec<f32>,
    soil: Draw,
}

impl Litter {
    pub fn new(body: &Body, year: &Year) -> Self {
        let (mut atlas, dice) = (Atlas::new(1), &mut Dice::new(body.seed, "litter"));
        let (sprites, tones) = if body.age_days < SEEDLING_DAYS {
            let unit = body.unit * lerp(0.55, 1.0, smoothstep(25.0, 0.0, body.age_days));
            (
                vec![Sprite::new(atlas.add(mound(unit, body.has_acorn(), dice)), body.foot)],
                Vec::new(),
            )
        } else {
            let stamp = atlas.add(body.loose_leaf(15.0 * body.unit, dice));
            let leaf = |_| {
                let at = body.foot
                    + (dice.in_disc() * vec2(0.4, 0.016) + Vec2::Y * 0.02) * body.height();
                (
                    Sprite::new(stamp, at).turned(dice.angle()).stretched(vec2(1.0, 0.6)),
                    dice.within(0.5..0.9),
                )
            };
            (0..(FALLEN_LEAVES * (1.0 - year.snow)) as usize).map(leaf).unzip()
        };
        let earth = atlas.add(mound(0.034 * body.trunk_radius(), false, dice));
        let soil = Sprite::new(earth, body.foot).stretched(vec2(1.0, 0.55));
        let texture = atlas.finish().into();
        let is_bare = body.age_days >= SEEDLING_DAYS && year.snow < 0.5;
        Self {
            soil: Draw::sprites(is_bare.then_some(soil), &texture),
            draw: Draw::sprites(sprites, &texture),
            tones,
        }
    }

    /// Adds the litter, lit, to the frame of a cached layer.
    pub fn paint(&mut self, frame: &mut Frame, pigment: &Pigment) {
        self.soil.relight_evenly(Tint::new(pigment.light.on(Rgb::WHITE, 0.3), Rgb::BLACK, 0.4));
        frame.add(&self.soil, 0);
        if self.tones.is_empty() {
            self.draw.relight_evenly(Tint::new(
                pigment.light.on(Rgb::WHITE, 0.85),
                Rgb::BLACK,
                1.0,
            ));
        } else {
            self.draw.relight(self.tones.iter().map(|tone| {
                Tint::new(pigment.dry_leaf(*tone), pigment.dry_leaf(tone - 0.35), 1.0)
            }));
        }
        frame.add(&self.draw, 0);
    }
}

/// Turned earth in its daylight colours, with any acorn that a seedling came from.
fn mound(unit: f32, has_acorn: bool, dice: &mut Dice) -> Canvas {
    let mut canvas = Canvas::around(110.0 * unit);
    canvas.transform = Affine2::from_scale(Vec2::splat(unit));
    let earth = Outline::from((-100.0, 22.0)).cubic((-55.0, 14.0), (-42.0, -13.0), (0.0, -13.0));
    let earth =
        earth.cubic((42.0, -13.0), (60.0, 14.0), (104.0, 22.0)).curve((0.0, 46.0), (-100.0, 22.0));
    let inks =
        [Ink::hex(0xa8825a), Ink::hex(0x7c5a40), Ink::hex(0x54443a), Ink::hex(0x40503a).faded(0.0)];
    canvas.fill_graded(&earth, (-6.0, -13.0), (0.0, 36.0), &inks);
    for _ in 0..60 {
        let at = dice.in_disc() * vec2(52.0, 11.0) + Vec2::Y * 8.0;
        let ink = Ink::hex(dice.pick(&[0xc4a078, 0x4c382c]));
        canvas.fill(&Outline::oval(at, vec2(1.6, 0.9) * dice.within(0.6..1.8)), ink.faded(0.5));
    }
    if !has_acorn {
        return canvas;
    }
    canvas.fill(&Outline::oval((31.0, 11.0), (24.0, 5.0)), Ink::hex(0x33261e).faded(0.5));
    canvas.transform *=
        Affine2::from_scale_angle_translation(Vec2::splat(15.0), 0.3, vec2(29.0, 1.0));
    let nut = Outline::from((0.5, -0.72)).cubic((-0.5, -0.85), (-1.2, -0.45), (-1.38, 0.0)).cubic(
        (-1.2, 0.45),
        (-0.5, 0.85),
        (0.5, 0.72),
    );
    canvas.fill_graded(
        &nut,
        (0.0, -0.75),
        (0.0, 0.75),
        &[Ink::hex(0xecb868), Ink::hex(0xb87434), Ink::hex(0x70401e)],
    );
    canvas.stroke(
        &Outline::from((-1.35, 0.0)).curve((-0.9, -0.12), (-0.35, 0.02)),
        0.09,
        Ink::hex(0xf4e8b0),
    );
    let cup = Outline::from((0.2, -0.82))
        .cubic((1.45, -0.9), (1.45, 0.9), (0.2, 0.82))
        .curve((0.42, 0.0), (0.2, -0.82));
    canvas.fill_graded(&cup, (0.0, -0.8), (0.0, 0.8), &[Ink::hex(0xb09468), Ink::hex(0x54402c)]);
    canvas.stroke(
        &Outline::from((1.1, 0.0)).curve((1.4, 0.0), (1.55, -0.22)),
        0.16,
        Ink::hex(0x6c5438),
    );
    canvas
}
