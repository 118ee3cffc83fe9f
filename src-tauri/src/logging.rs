//! What the app says on standard error, which a desktop session often keeps in a file.

use std::collections::HashSet;
use std::io::Write;

use env_logger::{Builder, Env};
use log::Level;
use parking_lot::Mutex;

const MAX_WARNINGS: usize = 1000;

/// Each warning is given once, so that weeks beside a flaky site fill no disk.
pub fn start() {
    let given = Mutex::new(HashSet::new());
    Builder::from_env(Env::new().default_filter_or("error,living_tree=warn"))
        .format(move |out, record| {
            let text = record.args().to_string();
            if log::max_level() > Level::Warn || is_news(&mut given.lock(), &text) {
                writeln!(out, "[{} {}] {text}", out.timestamp(), record.level())
            } else {
                Ok(())
            }
        })
        .init();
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
