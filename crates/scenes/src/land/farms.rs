//! Far-off houses, with lit windows at night and smoke in winter.

use glam::{Affine2, Vec2, vec2};
use paint::{Rgb, Sprite, Tint};
use raster::{Atlas, Canvas, Ink, Outline};

use super::{Colors, Setting, Stratum};
use crate::chance::Noise;
use crate::easing::{bell, smoothstep};
use crate::mosaic::Mosaic;
use crate::sky::glow;

#[derive(Clone, Copy)]
enum Part {
    Walls,
    Roof,
    Windows,
    Halo,
    Smoke,
}

/// Paints a house at each point, about `height` design units to its ridge.
pub(super) fn build(setting: &mut Setting, places: &[Vec2], height: f32, distance: f32) {
    let (size, mut atlas) = (height * setting.view.unit, Atlas::new(1));
    let mut bake = |shapes: &[(&[(f32, f32)], f32)]| {
        let mut canvas = Canvas::around(1.6 * size + 2.0);
        canvas.transform = Affine2::from_scale(Vec2::splat(size));
        for (corners, tone) in shapes {
            let outline =
                corners[1..].iter().copied().fold(Outline::from(corners[0]), Outline::line);
            canvas.fill(&outline, Ink::tone(*tone));
        }
        atlas.add(canvas)
    };
    let pane = |x: f32| [(x, -0.42), (x + 0.17, -0.42), (x + 0.17, -0.2), (x, -0.2)];
    let gable = [(-1.0, 0.0), (-1.0, -0.55), (-0.62, -1.0), (-0.24, -0.55), (-0.24, 0.0)];
    let side = [(-0.26, 0.0), (-0.26, -0.56), (1.0, -0.56), (1.0, -0.3), (1.5, -0.3), (1.5, 0.0)];
    let chimney = [(0.3, -0.9), (0.3, -1.22), (0.46, -1.22), (0.46, -0.9)];
    let roof = [(-0.66, -1.02), (0.72, -1.02), (1.08, -0.52), (-0.22, -0.52)];
    let lean_to = [(1.0, -0.5), (1.58, -0.26), (1.0, -0.26)];
    let parts = [
        (Part::Walls, bake(&[(&side, 0.0), (&chimney, 0.0), (&gable, 1.0)])),
        (Part::Roof, bake(&[(&roof, 1.0), (&lean_to, 1.0)])),
        (Part::Windows, bake(&[(&pane(-0.7), 1.0), (&pane(0.02), 1.0), (&pane(0.56), 1.0)])),
        (Part::Halo, atlas.add(glow(2.2 * size, 3.0))),
        (Part::Smoke, atlas.add(smoke(size))),
    ];
    let houses =
        places.iter().flat_map(|&at| parts.map(|(part, it)| (Sprite::new(it, at), (at, part))));
    let mosaic = Mosaic::sprites(houses.collect::<Vec<_>>(), &atlas.finish().into());
    setting.scenery.add(Stratum::Far, mosaic, move |&(at, part), colors| {
        let hazed = |color: Rgb| colors.hazed(color, at, 0.7 * distance, 0.0);
        let (light, lamp) = (colors.light, lamplight(colors));
        match part {
            Part::Walls => {
                let [left, right] =
                    colors.sunlit().map(|sun| hazed(light.on(Rgb::hex(0xfff4e0), 0.3 + 0.7 * sun)));
                Tint::new(left, right, 1.0)
            }
            Part::Roof => {
                let tiles =
                    light.on(Rgb::hex(0xc0583c), 0.7).mix(colors.snow.at(0.95), colors.year.snow);
                Tint::flat(hazed(tiles), 1.0)
            }
            Part::Windows => {
                Tint::flat(hazed(light.palette.fill * 0.5).mix(Rgb::hex(0xffd070), lamp), 1.0)
            }
            Part::Halo => Tint::glow(Rgb::hex(0xff9c38), 0.4 * lamp),
            Part::Smoke => Tint::flat(light.palette.cloud_top, 0.8 * colors.year.winter),
        }
    });
}

/// How brightly lamps show, 0 to 1.
pub(super) fn lamplight(colors: &Colors) -> f32 {
    smoothstep(1.0, -5.0, colors.light.heavens.elevation) * (1.0 - 0.85 * colors.light.air.mist)
}

/// It rises from the chimney and leans downwind.
fn smoke(size: f32) -> Canvas {
    let noise = Noise::smooth(5);
    Canvas::new(vec2(-1.0, -7.0) * size, vec2(6.0, -1.2) * size).shade(|at| {
        let (x, rise) = (at.x / size, (-at.y / size - 1.2).max(0.0));
        let middle = 0.38 + 0.12 * rise * rise + 0.12 * rise * noise.at(rise, 0.0);
        let puffs = 0.75 + 0.3 * noise.at(1.5 * x, 2.0 * rise);
        Ink(
            Rgb::WHITE,
            puffs * bell((x - middle) / (0.1 + 0.13 * rise)) * smoothstep(5.6, 0.5, rise),
        )
    })
}
