//! The far landscape: mountains, a lake and farmland, each step back paler than the last.

use glam::{Vec2, vec2};
use paint::{Frame, Rgb, Sprite, Stamp, Tint};
use raster::{Atlas, Canvas, Ink, Outline};

use super::Light;
use super::countryside::{Habit, distant_tree};
use super::relief::{LAKE, RANGES, RANGES_BEHIND_LAKE, ROWS, Range, Relief, Spot};
use crate::chance::{Dice, Noise};
use crate::easing::{bell, lerp, smoothstep};
use crate::mosaic::Mosaic;
use crate::view::View;

struct Ridge {
    range: &'static Range,
    ground: Mosaic<Spot>,
    trees: Mosaic<Spot>,
}

pub(crate) struct Hills {
    view: View,
    ridges: Vec<Ridge>,
    water: Mosaic<Vec2>,
    ripples: Mosaic<Vec2>,
}

impl Hills {
    pub fn new(view: &View, seed: u32) -> Self {
        let mut dice = Dice::new(seed, "hills");
        let mut atlas = Atlas::new(1024);
        let habits =
            [Habit::Broad, Habit::Broad, Habit::Broad, Habit::Broad, Habit::Poplar, Habit::Spruce];
        let stamps = RANGES.each_ref().map(|range| {
            let height = range.tree_height * view.unit;
            habits.map(|habit| {
                if height > 0.0 {
                    atlas.add(distant_tree(habit, height, &mut dice))
                } else {
                    Stamp::default()
                }
            })
        });
        let mut streak = Canvas::around(24.0 * view.unit);
        streak.fill(&Outline::oval(Vec2::ZERO, vec2(22.0, 0.7) * view.unit), Ink::tone(1.0));
        let streak = atlas.add(streak);
        let texture = atlas.finish().into();

        let ridge = |(range, stamps): (&'static Range, &[Stamp; 6])| {
            let relief = Relief { range, view, noise: Noise::smooth(dice.seed()) };
            Ridge {
                range,
                ground: relief.ground(&mut dice),
                trees: relief.trees(stamps, &texture, &mut dice),
            }
        };
        let ridges = RANGES.iter().zip(&stamps).map(ridge).collect();

        let rows =
            (0..=8).map(|row| view.row(lerp(LAKE.start, LAKE.end, row as f32 / 8.0)).round());

        let ripple = |_| {
            vec2(
                view.column(dice.within(0.0..0.55)),
                view.row(dice.within(LAKE.start + 2.0..LAKE.end)),
            )
        };
        let ripples: Vec<Vec2> = (0..(view.breadth() / 3.0) as usize).map(ripple).collect();
        let streak = |at| (Sprite::new(streak, at).stretched(vec2(dice.within(0.2..1.3), 1.0)), at);
        let ripples = Mosaic::sprites(ripples.into_iter().map(streak), &texture);
        Self { view: *view, ridges, water: Mosaic::wash(view, rows), ripples }
    }

    /// From the highest peak down to the first row that is land from edge to edge.
    pub fn skyline(view: &View) -> std::ops::Range<f32> {
        let highest = view.row(RANGES[0].foot) - RANGES[0].rise * view.unit - 2.0;
        highest.floor().max(0.0)..(view.row(RANGES[0].foot) + 2.0).ceil().max(0.0)
    }

    /// A line from edge to edge that nothing on the hills rises above.
    pub fn outline(&self) -> impl Iterator<Item = Vec2> {
        const STEP: f32 = 32.0;
        let unit = self.view.unit;
        self.view.columns(STEP).map(move |x| {
            let tops = self.ridges.iter().flat_map(|Ridge { range, ground, .. }| {
                let crest = ground.parts.iter().step_by(ROWS);
                let beside = crest
                    .filter(|spot| (spot.at.x - x).abs() < (STEP + range.column_width()) * unit);
                beside.map(|spot| spot.at.y - 2.0 * range.tree_height * unit)
            });
            vec2(x, tops.fold(self.view.size.y, f32::min))
        })
    }

    /// Adds the hills, lit, to the frame of a cached layer.
    pub fn paint(&mut self, frame: &mut Frame, light: &Light) {
        for index in 0..self.ridges.len() {
            if index == RANGES_BEHIND_LAKE {
                self.paint_lake(frame, light);
            }
            let Ridge { range, ground, trees } = &mut self.ridges[index];
            ground.paint(frame, |spot| {
                let [pale, dark] = [1.0, 0.0].map(|crop| range.ground_color(spot, crop, light));
                Tint::new(pale, dark, spot.opacity)
            });
            trees.paint(frame, |spot| {
                let tone = |tone: f32| {
                    range.in_haze(light.palette.leaf.at(tone + 0.1 * spot.hue), spot, light)
                };
                Tint::new(tone(0.56), tone(0.06), 1.0)
            });
        }
    }

    fn paint_lake(&mut self, frame: &mut Frame, light: &Light) {
        let (view, shore) = (self.view, self.view.row(LAKE.start));
        let mirrored = |at: Vec2| {
            light.sky_at(at.with_y(view.horizon - 40.0 * view.unit - 4.5 * (at.y - shore)))
        };
        self.water.paint(frame, |&at| {
            let far_bank = smoothstep(20.0 * view.unit, 0.0, at.y - shore);
            Tint::flat(mirrored(at).mix(light.palette.haze * 0.85, 0.14 + 0.5 * far_bank), 1.0)
        });
        self.ripples.paint(frame, |&at| {
            let under = |source: Vec2| bell((at.x - source.x) / (46.0 * view.unit));
            let sun = under(light.sun_at)
                * light.low_sun
                * smoothstep(-3.0, 0.0, light.heavens.elevation);
            let moon = under(light.moon_at) * 0.7 * light.moon_glow_at(light.moon_at);
            let color =
                light.palette.sky.at(0.0).mix(Rgb::hex(0xfff8e4), (1.5 * (sun + moon)).min(1.0));
            Tint::flat(color, (0.16 + (sun + moon) * light.clarity).min(1.0))
        });
    }
}

impl Range {
    /// `crop` is the tone of the texture: from the darkest field to the palest or, on a mountain,
    /// from a face that looks right to one that looks left.
    fn ground_color(&self, spot: &Spot, crop: f32, light: &Light) -> Rgb {
        let lit = light.direction.x * light.contrast;
        if self.is_mountain() {
            let rock = self.in_haze(light.palette.leaf.at(0.2), spot, light);
            let sunlit = smoothstep(-0.3, 0.4, lit * (1.0 - 2.0 * crop)) * (1.0 - spot.lowness);
            return (rock * 0.95)
                .mix(light.palette.cloud_top, 0.19 * sunlit * (1.0 - light.air.mist));
        }
        // A low sun leaves the valley in shade.
        let lit = lit * spot.facing - 0.8 * light.low_sun.max(light.night);
        let grass = light
            .palette
            .grass
            .at(0.36 + 0.34 * crop + 0.08 * spot.hue + 0.2 * lit - 0.22 * spot.lowness
                + 0.2 * self.distance);
        let ripe = light.on(Rgb::hex(0xd8d078), 0.8 - 0.5 * light.night);
        self.in_haze(
            grass.mix(
                ripe,
                0.3 * crop
                    * smoothstep(-0.2, 0.6, spot.hue)
                    * (1.0 - light.low_sun.max(light.night)),
            ),
            spot,
            light,
        )
    }

    fn in_haze(&self, color: Rgb, spot: &Spot, light: &Light) -> Rgb {
        let Light { palette, air, .. } = light;
        let haze = palette.haze.mix(palette.glow, 0.55 * self.distance * light.glow_at(spot.at));
        let thickness = lerp(self.distance, self.distance.powf(0.2), air.mist.max(0.35 * air.rain));
        // Mist gathers in the far valleys.
        let valley = (0.08 + 0.42 * spot.lowness) * self.distance.powi(2);
        // Against a low sun each nearer ridge is a step darker.
        let backlit = Rgb::WHITE.mix(Rgb::hex(0xc4c8f4), light.low_sun * (1.15 - self.distance));
        (color.mix(haze, thickness) * backlit).mix(light.sky_at(spot.at), valley)
    }
}
