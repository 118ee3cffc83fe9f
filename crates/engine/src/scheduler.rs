//! Starts whatever is due, each on a thread of its own, and sleeps until the next deadline.

use std::sync::Arc;

use chrono::{DateTime, TimeDelta, Utc};
use settings::SiteId;
use tokio::task::{JoinError, JoinSet};
use wordpress::Depth;

use crate::alerts::Alerts;
use crate::hub::{Hub, Records};
use crate::news_reader::NewsReader;
use crate::poller::{Job, Poller};
use crate::release::Releases;
use crate::rotation::Rotation;
use crate::series_watcher::{Look, SeriesWatcher};
use crate::threads::blocking;
use crate::watch::{Round, Watch};
use crate::{Event, SiteState};

/// How often ages and "updated 3 min ago" are brought up to date. Timers stop while the computer
/// sleeps, so this also bounds how late any deadline can be.
const REFRESH: TimeDelta = TimeDelta::minutes(1);
/// How often gardens and last pictures are saved, and so how much growth a crash can cost.
const SAVING: TimeDelta = TimeDelta::minutes(5);
/// The first save comes early, so that even a short run leaves its garden.
const FIRST_SAVING: TimeDelta = TimeDelta::seconds(15);

/// What a job hands back.
pub(crate) enum Done {
    Poll {
        site: SiteId,
        has_turned: bool,
    },
    /// With the site as it was before.
    Visit(Box<SiteState>),
    Look(Box<Look>),
    Other,
}

pub(crate) struct Scheduler {
    hub: Arc<Hub>,
    poller: Poller,
    watch: Watch,
    alerts: Alerts,
    news: NewsReader,
    releases: Releases,
    rotation: Rotation,
    series: SeriesWatcher,
    refresh: Timer,
    saving: Timer,
    keeping: Timer,
    pub jobs: JoinSet<Done>,
}

struct Timer {
    due_at: DateTime<Utc>,
    period: TimeDelta,
}

impl Timer {
    /// A deadline that is over a period away means that the clock was set back.
    fn rings(&mut self, now: DateTime<Utc>) -> bool {
        let is_due = self.due_at <= now || self.due_at > now + self.period;
        if is_due {
            self.due_at = now + self.period;
        }
        is_due
    }
}

impl Scheduler {
    pub fn new(hub: Arc<Hub>) -> Self {
        let now = hub.library.now();
        Self {
            hub,
            poller: Poller::default(),
            watch: Watch::new(now),
            alerts: Alerts::default(),
            news: NewsReader::default(),
            releases: Releases::default(),
            rotation: Rotation::default(),
            series: SeriesWatcher::default(),
            refresh: Timer { due_at: now, period: REFRESH },
            saving: Timer { due_at: now + FIRST_SAVING, period: SAVING },
            keeping: Timer { due_at: now + REFRESH, period: SAVING },
            jobs: JoinSet::new(),
        }
    }

    pub async fn run(mut self) {
        loop {
            let wait = self.start_what_is_due().to_std().unwrap_or_default();
            tokio::select! {
                () = tokio::time::sleep(wait) => {}
                () = self.hub.nudge.notified() => {}
                Some(done) = self.jobs.join_next() => self.take_in(done),
            }
        }
    }

    /// Returns the time until the next deadline.
    pub fn start_what_is_due(&mut self) -> TimeDelta {
        let (hub, now) = (Arc::clone(&self.hub), self.hub.library.now());
        let mut state = hub.state();
        let has_cleared_series = self.series.follow(&mut state, now);
        let look = self.series.start(&state, now);
        let next_site = self.rotation.next(&state, now);
        let polls = self.poller.start(&state, now);
        let next_poll = self.poller.deadline(&state, now);
        let has_woken = self.watch.has_woken(&mut state, now);
        let visit = self.watch.start(&state, now);
        let next_visit = self.watch.deadline(&state, now);
        let alert = self.alerts.follow(&state, || self.watch.is_unsettled(&state), now);
        let seen_news = self.news.follow(&state, now);
        let has_released = self.releases.follow(&mut state, now);
        drop(state);

        if has_woken {
            hub.library.surroundings.note_waking(now);
        }
        if let Some(round) = visit {
            self.spawn(|hub| async move { Done::Visit(Box::new(self::visit(&hub, round).await)) });
        }
        if let Some(alert) = alert {
            hub.emit(Event::Alert(alert));
        }
        for site in seen_news {
            self.spawn(|hub| async move {
                hub.adopt(hub.library.mark_news_seen(&site));
                Done::Other
            });
        }
        for job in polls {
            self.spawn(|hub| async move { poll(&hub, job).await });
        }
        if let Some(look) = look {
            self.spawn(|hub| async move { Done::Look(Box::new(look.make(&hub.library).await)) });
        }
        if let Some(site) = next_site {
            self.spawn(|hub| async move {
                hub.note_failure(hub.library.select(&site));
                hub.reload(Records::New);
                Done::Other
            });
        }
        if self.saving.rings(now) {
            self.spawn(|hub| async move {
                hub.note_failure(hub.surfaces.save_gardens());
                Done::Other
            });
        }
        if self.keeping.rings(now) {
            self.spawn(|hub| async move {
                hub.stills.keep_all(&hub, false);
                Done::Other
            });
        }
        if self.refresh.rings(now) || has_cleared_series || has_released {
            hub.publish();
        }
        let others = [
            next_poll,
            next_visit,
            self.alerts.deadline(),
            self.releases.deadline(),
            self.rotation.deadline(),
            self.series.deadline(),
            Some(self.saving.due_at),
            Some(self.keeping.due_at),
        ];
        let deadline = others.into_iter().flatten().fold(self.refresh.due_at, DateTime::min);
        self.watch.note_nap(now, deadline);
        deadline - now
    }

    /// A job that has panicked never finishes, and so is not started again to panic without end.
    pub fn take_in(&mut self, done: Result<Done, JoinError>) {
        match done {
            Ok(Done::Poll { site, has_turned }) => {
                self.poller.finish(&site);
                self.hub.state().site(&site).filter(|_| has_turned).inspect(|it| self.watch.hurry(it));
            }
            Ok(Done::Visit(before)) => {
                self.watch.is_metered = self.hub.library.surroundings.is_metered();
                self.watch.finish(&before, &self.hub.state());
            }
            Ok(Done::Look(look)) => {
                if let Some(series) = self.series.finish(*look) {
                    self.hub.change(|state| state.series = Some(series));
                }
            }
            Ok(Done::Other) => {}
            Err(_) => self.hub.notify(
                "Something has stopped updating, which is a fault in this app. Start it again, and please report it.".into(),
            ),
        }
    }

    fn spawn<F: Future<Output = Done> + Send + 'static>(
        &mut self,
        job: impl FnOnce(Arc<Hub>) -> F,
    ) {
        self.jobs.spawn_blocking(blocking(job(Arc::clone(&self.hub))));
    }
}

async fn poll(hub: &Hub, Job { mut site, reads_figures, details }: Job) -> Done {
    let had_failed = site.record.failure.is_some();
    let (id, label) = (site.site.id.clone(), site.site.address.label());
    if reads_figures {
        let earlier = site.record.failure.clone();
        site = hub.library.poll(site, Depth::Quick).await;
        if let Some(failure) =
            site.record.failure.as_ref().filter(|_| site.record.failure != earlier)
        {
            log::warn!("{label}: {failure}");
        }
    }
    for detail in details {
        if let Err(failure) = hub.library.update(&mut site, detail).await {
            log::warn!("{label}: {failure}");
        }
    }
    let has_turned = site.record.failure.is_some() != had_failed;
    hub.adopt(site);
    Done::Poll { site: id, has_turned }
}

/// Returns the site as it was before.
async fn visit(hub: &Hub, Round { site, was_watched }: Round) -> SiteState {
    let visited = hub.library.visit(&site, hub.library.now()).await;
    // A poll may have ended meanwhile, and a guest's record is nowhere else.
    let known = hub.state().site(&site.site.id).cloned();
    if let Some(known) = known {
        hub.adopt_visit(&known, hub.library.take_visit(&known, &visited, was_watched));
    }
    site
}
