//! Clouds that drift across the sky, the near ones faster.

use glam::{Affine2, Vec2, vec2};
use paint::{Clip, Draw, Frame, Group, Image, Stamp, Tint, Vertex};
use raster::Atlas;

use super::cumulus::cumulus;
use super::fleets::{Berth, Kind, fleet};
use super::streaks::{cirrus, mackerel, stratus};
use super::{Light, Outlook};
use crate::chance::Dice;
use crate::easing::{lerp, smoothstep};
use crate::view::View;

/// Clouds are baked no finer than this many pixels a design unit, which is sharp up to 5K.
const FINEST_BAKE: f32 = 2.7;

/// Design units a second, for the nearest.
const DRIFT: f32 = 3.2;

/// Each deck of an overcast sky, far to near: the row of its base as a share of the sky, and the
/// width of its clouds in design units.
const DECKS: [(f32, f32); 3] = [(0.7, 800.0), (0.46, 1200.0), (0.18, 1600.0)];

/// The clouds that those decks are made of, in design units. They are soft, so they are baked coarsely.
const LIDS: [Vec2; 3] = [vec2(520.0, 150.0), vec2(580.0, 220.0), vec2(500.0, 116.0)];
const LID_BAKE: f32 = 0.6;

struct Cloud {
    kind: Kind,
    draw: Draw,
    start: Vec2,
    size: Vec2,
    nearness: f32,
}

pub(crate) struct Clouds {
    view: View,
    clouds: Vec<Cloud>,
    lids: [Draw; LIDS.len()],
    gathered: f32,
}

impl Clouds {
    pub fn new(view: &View, outlook: &Outlook) -> Self {
        let (mut dice, first) = (Dice::new(outlook.seed, "clouds"), fleet(outlook.cloudscape));
        let shift = dice.spread(0.1);
        let bake = view.unit.min(FINEST_BAKE);
        // A very wide screen gets a second, smaller fleet between the first.
        let second = first.iter().filter(|_| view.breadth() > 3000.0);
        let second = second.map(|&(kind, x, y, size, near)| {
            (kind, (x + 0.37) % 1.0, 0.9 * y, 0.7 * size, 0.8 * near)
        });
        let mut fleet: Vec<_> = first.iter().copied().chain(second).collect();
        fleet.sort_by(|a, b| a.0.cmp(&b.0).then(a.4.total_cmp(&b.4)));

        let cloud = |(kind, share, height, size, nearness): Berth| {
            let size = size * dice.within(0.78..1.15) * vec2(dice.within(0.85..1.15), 1.0);
            let (share, height) = (
                share + shift + dice.spread(0.03 + 0.11 * nearness),
                height * dice.within(0.8..1.2),
            );
            let mut atlas = Atlas::new(1);
            let stamp = atlas.add(match kind {
                Kind::Cumulus => cumulus(size * bake, &mut dice),
                Kind::Cirrus => cirrus(size * bake, &mut dice),
                Kind::Mackerel => mackerel(size * bake, &mut dice),
                Kind::Stratus => stratus(size * bake, &mut dice),
            });
            let mut draw =
                cut_out(atlas.finish(), stamp, vec2(view.handedness, 1.0) * view.unit / bake);
            draw.clip = Clip::rows(0.0..view.horizon);
            let start = vec2(view.column(share), (view.horizon * (1.0 - height)).round());
            Cloud { kind, draw, start, size: size * view.unit, nearness }
        };
        let clouds = fleet.into_iter().map(cloud).collect();
        let lids = LIDS.map(|size| {
            let (mut atlas, bake) = (Atlas::new(1), LID_BAKE * bake);
            let stamp = atlas.add(cumulus(size * bake, &mut dice));
            cut_out(atlas.finish(), stamp, 1.0 / (size * bake))
        });
        Self { view: *view, clouds, lids, gathered: 1.0 }
    }

    pub fn relight(&mut self, light: &Light, time: f64) {
        self.gathered = light.heavens.gathered;
        for cloud in &mut self.clouds {
            let middle = cloud.position(&self.view, time) - Vec2::Y * 0.3 * cloud.size.y;
            let (sky, glow) = (light.sky_at(middle), light.glow_at(middle));
            let distance = lerp(0.3, 0.06, cloud.nearness.sqrt());
            let top = light.palette.cloud_top.mix(light.palette.glow, 0.6 * glow);
            let top = top * (1.0 + 0.9 * light.moon_glow_at(middle));
            let belly = light
                .palette
                .cloud_belly
                .mix(sky, (0.12 + distance) * (1.0 - 0.85 * light.low_sun));
            let opacity = if cloud.kind == Kind::Cumulus { 1.0 } else { light.clarity };
            cloud.draw.relight_evenly(Tint::new(top.mix(sky, 0.5 * distance), belly, opacity));
        }
    }

    /// Adds the lid of a rainy day to the frame of a cached layer: swollen clouds,
    /// packed in decks that darken overhead.
    pub fn paint_overcast(&self, frame: &mut Frame, light: &Light) {
        let Self { view, lids, .. } = self;
        let mut dice = Dice::new(0, "overcast");
        for (base, width) in DECKS.into_iter().filter(|_| light.air.rain > 0.0) {
            for x in view.columns(0.62 * width) {
                let cloud = &lids[dice.below(lids.len())];
                let at = vec2(x, view.horizon * (base + dice.spread(0.05)));
                let size =
                    vec2(width * dice.sign(), 0.22 * width) * view.unit * dice.within(0.9..1.3);
                let placed = Affine2::from_scale_angle_translation(size, 0.0, at);
                let (sky, mut draw) = (light.sky_at(at), cloud.clone().dithered());
                draw.relight_evenly(Tint::new(
                    sky.mix(light.palette.cloud_top, 0.5),
                    sky.mix(light.palette.cloud_belly, 0.45),
                    1.0,
                ));
                frame.add_in(&draw, Group::new(placed, 0.8 * light.air.rain));
            }
        }
    }

    pub fn draw(&self, frame: &mut Frame, time: f64) {
        for cloud in &self.clouds {
            // The far ones gather first and melt last.
            let opacity = smoothstep(0.0, 0.5, self.gathered - 0.5 * cloud.nearness);
            frame.add_in(&cloud.draw, Group::moved(cloud.position(&self.view, time), opacity));
        }
    }
}

impl Cloud {
    /// It leaves on the right and comes back on the left.
    fn position(&self, view: &View, time: f64) -> Vec2 {
        let margin = 0.63 * self.size.x;
        let travelled = f64::from(DRIFT * view.unit * self.nearness) * time;
        let x = (f64::from(self.start.x + margin) + travelled)
            .rem_euclid(f64::from(view.size.x + 2.0 * margin));
        self.start.with_x(x as f32 - margin)
    }
}

/// Upright strips that hug the ink, because much of the box around a cloud is clear sky.
fn cut_out(image: Image, stamp: Stamp, scale: Vec2) -> Draw {
    const STRIP: u32 = 28;
    let [left, top, width, height] = stamp.region.map(u32::from);
    let pivot = vec2(left as f32, top as f32) + stamp.pivot;
    let edge = |x: u32| {
        let beside = x.saturating_sub(STRIP).max(left)..(x + STRIP).min(left + width);
        let is_inked = |&y: &u32| beside.clone().any(|x| image.pixel(x, y)[3] > 0);
        let (first, last) =
            ((top..top + height).find(is_inked), (top..top + height).rfind(is_inked));
        // Filtering carries the ink one texel further.
        first.zip(last).map_or([top; 2], |(first, last)| [first - 1, last + 2]).map(|y| {
            let texel = vec2(x as f32, y as f32);
            Vertex::new((texel - pivot) * scale, texel)
        })
    };
    let edges = (left..left + width).step_by(STRIP as usize).chain([left + width]);
    let vertices: Vec<Vertex> = edges.flat_map(edge).collect();
    Draw::grid(2, vertices, &image.into())
}
