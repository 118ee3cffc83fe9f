//! Adding sites: one, or a list.

use std::fs;

use living_tree_tests::{Response, Server, WordPress, fake_wordpress, wait_for, wait_until};
use serde_json::json;

use super::{ENTER, desktop, enter_address, enter_password, open_settings, wait_for_rows};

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
    window.wait_for_text("#title", "<img src=x onerror=window.hacked=1>");
    for figure in ["230 posts\nLeaves", "Visits (a guess)\nWind", "Search health 90%"] {
        window.wait_for_text("#legend", figure);
    }
    window.click("Details");
    window.wait_for_text("#account", "Site Health an administrator");

    window.click("Add sites");
    enter_address(&window, &with_plugin.url());
    window.wait_for_text("#title", "Fern & Oak's Café");
    let identity = desktop.settings()["sites"][1]["identity"].clone();
    window.click("Details");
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

    window.click("Tree");
    window.click("Grow that tree…");
    window.click("Regrow");
    wait_until("OpenStation's tree", || desktop.status()["site"]["form"] == "classic");
    assert_eq!(desktop.status()["snapshot"]["installEpoch"], with_plugin.truth()["install_epoch"]);
    window.click("Overview");
    window.wait_for_text("#sites", "<img src=x onerror=window.hacked=1>");
    window.click("<img");
    window.click("Put on wallpaper");
    assert_eq!(window.run("return document.images.length + (window.hacked ?? 0)", &[]), 0);
    wait_until("the switch", || desktop.status()["site"]["url"] == plain.url());

    desktop.cli(&["quit"]).succeeds();
    drop(window);
    let window = open_settings(&desktop);
    window.click("Fern & Oak");
    window.click("Details");
    window.wait_for_text("#account", "Signed in as reader");
    for spelling in [password.clone(), password.replace(' ', "")] {
        assert_eq!(desktop.files_containing(&spelling), [""; 0]);
    }

    let passwords = || {
        with_plugin.php("echo count(WP_Application_Passwords::get_user_application_passwords(2));")
    };
    assert_eq!(passwords(), "2");
    window.click("Remove");
    window.wait_for_text("#confirm-text", "saved password");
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
    assert_eq!(window.run("return document.activeElement.value", &[]), "my blog");
    enter_address(&window, &site.url().replace("http:", "https:"));
    window.click("Try http");
    window.click("Sign in…");
    enter_password(&window, "reader", &site.password("reader"));
    window.wait_for_text("#legend", "230 posts");

    window.click("Details");
    window.click("Sign out");
    window.click("Check-up");
    window.wait_for_text("#problem", "only to people who are signed in");
    window.wait_for_text("#legend", "230 posts");
    assert_eq!(desktop.keyring_passwords(), [""; 0]);
    site.set("rest-closed", false);
    window.click("Check now");
    window.wait_for_text("#subtitle", "updated");
    // A password that the user made by hand is theirs to revoke.
    desktop.sign_in(&site.url(), "reader", &site.password("reader")).succeeds();

    let seed = desktop.cli(&["inspect"]).json()["seed"].clone();
    let moved = Server::start(fake_wordpress);
    window.click("Details");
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
fn a_pasted_table_is_added_with_its_broken_sites_which_then_come_first_with_advice() {
    let desktop = desktop();
    desktop.set_preferences(json!({ "still": true, "hour": 12, "watchSeconds": 5 }));
    let server = Server::start(|request| match request.target.starts_with("/broken") {
        true => Response::new(500, "Oops"),
        false => fake_wordpress(request),
    });
    let window = open_settings(&desktop);
    let rows =
        [("Ash", "a"), ("Yew", "broken-1"), ("Elm", "b"), ("Zelkova", "broken-2"), ("Again", "a")]
            .map(|(name, path)| format!("{name}\t{}/{path}\n", server.url));
    window.click_on("#welcome [name=address]");
    window.paste(&format!("Name\tURL\n{}Typo\tnot an address", rows.concat()));
    window.press(&[ENTER]);

    window.wait_for_text("#adding-heading", "Added 2 sites");
    for section in ["Could not be read (2)", "Not an address (1)", "In your list already (1)"] {
        window.wait_for_text("#adding-lines", section);
    }
    window.click("Add all 2 anyway");
    window.wait_for_text("#adding-heading", "Added 4 sites");
    window.click("Done");
    window.wait_for_text("#summary", "2 of 4 sites need attention");
    wait_until("both outages", || window.text("#sites").matches("Server error since").count() == 2);
    window.click("Wallpaper");
    window.click("Overview");
    wait_for_rows(&window, &["Yew", "Zelkova", "Ash", "Elm"]);
    let advice = window.text("#rows > :first-child .how small");
    assert!(advice.contains("host"), "{advice}");
    window.click("Yew");
    window.wait_for_text("#verdict", "The site is down");
    window.wait_for_text("#findings", &advice);
}

#[test]
fn one_site_that_is_down_can_be_kept_and_one_site_has_no_list() {
    let (desktop, server) = (desktop(), Server::start(|_| Response::new(500, "Oops")));
    let window = open_settings(&desktop);
    enter_address(&window, &server.url);
    window.click("Add anyway");
    window.wait_for_text("#adding-heading", "Added 1 site");
    window.click("Done");
    window.wait_for_text("#subtitle", &server.url.replace("http://", ""));
    assert!(!window.text("nav").contains("Overview"));
}
