//! The araucaria forest: an endless, slow drift in pixel art.

mod araucaria;
mod bands;
mod distance;
mod ground;
mod options;
mod pixels;
mod strip;
mod strip_painter;

use std::collections::BTreeMap;

use glam::{UVec2, Vec2};
use growth::Area;
use paint::{Frame, Group};
use serde_json::{Value, json};

use self::bands::Band;
use self::distance::Distance;
pub use self::options::ForestOptions;
use self::strip::Strip;
use self::strip_painter::{STRIP_WIDTH, StripKey, StripPainter};
use crate::easing::Eased;
use crate::readout::Readout;
use crate::scene::{Change, Pace, Scene};
use crate::sky::{Air, Heavens, Light, Outlook, Precipitation};
use crate::task::Task;
use crate::view::View;
use crate::{Options, Placement, Subject, Weather};

const METRES_PER_SECOND: f64 = 0.3;

/// Strips are painted this many pixels before they come into view.
const LOOK_AHEAD: f64 = 128.0;

type Delivery = (StripPainter, Vec<(StripKey, Strip)>);

pub(crate) struct ForestScene {
    /// In pixels of the art, each of which is `pixel` on screen.
    view: View,
    pixel: f32,
    bands: Vec<Band>,
    time: f64,
    light: Option<Light>,
    /// Rain and mist, each from 0 to 1.
    weather: [Eased; 2],
    precipitation: Precipitation,
    distance: Distance,
    strips: BTreeMap<StripKey, Strip>,
    /// The painter is here, or else away with the order.
    painter: Option<StripPainter>,
    order: Option<Task<Delivery>>,
    readout: Option<Readout>,
}

impl ForestScene {
    pub fn new(subject: &Subject, options: &ForestOptions, size: UVec2) -> Self {
        let pixel =
            (size.min_element().max(size.max_element() / 4) as f32 / 360.0).round().max(1.0);
        let art = (size.as_vec2() / pixel).ceil().as_uvec2();
        let (view, forest) = (View::new(art, Placement::Centre), options.forest(subject));
        let bands = Band::all(view.horizon, art.y, (3.0 * view.unit).max(0.1));
        let mut scene = Self {
            distance: Distance::new(&view, bands[0].far_row + bands[0].swell() + 2.0, forest.seed),
            painter: Some(StripPainter::new(forest, bands.clone())),
            readout: options.readout.then(|| Readout::new(size)),
            view,
            pixel,
            bands,
            time: 0.0,
            light: None,
            weather: weather(subject).map(Eased::at),
            precipitation: Precipitation::new(&View::new(size, Placement::Centre)),
            strips: BTreeMap::new(),
            order: None,
        };
        scene.restock();
        scene
    }

    /// The pixel of a band that is at the left edge. The camera is in the middle.
    fn scroll(&self, band: usize) -> f64 {
        METRES_PER_SECOND * self.time * f64::from(self.bands[band].scale)
            - f64::from(self.view.size.x) / 2.0
    }

    /// The strips in view or within `ahead` pixels of it, far to near.
    fn needed(&self, ahead: f64) -> impl Iterator<Item = StripKey> {
        (0..self.bands.len()).flat_map(move |band| {
            let place = |x: f64| ((self.scroll(band) + x) / f64::from(STRIP_WIDTH)).floor() as i64;
            (place(0.0)..=place(f64::from(self.view.size.x) + ahead))
                .map(move |place| (band, place))
        })
    }

    /// Orders the strips that lie ahead, takes those that are ready and drops those left behind.
    /// It waits only for strips that are about to be seen, as at the start.
    fn restock(&mut self) {
        loop {
            let is_urgent =
                self.needed(LOOK_AHEAD / 8.0).any(|key| !self.strips.contains_key(&key));
            if let Some(order) = self.order.take_if(|order| is_urgent || order.is_done()) {
                self.receive(order.wait());
                continue;
            }
            let needed: Vec<StripKey> = self.needed(LOOK_AHEAD).collect();
            self.strips.retain(|key, _| needed.contains(key));
            let missing: Vec<StripKey> =
                needed.into_iter().filter(|key| !self.strips.contains_key(key)).collect();
            if let Some(mut painter) = self.painter.take_if(|_| !missing.is_empty()) {
                let bands = self.bands.clone();
                self.order = Some(Task::start(move || {
                    let strips = missing
                        .into_iter()
                        .map(|key| (key, Strip::new(painter.strip(key), &bands[key.0])))
                        .collect();
                    (painter, strips)
                }));
            }
            if !is_urgent {
                return;
            }
        }
    }

    fn receive(&mut self, (painter, strips): Delivery) {
        for (key, mut strip) in strips {
            if let Some(light) = &self.light {
                strip.relight(&self.bands[key.0], light);
            }
            self.strips.insert(key, strip);
        }
        if let Some(readout) = &mut self.readout {
            let milliseconds = 1000.0 * painter.last_chunk_time.as_secs_f64();
            readout.set(format!("last chunk {milliseconds:.1} ms"));
        }
        self.painter = Some(painter);
    }
}

fn weather(subject: &Subject) -> [f32; 2] {
    [Weather::Rain, Weather::Mist].map(|weather| f32::from(subject.weather == weather))
}

pub(crate) fn inspect(subject: &Subject, options: &Options, area: Area) -> Value {
    let forest = options.forest.forest(subject);
    let trees = forest.trees(area).into_iter().map(|tree| [tree.at.x, tree.at.y, tree.age]);
    json!({ "seed": forest.seed, "trees": Value::from_iter(trees) })
}

impl Scene for ForestScene {
    /// Its options are part of what it is built for, and it follows the weather alone.
    fn show(&mut self, subject: &Subject, _: &Options) {
        self.weather.iter_mut().zip(weather(subject)).for_each(|(it, target)| it.aim(target));
    }

    fn settle(&mut self) {
        self.weather.iter_mut().for_each(|it| it.step(f32::INFINITY));
    }

    fn step(&mut self, seconds: f32) {
        self.time += f64::from(seconds);
        self.weather.iter_mut().for_each(|it| it.step(seconds));
    }

    fn prepare(&mut self, heavens: &Heavens) -> Change {
        self.restock();
        // Its clouds are the same every day, so they never thin out.
        let heavens = &Heavens { gathered: 1.0, ..*heavens };
        let change = self.light.as_ref().map_or(Change::Eased, |light| light.change_to(heavens));
        let air = Air { rain: self.weather[0].now(), mist: self.weather[1].now() };
        if !self.light.as_ref().is_some_and(|light| light.is_current(heavens, air)) {
            let light = Light::new(*heavens, air, &Outlook::default(), &self.view);
            self.precipitation.relight(&light);
            self.distance.relight(&light, self.time);
            for ((band, _), strip) in &mut self.strips {
                strip.relight(&self.bands[*band], &light);
            }
            self.light = Some(light);
        }
        self.distance.advance(self.time);
        change
    }

    fn draw(&self) -> Frame {
        let mut frame = Frame::default();
        let magnified = |x: f32| Group::magnified(self.pixel, Vec2::X * x, 1.0);
        self.distance.draw(&mut frame, magnified(0.0));
        for ((band, place), strip) in
            self.needed(0.0).filter_map(|key| Some((key, self.strips.get(&key)?)))
        {
            // By whole pixels of the screen: smoother than those of the art, and as crisp.
            let scrolled = (self.scroll(band) * f64::from(self.pixel)).round();
            let left = (place * i64::from(STRIP_WIDTH)) as f64 * f64::from(self.pixel) - scrolled;
            frame.add_in(&strip.draw, magnified(left as f32));
        }
        self.precipitation.draw(&mut frame, self.time);
        if let Some(readout) = &self.readout {
            readout.draw(&mut frame);
        }
        frame
    }

    /// Twice for each pixel that the nearest band moves, unless it rains.
    fn pace(&self) -> Pace {
        if self.weather[0].now() > 0.0 {
            return Pace::Frames(u32::MAX);
        }
        let nearest = &self.bands[self.bands.len() - 1];
        let pixels_a_second = METRES_PER_SECOND as f32 * nearest.scale * self.pixel;
        Pace::Frames((2.0 * pixels_a_second).clamp(10.0, 20.0) as u32 / 5 * 5)
    }
}
