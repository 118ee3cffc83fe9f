//! Outages, and what only looks like one.

use checkup::FindingId;
use scenes::Weather;
use settings::Entry;

use super::*;

fn broken(_: &Request) -> Response {
    Response::new(500, "")
}

/// As with no network, nothing comes back.
fn silent(_: &Request) -> Response {
    Response::HangUp
}

fn is_visit(request: &Request) -> bool {
    request.target == "/" && request.accept.starts_with("text/html")
}

impl App {
    fn states(&self) -> Vec<String> {
        self.engine.overview().sites.iter().map(|site| site.state.to_string()).collect()
    }

    async fn add(&self, address: String) {
        let connection = Connection { address, certificate: None };
        self.engine.act(Action::Add { connection, credentials: None }).await.unwrap();
    }

    /// With two sites that have nothing to do with each other. The second is on screen.
    async fn with_strangers() -> (Self, [Server; 2]) {
        let other = if cfg!(target_os = "macos") { "::1" } else { "127.0.0.2" };
        let (mut app, servers) =
            (Self::start(), ["127.0.0.1", other].map(|ip| Server::start_at(ip, blog(120))));
        for server in &servers {
            app.add(server.url.clone()).await;
        }
        app.run_for(1).await;
        (app, servers)
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn an_outage_is_believed_at_the_second_visit_told_once_and_kept_in_the_journal() {
    let server = Server::start(blog(120));
    let (mut app, id) = App::showing(&server).await;
    app.set("pollSeconds", json!(3600)).await;
    server.answer(broken);
    app.run_for_seconds(329).await;
    assert_eq!((app.states(), app.subject().weather), (vec!["well".into()], Weather::Clear));
    app.run_for_seconds(5).await;
    assert_eq!(
        (app.take_alerts(), app.subject().weather),
        (vec!["Odd is down".into()], Weather::Rain)
    );
    assert!(
        app.words().starts_with("Odd has been down since ")
            && app.engine.choices().troubled[0].is_down
    );

    let mut app = app.restart();
    app.run_for(9).await;
    assert_eq!((app.take_alerts(), app.states()), (vec![], vec!["down".into()]));
    server.answer(blog(120));
    app.run_for(2).await;
    assert_eq!(
        app.alerts.lock().clone(),
        [Alert { title: "Odd is back".into(), body: "It was down for 10 minutes.".into() }]
    );
    assert_eq!((app.subject().weather, app.words()), (Weather::Clear, String::new()));
    assert_eq!(app.engine.overview().sites[0].problem, None, "the figures are read again at once");

    let journal: Vec<_> =
        app.engine.library().files().journal(&id).entries().unwrap().map(|it| json!(it)).collect();
    assert_eq!((&journal[0]["totalPosts"], &journal[0]["performance"]), (&json!(120), &json!(0.9)));
    let outage = journal.iter().filter(|it| it["finding"] == "serverError");
    let outage: Vec<_> = outage.map(|it| (it["is"].clone(), it["at"].clone())).collect();
    let at = |seconds| json!(NOW + TimeDelta::seconds(seconds));
    assert_eq!(outage, [(json!("began"), at(300)), (json!("ended"), at(944))]);
    let month = app.engine.library().reliability(&id).unwrap().unwrap();
    assert_eq!(
        (month.watched_seconds, (month.uptime * 930.0).round()),
        (930, 300.0),
        "the restart is neither"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn time_asleep_is_not_told_as_downtime() {
    let server = Server::start(blog(120));
    let (mut app, _) = App::showing(&server).await;
    server.answer(broken);
    app.run_for(20).await;
    server.answer(blog(120));
    app.move_clock(TimeDelta::days(3));
    app.run_for(1).await;
    let body = app.alerts.lock().last().unwrap().body.clone();
    assert!(
        body.starts_with("It was down for at least 1") && body.ends_with(" minutes."),
        "{body}"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_blip_is_no_outage() {
    let server = Server::start(blog(120));
    let (mut app, _) = App::showing(&server).await;
    app.set("pollSeconds", json!(3600)).await;
    server.answer(broken);
    app.run_for_seconds(310).await;
    assert_eq!(server.take_requests().iter().filter(|it| is_visit(it)).count(), 1);
    server.answer(blog(120));
    app.run_for(20).await;
    assert_eq!((app.take_alerts(), app.states()), (vec![], vec!["well".into()]));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_flapping_site_alerts_once_more_and_then_not_until_it_is_steady() {
    let server = Server::start(blog(120));
    let (mut app, _) = App::showing(&server).await;
    for _ in 0..5 {
        server.answer(broken);
        app.run_for(7).await;
        assert_eq!(app.states(), ["down"]);
        server.answer(blog(120));
        app.run_for(7).await;
    }
    assert_eq!(app.take_alerts(), ["Odd is down", "Odd is back", "Odd keeps going down"]);
    app.run_for(60).await;
    server.answer(broken);
    app.run_for(7).await;
    assert_eq!(app.take_alerts(), ["Odd is steady again", "Odd is down"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_first_moments_after_waking_are_this_computers_trouble() {
    let server = Server::start(blog(120));
    let (mut app, id) = App::showing(&server).await;
    app.set("watchSeconds", json!(5)).await;
    app.move_clock(TimeDelta::hours(8));
    server.answer(silent);
    app.run_for_seconds(28).await;
    assert_eq!((app.states(), app.subject().weather), (vec!["unknown".into()], Weather::Clear));
    server.answer(blog(120));
    app.run_for_seconds(20).await;
    assert_eq!((app.take_alerts(), app.states()), (vec![], vec!["well".into()]));
    let month = app.engine.library().reliability(&id).unwrap().unwrap();
    assert!(month.uptime == 1.0 && month.watched_seconds < 20, "{month:?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn strangers_that_fail_together_are_a_lost_network_and_one_alone_is_down() {
    let (mut app, servers) = App::with_strangers().await;
    servers.iter().for_each(|server| server.answer(silent));
    app.run_for(50).await;
    assert_eq!((app.states(), app.words()), (vec!["unknown".into(); 2], String::new()));
    app.run_for(20).await;
    assert!(app.words().contains("cannot be checked since"), "{}", app.words());
    assert_eq!((app.take_alerts(), app.subject().weather), (vec![], Weather::Clear));

    servers[0].answer(blog(120));
    app.run_for(11).await;
    assert_eq!(
        (app.states(), app.subject().weather),
        (vec!["well".into(), "down".into()], Weather::Mist)
    );
    assert!(app.alerts.lock()[0].body.contains("The server does not answer"));
}

#[tokio::test(flavor = "multi_thread")]
async fn one_silent_site_is_only_unreachable_from_here_unless_the_system_knows_better() {
    for (lacks_internet, state, alerts) in [(true, "unknown", 0), (false, "down", 1)] {
        let server = Server::start(blog(120));
        let (mut app, _) = App::showing(&server).await;
        app.network.lock().lacks_internet = lacks_internet;
        server.answer(silent);
        app.run_for(10).await;
        assert_eq!((app.states(), app.alerts.lock().len()), (vec![state.into()], alerts));
        assert!(
            app.alerts
                .lock()
                .iter()
                .all(|it| it.body.contains("cannot be reached from this computer"))
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_captive_portal_is_no_stranger_at_the_sites_address() {
    let portal =
        Server::start(|_| Response::new(200, "<title>Hotel Wi-Fi</title><form>Room number</form>"))
            .url;
    for is_honest in [false, true] {
        let (mut app, servers) = App::with_strangers().await;
        for server in &servers {
            let portal = portal.clone();
            server.answer(move |_| {
                if is_honest { Response::new(511, "Log in") } else { Response::redirect(&portal) }
            });
        }
        app.run_for(15).await;
        assert_eq!((app.take_alerts(), app.states()), (vec![], vec!["unknown".into(); 2]));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn many_sites_that_go_down_together_share_their_notifications() {
    let (mut app, server) = (App::start(), Server::start(blog(120)));
    for site in 0..30 {
        app.add(format!("{}/{site}", server.url)).await;
        app.run_for_seconds(10).await;
    }
    server.answer(broken);
    app.run_for(2).await;
    let alerts = app.take_alerts();
    let counts = alerts
        .iter()
        .filter_map(|title| title.strip_suffix(" sites are down")?.parse::<u32>().ok());
    assert_eq!((alerts.len(), counts.sum()), (2, 30), "{alerts:?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_muted_finding_colours_nothing_and_an_unwatched_site_is_left_alone() {
    let server = Server::start(blog(120));
    let (mut app, site) = App::showing(&server).await;
    server.answer(|request| blog(120)(request).with("X-Robots-Tag: noindex"));
    app.run_for(6).await;
    assert_eq!(app.take_alerts(), ["Odd: hidden from search engines"]);
    assert!(
        app.subject().snapshot.seo_health <= 0.35
            && app.words().contains("hidden from search engines since")
    );
    app.set("words", json!(false)).await;
    assert_eq!(app.words(), "");

    app.engine
        .act(Action::Mute { site: site.clone(), finding: FindingId::Hidden, muted: true })
        .await
        .unwrap();
    app.run_for(6).await;
    assert!(app.subject().snapshot.seo_health >= 0.7 && app.engine.choices().troubled.is_empty());
    assert_eq!((app.take_alerts(), app.states()), (vec![], vec!["well".into()]));

    app.engine.act(Action::Watch { site, watched: false }).await.unwrap();
    server.take_requests();
    app.run_for(30).await;
    assert!(!server.take_requests().iter().any(is_visit));
    assert_eq!((app.take_alerts(), app.states()), (vec![], vec!["unknown".into()]));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_metered_connection_gets_fewer_visits() {
    let server = Server::start(blog(120));
    let (mut app, _) = App::showing(&server).await;
    for (is_metered, visits) in [(false, 12), (true, 3)] {
        app.network.lock().is_metered = is_metered;
        app.run_for(6).await;
        server.take_requests();
        app.run_for(60).await;
        assert_eq!(server.take_requests().iter().filter(|it| is_visit(it)).count(), visits);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn an_emptied_site_ails_until_its_posts_return_or_the_loss_is_accepted() {
    let server = Server::start(blog(120));
    let (mut app, site) = App::showing(&server).await;
    for (posts, state) in [(70, "well"), (1, "ailing"), (120, "well"), (1, "ailing")] {
        server.answer(blog(posts));
        app.run_for(10).await;
        assert_eq!((app.states(), app.subject().fresh), (vec![state.into()], [0, 0]), "{posts}");
    }
    app.engine
        .act(Action::Mute { site: site.clone(), finding: FindingId::Emptied, muted: true })
        .await
        .unwrap();
    app.run_for(10).await;
    assert_eq!(app.states(), ["well"]);
    let journal = app.engine.library().files().journal(&site).entries().unwrap();
    assert_eq!(
        journal.filter(|it| matches!(it, Entry::Ended { finding: FindingId::Emptied, .. })).count(),
        2
    );
}

#[test]
fn twenty_hanging_sites_of_200_delay_no_other_visit() {
    let (mut state, mut watch) = (crate::state::with_sites(200), crate::watch::Watch::new(NOW));
    let ids: Vec<_> = state.settings().sites.iter().map(|site| site.id.clone()).collect();
    for (tick, id) in (0..).zip(&ids) {
        let now = NOW + TimeDelta::milliseconds(500 * tick);
        let mut site = watch.start(&state, now).unwrap().site;
        assert!(site.site.id == *id && watch.start(&state, now).is_none());
        if tick >= 20 {
            site.record.checkup.visited_at = Some(now);
            state.adopt(id, site.record.clone());
            watch.finish(&site, &state);
        }
    }
}
