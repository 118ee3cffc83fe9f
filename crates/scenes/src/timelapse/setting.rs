//! What holds still through a clip: the view, the light and the sky.

use glam::{UVec2, Vec2, vec2};
use paint::{Frame, Group, Image};
use raster::Painter;

use crate::calendar::Day;
use crate::meadow::Knoll;
use crate::plant::Stand;
use crate::sky::{Air, Clouds, Dome, Heavens, Light, Outlook};
use crate::view::View;
use crate::{Land, Placement, Size, Subject};

/// Early afternoon. The sun is just above the picture on the open side, clear of the words.
const HEAVENS: Heavens = Heavens { elevation: 45.0, east: -0.36, moon: 0.0, gathered: 1.0 };

/// How far the tallest thing on the knoll stands above it, in design units.
const HEADROOM: f32 = 80.0;

/// How much of a sprout's closeness the first frame has. With more, the grass would look blurred.
const APPROACH: f32 = 0.7;

pub(super) struct Setting {
    /// With the land's own horizon.
    pub view: View,
    pub stand: Stand,
    pub land: Land,
    pub seed: u32,
    pub day: Day,
    pub light: Light,
    pub sky: Image,
    /// The first row that anything on the knoll reaches.
    pub knoll_top: u32,
    /// How much the knoll is magnified at first.
    pub closeness: f32,
    age_days: u32,
}

impl Setting {
    pub fn new(subject: &Subject, placement: Placement, size: Size) -> Self {
        let (site, composition) = (&subject.snapshot, subject.land.composition());
        let (seed, near) = (site.identity.seed(), View::new(size.pixels(), placement));
        let view = near.with_ground(composition.ground);
        let knoll = Knoll::new(&near, &composition.lie, site.site_age_days, seed);
        let outlook = Outlook { seed, lateness: 0.25, ..Outlook::default() };
        let light = Light::new(HEAVENS, Air::default(), &outlook, &view);

        // A knoll in a river is one with its bank and its image, and cannot be moved.
        let is_ashore = composition.lie.shore.is_some();
        let crest = view.columns(16.0).map(|x| knoll.rows(x).start).fold(view.size.y, f32::min);
        let approach = APPROACH * composition.lie.lift * f32::from(!is_ashore);
        Self {
            stand: Stand { view: near, foot: knoll.foot, stature: composition.stature, snow: 0.0 },
            sky: sky(&view, &outlook, &light),
            knoll_top: (crest - HEADROOM * view.unit).min(view.size.y - 1.0) as u32,
            closeness: 1.0 + approach * (knoll.closeness_to_sprout() - 1.0),
            land: subject.land,
            day: Day::default(),
            age_days: site.site_age_days,
            view,
            seed,
            light,
        }
    }

    /// Today's.
    pub fn knoll(&self) -> Knoll {
        Knoll::new(&self.stand.view, &self.land.composition().lie, self.age_days, self.seed)
    }

    /// It runs a row past the picture, so that its last one can be magnified.
    pub fn knoll_size(&self) -> UVec2 {
        UVec2::new(self.sky.width, self.sky.height + 1 - self.knoll_top)
    }
}

fn sky(view: &View, outlook: &Outlook, light: &Light) -> Image {
    let mut dome = Dome::new(view, view.size.y, outlook.seed, outlook);
    let (mut clouds, mut frame) = (Clouds::new(view, outlook), Frame::default());
    dome.relight(light, &clouds);
    clouds.relight(light, 0.0);
    dome.draw(&mut frame, 0.0);
    let first_cloud = frame.groups.len();
    clouds.draw(&mut frame, 0.0);
    // White words need blue sky behind them.
    for cloud in &mut frame.groups[first_cloud..] {
        let base: Vec2 = cloud.transform().translation;
        let from_corner = vec2(view.share(base.x) * view.size.x, base.y) / view.unit;
        if from_corner.cmplt(vec2(950.0, 400.0)).all() {
            *cloud = Group::faded(0.0);
        }
    }
    Painter::default().paint(&frame, view.size.as_uvec2()).0
}
