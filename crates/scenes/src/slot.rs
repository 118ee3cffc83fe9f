//! Holds the scene that a stage shows, and builds the next one.

use std::sync::Arc;

use glam::UVec2;

use crate::calendar::Day;
use crate::scene::{Change, Parts, Scene, SceneKey};
use crate::task::Task;
use crate::{Options, SavedGarden, Subject, Wanted};

pub(crate) type GardenLoader = Arc<dyn Fn() -> Option<SavedGarden> + Send + Sync>;

/// A scene with what it was built for and last told.
pub(crate) struct BuiltScene {
    pub scene: Box<dyn Scene>,
    pub key: SceneKey,
    pub subject: Subject,
    pub options: Options,
}

impl BuiltScene {
    fn fits(&self, wanted: &Wanted, size: UVec2) -> bool {
        self.key == SceneKey::new(&wanted.options, size) && self.is_about(wanted)
    }

    /// Whether it shows the wanted thing, though perhaps at another size or place.
    fn is_about(&self, wanted: &Wanted) -> bool {
        let kind = self.key.kind;
        kind == wanted.options.scene && kind.shows_same_thing(&self.subject, &wanted.subject)
    }

    fn tell(&mut self, subject: &Subject, options: &Options) {
        subject.clone_into(&mut self.subject);
        options.clone_into(&mut self.options);
        self.scene.show(subject, options);
    }
}

/// The parts that the showing scene needs before it can be told of this subject and these options.
struct Renewal {
    parts: Task<Parts>,
    subject: Subject,
    options: Options,
}

#[derive(Default)]
pub(crate) struct SceneSlot {
    pub built: Option<BuiltScene>,
    /// That of a scene that is not showing.
    pub garden: Option<SavedGarden>,
    /// Asked on the building thread, when a garden is wanted and there is none at hand.
    pub load_garden: Option<GardenLoader>,
    /// Whether the first scene is finished when it is first seen.
    pub starts_grown: bool,
    /// How long the showing scene has played for, or the first is to have.
    pub seconds: f64,
    /// The day that scenes are built for.
    pub day: Day,
    next: Option<Task<BuiltScene>>,
    renewal: Option<Renewal>,
}

impl SceneSlot {
    pub fn is_building(&self) -> bool {
        self.next.is_some() || self.renewal.is_some()
    }

    /// Whether the scene that is showing is the one that is wanted.
    pub fn fits(&self, wanted: &Wanted, size: UVec2) -> bool {
        self.built.as_ref().is_some_and(|built| built.fits(wanted, size))
    }

    pub fn discard(&mut self) {
        self.garden = self.saved_garden();
        self.built = None;
        self.renewal = None;
    }

    /// Builds another scene at once if this one no longer fits, and says whether it did.
    pub fn build_now(&mut self, wanted: &Wanted, size: UVec2) -> bool {
        self.next = None;
        let is_needed = !self.fits(wanted, size);
        if is_needed {
            let next = self.builder(wanted, size)();
            self.replace(next, wanted);
        }
        is_needed
    }

    /// The same on another thread, while the old scene plays on. It is a cut once the new one is in.
    pub fn build_meanwhile(&mut self, wanted: &Wanted, size: UVec2) -> Change {
        if self.fits(wanted, size) {
            self.next = None;
            return Change::Eased;
        }
        let built = self.next.take_if(|next| next.is_done()).map(Task::wait);
        if let Some(next) = built.filter(|next| next.fits(wanted, size)) {
            self.replace(next, wanted);
            return Change::Cut;
        }
        if self.next.is_none() {
            self.next = Some(Task::start(self.builder(wanted, size)));
        }
        Change::Eased
    }

    /// Tells the scene what has changed, unless that is for its successor. A change that takes slow
    /// work is waited for if `may_wait`, and otherwise shows in a later batch.
    pub fn pass_on(&mut self, wanted: &Wanted, may_wait: bool) -> Change {
        let Some(built) = self.built.as_mut().filter(|it| it.fits(wanted, it.key.size)) else {
            self.renewal = None;
            return Change::Eased;
        };
        let Wanted { subject, options, .. } = wanted;
        let mut change = Change::Eased;
        if let Some(renewal) = self.renewal.take_if(|it| may_wait || it.parts.is_done()) {
            built.scene.install(renewal.parts.wait());
            built.tell(&renewal.subject, &renewal.options);
            change = Change::Cut;
        }
        if self.renewal.is_some() {
            return change;
        }
        built.scene.turn_to(self.day);
        match built.scene.slow_work(subject, options) {
            Some(work) if may_wait => {
                built.scene.install(work());
                built.tell(subject, options);
                Change::Cut
            }
            Some(work) => {
                let parts = Task::start(work);
                self.renewal =
                    Some(Renewal { parts, subject: subject.clone(), options: options.clone() });
                change
            }
            None if built.subject == *subject && built.options == *options => change,
            None => {
                built.tell(subject, options);
                change
            }
        }
    }

    pub fn saved_garden(&self) -> Option<SavedGarden> {
        let showing = self.built.as_ref().and_then(|built| built.scene.saved_garden());
        showing.or_else(|| self.garden.clone())
    }

    fn builder(&self, wanted: &Wanted, size: UVec2) -> impl FnOnce() -> BuiltScene + use<> {
        // A tree that is only being rebuilt starts from what it showed, so that news stays news.
        let shown = self.built.as_ref().filter(|built| built.is_about(wanted));
        let subject = shown.map_or(&wanted.subject, |built| &built.subject).clone();
        let (key, options) = (SceneKey::new(&wanted.options, size), wanted.options.clone());
        let (garden, day) = (self.saved_garden(), self.day);
        let load_garden = self.load_garden.clone().filter(|_| key.kind.keeps_painting());
        move || {
            let garden = garden.or_else(|| load_garden?());
            let scene = (key.kind.row().build)(&subject, &options, key, day, garden);
            BuiltScene { scene, key, subject, options }
        }
    }

    fn replace(&mut self, mut next: BuiltScene, wanted: &Wanted) {
        self.garden = self.saved_garden().filter(|_| !next.key.kind.keeps_painting());
        // What was grown does not grow in again for a new size or place.
        if self.built.as_ref().map_or(self.starts_grown, |built| built.is_about(wanted)) {
            next.scene.settle();
        }
        // Only under a sky is all motion a function of the clock, and nothing used up by it.
        if self.built.is_none() && self.seconds > 0.0 && next.key.kind.has_sky() {
            next.scene.step(self.seconds as f32);
        } else {
            self.seconds = 0.0;
        }
        self.built = Some(next);
        self.renewal = None;
    }
}
