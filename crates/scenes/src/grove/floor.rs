//! The wood's floor: ground, path and turf that are painted once, and tall grass that moves.

use glam::{Vec2, vec2};
use paint::{Draw, Frame, Image, Pose, Rgb, Tint, Vertex};
use raster::{Canvas, Ink};

use super::bounds::Bounds;
use super::herbs::{Growth, Herb, Herbs, Patch};
use super::hillside::{Hillside, SEED};
use super::planting::Tree;
use super::shade::Shade;
use crate::Quality;
use crate::calendar::Year;
use crate::chance::Noise;
use crate::easing::{lerp, smoothstep};
use crate::land::{Colors, Skyline};
use crate::mosaic::Mosaic;
use crate::wind::Wind;

/// The height and the width of the ground's cells, in design units. Snow shows them, and needs finer ones.
const GROUND: [f32; 2] = [12.0, 16.0];
const SNOWY_GROUND: [f32; 2] = [6.0, 11.0];
const PATH_ROWS: usize = 90;
/// The texels of the path's texture, across it and along it.
const TRACK: Vec2 = vec2(256.0, 512.0);

/// The path by daylight: its dust, and its damp earth.
const EARTH: [Rgb; 2] = [Rgb::hex(0xecd8a4), Rgb::hex(0xa08c60)];

pub(super) struct Floor {
    pub skyline: Skyline,
    herbs: Herbs,
    /// Each vertex has its opacity.
    ground: Mosaic<(Patch, f32)>,
    path: Mosaic<Patch>,
    turf: Mosaic<Patch>,
    tall: Vec<Herb>,
    /// The tall herbs that stand still with the turf, and those that are drawn over the trees.
    still: Mosaic<Patch>,
    live: Mosaic<Patch>,
    /// Out of 256.
    live_share: u8,
}

impl Floor {
    pub fn new(hillside: &Hillside, year: &Year, quality: Quality) -> Self {
        let (view, herbs) = (&hillside.view, Herbs::new(hillside, year));
        let [height, width] = if year.snow > 0.0 { SNOWY_GROUND } else { GROUND };
        let depth = (view.size.y - hillside.crest(view.focus)) / view.unit;
        let rows = ((depth / height) as usize).clamp(18, 150);
        // A clear row above the crest softens its edge.
        let column = |x: f32| {
            let (crest, herbs) = (hillside.crest(x), &herbs);
            (0..=rows).map(move |row| {
                let down = (row.saturating_sub(1) as f32 / (rows - 1) as f32).powf(1.25);
                let y = lerp(crest, view.size.y + 2.0, down) - 1.2 * f32::from(row == 0);
                (Patch { tone: -0.05, ..herbs.patch(hillside, vec2(x, y)) }, f32::from(row > 0))
            })
        };
        let parts: Vec<(Patch, f32)> = view.columns(width).flat_map(column).collect();
        let vertices = parts.iter().map(|it| Vertex::plain(it.0.at));
        let draw = Draw::grid(rows + 1, vertices, &Image::white().into()).dithered();

        let mut skyline = Skyline::new(view);
        skyline.fill_below(|x| hillside.crest(x));
        let none = || Mosaic::sprites([], &herbs.texture);
        Self {
            skyline,
            ground: Mosaic { draw, parts },
            path: path(hillside, &herbs),
            turf: by_depth(herbs.turf(hillside), &herbs),
            tall: herbs.tall(hillside),
            still: none(),
            live: none(),
            live_share: match quality {
                Quality::Low => 40,
                Quality::Medium => 100,
                Quality::High => 200,
            },
            herbs,
        }
    }

    /// It must be painted again afterwards.
    pub fn make_room(&mut self, trees: &[Tree], hillside: &Hillside) {
        let boxes: Vec<_> = trees.iter().map(|it| (it.foot.y, it.bounds())).collect();
        // What moves is drawn over the trees, so none of it may stand behind one.
        let is_in_front = |(sprite, Patch { at, .. }): &Herb| {
            let (low, high) = sprite.bounds();
            let own = Bounds { low, high };
            boxes.iter().all(|(foot, bounds)| *foot < at.y || !bounds.meets(&own))
        };
        let (mut live, still): (Vec<Herb>, _) = self.tall.iter().partition(|herb| {
            let Patch { growth, beat, nearness, .. } = herb.1;
            let may_move = growth == Growth::Flower || beat.reverse_bits() < self.live_share;
            may_move && nearness > lerp(0.2, 0.7, hillside.vantage.loft) && is_in_front(herb)
        });
        let painted = || trees.iter().filter(|it| it.portrait.is_some());
        let near = painted().filter(|it| it.height > 190.0 * hillside.view.unit);
        live.extend(near.flat_map(|it| self.herbs.hem(hillside, it)).filter(is_in_front));
        self.still = by_depth(still, &self.herbs);
        self.live = by_depth(live, &self.herbs);
        self.live.draw.style.bends = true;
    }

    /// Lights it, and adds all that never moves to the frame of a cached layer.
    pub fn paint(
        &mut self,
        frame: &mut Frame,
        colors: &Colors,
        hillside: &Hillside,
        shade: &Shade,
    ) {
        let (light, knoll) = (colors.light, &hillside.knoll);
        let tone = |patch: &Patch| {
            let relief = knoll.relief(knoll.point(patch.at.x, patch.down), light.direction.x);
            let shadow = shade.at(patch.at, light);
            0.62 + patch.tone + relief * (1.0 - shadow) + 0.16 * light.glow_at(patch.at) - shadow
        };
        let snow = |tone: f32| colors.snow.at(0.2 + 1.15 * tone);
        let aired = |color: Rgb, patch: &Patch| {
            hillside.aired(color, patch.at, patch.nearness + 0.1, colors)
        };
        let herb = |patch: &Patch| {
            let (tone, contrast) = (tone(patch), lerp(0.08, 0.2, patch.nearness));
            match patch.growth {
                Growth::Grass => {
                    let [tip, foot] = [tone + contrast, tone - 0.8 * contrast].map(|it| {
                        aired(colors.meadow.at(it).mix(snow(it), 0.5 * patch.snow), patch)
                    });
                    Tint::new(tip, foot, 1.0)
                }
                Growth::Drift => {
                    Tint::new(aired(snow(tone + 0.06), patch), aired(snow(tone - 0.2), patch), 0.7)
                }
                Growth::Flower => {
                    let lit =
                        light.on(Rgb::WHITE, 0.95 - 0.4 * light.night - shade.at(patch.at, light));
                    Tint::new(lit, lit * lerp(0.04, 0.3, light.night), 1.0)
                }
            }
        };
        self.ground.paint(frame, |(patch, opacity)| {
            let tone = tone(patch);
            Tint::flat(aired(colors.meadow.at(tone).mix(snow(tone), patch.snow), patch), *opacity)
        });
        self.path.paint(frame, |patch| {
            let tone = tone(patch);
            let sun = (1.7 * tone + 0.05).clamp(0.0, 1.0)
                * (1.0 - 0.45 * light.night.max(0.5 * light.low_sun));
            let [dust, damp] =
                [(EARTH[0], tone - 0.12), (EARTH[1], tone - 0.5)].map(|(earth, trodden)| {
                    aired(light.on(earth, sun).mix(snow(trodden), 0.88 * patch.snow), patch)
                });
            Tint::new(dust, damp, smoothstep(0.0, 0.03, patch.down))
        });
        self.turf.paint(frame, herb);
        self.still.paint(frame, herb);
        self.live.relight(herb);
    }

    pub fn draw(&self, frame: &mut Frame, wind: &Wind) {
        let poses = self.live.parts.iter().map(|patch| {
            let give = if patch.growth == Growth::Flower { 0.6 } else { 1.0 };
            let gust = give * wind.gust(patch.at);
            let bend = gust * (0.4 + 0.13 * wind.flutter(patch.beat)) - 0.06;
            Pose::new(bend, 1.0, 1.0, 0.98 + 0.15 * gust * gust)
        });
        frame.add_posed(&self.live.draw, 0, poses);
    }
}

fn by_depth(mut planted: Vec<Herb>, herbs: &Herbs) -> Mosaic<Patch> {
    planted.sort_by(|a, b| a.1.at.y.total_cmp(&b.1.at.y));
    Mosaic::sprites(planted, &herbs.texture)
}

/// Trodden earth with ragged edges.
fn path(hillside: &Hillside, herbs: &Herbs) -> Mosaic<Patch> {
    let noise = Noise::smooth(SEED);
    let track = Canvas::new(Vec2::ZERO, TRACK).shade(|at| {
        let along = 120.0 * (at.y / TRACK.y).sqrt();
        let aside =
            (2.0 * at.x / TRACK.x - 1.0).abs() + 0.13 * noise.rough(at.x / 60.0, 0.5 * along, 0.7);
        let grit =
            0.6 * noise.at(at.x / 7.0, 2.2 * along) + noise.rough(at.x / 50.0, 0.35 * along, 0.6);
        let tone = 0.78 + 0.2 * grit - 0.5 * smoothstep(0.4, 0.85, aside);
        Ink(Rgb::WHITE * tone, smoothstep(0.86, 0.72, aside))
    });
    let row = |row: usize| {
        let down = 1.02 * (row as f32 / PATH_ROWS as f32).powf(1.3);
        let (middle, half_width) = hillside.path(down);
        [0.0, 0.25, 0.42, 0.58, 0.75, 1.0].map(|across| {
            let x = middle.x + 1.5 * half_width * (2.0 * across - 1.0);
            let at = hillside.point(vec2(hillside.view.share(x), down));
            Vertex::new(at, vec2(across, down / 1.02) * (TRACK - 1.0) + 0.5)
        })
    };
    let vertices: Vec<Vertex> = (0..=PATH_ROWS).flat_map(row).collect();
    let parts = vertices.iter().map(|it| herbs.patch(hillside, it.at.into())).collect();
    Mosaic { draw: Draw::grid(6, vertices, &track.finish().0.into()), parts }
}
