//! The Living Tree: one site's tree in its land, under the day's sky.

mod fresh;
mod growing_in;
mod inspect;
mod landscape;
pub(crate) mod reflection;
mod spotlight;

use std::sync::Arc;

use glam::Vec2;
use growth::{Skeleton, Snapshot};
use paint::Frame;

use self::fresh::Fresh;
pub(crate) use self::inspect::inspect;
use self::landscape::{Landscape, Occasion};
use self::spotlight::Spotlight;
use crate::calendar::Day;
use crate::easing::smoothstep;
use crate::meadow::Meadow;
use crate::plant::{Mood, Moods};
use crate::scene::{Change, Pace, Parts, Scene, SceneKey, Target, Work, unpack, work};
use crate::sky::{Heavens, Light, Precipitation};
use crate::view::View;
use crate::wind::Wind;
use crate::{Feature, Options, Subject, Weather};

/// Below this wind, a leaf moves less between two of the fewer frames than it does in a gale.
const CALM_WIND: f32 = 0.4;
const CALM_FRAME_RATE: u32 = 20;

/// How long a rainbow stands once an outage has ended.
const RAINBOW_SECONDS: f32 = 240.0;

pub(crate) struct TreeScene {
    calm_frame_rate: u32,
    skeleton: Arc<Skeleton>,
    site: Snapshot,
    weather: Weather,
    today: Day,
    fresh: Fresh,
    time: f64,
    wind_clock: f64,
    rainbow_seconds_left: f32,
    moods: Moods,
    landscape: Landscape,
    precipitation: Precipitation,
    spotlight: Option<Spotlight>,
    /// What the colours were last worked out for.
    lit: Option<(Light, Mood)>,
}

impl TreeScene {
    pub fn new(subject: &Subject, options: &Options, key: SceneKey, day: Day) -> Self {
        let view = View::new(key.size, key.placement);
        let occasion = Occasion { view, quality: key.quality, land: subject.land, day };
        let grow = || Arc::new(Skeleton::grow(subject.snapshot.identity.seed(), subject.form));
        let (landscape, skeleton) = Landscape::new(subject, occasion, grow);
        Self {
            calm_frame_rate: calm_frame_rate(options),
            site: subject.snapshot.clone(),
            weather: subject.weather,
            today: day,
            fresh: Fresh::of(subject),
            time: 0.0,
            wind_clock: 0.0,
            rainbow_seconds_left: 0.0,
            moods: Moods::new(subject),
            precipitation: Precipitation::new(&view),
            spotlight: options.spotlight.map(|feature| Spotlight::new(feature, &view)),
            lit: None,
            landscape,
            skeleton,
        }
    }

    fn wind(&self) -> Wind {
        Wind::new(self.time, self.wind_clock, self.moods.wind(), &self.landscape.occasion.view)
    }

    fn age_news(&mut self, seconds: f32) {
        if self.fresh.step(seconds) {
            self.landscape.show(&self.site, &self.site, self.fresh.counts());
        }
    }
}

fn calm_frame_rate(options: &Options) -> u32 {
    CALM_FRAME_RATE.max(options.frame_rate / 2)
}

impl Scene for TreeScene {
    fn turn_to(&mut self, day: Day) {
        self.today = day;
    }

    fn slow_work(&self, subject: &Subject, _: &Options) -> Option<Work> {
        let occasion = Occasion { land: subject.land, day: self.today, ..self.landscape.occasion };
        if occasion == self.landscape.occasion
            && Meadow::has_same_layout(&self.site, &subject.snapshot)
        {
            return None;
        }
        // Laid out anew with the old posts and comments, so that new ones are still news.
        let Snapshot { total_posts, total_comments, .. } = self.site;
        let snapshot = Snapshot { total_posts, total_comments, ..subject.snapshot.clone() };
        let before_news = Subject { snapshot, fresh: self.fresh.counts(), ..subject.clone() };
        let skeleton = Arc::clone(&self.skeleton);
        Some(work(move || Landscape::new(&before_news, occasion, || skeleton).0))
    }

    fn install(&mut self, parts: Parts) {
        self.landscape = unpack(parts);
        self.landscape.settle();
        self.lit = None;
    }

    fn show(&mut self, subject: &Subject, options: &Options) {
        self.calm_frame_rate = calm_frame_rate(options);
        let view = &self.landscape.occasion.view;
        self.spotlight = options.spotlight.map(|feature| Spotlight::new(feature, view));
        self.fresh.follow(&self.site, subject);
        self.landscape.show(&self.site, &subject.snapshot, self.fresh.counts());
        self.landscape.celebrate(subject.milestone);
        self.moods.aim(subject);
        self.site = subject.snapshot.clone();
        if std::mem::replace(&mut self.weather, subject.weather) != subject.weather {
            self.rainbow_seconds_left =
                RAINBOW_SECONDS * f32::from(subject.weather == Weather::Clear);
        }
    }

    fn settle(&mut self) {
        self.moods.step(f32::INFINITY);
        self.rainbow_seconds_left = 0.0;
        self.age_news(f32::INFINITY);
        self.landscape.settle();
    }

    fn step(&mut self, seconds: f32) {
        self.time += f64::from(seconds);
        self.wind_clock += f64::from(seconds * Wind::tempo(self.moods.wind()));
        self.rainbow_seconds_left = (self.rainbow_seconds_left - seconds).max(0.0);
        self.moods.step(seconds);
        self.age_news(seconds);
        self.landscape.step(seconds);
        if let Some((light, mood)) = &self.lit {
            self.landscape.light_growth(light, mood, self.moods.leaf_size());
        }
    }

    fn prepare(&mut self, heavens: &Heavens) -> Change {
        let mood = self.moods.now(self.landscape.shade());
        let previous = self.lit.take();
        let was_mood = previous.as_ref().map(|(_, mood)| *mood);
        let change = previous.as_ref().map_or(Change::Eased, |(light, _)| light.change_to(heavens));
        let kept =
            previous.map(|(light, _)| light).filter(|light| light.is_current(heavens, mood.air));
        let has_changed = kept.is_none() || was_mood != Some(mood);
        let light = kept.unwrap_or_else(|| {
            let light = self.landscape.light_sky(*heavens, mood.air, self.time);
            self.precipitation.relight(&light);
            light
        });
        let shows_all_wood = self.spotlight.as_ref().is_some_and(|it| it.feature == Feature::Trunk);
        self.landscape.show_all_wood(shows_all_wood);
        self.landscape.light_ground(&light, &mood, self.moods.leaf_size(), has_changed);
        self.lit = Some((light, mood));
        change
    }

    fn draw(&self) -> Frame {
        let mut frame = Frame::default();
        let wind = self.wind();
        let left = self.rainbow_seconds_left;
        let relief = smoothstep(0.0, 60.0, left) * smoothstep(4.0, 16.0, RAINBOW_SECONDS - left);
        self.landscape.draw_rooted(&mut frame, &wind, self.moods.leaf_size(), relief);
        self.landscape.draw_airborne(&mut frame, &wind, self.moods.leaf_size());
        self.precipitation.draw(&mut frame, self.time);
        if let Some((spotlight, (light, _))) = self.spotlight.as_ref().zip(self.lit.as_ref()) {
            spotlight.draw(&mut frame, light, |frame| {
                self.landscape.draw_only(spotlight.feature, frame, &wind, self.moods.leaf_size());
            });
        }
        frame
    }

    fn draw_becalmed(&self) -> Option<Frame> {
        let mut frame = Frame::default();
        self.landscape.draw_rooted(&mut frame, &self.wind(), self.moods.leaf_size(), 0.0);
        self.precipitation.draw_mist(&mut frame, self.time);
        Some(frame)
    }

    fn draw_stirring(&self, time: f64) -> Frame {
        let (mut frame, held) = (Frame::default(), self.wind());
        self.landscape.draw_twinkling(&mut frame, &held, time);
        let wind = Wind::new(time, time, self.moods.wind(), &self.landscape.occasion.view);
        self.landscape.draw_airborne(&mut frame, &wind, self.moods.leaf_size());
        self.precipitation.draw_drizzle(&mut frame, time);
        frame
    }

    fn pace(&self) -> Pace {
        let is_dry = self.lit.as_ref().is_some_and(|(_, mood)| mood.air.rain == 0.0);
        let is_calm = self.moods.wind() < CALM_WIND && is_dry && self.landscape.is_at_rest();
        Pace::Frames(if is_calm { self.calm_frame_rate } else { u32::MAX })
    }

    fn is_steady(&self) -> bool {
        self.landscape.is_at_rest() && self.moods.are_settled()
    }

    fn hit(&self, at: Vec2) -> Option<Target> {
        self.landscape.is_on_trunk(at).then_some(Target::Trunk)
    }
}
