//! The running app, as its windows see it. Each method hands on to one of the parts.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use checkup::FindingId;
use chrono::Utc;
use desktop::{Monitor, Survey};
use paint::Report;
use raster::Picture;
use roster::RosterError;
use scenes::{Needs, Options, Size, Target};
use settings::{SiteId, Store};

use crate::hub::{Hub, Records};
use crate::playback::Trouble;
use crate::rules::Verdict;
use crate::scheduler::Scheduler;
use crate::state::Failed;
use crate::status::Status;
use crate::stills::Stills;
use crate::threads::{on_own_thread, unless_it_panics};
use crate::thumbnails::{Choice, Thumbnails};
use crate::{
    Action, Approval, Arrangement, Choices, Connection, Error, Event, Incoming, Launch, Library,
    Medium, MonitorStatus, Overview, Painted, Presence, Still, Surface, Warning, action, batches,
    diagnostics,
};

/// A page of a site's wp-admin.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AdminPage {
    Dashboard,
    Write,
}

/// The running app without its windows: it polls the sites, follows the desktop and makes the frames.
///
/// A method that can wait for the disk or for a scene says that it blocks, and must be kept off the
/// UI thread. The others only take locks that are never held for long.
pub struct Engine {
    pub(crate) hub: Arc<Hub>,
    thumbnails: Thumbnails,
}

impl Engine {
    /// Loads what is stored, so that the last tree can show before any site has answered. It blocks.
    pub fn open(
        launch: Launch,
        listener: impl Fn(Event) + Send + Sync + 'static,
    ) -> Result<Arc<Self>, Error> {
        let (sender, reports) = channel();
        let store = Store::open(move |report| drop(sender.send(report)))?;
        Ok(Self::with(Library::new(store, Utc::now), reports, launch, listener))
    }

    /// The same, with all of its files in `folder`.
    pub fn open_in(
        folder: &Path,
        launch: Launch,
        listener: impl Fn(Event) + Send + Sync + 'static,
    ) -> Arc<Self> {
        let (sender, reports) = channel();
        let report = move |report| drop(sender.send(report));
        let store = Store::at(folder.join("config"), folder.join("data"), report);
        Self::with(Library::new(store, Utc::now), reports, launch, listener)
    }

    /// An engine on any store and clock. `reports` has what that store reports.
    pub(crate) fn with(
        library: Library,
        reports: Receiver<String>,
        launch: Launch,
        listener: impl Fn(Event) + Send + Sync + 'static,
    ) -> Arc<Self> {
        let hub = Hub::new(library.remembering_guests(), reports, launch, listener);
        hub.reload(Records::All);
        Arc::new(Self { hub: Arc::new(hub), thumbnails: Thumbnails::default() })
    }

    /// Polls, watches, takes turns and saves gardens for ever.
    pub async fn run(self: Arc<Self>) {
        Scheduler::new(Arc::clone(&self.hub)).run().await;
    }

    pub fn library(&self) -> &Library {
        &self.hub.library
    }

    /// Where the webviews keep their own files.
    pub fn webview_dir(&self) -> PathBuf {
        self.library().files().webview_dir()
    }

    /// Answers with anything that the user should be told although it worked.
    pub async fn act(&self, action: Action) -> Result<Vec<Warning>, Error> {
        let hub = Arc::clone(&self.hub);
        on_own_thread(async move { action.perform(&hub).await }).await
    }

    /// The page on which the user can make a password for this app.
    pub async fn approval_page(&self, connection: Connection) -> Result<String, Error> {
        let hub = Arc::clone(&self.hub);
        on_own_thread(async move { hub.library.approval_page(connection).await }).await
    }

    /// The same, with a way for the site to hand the password back where it can.
    pub async fn begin_approval(&self, connection: Connection) -> Result<Approval, Error> {
        let hub = Arc::clone(&self.hub);
        let (page, api) =
            on_own_thread(async move { hub.library.find_approval_page(connection).await }).await?;
        Ok(Approval::new(page, &api))
    }

    /// Has every site visited, and none blamed for a network that is still coming up.
    pub fn note_waking(&self) {
        self.hub.change(|state| {
            state.has_slept = true;
            state.setbacks.start_afresh();
        });
    }

    /// The address of a site's home page, or of the page of wp-admin that helps with a finding.
    pub fn link(&self, site: &SiteId, finding: Option<FindingId>) -> Result<String, Error> {
        let state = self.hub.state();
        let site = state.site(site).ok_or(Error::UnknownSite)?;
        let link =
            site.open_findings().find(|it| Some(it.id) == finding).and_then(|it| it.link.clone());
        // A record may have come from anybody's export, and a browser opens more than web pages.
        let link = link.filter(|it| it.starts_with("https://") || it.starts_with("http://"));
        Ok(link.unwrap_or_else(|| site.site.address.url().to_string()))
    }

    /// WordPress redirects this to wherever its files really are.
    pub fn admin_link(&self, site: &SiteId, page: AdminPage) -> Result<String, Error> {
        let file = match page {
            AdminPage::Dashboard => "",
            AdminPage::Write => "post-new.php",
        };
        Ok(format!("{}wp-admin/{file}", self.link(site, None)?))
    }

    /// Adds the sites of a list or of an export. The overview tells how that goes.
    pub async fn import(&self, path: PathBuf) -> Result<(), Error> {
        let hub = Arc::clone(&self.hub);
        on_own_thread(async move { batches::add(&hub, Incoming::from_file(&path)?, false).await })
            .await
    }

    /// A file that is dropped on the window feeds a creature that is in view, and is else a list.
    pub async fn take_dropped(&self, path: PathBuf) -> Result<(), Error> {
        let now = self.library().now();
        let needs = self.hub.state().plan(None, now).wanted.options.needs();
        let hub = Arc::clone(&self.hub);
        on_own_thread(async move {
            match Incoming::from_file(&path) {
                Ok(incoming) if needs != Needs::Series => batches::add(&hub, incoming, false).await,
                Ok(_) | Err(Error::Roster(RosterError::NoAddress | RosterError::TooLarge)) => {
                    action::show_data_file(&hub, &path)
                }
                Err(_) if needs == Needs::Series => action::show_data_file(&hub, &path),
                Err(error) => Err(error),
            }
        })
        .await
    }

    /// Shows the scene that grows from a file. It blocks.
    pub fn show_data_file(&self, path: &Path) -> Result<(), Error> {
        action::show_data_file(&self.hub, path)
    }

    pub fn open_settings(&self) {
        self.hub.emit(Event::OpenSettings);
    }

    pub fn quit(&self) {
        self.hub.emit(Event::Quit);
    }

    /// Tells the user of something that went wrong when nobody had asked for anything.
    pub fn notify(&self, notice: String) {
        self.hub.notify(notice);
    }

    pub fn overview(&self) -> Overview {
        let monitors = MonitorStatus::of_all(&self.hub);
        Overview::of(&self.hub.state(), monitors, self.library().now())
    }

    pub fn choices(&self) -> Choices {
        Choices::of(&self.hub.state())
    }

    pub fn status(&self) -> Status {
        Status::of(&self.hub)
    }

    /// A report to paste into a request for help. It names no site and no user.
    pub fn diagnostics(&self, webview: &str) -> String {
        let overview = self.overview();
        diagnostics::report(&overview, &self.hub.state().desk, webview)
    }

    /// Gives each of `monitors` a surface, and takes those of monitors that have gone.
    pub fn observe(&self, monitors: &[Monitor], survey: &Survey) {
        let now = self.library().now();
        let Some(known) = self.hub.state().observe(monitors, survey, now) else { return };
        for monitor in known.iter().filter(|name| !monitors.iter().any(|it| it.name == **name)) {
            self.detach(&Surface::of(monitor));
        }
        for monitor in monitors.iter().filter(|it| !known.contains(&it.name)) {
            self.attach(Surface::of(&monitor.name));
        }
        self.hub.change(|_| {});
    }

    /// What a monitor should have, and whether that is paused.
    pub fn medium(&self, monitor: &str) -> (Medium, bool) {
        let verdict = self.hub.state().verdict(monitor);
        (verdict.medium, verdict.paused)
    }

    pub fn arrangement(&self, monitor: &str) -> Arrangement {
        let verdict = self.hub.state().verdict(monitor);
        let (is_paused, is_in_view) = (verdict.paused, !verdict.is_out_of_view);
        let Verdict { medium, companion, is_gentle, is_released, .. } = verdict;
        Arrangement { medium, companion, is_paused, is_in_view, is_gentle, is_released }
    }

    /// Takes the windows' word on what a monitor shows. It may be given before the monitor is observed.
    pub fn note_presence(&self, monitor: &str, presence: Presence) {
        if self.hub.state().presences.get(monitor) != Some(&presence) {
            self.hub.change(|state| drop(state.presences.insert(monitor.to_owned(), presence)));
        }
    }

    /// Counts a still that has reached a monitor.
    pub fn note_still_shown(&self, monitor: &str) {
        self.hub.surfaces.get(&Surface::of(monitor)).inspect(|playback| playback.count_frames(1));
    }

    /// Has a monitor fall back from a medium that keeps failing, until it is time to try that again.
    pub fn give_up(&self, monitor: &str, medium: Medium) {
        let failed = match medium {
            Medium::Page => Failed::Page,
            Medium::Window => Failed::Window,
            Medium::Backdrop(_) | Medium::Nothing => Failed::Backdrop,
        };
        self.set_back(&Surface::of(monitor), failed);
    }

    /// Has all that was given up tried again, since the desktop's shell has started anew.
    pub fn note_new_shell(&self) {
        self.hub.change(|state| state.setbacks.start_afresh());
    }

    /// Has every monitor show a still, since no page can be opened in this run.
    pub fn note_no_webview(&self) {
        self.hub.change(|state| state.lacks_webview = true);
    }

    fn set_back(&self, surface: &Surface, failed: Failed) {
        let (Some(monitor), now) = (surface.monitor(), self.library().now()) else { return };
        log::info!("{monitor}: {failed:?} is given up for now");
        self.hub.change(|state| state.setbacks.add(monitor, failed, now));
    }

    pub fn attach(&self, surface: Surface) {
        let mut state = self.hub.state();
        state.monitors.extend(surface.monitor().map(str::to_owned));
        let plan = state.plan(surface.monitor(), self.library().now());
        self.hub.surfaces.add(surface, plan);
        self.hub.nudge.notify_one();
    }

    /// For a monitor it blocks, to save the garden. For the preview it does not.
    pub fn detach(&self, surface: &Surface) {
        if surface.monitor().is_some() {
            self.drop_scene(surface);
        }
        self.hub.surfaces.remove(surface);
        self.hub.state().forget_surface(surface.monitor());
    }

    /// Frees the scene of a surface that has no page any more. It blocks.
    pub fn drop_scene(&self, surface: &Surface) {
        self.hub.surfaces.drop_scene(surface);
        self.keep_gardens();
    }

    /// Saves the gardens that have grown since they were last saved. It blocks.
    pub fn keep_gardens(&self) {
        self.hub.note_failure(self.hub.surfaces.save_gardens());
    }

    /// Notes that a page has ended or hung. With no GL driver at all, WebKitGTK's process aborts
    /// before its page can say so.
    pub fn lose_page(&self, surface: &Surface) {
        if self.hub.surfaces.get(surface).is_some_and(|playback| playback.keeps_losing_pages()) {
            self.set_back(surface, Failed::Webgl);
        }
    }

    /// Builds a monitor's scene while its webview is still starting. It blocks.
    pub fn warm_up(&self, surface: &Surface, [width, height]: [u32; 2]) {
        if let Some((playback, size)) =
            self.hub.surfaces.get(surface).zip(Size::new(width, height).ok())
        {
            playback.warm_up(size, self.library().now());
        }
    }

    /// The next batch of frames for a page, or `None` if it should ask afresh. It blocks while they are
    /// prepared, and the first time while the scene is built.
    pub fn pull(&self, surface: &Surface, page: &Report) -> Option<Vec<u8>> {
        let playback = self.hub.surfaces.get(surface)?;
        if page.lacks_webgl {
            self.set_back(surface, Failed::Webgl);
            return Some(Vec::new());
        }
        let (bytes, trouble) = playback.pull(page, self.library().now());
        match trouble {
            Some(Trouble::Panicked(scene)) => self.hub.notify_of_panic(scene),
            Some(Trouble::LacksGpu) => self.set_back(surface, Failed::Gpu),
            Some(Trouble::LimitChanged) => self.hub.publish(),
            None => {}
        }
        bytes
    }

    /// Whether a page's scene follows the pointer, so that it is worth reading.
    pub fn wants_pointer(&self, surface: &Surface) -> bool {
        let playback = self.hub.surfaces.get(surface).filter(|_| surface.monitor().is_some());
        playback.is_some_and(|playback| playback.scene().follows_pointer())
    }

    /// Where the pointer is, in shares of a page's width and height, if the desktop tells. It blocks.
    pub fn point(&self, surface: &Surface, at: Option<[f32; 2]>) {
        self.hub.surfaces.get(surface).and_then(|it| it.with_stage(|stage| stage.point(at)));
    }

    /// What is at a point of a page, in shares of its width and height. It blocks.
    pub fn hit(&self, surface: &Surface, at: [f32; 2]) -> Option<Target> {
        self.hub.surfaces.get(surface)?.with_stage(|stage| stage.hit(at))?
    }

    /// How much of its growth the preview's scene has played, from 0 to 1. It blocks.
    pub fn progress(&self) -> Option<f32> {
        self.hub.surfaces.get(&Surface::Preview)?.with_stage(|stage| stage.progress())?
    }

    /// Whether [`Self::still`] would paint.
    pub fn is_still_due(&self, monitor: &Monitor, last: Option<&Painted>) -> bool {
        Stills::due(&self.hub, monitor, last).is_some()
    }

    /// A monitor's picture, unless the last one still holds. It blocks while painting.
    pub fn still(&self, monitor: &Monitor, last: &mut Option<Painted>) -> Option<Picture> {
        self.paint_still(monitor, last).map(|still| still.picture)
    }

    /// The same, with what is to move in it.
    pub fn paint_still(&self, monitor: &Monitor, last: &mut Option<Painted>) -> Option<Still> {
        self.hub.stills.paint(&self.hub, monitor, last)
    }

    /// What a monitor that has shown nothing yet can show at once. It blocks, but only to read a file.
    pub fn first_picture(&self, monitor: &Monitor) -> Option<Picture> {
        Stills::first(&self.hub, monitor)
    }

    /// Saves what the pages show, for [`Self::first_picture`]. It is for leaving, and blocks.
    pub fn keep_pictures(&self) {
        self.hub.stills.keep_all(&self.hub, true);
    }

    /// What the preview shows, as a PNG that is fit to publish. It blocks.
    pub fn picture(&self, size: Size) -> Vec<u8> {
        let now = self.library().now();
        let wanted = self.hub.state().plan(None, now).wanted;
        let options = Options { spotlight: None, ..wanted.options }.dated(now);
        scenes::picture(&wanted.subject.fit_to_publish(), &options, size, now).png()
    }

    /// A small PNG of a site's tree. It blocks.
    pub fn thumbnail(&self, id: &SiteId) -> Result<Vec<u8>, Error> {
        let now = self.library().now();
        let subject = self.hub.state().site(id).ok_or(Error::UnknownSite)?.portrait(now);
        unless_it_panics(|| self.thumbnails.png(id, &subject, now))
            .ok_or(Error::SceneFailed(Default::default()))
    }

    /// A small PNG of how the shown tree would look with this choice.
    pub fn sample(&self, choice: Choice) -> Result<Vec<u8>, Error> {
        let now = self.library().now();
        let (subject, options) = {
            let state = self.hub.state();
            let subject = match (choice, state.looked_at()) {
                (Choice::Scene(_), _) | (_, None) => state.site_subject_on(None, now),
                (_, Some(site)) => site.portrait(now),
            };
            (subject, state.options_on(None))
        };
        unless_it_panics(|| choice.png(&subject, &options, now))
            .ok_or(Error::SceneFailed(Default::default()))
    }
}
