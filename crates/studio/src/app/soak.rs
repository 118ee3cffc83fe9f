//! Weeks of changes in half an hour. Two apps take them: a wallpaper, whose windows are replaced as
//! monitors come and go, and a window whose one page lives through it all.

use std::collections::HashSet;
use std::fs;
use std::sync::Mutex;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use fastrand::Rng;
use harness::{Desktop, Response, Server, WebDriver, fake_wordpress, wait_until};
use scenes::SceneKind;
use serde_json::json;

use super::usage;
use crate::figures::median;

const SITES: usize = 4;
const WATCHED: usize = 200;
const CHANGES_PER_LAP: usize = 12;
const FRAME_RATE: u32 = 10;

/// What is sampled after each lap, and by how much it may differ between early and late laps.
const GAUGES: [(&str, f64); 10] = [
    ("wallpaper MB", 25.0),
    ("handles", 4.0),
    ("threads", 4.0),
    ("window MB", 25.0),
    ("handles", 4.0),
    ("threads", 4.0),
    ("GL objects", 8.0),
    ("log repeats", 0.0),
    ("log kinds", 0.0),
    ("frames lost", 3.0),
];

/// Counts from now on, so the figure may start below zero.
const COUNT_GL_OBJECTS: &str = "
    window.glObjects = 0;
    const gl = WebGL2RenderingContext.prototype;
    for (const kind of ['Buffer', 'Texture', 'VertexArray', 'Framebuffer', 'Program', 'Sampler']) {
        const [create, remove] = [gl[`create${kind}`], gl[`delete${kind}`]];
        gl[`create${kind}`] = function () { glObjects += 1; return create.call(this); };
        gl[`delete${kind}`] = function (it) { if (it) glObjects -= 1; remove.call(this, it); };
    }";

pub fn run(minutes: u64) -> Result<()> {
    let desktops = [(); 2].map(|()| Desktop::start(640, 300));
    let [wall, window] = &desktops;
    // Now and then two faults in a row make an outage, which is told.
    let _daemons = desktops.each_ref().map(|desktop| {
        let daemon = desktop.launch("sh", &["-c", "exec dunst >/dev/null 2>&1"]);
        wait_until("dunst", || desktop.bus_names().contains("org.freedesktop.Notifications"));
        daemon
    });
    let server = Server::start(fake_wordpress);
    let sites: Vec<_> = (0..SITES).map(|number| format!("{}/site{number}", server.url)).collect();
    for desktop in &desktops {
        for site in &sites {
            desktop.cli(&["site", "add", site]).succeeds();
        }
    }
    // The wallpaper also watches a long list, which is its grove.
    let many: String =
        (SITES..WATCHED).map(|number| format!("{}/site{number}\n", server.url)).collect();
    wall.cli(&["site", "import", &wall.write("sites.txt", many)]).succeeds();
    make_moody(&server);
    let app = wall.start_app(&["--background", "--mode", "live"]);
    let page = WebDriver::start(window, &["--background", "--mode", "live", "--windowed"]);
    page.turn_to("wallpaper");
    page.run(COUNT_GL_OBJECTS, &[]);

    let show = |site: &str, scene: SceneKind| {
        for desktop in &desktops {
            let preferences = json!({ "scene": scene, "hour": 12, "frameRate": FRAME_RATE, "pollSeconds": 1, "releaseSeconds": 5, "watchSeconds": 60 });
            desktop.set_preferences(preferences);
            desktop.cli(&["site", "use", site]).succeeds();
        }
    };
    let resize = |monitors, width: u32, height: u32| {
        wall.set_monitors(monitors, width, height);
        window.tool("wmctrl", &["-r", "Living Tree", "-e", &format!("0,0,0,{width},{height}")]);
    };
    let (start, mut dice, mut laps) = (Instant::now(), Rng::with_seed(8), Vec::new());
    let mut kinds = HashSet::new();
    println!("minute{}", GAUGES.map(|(name, _)| format!("{name:>14}")).concat());
    while start.elapsed() < Duration::from_secs(60 * minutes) {
        for _ in 0..CHANGES_PER_LAP {
            show(&sites[dice.usize(..SITES)], SceneKind::ALL[dice.usize(..SceneKind::ALL.len())]);
            if dice.u8(..4) == 0 {
                resize(dice.u32(1..=2), dice.u32(200..=320), dice.u32(150..=270));
            }
            sleep(Duration::from_secs(3));
        }
        wall.cli(&["pause"]).succeeds();
        wall.wait_for_status("/monitors/0/released", true);
        wall.cli(&["resume"]).succeeds();
        // Every sample is of the same picture.
        show(&sites[0], SceneKind::Tree);
        resize(1, 320, 200);
        sleep(Duration::from_secs(10));
        let frames = || desktops.iter().map(Desktop::frames).sum::<u64>() as f64;
        let (before, (), after) = (frames(), sleep(Duration::from_secs(3)), frames());
        let repeats = read_logs(&desktops, &server, &mut kinds);
        let used = |it| [usage::allocated_mb(it), usage::count(it, "fd"), usage::count(it, "task")];
        let others = [
            page.run("return glObjects", &[]).as_f64().unwrap_or(f64::NAN),
            repeats as f64,
            kinds.len() as f64,
            (f64::from(2 * 3 * FRAME_RATE) - (after - before)).max(0.0),
        ];
        let lap = [&used(&app.process)[..], &used(&page.process), &others].concat();
        let cells: Vec<_> = lap.iter().map(|value| format!("{value:>14.0}")).collect();
        println!("{:>6}{}", start.elapsed().as_secs() / 60, cells.concat());
        laps.push(lap);
    }
    println!("The server was asked {} times.", server.requests().len());
    judge(&laps)
}

/// Counts the lines that an app has logged before, and prints each new kind of line, whichever site it
/// names. A log's size would not do: a site may meet a fault for the first time at any moment.
fn read_logs(desktops: &[Desktop], server: &Server, kinds: &mut HashSet<String>) -> usize {
    let host = server.url.trim_start_matches("http://");
    let mut repeats = 0;
    for desktop in desktops {
        let (log, mut seen) =
            (fs::read_to_string(desktop.path("app.log")).unwrap(), HashSet::new());
        for line in log.lines().filter(|it| !it.is_empty()) {
            let untimed = line.split_once("] ").map_or(line, |(_, rest)| rest);
            repeats += usize::from(!seen.insert(untimed));
            let kind = untimed.split_once(": ").filter(|(site, _)| site.starts_with(host));
            if kinds.insert(kind.map_or(untimed, |(_, message)| message).to_owned()) {
                println!("{line}");
            }
        }
    }
    repeats
}

/// The first quarter fills caches, so the second is held against the last.
fn judge(laps: &[Vec<f64>]) -> Result<()> {
    let quarter = laps.len() / 4;
    ensure!(quarter > 0, "That was too short to judge.");
    for (index, (name, allowance)) in GAUGES.into_iter().enumerate() {
        let [early, late] = [quarter, laps.len() - quarter]
            .map(|from| median(laps[from..from + quarter].iter().map(|lap| lap[index])));
        ensure!(late <= early + allowance, "{name} went from {early:.0} to {late:.0}.");
    }
    Ok(())
}

/// One reply in twelve becomes a fault.
fn make_moody(server: &Server) {
    let dice = Mutex::new(Rng::with_seed(8));
    server.answer(move |request| match dice.lock().unwrap().u8(..48) {
        0 => Response::new(500, "Error establishing a database connection"),
        1 => Response::new(429, "").with("Retry-After: 1"),
        2 => Response::new(200, r#"[{"date_gmt":"#),
        3 => Response::drip(),
        _ => fake_wordpress(request),
    });
}
