//! What it costs to watch a long list, and whether sites that hang hold anything up.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::sleep;
use std::time::Duration;

use harness::{Blog, Desktop, Request, Response, Server};

use super::contender::{WARM_UP, desktop};
use super::measure::cpu_percent;
use crate::figures::Figures;

const SITES: usize = 200;
const HANGING: usize = 20;
/// The default `watchSeconds`. Each site is visited once in any spell of this length.
const INTERVAL: Duration = Duration::from_secs(300);
const FRAME_SPELL: Duration = Duration::from_secs(20);
/// Of a block theme's home page.
const PAGE_BYTES: usize = 100_000;

/// The sites that have been visited, of those that never hang.
type Visits = Arc<Mutex<HashSet<usize>>>;

pub fn measure() -> Figures {
    let desktop = desktop(1, [640, 360]);
    let (visits, do_hang) = (Visits::default(), Arc::new(AtomicBool::new(false)));
    let server = desktop.start_secure_site();
    serve_sites(&server, Arc::clone(&visits), Arc::clone(&do_hang));
    for site in 0..SITES {
        desktop
            .cli(&["site", "add", &format!("{}/{site}", server.url), "--certificate", "site.pem"])
            .succeeds();
    }

    let app = desktop.start_app(&["--background", "--mode", "still"]);
    sleep(WARM_UP);
    let cpu = cpu_percent(&app.process, INTERVAL);
    app.quit();

    // After a start every site is due, so both runs visit as fast as the app ever does.
    let [(frames, visited), (hindered_frames, hindered_visited)] = [false, true].map(|hangs| {
        do_hang.store(hangs, Ordering::Relaxed);
        visits.lock().unwrap().clear();
        let app = desktop.start_app(&["--background", "--mode", "live"]);
        sleep(WARM_UP);
        let frames = count_frames(&desktop);
        let visited = visits.lock().unwrap().len() as f64;
        app.quit();
        (frames, visited)
    });
    [
        ("watchCpuPercent", cpu),
        ("hangingVisitRatio", hindered_visited / visited),
        ("hangingFrameRatio", hindered_frames / frames),
    ]
    .map(|(key, value)| (key.into(), value))
    .into()
}

fn count_frames(desktop: &Desktop) -> f64 {
    let before = desktop.frames();
    sleep(FRAME_SPELL);
    (desktop.frames() - before) as f64
}

fn serve_sites(server: &Server, visits: Visits, do_hang: Arc<AtomicBool>) {
    let post = r#"<article class="post"><h2><a href="/a">A title</a></h2><p>Some words of an excerpt, and some more.</p></article>"#;
    let page = format!(
        r#"<html><head><title>A</title><link rel="https://api.w.org/" href="wp-json/"></head><body>{}</body></html>"#,
        post.repeat(PAGE_BYTES / post.len())
    );
    server.answer(move |request: &Request| {
        let Ok(site) = request.target.trim_matches('/').parse::<usize>() else {
            return Blog::default().answer(request);
        };
        // The first in the list are the first to be visited.
        if site < HANGING && do_hang.load(Ordering::Relaxed) {
            sleep(INTERVAL);
        }
        if site >= HANGING {
            visits.lock().unwrap().insert(site);
        }
        Response::new(200, page.as_str())
    });
}
