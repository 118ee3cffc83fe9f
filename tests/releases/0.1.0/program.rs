//! A program written against the crates of 0.1.0. It must build and pass as it is, for ever.

#![allow(deprecated)]

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use chrono::{DateTime, TimeDelta, Utc};
use engine::control::{Control, Request, Status};
use engine::{
    Action, Connection, Credentials, Detail, Engine, Error, Event, Launch, Library, Meal, Medium,
    Mode, Overview, Painted, ShownKind, SignIn, SiteSummary, Source, Surface, Tree, Warning,
    is_asked_to_wait,
};
use growth::{Area, Form, Skeleton, Snapshot};
use living_tree_tests::{Server, fake_wordpress};
use paint::Report;
use scenes::{Keepsake, Options, Place, Placement, SceneKind, Size, Stage, Subject, Viewer};
use settings::{Diet, Food, Preferences, Record, Settings, Site, SiteId, Store, StoreError};
use sources::SeriesError::AmbiguousDates;
use sources::{
    Address, AddressError, Api, Client, Columns, DateOrder, Depth, Failure, Feed, FeedAddresses,
    FeedError, Field, FileError, History, Index, Larder, Login, Origin, Password, Reading, Table,
    age_days, is_plausible_epoch, parse_series, read_series_file, read_snapshot_file,
    sample_series,
};

const NOW: DateTime<Utc> = DateTime::from_timestamp(1_800_000_000, 0).unwrap();

fn store(home: &Path) -> Store {
    Store::at(home.join("config"), home.join("data"), |report| panic!("{report}"))
}

#[test]
fn a_stage_is_played_and_its_garden_kept() {
    let size = Size::new(160, 90).unwrap();
    let subject = Subject::new(Snapshot::demo(), Form::Classic);
    let options = Options { hour: Some(12.0), place: Place::named("Oslo"), ..Options::default() };
    let mut viewer = Viewer::new(Stage::new(subject.clone(), options.clone()), size, NOW);
    assert_eq!(viewer.pull().frames.len(), 6);
    viewer.stage.tune(subject.clone());
    assert_eq!(viewer.pull().frames.len(), 1);
    assert!(viewer.bytes > 0 && !viewer.stage.is_on_trunk(0.0, 0.0));

    let scene: SceneKind = "undergrowth".parse().unwrap();
    assert!(SceneKind::ALL.contains(&scene) && !scene.has_sky());
    viewer.stage.show(subject.clone());
    viewer.stage.set_options(Options { scene, ..options.clone() });
    viewer.stage.set_paused(true);
    viewer.stage.point(None);
    assert_eq!((viewer.pull().frames.len(), viewer.pull().frames.len()), (1, 0));
    let keepsake: Keepsake = viewer.stage.keepsake().unwrap();
    let mut later = Stage::new(subject.clone(), options.clone());
    later.restore(Keepsake::from_png(&keepsake.to_png()).unwrap());
    assert_eq!(later.keepsake().unwrap().progress(), keepsake.progress());

    let nodes = &scenes::inspect(&subject, &options, Area::chunk(Default::default()))["nodes"];
    let skeleton = Skeleton::grow(subject.snapshot.identity.seed(), Form::Classic);
    assert_eq!(nodes.as_array().unwrap().len(), skeleton.nodes().len());
    assert!(Place::names().contains(&"Europe/Oslo"));
}

#[test]
fn settings_records_and_feeds_are_stored() -> Result<(), StoreError> {
    let home = tempfile::tempdir().unwrap();
    let store = store(home.path());
    let from = Preferences::default();
    let diet = Diet { food: Food::Rain, ..Diet::default() };
    let to = Preferences { placement: Placement::Left, diet, ..from.clone() };
    let site = Site::new(SiteId::random(), "myblog.com".parse().unwrap());
    store.edit(|settings: &mut Settings| {
        settings.preferences.apply(&from, &to);
        settings.sites.push(site.clone());
    })?;
    let stored = store.settings()?.preferences;
    assert_eq!(stored.options().placement, Placement::Left);
    assert_eq!(stored.diet.food.feed(), Some(Feed::Rain));

    let mut record = Record { history: Some(History::default()), ..Record::default() };
    record.fail(Failure::Maintenance { retry_after_seconds: 60 }, NOW);
    store.save_record(&site.id, &record)?;
    let record = store.record(&site.id)?;
    assert!(is_asked_to_wait(&record, NOW + TimeDelta::seconds(59)) && record.history.is_some());
    assert_eq!(Tree { site, record }.status(NOW), "down for maintenance");

    store.save_larder("rain", &Larder::default())?;
    assert!(store.larder("rain")?.is_due(NOW));
    Ok(())
}

#[test]
fn files_are_read() {
    let text = b"day,rain\n01/02/2024,1\n02/02/2024,4\n";
    assert!(matches!(parse_series(text, &Columns::default()), Err(AmbiguousDates { .. })));
    let columns = Columns { date_order: "dmy".parse::<DateOrder>().ok(), ..Columns::default() };
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let Table { rows, .. } = read_series_file(file.path(), &columns).unwrap();
    let Meal { specimen, label } = Meal::of_file(file.path(), &columns).unwrap();
    assert_eq!((&specimen.series.rows, label.is_sample), (&rows, false));
    assert_eq!(*Meal::sample().specimen.series, sample_series(None));
    assert!(matches!(read_snapshot_file(file.path()), Err(FileError::Syntax(_))));
    assert_eq!(" ".parse::<Address>(), Err(AddressError::Empty));
}

#[tokio::test]
async fn a_site_is_read() -> Result<(), Failure> {
    let server = Server::start(fake_wordpress);
    let (client, site) = (Client::new(None)?, server.url.parse::<Address>().unwrap());
    let api: Api = client.discover(&site).await?;
    let Index { has_plugin, has_jetpack, .. } = api.index;
    assert!(!has_plugin && !has_jetpack && api.approval_page("App").is_ok());
    let login = Login { site, user: "me".into(), password: Password::from("secret".to_owned()) };
    client.verify(&api, &login).await?;
    let mut reading: Reading = client.read(api, None, None, Depth::Full, NOW).await?;
    reading.keep_signed_in_figures(&reading.clone());
    let sources: &BTreeMap<Field, Origin> = &reading.sources;
    assert_eq!((reading.snapshot.total_posts, sources[&Field::TotalPosts]), (42, Origin::Measured));
    let epoch = reading.snapshot.identity.install_epoch;
    assert!(is_plausible_epoch(epoch, NOW) && age_days(epoch, NOW) == 2571);
    assert_eq!(client.read_posts(reading.clone(), None).await?.len(), 1);
    let history = client.read_history(reading, None, &History::default(), NOW).await?;
    assert_eq!(history.read_at(), Some(NOW));
    Ok(())
}

#[tokio::test]
async fn a_library_is_kept() -> Result<(), Error> {
    let (home, server) = (tempfile::tempdir().unwrap(), Server::start(fake_wordpress));
    let library = Library::new(store(home.path()), || NOW);
    let connection = Connection { address: server.url.clone(), certificate: None };
    let (mut tree, _): (Tree, Vec<Warning>) = library.add(connection, None::<Credentials>).await?;
    library.update(&mut tree, Detail::Posts).await.unwrap();
    assert!(Detail::Posts.is_in(&library.tree(&tree.site)?.record));
    let creature = Options { scene: SceneKind::Creature, ..Options::default() };
    assert_eq!(Detail::needed_for(&creature), Some(Detail::History));
    assert!(Meal::of_site(&tree, None).specimen.notice.is_some());
    assert_eq!(library.survey(&tree.site.address).await?.snapshot.total_posts, 42);
    assert_eq!(library.refresh(&tree.site).await?.subject(true, NOW).snapshot.total_tags, 42);
    assert_eq!(SiteSummary::new(&tree, true, library.now()).sign_in, SignIn::SignedOut);

    let addresses = FeedAddresses { quakes: String::new(), ..FeedAddresses::default() };
    let mut pasture = library.pasture(Feed::Quakes, None, &addresses)?;
    let grazed = library.graze(&mut pasture, &addresses).await;
    assert!(matches!(grazed, Err(Error::Feed(FeedError::BadAddress))));
    assert!(pasture.meal().label.is_sample);

    library.select(&library.find(&tree.site.address).await?.id)?;
    library.remove(&tree.site.id).await?;
    library.restore_backdrop()?;
    assert!(library.store.settings()?.sites.is_empty());
    Ok(())
}

/// `Engine::open` uses the real user's files, so this is only compiled.
#[expect(dead_code, reason = "it checks the signatures")]
async fn an_engine_is_driven(monitor: desktop::Monitor, site: SiteId) -> Result<(), Error> {
    let source = Some(Source::Snapshot(Snapshot::demo()));
    let launch = Launch { source, mode: Mode::Live, ..Launch::default() };
    let engine: Arc<Engine> = Engine::open(launch, |_: Event| {})?;
    tokio::spawn(Arc::clone(&engine).run());
    let control = Control::of(&engine.library().store);
    control.claim().unwrap().unwrap().serve(Arc::clone(&engine));
    let _: [Status; 2] = [control.ask(&Request::Reload).unwrap(), engine.status()];

    engine.observe(std::slice::from_ref(&monitor), &desktop::Survey::default());
    let _: (Medium, bool) = engine.medium(&monitor.name);
    let _: Option<raster::Picture> = engine.still(&monitor, &mut None::<Painted>);
    let surface = Surface::Preview;
    engine.attach(surface.clone());
    engine.warm_up(&surface, [160, 90]);
    let _: Option<Vec<u8>> = engine.pull(&surface, &Report::default());
    engine.point(&surface, engine.wants_pointer(&surface).then_some([0.5, 0.5]));
    let _: (bool, Option<f32>) = (engine.is_on_trunk(&surface, 0.5, 0.5), engine.progress());
    engine.lose_page(&surface);
    engine.strike(&surface);
    engine.detach(&surface);
    engine.keep_gardens();

    let Overview { preferences, shown, .. } = engine.overview();
    let _: ShownKind = shown.kind;
    engine.act(Action::Prefer { from: preferences.clone().into(), to: preferences.into() }).await?;
    engine.feed_on(Path::new("rain.csv"))?;
    let _: [Vec<u8>; 2] = [engine.thumbnail(&site)?, engine.picture(Size::new(1, 1).unwrap())];
    engine.notify(engine.diagnostics("none"));
    engine.emit(Event::Quit);
    Ok(())
}
