//! Many sites through the command: adding, importing, exporting and undoing.

use std::fs;
use std::time::Duration;

use living_tree_tests::{
    Blog, Home, Process, Response, Server, WordPress, fake_wordpress, program, wait_until,
};
use serde_json::{Value, json};

/// Sites at any path. Those under `/down` fail, and those under `/hang` never finish an answer.
fn host() -> Server {
    Server::start(|request| match request.path() {
        path if path.starts_with("/down") => Response::new(500, ""),
        path if path.starts_with("/hang") => Response::drip(),
        _ if request.route().is_some() => fake_wordpress(request),
        _ => Blog::default().answer(request),
    })
}

fn column(rows: &Value, key: &str) -> Vec<Value> {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn an_import_tells_of_each_line_and_a_bad_one_stops_nothing() {
    let (home, server, real) = (Home::default(), host(), WordPress::start(&[]));
    let (url, wordpress) = (&server.url, real.url());
    let mut list = format!(
        "Our clients\n\nClient;Site URL;Group\nReal;{wordpress}/wp-admin/;Blogs\n\
         Broken;{url}/down;\nTypo;no address;\nAgain;{wordpress};\n"
    );
    list.extend((0..38).map(|number| format!(";{url}/site{number};\n")));
    let file = home.write("list.csv", list);
    let first = home.cli(&["site", "import", &file]);
    assert_eq!((first.code, first.stdout.lines().count()), (Some(1), 42), "{first:#?}");
    for told in [
        "/down: not added. The site has a server error (500)",
        "Line 6, no address: not added. That is not a web address",
        &format!("Line 7, {wordpress}: skipped"),
    ] {
        assert!(first.stdout.contains(told), "{told}: {first:#?}");
    }
    assert!(first.stderr.contains("39 added, 1 already in the list, 2 not added"), "{first:#?}");
    let names = column(&home.sites(), "name");
    assert_eq!(names[..3], ["Real", "Fake/site0", "Fake/site1"], "they keep the file's order");
    assert_eq!(column(&home.sites(), "state"), vec!["well"; 39]);

    let second = home.cli(&["site", "import", &file, "--anyway"]);
    assert!(second.stderr.contains("1 added, 40 already in the list, 1 not added"), "{second:#?}");
    let sites = home.sites();
    assert_eq!((&sites[39]["name"], &sites[39]["state"]), (&json!("Broken"), &json!("down")));
    assert_eq!((&sites[0]["group"], &sites[0]["active"]), (&json!("Blogs"), &json!(true)));
}

#[test]
fn a_site_that_is_down_is_kept_only_on_request_and_grows_once_it_is_back() {
    let (home, server) = (Home::default(), host());
    let [a, b, down] = ["a", "b", "down"].map(|path| format!("{}/{path}", server.url));
    home.cli(&["site", "add", &a, &b]).succeeds();
    home.cli(&["site", "add", &down]).fails_with("--anyway");
    home.cli(&["site", "add", "--anyway", &down]).succeeds();
    assert_eq!(column(&home.sites(), "state"), ["well", "well", "down"]);
    assert_eq!(home.settings()["sites"][2]["identity"], json!(null));

    server.answer(|request| Blog::default().answer(request));
    home.cli(&["check", &down]).succeeds();
    assert_eq!(home.settings()["sites"][2]["identity"]["installEpoch"], Blog::EPOCH);
}

#[test]
fn an_import_that_is_killed_keeps_what_it_had_added() {
    let (home, server) = (Home::default(), host());
    let file = home.write("list.txt", format!("{0}/a\n{0}/hang\n{0}/b\n", server.url));
    let mut import =
        Process::start(home.command(program("living-tree")).args(["site", "import", &file]));
    wait_until("two sites are in", || home.sites().as_array().unwrap().len() == 2);
    std::thread::sleep(Duration::from_millis(100));
    assert!(!import.has_ended());
    drop(import);
    assert!(column(&home.sites(), "status").iter().all(|it| it == "updated just now"));
}

#[test]
fn a_file_past_a_limit_is_refused_before_any_site_is_asked() {
    let (home, server) = (Home::default(), host());
    let many = |count| (0..count).map(|it| format!("{}/{it}\n", server.url)).collect::<String>();
    home.cli(&["site", "add", &format!("{}/first", server.url)]).succeeds();
    server.take_requests();
    let mut huge = fs::File::create(home.path("huge.json")).unwrap();
    std::io::Write::write_all(&mut huge, b"{").and_then(|()| huge.set_len(1 << 30)).unwrap();
    for (file, message) in [
        (home.write("long.txt", many(1001)), "1001 sites, and the limit is 1,000"),
        (home.write("full.txt", many(1000)), "would make 1001 sites"),
        ("/dev/zero".into(), "larger than 5 MB"),
        ("huge.json".into(), "larger than 500 MB"),
        (home.write("cut.json", r#"{"kind": "living-tree sites", "ver"#), "not a whole export"),
        (home.write("new.json", r#"{"kind": "living-tree sites", "version": 2}"#), "newer version"),
        ("absent.csv".into(), "Cannot read absent.csv"),
    ] {
        home.cli(&["site", "import", &file]).fails_with(message);
    }
    assert!(server.requests().is_empty() && home.sites().as_array().unwrap().len() == 1);
}

#[test]
fn an_export_moves_trees_and_journals_with_no_network_and_no_password() {
    let (old, new, server) = (Home::default(), Home::default(), host());
    let [a, b, down] = ["a", "b", "down"].map(|path| format!("{}/{path}", server.url));
    let _keyring = old.start_keyring();
    old.cli(&["site", "add", "--anyway", &a, &down]).succeeds();
    old.sign_in(&b, "reader", "abcd efgh ijkl mnop qrst uvwx").succeeds();
    for change in [&["rename", &a, "Oak"][..], &["group", &a, "Shops"], &["skip", &a, &b]] {
        old.cli(&[&["site"], change].concat()).succeeds();
    }
    old.cli(&["site", "export", "-o", "all.json"]).succeeds();
    let export = fs::read_to_string(old.path("all.json")).unwrap();
    assert!(!export.contains("abcd") && !export.contains("reader"));

    server.take_requests();
    let file = new.write("all.json", export);
    new.cli(&["site", "import", &file]).succeeds();
    for key in ["id", "name", "group", "takesTurns", "active", "land", "state", "findings"] {
        assert_eq!(column(&new.sites(), key), column(&old.sites(), key), "{key}");
    }
    let grove = |home: &Home| home.cli(&["inspect", "--scene", "grove"]).json();
    assert_eq!(grove(&new), grove(&old));
    let trees = &grove(&new)["trees"];
    let is_down = |it: &&Value| it["state"] == "down";
    assert_eq!(trees.as_array().unwrap().iter().filter(is_down).count(), 1, "{trees}");
    let journal = |home: &Home, id: &Value| {
        let path = format!(".local/share/living-tree/journal/{}.jsonl", id.as_str().unwrap());
        fs::read_to_string(home.path(&path)).unwrap()
    };
    column(&new.sites(), "id")
        .iter()
        .for_each(|id| assert_eq!(journal(&new, id), journal(&old, id)));
    assert!(new.cli(&["site", "import", &file]).succeeds().stderr.contains("0 added, 3 already"));
    assert!(server.requests().is_empty());
}

#[test]
fn a_report_has_the_worst_first_no_formula_and_no_guess() {
    let (home, server) = (Home::default(), host());
    let [a, down] = ["a", "down"].map(|path| format!("{}/{path}", server.url));
    home.cli(&["site", "add", "--anyway", &a, &down]).succeeds();
    home.cli(&["site", "rename", &a, "=HYPERLINK(\"x\"), Ltd"]).succeeds();
    home.cli(&["site", "export", "-o", "report.xlsx"]).fails_with(".csv");
    home.cli(&["site", "export", "-o", "report.CSV"]).succeeds();
    let mut table = csv::Reader::from_path(home.path("report.CSV")).unwrap();
    let rows: Vec<std::collections::HashMap<String, String>> =
        table.deserialize().map(Result::unwrap).collect();
    let cells = |heading: &str| rows.iter().map(|row| row[heading].as_str()).collect::<Vec<_>>();
    assert_eq!(cells("State"), ["down", "well"]);
    assert_eq!(cells("Name")[1], "'=HYPERLINK(\"x\"), Ltd");
    assert_eq!((cells("Posts"), cells("Views in 14 days")), (vec!["", "42"], vec!["", ""]));
    let [unknown, known] = cells("Estimated age (days)")[..] else { panic!("{rows:?}") };
    assert!(unknown.is_empty() && known.parse::<u32>().unwrap() > 0, "{rows:?}");
    assert!(cells("Problem")[0].contains("500") && !cells("What to do")[0].is_empty());

    let other = Home::default();
    other
        .cli(&["site", "import", "--anyway", home.path("report.CSV").to_str().unwrap()])
        .succeeds();
    assert_eq!(other.sites()[1]["name"], "=HYPERLINK(\"x\"), Ltd");
}

#[test]
fn a_removal_is_undone_whole_and_only_once() {
    let (home, server) = (Home::default(), host());
    let [a, b, c] = ["a", "b", "c"].map(|path| format!("{}/{path}", server.url));
    home.cli(&["site", "add", &a, &b, &c]).succeeds();
    home.cli(&["site", "use", &c]).succeeds();
    let before = (home.sites(), home.settings()["sites"].clone());
    home.cli(&["site", "remove", &b, &c]).succeeds();
    assert_eq!(column(&home.sites(), "url"), [a]);
    server.take_requests();
    home.cli(&["site", "undo"]).succeeds();
    assert_eq!((home.sites(), home.settings()["sites"].clone()), before);
    assert!(server.requests().is_empty());
    home.cli(&["site", "undo"]).fails_with("No removed site");
}
