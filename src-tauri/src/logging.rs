//! What the app says: warnings on standard error, and a little more in a file of limited size.

use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::path::Path;

use chrono::Utc;
use env_logger::{Builder, Env, Logger, Target};
use file_rotate::compression::Compression;
use file_rotate::suffix::AppendCount;
use file_rotate::{ContentLimit, FileRotate};
use log::{Level, LevelFilter, Log, Metadata, Record};
use parking_lot::Mutex;

const MAX_WARNINGS: usize = 1000;
/// Of the file, and of the one before it.
const MAX_FILE_BYTES: usize = 256 << 10;

struct Loggers {
    terminal: Logger,
    file: Option<Logger>,
    given: Mutex<HashSet<String>>,
}

pub fn start(path: Option<&Path>) {
    let terminal =
        plain().parse_env(Env::new().default_filter_or("error,living_tree=warn")).build();
    log::set_max_level(terminal.filter().max(LevelFilter::Info));
    let loggers = Loggers { terminal, file: path.and_then(to_file), given: Mutex::default() };
    let _ = log::set_boxed_logger(Box::new(loggers));
    // Started from a menu, the app has nowhere else to say it.
    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        log::info!("{panic}");
        print(panic);
    }));
}

/// Other crates' records are left out, and `RUST_LOG` has no say, so that no request can get in.
fn to_file(path: &Path) -> Option<Logger> {
    fs::create_dir_all(path.parent()?).ok()?;
    let limit = ContentLimit::Bytes(MAX_FILE_BYTES);
    let file = FileRotate::new(path, AppendCount::new(1), limit, Compression::None, None);
    Some(
        plain()
            .filter_module("living_tree", LevelFilter::Info)
            .target(Target::Pipe(Box::new(file)))
            .build(),
    )
}

fn plain() -> Builder {
    let mut builder = Builder::new();
    builder.format(|out, record| {
        let now = Utc::now().format("%FT%TZ");
        writeln!(out, "[{now} {}] {}", record.level(), record.args())
    });
    builder
}

impl Log for Loggers {
    fn enabled(&self, metadata: &Metadata) -> bool {
        self.file.iter().chain([&self.terminal]).any(|logger| logger.enabled(metadata))
    }

    /// A session often keeps standard error in a file, so each warning is given there once: weeks beside
    /// a flaky site must fill no disk.
    fn log(&self, record: &Record) {
        self.file.iter().for_each(|file| file.log(record));
        let is_new = || is_news(&mut self.given.lock(), &record.args().to_string());
        if self.terminal.matches(record) && (self.terminal.filter() > Level::Warn || is_new()) {
            self.terminal.log(record);
        }
    }

    fn flush(&self) {}
}

fn is_news(given: &mut HashSet<String>, text: &str) -> bool {
    given.len() < MAX_WARNINGS && given.insert(text.to_owned())
}

#[test]
fn warnings_are_given_once_and_then_not_at_all() {
    let given = &mut HashSet::new();
    assert_eq!(["down", "slow", "down"].map(|text| is_news(given, text)), [true, true, false]);
    let more = (0..2 * MAX_WARNINGS).filter(|number| is_news(given, &number.to_string()));
    assert_eq!(more.count(), MAX_WARNINGS - 2);
}

#[test]
fn the_file_keeps_our_latest_words_within_its_limit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/app.log");
    let file = to_file(&path).unwrap();
    for (number, target) in (0..30_000).zip(["living_tree_engine", "hyper"].iter().cycle()) {
        let mut record = Record::builder();
        file.log(
            &record
                .level(Level::Info)
                .target(target)
                .args(format_args!("{target} {number}"))
                .build(),
        );
    }
    let files = fs::read_dir(path.parent().unwrap()).unwrap().flatten();
    let sizes: Vec<_> = files.map(|it| it.metadata().unwrap().len() as usize).collect();
    assert!(sizes.len() == 2 && sizes.iter().all(|&size| size <= MAX_FILE_BYTES), "{sizes:?}");
    let text = fs::read_to_string(path).unwrap();
    assert!(text.ends_with("living_tree_engine 29998\n") && !text.contains("hyper"));
}
