//! The data creature and its three foods, through the two programs.

use chrono::{TimeDelta, Utc};
use living_tree_tests::{
    Desktop, Home, Outcome, Response, Server, WebDriver, WordPress, wait_until,
};
use serde_json::{Value, json};

const UNCLEAR_DATES: &str = "Sales report\n\nDay;Total;Visits\n03/02/2024;1.250,50 €;7\n02/02/2024;80,00 €;90\n01/02/2024;;5\n04/01/2024;3,00 €;8\n";

fn inspect(home: &Home, args: &[&str]) -> Outcome {
    home.cli(&[&["inspect", "--scene", "creature"], args].concat())
}

fn pick<const N: usize>(json: &Value, keys: [&str; N]) -> Value {
    keys.iter().map(|&key| json[key].clone()).collect()
}

#[test]
fn a_file_is_read_as_saved_and_unclear_dates_are_asked_about() {
    let home = Home::default();
    home.write("sales.csv", UNCLEAR_DATES);
    inspect(&home, &["--data", "sales.csv"]).fails_with("--date-order dmy");
    let day_first = ["--data", "sales.csv", "--date-order", "dmy"];
    let grown = inspect(&home, &day_first).json();
    assert_eq!(
        pick(&grown, ["rows", "first", "last", "energyMax"]),
        json!([3, "2024-01-04T00:00:00Z", "2024-02-03T00:00:00Z", 1250.5])
    );
    assert_eq!(pick(&grown["columns"], ["time", "energy"]), json!(["Day", "Total"]));
    let visits = inspect(&home, &[&day_first[..], &["--energy", "visits"]].concat()).json();
    assert_eq!(pick(&visits, ["rows", "energyMax"]), json!([4, 90.0]));

    for (text, cause) in [
        ("name,size\nash,3\nelm,4\n", "time"),
        ("date,name\n2024-01-30,ash\n2024-01-31,elm\n", "number"),
        ("date,size\n2024-01-31,3\n", "row"),
    ] {
        inspect(&home, &["--data", &home.write("bad.csv", text)]).fails_with(cause);
    }
    home.cli(&["inspect", "--data", "sales.csv"]).fails_with("--scene creature");
}

#[test]
fn a_sites_dates_are_fetched_once_and_its_creature_withers_and_revives() {
    let (home, site) = (Home::default(), WordPress::start(&[]));
    home.cli(&["site", "add", &site.url()]).succeeds();
    let pages_of_dates = || {
        let uris = site.requests().into_iter().map(|request| request["uri"].to_string());
        uris.filter(|uri| uri.contains("per_page=100") && uri.contains("date_gmt")).count()
    };
    let grown = inspect(&home, &[]).json();
    assert!(grown["rows"].as_u64() > Some(100) && grown["sample"] == false, "{grown}");
    assert_eq!(pages_of_dates(), 3);

    let last: chrono::DateTime<Utc> = grown["last"].as_str().unwrap().parse().unwrap();
    let is_alive = |days| {
        inspect(&home, &["--now", &(last + TimeDelta::days(days)).to_rfc3339()]).json()["alive"]
            == true
    };
    assert!(is_alive(1) && !is_alive(2000));

    let before = pages_of_dates();
    site.publish_post();
    let revived = inspect(&home, &[]).json();
    assert_eq!(
        pick(&revived, ["alive", "rows"]),
        json!([true, grown["rows"].as_u64().unwrap() + 1])
    );
    assert_eq!(pages_of_dates(), before + 1);
}

#[test]
fn a_feed_is_a_labelled_sample_until_it_answers_and_is_then_kept() {
    let (home, server) = (Home::default(), Server::start(|_| Response::new(503, "")));
    let day = |ago| format!("{},{ago}\n", Utc::now().date_naive() - TimeDelta::days(ago));
    let table =
        format!("time,precipitation_sum (mm)\n{}", (1..=40).rev().map(day).collect::<String>());

    let rain_from = |path: &str| {
        let address = format!("{}/{path}", server.url);
        home.set_preferences(json!({ "diet": { "addresses": { "weather": address } } }));
        inspect(&home, &["--feed", "rain", "--place", "Oslo"])
    };
    let down = rain_from("down");
    assert!(down.stderr.contains("not real readings"), "{down:?}");
    assert_eq!(pick(&down.json(), ["sample", "alive", "offline"]), json!([true, true, true]));

    server.answer(move |_| Response::new(200, table.clone()));
    for _ in 0..2 {
        let keys = ["sample", "alive", "offline", "rows", "energyMax"];
        assert_eq!(pick(&rain_from("up").json(), keys), json!([false, true, false, 40, 40.0]));
    }
    assert_eq!(server.requests().len(), 2);
}

#[test]
fn the_settings_window_shows_and_changes_a_files_columns_and_plays_the_growth() {
    let desktop = Desktop::start(1200, 720);
    let diet = json!({ "food": "file", "file": desktop.write("sales.csv", UNCLEAR_DATES) });
    desktop.set_preferences(
        json!({ "scene": "creature", "diet": diet, "creature": { "speed": 0.1 } }),
    );
    let page = WebDriver::start(&desktop, &["--mode", "still"]);
    page.turn_to("settings");
    page.click("Wallpaper");
    page.wait_for_text("#meal-problem", "sales.csv");
    page.click("Day first");
    page.wait_for_text("#data-rows", "3 rows");
    let shown = "return document.querySelector('[data-column=energy]').selectedOptions[0].text";
    assert_eq!(
        (page.run(shown, &[]), page.text("#meal-problem")),
        (json!("Total (auto)"), String::new())
    );

    page.set_control("[data-column=energy]", "Visits");
    page.wait_for_text("#data-rows", "4 rows");
    assert_eq!(desktop.settings()["preferences"]["diet"]["columns"]["energy"], "Visits");

    page.click("Hold the growth");
    page.set_control("#seek", 0.75);
    let progress = || page.run("return await __TAURI__.core.invoke('progress')", &[]).as_f64();
    wait_until("the seek", || progress().is_some_and(|share| (share - 0.75).abs() < 0.01));

    desktop.write("sales.csv", format!("{UNCLEAR_DATES}05/02/2024;1,00 €;2\n"));
    page.wait_for_text("#data-rows", "5 rows");
}
