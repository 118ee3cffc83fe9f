//! What every scene can do.

use std::any::Any;
use std::time::Duration;

use glam::{UVec2, Vec2};
use paint::Frame;

use crate::calendar::Day;
use crate::sky::Heavens;
use crate::{ForestOptions, Options, Placement, Quality, SavedGarden, SceneKind, Subject};

/// How a scene took a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    /// It will get there by itself, step by step.
    Eased,
    /// It jumped, and the stage should cover that with a cross-fade.
    Cut,
}

/// When a scene next needs to be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    /// All the time, though more frames a second than this would add nothing.
    Frames(u32),
    After(Duration),
    Never,
}

/// Something in a scene that can be pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Trunk,
}

/// What a scene's slow work has made. Only that scene knows its type.
pub(crate) type Parts = Box<dyn Any + Send>;
pub(crate) type Work = Box<dyn FnOnce() -> Parts + Send>;

pub(crate) fn work<T: Send + 'static>(make: impl FnOnce() -> T + Send + 'static) -> Work {
    Box::new(|| Box::new(make()))
}

pub(crate) fn unpack<T: 'static>(parts: Parts) -> T {
    *parts.downcast().expect("a scene is given only what its own work made")
}

/// One picture that moves. Once it is built, none of these may take longer than a few frames.
pub(crate) trait Scene: Send {
    /// Says which day it is, before each question about slow work.
    fn turn_to(&mut self, _day: Day) {}

    /// What must be built before this subject and these options can be shown, or because the scene
    /// has come to the end of something. It runs on another thread while the scene plays on.
    fn slow_work(&self, _subject: &Subject, _options: &Options) -> Option<Work> {
        None
    }

    /// Takes in what that work made. [`Self::show`] follows, and a cross-fade covers both.
    fn install(&mut self, _parts: Parts) {}

    /// Takes new figures for the same site, or new options, and eases towards them.
    fn show(&mut self, subject: &Subject, options: &Options);

    /// Skips to the end of all that is growing in or easing.
    fn settle(&mut self);

    fn step(&mut self, seconds: f32);

    /// Says whether the next [`Self::prepare`] is for a picture that must be complete, and so may take
    /// as long as that needs.
    fn allow_waiting(&mut self, _may_wait: bool) {}

    /// Brings colours and retained data up to date, once before each batch of frames. It costs
    /// little when nothing has changed.
    fn prepare(&mut self, heavens: &Heavens) -> Change;

    fn draw(&self) -> Frame;

    /// The picture without the few small things of [`Self::draw_stirring`]. `None` if it has none.
    fn draw_becalmed(&self) -> Option<Frame> {
        None
    }

    /// Those things alone, as sprites, at a time of their own.
    fn draw_stirring(&self, _time: f64) -> Frame {
        Frame::default()
    }

    fn pace(&self) -> Pace {
        Pace::Frames(u32::MAX)
    }

    /// Whether its colours are at rest and it follows no pointer, so that it can be prepared seldom.
    fn is_steady(&self) -> bool {
        false
    }

    /// Where the pointer is, in pixels.
    fn point(&mut self, _at: Option<Vec2>) {}

    /// What it has made that could not be made again.
    fn saved_garden(&self) -> Option<SavedGarden> {
        None
    }

    /// How much of its growth has been played, from 0 to 1.
    fn progress(&self) -> Option<f32> {
        None
    }

    fn hit(&self, _at: Vec2) -> Option<Target> {
        None
    }
}

/// The choices that a scene is built for. Changing one means building another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SceneKey {
    pub kind: SceneKind,
    pub size: UVec2,
    pub placement: Placement,
    pub quality: Quality,
    pub forest: Option<ForestOptions>,
}

impl SceneKey {
    pub fn new(options: &Options, size: UVec2) -> Self {
        let forest = Some(options.forest).filter(|_| options.scene == SceneKind::Forest);
        Self {
            kind: options.scene,
            size,
            placement: options.placement,
            quality: options.quality,
            forest,
        }
    }
}
