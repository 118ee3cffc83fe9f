//! Passwords, with a real WordPress and a real keyring.

use std::sync::Mutex;
use std::sync::mpsc::channel;
use std::thread;

use living_tree_tests::{
    Desktop, Home, Response, Server, WordPress, fake_wordpress, signal, wait_until,
};
use serde_json::json;

#[test]
fn the_plugins_route_gives_the_plugins_snapshot_and_the_password_is_only_in_the_keyring() {
    let (home, site) = (Home::default(), WordPress::start(&["snapshot-route", "strict-auth"]));
    let _keyring = home.start_keyring();
    let password = site.password("reader");
    home.sign_in(&site.url(), "reader@example.invalid", &format!(" {password}\r")).succeeds();

    let snapshot = home.cli(&["snapshot", &site.url()]).json();
    let truth = site.truth();
    for (key, value) in
        truth["snapshot"].as_object().unwrap().iter().filter(|it| it.0 != "branches")
    {
        assert_eq!(snapshot[key], *value, "{key}");
        assert_eq!(snapshot["sources"][key], "measured", "{key}");
    }
    assert_eq!(home.keyring_passwords(), std::slice::from_ref(&password));
    assert_eq!(home.files_containing(&password[..9]), [""; 0]);

    home.cli(&["site", "remove", &site.url()]).succeeds();
    assert_eq!(home.keyring_passwords(), [""; 0]);
    assert_eq!(home.files_containing("Fern"), ["./.local/share/living-tree/removed.json"]);
    assert_eq!(home.files_containing("reader"), [""; 0]);
    home.sign_in(&site.url(), "reader", &password).succeeds();
}

#[test]
fn signing_in_keeps_the_seed_and_may_only_add_age() {
    let (home, site) = (Home::default(), WordPress::start(&[]));
    let _keyring = home.start_keyring();
    home.cli(&["site", "add", &site.url()]).succeeds();
    let before = home.cli(&["snapshot", &site.url()]).json();

    home.sign_in(&site.url(), "admin", &site.password("admin")).succeeds();

    let after = home.cli(&["snapshot", &site.url()]).json();
    assert_eq!(after["installEpoch"], before["installEpoch"]);
    assert!(after["siteAgeDays"].as_u64() > before["siteAgeDays"].as_u64());
    let is_needless = |it: &&serde_json::Value| !it["uri"].as_str().unwrap().contains("users");
    let requests = site.requests();
    let needless = requests.iter().filter(|it| it["auth"] == true).filter(is_needless);
    let is_private = |uri: &str| {
        ["desktop-mode", "status=hold", "wp-site-health"].iter().any(|it| uri.contains(it))
    };
    assert!(needless.into_iter().all(|it| is_private(it["uri"].as_str().unwrap())));
}

#[test]
fn a_closed_api_opens_with_a_password() {
    let (home, site) = (Home::default(), WordPress::start(&["rest-closed", "plain-permalinks"]));
    let _keyring = home.start_keyring();
    home.sign_in(&site.url(), "admin", &site.password("admin")).succeeds();
    let snapshot = home.cli(&["snapshot", &site.url()]).json();
    for key in ["siteUrl", "siteName", "installEpoch", "totalPosts", "totalComments"] {
        assert_eq!(snapshot[key], site.truth()["snapshot"][key], "{key}");
    }
}

#[test]
fn a_sign_in_that_cannot_work_says_why_after_one_try_at_most() {
    let (home, site) = (Home::default(), WordPress::start(&[]));
    let _keyring = home.start_keyring();
    let right = site.password("admin");
    for (condition, password, message, tries) in [
        ("bom", "wrong", "refused the password", 1),
        ("strict-auth", "wrong", "refused the password", 1),
        ("php-notice-early", "wrong", "refused the password", 1),
        ("strip-auth", &right, "drops the Authorization header", 1),
        ("no-app-passwords", &right, "Application Passwords are turned off", 0),
        ("challenge", &right, "firewall", 0),
        ("bom", " ", "Enter both", 0),
    ] {
        site.set(condition, true);
        let before = site.signed_requests();
        home.sign_in(&site.url(), "admin", password).fails_with(message);
        assert_eq!(site.signed_requests() - before, tries, "{condition}");
        site.set(condition, false);
    }
    assert_eq!((home.sites(), home.keyring_passwords().len()), (json!([]), 0));
}

#[test]
fn a_refused_password_is_never_tried_again_unasked() {
    let (home, site) = (Home::default(), WordPress::start(&["snapshot-route", "strict-auth"]));
    let _keyring = home.start_keyring();
    home.sign_in(&site.url(), "reader", &site.password("reader")).succeeds();
    site.php("WP_Application_Passwords::delete_all_application_passwords(2);");
    let before = site.signed_requests();

    for _ in 0..2 {
        assert_eq!(home.cli(&["snapshot", &site.url()]).json()["totalPosts"], 230);
    }
    assert_eq!(site.signed_requests(), before + 1);
    assert_eq!(home.sites()[0]["signIn"], "refused");

    home.sign_in(&site.url(), "admin", &site.password("admin")).succeeds();
    assert_eq!(home.cli(&["snapshot", &site.url()]).json()["traffic"], 4200);
}

#[test]
fn without_a_keyring_the_site_is_added_anonymously() {
    let (home, site) = (Home::default(), WordPress::start(&[]));
    let password = site.password("admin");
    let added = home.sign_in(&site.url(), "admin", &password).succeeds();
    assert!(added.stderr.contains("No system keyring"), "{}", added.stderr);
    assert_eq!(home.sites()[0]["signIn"], "signedOut");
    assert_eq!(home.files_containing(&password[..9]), [""; 0]);
}

#[test]
fn figures_are_estimates_again_once_the_plugin_has_gone() {
    let (home, site) = (Home::default(), WordPress::start(&["snapshot-route"]));
    let _keyring = home.start_keyring();
    home.sign_in(&site.url(), "reader", &site.password("reader")).succeeds();
    site.set("snapshot-route", false);
    let snapshot = home.cli(&["snapshot", &site.url()]).json();
    let origins = ["traffic", "activeUsers"].map(|key| snapshot["sources"][key].clone());
    assert_eq!(
        (json!(origins), &snapshot["traffic"]),
        (json!(["estimated", "estimated"]), &json!(300))
    );
    assert_eq!(snapshot["seoHealth"], 0.9, "our own measurement takes the plugin's place");
}

#[test]
fn a_closed_site_with_passwords_off_does_not_blame_a_right_password() {
    let (home, site) = (Home::default(), WordPress::start(&["rest-closed", "no-app-passwords"]));
    let _keyring = home.start_keyring();
    let refusal = home.sign_in(&site.url(), "admin", &site.password("admin"));
    assert!(!refusal.fails_with("Application Passwords are turned off").stderr.contains("refused"));
}

#[test]
fn a_slow_refusal_of_the_old_password_does_not_mark_the_new_one() {
    let (home, server) = (Home::default(), Server::start(fake_wordpress));
    let _keyring = home.start_keyring();
    home.sign_in(&server.url, "me", "old").succeeds();
    let ((arrive, arrived), (release, released)) = (channel(), channel::<()>());
    let released = Mutex::new(released);
    server.answer(move |request| match request.has_password {
        true => {
            let _ = arrive.send(()).map(|()| released.lock().unwrap().recv());
            Response::rest_error(401, "incorrect_password")
        }
        false => fake_wordpress(request),
    });
    thread::scope(|scope| {
        scope.spawn(|| home.cli(&["snapshot", &server.url]));
        arrived.recv().unwrap();
        server.answer(fake_wordpress);
        home.sign_in(&server.url, "me", "new").succeeds();
        drop(release);
    });
    assert_eq!(home.sites()[0]["signIn"], "signedIn");
}

#[test]
fn on_a_new_computer_the_password_is_missing_and_the_sites_have_their_names() {
    let (old, new, server) = (Home::default(), Home::default(), Server::start(fake_wordpress));
    let _keyrings = [old.start_keyring(), new.start_keyring()];
    old.sign_in(&server.url, "me", "secret").succeeds();
    new.edit_settings(|settings| *settings = old.settings());
    assert_eq!(new.sites()[0]["name"], "Fake");
    new.cli(&["snapshot", &server.url]).succeeds();
    assert_eq!(new.sites()[0]["signIn"], "passwordMissing");
    new.sign_in(&server.url, "me", "secret").succeeds();
    assert_eq!(new.sites()[0]["signIn"], "signedIn");
}

#[test]
fn a_hung_keyring_costs_no_more_with_each_poll() {
    let (desktop, server) = (Desktop::start(160, 90), Server::start(fake_wordpress));
    let keyring = desktop.start_keyring();
    desktop.sign_in(&server.url, "me", "secret").succeeds();
    desktop.set_preferences(json!({ "pollSeconds": 5, "hour": 12 }));
    signal("STOP", keyring.0.id());
    let bus = desktop.watch_bus();
    let _app = desktop.start_app(crate::STILL);
    server.take_requests();
    wait_until("three polls", || {
        server.requests().iter().filter(|it| it.target.contains("/tags")).count() >= 3
    });
    assert_eq!(
        bus.traffic().matches("member=OpenSession").count(),
        1,
        "one call waits, and no other is made"
    );
    signal("CONT", keyring.0.id());
    desktop.wait_for_status("/site/signIn", "signedIn");
}
