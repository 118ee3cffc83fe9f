//! The real settings window, driven as a user drives it.

use std::fs;

use living_tree_tests::{
    Desktop, Response, Server, WebDriver, WordPress, fake_wordpress, wait_for, wait_until,
};
use serde_json::{Value, json};

const ENTER: char = '\u{e007}';
const TAB: char = '\u{e004}';
const DOWN: char = '\u{e015}';

/// Stills leave the processor to the test.
pub fn desktop() -> Desktop {
    let desktop = Desktop::start(1200, 720);
    desktop.set_preferences(json!({ "still": true, "hour": 12 }));
    desktop
}

pub fn open_settings(desktop: &Desktop) -> WebDriver {
    let window = WebDriver::start(desktop, &[]);
    window.turn_to("settings");
    window.wait_for_text("#legend", "Leaves");
    window
}

fn enter_address(window: &WebDriver, address: &str) {
    window.type_into("[name=address]", &format!("{address}{ENTER}"));
}

fn enter_password(window: &WebDriver, user: &str, password: &str) {
    window.type_into("#user", user);
    window.type_into("#password", &format!("{password}{ENTER}"));
}

#[test]
fn two_sites_are_added_signed_in_to_switched_kept_and_removed() {
    let desktop = desktop();
    let (plain, with_plugin) = (WordPress::start(&[]), WordPress::start(&["snapshot-route"]));
    plain.rename("<img src=x onerror=window.hacked=1>");
    let _keyring = desktop.start_keyring();
    desktop.install_script(
        "xdg-open",
        r#"env > ~/browser.env; printf %s "$1" > ~/page.new && mv ~/page.new ~/page"#,
    );
    let window = open_settings(&desktop);

    window.wait_for_text("#welcome", "Grow your own");
    enter_address(&window, &plain.url().replace("http://", ""));
    for place in ["#title", "#sites"] {
        window.wait_for_text(place, "<img src=x onerror=window.hacked=1>");
    }
    assert_eq!(window.run("return document.images.length + (window.hacked ?? 0)", &[]), 0);
    for figure in ["230 posts\nLeaves", "Estimated from recent activity\nWind", "Search health 90%"]
    {
        window.wait_for_text("#legend", figure);
    }
    window.wait_for_text("#account", "Site Health an administrator");

    window.click("Add a site");
    enter_address(&window, &with_plugin.url());
    window.wait_for_text("#title", "Fern & Oak's Café");
    let identity = desktop.settings()["sites"][1]["identity"].clone();
    window.click("Sign in…");
    window.click("Open approval page");
    let page = wait_for("the browser", || fs::read_to_string(desktop.path("page")).ok());
    let inherited = fs::read_to_string(desktop.path("browser.env")).unwrap();
    assert!(
        inherited.contains("DISPLAY")
            && !inherited.contains("JSC_")
            && !inherited.contains("GDK_BACKEND")
    );
    let password = with_plugin.approve(&page);
    enter_password(&window, "reader", "wrong");
    window.wait_for_text("dialog .banner", "refused the password");
    enter_password(&window, "reader", &password);
    window.wait_for_text("#account", "Signed in as reader");
    window.wait_for_text("#legend", "4,200 views");
    assert_eq!(desktop.settings()["sites"][1]["identity"], identity);
    assert_eq!(desktop.keyring_passwords(), std::slice::from_ref(&password));

    window.click("Grow that tree…");
    window.click("Regrow");
    wait_until("OpenStation's tree", || desktop.status()["site"]["form"] == "classic");
    assert_eq!(desktop.status()["snapshot"]["installEpoch"], with_plugin.truth()["install_epoch"]);
    window.click("<img");
    wait_until("the switch", || desktop.status()["site"]["url"] == plain.url());

    desktop.cli(&["quit"]).succeeds();
    drop(window);
    let window = open_settings(&desktop);
    window.wait_for_text("#title", "<img");
    window.click("Fern & Oak");
    window.wait_for_text("#account", "Signed in as reader");
    for spelling in [password.clone(), password.replace(' ', "")] {
        assert_eq!(desktop.files_containing(&spelling), [""; 0]);
    }

    let passwords = || {
        with_plugin.php("echo count(WP_Application_Passwords::get_user_application_passwords(2));")
    };
    assert_eq!(passwords(), "2");
    window.click("Remove…");
    window.click("Remove");
    window.wait_for_text("#title", "<img");
    assert_eq!(passwords(), "1", "ours is revoked");
    assert_eq!(desktop.keyring_passwords(), [""; 0]);
    assert_eq!(desktop.sites().as_array().unwrap().len(), 1);
}

#[test]
fn errors_offer_their_way_out() {
    let (desktop, site) = (desktop(), WordPress::start(&["rest-closed"]));
    let _keyring = desktop.start_keyring();
    let window = open_settings(&desktop);

    enter_address(&window, "my blog");
    window.wait_for_text("#welcome", "not a web address");
    enter_address(&window, &site.url().replace("http:", "https:"));
    window.click("Try http");
    window.click("Sign in…");
    enter_password(&window, "reader", &site.password("reader"));
    window.wait_for_text("#legend", "230 posts");

    window.click("Sign out");
    window.wait_for_text("#problem", "only to people who are signed in");
    window.wait_for_text("#legend", "230 posts");
    assert_eq!(desktop.keyring_passwords(), [""; 0]);
    site.set("rest-closed", false);
    window.click("Refresh");
    window.wait_for_text("#sites", "updated");
    // A password that the user made by hand is theirs to revoke.
    desktop.sign_in(&site.url(), "reader", &site.password("reader")).succeeds();

    let seed = desktop.cli(&["inspect"]).json()["seed"].clone();
    let moved = Server::start(fake_wordpress);
    window.click("Change address…");
    enter_address(&window, &moved.url);
    window.wait_for_text("#legend", "42 posts");
    assert_eq!(desktop.sites()[0]["signIn"], "signedOut");
    assert!(moved.requests().iter().all(|request| !request.has_password));
    assert_eq!(desktop.cli(&["inspect"]).json()["seed"], seed);
}

#[test]
fn a_self_signed_site_is_added_by_choosing_its_certificate() {
    let desktop = desktop();
    let server = desktop.start_secure_site();
    let window = open_settings(&desktop);
    enter_address(&window, &server.url);
    window.wait_for_text("#welcome .banner", "Choose certificate…");

    let choose = "const files = new DataTransfer();
        files.items.add(new File([args[0]], 'site.pem'));
        const input = document.querySelector('[name=certificate]');
        input.files = files.files;
        input.dispatchEvent(new Event('change'));";
    window.run(choose, &[json!(fs::read_to_string(desktop.path("site.pem")).unwrap())]);

    window.wait_for_text("#legend", "42 posts");
    assert_eq!(desktop.cli(&["snapshot", &server.url]).json()["totalPosts"], 42);
}

#[test]
fn two_hundred_sites_with_twenty_hanging_can_be_searched_and_switched() {
    let desktop = desktop();
    let server = Server::start(|request| match request.target.starts_with("/hangs") {
        true => Response::drip(),
        false => fake_wordpress(request),
    });
    let site = |n| {
        let kind = if (1..=20).contains(&n) { "hangs" } else { "client" };
        json!({ "id": format!("id{n}"), "address": format!("{}/{kind}-{n}", server.url) })
    };
    desktop.edit_settings(|settings| settings["sites"] = (0..200).map(site).collect());
    let window = open_settings(&desktop);
    assert_eq!(window.run("return document.querySelectorAll('#sites li').length", &[]), 200);
    let hanging = || server.requests().iter().filter(|it| it.target.starts_with("/hangs")).count();
    wait_until("the background polls to be tied up", || hanging() >= 4);

    window.type_into("#search", "nothing like it");
    window.wait_for_text("#sidebar", "No site matches");
    window.type_into("#search", &format!("CLIENT-177{ENTER}"));
    window.wait_for_text("#title", "Fake/client-177");
    window.wait_for_text("#legend", "42 posts");
    assert_eq!(window.text("#sites strong"), "Fake/client-177");
    let thumbnail = "const canvas = document.querySelector('#sites li:not([hidden]) canvas');
        return canvas.getContext('2d').getImageData(9, 9, 1, 1).data[3] === 255";
    wait_until("its thumbnail", || window.run(thumbnail, &[]) == true);
}

#[test]
fn options_are_stored_without_undoing_other_writers() {
    let (desktop, server) = (desktop(), Server::start(fake_wordpress));
    desktop.write(".config/living-tree/settings.json", "{ oops");
    let window = WebDriver::start(&desktop, &["--mode", "still"]);
    window.turn_to("settings");
    window.wait_for_text("#notices", "It is kept as");
    window.click("Dismiss");
    desktop.set_preferences(json!({ "quality": "high", "mine": 1 }));

    window.click("Scene");
    window.type_into("[name=place]", &format!("Middle-earth{ENTER}"));
    window.wait_for_text("#toast", "not known");
    window.type_into("[name=place]", &format!("Oslo{ENTER}"));
    std::thread::scope(|scope| {
        for n in 0..4 {
            let (desktop, url) = (&desktop, format!("{}/{n}", server.url));
            scope.spawn(move || desktop.cli(&["site", "add", &url]).succeeds());
        }
        window.click("Left");
        window.click("Show the site’s name");
    });
    window.set_control("[name=rotateMinutes]", 60);

    let expected = json!({
        "place": "Oslo", "placement": "left", "caption": true, "rotateMinutes": 60,
        "quality": "high", "mine": 1, "still": false,
    });
    wait_until("the options to be stored", || {
        let stored = &desktop.settings()["preferences"];
        expected.as_object().unwrap().iter().all(|(key, value)| stored[key] == *value)
    });
    wait_until("the four sites", || window.text("#sites strong").lines().count() == 4);

    window.click("General");
    window.click("Show…");
    let report = wait_for("the report", || {
        let report = window.run("return document.querySelector('#report').value", &[]);
        report.as_str().filter(|text| text.contains(r#""count": 4"#)).map(String::from)
    });
    assert!(!report.contains("127.0.0.1") && !report.contains("Fake"), "{report}");
}

#[test]
fn the_tuner_opens_from_the_trunk_in_developer_mode_and_stores_nothing() {
    let desktop = desktop();
    let window = open_settings(&desktop);
    let click_trunk = |times: u32| {
        let script = "const canvas = document.querySelector('#preview');
            const box = canvas.getBoundingClientRect();
            const isOnTrunk = (x, y) => __TAURI__.core.invoke('is_on_trunk', { x, y });
            for (let x = 0.3; x < 0.9; x += 0.005) {
              if (!(await isOnTrunk(x, 0.75) && await isOnTrunk(x - 0.005, 0.75))) continue;
              const at = { clientX: box.x + x * box.width, clientY: box.y + 0.75 * box.height };
              for (let n = 0; n < args[0]; n++) {
                canvas.dispatchEvent(new MouseEvent('click', at));
                await isOnTrunk(x, 0.75);
              }
              return true;
            }";
        wait_until("a trunk to click", || window.run(script, &[json!(times)]) == true);
    };
    click_trunk(20);
    assert_eq!(window.text("#tuner"), "");
    window.click("General");
    window.click("Developer mode");
    window.wait_for_text("#general", "Open tuner");
    click_trunk(20);
    window.wait_for_text("#tuner", "DNA tuner");
    assert_eq!(window.text("#sliders output").lines().count(), 11);

    let (stored, shown) = (desktop.settings(), desktop.status()["snapshot"].clone());
    let green = || desktop.screenshot().green_pixels();
    let by_day = green();
    window.set_control("[aria-label='Time of day']", 0);
    wait_until("night in the preview", || green() < by_day * 3 / 4);
    window.set_control("[aria-label=Posts]", 500);
    window.wait_for_text("#sliders", "10,000");
    assert_eq!((desktop.settings(), &desktop.status()["snapshot"]), (stored, &shown));
    window.click("Done");
    wait_until("day again", || green() > by_day * 9 / 10);
}

#[test]
fn the_keyboard_is_enough_and_every_control_has_a_name() {
    let (desktop, server) = (desktop(), Server::start(fake_wordpress));
    for path in ["b", "a"] {
        desktop.cli(&["site", "add", &format!("{}/{path}", server.url)]).succeeds();
    }
    let window = open_settings(&desktop);
    let tab_to = |selector: &str| {
        wait_until(selector, || {
            window.press(&[TAB]);
            window.run("return document.activeElement.matches(args[0])", &[json!(selector)]) == true
        });
    };
    tab_to("#sites button");
    window.press(&[DOWN, ENTER]);
    window.wait_for_text("#title", "Fake/b");
    tab_to("[role=tab]");
    window.press(&[DOWN]);
    tab_to("[name=caption]");
    window.press(&[' ']);
    wait_until("the caption", || desktop.settings()["preferences"]["caption"] == true);

    let unnamed = "return [...document.querySelectorAll('input, select, textarea, button')]
        .filter((it) => it.type !== 'file' && !it.closest('[hidden].banner') && it.id !== 'confirm')
        .filter((it) => !(it.ariaLabel || it.getAttribute('aria-labelledby')
          || (it.labels[0] ?? (it.tagName === 'BUTTON' ? it : null))?.textContent.trim()))
        .map((it) => it.outerHTML)";
    assert_eq!(window.run(unnamed, &[]), Value::Array(Vec::new()));
}

#[test]
fn it_can_be_quit_from_the_window_where_there_is_no_tray() {
    let desktop = desktop();
    let window = open_settings(&desktop);
    window.click("General");
    window.wait_for_text("#quit", "Quit");
    // The page may be gone before it can answer.
    let _ = window.try_run("document.querySelector('#quit').click()", &[]);
    wait_until("the app to end", || desktop.status()["running"] == false);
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
    window.click("Scene");
    let unlike = "return [...document.querySelectorAll('.pictures')].map((group) =>
        new Set([...group.querySelectorAll('canvas')].map((it) => it.toDataURL())).size)";

    wait_until("a picture for each choice", || window.run(unlike, &[]) == json!([5, 4, 5]));
    for choice in ["Willow", "River", "Winter"] {
        window.click(choice);
    }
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
    window.click("Legend");
    window.wait_for_text("#legend", "Small birds");
}
