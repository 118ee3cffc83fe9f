//! One thing in the picture, picked out for a legend.

use glam::{Affine2, Vec2, vec2};
use paint::{Draw, Frame, Group, Image, Rgb, Tint, Vertex};

use crate::Feature;
use crate::easing::lerp;
use crate::sky::Light;
use crate::view::View;

const VEIL: Rgb = Rgb::hex(0x0c1620);

/// How much larger the smallest things are shown.
const MAGNIFIED: f32 = 1.9;

pub(super) struct Spotlight {
    pub feature: Feature,
    veil: Draw,
}

impl Spotlight {
    pub fn new(feature: Feature, view: &View) -> Self {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, vec2(1.0, 1.0)];
        let corners = corners.map(|corner| Vertex::plain(corner * view.size));
        let mut veil = Draw::grid(2, corners, &Image::white().into());
        veil.relight_evenly(Tint::flat(VEIL, 1.0));
        Self { feature, veil }
    }

    /// Dims the frame, and has `draw_feature` draw the feature again on top.
    pub fn draw(&self, frame: &mut Frame, light: &Light, draw_feature: impl FnOnce(&mut Frame)) {
        frame.add_in(&self.veil, Group::faded(lerp(0.72, 0.55, light.night)));
        let (first_group, first_draw) = (frame.groups.len(), frame.draws.len());
        draw_feature(frame);
        if matches!(self.feature, Feature::Butterflies | Feature::Fireflies) {
            for group in &mut frame.groups[first_group..] {
                let larger = group.transform() * Affine2::from_scale(Vec2::splat(MAGNIFIED));
                *group = Group::new(larger, group.opacity);
            }
        }
        // A veil alone would leave a dark thing on a darker ground.
        let gain = (1.2 / light.on(Rgb::WHITE, 0.8).0.max_element()).clamp(1.0, 2.6);
        let brighter = |color: [u8; 4], most: u8| {
            let [r, g, b, _] = color.map(|it| ((f32::from(it) * gain) as u8).min(most.max(it)));
            [r, g, b, color[3]]
        };
        for draw in &mut frame.draws[first_draw..] {
            let tints = draw.tints.clone();
            draw.relight(tints.iter().map(|&Tint { light, shade }| Tint {
                light: brighter(light, light[3]),
                shade: brighter(shade, light[3]),
            }));
        }
    }
}
