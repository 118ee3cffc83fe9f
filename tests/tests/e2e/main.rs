//! One program for all of them, so that they are linked once and no core waits for a slow file.

mod accounts;
mod commands;
mod creature;
mod generated_types;
mod native_window;
mod odd_servers;
mod painters;
mod past;
mod power;
mod real_sites;
mod recovery;
mod releases;
mod resting;
mod scene_table;
mod scenes;
mod settings_window;
mod site_list;
mod stored_data;
mod sway;
mod wallpaper;
mod watching;
mod x11;

const WALLPAPER: &str = "Living Tree wallpaper";
const SETTINGS: &str = "Living Tree settings";
const LIVE: &[&str] = &["--background", "--mode", "live"];
const STILL: &[&str] = &["--background", "--mode", "still"];
