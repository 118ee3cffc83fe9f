//! Wildflowers, as stamps in their daylight colours.

use glam::{Affine2, Vec2, vec2};
use paint::Rgb;
use raster::{Canvas, Ink, Outline};

use crate::chance::Dice;
use crate::petal::ring;

const STALK: Ink = Ink(Rgb::hex(0x2f6c3a), 1.0);
const TWIG: Ink = Ink(Rgb::hex(0x584038), 1.0);

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Daisy,
    Poppy,
    Bellflower,
    Cosmos,
    Daffodil,
    Heather,
    Hellebore,
    Berries,
    Thrift,
}

/// One plant with its pivot at the foot of its stalk, and where its head is.
pub(crate) fn wildflower(kind: Kind, color: Rgb, unit: f32, dice: &mut Dice) -> (Canvas, Vec2) {
    let (height, radius) = match kind {
        Kind::Daisy => (31.0, 6.0),
        Kind::Poppy => (41.0, 6.8),
        Kind::Bellflower => (44.0, 4.4),
        Kind::Cosmos => (48.0, 7.2),
        Kind::Daffodil => (40.0, 6.6),
        Kind::Heather => (34.0, 2.0),
        Kind::Hellebore => (19.0, 7.0),
        Kind::Berries => (40.0, 1.9),
        Kind::Thrift => (27.0, 2.3),
    };
    let (head, radius) =
        (vec2(dice.spread(7.0), -height * dice.within(0.82..1.12)) * unit, radius * unit);
    let mut canvas = Canvas::new(vec2(-24.0, -66.0) * unit, vec2(24.0, 2.0) * unit);
    if matches!(kind, Kind::Hellebore | Kind::Berries) {
        // A hollow seats it in the snow.
        let hollow = Outline::oval(vec2(2.0, -0.6) * unit, vec2(11.0, 2.2) * unit);
        canvas.fill(&hollow, Ink::hex(0x5070a8).faded(0.35));
    }
    let ink = if matches!(kind, Kind::Berries) { TWIG } else { STALK };
    let bend = vec2(-0.4 * head.x, 0.55 * head.y);
    let on_stalk = |share: f32| bend * 2.0 * share * (1.0 - share) + head * share * share;
    let half = Vec2::X * (0.62 * unit).max(0.45);
    let stalk = Outline::from(-1.3 * half)
        .curve(bend - half, head - half)
        .line(head + half)
        .curve(bend + half, 1.3 * half);
    canvas.fill_graded(
        &stalk,
        0.05 * head,
        0.45 * head,
        &[ink.faded(if matches!(kind, Kind::Hellebore | Kind::Berries) { 0.8 } else { 0.0 }), ink],
    );
    for (share, side) in [(0.42, 1.0), (0.56, -1.0)] {
        let (from, reach) =
            (on_stalk(share), vec2(side * dice.within(4.0..7.0), -dice.within(5.0..9.0)) * unit);
        canvas.fill(
            &Outline::from(from)
                .curve(from + reach * vec2(0.2, 0.8), from + reach)
                .curve(from + reach * vec2(0.8, 0.3), from),
            ink.faded(0.3 + 0.7 * share),
        );
    }

    let mut place = |canvas: &mut Canvas, at: Vec2, size: Vec2, turn: f32| {
        canvas.transform =
            Affine2::from_scale_angle_translation(size * radius, turn + dice.spread(0.35), at);
    };
    let mut petal_dice = Dice::new(head.x.to_bits(), "petals");
    let tilt = vec2(1.0, petal_dice.within(0.55..0.88));
    match kind {
        Kind::Daisy => {
            place(&mut canvas, head, tilt, 0.0);
            ring(&mut canvas, 12, 0.23, color * 0.86, color, &mut petal_dice);
            canvas.fill(&Outline::oval((0.0, -0.05), (0.32, 0.36)), Ink::hex(0xf0a81c));
        }
        Kind::Cosmos => {
            place(&mut canvas, head, tilt, 0.0);
            ring(
                &mut canvas,
                8,
                0.44,
                color * Rgb::hex(0xd890b8),
                color.mix(Rgb::WHITE, 0.3),
                &mut petal_dice,
            );
            canvas.fill(&Outline::oval(Vec2::ZERO, (0.2, 0.23)), Ink::hex(0xffd23c));
        }
        Kind::Daffodil => {
            place(&mut canvas, head, vec2(0.85, 1.0), 0.0);
            ring(&mut canvas, 6, 0.42, color * 0.9, color.mix(Rgb::WHITE, 0.3), &mut petal_dice);
            canvas.fill(&Outline::oval((0.24, 0.08), (0.46, 0.4)), Ink::hex(0xffb418));
            canvas.fill(&Outline::oval((0.42, 0.1), (0.2, 0.28)), Ink::hex(0xe8800c));
        }
        Kind::Hellebore => {
            // A fan of narrow, dark leaflets.
            for (leaflet, turn) in [-2.9, -0.25, -2.45, -0.7, -2.0, -1.15].into_iter().enumerate() {
                place(&mut canvas, on_stalk(0.12), Vec2::splat(2.1 - 0.1 * leaflet as f32), turn);
                let blade = Outline::from(Vec2::ZERO)
                    .curve((0.55, -0.3), (1.0, 0.05))
                    .curve((0.55, 0.26), Vec2::ZERO);
                canvas.fill_graded(
                    &blade,
                    Vec2::ZERO,
                    Vec2::X,
                    &[Ink::hex(0x1c4040), Ink::hex(0x5c8c68)],
                );
            }
            place(&mut canvas, head, tilt, 0.3);
            ring(&mut canvas, 5, 0.66, color * 0.7, color.mix(Rgb::WHITE, 0.15), &mut petal_dice);
            canvas.fill(&Outline::oval(Vec2::ZERO, Vec2::splat(0.26)), Ink::hex(0xf0ec98));
        }
        Kind::Heather | Kind::Berries | Kind::Thrift => {
            // How many beads, how far down the stalk they go, and how far they stand from it.
            let (beads, length, spread) = match kind {
                Kind::Heather => (30, 0.55, 1.9),
                Kind::Berries => (9, 0.55, 4.0),
                _ => (16, 0.0, 1.8),
            };
            for bead in 0..beads {
                let down = 1.0 - bead as f32 / beads as f32;
                let aside = petal_dice.in_disc() * spread * radius * (0.4 + 0.6 * down.sqrt());
                place(&mut canvas, on_stalk(1.0 - length * down) + aside, Vec2::ONE, 0.0);
                let inks = [
                    Ink(color.mix(Rgb::WHITE, 0.35), 1.0),
                    Ink(color, 1.0),
                    Ink(color * 0.72, 1.0),
                ];
                canvas.fill_graded(
                    &Outline::oval(Vec2::ZERO, Vec2::ONE),
                    (0.0, -1.0),
                    (0.0, 1.0),
                    &inks,
                );
            }
        }
        Kind::Poppy => {
            place(&mut canvas, head, Vec2::ONE, 0.0);
            poppy(&mut canvas, color);
        }
        Kind::Bellflower => {
            for (share, side, size) in
                [(0.66, 1.0, 1.05), (0.78, -1.0, 1.0), (0.9, 1.0, 0.88), (1.0, -1.0, 0.7)]
            {
                place(&mut canvas, on_stalk(share), Vec2::splat(size), -0.75 * side);
                bell(&mut canvas, color);
            }
        }
    }
    (canvas, head)
}

/// A cup: two petals behind the dark heart and two in front of it.
fn poppy(canvas: &mut Canvas, color: Rgb) {
    for side in [-1.0, 1.0] {
        canvas.fill(&Outline::oval((0.36 * side, -0.42), (0.6, 0.5)), Ink(color * 0.8, 1.0));
    }
    canvas.fill(&Outline::oval((0.0, -0.3), (0.3, 0.24)), Ink::hex(0x2c1420));
    for side in [-1.0_f32, 1.0] {
        let petal = Outline::from((-0.15 * side, 0.42)).cubic(
            (0.8 * side, 0.5),
            (1.15 * side, -0.1),
            (0.98 * side, -0.48),
        );
        let petal = petal.cubic((0.5 * side, -0.3), (-0.35 * side, -0.35), (-0.15 * side, 0.42));
        let rim = color.mix(Rgb::hex(0xffb070), 0.12 - 0.12 * side);
        canvas.fill_graded(
            &petal,
            (0.0, 0.45),
            (0.0, -0.3),
            &[Ink(color * 0.78, 1.0), Ink(rim, 1.0)],
        );
    }
}

/// Hangs from the origin.
fn bell(canvas: &mut Canvas, color: Rgb) {
    let bell = Outline::from((0.0, 0.1))
        .cubic((0.75, 0.15), (0.45, 1.2), (0.88, 1.75))
        .line((0.32, 1.55))
        .line((0.0, 1.92));
    let bell =
        bell.line((-0.32, 1.55)).line((-0.88, 1.75)).cubic((-0.45, 1.2), (-0.75, 0.15), (0.0, 0.1));
    canvas.fill_graded(
        &bell,
        Vec2::ZERO,
        (0.0, 1.8),
        &[Ink(color * 0.78, 1.0), Ink(color.mix(Rgb::WHITE, 0.32), 1.0)],
    );
}
