//! Many sites, as the window handles them.

use loopback::fake_wordpress;
use scenes::Standing;

use super::*;

/// Sites at any path, of which those under `/down` fail.
fn host() -> Server {
    Server::start(|request| match request.path().starts_with("/down") {
        true => Response::new(500, "There has been a critical error on this website."),
        false if request.route().is_some() => fake_wordpress(request),
        false => Blog::default().answer(request),
    })
}

impl App {
    async fn ask(&self, action: Value) -> Value {
        self.engine.act(serde_json::from_value(action).unwrap()).await.unwrap();
        json!(self.engine.overview())
    }

    async fn with_list(server: &Server, paths: &[&str]) -> (Self, Vec<Value>) {
        let (app, lines) = (Self::start(), paths.iter().map(|it| format!("{}/{it}\n", server.url)));
        let text: String = lines.collect();
        let overview = app.ask(json!({ "kind": "addSeveral", "text": text, "anyway": true })).await;
        (app, column(&overview["sites"], "id"))
    }

    fn wallpaper(&self) -> scenes::Wanted {
        self.engine.hub.state().plan(Some(&monitor().name), *self.clock.lock()).wanted
    }
}

fn column(rows: &Value, key: &str) -> Vec<Value> {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[tokio::test]
async fn a_line_that_failed_is_kept_on_request_with_its_name_and_shows_as_down() {
    let (server, app) = (host(), App::start());
    let text =
        format!("Name,URL,Group\nOak,{0}/a,\nElm,{0}/down,Shops\nAsh,?,\nOak,{0}/A/,", server.url);
    let overview = app.ask(json!({ "kind": "addSeveral", "text": text, "anyway": false })).await;
    let lines = &overview["adding"]["lines"];
    assert_eq!(column(lines, "outcome"), ["added", "failed", "notAnAddress", "duplicate"]);
    assert_eq!(column(lines, "canAddAnyway"), [false, true, false, false]);
    assert_eq!(overview["adding"]["isRunning"], false);

    let overview = app.ask(json!({ "kind": "addAnyway", "lines": [3] })).await;
    assert_eq!(overview["adding"]["lines"][1]["outcome"], "addedAnyway");
    assert_eq!(column(&overview["sites"], "name"), ["Oak", "Elm"]);
    assert_eq!(column(&overview["sites"], "state"), ["well", "down"]);
    assert_eq!(
        (&overview["sites"][1]["group"], &overview["checking"]),
        (&json!("Shops"), &json!(null))
    );
}

#[tokio::test]
async fn looking_at_a_site_changes_the_preview_and_not_the_wallpaper() {
    let server = host();
    let (app, ids) = App::with_list(&server, &["a", "b"]).await;
    let before = app.wallpaper();
    app.ask(json!({ "kind": "spotlight", "feature": "ivy" })).await;
    let overview = app.ask(json!({ "kind": "look", "site": ids[1] })).await;
    assert_eq!(
        [&overview["shown"]["site"]["id"], &overview["looked"]["site"]["id"]],
        [&ids[0], &ids[1]]
    );
    assert_eq!(app.wallpaper(), before);
    let preview = app.engine.hub.state().plan(None, NOW).wanted;
    assert!(!preview.subject.is_same_tree(&before.subject) && preview.options.spotlight.is_some());
}

#[tokio::test]
async fn namesakes_are_told_apart_in_the_window_the_tray_and_the_grove_until_one_is_renamed() {
    let server = host();
    let (app, ids) = App::with_list(&server, &["live", "staging", "down"]).await;
    app.ask(json!({ "kind": "setPreference", "path": "scene", "value": "grove" })).await;
    let names = |overview: Value| {
        let tray: Vec<_> = app.engine.choices().sites.into_iter().map(|it| it.1).collect();
        let grove: Vec<_> =
            app.wallpaper().subject.grove.iter().map(|it| it.name.clone()).collect();
        assert_eq!((json!(column(&overview["sites"], "name")), &grove), (json!(tray), &tray));
        tray[..2].to_vec()
    };
    app.ask(json!({ "kind": "rename", "site": ids[0], "name": "Acme" })).await;
    let twins =
        names(app.ask(json!({ "kind": "rename", "site": ids[1], "name": " ACME\n" })).await);
    let host = server.url.trim_start_matches("http://");
    assert_eq!(twins, [format!("Acme ({host}/live)"), format!("ACME ({host}/staging)")]);
    let overview = app.ask(json!({ "kind": "rename", "site": ids[1], "name": null })).await;
    assert_eq!(names(overview), ["Acme", "Fake/staging"]);

    let grove = app.wallpaper().subject;
    let states: Vec<_> = grove.grove.iter().map(|it| it.state).collect();
    assert_eq!(states, [Standing::Well, Standing::Well, Standing::Down]);
    assert!(grove.remark.unwrap().text.contains("/down has been down since"));
}

#[tokio::test]
async fn checking_all_finds_an_outage_at_once_and_the_history_has_it() {
    let server = host();
    let (mut app, ids) = App::with_list(&server, &["a", "b"]).await;
    app.run_for(12).await;
    server.answer(|request| match request.path().starts_with("/b") {
        true => Response::new(500, ""),
        false => Blog::default().answer(request),
    });
    let overview = app.ask(json!({ "kind": "checkNow", "sites": null })).await;
    assert_eq!(column(&overview["sites"], "state"), ["well", "down"]);
    app.run_for(12).await;

    let id = serde_json::from_value(ids[1].clone()).unwrap();
    let history = app.engine.library().history(&id).unwrap();
    let (today, earlier) = history.days.split_last().unwrap();
    assert!((0.2..0.8).contains(&today.uptime.unwrap()) && today.posts == Some(42), "{today:?}");
    assert!(earlier.iter().all(|it| it.uptime.is_none() && it.posts.is_none()), "none is a zero");
    assert_eq!(today.views, None, "an estimate is not charted");
    assert_eq!(json!(history.troubles)[0]["finding"], "serverError");
    assert_eq!(history.troubles[0].to, None);
}

#[tokio::test]
async fn a_grove_has_every_site_polled_in_minutes_and_a_single_tree_does_not() {
    let server = host();
    let (mut app, _) = App::with_list(&server, &["a", "b"]).await;
    for (scene, is_polled) in [("tree", false), ("grove", true)] {
        app.ask(json!({ "kind": "setPreference", "path": "scene", "value": scene })).await;
        server.take_requests();
        app.run_for(10).await;
        let is_poll = |it: &Request| it.path().starts_with("/b") && it.route().is_some();
        assert_eq!(server.requests().iter().any(is_poll), is_polled, "{scene}");
    }
}
