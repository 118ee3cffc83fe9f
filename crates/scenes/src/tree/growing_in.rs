//! A tree's growth from its first day, in the few seconds after it first shows.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use glam::{Affine2, Vec2};
use growth::{Form, Hormones, Skeleton, Snapshot};
use paint::Frame;

use crate::easing::{lerp, smoothstep};
use crate::plant::{Growth, Mood, Plant, Stages, Stand, Timber};
use crate::sky::Light;
use crate::task::receive;

/// Fewer than a clip has, since each must be sent to the page.
const STAGES: u32 = 6;
const LEAP: u32 = 3;

/// A tree of more joints than this keeps each shape of its wood for this many seconds, while the view and
/// its leaves move on. Leaves hide its tips by then.
const LARGE_TREE: usize = 500;
const TIMBER_SECONDS: f32 = 0.09;

/// Nothing more grows after this age.
const MATURE_DAYS: u32 = 3650;

/// How large the sprout is shown. The meadow is the grown tree's, so the view cannot be close by.
const SPROUT_SIZE: f32 = 0.45;

/// How long the grown tree takes to feel the wind.
const WAKING_SECONDS: f32 = 0.8;

/// All that its younger selves are grown from.
#[derive(Clone)]
pub(super) struct Origin {
    pub skeleton: Arc<Skeleton>,
    pub form: Form,
    pub site: Snapshot,
    pub stand: Stand,
}

pub(super) struct GrowingIn {
    origin: Origin,
    stages: Stages,
    seconds: f32,
    elapsed: f32,
    /// The trees of all stages but the last, in order. They are built a little ahead on another thread.
    coming: Option<Receiver<Plant>>,
    /// How many stages have been taken up.
    taken: usize,
    /// The last two of those. The grown tree is the landscape's, and none here.
    plants: [Option<Plant>; 2],
    growth: Option<Growth>,
    /// With the time at which it was shaped.
    timber: Option<(Timber, f32)>,
}

impl Origin {
    /// Its past is not known here, so its figures grow with it.
    fn plant_at(&self, day: u32) -> Plant {
        let share = day as f32 / self.site.site_age_days.min(MATURE_DAYS) as f32;
        let part = |total: u32, share: f32| (total as f32 * share).ceil() as u32;
        let site = Snapshot {
            site_age_days: day,
            total_posts: part(self.site.total_posts, share.sqrt()),
            total_comments: part(self.site.total_comments, share * share),
            total_pages: (self.site.total_pages as f32 * share * share) as u32,
            ..self.site.clone()
        };
        let mut plant = Plant::new(&self.skeleton, self.form, &site, [0; 2], &self.stand);
        plant.hide_the_hidden();
        plant
    }

    fn plants_at(&self, days: Vec<u32>) -> Receiver<Plant> {
        let (origin, (sender, receiver)) = (self.clone(), sync_channel(1));
        // It ends early when nobody is left to receive.
        thread::spawn(move || days.iter().all(|&day| sender.send(origin.plant_at(day)).is_ok()));
        receiver
    }
}

impl GrowingIn {
    /// It costs nothing until it is lit.
    pub fn new(origin: Origin) -> Self {
        Self {
            stages: Stages::new(origin.site.site_age_days.min(MATURE_DAYS), STAGES, LEAP),
            seconds: lerp(6.0, 3.0, Hormones::of(&origin.site).vigor01 as f32),
            elapsed: 0.0,
            coming: None,
            taken: 0,
            plants: [None, None],
            growth: None,
            timber: None,
            origin,
        }
    }

    pub fn step(&mut self, seconds: f32) {
        self.elapsed += seconds;
    }

    /// From 0 to 1.
    pub fn grown(&self) -> f32 {
        (self.elapsed / self.seconds).min(1.0)
    }

    /// From 0 to 1 once it is grown. At 1 all is over.
    pub fn woken(&self) -> f32 {
        smoothstep(0.0, WAKING_SECONDS, self.elapsed - self.seconds)
    }

    /// It slows towards the end.
    fn progress(&self) -> f32 {
        let grown = self.grown();
        grown + 0.5 * grown.powi(3) * (1.0 - grown)
    }

    /// Makes it take the light, and the grown tree, anew.
    pub fn forget_light(&mut self) {
        self.growth = None;
    }

    /// Takes up the stage that is due. `grown` must have been lit.
    pub fn light(&mut self, grown: &Plant, light: &Light, mood: &Mood, leaf_size: f32) {
        if self.grown() == 1.0 {
            return;
        }
        let early = &self.stages.days[..self.stages.days.len() - 1];
        while self.taken <= self.stages.towards(self.progress()).0 {
            let coming = self.coming.get_or_insert_with(|| self.origin.plants_at(early.into()));
            self.plants = [self.plants[1].take(), receive(coming)];
            self.taken += 1;
            self.growth = None;
        }
        if self.growth.is_none() {
            let [younger, older] = self.plants.each_mut().map(|plant| {
                let plant = plant.as_mut()?;
                plant.relight(light, &Mood { shade: plant.shade(), ..*mood }, true);
                Some(Arc::new(plant.likeness(leaf_size)))
            });
            let older = older.unwrap_or_else(|| Arc::new(grown.likeness(leaf_size)));
            self.growth = Some(Growth::new(younger.as_ref(), &older));
            self.timber = None;
        }
        if let Some(growth) = &self.growth {
            let (_, share) = self.stages.towards(self.progress());
            let lasts = TIMBER_SECONDS * f32::from(growth.joints() > LARGE_TREE);
            self.timber.take_if(|(_, since)| self.elapsed - *since > lasts);
            self.timber.get_or_insert_with(|| (growth.timber(share, 1.0), self.elapsed));
        }
    }

    pub fn draw(&self, frame: &mut Frame) {
        let size = lerp(SPROUT_SIZE, 1.0, smoothstep(-0.1, 0.75, self.progress()));
        let offset = self.origin.stand.foot * (1.0 - size);
        if let Some((growth, (timber, _))) = self.growth.as_ref().zip(self.timber.as_ref()) {
            let (_, share) = self.stages.towards(self.progress());
            let place = Affine2::from_scale_angle_translation(Vec2::splat(size), 0.0, offset);
            growth.draw(frame, timber, share, 1.0, place);
        }
    }
}
