//! A real WordPress, broken in every way, as the wallpaper, a real notification daemon and `check` tell it.

use std::fs;

use living_tree_tests::{
    Desktop, Home, Process, Response, Server, WebDriver, WordPress, fake_wordpress, program, run,
    wait_for, wait_until,
};
use serde_json::{Value, json};

use crate::STILL;

/// dunst, set to show markup as most daemons do.
struct Notifications<'a> {
    _daemon: Process,
    desktop: &'a Desktop,
}

impl<'a> Notifications<'a> {
    fn start(desktop: &'a Desktop) -> Self {
        let rules = "[global]\nmarkup = full\nignore_newline = no\n[all]\nsummary = *\nskip_display = true\n";
        let _daemon = desktop.launch("dunst", &["-config", &desktop.write("dunstrc", rules)]);
        wait_until("dunst", || desktop.bus_names().contains("org.freedesktop.Notifications"));
        Self { _daemon, desktop }
    }

    /// The summary and the body of the latest, as the daemon holds them.
    fn latest(&self) -> String {
        let list = "org.dunstproject.cmd0.NotificationListHistory";
        let history = self.desktop.bus_call(
            "org.freedesktop.Notifications",
            "/org/freedesktop/Notifications",
            list,
            &[],
        );
        history.succeeds().stdout.split("}, {").next().unwrap().replace("\\'", "'")
    }

    #[track_caller]
    fn wait_for(&self, summary: &str) -> String {
        wait_for(summary, || Some(self.latest()).filter(|it| it.contains(summary)))
    }
}

/// The exit status, and the one site's report.
fn check(home: &Home, args: &[&str]) -> (bool, Value) {
    let outcome = home.cli(&[&["check", "--json"], args].concat());
    (outcome.code == Some(0), serde_json::from_str::<Value>(&outcome.stdout).unwrap()[0].take())
}

fn ids(report: &Value) -> Vec<&str> {
    report["findings"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap()).collect()
}

#[test]
fn each_way_of_breaking_a_site_is_told_three_ways_and_so_is_its_mending() {
    let (desktop, site) = (Desktop::start(640, 360), WordPress::start(&[]));
    desktop.set_preferences(json!({ "hour": 12, "watchSeconds": 5 }));
    site.rename("<b>Fern</b> & Oak");
    desktop.cli(&["site", "add", &site.url()]).succeeds();
    let notifications = Notifications::start(&desktop);
    let site = &site;
    let switch = |name| move |on| site.set(name, on);
    let discourage =
        |on: bool| drop(site.php(&format!("update_option('blog_public', {});", u8::from(!on))));
    let cases: [(&dyn Fn(bool), _, _, _, _); 6] = [
        (&switch("fatal-theme"), "serverError", "is down", "critical error", "is back"),
        (
            &|on| if on { site.stop_database() } else { site.resume() },
            "serverError",
            "is down",
            "database",
            "is back",
        ),
        (
            &|on| if on { site.stop() } else { site.resume() },
            "unreachable",
            "is down",
            "from this computer",
            "is back",
        ),
        (
            &discourage,
            "hidden",
            "hidden from search engines",
            "Discourage",
            "open to search engines again",
        ),
        (&switch("slow-plugin"), "slow", ": slow", "seconds to start", "quick again"),
        (
            &switch("maintenance"),
            "maintenance",
            "down for maintenance",
            ".maintenance",
            "back from maintenance",
        ),
    ];
    for (set_broken, id, summary, body, mended) in cases {
        // In one run, the second outage would count as flapping.
        let app = desktop.start_app(STILL);
        let well = desktop.render("640x360");
        wait_until("a well tree", || desktop.screenshot().difference(&well) < 0.2);

        set_broken(true);
        let told = notifications.wait_for(summary);
        assert!(told.contains("Oak") && told.contains(body), "{told}");
        wait_until("the wallpaper to change", || desktop.screenshot().difference(&well) > 1.0);
        if summary == "is down" {
            assert!(desktop.screenshot().difference(&well) > 20.0, "{id} is bad weather");
        }
        let (is_well, report) = check(&desktop, &[]);
        assert_eq!((is_well, ids(&report)[0]), (false, id));
        assert_eq!(
            desktop.sites()[0]["state"],
            if summary == "is down" { "down" } else { "ailing" }
        );

        set_broken(false);
        // The app heeds the site's `Retry-After`, and `check` does not.
        if id != "maintenance" {
            notifications.wait_for(mended);
        }
        let (is_well, report) = check(&desktop, &[]);
        assert_eq!((is_well, &report["state"]), (true, &json!("well")), "{report}");
        notifications.wait_for(mended);
        wait_until("a well tree again", || desktop.screenshot().difference(&well) < 0.2);
        app.quit();
    }
}

#[test]
fn a_sites_text_stays_text_in_a_notification_and_the_tray_names_the_trouble() {
    let (desktop, server) = (Desktop::start(320, 200), Server::start(fake_wordpress));
    desktop.set_preferences(json!({ "watchSeconds": 5 }));
    for path in ["one", "two"] {
        desktop.cli(&["site", "add", &format!("{}/{path}", server.url)]).succeeds();
    }
    server.answer(|request| match request.route().as_deref() {
        Some("") => Response::json(&json!({ "name": "&lt;a href=x&gt;Fern & Oak", "home": format!("{}{}", request.origin, &request.target[..4]) })),
        _ => fake_wordpress(request),
    });
    desktop.cli(&["check", "--all"]).succeeds();
    let notifications = Notifications::start(&desktop);
    let _app = desktop.start_app(STILL);
    let tray = wait_for("the tray icon", || {
        desktop
            .bus_names()
            .split('\'')
            .find(|it| it.contains("StatusNotifierItem"))
            .map(String::from)
    });
    let property = |name| {
        desktop
            .bus_call(
                &tray,
                "/StatusNotifierItem",
                "org.freedesktop.DBus.Properties.Get",
                &["org.kde.StatusNotifierItem", name],
            )
            .succeeds()
            .stdout
    };
    let plain_icon = property("IconPixmap");

    server.answer(|_| Response::new(500, ""));
    let told = notifications.wait_for("2 sites are down");
    let host = server.url.trim_start_matches("http://");
    let line = format!("&lt;a href=x&gt;Fern &amp; Oak ({host}/one): The home page");
    assert!(told.contains(&line), "{told}");
    let menu = desktop
        .bus_call(&tray, "/MenuBar", "com.canonical.dbusmenu.GetLayout", &["0", "-1", "['label']"])
        .stdout;
    assert_eq!(menu.matches("): server error").count(), 2, "{menu}");
    assert!(menu.contains(&format!("<a href=x>Fern & Oak ({host}")), "{menu}");
    assert!(property("ToolTip").contains("2 down") && property("IconPixmap") != plain_icon);
}

#[test]
fn check_needs_no_app_and_no_list_and_stores_only_for_listed_sites() {
    let (home, site) = (Home::default(), WordPress::start(&[]));
    home.cli(&["check"]).fails_with("no site to check");
    let (is_well, report) = check(&home, &[&site.url()]);
    assert_eq!(
        (is_well, &report["name"], ids(&report)),
        (true, &json!("Fern & Oak's Café"), vec!["noDescription"])
    );
    assert!(report["responseMs"].is_u64() && report["certificateExpires"].is_null());
    assert!(!home.path(".local/share/living-tree/journal").exists());

    home.cli(&["site", "add", &site.url()]).succeeds();
    site.set("php-notice", true);
    let (is_well, first) = check(&home, &[]);
    assert_eq!((is_well, &first["state"], ids(&first)[0]), (false, &json!("ailing"), "phpErrors"));
    assert_eq!(
        check(&home, &["--all"]).1["findings"],
        first["findings"],
        "since when does not move"
    );
    assert_eq!(home.sites()[0]["findings"], first["findings"]);
    home.cli(&["site", "mute", &site.url(), "phpErrors"]).succeeds();
    assert!(check(&home, &[]).0);
    home.cli(&["site", "unmute", &site.url(), "phpErrors"]).succeeds();
    site.set("challenge", true);
    let (is_well, report) = check(&home, &[]);
    assert_eq!(
        (is_well, &report["state"], ids(&report)),
        (false, &json!("unknown"), vec!["blocked"])
    );

    home.cli(&["site", "remove", &site.url()]).succeeds();
    assert_eq!(fs::read_dir(home.path(".local/share/living-tree/journal")).unwrap().count(), 0);
}

#[test]
fn an_administrator_is_told_of_waiting_comments_and_site_health() {
    let (home, site) = (Home::default(), WordPress::start(&[]));
    let _keyring = home.start_keyring();
    site.php("wp_insert_comment(['comment_post_ID' => 1, 'comment_content' => 'Hello', 'comment_approved' => 0]);");
    let waiting = site.php("echo wp_count_comments()->moderated;");
    home.sign_in(&site.url(), "reader", &site.password("reader")).succeeds();
    assert_eq!(ids(&check(&home, &[]).1), ["noDescription"]);
    home.sign_in(&site.url(), "admin", &site.password("admin")).succeeds();
    // This WordPress may not call out, and so fails the test of that.
    let (is_well, report) = check(&home, &[]);
    assert_eq!((is_well, ids(&report)), (true, vec!["moderation", "siteHealth", "noDescription"]));
    assert!(
        report["findings"][0]["message"]
            .as_str()
            .unwrap()
            .starts_with(&format!("{waiting} comment"))
    );
    assert!(home.cli(&["snapshot", &site.url()]).json()["performance"].as_f64() < Some(0.8));
}

#[test]
fn a_certificate_is_checked_for_trust_and_its_end_is_told() {
    let home = Home::default();
    let server = home.start_secure_site();
    assert_eq!(ids(&check(&home, &[&server.url]).1), ["certificateInvalid"]);
    home.cli(&["site", "add", &server.url, "--certificate", "site.pem"]).succeeds();
    let (is_well, report) = check(&home, &[]);
    let end: chrono::DateTime<chrono::Utc> =
        report["certificateExpires"].as_str().unwrap().parse().unwrap();
    assert_eq!((is_well, (end - chrono::Utc::now()).num_days()), (true, 29));
}

struct NetworkManager(u32);

#[zbus::interface(name = "org.freedesktop.NetworkManager")]
impl NetworkManager {
    #[zbus(property)]
    fn connectivity(&self) -> u32 {
        self.0
    }
}

#[test]
fn network_manager_is_asked_whether_this_computer_is_online() {
    let (home, server) = (Home::default(), Server::start(|_| Response::HangUp));
    let address = format!("unix:path={}", home.path("run/bus").display());
    for (connectivity, state) in [(2, "unknown"), (4, "down")] {
        let bus = zbus::blocking::connection::Builder::address(address.as_str()).unwrap();
        let bus =
            bus.serve_at("/org/freedesktop/NetworkManager", NetworkManager(connectivity)).unwrap();
        let bus = bus.name("org.freedesktop.NetworkManager").unwrap().build().unwrap();
        let mut command = home.command(program("living-tree"));
        let outcome = run(
            command.env("DBUS_SYSTEM_BUS_ADDRESS", &address).args(["check", "--json", &server.url]),
            "",
        );
        assert_eq!(serde_json::from_str::<Value>(&outcome.stdout).unwrap()[0]["state"], state);
        bus.release_name("org.freedesktop.NetworkManager").unwrap();
    }
}

#[test]
fn the_window_shows_findings_first_and_signs_in_with_one_approval() {
    let (desktop, site) = (Desktop::start(1200, 720), WordPress::start(&[]));
    desktop.set_preferences(json!({ "still": true, "hour": 12 }));
    let _keyring = desktop.start_keyring();
    desktop.install_script("xdg-open", r#"printf %s "$1" > ~/page.new && mv ~/page.new ~/page"#);
    let opened = || {
        let page = wait_for("the browser", || fs::read_to_string(desktop.path("page")).ok());
        fs::remove_file(desktop.path("page")).map(|()| page).unwrap()
    };
    site.php("update_option('blog_public', 0);");
    desktop.cli(&["site", "add", &site.url()]).succeeds();
    let window = WebDriver::start(&desktop, &[]);
    window.turn_to("settings");
    window.wait_for_text("#findings", "keep away. Since ");
    window.wait_for_text("#subtitle", "hidden from search engines");
    window.click("Open in WordPress");
    assert_eq!(opened(), format!("{}/wp-admin/options-reading.php", site.url()));
    for (button, path) in
        [("Open site", ""), ("Dashboard", "wp-admin/"), ("Write a post", "wp-admin/post-new.php")]
    {
        window.click(button);
        assert_eq!(opened(), format!("{}/{path}", site.url()));
    }
    window.click("Mute");
    window.wait_for_text("#verdict", "The site is well");

    window.click("Details");
    window.click("Sign in…");
    window.click("Open approval page");
    let page = opened();
    assert!(site.decide(&page, "reject").contains("close this tab"));
    window.wait_for_text("#sign-in-dialog .banner", "not approved");
    window.click("Open approval page");
    assert!(site.decide(&opened(), "approve").contains("close this tab"));
    window.wait_for_text("#account", "Signed in as reader");
    assert_eq!(desktop.files_containing(&desktop.keyring_passwords()[0]), [""; 0]);
}
