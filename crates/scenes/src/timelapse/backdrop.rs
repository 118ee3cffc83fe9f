//! The sky and the land of a clip, painted once for each season and mixed for each frame.

use glam::{UVec2, Vec2, vec2};
use growth::Snapshot;
use paint::{Draw, Frame, Group, Image, Layer};
use raster::Painter;

use super::seasons::Blend;
use super::setting::Setting;
use crate::Quality;
use crate::calendar::{Day, Year};
use crate::easing::lerp;
use crate::land::{Colors, Mirror, Stratum};
use crate::meadow::Meadow;
use crate::plant::{Mood, Plant};
use crate::wind::Wind;

/// How far apart the depth of a shadow is worked out, in design units.
const SHADOW_CELL: Vec2 = vec2(14.0, 3.5);

/// The land at one time of year.
pub(super) struct Backdrop {
    pub meadow: Meadow,
    pub mirror: Option<Mirror>,
    /// The grass that laps over the roots, in the sun and in shadow.
    pub hems: [Draw; 2],
    /// The last rows of the picture without the knoll: all those that have any land.
    distance: Vec<[u8; 4]>,
    /// The knoll from [`Setting::knoll_top`] down, in the sun and in shadow.
    knolls: [Image; 2],
}

/// How deep a tree's shadow lies on the knoll, row by row.
pub(super) struct Shadow(Vec<f32>);

impl Backdrop {
    /// It is laid out round today's `plant` and `site`.
    pub fn new(setting: &Setting, year: Year, plant: &Plant, site: &Snapshot, mood: &Mood) -> Self {
        let Setting { light, sky, view, seed, .. } = setting;
        let (mut knoll, colors) = (setting.knoll(), Colors::new(light, &year));
        let day = Day { year, ..setting.day };
        let mut scenery = setting.land.composition().compose(&mut knoll, &day, *seed);
        let mut meadow = Meadow::new(knoll, &plant.body, site, &year, Quality::Low);
        scenery.relight(&colors);
        meadow.relight(light, plant, mood);

        let (calm, mut frame) = (Wind::new(0.0, 0.0, 0.0, view), Frame::default());
        scenery.paint(&mut frame, Stratum::Far, &colors);
        // Reeds stand before the tree's image, and surf behind the knoll.
        let has_mirror = scenery.mirror.is_some();
        if !has_mirror {
            scenery.draw(&mut frame, &calm);
        }
        let distance = Painter::default().paint_over(&frame, sky.clone()).0.pixels;
        let first = distance.iter().zip(&sky.pixels).take_while(|(a, b)| a == b).count();

        let [(sunlit, sunlit_hem), (shaded, shaded_hem)] = [false, true].map(|is_shaded| {
            let mut frame = Frame::default();
            meadow.paint_evenly(&mut frame, &colors, &plant.body, mood.health, is_shaded);
            scenery.paint(&mut frame, Stratum::Near, &colors);
            if has_mirror {
                scenery.draw(&mut frame, &calm);
            }
            (paint_knoll(frame, setting), meadow.hem(&plant.body))
        });
        Self {
            distance: distance[first..].into(),
            knolls: [sunlit, shaded],
            hems: [sunlit_hem, shaded_hem],
            mirror: scenery.mirror,
            meadow,
        }
    }

    /// All that lies beyond the knoll.
    pub fn distance(all: &[Self], blend: Blend, sky: &Image) -> Image {
        let mut image = sky.clone();
        let (from, to) = (&all[blend.from].distance, &all[blend.to].distance);
        let count = image.pixels.len();
        image.pixels[count - from.len()..].copy_from_slice(from);
        if blend.share > 0.0 {
            let first = count - from.len().max(to.len());
            let to = sky.pixels[first..count - to.len()].iter().chain(to);
            let share = in_256ths(blend.share);
            image.pixels[first..]
                .iter_mut()
                .zip(to)
                .for_each(|(it, to)| *it = mix(*it, *to, share));
        }
        image
    }

    pub fn knoll(all: &[Self], blend: Blend, shadow: &Shadow, setting: &Setting) -> Image {
        let (from, to) = (&all[blend.from].knolls, &all[blend.to].knolls);
        let (mut image, season) = (from[0].clone(), in_256ths(blend.share));
        let (cell, count) = Shadow::grid(setting);
        let (width, columns) = (image.width as usize, count.x as usize);
        for (y, row) in image.pixels.chunks_mut(width).enumerate() {
            let down = y as f32 / cell.y;
            let (above, below) = shadow.0[down as usize * columns..].split_at(columns);
            let between = |(above, below): (&f32, &f32)| lerp(*above, *below, down.fract());
            let depths: Vec<f32> = above.iter().zip(below).map(between).collect();
            for (x, pixel) in row.iter_mut().enumerate() {
                let (across, index) = (x as f32 / cell.x, y * width + x);
                let left = across as usize;
                let depth = in_256ths(lerp(depths[left], depths[left + 1], across - left as f32));
                let under =
                    |[sun, shade]: &[Image; 2]| mix(sun.pixels[index], shade.pixels[index], depth);
                *pixel =
                    if season == 0 { under(from) } else { mix(under(from), under(to), season) };
            }
        }
        image
    }
}

impl Shadow {
    pub fn of(plant: &Plant, meadow: &Meadow, setting: &Setting) -> Self {
        let (cell, count) = Self::grid(setting);
        let depth = |index: u32| {
            let at = UVec2::new(index % count.x, index / count.x).as_vec2() * cell;
            meadow.shadow(at + Vec2::Y * setting.knoll_top as f32, plant, &setting.light)
        };
        Self((0..count.element_product()).map(depth).collect())
    }

    /// A `share` of the way from another shadow, or from none, to this one.
    pub fn after(&self, other: Option<&Self>, share: f32) -> Self {
        let depth = |(index, &own)| lerp(other.map_or(0.0, |it| it.0[index]), own, share);
        Self(self.0.iter().enumerate().map(depth).collect())
    }

    pub fn at(&self, at: Vec2, setting: &Setting) -> f32 {
        let (cell, count) = Self::grid(setting);
        let place = ((at - Vec2::Y * setting.knoll_top as f32) / cell).as_uvec2().min(count - 1);
        self.0[(place.y * count.x + place.x) as usize]
    }

    /// The size of a cell in pixels, and how many corners there are across and down.
    fn grid(setting: &Setting) -> (Vec2, UVec2) {
        let cell = (SHADOW_CELL * setting.view.unit).max(Vec2::ONE);
        (cell, (setting.knoll_size().as_vec2() / cell).as_uvec2() + 2)
    }
}

fn paint_knoll(frame: Frame, setting: &Setting) -> Image {
    let (origin, size) = (UVec2::Y * setting.knoll_top, setting.knoll_size());
    let mut whole = Frame::default();
    whole.add_in(&Layer { origin, size, frame }.into_draw(), Group::moved(-origin.as_vec2(), 1.0));
    Painter::default().paint(&whole, size).0
}

fn in_256ths(share: f32) -> u16 {
    ((256.0 * share + 0.5) as u16).min(256)
}

#[inline]
fn mix(from: [u8; 4], to: [u8; 4], share: u16) -> [u8; 4] {
    let channel = |from: u8, to: u8| u16::from(from) * (256 - share) + u16::from(to) * share + 128;
    std::array::from_fn(|index| (channel(from[index], to[index]) >> 8) as u8)
}
