//! One surface's stream: the frames that answer each request.

use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, Utc};
use glam::{UVec2, Vec2};
use paint::{Batch, Encoder, Frame, Report, Rest};
use raster::Picture;

use crate::calendar::Day;
use crate::caption::Caption;
use crate::fade::Fade;
use crate::scene::{Change, Pace, Scene, Target};
use crate::sky::Heavens;
use crate::slot::{BuiltScene, SceneSlot};
use crate::{Options, SavedGarden, Size, Subject, Wanted};

/// How much a batch holds. Messages cost more than bytes, but a change shows this much later.
const BATCH_SECONDS: f32 = 0.2;
/// What it holds for a wallpaper, once nothing has changed for a while.
const LONG_BATCH_SECONDS: f32 = 0.6;
const STEADYING_SECONDS: f32 = 3.0;

/// How often a still is redrawn for the light.
const STILL_REFRESH: Duration = Duration::from_secs(60);

/// How long after a tuner drag batches stay one frame long.
const TUNING_SECONDS: f32 = 1.0;

/// Turns what is [`Wanted`] into batches of frames for one page.
///
/// Its clock advances only with the frames that it hands out, so whatever happens while the page is
/// paused or stalled waits to be seen.
pub struct Stage {
    /// A change takes effect with the next pull.
    pub wanted: Wanted,
    pub(crate) slot: SceneSlot,
    pub(crate) tuner: Tuner,
    caption: Caption,
    fade: Fade,
    opening: Option<Picture>,
    follows_still: bool,
    encoder: Encoder,
    tally: Tally,
    /// Whether someone is watching, so that moving frames must never wait for slow work.
    is_live: bool,
    /// How long nothing has changed for, if long batches are allowed.
    steady_seconds: Option<f32>,
    /// The scene was built ahead of the first request.
    is_unseen: bool,
    /// When the scene itself last asked for a rest.
    idle_since: Option<DateTime<Utc>>,
}

#[derive(Default)]
pub(crate) struct Tuner {
    /// Whether the next batch shows the subject at once.
    pub must_jump: bool,
    /// Leaving the tuner is not news of a thousand posts either.
    was_on: bool,
    seconds_left: f32,
}

/// What the page has been sent and has drawn.
#[derive(Default)]
struct Tally {
    frames_drawn: u64,
    /// Frames of a batch after which the page rests, and so would not report for a long time.
    counted_ahead: u32,
    last_run: Option<(usize, f32)>,
}

impl Stage {
    /// A stage that waits for a new size or layout to be built, so that its frames can be repeated.
    pub fn new(subject: Subject, options: Options) -> Self {
        Self {
            wanted: Wanted::new(subject, options),
            slot: SceneSlot::default(),
            tuner: Tuner::default(),
            caption: Caption::default(),
            fade: Fade::default(),
            opening: None,
            follows_still: false,
            encoder: Encoder::default(),
            tally: Tally::default(),
            is_live: false,
            steady_seconds: None,
            is_unseen: false,
            idle_since: None,
        }
    }

    /// A stage for a window. Once it has a scene, that plays on while anything slow is done on
    /// another thread.
    pub fn live(wanted: Wanted) -> Self {
        let stage = Self::new(wanted.subject.clone(), wanted.options.clone());
        Self { wanted, is_live: true, ..stage }
    }

    /// Lets a steady scene's batches be longer, where nobody is waiting for a change to show.
    pub fn allow_long_batches(&mut self) {
        self.steady_seconds = Some(0.0);
    }

    /// Makes the first scene appear finished.
    pub fn skip_growing_in(&mut self) {
        self.slot.starts_grown = true;
    }

    /// Has the first scene go on from where another was after these [`Self::seconds`], and so be finished.
    pub fn start_at(&mut self, seconds: f64) {
        self.slot.starts_grown = true;
        self.slot.seconds = seconds;
        self.follows_still = true;
    }

    /// Has the first frames begin as this picture, which is on screen now, and turn into the scene.
    pub fn fade_from(&mut self, picture: Picture) {
        self.opening = Some(picture);
    }

    /// How long its scene has played for.
    pub fn seconds(&self) -> f64 {
        self.slot.seconds
    }

    /// The last frame that it gave, unless that would pass for something other than `wanted`.
    pub fn last_frame(&self, wanted: &Wanted, size: Size) -> Option<Frame> {
        let built = self.slot.built.as_ref().filter(|_| self.slot.fits(wanted, size.pixels()))?;
        self.fade
            .last_frame(size.pixels())
            .filter(|_| built.subject.has_same_trouble(&wanted.subject))
            .cloned()
    }

    /// Skips to the end of all that is growing in, and makes that its [`Self::last_frame`].
    pub fn settle(&mut self, now: DateTime<Utc>) {
        if let Some(size) = self.slot.built.as_ref().map(|built| built.key.size) {
            self.is_unseen = false;
            self.finish(size, now);
        }
    }

    pub(crate) fn into_parts(self) -> Option<(BuiltScene, Caption)> {
        Some((self.slot.built?, self.caption))
    }

    /// Says where the garden comes from when one is first wanted. `load` may block.
    pub fn load_garden_with(
        &mut self,
        load: impl Fn() -> Option<SavedGarden> + Send + Sync + 'static,
    ) {
        self.slot.load_garden = Some(Arc::new(load));
    }

    /// The garden as it stands, if this stage has shown one.
    pub fn saved_garden(&self) -> Option<SavedGarden> {
        self.slot.saved_garden()
    }

    /// Where the pointer is, in shares of the surface's width and height, if the desktop tells.
    pub fn point(&mut self, at: Option<[f32; 2]>) {
        if let Some(built) = &mut self.slot.built {
            built.scene.point(at.map(|at| Vec2::from(at) * built.key.size.as_vec2()));
        }
    }

    /// What is at a point, which is given in shares of the surface's width and height.
    pub fn hit(&self, at: [f32; 2]) -> Option<Target> {
        let built = self.slot.built.as_ref()?;
        built.scene.hit(Vec2::from(at) * built.key.size.as_vec2())
    }

    /// As the page reports them.
    pub fn frames_drawn(&self) -> u64 {
        self.tally.frames_drawn
    }

    /// The frames and the seconds of the last batch, unless the page was told to rest after it.
    pub fn last_run(&self) -> Option<(usize, f32)> {
        self.tally.last_run
    }

    /// How much of its growth the scene has played, from 0 to 1, if it has a player.
    pub fn progress(&self) -> Option<f32> {
        self.slot.built.as_ref()?.scene.progress()
    }

    /// Builds the first scene for the size that a page is expected to ask for.
    pub fn warm_up(&mut self, size: Size, now: DateTime<Utc>) {
        if self.slot.built.is_none() && !self.wanted.is_paused {
            self.slot.day = Day::of(&self.wanted.options, now);
            self.is_unseen = self.slot.build_now(&self.wanted, size.pixels());
            self.prepare(now, true);
        }
    }

    /// Answers one request. The first builds the scene, which takes a while.
    pub fn pull(&mut self, report: &Report, now: DateTime<Utc>) -> Vec<u8> {
        let batch = self.batch(report, now);
        self.tally.count(report, &batch);
        self.encoder.encode(&batch, report.cursor)
    }

    fn batch(&mut self, report: &Report, now: DateTime<Utc>) -> Batch {
        let resting = |size, frames, rest| Batch { size, interval_ms: 1.0, frames, rest };
        let idle_since = self.idle_since.take();
        let Ok(size) = Size::new(report.width, report.height).map(Size::pixels) else {
            return resting(UVec2::ONE, Vec::new(), Rest::UntilWoken);
        };
        self.slot.day = Day::of(&self.wanted.options, now);
        let is_paused = self.wanted.is_paused;
        // What follows a scene that nobody saw is a first scene too: it grows in, or is finished if paused.
        if std::mem::take(&mut self.is_unseen) && (is_paused || !self.slot.fits(&self.wanted, size))
        {
            self.slot.discard();
        }
        self.follow_tuner();
        let is_moving = !(is_paused || self.wanted.options.still || report.reduced_motion);
        self.opening
            .take_if(|Picture(image)| !is_moving || size != UVec2::new(image.width, image.height));
        if is_paused {
            return resting(size, self.hold(size, report.cursor, now), Rest::UntilWoken);
        }
        if self.wanted.options.still || report.reduced_motion {
            return resting(size, vec![self.finish(size, now)], Rest::For(STILL_REFRESH));
        }
        if let Some(idle) = idle_since.and_then(|since| (now - since).to_std().ok()) {
            self.with_scene(|scene| scene.step(idle.as_secs_f32()));
        }
        self.play(size, now)
    }

    fn follow_tuner(&mut self) {
        let is_other = self.slot.built.as_ref().is_none_or(|it| it.subject != self.wanted.subject);
        self.tuner.must_jump |= is_other && (self.wanted.is_tuning || self.tuner.was_on);
        self.tuner.was_on = self.wanted.is_tuning;
        if self.tuner.must_jump {
            self.tuner.seconds_left = TUNING_SECONDS;
        }
    }

    /// While paused there is a frame only if the page would otherwise show nothing, another thing, the
    /// wrong state of health or the wrong spotlight.
    fn hold(&mut self, size: UVec2, cursor: u32, now: DateTime<Utc>) -> Vec<Frame> {
        let misleads = |built: &BuiltScene| {
            !built.subject.has_same_trouble(&self.wanted.subject)
                || built.options.spotlight != self.wanted.options.spotlight
        };
        if self.tuner.must_jump || self.slot.built.as_ref().is_some_and(misleads) {
            return vec![self.finish(size, now)];
        }
        if self.slot.build_now(&self.wanted, size) {
            self.with_scene(|scene| scene.settle());
            self.fade.stop();
        } else if self.encoder.is_in_step(cursor) {
            return Vec::new();
        }
        self.prepare(now, true);
        vec![self.frame()]
    }

    fn finish(&mut self, size: UVec2, now: DateTime<Utc>) -> Frame {
        self.slot.build_now(&self.wanted, size);
        self.slot.pass_on(&self.wanted, true);
        self.with_scene(|scene| scene.settle());
        self.prepare(now, true);
        self.fade.stop();
        self.tuner.must_jump = false;
        self.frame()
    }

    fn play(&mut self, asked_size: UVec2, now: DateTime<Utc>) -> Batch {
        if self.tuner.must_jump {
            self.finish(asked_size, now);
        }
        // What follows a finished picture must be finished too.
        let may_wait = !self.is_live || std::mem::take(&mut self.follows_still);
        let is_news = (self.slot.built.as_ref()).is_none_or(|it| {
            it.subject != self.wanted.subject || it.options != self.wanted.options
        });
        let changes = [
            self.build(asked_size, may_wait),
            self.slot.pass_on(&self.wanted, may_wait),
            self.prepare(now, may_wait),
        ];
        // Until the scene for a new size is in, the page stretches the old one.
        let size = self.slot.built.as_ref().map_or(asked_size, |built| built.key.size);
        if changes.contains(&Change::Cut) {
            self.fade.start(size);
        }
        if let Some(picture) = self.opening.take() {
            self.fade.start_from(picture);
        }

        let enough = match self.pace() {
            Pace::Frames(rate) => rate,
            Pace::After(_) | Pace::Never => u32::MAX,
        };
        let interval = 1.0 / self.wanted.options.frame_rate.clamp(1, 60).min(enough) as f32;
        let is_single = self.tuner.seconds_left > 0.0 || !matches!(self.pace(), Pace::Frames(_));
        let seconds = self.batch_seconds(is_news);
        let count = if is_single { 1 } else { (seconds / interval + 1e-3).max(1.0) as usize };
        let mut next_frame = |_| {
            self.step(interval);
            self.frame()
        };
        let frames = (0..count).map(&mut next_frame).collect();
        let rest = match self.pace() {
            Pace::Frames(_) => Rest::None,
            Pace::After(delay) => Rest::For(delay),
            Pace::Never => Rest::UntilWoken,
        };
        self.idle_since = (rest != Rest::None).then_some(now);
        Batch { size, interval_ms: 1000.0 * interval, frames, rest }
    }

    /// Another site or scene is always built meanwhile. A new size or series may be waited for.
    fn build(&mut self, size: UVec2, may_wait: bool) -> Change {
        let waits = self.slot.built.as_ref().is_none_or(|built| {
            let is_other_data = built.key.kind == self.wanted.options.scene
                && !built.key.kind.shows_same_thing(&built.subject, &self.wanted.subject)
                && built.subject.is_same_tree(&self.wanted.subject);
            may_wait && (built.key.size != size || is_other_data)
        });
        match waits {
            true if self.slot.build_now(&self.wanted, size) => Change::Cut,
            _ => self.slot.build_meanwhile(&self.wanted, size),
        }
    }

    /// Its scene, unless that is giving way to another or waiting for its caption.
    fn settled(&self) -> Option<&dyn Scene> {
        let is_changing =
            self.fade.is_fading() || self.slot.is_building() || self.caption.is_coming();
        self.slot.built.as_ref().filter(|_| !is_changing).map(|built| built.scene.as_ref())
    }

    fn pace(&self) -> Pace {
        self.settled().map_or(Pace::Frames(u32::MAX), Scene::pace)
    }

    fn batch_seconds(&mut self, is_news: bool) -> f32 {
        let is_steady = !is_news && self.settled().is_some_and(Scene::is_steady);
        let go_on = |seconds: f32| if is_steady { seconds + BATCH_SECONDS } else { 0.0 };
        self.steady_seconds = self.steady_seconds.map(go_on);
        if self.steady_seconds >= Some(STEADYING_SECONDS) {
            LONG_BATCH_SECONDS
        } else {
            BATCH_SECONDS
        }
    }

    fn with_scene<T>(&mut self, use_scene: impl FnOnce(&mut dyn Scene) -> T) -> Option<T> {
        self.slot.built.as_mut().map(|built| use_scene(built.scene.as_mut()))
    }

    fn prepare(&mut self, now: DateTime<Utc>, may_wait: bool) -> Change {
        let Some(built) = &mut self.slot.built else { return Change::Eased };
        let Subject { caption, posts, remark, .. } = &built.subject;
        let is_repeat = |text: &&str| {
            *text == posts.byline
                && (built.key.kind.row().names_site)(&built.subject, &built.options)
        };
        let name = caption.as_deref().filter(|it| !is_repeat(it)).map(|text| (text, None));
        let line = remark.as_ref().map(|it| (it.text.as_str(), Some(it.tone))).or(name);
        self.caption.set(line, built.key.size, may_wait);
        built.scene.allow_waiting(may_wait && !self.is_unseen);
        built.scene.prepare(&Heavens::of(&self.wanted.options, now))
    }

    fn step(&mut self, seconds: f32) {
        self.tuner.seconds_left = (self.tuner.seconds_left - seconds).max(0.0);
        self.with_scene(|scene| scene.step(seconds));
        self.slot.seconds += f64::from(seconds);
        self.fade.step(seconds);
    }

    fn frame(&mut self) -> Frame {
        let Some(built) = &self.slot.built else { return Frame::default() };
        let mut frame = built.scene.draw();
        self.caption.draw(&mut frame);
        self.fade.cover(&mut frame, built.key.size);
        frame
    }
}

impl Tally {
    fn count(&mut self, report: &Report, batch: &Batch) {
        let (frames, is_running) = (batch.frames.len(), batch.rest == Rest::None);
        let counted_ahead = if is_running { 0 } else { frames as u32 };
        self.frames_drawn +=
            u64::from(report.frames_drawn.saturating_sub(self.counted_ahead) + counted_ahead);
        self.counted_ahead = counted_ahead;
        self.last_run = is_running.then_some((frames, frames as f32 * batch.interval_ms / 1000.0));
    }
}
