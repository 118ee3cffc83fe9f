//! Distant fields and trees, painted in two tones.

use glam::{Vec2, vec2};
use paint::Image;
use raster::{Canvas, Ink, Outline};

use crate::chance::Dice;
use crate::easing::smoothstep;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Habit {
    Broad,
    Poplar,
    Spruce,
    Bare,
    BarePoplar,
}

/// A tree about `height` pixels tall, with its pivot on the ground.
pub(super) fn distant_tree(habit: Habit, height: f32, dice: &mut Dice) -> Canvas {
    let mut canvas = Canvas::new(vec2(-1.0, -1.7) * height - 2.0, vec2(1.0, 0.2) * height + 2.0);
    canvas.stroke(
        &Outline::from(Vec2::ZERO).line((0.0, -0.5 * height)),
        0.06 * height,
        Ink::tone(0.0),
    );
    match habit {
        Habit::Broad => {
            for mass in 0..9 {
                let rise = 1.0 - mass as f32 / 8.0;
                let centre = vec2(dice.spread(0.5 - 0.36 * rise), -0.2 - 0.62 * rise) * height;
                dab_mass(
                    &mut canvas,
                    centre,
                    vec2(0.27, 0.19) * height * dice.within(0.8..1.2),
                    rise,
                    dice,
                );
            }
        }
        Habit::Poplar => {
            for mass in 0..7 {
                let rise = 1.0 - mass as f32 / 6.0;
                let radii = vec2(0.16 - 0.11 * rise * rise, 0.22) * height;
                dab_mass(
                    &mut canvas,
                    vec2(dice.spread(0.03), -0.26 - 1.1 * rise) * height,
                    radii,
                    rise,
                    dice,
                );
            }
        }
        Habit::Bare | Habit::BarePoplar => {
            let (spread, top) = if habit == Habit::Bare { (0.56, 1.0) } else { (0.15, 1.5) };
            let (middle, radii) =
                (vec2(0.0, -0.58 * top) * height, vec2(spread, 0.42 * top) * height);
            // A mist of twigs, and a few limbs through it.
            for _ in 0..14 {
                let at = middle + 0.62 * dice.in_disc() * radii;
                canvas.fill(&Outline::oval(at, 0.42 * radii), Ink::tone(0.75).faded(0.15));
            }
            for limb in 0..46 {
                let tip = middle + Vec2::from_angle(dice.angle()) * radii * dice.within(0.55..1.0);
                let from = vec2(0.0, (tip.y * dice.within(0.25..0.6)).min(-0.1 * height));
                let curve =
                    Outline::from(from).curve(vec2(0.8 * tip.x, 0.4 * tip.y + 0.6 * from.y), tip);
                let (width, tone) = if limb % 6 == 0 { (0.022, 0.0) } else { (0.01, 0.45) };
                canvas.stroke(&curve, width * height, Ink::tone(tone).faded(0.85));
            }
        }
        Habit::Spruce => {
            for tier in 0..7 {
                let rise = tier as f32 / 6.0;
                let (y, reach) = (
                    (-0.08 - 0.9 * rise) * height,
                    (0.32 - 0.25 * rise) * height * dice.within(0.85..1.15),
                );
                let skirt =
                    Outline::from((-reach, y)).line((0.0, y - 0.34 * height)).line((reach, y));
                canvas.fill_graded(
                    &skirt,
                    (-reach, y),
                    (reach, y),
                    &[Ink::tone(0.55), Ink::tone(0.15), Ink::tone(0.0)],
                );
            }
        }
    }
    canvas
}

fn dab_mass(canvas: &mut Canvas, centre: Vec2, radii: Vec2, rise: f32, dice: &mut Dice) {
    canvas.fill(&Outline::oval(centre, 0.8 * radii), Ink::tone(0.1));
    let dab = (0.2 * radii.max_element()).max(0.6);
    for _ in 0..(radii.x * radii.y / (dab * dab) * 2.6) as usize + 4 {
        let offset = dice.in_disc();
        let lit = smoothstep(-0.35, 0.7, -0.85 * offset.y - 0.35 * offset.x + dice.spread(0.2));
        let oval =
            Outline::oval(centre + offset * radii, vec2(dab, 0.7 * dab) * dice.within(0.7..1.2));
        canvas.fill(&oval, Ink::tone(lit * (0.6 + 0.4 * rise)));
    }
}

/// A tile of fields, or of open pasture, seen from a low angle, for land whose trees are `scale` pixels tall.
pub(super) fn fields(scale: f32, are_hedged: bool, dice: &mut Dice) -> Image {
    const STRIPS: usize = 7;
    let size = (vec2(48.0, 3.6) * scale).ceil().max(Vec2::ONE);
    let mut canvas = Canvas::new(Vec2::ZERO, size).primed(Ink::tone(0.5));
    for index in 0..6 * STRIPS {
        let at = vec2(dice.unit(), (index % STRIPS) as f32 / STRIPS as f32) * size;
        let along = vec2(dice.within(5.0..12.0), dice.spread(0.35)) * scale;
        let down = vec2(dice.sign() * dice.within(2.0..4.5), dice.within(0.4..0.9)) * scale;
        let ink = Ink::tone(dice.unit());
        // Again across the far edges, so that the tile repeats without a seam.
        for offset in
            [-1.0, 0.0, 1.0].into_iter().flat_map(|x| [-1.0, 0.0, 1.0].map(|y| vec2(x, y)))
        {
            let at = at + offset * size;
            let field = Outline::from(at).line(at + along).line(at + along + down).line(at + down);
            if !are_hedged {
                canvas.fill(&Outline::oval(at, vec2(0.5 * along.x, 0.5 * down.y)), ink.faded(0.5));
                continue;
            }
            canvas.fill(&field, ink);
            canvas.stroke(&field, 0.045 * scale, Ink::tone(0.0).faded(0.55));
        }
    }
    canvas.finish().0
}
