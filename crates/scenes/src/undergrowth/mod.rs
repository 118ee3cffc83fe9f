//! Undergrowth: a garden that paints its own history, season over season.

mod brushes;
mod options;
mod painting;
mod saved;

use glam::{DVec2, UVec2, Vec2};
use growth::{Garden, Random};
use paint::{Draw, Frame, Pose};
use serde_json::{Value, json};

use self::brushes::{Brushes, Touch};
pub use self::options::UndergrowthOptions;
use self::painting::Painting;
use self::saved::Plot;
pub use self::saved::SavedGarden;
use crate::readout::Readout;
use crate::scene::{Change, Pace, Parts, Scene, Work, unpack, work};
use crate::sky::Heavens;
use crate::{Options, Subject};

/// The steps that cover about half of a square screen; more growth would only make mud. A wider
/// screen takes longer in proportion.
const FULL_STEPS: f32 = 8500.0;

/// A pointer that has not moved for this long is not there.
const POINTER_PATIENCE_SECONDS: f32 = 10.0;

/// A new garden at first sight, on a 16:9 screen.
pub(crate) fn inspect(subject: &Subject, options: &Options) -> Value {
    let mut garden = Garden::new(options.undergrowth.first_seed(subject));
    (0..options.undergrowth.steps)
        .for_each(|_| garden.step(DVec2::new(1920.0, 1080.0), None, drop));
    json!({
        "seed": garden.seed,
        "season": garden.season(),
        "day": garden.day(),
        "branches": garden.branches,
        "blooms": garden.blooms,
    })
}

pub(crate) struct UndergrowthScene {
    size: UVec2,
    options: UndergrowthOptions,
    garden: Garden,
    brushes: Brushes,
    painting: Painting,
    /// Touches that are drawn over the painting until they have opened, with their ages.
    wet: Vec<(Touch, f32)>,
    /// Those of them that were there when the batch began, and so need only a pose each frame.
    opening: Draw,
    /// The part of a step that time has paid for.
    owed: f64,
    /// Where the pointer last was, and how long it has been there.
    pointer: Option<(Vec2, f32)>,
    readout: Readout,
}

impl UndergrowthScene {
    pub fn new(
        subject: &Subject,
        options: &Options,
        size: UVec2,
        saved: Option<SavedGarden>,
    ) -> Self {
        Self::plant(options.undergrowth.first_seed(subject), options.undergrowth, size, saved)
    }

    /// Goes on with the `saved` garden if it was planted under these options, or else sows `seed`.
    fn plant(
        seed: u32,
        options: UndergrowthOptions,
        size: UVec2,
        saved: Option<SavedGarden>,
    ) -> Self {
        let unit = size.min_element().max(size.max_element() / 6) as f32 / 1080.0;
        let saved = saved.filter(|SavedGarden { plot, .. }| {
            (plot.fixed_seed, plot.planting) == (options.seed, options.planting)
        });
        let brushes = Brushes::new(unit);
        let mut scene = Self {
            size,
            options,
            garden: Garden::new(seed),
            opening: Draw::sprites([], &brushes.atlas.clone().into()),
            brushes,
            painting: Painting::new(
                size,
                saved.as_ref().map(|saved| saved.tiles.to_image()).as_ref(),
            ),
            wet: Vec::new(),
            owed: 0.0,
            pointer: None,
            readout: Readout::new(size),
        };
        match saved {
            Some(SavedGarden { plot, .. }) => {
                scene.garden = plot.garden;
                // Each tip stays on its pixel.
                for tip in &mut scene.garden.tips {
                    tip.at = tip.at.map(|at| at * f64::from(plot.unit / unit));
                }
            }
            None => scene.grow_unseen(),
        }
        scene
    }

    fn grow(&mut self, steps: u32) -> Vec<Touch> {
        let unit = f64::from(self.brushes.unit);
        let pointer = self
            .pointer
            .filter(|&(_, still)| still < POINTER_PATIENCE_SECONDS)
            .map(|(at, _)| at.as_dvec2() / unit);
        let mut touches = Vec::new();
        for _ in 0..steps {
            let (season, seed) = (self.garden.season(), self.garden.seed);
            self.garden.step(self.size.as_dvec2() / unit, pointer, |mark| {
                self.brushes.paint(mark, season, seed, &mut touches)
            });
        }
        touches
    }

    /// In stretches, which bounds the memory that the touches take.
    fn grow_unseen(&mut self) {
        for done in (0..self.options.steps).step_by(500) {
            let touches = self.grow((self.options.steps - done).min(500));
            self.painting.add(&touches, &self.brushes.atlas);
        }
    }

    fn is_full(&self) -> bool {
        let aspect = self.size.max_element() as f32 / self.size.min_element() as f32;
        self.garden.steps > ((FULL_STEPS * aspect) as u64).max(self.options.steps.into())
    }
}

impl Scene for UndergrowthScene {
    fn slow_work(&self, _: &Subject, options: &Options) -> Option<Work> {
        let (before, options, size) = (self.options, options.undergrowth, self.size);
        let is_replanted = (before.seed, before.planting) != (options.seed, options.planting);
        (is_replanted || (options.renew && self.is_full())).then(|| {
            let fresh = Random::new(self.garden.seed ^ self.garden.steps as u32).unit();
            let seed = options.seed.unwrap_or((fresh * f64::from(u32::MAX)) as u32);
            work(move || Self::plant(seed, options, size, None))
        })
    }

    fn install(&mut self, parts: Parts) {
        *self = unpack(parts);
    }

    fn show(&mut self, _: &Subject, options: &Options) {
        self.options = options.undergrowth;
    }

    fn settle(&mut self) {
        self.wet.iter_mut().for_each(|(_, age)| *age = f32::INFINITY);
    }

    fn step(&mut self, seconds: f32) {
        self.wet.iter_mut().for_each(|(_, age)| *age += seconds);
        self.pointer.iter_mut().for_each(|(_, still)| *still += seconds);
        self.owed +=
            f64::from(seconds) * Garden::STEPS_PER_SECOND * self.options.pace.clamp(0.05, 1.0);
        let touches = self.grow(self.owed as u32);
        self.owed = self.owed.fract();
        self.wet.extend(touches.into_iter().map(|touch| (touch, 0.0)));
    }

    fn prepare(&mut self, _: &Heavens) -> Change {
        let dry = self.wet.extract_if(.., |(touch, age)| *age >= touch.opening_seconds);
        self.painting.add(&dry.map(|(touch, _)| touch).collect::<Vec<_>>(), &self.brushes.atlas);
        let opening = self.wet.iter().map(|(touch, _)| (touch.sprite, touch.tint));
        self.opening = Draw::tinted(opening, &self.opening.texture);
        let Garden { branches, blooms, .. } = self.garden;
        let season = format!("{:?}", self.garden.season()).to_lowercase();
        self.readout.set(format!(
            "{season} · day {} · {branches} branches · {blooms} blooms",
            self.garden.day()
        ));
        Change::Eased
    }

    fn draw(&self) -> Frame {
        let mut frame = Frame::default();
        frame.add(&self.painting.draw, 0);
        let (known, new) = self.wet.split_at(self.opening.geometry.count());
        frame.add_posed(
            &self.opening,
            0,
            known.iter().map(|(touch, age)| Pose::scaled(touch.size_at(*age))),
        );
        let new =
            new.iter().map(|(touch, age)| (touch.sprite.scaled(touch.size_at(*age)), touch.tint));
        let sparks =
            self.garden.tips.iter().map(|tip| self.brushes.spark(tip, self.garden.season()));
        frame.add(&Draw::tinted(new.chain(sparks), &self.opening.texture), 0);
        if self.options.readout {
            self.readout.draw(&mut frame);
        }
        frame
    }

    /// Nothing moves between two steps.
    fn pace(&self) -> Pace {
        Pace::Frames((Garden::STEPS_PER_SECOND * self.options.pace).max(15.0) as u32)
    }

    fn point(&mut self, at: Option<Vec2>) {
        self.pointer = match (self.pointer, at) {
            (Some((before, still)), Some(at)) => Some((at, if at == before { still } else { 0.0 })),
            // It has not been seen to move yet.
            (None, Some(at)) => Some((at, f32::INFINITY)),
            (_, None) => None,
        };
    }

    fn saved_garden(&self) -> Option<SavedGarden> {
        // What is still opening goes in as it will be.
        let mut painting = self.painting.clone();
        painting.add(
            &self.wet.iter().map(|(touch, _)| *touch).collect::<Vec<_>>(),
            &self.brushes.atlas,
        );
        let plot = Plot {
            garden: self.garden.clone(),
            unit: self.brushes.unit,
            fixed_seed: self.options.seed,
            planting: self.options.planting,
        };
        Some(SavedGarden { tiles: painting.tiles, plot })
    }
}
