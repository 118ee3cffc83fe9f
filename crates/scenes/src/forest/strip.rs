//! A painted strip as a draw: cut close to its ink, and paling into mist towards its foot.

use std::ops::Range;

use glam::{Vec2, vec2};
use paint::{Draw, Image, Mesh, Rgb, Tint, Vertex};

use super::bands::Band;
use crate::easing::{along, lerp};
use crate::sky::Light;

/// The strip is cut into slats this wide, and each of those where it has no ink.
const SLAT: u32 = 4;

/// A gap of fewer rows costs less than the triangles that would leave it out.
const LEAST_GAP: u32 = 8;

/// How high mist lies, in metres.
const MIST_HEIGHT: f32 = 15.0;

pub(super) struct Strip {
    pub draw: Draw,
    /// For each vertex, how deep in the mist it is, 0 to 1.
    mist: Vec<f32>,
}

impl Strip {
    pub fn new(image: Image, band: &Band) -> Self {
        let (mist_top, foot) =
            ((band.far_row - MIST_HEIGHT * band.scale).floor(), band.near_row.ceil());
        let pieces: Vec<(u32, Range<u32>)> = (0..image.width)
            .step_by(SLAT as usize)
            .flat_map(|left| inked_rows(&image, left).into_iter().map(move |rows| (left, rows)))
            .collect();
        // The rows of sky above it all are not worth keeping.
        let highest = pieces.iter().map(|(_, rows)| rows.start).min().unwrap_or(0);
        let kept = Image {
            height: image.height - highest,
            pixels: image.pixels[(highest * image.width) as usize..].to_vec(),
            ..image
        };

        let (mut mesh, mut mist) = (Mesh::default(), Vec::new());
        for (left, Range { start, end }) in pieces {
            let mut rows = [f32::MIN, mist_top, foot, f32::MAX]
                .map(|row| row.clamp(start as f32, end as f32))
                .to_vec();
            rows.dedup();
            let corners =
                rows.into_iter().flat_map(|y| [left, left + SLAT].map(|x| vec2(x as f32, y)));
            mist.extend(corners.clone().map(|at| along(&[(mist_top, 0.0), (foot, 1.0)], at.y)));
            mesh.add_grid(2, corners.map(|at| Vertex::new(at, at - Vec2::Y * highest as f32)));
        }
        let mut draw = Draw::mesh(mesh, &kept.into());
        draw.style.nearest = true;
        Self { draw, mist }
    }

    pub fn relight(&mut self, band: &Band, light: &Light) {
        let palette = &light.palette;
        // The nearest trees stand darkest, and a low sun leaves them all in silhouette.
        let lit = light.on(
            Rgb::WHITE,
            lerp(0.8, 1.0, band.haze) * lerp(1.0, 0.62, light.low_sun.max(light.night)),
        );
        let (haze, mist) = (
            palette.haze.mix(palette.leaf.at(0.3), 0.3 * (1.0 - band.haze)),
            palette.sky.at(0.08).mix(palette.haze, 0.3),
        );
        self.draw.relight(self.mist.iter().map(|depth| {
            let veil = depth * (1.25 * band.haze).min(0.58);
            let [white, black] = [lit, Rgb::BLACK].map(|color| {
                color
                    .mix(palette.leaf.at(0.2), 0.45 * light.night)
                    .mix(haze, band.haze)
                    .mix(palette.haze, light.air.mist * lerp(0.42, 1.0, band.haze.sqrt()))
                    .mix(mist, veil)
            });
            Tint::new(white, black, 1.0)
        }));
    }
}

fn inked_rows(image: &Image, left: u32) -> Vec<Range<u32>> {
    let mut runs = Vec::<Range<u32>>::new();
    for y in (0..image.height).filter(|&y| (left..left + SLAT).any(|x| image.pixel(x, y)[3] > 0)) {
        match runs.last_mut() {
            Some(run) if y < run.end + LEAST_GAP => run.end = y + 1,
            _ => runs.push(y..y + 1),
        }
    }
    runs
}
