//! The `living-tree` command. It links no webview, so it also runs on a server.

mod app;
mod check;
mod covers;
mod home;
mod importing;
mod output;
mod scene;
mod scene_args;
mod series_args;
mod site;
mod timelapse;

use std::process;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

/// Grow a WordPress site into a tree, and control the Living Tree wallpaper.
#[derive(Parser)]
#[command(name = "living-tree", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  living-tree site add myblog.com                   show this site on the wallpaper
  living-tree check myblog.com                      say whether it is well
  living-tree render --site myblog.com -o tree.png  make a picture, with no display
  living-tree timelapse -o life.webp                watch its whole life

The wallpaper itself is the program living-tree-desktop.";

#[derive(Subcommand)]
enum Command {
    /// Paint the settled scene to a PNG file, or a cover to an SVG
    Render(scene::RenderArgs),
    /// Print what grew, as JSON
    Inspect(scene::InspectArgs),
    /// Make a cover picture for each of a site's latest posts
    Covers(covers::CoversArgs),
    /// Print a site's figures as JSON, with where each one comes from
    Snapshot {
        /// The site's address, such as myblog.com
        url: String,
        /// Give them as they were on this day, such as 2021-06-30
        #[arg(long, value_name = "DATE", value_parser = timelapse::parse_day)]
        as_of: Option<chrono::NaiveDate>,
    },
    /// Make a clip of a site's whole life, from a sprout to today
    Timelapse(timelapse::TimelapseArgs),
    /// Say whether a site is well and, if not, why and what to do
    Check(check::CheckArgs),
    /// Add, import, list, choose and remove sites. A running app follows at once
    #[command(subcommand)]
    Site(site::Command),
    /// Stop the wallpaper's animation
    Pause,
    /// Start the wallpaper's animation again
    Resume,
    /// End the app
    Quit,
    /// Say whether the app is running, and what each monitor is doing
    Status {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// End the app, and remove its start at login, passwords and stored data
    Reset {
        /// Do not ask first
        #[arg(long, short)]
        yes: bool,
    },
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(living-tree completions bash)")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let code = match run(Cli::parse().command).await {
        Ok(is_well) => i32::from(!is_well),
        Err(error) => {
            output::report_error(&error);
            1
        }
    };
    // Returning would wait for a keyring call that has been given up on.
    process::exit(code);
}

/// False if it ran to its end but found a site unwell, or could not add one.
async fn run(command: Command) -> Result<bool> {
    let outcome = match command {
        Command::Check(args) => return check::run(args).await,
        Command::Site(command) => return site::run(command).await,
        Command::Render(args) => scene::render(args).await,
        Command::Inspect(args) => scene::inspect(args).await,
        Command::Covers(args) => covers::run(args).await,
        Command::Snapshot { url, as_of } => scene::snapshot(&url, as_of).await,
        Command::Timelapse(args) => timelapse::run(args).await,
        Command::Pause => app::pause(true),
        Command::Resume => app::pause(false),
        Command::Quit => app::quit(),
        Command::Status { json } => app::status(json),
        Command::Reset { yes } => app::reset(yes).await,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "living-tree", &mut script);
            // In bash, clap_complete spells a name that has a hyphen in two ways, and so never
            // reaches the subcommands.
            let script = String::from_utf8(script)?.replace("living__subcmd__tree", "living__tree");
            output::print(script.trim_end())
        }
    };
    outcome.map(|()| true)
}
