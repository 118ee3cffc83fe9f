//! A range of hills or mountains: its crest, its slopes and their colours.

use glam::{Vec2, vec2};
use paint::{Draw, Rgb, Tint, Vertex};

use super::countryside::fields;
use super::crags::{faces, snowcaps};
use super::{Colors, Setting, Stratum};
use crate::chance::{Dice, Noise};
use crate::easing::{bell, lerp, smoothstep};
use crate::mosaic::Mosaic;
use crate::view::View;

/// Vertices down each column.
const ROWS: usize = 7;

/// Depths are below the horizon, as [`View::row`] counts them.
#[derive(Clone, Copy)]
pub(super) struct Range {
    /// Where the crest lies when it is lowest, and how far above that it can rise.
    pub foot: f32,
    pub rise: f32,
    /// The depth from which something nearer hides it from edge to edge.
    pub bottom: f32,
    pub wavelength: f32,
    /// How much of its colour is haze.
    pub distance: f32,
    /// In design units; 0 for bare mountains.
    pub tree_height: f32,
    /// How far it sinks to let water show, at which share of the way across, and how widely.
    pub bay: (f32, f32, f32),
    pub has_fields: bool,
}

/// What the light needs to know of one vertex.
struct Spot {
    at: Vec2,
    texel: Vec2,
    /// From −1, facing left, to 1.
    facing: f32,
    /// How warm its green is, −1 to 1.
    hue: f32,
    /// 0 on the crest, 1 in the valley.
    lowness: f32,
    opacity: f32,
}

impl Range {
    pub const fn new(foot: f32, rise: f32, bottom: f32, distance: f32, tree_height: f32) -> Self {
        let wavelength = 340.0 + 7.0 * tree_height;
        Self {
            foot,
            rise,
            bottom,
            wavelength,
            distance,
            tree_height,
            bay: (0.0, 0.0, 1.0),
            has_fields: true,
        }
    }

    fn is_mountain(&self) -> bool {
        self.tree_height == 0.0
    }

    /// `crop` is the tone of the texture: from the darkest field to the palest or, on a mountain,
    /// from a face that looks right to one that looks left.
    fn color(&self, spot: &Spot, crop: f32, colors: &Colors) -> Rgb {
        let light = colors.light;
        let lit = light.direction.x * light.contrast;
        let hazed = |color| colors.hazed(color, spot.at, self.distance, spot.lowness);
        if self.is_mountain() {
            let sunlit = smoothstep(-0.3, 0.4, lit * (1.0 - 2.0 * crop)) * (1.0 - spot.lowness);
            return (hazed(light.palette.leaf.at(0.2)) * 0.95)
                .mix(light.palette.cloud_top, 0.19 * sunlit * (1.0 - light.air.mist));
        }
        // A low sun leaves the valley in shade.
        let dusk = light.low_sun.max(light.night);
        let crop = if self.has_fields { crop } else { 0.3 + 0.3 * crop };
        let tone = 0.36 + 0.34 * crop + 0.08 * spot.hue + 0.2 * (lit * spot.facing - 0.8 * dusk);
        let ground = colors.ground(tone - 0.22 * spot.lowness + 0.2 * self.distance);
        // In spring that is rape in flower.
        let ripe = light.on(
            Rgb::hex(0xe0d470).mix(Rgb::hex(0xfff040), colors.year.spring),
            0.8 - 0.5 * light.night,
        );
        let ripeness = (0.36 + 0.5 * colors.year.spring * crop * f32::from(self.has_fields))
            * crop
            * smoothstep(-0.2, 0.6, spot.hue)
            * (1.0 - colors.year.winter);
        hazed(ground.mix(ripe, ripeness * (1.0 - dusk)))
    }
}

/// The shape of one range.
pub(super) struct Relief {
    pub range: Range,
    pub view: View,
    pub noise: Noise,
}

impl Relief {
    pub fn new(range: Range, view: &View, dice: &mut Dice) -> Self {
        Self { range, view: *view, noise: Noise::smooth(dice.seed()) }
    }

    /// From 0 to 1, at a distance in design units.
    fn height(&self, x: f32) -> f32 {
        let x = x / self.range.wavelength;
        if !self.range.is_mountain() {
            return 0.5 + 0.55 * self.noise.rough(x, 0.5, 0.22);
        }
        let peaks =
            |scale: f32| 1.0 - 2.0 * (self.noise.at(x * scale, scale).powi(2) + 0.0006).sqrt();
        (0.48 + 0.3 * peaks(0.8) + 0.13 * peaks(2.3) + 0.055 * peaks(6.1) + 0.018 * peaks(15.0))
            .clamp(0.0, 1.0)
    }

    pub fn crest(&self, x: f32) -> f32 {
        let Self { range, view, .. } = self;
        let share = view.share(x);
        // The mountains dip where the sun rises and sets.
        let passes = 1.0
            - 0.8
                * range.distance.powi(3)
                * (bell((share - 0.12) / 0.11) + bell((share - 0.89) / 0.08));
        let (depth, middle, width) = range.bay;
        let bay = depth * bell((share - middle) / width);
        view.row(range.foot + bay) - range.rise * view.unit * passes * self.height(x / view.unit)
    }

    /// Paints its slopes.
    pub fn lay(&self, setting: &mut Setting, dice: &mut Dice) {
        let (Self { view, noise, .. }, range) = (self, self.range);
        let (bottom, is_mountain) = (view.row(range.bottom), range.is_mountain());
        // Mountains are hazy enough to bear some magnifying.
        let detail = (1.5 / view.unit).min(1.0);
        let on_mountain = |at: Vec2| {
            (at + vec2(2.0, 4.0 + range.rise * view.unit - view.row(range.foot))) * detail
        };
        // Only a mountain's crest is jagged.
        let columns = view.columns(if is_mountain { 5.0 } else { 16.0 });
        let crest: Vec<Vec2> = columns.map(|x| vec2(x, self.crest(x).min(bottom))).collect();
        let texture = if is_mountain {
            let crest: Vec<Vec2> = crest.iter().copied().map(on_mountain).collect();
            faces(&crest, on_mountain(vec2(view.size.x, bottom)) + 2.0, detail * view.unit, dice)
        } else {
            fields(range.tree_height * view.unit, range.has_fields, dice)
        };
        let column = |&Vec2 { x, y: crest }: &Vec2| {
            let along = x / view.unit;
            let slope = (self.height(along - 5.0) - self.height(along + 5.0)) * range.rise / 10.0;
            (0..ROWS).map(move |row| {
                let y = match row {
                    0 => crest - 1.2,
                    _ => lerp(crest, bottom, ((row - 1) as f32 / (ROWS - 2) as f32).powf(1.4)),
                };
                let below = (y - crest).max(0.0) / view.unit;
                Spot {
                    at: vec2(x, y),
                    facing: (2.4 * slope).clamp(-1.0, 1.0),
                    texel: if is_mountain {
                        on_mountain(vec2(x, y))
                    } else {
                        vec2(x, y - 0.6 * crest)
                    },
                    hue: noise.at(along / 260.0, 30.0 + below / 40.0),
                    lowness: smoothstep(0.0, 0.45 * range.rise + 26.0, below),
                    opacity: f32::from(row > 0 && crest < bottom),
                }
            })
        };
        let mut coat = |image: paint::Image, tint: fn(&Range, &Spot, &Colors) -> Tint| {
            let parts: Vec<Spot> = crest.iter().flat_map(column).collect();
            let vertices = parts.iter().map(|spot| Vertex::new(spot.at, spot.texel));
            let draw = Draw::grid(ROWS, vertices, &image.into()).dithered();
            setting.scenery.add(Stratum::Far, Mosaic { draw, parts }, move |it, colors| {
                tint(&range, it, colors)
            });
        };
        let year = setting.day.year;
        let whiteness =
            (year.winter * lerp(0.6, 1.0, year.snow) + 0.45 * year.spring) * range.distance;
        let snow = (is_mountain && whiteness > 0.05).then(|| {
            snowcaps(
                &texture,
                detail * range.rise * view.unit * (0.2 + 0.8 * whiteness),
                detail * view.unit,
                noise,
            )
        });
        coat(texture, |range, spot, colors| {
            let [pale, dark] = [1.0, 0.0].map(|crop| range.color(spot, crop, colors));
            Tint::new(pale, dark, spot.opacity)
        });
        if let Some(snow) = snow {
            coat(snow, |range, spot, colors| {
                let [left, right] = colors.sunlit().map(|sun| {
                    colors.hazed(
                        colors.snow.at(0.25 + 0.75 * sun),
                        spot.at,
                        0.5 * range.distance.powi(4),
                        0.0,
                    )
                });
                Tint::new(left, right, spot.opacity * lerp(0.3, 1.0, colors.light.clarity))
            });
        }
    }
}
