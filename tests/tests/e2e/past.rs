//! `--as-of` and `timelapse`.

use std::fs;

use chrono::{TimeDelta, Utc};
use living_tree_tests::{Blog, Home, Process, Server, WordPress, program, run, signal, wait_until};
use serde_json::{Value, json};

#[test]
fn a_day_of_a_real_sites_past_has_what_its_database_had_and_is_read_only_once() {
    let (home, site) = (Home::default(), WordPress::start(&[]));
    home.cli(&["site", "add", &site.url()]).succeeds();
    let now = home.cli(&["snapshot", &site.url()]).json();
    let age = now["siteAgeDays"].as_i64().unwrap();
    let day = (Utc::now() - TimeDelta::days(age / 2)).date_naive().to_string();
    let count = |table: &str, which: &str, date: &str| -> Value {
        let query = format!(
            "SELECT COUNT(*) FROM $wpdb->{table} WHERE {which} AND DATE({date}) <= '{day}'"
        );
        serde_json::from_str(&site.php(&format!("global $wpdb; echo $wpdb->get_var(\"{query}\");")))
            .unwrap()
    };
    let posts = count("posts", "post_type = 'post' AND post_status = 'publish'", "post_date_gmt");
    assert!(posts.as_u64() > Some(10) && posts.as_u64() < now["totalPosts"].as_u64());

    let then = home.cli(&["snapshot", &site.url(), "--as-of", &day]);
    assert!(then.stderr.contains("are neutral") && then.stderr.contains("deleted"), "{then:#?}");
    let then = then.json();
    assert_eq!((&then["totalPosts"], &then["sources"]["totalPosts"]), (&posts, &json!("measured")));
    assert_eq!(
        then["totalPages"],
        count("posts", "post_type = 'page' AND post_status = 'publish'", "post_date_gmt")
    );
    assert!((then["siteAgeDays"].as_i64().unwrap() - (age - age / 2)).abs() <= 1);
    for unknown in ["traffic", "activeUsers", "seoHealth", "performance"] {
        assert_eq!(then["sources"][unknown], "default", "{unknown}");
    }

    let pages_read =
        || site.requests().iter().filter(|it| it.to_string().contains("per_page=100")).count();
    let before = pages_read();
    let (young, grown) =
        (home.cli(&["inspect", "--as-of", &day]).json(), home.cli(&["inspect"]).json());
    assert!(before > 0 && pages_read() == before);
    assert!(young["nodes"] == grown["nodes"], "the skeleton is the same");
    assert!(young["shown"].as_array().unwrap().len() < grown["shown"].as_array().unwrap().len());
}

#[test]
fn a_day_outside_a_sites_life_is_named_as_such() {
    let (home, server) =
        (Home::default(), Server::start(|request| Blog::default().answer(request)));
    for (day, message) in [
        ("2018-12-31", "began on 2019-01-01"),
        ("2999-01-01", "in the future"),
        ("01/02/2020", "give a date such as"),
    ] {
        home.cli(&["snapshot", &server.url, "--as-of", day]).fails_with(message);
        home.cli(&["render", "--site", &server.url, "--as-of", day, "-o", "a.png"])
            .fails_with(message);
    }
    let first = home.cli(&["snapshot", &server.url, "--as-of", "2019-01-01"]).json();
    assert_eq!([&first["siteAgeDays"], &first["totalPosts"], &first["totalPages"]], [0, 1, 0]);
}

#[test]
fn another_program_finds_a_clip_as_long_and_as_large_as_was_asked() {
    let (home, server) =
        (Home::default(), Server::start(|request| Blog::default().answer(request)));
    for file in ["life.gif", "life.webp", "life.mp4"] {
        home.cli(&[
            "timelapse",
            "--site",
            &server.url,
            "--seconds",
            "2",
            "--size",
            "160x90",
            "-o",
            file,
        ])
        .succeeds();
        let (tool, line) = match file {
            "life.mp4" => {
                ("ffprobe", "-v error -show_entries stream=width,height,duration -of csv=p=0")
            }
            _ => ("identify", "-format %W,%H,%T\n"),
        };
        let told = run(home.command(tool).args(line.split(' ')).arg(file), "").succeeds().stdout;
        let rows =
            told.lines().map(|row| row.strip_prefix("160,90,").unwrap().parse::<f64>().unwrap());
        let seconds = rows.sum::<f64>() / if tool == "identify" { 100.0 } else { 1.0 };
        assert!((seconds - 2.0).abs() < 0.06, "{file}: {told}");
    }
    let mut bare = home.command(program("living-tree"));
    run(bare.env("PATH", "").args(["timelapse", "-o", "b.mp4"]), "").fails_with("needs ffmpeg");
    home.cli(&["timelapse", "-o", "b.avi"]).fails_with(".gif, .webp or .mp4");
    home.cli(&["timelapse", "--seconds", "0", "-o", "b.gif"]).fails_with("from 1 to 600");
}

#[test]
fn a_clip_that_is_stopped_leaves_the_older_file_whole() {
    let home = Home::default();
    home.write("out/life.gif", "precious");
    for how in ["INT", "KILL"] {
        let args = ["timelapse", "--seconds", "300", "--size", "160x90", "-o", "out/life.gif"];
        let mut clip = Process::start(home.command(program("living-tree")).args(args));
        let files = format!("/proc/{}/fd", clip.0.id());
        let is_open = |it: fs::DirEntry| {
            it.path().read_link().is_ok_and(|to| to.starts_with(home.path("out")))
        };
        wait_until("it to be writing", || fs::read_dir(&files).unwrap().flatten().any(is_open));
        signal(how, clip.0.id());
        wait_until("it to end", || clip.has_ended());
        assert_eq!(fs::read_to_string(home.path("out/life.gif")).unwrap(), "precious");
        assert_eq!(fs::read_dir(home.path("out")).unwrap().count(), 1);
    }
}
