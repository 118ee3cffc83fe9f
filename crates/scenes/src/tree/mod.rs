//! The Living Tree: one site's tree in its meadow, under the day's sky.

mod bark;
mod blossom;
mod body;
mod boughs;
mod butterflies;
mod clumps;
mod crown;
mod falling;
mod fireflies;
mod flowers;
mod fresh;
mod grove;
mod inspect;
mod ivy;
mod knoll;
mod leaves;
mod limbs;
mod litter;
mod meadow;
mod mood;
mod news;
mod occlusion;
mod petals;
mod pigment;
mod tufts;
mod wood;

use std::sync::Arc;

use glam::{UVec2, Vec2};
use growth::{Skeleton, Snapshot};
use paint::{Clip, Draw, Frame, Layer, Tint, Vertex};

use self::fresh::Fresh;
use self::grove::Grove;
pub(crate) use self::inspect::inspect;
use self::mood::{Mood, Moods};
use crate::scene::{Change, Pace, Parts, Scene, SceneKey, Target, Work, unpack, work};
use crate::sky::{Clouds, Dome, Heavens, Hills, Light, Precipitation};
use crate::view::View;
use crate::wind::Wind;
use crate::{Options, Quality, Subject};

/// Below this wind, a leaf moves less between two of the fewer frames than it does in a gale.
const CALM_WIND: f32 = 0.4;
const CALM_FRAME_RATE: u32 = 20;

pub(crate) struct TreeScene {
    calm_frame_rate: u32,
    view: View,
    quality: Quality,
    skeleton: Arc<Skeleton>,
    site: Snapshot,
    fresh: Fresh,
    time: f64,
    moods: Moods,
    dome: Dome,
    clouds: Clouds,
    hills: Hills,
    grove: Grove,
    precipitation: Precipitation,
    /// The hills and the turf, cached.
    land: Vec<Draw>,
    /// What the colours were last worked out for.
    lit: Option<(Light, Mood)>,
}

impl TreeScene {
    pub fn new(subject: &Subject, options: &Options, key: SceneKey) -> Self {
        let view = View::new(key.size, key.placement);
        let (site, seed) = (&subject.snapshot, subject.snapshot.identity.seed());
        let grow = || {
            let skeleton = Skeleton::grow(seed, subject.form);
            (Grove::new(&skeleton, site, subject.fresh, &view, key.quality), skeleton)
        };
        let ((grove, skeleton), (clouds, hills)) =
            rayon::join(grow, || (Clouds::new(&view, seed), Hills::new(&view, seed)));
        Self {
            calm_frame_rate: calm_frame_rate(options),
            view,
            quality: key.quality,
            site: site.clone(),
            fresh: Fresh::of(subject),
            time: 0.0,
            moods: Moods::new(subject),
            dome: Dome::new(&view, Hills::skyline(&view).end, seed),
            clouds,
            hills,
            grove,
            precipitation: Precipitation::new(&view),
            skeleton: Arc::new(skeleton),
            land: Vec::new(),
            lit: None,
        }
    }

    fn paint_land(&mut self, light: &Light, mood: &Mood) {
        let mut frame = Frame::default();
        self.hills.paint(&mut frame, light);
        self.grove.paint_turf(&mut frame, light, mood);
        let skyline = Hills::skyline(&self.view);
        let origin = UVec2::new(0, skyline.start as u32);
        let land = Layer { origin, size: self.view.size.as_uvec2() - origin, frame }.into_draw();
        // Only the strip with sky showing through needs blending.
        let edge = self.hills.outline().flat_map(|top| {
            [top.y.clamp(skyline.start, skyline.end), skyline.end].map(|y| top.with_y(y))
        });
        let vertices = edge.map(|at| Vertex::new(at, at - origin.as_vec2()));
        let mut peaks = Draw { style: land.style, ..Draw::grid(2, vertices, &land.texture) };
        peaks.relight_evenly(Tint::PLAIN);
        self.land =
            vec![peaks, Draw { clip: Clip::rows(skyline.end..self.view.size.y), ..land }.copied()];
    }
}

fn calm_frame_rate(options: &Options) -> u32 {
    CALM_FRAME_RATE.max(options.frame_rate / 2)
}

impl Scene for TreeScene {
    fn slow_work(&self, subject: &Subject, _: &Options) -> Option<Work> {
        if Grove::has_same_layout(&self.site, &subject.snapshot) {
            return None;
        }
        // Laid out anew with the old posts and comments, so that new ones are still news.
        let Snapshot { total_posts, total_comments, .. } = self.site;
        let before_news = Snapshot { total_posts, total_comments, ..subject.snapshot.clone() };
        let (skeleton, view, quality) = (Arc::clone(&self.skeleton), self.view, self.quality);
        let fresh = self.fresh.counts();
        Some(work(move || Grove::new(&skeleton, &before_news, fresh, &view, quality)))
    }

    fn install(&mut self, parts: Parts) {
        self.grove = unpack(parts);
        self.grove.settle();
    }

    fn show(&mut self, subject: &Subject, options: &Options) {
        self.calm_frame_rate = calm_frame_rate(options);
        self.fresh.follow(&self.site, subject);
        self.grove.show(&self.site, &subject.snapshot, self.fresh.counts());
        self.moods.aim(subject);
        self.site = subject.snapshot.clone();
    }

    fn settle(&mut self) {
        self.moods.step(f32::INFINITY);
        if self.fresh.step(f32::INFINITY) {
            self.grove.show(&self.site, &self.site, self.fresh.counts());
        }
        self.grove.settle();
    }

    fn step(&mut self, seconds: f32) {
        self.time += f64::from(seconds);
        self.moods.step(seconds);
        if self.fresh.step(seconds) {
            self.grove.show(&self.site, &self.site, self.fresh.counts());
        }
        self.grove.step(seconds);
    }

    fn prepare(&mut self, heavens: &Heavens) -> Change {
        let mood = self.moods.now(self.grove.shade());
        let previous = self.lit.take();
        let was_mood = previous.as_ref().map(|(_, mood)| *mood);
        let change = previous.as_ref().map_or(Change::Eased, |(light, _)| light.change_to(heavens));
        let kept =
            previous.map(|(light, _)| light).filter(|light| light.is_current(heavens, mood.air));
        let is_new_light = kept.is_none();
        let light = kept.unwrap_or_else(|| Light::new(*heavens, mood.air, &self.view));
        if is_new_light {
            self.dome.relight(&light, &self.clouds);
            self.clouds.relight(&light, self.time);
            self.precipitation.relight(&light);
        }
        let is_new_land = is_new_light || was_mood != Some(mood) || !self.grove.has_turf();
        if is_new_land {
            self.paint_land(&light, &mood);
        }
        self.grove.relight(&light, &mood, is_new_land);
        self.lit = Some((light, mood));
        change
    }

    fn draw(&self) -> Frame {
        let mut frame = Frame::default();
        let wind = Wind::new(self.time, self.moods.wind(), &self.view);
        self.dome.draw(&mut frame, self.time);
        self.clouds.draw(&mut frame, self.time);
        frame.draws.extend_from_slice(&self.land);
        self.grove.draw(&mut frame, &wind, self.moods.leaf_size());
        self.precipitation.draw(&mut frame, self.time);
        frame
    }

    fn pace(&self) -> Pace {
        let is_dry = self.lit.as_ref().is_some_and(|(_, mood)| mood.air.rain == 0.0);
        let is_calm = self.moods.wind() < CALM_WIND && is_dry && self.grove.is_at_rest();
        Pace::Frames(if is_calm { self.calm_frame_rate } else { u32::MAX })
    }

    fn hit(&self, at: Vec2) -> Option<Target> {
        self.grove.is_on_trunk(at).then_some(Target::Trunk)
    }
}
