//! A windmill, whose sails turn with the wind.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine2, Vec2};
use paint::{Draw, Frame, Group, Rgb, Sprite, Tint};
use raster::{Atlas, Canvas, Ink, Outline};

use crate::easing::phase;
use crate::land::scenery::Mover;
use crate::land::{Colors, Setting, Stratum};
use crate::mosaic::Mosaic;
use crate::wind::Wind;

/// Of its hub, in design units.
const HEIGHT: f32 = 30.0;

struct Sails {
    draw: Draw,
    hub: Vec2,
    distance: f32,
}

pub(super) fn build(setting: &mut Setting, at: Vec2, distance: f32) {
    let (size, mut atlas) = (HEIGHT * setting.view.unit, Atlas::new(1));
    let [mut tower, mut sails] = [(); 2].map(|()| Canvas::around(1.3 * size + 2.0));
    tower.transform = Affine2::from_scale(Vec2::splat(size));
    let walls = Outline::from((-0.27, 0.0)).line((-0.16, -0.95)).curve((0.0, -1.3), (0.16, -0.95));
    let inks = [1.0, 1.0, 0.0, 0.0].map(Ink::tone);
    tower.fill_graded(&walls.line((0.27, 0.0)), (-0.27, 0.0), (0.27, 0.0), &inks);
    for arm in 0..4 {
        sails.transform = Affine2::from_scale_angle_translation(
            Vec2::splat(size),
            FRAC_PI_2 * arm as f32,
            Vec2::ZERO,
        );
        let cloth =
            Outline::from((0.18, 0.0)).line((0.78, 0.0)).line((0.78, 0.17)).line((0.18, 0.13));
        sails.fill(&cloth, Ink::tone(1.0).faded(0.9));
        sails.stroke(&Outline::from(Vec2::ZERO).line((0.8, 0.0)), 0.04, Ink::tone(0.0));
    }
    let (tower, sails) = (atlas.add(tower), atlas.add(sails));
    let texture = atlas.finish().into();
    let mosaic = Mosaic::sprites([(Sprite::new(tower, at), ())], &texture);
    setting.scenery.add(Stratum::Far, mosaic, move |(), colors| {
        let [left, right] = colors.sunlit().map(|sun| {
            colors.hazed(
                colors.light.on(Rgb::hex(0xf4e8d4), 0.2 + 0.8 * sun),
                at,
                0.7 * distance,
                0.0,
            )
        });
        Tint::new(left, right, 1.0)
    });
    let draw = Draw::sprites([Sprite::new(sails, Vec2::ZERO)], &texture);
    setting.scenery.add_mover(Sails { draw, hub: at - Vec2::Y * size, distance });
}

impl Mover for Sails {
    fn relight(&mut self, colors: &Colors) {
        let [cloth, wood] = [0xe8d8c0, 0x584038].map(|color| {
            colors.hazed(colors.light.on(Rgb::hex(color), 0.7), self.hub, 0.7 * self.distance, 0.0)
        });
        self.draw.relight([Tint::new(cloth, wood, 1.0)]);
    }

    fn draw(&self, frame: &mut Frame, wind: &Wind) {
        let turned = Affine2::from_angle_translation(0.5 - phase(wind.clock, 0.04), self.hub);
        frame.add_in(&self.draw, Group::new(turned, 1.0));
    }
}
