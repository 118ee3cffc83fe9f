//! What a program and all that it has started use, as `/proc` tells it.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use harness::Process;

/// `USER_HZ` is 100 on every Linux.
const MS_PER_TICK: f64 = 10.0;

pub fn cpu_ms(leader: &Process) -> f64 {
    let ticks =
        |stat: &[String]| stat[11..15].iter().filter_map(|it| it.parse::<f64>().ok()).sum::<f64>();
    MS_PER_TICK * group(leader).map(|(_, stat)| ticks(&stat)).sum::<f64>()
}

/// Proportional set size, which counts shared pages once.
pub fn memory_mb(leader: &Process) -> f64 {
    rollup_mb(leader, "Pss")
}

/// Without the pages of files, which the kernel may drop at any time and so hide a leak.
pub fn allocated_mb(leader: &Process) -> f64 {
    rollup_mb(leader, "Pss_Anon") + rollup_mb(leader, "Pss_Shmem")
}

/// What no other process shares.
pub fn private_mb(leader: &Process) -> f64 {
    rollup_mb(leader, "Private_Clean") + rollup_mb(leader, "Private_Dirty")
}

/// How often each thread has gone to sleep or been put aside, and so been woken. By the thread's folder.
pub fn wakeups(leader: &Process) -> HashMap<PathBuf, f64> {
    let threads = group(leader).filter_map(|(folder, _)| fs::read_dir(folder.join("task")).ok());
    let switches = |thread: fs::DirEntry| {
        let status = fs::read_to_string(thread.path().join("status")).ok()?;
        let counts = status.lines().filter_map(|line| line.split_once("ctxt_switches:"));
        Some((
            thread.path(),
            counts.filter_map(|(_, count)| count.trim().parse::<f64>().ok()).sum(),
        ))
    };
    threads.flatten().flatten().filter_map(switches).collect()
}

fn rollup_mb(leader: &Process, field: &str) -> f64 {
    let kilobytes = |folder: PathBuf| {
        let rollup = fs::read_to_string(folder.join("smaps_rollup")).ok()?;
        rollup.split_once(&format!("\n{field}:"))?.1.split_whitespace().next()?.parse::<f64>().ok()
    };
    group(leader).filter_map(|(folder, _)| kilobytes(folder)).sum::<f64>() / 1024.0
}

/// `kind` is `fd` for file handles, or `task` for threads.
pub fn count(leader: &Process, kind: &str) -> f64 {
    let entries = group(leader).filter_map(|(folder, _)| fs::read_dir(folder.join(kind)).ok());
    entries.flatten().count() as f64
}

/// Each member's folder, and the fields of its `stat` from the state on.
fn group(leader: &Process) -> impl Iterator<Item = (PathBuf, Vec<String>)> {
    let id = leader.0.id().to_string();
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(move |entry| {
        let stat = fs::read_to_string(entry.path().join("stat")).ok()?;
        let fields: Vec<String> = stat.rsplit_once(") ")?.1.split(' ').map(Into::into).collect();
        // The driver is no part of the app, and keeps a socket open for every request it has answered.
        (fields[2] == id && !stat.contains("(WebKitWebDriver)")).then(|| (entry.path(), fields))
    })
}
