//! A grove of 200 sites in the whole app.

use std::thread::sleep;
use std::time::Duration;

use harness::{Blog, Desktop, Response, Server};
use serde_json::json;

use super::contender::{Contender, desktop};
use super::measure::{FULL_HD, medians_of_rounds, named};
use crate::figures::Figures;
use crate::worlds::SPECIES;

const SITES: usize = 200;
/// Every so many is down.
const DOWN_EVERY: usize = 33;
/// Long enough for every tree to have been painted.
const PLANTING: Duration = Duration::from_secs(45);

pub fn measure() -> Figures {
    let desktop = desktop(1, FULL_HD);
    let _server = plant(&desktop);
    medians_of_rounds(|| {
        let (floor_start, floor) = {
            let mut floor = Contender::floor(&desktop, "quad");
            (floor.start_ms(), floor.cost())
        };
        let _ = std::fs::remove_dir_all(desktop.path(super::measure::LAST_PICTURES));
        let mut app =
            Contender::app_with(&desktop, &["--scene", "grove", "--mode", "live", "--background"]);
        let start = app.start_ms();
        sleep(PLANTING);
        let grove = app.cost();
        named(
            "grove",
            [
                ("FrameCpuRatio", grove.frame_cpu_ms / floor.frame_cpu_ms),
                ("MemoryRatio", grove.memory_mb / floor.memory_mb),
                ("StartRatio", start / floor_start),
                ("FrameRate", grove.frame_rate),
            ],
        )
    })
}

/// Adds sites of every species and many sizes, which the server goes on answering for.
pub(super) fn plant(desktop: &Desktop) -> Server {
    let server = Server::start(|request| {
        let number = request.path().split('/').nth(1).and_then(|it| it.parse::<usize>().ok());
        match number.unwrap_or(0) {
            number if number % DOWN_EVERY == 1 && request.route().is_none() => {
                Response::new(500, "")
            }
            number => Blog::default().with("posts", 20 + number * 37 % 600).answer(request),
        }
    });
    let list: String = (0..SITES).map(|number| format!("{}/{number}\n", server.url)).collect();
    desktop.cli(&["site", "import", "--anyway", &desktop.write("sites.txt", list)]).succeeds();
    desktop.edit_settings(|settings| {
        let sites = settings["sites"].as_array_mut().unwrap();
        assert_eq!(sites.len(), SITES);
        sites
            .iter_mut()
            .zip(SPECIES.iter().cycle())
            .for_each(|(site, form)| site["form"] = json!(form));
    });
    server
}
