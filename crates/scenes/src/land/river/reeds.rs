//! Reeds in the near corners and along the bank, and lily pads between them.

use glam::{Vec2, vec2};
use paint::{Frame, Pose, Ramp, Sprite, Tint};
use raster::{Atlas, Canvas, Ink, Outline};

use crate::chance::Dice;
use crate::easing::lerp;
use crate::land::scenery::Mover;
use crate::land::{Colors, Setting, Stratum};
use crate::mosaic::Mosaic;
use crate::wind::Wind;

/// Of the nearest, in design units.
const HEIGHT: f32 = 190.0;

/// Each bed's share of the way from the open edge, its reach to each side in design units, and its clumps.
const BEDS: [(f32, f32, usize); 2] = [(0.01, 190.0, 11), (0.99, 130.0, 7)];

const DRY: Ramp = Ramp::hex([0x403430, 0x745838, 0xb08c50, 0xdcbc78, 0xf8e4b0]);

struct Reeds(Mosaic<(Vec2, f32, u8)>);

pub(super) fn plant(setting: &mut Setting) {
    let (view, mut dice, mut atlas) = (setting.view, setting.dice("reeds"), Atlas::new(1024));
    let [tall, short] = [HEIGHT, 0.2 * HEIGHT]
        .map(|it| [(); 4].map(|()| atlas.add(clump(it * view.unit, &mut dice))));
    let pad = atlas.add(lily_pad(24.0 * view.unit));
    let (texture, knoll) = (atlas.finish().into(), &*setting.knoll);
    let narrow = (view.breadth() / 1920.0).min(1.0);

    let mut pads = Vec::new();
    for (share, depth) in [(0.17, 282.0), (0.26, 250.0), (0.88, 292.0)] {
        for _ in 0..(13.0 * (1.0 - setting.day.year.winter)) as usize {
            let at = vec2(view.column(share), view.row(depth))
                + dice.in_disc() * vec2(120.0 * narrow, 20.0) * view.unit;
            let size = vec2(dice.sign(), 1.0) * dice.within(0.55..1.0) * (depth / 290.0).powi(2);
            pads.push((Sprite::new(pad, at).stretched(size), dice.spread(0.12)));
        }
    }
    let mut fringe = Vec::new();
    for x in view.columns(6.0) {
        let (rows, aside) = (knoll.rows(x), (x - knoll.foot.x).abs() / view.unit);
        let stand = (x / view.unit / 83.0).sin() + (x / view.unit / 197.0).sin() + dice.spread(0.5);
        if !rows.is_empty()
            && aside > 70.0
            && (stand > 0.55 || setting.day.year.winter + setting.day.year.autumn < 0.5)
        {
            let at = vec2(x, rows.end + dice.within(0.0..4.0) * view.unit);
            fringe.push((
                Sprite::new(dice.pick(&short), at)
                    .scaled(dice.within(0.6..1.0) * if stand > 0.55 { 1.0 } else { 0.36 }),
                dice.spread(0.1),
            ));
        }
    }
    setting.scenery.add(Stratum::Near, Mosaic::sprites(pads, &texture), |shift, colors| {
        Tint::new(colors.meadow.at(0.66 + shift), colors.meadow.at(0.05), 1.0)
    });
    setting.scenery.add(Stratum::Near, Mosaic::sprites(fringe, &texture), |&shift, colors| {
        tint(0.1 + shift, colors)
    });

    let mut reeds = Vec::new();
    for (share, reach, count) in BEDS {
        for index in 0..count {
            let out = (index as f32 + dice.unit()) / count as f32;
            let x = view.column(share)
                + (0.5 - share).signum() * view.handedness * out * reach * narrow * view.unit;
            let at = vec2(x, view.size.y + dice.within(4.0..26.0) * view.unit);
            let size =
                vec2(dice.sign(), 1.0) * lerp(1.05, 0.55, out * out) * dice.within(0.8..1.05);
            reeds.push((
                Sprite::new(dice.pick(&tall), at).stretched(size),
                (at, dice.spread(0.12) - 0.08, dice.beat()),
            ));
        }
    }
    let mut reeds = Mosaic::sprites(reeds, &texture);
    reeds.draw.style.bends = true;
    setting.scenery.add_mover(Reeds(reeds));
}

fn tint(shift: f32, colors: &Colors) -> Tint {
    let dry = (0.75 * colors.year.autumn + colors.year.winter).min(1.0);
    let color = |tone: f32| {
        colors.meadow.at(tone + shift).mix(colors.light.on(DRY.at(tone + shift), tone), dry)
    };
    Tint::new(color(0.72), color(0.02), 1.0)
}

/// Blades, and a few stalks with dark heads.
fn clump(height: f32, dice: &mut Dice) -> Canvas {
    let mut canvas = Canvas::new(vec2(-0.6, -1.1) * height - 2.0, vec2(0.6, 0.0) * height + 2.0);
    let half = Vec2::X * (0.013 * height).max(0.6);
    for index in 0..13 {
        let foot = Vec2::X * dice.spread(0.09) * height;
        if index % 6 == 2 {
            let top = foot + vec2(dice.spread(0.1), -dice.within(0.82..1.04)) * height;
            canvas.stroke(&Outline::from(foot).line(top), 0.7 * half.x, Ink::tone(0.45));
            let head = Outline::from(foot.lerp(top, 0.8)).line(foot.lerp(top, 0.92));
            canvas.stroke(&head, 2.3 * half.x, Ink::tone(0.0));
            continue;
        }
        let (length, lean) = (height * dice.within(0.5..0.95), dice.spread(0.3));
        let (bend, tip) = (
            foot + vec2(0.15 * lean, -0.7) * length,
            foot + vec2(lean, 0.8 * lean * lean - 1.0) * length,
        );
        let blade = Outline::from(foot - half)
            .curve(bend - 1.4 * half, tip)
            .curve(bend + 1.4 * half, foot + half);
        let tone = dice.within(0.4..1.0);
        canvas.fill_graded(&blade, foot, tip, &[Ink::tone(0.1 * tone), Ink::tone(tone)]);
    }
    canvas
}

fn lily_pad(radius: f32) -> Canvas {
    let mut canvas = Canvas::around(radius + 2.0);
    canvas.fill(
        &Outline::oval((0.0, 0.06 * radius), vec2(1.0, 0.26) * radius),
        Ink::tone(0.0).faded(0.6),
    );
    let rim = |step: usize| Vec2::from_angle(0.9 + 0.245 * step as f32) * vec2(1.0, 0.26) * radius;
    canvas.fill(&(0..25).map(rim).fold(Outline::from(Vec2::ZERO), Outline::line), Ink::tone(0.9));
    canvas
}

impl Mover for Reeds {
    fn relight(&mut self, colors: &Colors) {
        self.0.relight(|&(_, shift, _)| tint(shift, colors));
    }

    fn draw(&self, frame: &mut Frame, wind: &Wind) {
        let sway = |&(at, _, beat): &(Vec2, f32, u8)| {
            Pose::turned(wind.gust(at) * (0.1 + 0.04 * wind.flutter(beat)), 1.0)
        };
        frame.add_posed(&self.0.draw, 0, self.0.parts.iter().map(sway));
    }
}
