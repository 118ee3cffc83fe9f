//! The app against the floor, in turns.

use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use harness::{Desktop, Process, WebDriver, program};
use scenes::SceneKind;

use super::contender::{Contender, WARM_UP, app_args, desktop};
use super::usage;
use crate::figures::{Figures, median};

pub(super) const ROUNDS: usize = 3;
pub(super) const FULL_HD: [u32; 2] = [1920, 1080];
const STREAM_SPELL: Duration = Duration::from_secs(10);
const PAUSE: Duration = Duration::from_secs(60);

pub(super) const LAST_PICTURES: &str = ".local/share/living-tree/last-pictures";

const LEAVE_CANVAS_ALONE: &str = "
    const methods = Object.getOwnPropertyDescriptors(WebGL2RenderingContext.prototype);
    for (const [name, { value }] of Object.entries(methods))
        if (typeof value === 'function') WebGL2RenderingContext.prototype[name] = name === 'isContextLost' ? () => false : () => ({});";

pub fn oak() -> Figures {
    let desktop = desktop(1, FULL_HD);
    medians_of_rounds(|| {
        // The start is that of the first live frame, which a stored picture would pass for.
        let _ = std::fs::remove_dir_all(desktop.path(LAST_PICTURES));
        let [(floor_start, floor), (start, app)] = [false, true].map(|is_app| {
            let mut it = if is_app {
                Contender::app(&desktop, "tree", "live")
            } else {
                Contender::floor(&desktop, "quad")
            };
            (it.start_ms(), it.cost())
        });
        let still_mb = Contender::app(&desktop, "tree", "still").cost().memory_mb;
        let after_live_mb = still_after_live_mb(&desktop);
        let (loop_cpu, (stream_cpu, stream_rate)) = (empty_loop(&desktop), stream(&desktop));
        named(
            "",
            [
                ("frameCpuRatio", app.frame_cpu_ms / floor.frame_cpu_ms),
                ("memoryRatio", app.memory_mb / floor.memory_mb),
                ("streamCpuRatio", stream_cpu / loop_cpu),
                ("stillMemoryRatio", still_mb.max(after_live_mb) / floor.memory_mb),
                ("stillFromStartMemoryRatio", still_mb / floor.memory_mb),
                ("startRatio", start / floor_start),
                ("floorFrameCpuMs", floor.frame_cpu_ms),
                ("floorMemoryMb", floor.memory_mb),
                ("floorStartMs", floor_start),
                ("emptyLoopCpuPercent", loop_cpu),
                ("streamFrameRate", stream_rate),
                ("frameRate", app.frame_rate),
            ],
        )
    })
}

fn still_after_live_mb(desktop: &Desktop) -> f64 {
    let app = Contender::app(desktop, "tree", "live");
    sleep(WARM_UP);
    desktop.tool(
        &program("living-tree-desktop").to_string_lossy(),
        &["--background", "--mode", "still"],
    );
    desktop.wait_for_states(&["still user"]);
    sleep(WARM_UP);
    app.memory_mb()
}

fn empty_loop(desktop: &Desktop) -> f64 {
    let floor = Contender::floor(desktop, "loop");
    sleep(WARM_UP / 2);
    cpu_percent(&floor.process, STREAM_SPELL)
}

/// The CPU and the frame rate of a page that does all but draw.
fn stream(desktop: &Desktop) -> (f64, f64) {
    let page = WebDriver::start(desktop, &app_args("tree", "live"));
    page.turn_to("wallpaper");
    desktop.wait_for_frames(1);
    page.run(LEAVE_CANVAS_ALONE, &[]);
    sleep(WARM_UP);
    let (before, cpu, after) =
        (desktop.frames(), cpu_percent(&page.process, STREAM_SPELL), desktop.frames());
    (cpu, (after - before) as f64 / STREAM_SPELL.as_secs_f64())
}

/// Nothing is busy, so the rounds can run side by side.
pub fn paused() -> Figures {
    let desktops = [(); ROUNDS].map(|()| [(); 2].map(|()| desktop(1, FULL_HD)));
    let rounds = desktops.each_ref().map(|[covered, other]| {
        let app = Contender::app(covered, "tree", "live");
        app.start_ms();
        let cover = covered.launch("xmessage", &["-geometry", "1920x1080+0+0", "Cover"]);
        covered.wait_for_states(&["paused covered"]);
        (app, Contender::floor(other, "idle"), cover)
    });
    sleep(WARM_UP);
    let extra = thread::scope(|scope| {
        let watch = |process| scope.spawn(move || cpu_percent(process, PAUSE));
        let watchers =
            rounds.each_ref().map(|(app, floor, _)| [&app.process, &floor.process].map(watch));
        watchers.map(|pair| pair.map(|it| it.join().unwrap())).map(|[app, floor]| app - floor)
    });
    named("", [("pausedCpuPercent", median(extra))])
}

pub fn others() -> Figures {
    let singles = SceneKind::ALL[1..].iter().filter(|&&scene| scene != SceneKind::Grove);
    let scenes = singles.map(|scene| (scene.to_string(), scene.to_string())).collect();
    let oak = |name: &str| vec![(name.to_owned(), "tree".to_owned())];
    [(1, FULL_HD, scenes), (1, [3840, 2160], oak("fourK")), (3, FULL_HD, oak("threeMonitors"))]
        .into_iter()
        .flat_map(|(monitors, size, cases)| against_floor(&desktop(monitors, size), &cases))
        .collect()
}

/// Each case is a name and a scene.
fn against_floor(desktop: &Desktop, cases: &[(String, String)]) -> Figures {
    medians_of_rounds(|| {
        let floor = Contender::floor(desktop, "quad").cost();
        let figures = |(name, scene): &(String, String)| {
            let app = Contender::app(desktop, scene, "live").cost();
            let mut figures = named(
                name,
                [
                    ("FrameCpuRatio", app.frame_cpu_ms / floor.frame_cpu_ms),
                    ("CpuRatio", app.cpu_percent / floor.cpu_percent),
                    ("MemoryRatio", app.memory_mb / floor.memory_mb),
                    ("FrameRate", app.frame_rate),
                ],
            );
            // A cover at rest has no frames to share its cost among.
            figures.drain(..usize::from(scene == "cover"));
            figures
        };
        cases.iter().flat_map(figures).collect()
    })
}

pub(super) fn cpu_percent(process: &Process, spell: Duration) -> f64 {
    let (start, before) = (Instant::now(), usage::cpu_ms(process));
    sleep(spell);
    (usage::cpu_ms(process) - before) / start.elapsed().as_secs_f64() / 10.0
}

pub(super) fn named<const N: usize>(prefix: &str, figures: [(&str, f64); N]) -> Figures {
    figures.map(|(key, value)| (format!("{prefix}{key}"), value)).into()
}

pub(super) fn medians_of_rounds(round: impl Fn() -> Figures) -> Figures {
    let rounds = [(); ROUNDS].map(|()| round());
    let keys = rounds[0].iter().map(|(key, _)| key.clone()).enumerate();
    keys.map(|(index, key)| (key, median(rounds.iter().map(|round| round[index].1)))).collect()
}
