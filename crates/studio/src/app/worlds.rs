//! What a frame costs the whole app in each land, species and season.

use growth::Form;
use harness::{Desktop, Response, Server, fake_wordpress};
use scenes::{Land, Season};
use serde_json::{Value, json};

use super::contender::{Contender, desktop};
use super::measure::{FULL_HD, medians_of_rounds};
use crate::figures::Figures;
use crate::pictures::FULLEST_OAK;
use crate::worlds::{LANDS, SEASONS, SPECIES};

type World = (Land, Form, Season);

const USUAL: World = (Land::Valley, Form::Oak, Season::Summer);

/// Each is tried by itself, and then the dearest of each kind together.
pub fn measure() -> Figures {
    let (desktop, server) = (desktop(1, FULL_HD), Server::start(fake_wordpress));
    let against_usual = |worlds: &[World]| {
        medians_of_rounds(|| {
            let cost = |world| frame_cpu_ms(&desktop, &server, world);
            let before = cost(USUAL);
            let costs: Vec<f64> = worlds.iter().copied().map(cost).collect();
            let usual = (before + cost(USUAL)) / 2.0;
            let name = |(land, form, season): &World| format!("{land}-{form}-{season}");
            worlds.iter().zip(costs).map(|(world, cost)| (name(world), cost / usual)).collect()
        })
    };
    let lands = LANDS[1..].iter().map(|&land| (land, USUAL.1, USUAL.2));
    let forms = SPECIES[1..].iter().map(|&form| (USUAL.0, form, USUAL.2));
    let seasons = SEASONS[1..].iter().map(|&season| (USUAL.0, USUAL.1, season));
    let singles: Vec<World> = lands.chain(forms).chain(seasons).collect();
    let mut figures = against_usual(&singles);
    let dearest = |kind: usize| {
        let dearest =
            (3 * kind..3 * kind + 3).max_by(|&a, &b| figures[a].1.total_cmp(&figures[b].1));
        dearest.filter(|&it| figures[it].1 > 1.0).map_or(USUAL, |it| singles[it])
    };
    let together = (dearest(0).0, dearest(1).1, dearest(2).2);
    if together != USUAL && !singles.contains(&together) {
        figures.extend(against_usual(&[together]));
    }
    let worst = figures.iter().map(|it| it.1).fold(0.0, f64::max);
    figures.push(("worstWorldRatio".into(), worst));
    figures
}

/// Only a stored site has a land and a form of its own, so one is given the fullest oak's figures. The
/// site then asks not to be read, so that it keeps them.
fn frame_cpu_ms(desktop: &Desktop, server: &Server, (land, form, season): World) -> f64 {
    let oak: Value = serde_json::from_str(FULLEST_OAK).unwrap();
    server.answer(fake_wordpress);
    desktop.cli(&["site", "add", &server.url]).succeeds();
    server.answer(|_| Response::new(429, ""));
    desktop.edit_settings(|settings| {
        settings["preferences"]["season"] = json!(season);
        let site = &mut settings["sites"][0];
        (site["land"], site["form"], site["unwatched"]) = (json!(land), json!(form), json!(true));
        ["siteUrl", "siteName", "installEpoch"]
            .into_iter()
            .for_each(|key| site["identity"][key] = oak[key].clone());
    });
    let path = format!(
        ".local/share/living-tree/sites/{}.json",
        desktop.settings()["sites"][0]["id"].as_str().unwrap()
    );
    let mut record: Value =
        serde_json::from_slice(&std::fs::read(desktop.path(&path)).unwrap()).unwrap();
    record["reading"]["snapshot"] = oak.clone();
    desktop.write(&path, record.to_string());
    let mut app = Contender::app_with(desktop, &["--background", "--mode", "live"]);
    let cost = app.cost().frame_cpu_ms;
    assert_eq!(desktop.status()["snapshot"]["totalPosts"], oak["totalPosts"]);
    cost
}
