//! What the app costs when it is not drawing frames in a webview.

use std::thread::sleep;
use std::time::Duration;

use harness::Desktop;

use super::contender::{Contender, WARM_UP, desktop};
use super::measure::{FULL_HD, cpu_percent, medians_of_rounds, named};
use super::usage;
use crate::figures::Figures;

const WAKEUP_SPELL: Duration = Duration::from_secs(60);
const GENTLE_SPELL: Duration = Duration::from_secs(20);

pub fn measure() -> Figures {
    let desktop = desktop(1, FULL_HD);
    desktop.edit_settings(|settings| settings["preferences"]["releaseSeconds"] = 5.into());
    medians_of_rounds(|| {
        let (floor_start, floor) = {
            let mut floor = Contender::floor(&desktop, "quad");
            (floor.start_ms(), floor.cost())
        };
        let [memory, allocated, wakeups, cpu] = hidden(&desktop);
        let first_picture = Contender::app(&desktop, "tree", "live").start_ms();
        let gentle = Contender::app(&desktop, "tree", "gentle");
        sleep(WARM_UP);
        // The floor may not reach its 30 frames a second.
        let floor_percent = floor.frame_cpu_ms * 30.0 / 10.0;
        named(
            "",
            [
                ("hiddenMemoryRatio", memory),
                ("hiddenAllocatedRatio", allocated),
                ("hiddenWakeups", wakeups),
                ("hiddenCpuPercent", cpu),
                ("firstPictureRatio", first_picture / floor_start),
                ("gentleCpuRatio", cpu_percent(&gentle.process, GENTLE_SPELL) / floor_percent),
                ("gentleMemoryRatio", gentle.memory_mb() / floor.memory_mb),
            ],
        )
    })
}

/// Private and allocated memory over those when live, wake-ups a second and CPU. It ends with `quit`, as
/// a first run does.
fn hidden(desktop: &Desktop) -> [f64; 4] {
    let app = Contender::app(desktop, "tree", "live");
    sleep(WARM_UP);
    let memory = || [usage::private_mb(&app.process), usage::allocated_mb(&app.process)];
    let live = memory();
    let _cover = desktop.launch("xmessage", &["-geometry", "1920x1080+0+0", "Cover"]);
    desktop.wait_for_status("/monitors/0/released", true);
    sleep(WARM_UP);
    let (hidden, before) = (memory(), usage::wakeups(&app.process));
    let cpu = cpu_percent(&app.process, WAKEUP_SPELL);
    let woken = |(thread, count)| count - before.get(&thread).unwrap_or(&0.0);
    let wakeups: f64 = usage::wakeups(&app.process).into_iter().map(woken).sum();
    desktop.cli(&["quit"]).succeeds();
    [hidden[0] / live[0], hidden[1] / live[1], wakeups / WAKEUP_SPELL.as_secs_f64(), cpu]
}
