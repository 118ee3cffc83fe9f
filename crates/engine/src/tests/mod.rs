//! The whole engine in this process, on a scratch store, a clock that tests move, and stand-in sites.

mod last_pictures;
mod lists;
mod news;
mod past;
mod watching;

use std::fs::{self, File};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use chrono::{DateTime, TimeDelta, Utc};
use desktop::{Monitor, Network, Pane, Rect, Survey};
use loopback::{Blog, Request, Response, Server};
use paint::{Decoder, Report};
use parking_lot::Mutex;
use scenes::{SavedGarden, Subject, Transport};
use serde_json::{Value, json};
use settings::{SiteId, Store};
use tempfile::TempDir;

use crate::library::Surroundings;
use crate::scheduler::Scheduler;
use crate::site_state::tests::NOW;
use crate::{Action, Alert, Connection, Engine, Event, Launch, Library, Surface};

const AREA: Rect = Rect { x: 0, y: 0, width: 160, height: 90 };

struct App {
    engine: Arc<Engine>,
    scheduler: Scheduler,
    clock: Arc<Mutex<DateTime<Utc>>>,
    network: Arc<Mutex<Network>>,
    alerts: Arc<Mutex<Vec<Alert>>>,
    home: Arc<TempDir>,
}

impl App {
    fn start() -> Self {
        Self::start_in(Arc::new(TempDir::new().unwrap()), NOW)
    }

    fn restart(self) -> Self {
        Self::start_in(self.home, *self.clock.lock() + TimeDelta::seconds(10))
    }

    fn start_in(home: Arc<TempDir>, now: DateTime<Utc>) -> Self {
        let (clock, (sender, reports)) = (Arc::new(Mutex::new(now)), channel());
        let (network, alerts) = (Arc::<Mutex<Network>>::default(), Arc::<Mutex<Vec<_>>>::default());
        let store =
            Store::at(home.path().into(), home.path().into(), move |it| drop(sender.send(it)));
        let (time, system, told) = (Arc::clone(&clock), Arc::clone(&network), Arc::clone(&alerts));
        let mut library = Library::new(store, move || *time.lock());
        library.surroundings = Surroundings::new(move || *system.lock());
        let engine = Engine::with(library, reports, Launch::default(), move |event| {
            if let Event::Alert(alert) = event {
                told.lock().push(alert);
            }
        });
        engine.observe(&[monitor()], &Survey { panes: Some(Vec::new()), ..Survey::default() });
        Self {
            scheduler: Scheduler::new(Arc::clone(&engine.hub)),
            engine,
            clock,
            network,
            alerts,
            home,
        }
    }

    /// With one site, which has had its first poll.
    async fn showing(server: &Server) -> (Self, SiteId) {
        let mut app = Self::start();
        app.engine
            .act(Action::Add { connection: connection(server), credentials: None })
            .await
            .unwrap();
        app.settle().await;
        server.take_requests();
        let id = app.engine.choices().shown_site.unwrap();
        (app, id)
    }

    /// Does all that is due, and returns how long the engine would then sleep.
    async fn settle(&mut self) -> TimeDelta {
        for _ in 0..10 {
            let sleep = self.scheduler.start_what_is_due();
            let Some(done) = self.scheduler.jobs.join_next().await else { return sleep };
            self.scheduler.take_in(done);
        }
        panic!("the engine never comes to rest");
    }

    /// Lets time pass as the engine would, from deadline to deadline. Returns how often it woke.
    async fn run_for(&mut self, minutes: i64) -> usize {
        self.run_for_seconds(60 * minutes).await
    }

    async fn run_for_seconds(&mut self, seconds: i64) -> usize {
        let (end, mut wakes) = (*self.clock.lock() + TimeDelta::seconds(seconds), 0);
        while *self.clock.lock() < end {
            let sleep = self.settle().await;
            assert!(sleep > TimeDelta::zero());
            let left = end - *self.clock.lock();
            self.move_clock(sleep.min(left));
            wakes += 1;
        }
        wakes
    }

    fn move_clock(&self, by: TimeDelta) {
        *self.clock.lock() += by;
    }

    async fn set(&self, path: &str, value: Value) {
        self.engine.act(Action::SetPreference { path: path.into(), value }).await.unwrap();
    }

    /// The titles of the notifications since the last call.
    fn take_alerts(&self) -> Vec<String> {
        self.alerts.lock().drain(..).map(|alert| alert.title).collect()
    }

    /// What the wallpaper is to show.
    fn subject(&self) -> Subject {
        self.engine.hub.surfaces.get(&Surface::of("left")).unwrap().wanted().subject
    }

    fn words(&self) -> String {
        self.subject().remark.map(|remark| remark.text).unwrap_or_default()
    }

    fn overview(&self) -> Value {
        json!(self.engine.overview())
    }

    fn stored_settings(&self) -> Value {
        serde_json::from_slice(&fs::read(self.home.path().join("settings.json")).unwrap()).unwrap()
    }

    /// How many frames a page that holds nothing is sent.
    fn pull(&self) -> usize {
        let page = Report { width: 160, height: 90, ..Report::default() };
        let bytes = self.engine.pull(&Surface::of("left"), &page).unwrap();
        Decoder::default().decode(&bytes).unwrap().frames.len()
    }
}

fn monitor() -> Monitor {
    Monitor { name: "left".into(), area: AREA, work_area: AREA, notch: 0, size_px: [160, 90] }
}

fn connection(server: &Server) -> Connection {
    Connection { address: server.url.clone(), certificate: None }
}

fn blog(posts: usize) -> impl Fn(&Request) -> Response + Send + Sync {
    move |request| Blog::default().with("posts", posts).answer(request)
}

fn polls(server: &Server) -> usize {
    server.take_requests().iter().filter(|it| it.target.contains("/tags")).count()
}

/// Makes the next request hang until the first value is dropped. The second hears when it has come.
fn hang_once(
    server: &Server,
    then: impl Fn(&Request) -> Response + Send + Sync + 'static,
) -> (impl Sized, Receiver<()>) {
    let ((release, released), (arrive, arrived)) = (channel::<()>(), channel());
    let released = Mutex::new(Some(released));
    server.answer(move |request| {
        let first = released.lock().take();
        first.map(|released| arrive.send(()).map(|()| released.recv()));
        then(request)
    });
    (release, arrived)
}

#[tokio::test(flavor = "multi_thread")]
async fn it_sleeps_from_deadline_to_deadline() {
    assert!(
        (60..=72).contains(&App::start().run_for(60).await),
        "once a minute, and to save gardens"
    );
    let server = Server::start(blog(120));
    let (mut app, _) = App::showing(&server).await;
    let wakes = app.run_for(60).await;
    let polls = polls(&server);
    assert!((16..=20).contains(&polls) && wakes <= 72 + polls, "{polls} polls, {wakes} wakes");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_clock_that_is_set_back_brings_one_poll_and_one_visit_more() {
    for status in [200, 500, 429] {
        let server = Server::start(blog(120));
        let (mut app, _) = App::showing(&server).await;
        if status != 200 {
            server.answer(move |_| Response::new(status, ""));
        }
        app.move_clock(TimeDelta::hours(-1));
        for _ in 0..50 {
            app.settle().await;
            app.move_clock(TimeDelta::seconds(1));
        }
        let requests = server.take_requests().len();
        assert!((1..=8).contains(&requests), "{requests} requests with {status}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_slow_failure_does_not_replace_a_newer_success() {
    for has_moved in [true, false] {
        let (old, new) = (Server::start(blog(120)), Server::start(blog(999)));
        let (mut app, site) = App::showing(&old).await;
        let (release, arrived) = hang_once(&old, |_| Response::new(429, ""));
        app.move_clock(TimeDelta::minutes(4));
        app.scheduler.start_what_is_due();
        arrived.recv().unwrap();

        app.move_clock(TimeDelta::seconds(9));
        old.answer(blog(999));
        let action = match has_moved {
            true => Action::Relocate { site: site.clone(), connection: connection(&new) },
            false => Action::Add { connection: connection(&old), credentials: None },
        };
        app.engine.act(action).await.unwrap();
        app.move_clock(TimeDelta::seconds(21));
        drop(release);
        app.settle().await;

        let shown = &app.overview()["shown"];
        assert_eq!(
            (&shown["snapshot"]["totalPosts"], &shown["site"]["problem"]),
            (&json!(999), &json!(null))
        );
        let stored = app.engine.library().files().record(&site).unwrap();
        assert_eq!((stored.reading.unwrap().snapshot.total_posts, stored.failure), (999, None));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_request_to_slow_down_holds_even_if_it_answers_a_request_for_titles() {
    let server = Server::start(blog(120));
    let (mut app, _) = App::showing(&server).await;
    server.answer(|it| match it.target.contains("content") {
        true => Response::new(429, "").with("Retry-After: 1800"),
        false => blog(120)(it),
    });
    app.set("scene", json!("cover")).await;
    app.run_for(14).await;
    assert_eq!(
        server.take_requests().len(),
        1,
        "the titles are asked for at once, and nothing else"
    );
    app.run_for(15).await;
    let targets: Vec<_> = server.take_requests().into_iter().map(|it| it.target).collect();
    assert_eq!(targets, ["/"; 3], "visits wait a quarter of an hour at most");
    server.answer(blog(120));
    app.run_for(3).await;
    assert_eq!(app.engine.hub.state().plan(None, NOW).wanted.subject.posts.list.len(), 20);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_preference_is_set_without_undoing_its_neighbour_in_the_file() {
    let app = App::start();
    fs::write(
        app.home.path().join("settings.json"),
        r#"{"preferences": {"rules": {"locked": false}}}"#,
    )
    .unwrap();
    app.set("rules.battery", json!(false)).await;

    let from = Box::<settings::Preferences>::default();
    let mut to = from.clone();
    to.rules.idle = false;
    #[expect(deprecated, reason = "it was released")]
    app.engine.act(Action::Prefer { from, to }).await.unwrap();

    let rules = &app.stored_settings()["preferences"]["rules"];
    assert_eq!(
        ["locked", "battery", "idle", "covered"].map(|key| rules[key] == true),
        [false, false, false, true]
    );
    assert_eq!(app.overview()["preferences"]["rules"], *rules);
}

/// A wait for the lock would hang this test.
#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn frames_and_the_windows_go_on_while_another_process_holds_the_files() {
    let server = Server::start(blog(120));
    let (mut app, _) = App::showing(&server).await;
    app.set("scene", json!("undergrowth")).await;
    app.engine.attach(Surface::Preview);
    let lock = File::create(app.home.path().join("lock")).unwrap();
    lock.lock().unwrap();

    server.answer(blog(121));
    app.move_clock(TimeDelta::minutes(4));
    app.scheduler.start_what_is_due();
    let engine = Arc::clone(&app.engine);
    let choice = tokio::spawn(async move {
        engine.act(Action::SetPreference { path: "caption".into(), value: json!(true) }).await
    });
    tokio::spawn(async {}).await.unwrap();

    assert!(app.pull() > 0 && app.engine.status().running);
    app.engine.detach(&Surface::Preview);
    app.engine.hub.reload(crate::hub::Records::All);
    assert_eq!(
        (app.overview()["shown"]["snapshot"]["totalPosts"].clone(), choice.is_finished()),
        (json!(120), false)
    );

    drop(lock);
    choice.await.unwrap().unwrap();
    app.settle().await;
    assert_eq!(app.overview()["shown"]["snapshot"]["totalPosts"], 121);
}

#[tokio::test(flavor = "multi_thread")]
async fn polls_go_on_in_memory_when_nothing_can_be_saved() {
    let server = Server::start(blog(120));
    let (mut app, _) = App::showing(&server).await;
    let lock = app.home.path().join("lock");
    fs::remove_file(&lock).and_then(|()| fs::create_dir(&lock)).unwrap();
    server.answer(blog(121));
    app.run_for(10).await;
    app.engine.hub.reload(crate::hub::Records::All);
    assert_eq!(app.overview()["shown"]["snapshot"]["totalPosts"], 121);
    assert!((2..=3).contains(&polls(&server)));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_still_shows_the_garden_as_the_page_has_it_and_that_is_what_is_saved() {
    let app = App::start();
    app.set("scene", json!("undergrowth")).await;
    app.pull();
    app.engine.keep_gardens();
    let still = || app.engine.still(&monitor(), &mut None).unwrap();
    let saved = || {
        SavedGarden::from_png(&fs::read(app.home.path().join("gardens/garden-left.png")).unwrap())
            .unwrap()
    };
    let (early, early_steps) = (still(), saved().progress().1);
    (0..100).for_each(|_| assert!(app.pull() > 0));

    let late = still();
    assert!(late != early);
    app.engine.drop_scene(&Surface::of("left"));
    assert!(still() == late && saved().progress().1 > early_steps);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_players_slider_repaints_no_still() {
    for scene in ["tree", "creature"] {
        let (app, mut painted) = (App::start(), None);
        app.set("scene", json!(scene)).await;
        app.engine.still(&monitor(), &mut painted).unwrap();
        let transport = Transport { held: true, seek: Some((1, 0.5)) };
        app.engine.act(Action::Play { transport }).await.unwrap();
        assert!(!app.engine.is_still_due(&monitor(), painted.as_ref()), "{scene}");
        app.set("placement", json!("left")).await;
        assert!(app.engine.is_still_due(&monitor(), painted.as_ref()));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_thumbnail_follows_every_figure() {
    let server = Server::start(blog(120));
    let (mut app, site) = App::showing(&server).await;
    let look = |app: &App| {
        (app.overview()["sites"][0]["pictureKey"].clone(), app.engine.thumbnail(&site).unwrap())
    };
    let before = look(&app);
    server.answer(|it| Blog::default().with("pages", 100).answer(it));
    app.run_for(5).await;
    let after = look(&app);
    assert!(before.0 != after.0 && before.1 != after.1);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_file_is_followed_and_a_broken_save_of_it_wipes_nothing() {
    let mut app = App::start();
    let path = app.home.path().join("rain.csv");
    fs::write(&path, "day,rain\n2024-01-01,1\n2024-01-02,4\n").unwrap();
    app.engine.show_data_file(&path).unwrap();
    for (contents, rows, has_problem) in
        [("day,rain\n2024-01-01,1\n2024-01-02,4\n2024-01-03,2\n", 3, false), ("day", 3, true)]
    {
        app.run_for(1).await;
        fs::write(&path, contents).unwrap();
        app.run_for(1).await;
        let series = &app.overview()["meal"];
        assert_eq!((&series["rows"], series["problem"].is_string()), (&json!(rows), has_problem));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_feed_is_asked_when_it_is_due_and_wakes_nothing_in_between() {
    let server = Server::start(|_| Response::new(200, "time,longitude,depth,mag,id\n"));
    let mut app = App::start();
    app.set("diet", json!({ "food": "quakes", "addresses": { "quakes": server.url } })).await;
    app.set("scene", json!("creature")).await;
    let wakes = app.run_for(7 * 60).await;
    assert!(server.requests().len() == 2 && wakes <= 7 * 72 + 2, "{wakes}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_covered_still_says_only_that_it_is_covered() {
    let app = App::start();
    app.set("still", json!(true)).await;
    let panes = Some(vec![Pane { area: AREA, is_frameless: false }]);
    app.engine.observe(&[monitor()], &Survey { panes, ..Survey::default() });
    assert_eq!(app.engine.status().monitors[0].summary, "paused (covered by windows)");
}

#[test]
fn the_engine_names_no_scene() {
    let mut folders = vec![std::path::PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/src"))];
    let names = scenes::SceneKind::ALL.map(|scene| format!("SceneKind::{scene:?}"));
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let Ok(source) = fs::read_to_string(&path) else {
                folders.push(path);
                continue;
            };
            let code = source.split("#[test]").next().unwrap();
            assert!(names.iter().all(|name| !code.contains(name)), "{}", path.display());
        }
    }
}
