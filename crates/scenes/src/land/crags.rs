//! The faces of a mountain range, in two tones: white ones look left and black ones right.

use glam::{Affine2, Vec2, vec2};
use paint::Image;
use raster::{Canvas, Ink, Outline};

use crate::chance::{Dice, Noise};

/// `crest` runs from left to right across a texture of this `size`; `unit` is texels for each
/// design unit.
pub(super) fn faces(crest: &[Vec2], size: Vec2, unit: f32, dice: &mut Dice) -> Image {
    let mut canvas = Canvas::new(Vec2::ZERO, size).primed(Ink::tone(0.85));
    // Above the crest too, so that a face's edge is the mesh's own.
    canvas.transform = Affine2::from_translation(Vec2::NEG_Y);
    let coarse: Vec<Vec2> = crest.iter().copied().step_by(4).collect();
    let is_deep = |descent: &&[Vec2]| descent[descent.len() - 1].y - descent[0].y > 6.0 * unit;
    for descent in coarse.chunk_by(|left, right| right.y > left.y - 2.0 * unit).filter(is_deep) {
        let (summit, col) = (descent[0], descent[descent.len() - 1]);
        let drop = col.y - summit.y;
        let foot = col + vec2(dice.within(0.2..0.9), 1.0) * (0.7 * drop + 34.0 * unit);
        let elbow = vec2(
            summit.x + dice.within(0.0..0.35) * (foot.x - summit.x),
            0.55 * summit.y + 0.45 * foot.y,
        );
        let face = Outline::from(summit - Vec2::Y * size.y).line(summit);
        let face = jag(jag(face, summit, elbow, unit, dice), elbow, foot, unit, dice);
        canvas.fill(&jag(face, foot, col, unit, dice).line(col - Vec2::Y * size.y), Ink::tone(0.0));
    }
    // Gullies and spurs, which run down the way the slope above them does.
    for pair in crest.windows(2) {
        if dice.chance(0.16) {
            let top = pair[0] + Vec2::Y * dice.within(4.0..46.0) * unit;
            let slope = ((pair[1].y - pair[0].y) / (pair[1].x - pair[0].x)).clamp(-0.6, 0.6);
            let end =
                top + vec2(slope + 0.7_f32.copysign(slope), 1.0) * dice.within(14.0..34.0) * unit;
            let heel = top.lerp(end, 0.6) + Vec2::X * dice.within(4.0..11.0) * unit;
            let sliver = jag(Outline::from(top), top, end, unit, dice).line(heel);
            canvas.fill(&sliver, Ink::tone(if slope > 0.0 { 0.55 } else { 0.3 }));
        }
    }
    canvas.finish().0
}

/// The same faces where they lie above about the row `snowline`, and clear below.
pub(super) fn snowcaps(faces: &Image, snowline: f32, unit: f32, noise: &Noise) -> Image {
    let size = vec2(faces.width as f32, faces.height as f32);
    let cap = Canvas::new(Vec2::ZERO, size).shade(|at| {
        let tone = f32::from(faces.pixel(at.x as u32, at.y as u32)[0]) / 255.0;
        let along = at.x + (1.4 * tone - 0.7) * at.y;
        let ragged = 26.0 * unit * noise.rough(along / (16.0 * unit), at.y / (44.0 * unit), 0.6);
        Ink::tone(tone / 0.85).faded((snowline + ragged - at.y).clamp(0.0, 1.0))
    });
    cap.finish().0
}

/// Carries an outline on to `to` in a ragged line.
fn jag(outline: Outline, from: Vec2, to: Vec2, unit: f32, dice: &mut Dice) -> Outline {
    let steps = (from.distance(to) / (8.0 * unit)) as usize + 1;
    let corner = |step: usize| {
        from.lerp(to, step as f32 / steps as f32) + vec2(dice.spread(4.5), dice.spread(1.5)) * unit
    };
    (1..steps).map(corner).fold(outline, Outline::line).line(to)
}
