//! A program written against what 0.2.0 made public. It must build and pass as it is, for ever.

#![allow(deprecated)]

use std::ops::ControlFlow;
use std::path::Path;

use checkup::{Condition, FindingId, Level};
use chrono::{DateTime, Days, Utc};
use engine::{
    Action, Arrival, Connection, Engine, Error, Incoming, Library, Outcome, SiteState, Timeline,
    clip_size, grove_of, save_clip,
};
use growth::{Form, Skeleton, Snapshot};
use living_tree_tests::{Response, Server, fake_wordpress};
use places::Place;
use scenes::{
    Card, Land, Life, Options, SceneKind, Season, Size, Subject, Timelapse, picture,
    picture_to_share,
};
use serde_json::json;
use settings::{Export, SiteId, Store};
use wordpress::Address;

const NOW: DateTime<Utc> = DateTime::from_timestamp(1_800_000_000, 0).unwrap();

fn library(home: &Path) -> Library {
    let store = Store::at(home.join("config"), home.join("data"), |report| panic!("{report}"));
    Library::new(store, || NOW)
}

#[test]
fn species_seasons_and_cards_are_painted() {
    let size = Size::new(160, 90).unwrap();
    let nodes =
        [Form::Willow, Form::Pine, Form::Birch].map(|it| Skeleton::grow(7, it).nodes().len());
    assert!(nodes[0] != nodes[1] && nodes[1] != nodes[2]);
    let subject = Subject::new(Snapshot::demo(), Form::Birch);
    let options = Options { hour: Some(12.0), place: Place::named("Oslo"), ..Options::default() };
    let winter = Options { season: Season::Winter, ..options.clone() };
    let plain = picture(&subject, &winter, size, NOW).png();
    assert!(plain != picture(&subject, &options, size, NOW).png());
    let card = Card { name: "Fern".into(), address: "fern.example".into(), figures: vec![] };
    assert!(plain != picture_to_share(&subject, &winter, size, Some(&card), NOW).png());
    assert!(Place::suggestions("Osl").iter().any(|it| it.starts_with("Oslo")));
}

#[test]
fn a_life_is_saved_as_a_clip() -> Result<(), clip::Error> {
    let (folder, demo) = (tempfile::tempdir().unwrap(), Snapshot::demo());
    let life = Life::steady("Fern", &demo, NOW.date_naive());
    let (subject, size) = (Subject::new(demo, Form::Oak), Size::new(96, 54).unwrap());
    let timelapse = Timelapse::new(&subject, &life, &Options::default(), size, 4.0, 2);
    let path = folder.path().join("life.gif");
    save_clip(&timelapse, &path, |_| ControlFlow::Continue(()))?;
    assert!(std::fs::read(&path).unwrap().starts_with(b"GIF89a") && timelapse.frame_count() == 8);
    assert!(clip_size(clip::Format::of(&path)?).pixels().x > 96 && !life.milestones().is_empty());
    Ok(())
}

#[test]
fn lists_and_series_are_read() {
    let lines = roster::read(b"Name,Address\nFern,fern.example\n").unwrap();
    assert_eq!(lines[0].address, "fern.example".parse::<Address>());
    assert_eq!(lines[0].name.as_deref(), Some("Fern"));
    let table =
        series::parse_series(b"day,rain\n2024-02-01,1\n2024-02-02,4\n", &Default::default());
    assert_eq!(table.unwrap().rows.len(), 2);
}

#[tokio::test]
async fn many_sites_are_added_arranged_and_moved() -> Result<(), Error> {
    let (home, server) = (tempfile::tempdir().unwrap(), Server::start(fake_wordpress));
    let (library, mut arrivals) = (library(home.path()), Vec::<Arrival>::new());
    let list = Incoming::from_text(&format!("{0}/a\n{0}/b\n", server.url))?;
    library.add_several(list, false, |arrival| arrivals.push(arrival)).await?;
    assert!(arrivals.iter().all(|it| it.outcome == Outcome::Added));
    let ids: Vec<SiteId> = arrivals.into_iter().filter_map(|it| it.site).collect();
    library.rename(&ids[0], Some("Fern"))?;
    library.set_group(&ids, Some("Clients"))?;
    library.set_takes_turns(&ids, false)?;
    library.remove_several(&ids).await?;
    assert_eq!(library.undo().await?.len(), 2);

    let sites = library.settings()?.sites;
    let states: Vec<SiteState> =
        sites.iter().map(|it| library.state_of(it)).collect::<Result<_, _>>()?;
    assert!(states.iter().any(|it| it.title() == "Fern"));
    let options = Options { scene: SceneKind::Grove, ..Options::default() };
    let grove =
        scenes::inspect(&grove_of(&states, NOW), &options, growth::Area::chunk(Default::default()));
    assert_eq!(grove["trees"].as_array().unwrap().len(), 2);
    assert_eq!(Export::read(&library.export()?).unwrap().sites.len(), 2);
    assert!(String::from_utf8(library.report()?).unwrap().contains("Clients"));

    let timeline = Timeline::of_snapshot(&states[0].snapshot(NOW), NOW);
    let then = timeline.on(NOW.date_naive() - Days::new(1000))?;
    assert!(then.snapshot.total_posts < 42 && timeline.life().is_estimated);
    Ok(())
}

#[tokio::test]
async fn a_site_is_checked() -> Result<(), Error> {
    let (home, server) = (tempfile::tempdir().unwrap(), Server::start(fake_wordpress));
    let library = library(home.path());
    let connection = Connection { address: server.url.clone(), certificate: None };
    let (SiteState { site, .. }, _) = library.add_anyway(connection).await?;
    library.set_muted(&site.id, FindingId::Slow, true)?;
    library.set_watched(&site.id, true)?;
    server.answer(|_| Response::new(500, "Oops"));
    let checkup = library.check(&[site]).await?.remove(0).record.checkup;
    let worst = checkup.findings().next().unwrap();
    assert_eq!((worst.id, worst.level), (FindingId::ServerError, Level::Critical));
    assert_eq!(checkup.condition(checkup.findings()), Condition::Down);
    Ok(())
}

/// `Engine::open` uses the real user's files, so this is only compiled.
#[expect(dead_code, reason = "it checks the signatures")]
async fn an_engine_is_driven(engine: &std::sync::Arc<Engine>, site: SiteId) -> Result<(), Error> {
    engine.act(Action::SetPreference { path: "season".into(), value: json!("winter") }).await?;
    engine.act(Action::SetLand { site: site.clone(), land: Land::Coast }).await?;
    engine.act(Action::CheckNow { sites: None }).await?;
    engine.lifetime(site.clone()).await?;
    let _: Vec<u8> = engine.picture_on(&site, NOW.date_naive())?;
    let _: Vec<u8> = engine.picture_to_share(&site, Size::new(1, 1).unwrap(), true)?;
    let _: bool = engine.save_clip(&site, 20.0, Path::new("life.gif")).await?;
    engine.save_covers(&site, Path::new("covers")).await
}
