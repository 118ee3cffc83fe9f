//! Cloud that lies in the valley below, and wisps of it that drift along the slopes. It is white and
//! keeps its shape, so that nobody takes it for fog.

use glam::{Vec2, vec2};
use paint::{Draw, Frame, Group, Sprite, Tint};
use raster::Atlas;

use crate::easing::{lerp, phase};
use crate::land::scenery::Mover;
use crate::land::{Colors, Setting, Stratum};
use crate::mosaic::Mosaic;
use crate::sky::{cumulus, stratus};
use crate::wind::Wind;

/// In design units.
const BILLOW: Vec2 = vec2(520.0, 110.0);

/// The depth of each row, and the size of its billows.
const ROWS: [(f32, f32); 4] = [(96.0, 0.6), (120.0, 0.76), (148.0, 0.9), (184.0, 1.0)];

/// Each wisp's share of the way from the open edge, its depth and its size.
const WISPS: [(f32, f32, f32); 2] = [(0.1, -70.0, 0.85), (0.33, -10.0, 1.0)];

pub(super) fn fill(setting: &mut Setting) {
    let (view, mut dice) = (setting.view, setting.dice("cloud sea"));
    let (bake, mut atlas) = (view.unit.min(2.0), Atlas::new(1));
    let stamps = [(); 4].map(|()| atlas.add(cumulus(BILLOW * bake, &mut dice)));
    let wisp = atlas.add(stratus(vec2(420.0, 46.0) * bake, &mut dice));
    let texture = atlas.finish().into();
    let billow = |index: usize, at: Vec2, size: f32| {
        Sprite::new(stamps[index % 4], at)
            .stretched(vec2(1.15 * view.handedness, 0.8) * size * view.unit / bake)
    };
    let floor = Mosaic::wash(&view, [66.0, 92.0, 190.0].into_iter().map(|depth| view.row(depth)));
    let top = view.row(80.0);
    setting.scenery.add(Stratum::Far, floor, move |&at, colors| {
        let belly = colors.light.palette.cloud_belly.mix(colors.light.palette.cloud_top, 0.35);
        Tint::flat(belly, f32::from(at.y > top))
    });
    let mut billows = Vec::new();
    for (depth, size) in ROWS {
        for x in view.columns(0.5 * size * BILLOW.x) {
            let at = vec2(x + dice.spread(60.0) * view.unit, view.row(depth + dice.spread(7.0)));
            billows.push((billow(dice.below(4), at, size * dice.within(0.8..1.15)), (at, size)));
        }
    }
    let mosaic = Mosaic::sprites(billows, &texture);
    setting
        .scenery
        .add(Stratum::Far, mosaic, |&(at, size), colors| tint(at, lerp(0.5, 0.0, size), colors));
    for (share, depth, size) in WISPS {
        let sprite = Sprite::new(wisp, Vec2::ZERO).scaled(size * view.unit / bake);
        setting.scenery.add_mover(Wisp {
            draw: Draw::sprites([sprite], &texture),
            home: vec2(setting.knoll.column(share), view.row(depth)),
            reach: 130.0 * view.unit,
            hertz: 1.0 / dice.within(260.0..400.0),
        });
    }
}

fn tint(at: Vec2, distance: f32, colors: &Colors) -> Tint {
    let (light, palette) = (colors.light, &colors.light.palette);
    let top =
        palette.cloud_top.mix(palette.glow, 0.6 * light.glow_at(at)) * (1.0 + 0.25 * light.night);
    Tint::new(
        top.mix(palette.haze, 0.3 + 0.5 * distance),
        palette.cloud_belly.mix(palette.haze, 0.2 + distance) * 0.94,
        1.0,
    )
}

struct Wisp {
    draw: Draw,
    home: Vec2,
    reach: f32,
    hertz: f32,
}

impl Mover for Wisp {
    fn relight(&mut self, colors: &Colors) {
        self.draw.relight([tint(self.home, 0.15, colors)]);
    }

    fn draw(&self, frame: &mut Frame, wind: &Wind) {
        let at = self.home + Vec2::X * self.reach * phase(wind.time, self.hertz).sin();
        frame.add_in(&self.draw, Group::moved(at, 0.92));
    }
}
