//! What becomes of the files and of memory, however the saving goes.

use std::io::{BufRead, BufReader};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{env, fs, panic, thread};

use living_tree_clip::{Error, save};
use tempfile::{TempDir, tempdir};

use crate::{noise, save_all};

const NAMES: [&str; 3] = ["a.gif", "a.webp", "a.mp4"];

/// A folder with an older file in it.
struct Older {
    folder: TempDir,
    path: PathBuf,
}

impl Older {
    fn named(name: &str) -> Self {
        let folder = tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, "older").unwrap();
        Self { folder, path }
    }

    fn assert_whole_and_alone(&self) {
        assert_eq!(fs::read(&self.path).unwrap(), b"older");
        assert_eq!(fs::read_dir(&self.folder).unwrap().count(), 1);
    }

    /// Runs [`child`] on it after a line of shell, with this folder for its temporary files too.
    fn child(&self, setup: &str, frames: usize) -> Command {
        let mut command = Command::new("/bin/sh");
        let line = format!("{setup}\nexec \"$0\" --ignored --nocapture --exact saving::child");
        command.args(["-c", &line]).arg(env::current_exe().unwrap());
        command.env("CLIP", &self.path).env("FRAMES", frames.to_string());
        command.env("TMPDIR", self.folder.path());
        command
    }

    fn child_says(&self, setup: &str, frames: usize) -> String {
        String::from_utf8(self.child(setup, frames).output().unwrap().stdout).unwrap()
    }
}

#[test]
#[ignore = "It is the process that other tests limit, measure and kill."]
fn child() {
    let (Ok(path), Ok(frames)) = (env::var("CLIP"), env::var("FRAMES")) else { return };
    let paint = |index| noise([96, 96], index);
    let progress = |done| {
        println!("done {done}");
        ControlFlow::Continue(())
    };
    if let Err(error) = save(Path::new(&path), frames.parse().unwrap(), || paint, progress) {
        println!("{error}");
    }
    println!("{}", fs::read_to_string("/proc/self/status").unwrap());
}

#[test]
fn stopping_leaves_the_older_file_and_painting_keeps_just_ahead() {
    let threads = thread::available_parallelism().unwrap().get();
    for older in NAMES.map(Older::named) {
        let (painters, painted, mut steps) = (AtomicUsize::new(0), AtomicUsize::new(0), vec![]);
        let new_painter = || {
            painters.fetch_add(1, Ordering::SeqCst);
            |index| {
                painted.fetch_add(1, Ordering::SeqCst);
                noise([16, 16], index)
            }
        };
        let progress = |done| {
            steps.push(done);
            thread::sleep(Duration::from_millis(20));
            if done < 4 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        assert!(matches!(save(&older.path, 5000, new_painter, progress), Err(Error::Stopped)));
        assert_eq!((steps, painters.into_inner()), (vec![1, 2, 3, 4], threads));
        assert!(painted.into_inner() <= 4 + 2 * threads);
        older.assert_whole_and_alone();
    }
}

#[test]
fn a_kill_leaves_the_older_file_and_no_other() {
    for older in NAMES.map(Older::named) {
        let mut child = older.child("", 10_000).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap() == "done 10"));
        child.kill().and_then(|()| child.wait()).unwrap();
        older.assert_whole_and_alone();
    }
}

#[test]
fn a_full_disk_is_an_error_and_leaves_the_older_file() {
    for older in NAMES.map(Older::named) {
        let said = older.child_says("trap '' XFSZ; ulimit -f 20", 40);
        assert!(said.contains("The clip could not be") && said.contains("too large"), "{said}");
        older.assert_whole_and_alone();
    }
}

#[test]
fn only_an_mp4_needs_ffmpeg_and_says_so_at_once() {
    let [gif, webp, mp4] = NAMES.map(Older::named);
    for older in [gif, webp] {
        older.child_says("PATH=$TMPDIR", 2);
        assert!(fs::read(&older.path).unwrap().len() > 1000);
    }
    let said = mp4.child_says("PATH=$TMPDIR", 2);
    assert!(said.contains("needs ffmpeg") && !said.contains("done 1"), "{said}");
    mp4.assert_whole_and_alone();
}

#[test]
fn a_longer_clip_takes_no_more_memory() {
    // The first must be long enough to fill every thread's queue.
    let short = 20 + 3 * thread::available_parallelism().unwrap().get();
    for older in NAMES.map(Older::named) {
        let [less, more] = [short, short + 300].map(|frames| {
            let said = older.child_says("", frames);
            assert!(said.contains(&format!("done {frames}\n")), "{said}");
            let peak = said.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
            peak.parse::<usize>().unwrap()
        });
        // To keep even the compressed frames would take 2 MB.
        assert!(more < less + 1500, "{:?}: {less} kB, then {more}", older.path);
    }
}

#[test]
fn bad_frames_and_a_painters_panic_lose_nothing() {
    for older in NAMES.map(Older::named) {
        let (path, small) = (&older.path, |index| noise([8, 8], index));
        assert!(matches!(save_all(path, 0, small), Err(Error::Length)));
        assert!(matches!(save_all(path, 18_001, small), Err(Error::Length)));
        assert!(matches!(save_all(path, 9, |it| noise([8, 8 + it / 5], it)), Err(Error::Size)));
        for size in [[0, 8], [16_384, 1]] {
            assert!(matches!(save_all(path, 9, |it| noise(size, it)), Err(Error::Size)));
        }
        let failing = |index| if index == 3 { panic!("a painter fails") } else { small(index) };
        assert!(panic::catch_unwind(|| save_all(path, 9, failing)).is_err());
        older.assert_whole_and_alone();
    }
}

#[test]
fn a_bad_name_is_refused_before_painting_and_a_link_stays_a_link() {
    let older = Older::named("a.gif");
    let beside = |name| older.folder.path().join(name);
    let refusal = |name| save_all(&beside(name), 1, |_| unreachable!()).unwrap_err();
    fs::create_dir(beside("folder.gif")).unwrap();
    assert!(matches!(["a.png", "gif"].map(refusal), [Error::UnknownFormat, Error::UnknownFormat]));
    assert!(matches!(["no/a.gif", "folder.gif"].map(refusal), [Error::Write(_), Error::Write(_)]));

    std::os::unix::fs::symlink(&older.path, beside("link.gif")).unwrap();
    save_all(&beside("link.gif"), 1, |index| noise([8, 8], index)).unwrap();
    assert!(beside("link.gif").is_symlink() && fs::read(&older.path).unwrap().starts_with(b"GIF"));
}
