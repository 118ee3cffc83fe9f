//! One program for all of them, so that they are linked once and no core waits for a slow file.

mod accounts;
mod commands;
mod creature;
mod feeds;
mod generated_types;
mod history;
mod odd_servers;
mod painters;
mod power;
mod real_sites;
mod recovery;
mod scenes;
mod settings_window;
mod stored_data;
mod sway;
mod wallpaper;
mod x11;

use chrono::{DateTime, TimeDelta, Utc};

const WALLPAPER: &str = "Living Tree wallpaper";
const SETTINGS: &str = "Living Tree settings";
const LIVE: &[&str] = &["--background", "--mode", "live"];
const STILL: &[&str] = &["--background", "--mode", "still"];

fn at(minute: &str) -> DateTime<Utc> {
    format!("{minute}:00Z").parse().unwrap()
}

fn now() -> DateTime<Utc> {
    at("2025-06-15T12:00")
}

fn days(count: i64) -> TimeDelta {
    TimeDelta::days(count)
}
