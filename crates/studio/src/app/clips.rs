//! What the command takes for a time-lapse, beside what it takes for one picture.

use std::fs;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use harness::{Home, Process, program};

use super::measure::{medians_of_rounds, named};
use super::usage;
use crate::figures::Figures;
use crate::pictures::FULLEST_OAK;

const SIZE: &str = "1280x720";
const RENDERS: u32 = 5;

pub fn measure() -> Figures {
    let home = Home::default();
    home.write("oak.json", FULLEST_OAK);
    let run = |line: &str| cost(&home, &format!("{line} --snapshot oak.json"));
    let mut figures = medians_of_rounds(|| {
        let renders =
            (0..RENDERS).map(|_| run(&format!("render --hour 12 --size {SIZE} -o a.png")).0);
        let render = renders.sum::<f64>() / f64::from(RENDERS);
        let frame = |format: clip::Format| {
            let (cpu_ms, _) = run(&format!("timelapse --size {SIZE} -o a.{}", format.extension()));
            cpu_ms / f64::from(20 * format.frames_a_second()) / render
        };
        let (gif, webp) = (frame(clip::Format::Gif), frame(clip::Format::Webp));
        named(
            "timelapse",
            [("FrameRatio", gif.max(webp)), ("GifFrameRatio", gif), ("WebpFrameRatio", webp)],
        )
    });
    let [short, long] =
        [20, 200].map(|seconds| run(&format!("timelapse --seconds {seconds} -o a.gif")).1);
    figures.push(("timelapseMemoryRatio".into(), long / short));
    figures
}

/// A run's CPU in milliseconds, and the most memory that it held, in kilobytes.
fn cost(home: &Home, line: &str) -> (f64, f64) {
    let mut command = home.command(program("living-tree"));
    let mut process = Process::start(command.args(line.split(' ')).stderr(Stdio::null()));
    let (status, mut most) = (format!("/proc/{}/status", process.0.id()), 0.0);
    let peak = || {
        fs::read_to_string(&status)
            .ok()?
            .split_once("VmHWM:")?
            .1
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    };
    // One that has ended has no memory, but tells its CPU until it is waited for.
    while let Some(peak) = peak() {
        most = peak;
        sleep(Duration::from_millis(10));
    }
    let cpu_ms = usage::cpu_ms(&process);
    assert!(process.0.wait().is_ok_and(|status| status.success()), "{line}");
    (cpu_ms, most)
}
