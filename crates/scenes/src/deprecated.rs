//! What earlier releases made public, and nothing of ours needs any more.

use crate::{Options, SavedGarden, Stage, Subject, Target};

#[deprecated(note = "use `SavedGarden`")]
pub type Keepsake = SavedGarden;
#[deprecated(note = "use `places::Place`")]
pub type Place = places::Place;

impl Stage {
    #[deprecated(note = "set `wanted.subject`")]
    pub fn show(&mut self, subject: Subject) {
        self.wanted.subject = subject;
    }

    #[deprecated(note = "set `wanted.subject` and `wanted.is_tuning`")]
    pub fn tune(&mut self, subject: Subject) {
        self.wanted.subject = subject;
        self.tuner.must_jump = true;
    }

    #[deprecated(note = "set `wanted.options`")]
    pub fn set_options(&mut self, options: Options) {
        self.wanted.options = options;
    }

    #[deprecated(note = "set `wanted.is_paused`")]
    pub fn set_paused(&mut self, paused: bool) {
        self.wanted.is_paused = paused;
    }

    #[deprecated(note = "use `saved_garden`")]
    pub fn keepsake(&self) -> Option<SavedGarden> {
        self.saved_garden()
    }

    #[deprecated(note = "use `load_garden_with`")]
    pub fn restore(&mut self, garden: SavedGarden) {
        self.slot.garden = Some(garden);
    }

    #[deprecated(note = "use `hit`")]
    pub fn is_on_trunk(&self, x01: f32, y01: f32) -> bool {
        self.hit([x01, y01]) == Some(Target::Trunk)
    }
}
