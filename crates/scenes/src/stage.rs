//! One surface's stream: the frames that answer each request.

use std::time::Duration;

use chrono::{DateTime, Utc};
use glam::{UVec2, Vec2};
use paint::{Batch, Draw, Encoder, Frame, Group, Layer, Report, Rest};

use crate::caption::caption;
use crate::director::Director;
use crate::easing::smoothstep;
use crate::scene::{Change, Pace, Scene};
use crate::sky::Heavens;
use crate::{Keepsake, Options, Size, Subject};

/// How much a batch holds. Messages cost more than bytes, but a change shows this much later.
const BATCH_SECONDS: f32 = 0.2;

const FADE_SECONDS: f32 = 1.4;

/// How often a still is redrawn for the light.
const STILL_REFRESH: Duration = Duration::from_secs(60);

/// How long after a tuner drag batches stay one frame long.
const TUNING_SECONDS: f32 = 1.0;

/// The last picture before a cut, fading away over what follows.
struct Veil {
    draw: Draw,
    age: f32,
}

/// Its clock advances only with the frames that it hands out, so whatever happens while the page is
/// paused or stalled waits to be seen.
pub struct Stage {
    director: Director,
    paused: bool,
    is_tuned: bool,
    /// The scene was built ahead of the first request.
    is_unseen: bool,
    tuning_left: f32,
    caption: Option<(String, UVec2, Draw)>,
    veil: Option<Veil>,
    last_frame: Frame,
    encoder: Encoder,
    last_run: Option<(usize, f32)>,
    /// When the scene itself last asked for a rest.
    idle_since: Option<DateTime<Utc>>,
    frames_drawn: u64,
    /// Frames of a batch after which the page rests, and so would not report for a long time.
    counted_ahead: u32,
}

impl Stage {
    pub fn new(subject: Subject, options: Options) -> Self {
        Self {
            director: Director::new(subject, options),
            paused: false,
            is_tuned: false,
            is_unseen: false,
            tuning_left: 0.0,
            caption: None,
            veil: None,
            last_frame: Frame::default(),
            encoder: Encoder::default(),
            last_run: None,
            idle_since: None,
            frames_drawn: 0,
            counted_ahead: 0,
        }
    }

    /// New figures for the same tree ease in, with new posts and comments as news. Another tree
    /// cross-fades in and grows.
    pub fn show(&mut self, subject: Subject) {
        self.director.subject = subject;
    }

    /// Shows the subject at once and finished, so that the picture follows a slider.
    pub fn tune(&mut self, subject: Subject) {
        (self.director.subject, self.is_tuned, self.tuning_left) = (subject, true, TUNING_SECONDS);
    }

    pub fn set_options(&mut self, options: Options) {
        self.director.options = options;
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Where the pointer is, in shares of the surface's width and height, if the desktop tells.
    pub fn point(&mut self, at: Option<[f32; 2]>) {
        if let Some(act) = &mut self.director.act {
            act.scene.point(at.map(|at| Vec2::from(at) * act.setting.size.as_vec2()));
        }
    }

    /// The garden as it stands, to be given to a later stage with [`Self::restore`].
    pub fn keepsake(&self) -> Option<Keepsake> {
        self.director.keepsake()
    }

    /// It takes effect when the garden is next shown.
    pub fn restore(&mut self, keepsake: Keepsake) {
        self.director.keepsake = Some(keepsake);
    }

    /// As the page reports them.
    pub fn frames_drawn(&self) -> u64 {
        self.frames_drawn
    }

    /// The frames and the seconds of the last batch, unless the page was told to rest after it.
    pub fn last_run(&self) -> Option<(usize, f32)> {
        self.last_run
    }

    /// How much of the creature has grown, from 0 to 1.
    pub fn progress(&self) -> Option<f32> {
        self.director.act.as_ref()?.scene.progress()
    }

    /// The point is given as shares of the surface's width and height.
    pub fn is_on_trunk(&self, x01: f32, y01: f32) -> bool {
        self.director.act.as_ref().is_some_and(|act| {
            act.scene.is_on_trunk(Vec2::new(x01, y01) * act.setting.size.as_vec2())
        })
    }

    /// Builds the first scene for the size that a page is expected to ask for.
    pub fn warm_up(&mut self, size: Size, now: DateTime<Utc>) {
        if self.director.act.is_none() && !self.paused {
            self.is_unseen = self.director.build_now(size.pixels());
            self.prepare(now);
        }
    }

    /// Answers one request. The first for a size builds the scene, which takes a while.
    pub fn pull(&mut self, report: &Report, now: DateTime<Utc>) -> Vec<u8> {
        let batch = self.batch(report, now);
        let counted_ahead = if batch.rest == Rest::None { 0 } else { batch.frames.len() as u32 };
        self.frames_drawn +=
            u64::from(report.frames_drawn.saturating_sub(self.counted_ahead) + counted_ahead);
        self.counted_ahead = counted_ahead;
        let seconds = batch.frames.len() as f32 * batch.interval_ms / 1000.0;
        self.last_run = (batch.rest == Rest::None).then_some((batch.frames.len(), seconds));
        self.encoder.encode(&batch, report.cursor)
    }

    fn batch(&mut self, report: &Report, now: DateTime<Utc>) -> Batch {
        let resting = |size, frames, rest| Batch { size, interval_ms: 1.0, frames, rest };
        let idle_since = self.idle_since.take();
        let Ok(size) = Size::new(report.width, report.height).map(Size::pixels) else {
            return resting(UVec2::ONE, Vec::new(), Rest::UntilWoken);
        };
        // What follows a scene that nobody saw is a first scene too: it grows in, or is finished if paused.
        if std::mem::take(&mut self.is_unseen) && (self.paused || !self.director.fits(size)) {
            self.director.discard();
        }
        if self.paused {
            return resting(size, self.hold(size, report.cursor, now), Rest::UntilWoken);
        }
        if self.director.options.still || report.reduced_motion {
            return resting(size, vec![self.finish(size, now)], Rest::For(STILL_REFRESH));
        }
        if let Some(idle) = idle_since.and_then(|since| (now - since).to_std().ok()) {
            self.with_scene(|scene| scene.step(idle.as_secs_f32()));
        }
        self.play(size, now)
    }

    /// While paused there is a frame only if the page would otherwise show nothing, or another site.
    fn hold(&mut self, size: UVec2, cursor: u32, now: DateTime<Utc>) -> Vec<Frame> {
        if self.is_tuned {
            return vec![self.finish(size, now)];
        }
        if self.director.build_now(size) {
            self.with_scene(|scene| scene.settle());
            self.veil = None;
        } else if self.encoder.is_in_step(cursor) {
            return Vec::new();
        }
        self.prepare(now);
        vec![self.frame()]
    }

    fn finish(&mut self, size: UVec2, now: DateTime<Utc>) -> Frame {
        self.director.build_now(size);
        self.director.pass_on();
        self.with_scene(|scene| scene.settle());
        self.prepare(now);
        (self.veil, self.is_tuned) = (None, false);
        self.frame()
    }

    fn play(&mut self, size: UVec2, now: DateTime<Utc>) -> Batch {
        if self.is_tuned {
            self.finish(size, now);
        }
        if self.director.act.as_ref().is_none_or(|act| act.setting.size != size) {
            self.director.build_now(size);
            (self.veil, self.last_frame) = (None, Frame::default());
        }
        let changes =
            [self.director.build_meanwhile(size), self.director.pass_on(), self.prepare(now)];
        if changes.contains(&Change::Cut) && !self.last_frame.draws.is_empty() {
            let frame = std::mem::take(&mut self.last_frame);
            self.veil = Some(Veil {
                draw: Layer { origin: UVec2::ZERO, size, frame }.into_draw(),
                age: 0.0,
            });
        }

        let enough = match self.pace() {
            Pace::Frames(rate) => rate,
            Pace::After(_) | Pace::Never => u32::MAX,
        };
        let interval = 1.0 / self.director.options.frame_rate.clamp(1, 60).min(enough) as f32;
        let is_single = self.tuning_left > 0.0 || !matches!(self.pace(), Pace::Frames(_));
        let count = if is_single { 1 } else { (BATCH_SECONDS / interval).max(1.0) as usize };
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

    fn pace(&self) -> Pace {
        let is_changing = self.veil.is_some() || self.director.is_building();
        self.director
            .act
            .as_ref()
            .filter(|_| !is_changing)
            .map_or(Pace::Frames(u32::MAX), |act| act.scene.pace())
    }

    fn with_scene<T>(&mut self, use_scene: impl FnOnce(&mut dyn Scene) -> T) -> Option<T> {
        self.director.act.as_mut().map(|act| use_scene(act.scene.as_mut()))
    }

    fn prepare(&mut self, now: DateTime<Utc>) -> Change {
        let heavens = Heavens::of(&self.director.options, now);
        self.with_scene(|scene| scene.prepare(&heavens)).unwrap_or(Change::Eased)
    }

    fn step(&mut self, seconds: f32) {
        self.tuning_left = (self.tuning_left - seconds).max(0.0);
        self.with_scene(|scene| scene.step(seconds));
        self.veil.take_if(|veil| {
            veil.age += seconds;
            veil.age >= FADE_SECONDS
        });
    }

    fn frame(&mut self) -> Frame {
        let Some(act) = &self.director.act else { return Frame::default() };
        let mut frame = act.scene.draw();
        let (text, size) = (act.subject.caption.as_ref(), act.setting.size);
        self.caption.take_if(|(old_text, old_size, _)| text != Some(old_text) || size != *old_size);
        if let Some(text) = text {
            let (_, _, draw) =
                self.caption.get_or_insert_with(|| (text.clone(), size, caption(text, size)));
            frame.add(draw, 0);
        }
        // Without the veil, so that cuts in quick succession do not nest without end.
        self.last_frame.clone_from(&frame);
        if let Some(veil) = &self.veil {
            frame.add_in(&veil.draw, Group::faded(smoothstep(FADE_SECONDS, 0.0, veil.age)));
        }
        frame
    }
}
