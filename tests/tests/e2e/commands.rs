//! The command line, with no site and no display.

use std::fs;

use living_tree_tests::{Home, Server, fake_wordpress, program, run};
use serde_json::json;

const CLEAN: &str = r#"{"siteUrl": "https://a.example", "siteAgeDays": 900, "totalPosts": 210}"#;

#[test]
fn equal_arguments_render_equal_bytes_in_any_time_zone() {
    let home = Home::default();
    home.write("site.json", CLEAN);
    let render = |hour: &str, zone: &str| {
        let args = ["render", "--snapshot", "site.json", "--size", "320x200", "-o", "out.png"];
        let mut command = home.command(program("living-tree"));
        run(command.env("TZ", zone).args(args).args(["--hour", hour]), "").succeeds();
        fs::read(home.path("out.png")).unwrap()
    };
    let noon = render("12", "Europe/Oslo");
    assert_eq!((&noon[1..4], &noon[16..24]), (&b"PNG"[..], &[0, 0, 1, 64, 0, 0, 0, 200][..]));
    assert!(noon == render("12", "Australia/Sydney"));
    assert!(noon != render("23", "Europe/Oslo"));
}

#[test]
fn a_loosely_written_snapshot_grows_the_same_tree() {
    let home = Home::default();
    let loose = "\u{feff}{\"siteUrl\": \"https://a.example\",\r\n\"siteAgeDays\": \"900\", \
                 \"totalPosts\": 210.0, \"traffic\": null, \"colour\": \"red\"}\r\n";
    let inspect = |text| home.cli(&["inspect", "--snapshot", &home.write("s.json", text)]).json();
    let clean = inspect(CLEAN);
    assert!(clean == inspect(loose));
    assert!(clean["shown"].as_array().unwrap().len() > 100);
    assert_ne!(clean["seed"], home.cli(&["inspect"]).json()["seed"], "the demo is another tree");
    let classic = home.cli(&["inspect", "--snapshot", "s.json", "--form", "classic"]).json();
    assert!(classic["seed"] == clean["seed"] && classic["nodes"] != clean["nodes"]);
}

#[test]
fn bad_input_gets_a_clear_error_and_harms_no_file() {
    let home = Home::default();
    home.write("broken.json", "{\"siteUrl\":\n");
    home.write("huge.json", vec![b' '; (1 << 20) + 1]);
    home.write("kept.png", "precious");
    for (args, message) in [
        ("--snapshot broken.json", "broken.json: it is not valid JSON"),
        ("--snapshot huge.json", "larger than 1 MB"),
        ("--snapshot /dev/zero", "larger than 1 MB"),
        ("--snapshot absent.json", "No such file"),
        ("--site ftp://a.example", "Only http"),
        ("--site [", "not a web address"),
        ("--site a.example --snapshot broken.json", "cannot be used with"),
        ("--size 20000x100", "16"),
        ("--size 16000x16000", "megapixels"),
        ("--size big", "--size"),
        ("--hour 25", "from 0 to 24"),
        ("--now tomorrow", "give a date"),
        ("--place Middle-earth", "not known"),
        ("--form palm", "classic"),
    ] {
        let args: Vec<_> =
            ["render", "-o", "kept.png"].into_iter().chain(args.split(' ')).collect();
        home.cli(&args).fails_with(message);
    }
    assert_eq!(fs::read(home.path("kept.png")).unwrap(), b"precious");
    home.cli(&["render", "--size", "64x64", "-o", "no/such.png"]).fails_with("Cannot write");
    home.cli(&["render", "-o", "tree.jpg"]).fails_with("should end in .png");
    let refused =
        home.cli(&["site", "add", "https://me:hunter2@a.example"]).fails_with("Leave names");
    assert!(!refused.stderr.contains("hunter2"));
}

#[test]
fn sites_are_added_chosen_and_removed() {
    let (home, server) = (Home::default(), Server::start(fake_wordpress));
    let [one, two] = ["one", "two"].map(|path| format!("{}/{path}", server.url));
    let active = || home.cli(&["site", "list"]).stdout.lines().position(|it| it.starts_with('*'));
    home.cli(&["site", "add", &one]).succeeds();
    home.cli(&["site", "add", &two]).succeeds();
    assert_eq!(active(), Some(1));
    home.cli(&["site", "use", &one.to_uppercase()]).succeeds();
    assert_eq!(active(), Some(0));
    home.cli(&["site", "remove", &format!("{}/three", server.url)]).fails_with("not in your list");

    home.cli(&["site", "remove", &one]).succeeds();
    let sites = home.sites();
    assert_eq!(sites.as_array().unwrap().len(), 1);
    assert_eq!((&sites[0]["url"], &sites[0]["active"]), (&json!(two), &json!(true)));
}

#[test]
fn the_thousand_and_first_site_is_refused_without_a_request() {
    let (home, server) = (Home::default(), Server::start(fake_wordpress));
    let site = |n| json!({ "id": format!("id{n}"), "address": format!("{}/{n}", server.url) });
    home.edit_settings(|settings| settings["sites"] = (0..1000).map(site).collect());
    home.cli(&["site", "add", &server.url]).fails_with("1000 sites");
    assert_eq!(server.requests().len(), 0);
}

#[test]
fn controls_say_so_when_the_app_is_not_running() {
    let home = Home::default();
    let status = home.status();
    assert_eq!((&status["running"], &status["monitors"]), (&json!(false), &json!([])));
    home.cli(&["pause"]).fails_with("not running");
    home.cli(&["quit"]).succeeds();
    run(&mut home.command(program("living-tree-desktop")), "").fails_with("no display");
    let mut app = home.command(program("living-tree-desktop"));
    run(app.args(["--site", "my blog"]), "").fails_with("not a web address");
}

#[test]
fn completions_complete_in_bash() {
    let home = Home::default();
    home.write("completions", home.cli(&["completions", "bash"]).succeeds().stdout);
    let script = r#"source ./completions; function=$(complete -p living-tree | grep -oP -- '-F \K\S+')
        COMP_WORDS=(living-tree site rem); COMP_CWORD=2; $function living-tree rem site; echo $COMPREPLY"#;
    assert_eq!(run(&mut home.command("bash"), script).succeeds().stdout, "remove\n");
}

#[test]
fn reset_asks_and_then_leaves_nothing() {
    let (home, server) = (Home::default(), Server::start(fake_wordpress));
    let _keyring = home.start_keyring();
    home.sign_in(&server.url, "me", "secret").succeeds();
    home.write(".config/autostart/living-tree.desktop", "[Desktop Entry]");
    for answer in ["", "n\n"] {
        home.cli_with_input(&["reset"], answer).fails_with("Nothing was removed");
    }
    assert_eq!(home.keyring_passwords(), ["secret"]);

    home.cli_with_input(&["reset"], "y\n").succeeds();

    assert_eq!(home.keyring_passwords(), [""; 0]);
    for gone in
        [".config/living-tree", ".local/share/living-tree", ".config/autostart/living-tree.desktop"]
    {
        assert!(!home.path(gone).exists(), "{gone}");
    }
}

#[test]
fn a_reader_that_has_gone_leaves_no_work_undone() {
    let (home, server) = (
        Home::default(),
        living_tree_tests::Server::start(|it| living_tree_tests::Blog::default().answer(it)),
    );
    let url = &server.url;
    for line in [
        format!("site add {url}"),
        "covers --size 64x36 -o covers".into(),
        format!("site remove {url}"),
        "quit".into(),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = home.command(living_tree_tests::program("living-tree"));
        command.args(line.split(' ')).stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(command.status().unwrap().code(), Some(0), "{line}");
    }
    assert_eq!(std::fs::read_dir(home.path("covers")).unwrap().count(), 20);
}

#[test]
fn a_picture_that_would_lack_its_words_comes_with_a_warning() {
    let home = Home::default();
    let render = |fonts: &str, scene| {
        let config =
            home.write("fonts.conf", format!("<fontconfig><dir>{fonts}</dir></fontconfig>"));
        let mut command = home.command(living_tree_tests::program("living-tree"));
        command
            .env("FONTCONFIG_FILE", config)
            .args(["render", "--size", "64x36", "-o", "a.png", "--scene", scene]);
        living_tree_tests::run(&mut command, "").succeeds().stderr.contains("no fonts")
    };
    assert_eq!(
        [render("/none", "cover"), render("/none", "tree"), render("/usr/share/fonts", "cover")],
        [true, false, false]
    );
}
