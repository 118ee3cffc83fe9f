//! Nothing that the user stored is lost, whatever happens to a save.

use std::{fs, thread};

use living_tree_tests::{Home, Outcome, Server, fake_wordpress, program, run};

/// A home with six sites, whose settings file is over a kilobyte.
fn filled_home(server: &Server) -> Home {
    let home = Home::default();
    for n in 0..6 {
        home.cli(&["site", "add", &format!("{}/{n}", server.url)]).succeeds();
    }
    assert!(fs::metadata(home.settings_path()).unwrap().len() > 1024);
    home
}

/// Removes a site in a process whose files cannot grow past a kilobyte. The kernel kills it in the
/// middle of that write or, if the signal is ignored, fails the write as a full disk would.
fn remove_with_little_room(home: &Home, server: &Server, setup: &str) -> Outcome {
    let script = format!("{setup}; ulimit -c 0 -f 1; exec \"$0\" site remove {}/0", server.url);
    run(home.command("bash").args(["-c", &script]).arg(program("living-tree")), "")
}

#[test]
fn being_killed_in_mid_save_loses_nothing() {
    let server = Server::start(fake_wordpress);
    let home = filled_home(&server);
    let before = home.settings();

    assert_eq!(remove_with_little_room(&home, &server, "true").code, None);

    assert_eq!(home.settings(), before);
    home.cli(&["site", "remove", &format!("{}/0", server.url)]).succeeds();
    assert_eq!(home.sites().as_array().unwrap().len(), 5);
    assert_eq!(fs::read_dir(home.path(".config/living-tree")).unwrap().count(), 1);
}

#[test]
fn a_full_disk_is_reported_and_loses_nothing() {
    let server = Server::start(fake_wordpress);
    let home = filled_home(&server);
    let before = home.settings();

    remove_with_little_room(&home, &server, "trap '' XFSZ").fails_with("disk has room");

    assert_eq!(home.settings(), before);
    assert_eq!(home.sites()[0]["name"], "Fake/0");
}

#[test]
fn a_slip_in_a_hand_edit_is_reported_with_its_line_and_the_sites_stay() {
    let server = Server::start(fake_wordpress);
    let home = filled_home(&server);
    fs::write(home.settings_path(), "{\n  \"mine\": 1,\n}").unwrap();

    let listed = home.cli(&["site", "list", "--json"]);

    assert!(listed.stderr.contains("line 3") && listed.stderr.contains("kept as"), "{listed:?}");
    assert_eq!(listed.json().as_array().unwrap().len(), 6);
    assert_eq!(home.files_containing("\"mine\"").len(), 1);
}

#[test]
fn processes_that_write_at_once_lose_nothing() {
    let (home, server) = (Home::default(), Server::start(fake_wordpress));
    thread::scope(|scope| {
        for n in 0..12 {
            let (home, url) = (&home, format!("{}/{n}", server.url));
            scope.spawn(move || home.cli(&["site", "add", &url]).succeeds());
        }
    });
    assert_eq!(home.sites().as_array().unwrap().len(), 12);
}

#[test]
fn xdg_variables_are_honoured() {
    let (home, server) = (Home::default(), Server::start(fake_wordpress));
    let mut add = home.command(program("living-tree"));
    add.env("XDG_CONFIG_HOME", home.path("c")).env("XDG_DATA_HOME", home.path("d"));
    run(add.args(["site", "add", &server.url]), "").succeeds();
    assert!(home.path("c/living-tree/settings.json").exists());
    assert!(home.path("d/living-tree/sites").exists());
    assert!(!home.path(".config").exists() && !home.path(".local").exists());
}

#[test]
fn a_later_releases_values_cost_no_site_and_its_file_is_left_alone() {
    let server = Server::start(fake_wordpress);
    let home = filled_home(&server);
    home.edit_settings(|settings| settings["preferences"]["scene"] = "meadow".into());
    let first = format!("{}/0", server.url);
    let told = home.cli(&["site", "use", &first]).succeeds().stderr;
    assert!(told.lines().count() == 1 && told.contains("meadow"), "{told}");
    assert_eq!(home.settings()["preferences"]["scene"], "meadow");

    home.edit_settings(|settings| settings["version"] = 2.into());
    let before = fs::read(home.settings_path()).unwrap();
    home.cli(&["site", "remove", &first]).fails_with("newer version");
    home.cli(&["site", "add", &server.url]).fails_with("newer version");
    assert_eq!(
        (home.sites().as_array().unwrap().len(), fs::read(home.settings_path()).unwrap()),
        (6, before)
    );
    assert_eq!(fs::read_dir(home.path(".local/share/living-tree/sites")).unwrap().count(), 6);
}

#[test]
fn a_picture_that_does_not_fit_on_the_disk_leaves_the_old_one() {
    let home = Home::default();
    home.write("tree.png", "the old picture");
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" render --size 160x90 -o tree.png";
    run(home.command("bash").args(["-c", script]).arg(program("living-tree")), "")
        .fails_with("Cannot write");
    assert_eq!(fs::read_to_string(home.path("tree.png")).unwrap(), "the old picture");
}
