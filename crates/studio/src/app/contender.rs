//! The app or the floor, running on a desktop.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use harness::{Desktop, Process, program, run, wait_until};
use serde_json::json;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

use super::usage;
use crate::pictures::FULLEST_OAK;

/// Long enough for a tree to have grown in.
pub const WARM_UP: Duration = Duration::from_secs(8);
const SPELL: Duration = Duration::from_secs(6);
const MEMORY_READINGS: u32 = 10;

/// A desktop whose app shows the fullest oak at noon, when given `app_args`.
pub fn desktop(monitors: u32, [width, height]: [u32; 2]) -> Desktop {
    let desktop = Desktop::start(monitors * width, height);
    desktop.set_monitors(monitors, width, height);
    desktop.write("oak.json", FULLEST_OAK);
    desktop.set_preferences(json!({ "hour": 12, "season": "summer" }));
    desktop
}

pub fn app_args<'a>(scene: &'a str, mode: &'a str) -> [&'a str; 6] {
    ["--snapshot", "oak.json", "--scene", scene, "--mode", mode]
}

/// The last contender's picture would otherwise stay on the screen, and pass for a first frame.
fn command(desktop: &Desktop, name: &str) -> Command {
    wait_until("an empty desktop", || {
        run(desktop.command("wmctrl").arg("-l"), "").stdout.is_empty()
    });
    desktop.tool("xsetroot", &["-solid", "black"]);
    desktop.command(program(name))
}

pub struct Contender<'a> {
    pub process: Process,
    desktop: &'a Desktop,
    launched: Instant,
}

/// What a spell of running cost.
pub struct Cost {
    pub frame_cpu_ms: f64,
    pub frame_rate: f64,
    pub cpu_percent: f64,
    pub memory_mb: f64,
}

impl<'a> Contender<'a> {
    pub fn app(desktop: &'a Desktop, scene: &str, mode: &str) -> Self {
        Self::app_with(desktop, &app_args(scene, mode))
    }

    pub fn app_with(desktop: &'a Desktop, args: &[&str]) -> Self {
        let mut command = command(desktop, "living-tree-desktop");
        desktop.log_output(command.args(args));
        Self { launched: Instant::now(), process: Process::start(&mut command), desktop }
    }

    /// `task` is as `ui/floor` has it.
    pub fn floor(desktop: &'a Desktop, task: &str) -> Self {
        let mut command = command(desktop, "examples/floor");
        desktop.log_output(command.arg(task)).stdin(Stdio::piped()).stdout(Stdio::piped());
        Self { launched: Instant::now(), process: Process::start(&mut command), desktop }
    }

    /// From the launch until the screen shows a blue sky, which only a drawn frame has.
    pub fn start_ms(&self) -> f64 {
        let (x11, screen) = x11rb::connect(Some(self.desktop.x_display())).unwrap();
        let root = x11.setup().roots[screen].root;
        loop {
            let pixel = x11.get_image(ImageFormat::Z_PIXMAP, root, 60, 20, 1, 1, u32::MAX);
            let bgr = pixel.unwrap().reply().unwrap().data;
            if bgr[0] > 150 && bgr[2] < bgr[0] {
                return 1000.0 * self.launched.elapsed().as_secs_f64();
            }
            assert!(self.launched.elapsed() < 4 * WARM_UP, "no frame came");
            sleep(Duration::from_millis(5));
        }
    }

    pub fn cost(&mut self) -> Cost {
        sleep(WARM_UP.saturating_sub(self.launched.elapsed()));
        let first = self.tally();
        sleep(SPELL);
        let last = self.tally();
        let (seconds, frames, cpu_ms) =
            ((last.0 - first.0).as_secs_f64(), last.1 - first.1, last.2 - first.2);
        Cost {
            frame_cpu_ms: cpu_ms / frames,
            frame_rate: frames / seconds,
            cpu_percent: cpu_ms / seconds / 10.0,
            memory_mb: self.memory_mb(),
        }
    }

    /// WebKit makes and frees screen-sized buffers for every frame, so one reading may be 8 MB off.
    pub fn memory_mb(&self) -> f64 {
        let read = |_| {
            sleep(Duration::from_millis(50));
            usage::memory_mb(&self.process)
        };
        (0..MEMORY_READINGS).map(read).sum::<f64>() / f64::from(MEMORY_READINGS)
    }

    /// The time, the frames and the CPU so far.
    fn tally(&mut self) -> (Instant, f64, f64) {
        // The app's count rises a batch at a time, and is exact only just afterwards.
        let (asked, stale) = (Instant::now(), self.frames());
        let mut frames = stale;
        while frames == stale && asked.elapsed() < Duration::from_secs(1) {
            sleep(Duration::from_millis(30));
            frames = self.frames();
        }
        (Instant::now(), frames, usage::cpu_ms(&self.process))
    }

    fn frames(&mut self) -> f64 {
        let child = &mut self.process.0;
        let Some((input, output)) = child.stdin.as_mut().zip(child.stdout.as_mut()) else {
            let status = self.desktop.status();
            return status["monitors"]
                .as_array()
                .unwrap()
                .iter()
                .filter_map(|it| it["frames"].as_f64())
                .sum();
        };
        writeln!(input).unwrap();
        BufReader::new(output).lines().next().unwrap().unwrap().parse().unwrap()
    }
}
