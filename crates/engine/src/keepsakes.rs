//! What the window makes of one site to keep or to share: its past, pictures, covers and a clip.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use chrono::NaiveDate;
use scenes::{Card, Needs, Options, SceneKind, Size, Subject, Timelapse};
use serde::Serialize;
use settings::SiteId;
use ts_rs::TS;
use wordpress::{Field, Origin};

use crate::hub::Hub;
use crate::threads::on_own_thread;
use crate::thumbnails::HOUR;
use crate::{Detail, Engine, Error, SiteState, Timeline, covers_of};

const PAST_PX: (u32, u32) = (480, 300);
const COVER_PX: (u32, u32) = (1600, 900);
/// Until this share of a clip is done, its pace says little of the time that is left.
const TELLING_SHARE: f32 = 0.05;

/// The span of a site's life, for the window's slider.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Lifetime {
    #[ts(type = "string")]
    began: NaiveDate,
    #[ts(type = "string")]
    today: NaiveDate,
    milestones: Vec<Marker>,
    is_estimated: bool,
}

#[derive(Debug, Serialize, TS)]
struct Marker {
    #[ts(type = "string")]
    day: NaiveDate,
    words: String,
}

/// How far a clip has come.
#[derive(Clone, Copy, Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Saving {
    share: f32,
    seconds_left: Option<u32>,
    #[serde(skip)]
    pub is_stopped: bool,
}

/// How large a clip is unless the user says. A GIF of more could not be sent.
pub fn clip_size(format: clip::Format) -> Size {
    let (width, height) = if format == clip::Format::Gif { (640, 360) } else { (1280, 720) };
    Size::new(width, height).expect("a clip is within the limits")
}

/// `progress` hears how many frames are done, and can stop it.
pub fn save_clip(
    timelapse: &Timelapse,
    path: &Path,
    progress: impl FnMut(usize) -> ControlFlow<()>,
) -> Result<(), clip::Error> {
    let new_painter = || {
        let mut painter = timelapse.painter();
        move |index| painter.paint(index)
    };
    clip::save(path, timelapse.frame_count(), new_painter, progress)
}

impl Engine {
    /// The first time, it reads the site's past, which may take a minute or two.
    pub async fn lifetime(&self, id: SiteId) -> Result<Lifetime, Error> {
        let hub = Arc::clone(&self.hub);
        let timeline = on_own_thread(async move { read_timeline(&hub, &id).await }).await?;
        let life = timeline.life();
        let marker =
            |(day, milestone): (_, scenes::Milestone)| Marker { day, words: milestone.words() };
        Ok(Lifetime {
            began: life.began,
            today: life.today,
            milestones: life.milestones().into_iter().map(marker).collect(),
            is_estimated: life.is_estimated,
        })
    }

    /// A small PNG of a site's tree on a day of its [`Self::lifetime`]. It blocks.
    pub fn picture_on(&self, id: &SiteId, day: NaiveDate) -> Result<Vec<u8>, Error> {
        let (site, options) = self.sitter(id)?;
        let timeline = self.hub.state().timeline_of(id).cloned().ok_or(Error::UnknownSite)?;
        let now = self.library().now();
        let subject = Subject { snapshot: timeline.on(day)?.snapshot, ..site.portrait(now) };
        let options = Options { hour: Some(HOUR), date: Some(day), ..options };
        let size = Size::new(PAST_PX.0, PAST_PX.1).expect("it is within the limits");
        Ok(scenes::picture(&subject, &options, size, now).png())
    }

    /// A site's tree as a PNG, in today's light. It blocks.
    pub fn picture_to_share(
        &self,
        id: &SiteId,
        size: Size,
        has_card: bool,
    ) -> Result<Vec<u8>, Error> {
        let ((site, options), now) = (self.sitter(id)?, self.library().now());
        let card = has_card.then(|| card(&site, &site.snapshot(now)));
        let subject = Subject { milestone: site.milestone(now), ..site.portrait(now) };
        Ok(scenes::picture_to_share(&subject, &options.dated(now), size, card.as_ref(), now).png())
    }

    /// Writes a cover for each of a site's latest posts into a folder.
    pub async fn save_covers(&self, id: &SiteId, folder: &Path) -> Result<(), Error> {
        let ((mut site, options), now) = (self.sitter(id)?, self.library().now());
        let failed = Error::at(&site.site.address);
        self.library().update(&mut site, Detail::Posts).await.map_err(failed)?;
        let subject = site.subject(false, now).fit_to_publish();
        self.hub.adopt(site);
        let shows_posts =
            |&scene: &SceneKind| Options { scene, ..Options::default() }.needs() == Needs::Posts;
        let scene = SceneKind::ALL.into_iter().find(shows_posts).unwrap_or_default();
        let mut options = Options { scene, ..options };
        options.cover.title = None;
        if subject.posts.list.is_empty() {
            return Err(Error::NoPosts);
        }
        let size = Size::new(COVER_PX.0, COVER_PX.1).expect("a cover is within the limits");
        covers_of(&subject).try_for_each(|(stem, cover)| {
            let path = folder.join(format!("{stem}.png"));
            let png = scenes::picture(&cover, &options, size, now).png();
            settings::replace_file(&path, &png).map_err(|cause| Error::Unwritable { path, cause })
        })
    }

    /// Says whether it was finished and not stopped. The overview tells how far it is. It blocks.
    pub async fn save_clip(&self, id: &SiteId, seconds: f32, path: &Path) -> Result<bool, Error> {
        let ((site, options), format) = (self.sitter(id)?, clip::Format::of(path)?);
        if !(1.0..=clip::MAX_SECONDS as f32).contains(&seconds) {
            return Err(clip::Error::Length.into());
        }
        let timeline = read_timeline(&self.hub, id).await?;
        let subject = site.portrait(self.library().now());
        let (size, rate) = (clip_size(format), format.frames_a_second());
        let timelapse = Timelapse::new(&subject, timeline.life(), &options, size, seconds, rate);
        match &mut self.hub.state().saving {
            Some(_) => return Err(Error::Busy),
            saving => *saving = Some(Saving::default()),
        }
        let (started, mut told) = (Instant::now(), None);
        let outcome = save_clip(&timelapse, path, |done| {
            let (share, elapsed) =
                (done as f32 / timelapse.frame_count() as f32, started.elapsed());
            // Each change has the window ask for the whole overview.
            if told.replace(elapsed.as_millis() / 400) != Some(elapsed.as_millis() / 400) {
                let left =
                    (share >= TELLING_SHARE).then(|| elapsed.as_secs_f32() * (1.0 / share - 1.0));
                let seconds_left = left.map(|it| it.ceil() as u32);
                self.hub.change(|state| {
                    state.saving = state.saving.map(|it| Saving { share, seconds_left, ..it })
                });
            }
            let is_stopped = self.hub.state().saving.is_some_and(|it| it.is_stopped);
            if is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.hub.change(|state| state.saving = None);
        match outcome {
            Err(clip::Error::Stopped) => Ok(false),
            outcome => Ok(outcome.map(|()| true)?),
        }
    }

    /// A site that is to be painted, and the user's options for its tree.
    fn sitter(&self, id: &SiteId) -> Result<(SiteState, Options), Error> {
        let state = self.hub.state();
        let site = state.site(id).cloned().ok_or(Error::UnknownSite)?;
        Ok((site, Options { scene: SceneKind::default(), ..state.options_on(None) }))
    }
}

async fn read_timeline(hub: &Hub, id: &SiteId) -> Result<Arc<Timeline>, Error> {
    // Two readers at once would ask the site everything twice.
    let _reading = hub.reading_past.lock().await;
    let site = hub.state().site(id).cloned().ok_or(Error::UnknownSite)?;
    let timeline = Arc::new(hub.library.timeline(&site, None, |_, _| {}).await?);
    hub.state().timelines.insert(id.clone(), Arc::clone(&timeline));
    Ok(timeline)
}

/// Only what has been counted goes on a card.
fn card(site: &SiteState, snapshot: &growth::Snapshot) -> Card {
    let (sources, days) = (site.sources(), snapshot.site_age_days);
    let age = match days {
        730.. => (Field::SiteAgeDays, (f64::from(days) / 365.25) as u32, "year"),
        60.. => (Field::SiteAgeDays, (f64::from(days) / 30.44) as u32, "month"),
        _ => (Field::SiteAgeDays, days, "day"),
    };
    let posts = (Field::TotalPosts, snapshot.total_posts, "post");
    let figures = [age, posts, (Field::TotalComments, snapshot.total_comments, "comment")];
    let is_told = |(field, count, _): &(Field, u32, &str)| {
        let origin = sources.get(field).copied().unwrap_or(Origin::Default);
        *count > 0 && (origin == Origin::Measured || (*field == age.0 && origin != Origin::Default))
    };
    let words = |(_, count, noun)| {
        let phrase = scenes::counted(count, noun);
        phrase.split_once(' ').map(|(value, label)| (value.into(), label.into()))
    };
    let figures = figures.into_iter().filter(is_told).filter_map(words).collect();
    Card { name: site.title(), address: site.site.address.label(), figures }
}
