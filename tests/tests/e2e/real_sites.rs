//! Reading a real WordPress without a password, in each of the conditions that sites are found in.

use living_tree_tests::{Home, WordPress};
use serde_json::{Value, json};

const COUNTS: [&str; 5] =
    ["totalPosts", "totalPages", "totalCategories", "totalTags", "totalComments"];

#[track_caller]
fn assert_true_to(site: &WordPress, snapshot: &Value, context: &str) {
    let truth = site.truth();
    for key in COUNTS.into_iter().chain(["siteUrl", "siteName", "branches"]) {
        let as_floats = |value: &Value| value.to_string().replace(".0,", ",").replace(".0}", "}");
        assert_eq!(
            as_floats(&snapshot[key]),
            as_floats(&truth["snapshot"][key]),
            "{key}, {context}"
        );
        assert_eq!(snapshot["sources"][key], "measured", "{key}, {context}");
    }
    assert_eq!(snapshot["installEpoch"], truth["oldest_page_epoch"], "{context}");
}

#[test]
fn core_routes_give_true_counts_and_labelled_estimates() {
    let (home, site) = (Home::default(), WordPress::start(&[]));
    let quiet = home.cli(&["snapshot", &site.url()]).json();
    assert_true_to(&site, &quiet, "as installed");
    assert_eq!(quiet["siteName"], "Fern &amp; Oak&#039;s Café");
    for (key, origin) in [
        ("installEpoch", "estimated"),
        ("traffic", "estimated"),
        ("activeUsers", "estimated"),
        ("seoHealth", "measured"),
        ("performance", "measured"),
    ] {
        assert_eq!(quiet["sources"][key], origin, "{key}");
    }
    assert!(quiet["traffic"].as_u64() > Some(0), "a quiet site still has a breeze");
    assert!(
        site.requests().iter().all(|it| it["agent"].as_str().unwrap().starts_with("LivingTree/"))
    );

    site.publish_post();
    site.php(
        "wp_insert_comment(['comment_post_ID' => get_posts()[0]->ID, 'comment_approved' => 1]);",
    );
    let busy = home.cli(&["snapshot", &site.url()]).json();
    assert_eq!((&busy["totalPosts"], &busy["totalComments"]), (&json!(231), &json!(611)));
    assert!(busy["traffic"].as_u64() > quiet["traffic"].as_u64());
    assert_eq!(busy["activeUsers"], quiet["activeUsers"].as_u64().unwrap() + 1);
}

#[test]
fn quirks_do_not_change_the_figures() {
    let (home, site) = (Home::default(), WordPress::start(&[]));
    for quirks in [
        &["plain-permalinks"][..],
        &["subdirectory"],
        &["bom"],
        &["php-notice"],
        &["no-totals"],
        &["snapshot-route"],
        &["php-notice-early"],
        &["php-notice-early", "bom", "plain-permalinks", "subdirectory"],
    ] {
        quirks.iter().for_each(|quirk| site.set(quirk, true));
        assert_true_to(&site, &home.cli(&["snapshot", &site.url()]).json(), &quirks.join(" "));
        quirks.iter().for_each(|quirk| site.set(quirk, false));
    }
}

#[test]
fn whatever_is_typed_finds_the_same_site() {
    let (home, site) = (Home::default(), WordPress::start(&["subdirectory"]));
    let url = site.url();
    let post = site.php("echo get_permalink(get_posts()[0]);");
    for typed in [
        format!("  {}/ ", url.replace("http://", "HTTP://")),
        url.replace("http://", ""),
        post.clone(),
        format!("{url}/?p=20#comments"),
        format!("{url}/wp-admin/edit.php?post_type=page"),
        format!("{url}/wp-login.php"),
        format!("{url}/no-such-page"),
    ] {
        home.cli(&["site", "add", &typed]).succeeds();
        let sites = home.sites();
        assert_eq!(sites.as_array().unwrap().len(), 1, "{typed}");
        assert_eq!(sites[0]["url"], url, "{typed}");
        assert_eq!(sites[0]["name"], site.truth()["name_decoded"]);
    }
    home.cli(&["site", "add", url.trim_end_matches("/blog")]).fails_with("include it");
    home.cli(&["site", "remove", &post]).succeeds();
    assert_eq!(home.sites(), json!([]));
}

#[test]
fn each_refusal_has_its_own_message_and_adds_nothing() {
    let (home, site) = (Home::default(), WordPress::start(&[]));
    for (condition, message, requests) in [
        ("challenge", "A firewall blocks this app", 1),
        ("rate-limit", "asks for fewer requests", 1),
        // The second asks whether only the pages are closed.
        ("maintenance", "down for maintenance", 2),
    ] {
        site.set(condition, true);
        let before = site.requests().len();
        home.cli(&["site", "add", &site.url()]).fails_with(message);
        assert_eq!(site.requests().len(), before + requests, "{condition} is not pressed");
        site.set(condition, false);
    }
    site.set("rest-closed", true);
    home.cli(&["site", "add", &site.url()]).fails_with("--password-stdin");
    site.set("php-notice-early", true);
    home.cli(&["site", "add", &site.url()]).fails_with("signed in");

    let https = site.url().replace("http:", "https:");
    home.cli(&["site", "add", &https]).fails_with(&format!("use the address {}", site.url()));
    site.stop();
    home.cli(&["site", "add", &site.url()]).fails_with("cannot be reached");
    assert_eq!(home.sites(), json!([]));
}

#[test]
fn renaming_and_deleting_neither_reshape_nor_shrink_the_tree() {
    let (home, site) = (Home::default(), WordPress::start(&[]));
    home.cli(&["site", "add", &site.url()]).succeeds();
    let before = home.cli(&["inspect"]).json();

    site.rename("Another name");
    site.php(r#"$wpdb->query("DELETE FROM $wpdb->posts WHERE post_date < '2025-06-01'");"#);

    let after = home.cli(&["inspect", "--site", &site.url()]).json();
    for key in ["seed", "nodes", "shown"] {
        assert!(after[key] == before[key], "{key} changed");
    }
    assert!(after["leafBudget"].as_u64() < before["leafBudget"].as_u64(), "the counts do fall");
    assert_eq!(home.sites()[0]["name"], "Another name");
    let stranger = Home::default().cli(&["inspect", "--site", &site.url()]).json();
    assert_ne!(stranger["seed"], before["seed"]);
}

#[test]
fn a_failing_site_keeps_its_last_good_tree_and_its_pause_is_obeyed() {
    let (home, site) = (Home::default(), WordPress::start(&[]));
    home.cli(&["site", "add", &site.url()]).succeeds();
    let good = home.cli(&["inspect"]).json();

    site.set("rate-limit", true);
    let failed = home.cli(&["inspect"]);
    assert!(failed.stderr.contains("last good figures"), "{}", failed.stderr);
    assert_eq!(failed.json()["leafBudget"], good["leafBudget"]);
    assert_eq!(home.sites()[0]["status"], "asked us to slow down");

    let requests = site.requests().len();
    home.cli(&["inspect"]).succeeds();
    assert_eq!(site.requests().len(), requests);
}

#[test]
fn broken_dates_do_not_make_the_tree_ancient() {
    let (home, site) = (Home::default(), WordPress::start(&[]));
    site.php(
        r#"foreach (['0000-00-00 00:00:00', '1970-01-01 00:00:00'] as $date) {
            $id = wp_insert_post(['post_title' => 'Imported', 'post_status' => 'publish']);
            $wpdb->query("UPDATE $wpdb->posts SET post_date = '$date', post_date_gmt = '$date' WHERE ID = $id");
        }"#,
    );
    let snapshot = home.cli(&["snapshot", &site.url()]).json();
    assert_eq!(snapshot["totalPosts"], 232);
    assert_eq!(snapshot["installEpoch"], site.truth()["oldest_page_epoch"]);
}

#[test]
fn each_site_of_a_network_has_its_own_tree() {
    let (home, site) = (Home::default(), WordPress::start(&[]));
    let second = site.add_network_site("second");
    for (url, posts) in [(site.url(), 230), (second, 1)] {
        home.cli(&["site", "add", &url]).succeeds();
        let snapshot = home.cli(&["snapshot", &url]).json();
        assert_eq!((&snapshot["siteUrl"], &snapshot["totalPosts"]), (&json!(url), &json!(posts)));
    }
    assert_eq!(home.sites()[1]["name"], "Second");
}
