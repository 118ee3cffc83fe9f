//! The figures that change colour and motion gradually.

use growth::Hormones;

use crate::easing::{Eased, lerp};
use crate::sky::Air;
use crate::{Subject, Weather};

/// All that colours depend on, besides the sun. Each is 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mood {
    pub health: f32,
    pub vitality: f32,
    /// How dense a shadow the crown casts.
    pub shade: f32,
    pub air: Air,
}

pub(crate) struct Moods {
    health: Eased,
    vitality: Eased,
    wind: Eased,
    rain: Eased,
    mist: Eased,
}

impl Moods {
    pub fn new(subject: &Subject) -> Self {
        let [health, vitality, wind, rain, mist] = Self::targets(subject).map(Eased::at);
        Self { health, vitality, wind, rain, mist }
    }

    fn targets(subject: &Subject) -> [f32; 5] {
        let Hormones { health01, vitality01, wind01, .. } = Hormones::of(&subject.snapshot);
        let is = |weather| f64::from(subject.weather == weather);
        // Fog lies only in still air.
        let wind = wind01 * (1.0 - 0.85 * is(Weather::Mist));
        [health01, vitality01, wind, is(Weather::Rain), is(Weather::Mist)].map(|value| value as f32)
    }

    fn each(&mut self) -> [&mut Eased; 5] {
        [&mut self.health, &mut self.vitality, &mut self.wind, &mut self.rain, &mut self.mist]
    }

    pub fn aim(&mut self, subject: &Subject) {
        self.each()
            .into_iter()
            .zip(Self::targets(subject))
            .for_each(|(value, target)| value.aim(target));
    }

    pub fn step(&mut self, seconds: f32) {
        self.each().into_iter().for_each(|value| value.step(seconds));
    }

    pub fn are_settled(&self) -> bool {
        [self.health, self.vitality, self.wind, self.rain, self.mist].iter().all(Eased::has_arrived)
    }

    pub fn now(&self, shade: f32) -> Mood {
        let air = Air { rain: self.rain.now(), mist: self.mist.now() };
        Mood { health: self.health.now(), vitality: self.vitality.now(), shade, air }
    }

    pub fn wind(&self) -> f32 {
        self.wind.now()
    }

    pub fn leaf_size(&self) -> f32 {
        leaf_size(self.wind.now(), self.vitality.now())
    }
}

/// Traffic makes leaves larger, and poor performance makes them limp and small.
pub(super) fn leaf_size(wind: f32, vitality: f32) -> f32 {
    lerp(0.9, 1.12, wind) * lerp(0.7, 1.04, vitality)
}
