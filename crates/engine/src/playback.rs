//! One surface's frames.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use chrono::{DateTime, Utc};
use paint::Report;
use parking_lot::Mutex;
use scenes::{SavedGarden, SceneKind, Size, Stage, Wanted};

use crate::gauge::Gauge;
use crate::last_picture::LastPicture;
use crate::state::Plan;
use crate::threads::unless_it_panics;

/// Pages that may be lost with no frame in between.
const MAX_LOSSES: usize = 3;
/// A scene that has panicked this often is left alone until something else is wanted.
const MAX_PANICS: u32 = 2;

/// Something that the rest of the engine must hear of after a pull.
#[derive(Debug, PartialEq)]
pub(crate) enum Trouble {
    Panicked(SceneKind),
    LacksGpu,
    LimitChanged,
}

/// A playback outlives its surface's windows, so that a new page carries on where the last one stopped.
pub(crate) struct Playback {
    /// Held only to copy the plan in or out.
    plan: Mutex<Plan>,
    /// Held while frames are made.
    player: Mutex<Player>,
    load_garden: Arc<dyn Fn() -> Option<SavedGarden> + Send + Sync>,
    frames: AtomicU64,
    /// The count of frames at each loss of a page, since it last went up.
    losses: Mutex<Vec<u64>>,
    /// Whether the gauge is holding the frames back.
    is_limited: AtomicBool,
    /// A monitor's.
    pub last_picture: Option<LastPicture>,
    /// Set once a still has been shown, so that the next page goes on from it.
    pub handover: Mutex<Option<Handover>>,
}

/// What a still leaves for the page that follows it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handover {
    /// Its scene's clock.
    pub seconds: f64,
    /// Whether it is the saved last picture, which the page can then fade from.
    pub is_saved: bool,
}

#[derive(Default)]
struct Player {
    /// Made when a page is on its way, off the main thread.
    stage: Option<Stage>,
    gauge: Gauge,
    /// What was wanted at the last panic, and how often that has caused one.
    panics: Option<(Wanted, u32)>,
}

impl Playback {
    pub fn new(
        plan: Plan,
        load_garden: impl Fn() -> Option<SavedGarden> + Send + Sync + 'static,
    ) -> Self {
        Self {
            plan: Mutex::new(plan),
            player: Mutex::default(),
            load_garden: Arc::new(load_garden),
            frames: AtomicU64::default(),
            losses: Mutex::default(),
            is_limited: AtomicBool::default(),
            last_picture: None,
            handover: Mutex::default(),
        }
    }

    /// Says whether `new` differs from the plan that it replaces.
    pub fn replan(&self, new: Plan) -> bool {
        let mut plan = self.plan.lock();
        let has_changed = *plan != new;
        *plan = new;
        has_changed
    }

    pub fn wanted(&self) -> Wanted {
        self.plan.lock().wanted.clone()
    }

    pub fn is_gentle(&self) -> bool {
        self.plan.lock().is_gentle
    }

    /// The clock of the scene that is showing, in a page or in a still.
    pub fn seconds(&self) -> f64 {
        let of_still = || self.handover.lock().map(|it| it.seconds);
        self.with_stage(|stage| stage.seconds()).or_else(of_still).unwrap_or(0.0)
    }

    pub fn scene(&self) -> SceneKind {
        self.plan.lock().wanted.options.scene
    }

    pub fn frames(&self) -> u64 {
        self.frames.load(Ordering::Relaxed)
    }

    pub fn count_frames(&self, count: u64) {
        self.frames.fetch_add(count, Ordering::Relaxed);
    }

    pub fn is_limited(&self) -> bool {
        self.is_limited.load(Ordering::Relaxed)
    }

    /// Notes the loss of a page, and says whether it is one too many.
    pub fn keeps_losing_pages(&self) -> bool {
        let (frames, mut losses) = (self.frames(), self.losses.lock());
        losses.retain(|&earlier| earlier == frames);
        losses.push(frames);
        losses.len() >= MAX_LOSSES
    }

    pub fn drop_scene(&self) {
        *self.player.lock() = Player::default();
        self.is_limited.store(false, Ordering::Relaxed);
    }

    /// `None` if there is no scene yet, or if it panics.
    pub fn with_stage<T>(&self, use_stage: impl FnOnce(&mut Stage) -> T) -> Option<T> {
        let mut player = self.player.lock();
        let result = unless_it_panics(|| player.stage.as_mut().map(use_stage));
        player.stage.take_if(|_| result.is_none());
        result?
    }

    /// A panic here comes again with the first pull, which reports it.
    pub fn warm_up(&self, size: Size, now: DateTime<Utc>) {
        let mut player = self.player.lock();
        if player.stage.is_none() {
            let mut stage = self.new_stage(&self.plan.lock().clone(), Some(size));
            player.stage = unless_it_panics(|| stage.warm_up(size, now)).map(|()| stage);
        }
    }

    /// There are no bytes after a panic. The page then asks afresh, and gets a new scene.
    pub fn pull(&self, page: &Report, now: DateTime<Utc>) -> (Option<Vec<u8>>, Option<Trouble>) {
        let mut player = self.player.lock();
        let plan = self.plan.lock().clone();
        let earlier = player.panics.as_ref().filter(|(wanted, _)| *wanted == plan.wanted);
        let panics = earlier.map_or(0, |(_, count)| *count);
        // A surface with no size is told to rest until it is woken.
        let page = if panics < MAX_PANICS { *page } else { Report { width: 0, ..*page } };
        match unless_it_panics(|| self.play(&mut player, &plan, &page, now)) {
            Some((bytes, trouble)) => (Some(bytes), trouble),
            None => {
                let scene = plan.wanted.options.scene;
                *player = Player { panics: Some((plan.wanted, panics + 1)), ..Player::default() };
                (None, Some(Trouble::Panicked(scene)))
            }
        }
    }

    fn play(
        &self,
        player: &mut Player,
        plan: &Plan,
        page: &Report,
        now: DateTime<Utc>,
    ) -> (Vec<u8>, Option<Trouble>) {
        let Player { stage, gauge, .. } = player;
        let stage = stage
            .get_or_insert_with(|| self.new_stage(plan, Size::new(page.width, page.height).ok()));
        stage.wanted.clone_from(&plan.wanted);
        // The wallpaper's rules have had their say on motion already.
        let mut report =
            Report { reduced_motion: page.reduced_motion && !plan.is_wallpaper, ..*page };
        let is_limited = plan.may_limit && gauge.limit(&mut stage.wanted.options, &mut report);

        let (counted, lacked_gpu) = (stage.frames_drawn(), gauge.lacks_gpu());
        let bytes = stage.pull(&report, now);
        self.count_frames(stage.frames_drawn() - counted);
        if let Some((frames, seconds)) = stage.last_run() {
            gauge.measure(page, frames, seconds);
        }
        let was_limited = self.is_limited.swap(is_limited, Ordering::Relaxed);
        let trouble = if plan.is_wallpaper && gauge.lacks_gpu() && !lacked_gpu {
            Some(Trouble::LacksGpu)
        } else {
            (was_limited != is_limited).then_some(Trouble::LimitChanged)
        };
        (bytes, trouble)
    }

    fn new_stage(&self, plan: &Plan, size: Option<Size>) -> Stage {
        let (mut stage, load_garden) =
            (Stage::live(plan.wanted.clone()), Arc::clone(&self.load_garden));
        stage.load_garden_with(move || load_garden());
        if plan.is_wallpaper {
            stage.allow_long_batches();
        }
        if plan.starts_grown {
            stage.skip_growing_in();
        }
        if let Some(Handover { seconds, is_saved }) = self.handover.lock().take() {
            stage.start_at(seconds);
            let saved = self.last_picture.as_ref().zip(size).filter(|_| is_saved);
            if let Some((picture, _)) = saved.and_then(|(last, size)| last.load(&plan.wanted, size))
            {
                stage.fade_from(picture);
            }
        }
        stage
    }
}

#[test]
fn a_scene_that_panics_costs_only_itself() {
    use crate::site_state::tests::NOW;

    let mut plan = crate::state::with_sites(0).plan(Some("left"), NOW);
    let tree = plan.clone();
    plan.wanted.options.scene = SceneKind::Undergrowth;
    let playback = Playback::new(plan, || panic!("a fault in building the scene"));
    let page = Report { width: 64, height: 36, ..Report::default() };
    let frames = |(bytes, trouble): (Option<Vec<u8>>, Option<Trouble>)| {
        assert_eq!(trouble, None);
        paint::Decoder::default().decode(&bytes.unwrap()).unwrap().frames.len()
    };

    playback.warm_up(Size::new(64, 36).unwrap(), NOW);
    for _ in 0..MAX_PANICS {
        assert_eq!(
            playback.pull(&page, NOW),
            (None, Some(Trouble::Panicked(SceneKind::Undergrowth)))
        );
    }
    assert_eq!(frames(playback.pull(&page, NOW)), 0, "it is not built over and over");
    assert!(playback.with_stage(|stage| stage.saved_garden()).flatten().is_none());
    playback.replan(tree);
    assert!(frames(playback.pull(&page, NOW)) > 0);
}
