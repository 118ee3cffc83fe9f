//! A site's page.

use living_tree_tests::{Blog, Server, fake_wordpress, wait_until};
use serde_json::json;

use super::{add_sites, desktop, looked_at, open_settings};

#[test]
fn looking_leaves_the_wallpaper_alone_and_the_wallpaper_leaves_the_page_alone() {
    let (desktop, server) = (desktop(), Server::start(fake_wordpress));
    add_sites(&desktop, &server, &["a", "b", "c"]);
    let window = open_settings(&desktop);
    let on_wallpaper = || desktop.status()["site"]["name"].clone();

    window.click("Fake/b");
    wait_until("its tree in the preview", || looked_at(&window)["site"]["name"] == "Fake/b");
    assert_eq!(on_wallpaper(), "Fake/a");
    window.click("Put on wallpaper");
    window.wait_for_text("#select", "On your wallpaper");
    assert_eq!(on_wallpaper(), "Fake/b");

    desktop.cli(&["site", "use", &format!("{}/c", server.url)]).succeeds();
    window.wait_for_text("#select", "Put on wallpaper");
    assert_eq!(window.text("#title"), "Fake/b");
    assert_eq!(looked_at(&window)["site"]["name"], "Fake/b");
    window.click("Wallpaper");
    wait_until("the wallpaper in the preview", || looked_at(&window)["site"]["name"] == "Fake/c");
}

#[test]
fn pointing_at_the_legend_lights_the_picture() {
    let (desktop, server) = (desktop(), Server::start(fake_wordpress));
    add_sites(&desktop, &server, &["a"]);
    let window = open_settings(&desktop);
    window.wait_for_text("#legend", "42 posts");
    let corner =
        "const { right, top } = document.querySelector('#preview').getBoundingClientRect();
        return [screenX + right - 40, screenY + top + 50].map(Math.round)";
    let [x, y]: [usize; 2] = serde_json::from_value(window.run(corner, &[])).unwrap();
    let sky_blue = || desktop.screenshot().0[3 * (1200 * y + x) + 2];
    wait_until("the sky", || sky_blue() > 170);
    window.point_at("#legend li");
    window.wait_for_text("#picture-note", "grows older");
    wait_until("all but the trunk to dim", || sky_blue() < 110);
    window.point_at("#title");
    wait_until("the light to return", || sky_blue() > 170);
}

#[test]
fn history_is_drawn_from_the_journal_with_gaps_for_days_not_watched() {
    let (desktop, server) = (desktop(), Server::start(fake_wordpress));
    add_sites(&desktop, &server, &["a", "b"]);
    let id = desktop.settings()["activeSite"].as_str().unwrap().to_owned();
    let day = |ago, down| {
        let day = chrono::Utc::now().date_naive() - chrono::Days::new(ago);
        let line = json!({
            "is": "day", "day": day, "upSeconds": 9000, "downSeconds": down, "visits": 30, "waitedMs": 6000,
        });
        format!("{line}\n")
    };
    let journal = [day(60, 1000), day(9, 1000), day(8, 0), day(3, 0)].concat();
    desktop.write(&format!(".local/share/living-tree/journal/{id}.jsonl"), journal);
    let window = open_settings(&desktop);
    let outages = |chart: &str| {
        let script = "return document.querySelector(`${args[0]} .outage`).getAttribute('d')";
        window.run(script, &[json!(chart)]).as_str().unwrap().matches('M').count()
    };

    window.wait_for_text("#rows > :first-child .month", "Up 96.");
    assert_eq!(outages("#rows > :first-child"), 1);
    window.click("Fake/a");
    window.wait_for_text("#charts", "Outages on 2 of");
    assert_eq!(outages("#charts"), 2);
    assert!(!window.text("#charts").contains("Views"), "a guess is not charted");
}

#[test]
fn under_an_hour_of_watching_gives_no_uptime() {
    let (desktop, server) = (desktop(), Server::start(fake_wordpress));
    add_sites(&desktop, &server, &["a", "b"]);
    let day = chrono::Utc::now().date_naive() - chrono::Days::new(2);
    for site in desktop.sites().as_array().unwrap() {
        let (id, up) =
            (site["id"].as_str().unwrap(), if site["name"] == "Fake/a" { 3000 } else { 3600 });
        let line = json!({
            "is": "day", "day": day, "upSeconds": up, "downSeconds": 0, "visits": 10, "waitedMs": 2000,
        });
        desktop.write(&format!(".local/share/living-tree/journal/{id}.jsonl"), format!("{line}\n"));
    }
    let window = open_settings(&desktop);
    window.wait_for_text("#rows > :nth-child(2) .month", "Up 100");
    window.wait_for_text("#rows > :first-child .month", "No history yet");
}

#[test]
fn the_preview_follows_the_slider_through_the_sites_life() {
    let (desktop, blog) = (desktop(), Blog::default());
    let server = Server::start(move |request| blog.answer(request));
    desktop.cli(&["site", "add", &server.url]).succeeds();
    let window = open_settings(&desktop);
    window.click("Life story");
    window.wait_for_text("#then-and-now", "A year ago");

    window.set_control("#life-slider", 100);
    window.wait_for_text("#life-day", "11 April 2019");
    for figure in ["7 posts", "Visits: not known then"] {
        window.wait_for_text("#legend", figure);
    }
    assert_eq!(desktop.status()["snapshot"]["totalPosts"], 120);
    window.click("Play its life");
    wait_until("it to grow", || looked_at(&window)["snapshot"]["totalPosts"].as_u64() > Some(9));
    window.click("Check-up");
    window.wait_for_text("#legend", "120 posts");
}

#[test]
fn tree_land_and_season_are_chosen_from_pictures_and_towns_are_suggested() {
    let (desktop, server) = (desktop(), Server::start(fake_wordpress));
    desktop.cli(&["site", "add", &server.url]).succeeds();
    let seed = desktop.cli(&["inspect"]).json()["seed"].as_u64().unwrap() as u32;
    assert_eq!(desktop.settings()["sites"][0]["land"], json!(scenes::Land::of_seed(seed)));
    desktop.edit_settings(|it| drop(it["sites"][0].as_object_mut().unwrap().remove("land")));
    assert_eq!(desktop.sites()[0]["land"], "valley");

    let window = open_settings(&desktop);
    window.click("Tree");
    let unlike = "return [...document.querySelectorAll(args[0])].map((group) =>
        new Set([...group.querySelectorAll('canvas')].map((it) => it.toDataURL())).size)";

    let pictures = |groups: &str| window.run(unlike, &[json!(groups)]);
    wait_until("a picture for each choice", || pictures("#form, #land") == json!([5, 4]));
    for choice in ["Willow", "River", "Wallpaper"] {
        window.click(choice);
    }
    wait_until("each scene and season", || pictures("#gallery, #season") == json!([6, 5]));
    window.click("Winter");
    wait_until("the choices to be stored", || {
        let stored = desktop.settings();
        json!([
            stored["sites"][0]["form"],
            stored["sites"][0]["land"],
            stored["preferences"]["season"]
        ]) == json!(["willow", "river", "winter"])
    });

    window.type_into("[name=place]", "portl");
    wait_until("both Portlands", || {
        let towns = window
            .run("return [...document.querySelector('#places').options].map((it) => it.value)", &[])
            .to_string();
        towns.contains("Portland, Oregon") && towns.contains("Portland, Maine")
    });
    window.click("My site");
    window.wait_for_text("#legend", "Small birds");
}
