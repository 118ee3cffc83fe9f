//! The list of sites.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use living_tree_tests::{Response, Server, fake_wordpress, wait_until};
use serde_json::json;

use super::{ENTER, add_sites, desktop, looked_at, open_settings, wait_for_rows};

#[test]
fn sites_are_renamed_grouped_removed_and_brought_back() {
    let (desktop, server) = (desktop(), Server::start(fake_wordpress));
    add_sites(&desktop, &server, &["a", "b", "c", "d"]);
    let window = open_settings(&desktop);
    window.wait_for_text("#summary", "All 4 sites are well");

    window.click_on("#rows > :nth-child(2) .more");
    window.click("Rename…");
    window.type_into("#name", &format!("Zinc{ENTER}"));
    wait_for_rows(&window, &["Fake/a", "Zinc", "Fake/c", "Fake/d"]);

    window.click_on("#rows > :nth-child(2) .tick");
    window.click_on("#rows > :nth-child(3) .tick");
    window.click("Group…");
    window.type_into("#name", &format!("Clients{ENTER}"));
    window.wait_for_text("#sites", "Clients");
    window.set_control("#filter", "group Clients");
    wait_for_rows(&window, &["Fake/c", "Zinc"]);
    window.set_control("#filter", "");

    let before = desktop.settings()["sites"].clone();
    window.click("Remove");
    wait_for_rows(&window, &["Fake/a", "Fake/d"]);
    assert_eq!(desktop.sites().as_array().unwrap().len(), 2);
    window.click("Undo");
    wait_for_rows(&window, &["Fake/a", "Fake/c", "Fake/d", "Zinc"]);
    let after = desktop.settings()["sites"].clone();
    assert!(before.as_array().unwrap().iter().all(|it| after.as_array().unwrap().contains(it)));
}

#[test]
fn an_outage_is_counted_at_once_but_moves_no_row_until_asked() {
    let desktop = desktop();
    desktop.set_preferences(json!({ "still": true, "hour": 12, "watchSeconds": 5 }));
    let is_broken = Arc::new(AtomicBool::new(false));
    let switch = Arc::clone(&is_broken);
    let server = Server::start(move |request| {
        match switch.load(Ordering::Relaxed) && request.target.starts_with("/c") {
            true => Response::new(500, "Oops"),
            false => fake_wordpress(request),
        }
    });
    add_sites(&desktop, &server, &["a", "b", "c"]);
    let window = open_settings(&desktop);
    window.wait_for_text("#summary", "All 3 sites are well");
    window.point_at("#rows > :first-child");
    let top =
        || window.run("return document.querySelector('#rows').getBoundingClientRect().y", &[]);
    let before = top();

    is_broken.store(true, Ordering::Relaxed);
    window.wait_for_text("#sites", "Server error since");
    window.wait_for_text("#summary", "1 of 3 sites needs attention");
    wait_for_rows(&window, &["Fake/a", "Fake/b", "Fake/c"]);
    assert_eq!(top(), before);
    window.click("Show worst first");
    wait_for_rows(&window, &["Fake/c", "Fake/a", "Fake/b"]);

    is_broken.store(false, Ordering::Relaxed);
    window.click("Check all now");
    window.wait_for_text("#summary", "All 3 sites are well");
    window.click("Fake/c");
    window.wait_for_text("#past-troubles", "Server error");
}

#[test]
fn a_thousand_sites_with_twenty_hanging_can_be_scrolled_and_searched() {
    let desktop = desktop();
    let server = Server::start(|request| match request.target.starts_with("/hangs") {
        true => Response::drip(),
        false => fake_wordpress(request),
    });
    let site = |n| {
        let kind = if (1..=20).contains(&n) { "hangs" } else { "client" };
        json!({ "id": format!("id{n}"), "address": format!("{}/{kind}-{n}", server.url) })
    };
    desktop.edit_settings(|settings| settings["sites"] = (0..1000).map(site).collect());
    let window = open_settings(&desktop);
    window.wait_for_text("#summary", "1,000 sites");
    let hanging = || server.requests().iter().filter(|it| it.target.starts_with("/hangs")).count();
    wait_until("the background polls to be tied up", || hanging() >= 4);

    window.run("document.querySelector('#sites').scrollTop = 1e6", &[]);
    window.wait_for_text("[aria-posinset='1000']", "127.0.0.1");
    assert!(window.text("#sites strong").lines().count() < 30, "only those in view are drawn");

    window.type_into("#search", "nothing like it");
    window.wait_for_text("#overview", "No site matches");
    window.type_into("#search", "CLIENT-977");
    wait_until("one row", || window.text("#sites strong").lines().count() == 1);
    let thumbnail = "const canvas = document.querySelector('#sites canvas');
        return canvas.getContext('2d').getImageData(9, 9, 1, 1).data[3] === 255";
    wait_until("its thumbnail", || window.run(thumbnail, &[]) == true);
    window.press(&[ENTER]);
    window.wait_for_text("#title", "client-977");
    window.click("Check now");
    window.wait_for_text("#legend", "42 posts");
    assert_eq!(looked_at(&window)["site"]["id"], "id977");
}
