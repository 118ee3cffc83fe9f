//! Commands for the running app: `pause`, `resume`, `quit`, `status` and `reset`.

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use checkup::Level;
use engine::control::{Request, Status};
use engine::{MonitorStatus, ShownKind};
use serde_json::json;

use crate::home::{control, library};
use crate::{check, output};

const NOT_RUNNING: &str = "Living Tree is not running.";

pub fn pause(paused: bool) -> Result<()> {
    let status = control()?.ask(&Request::Pause(paused))?;
    ensure!(status.running, "{NOT_RUNNING} Start it with `living-tree-desktop`.");
    Ok(())
}

pub fn quit() -> Result<()> {
    if !control()?.quit()? {
        output::tell(format_args!("{NOT_RUNNING}"));
    }
    // After a crash, these are still to be done.
    settings::launcher::remove();
    Ok(library()?.restore_backdrop()?)
}

pub fn status(json: bool) -> Result<()> {
    let Status { running, monitors, shown } = control()?.ask(&Request::Status)?;
    if json {
        return output::print_json(&json!({
            "running": running,
            "monitors": monitors,
            "site": shown.as_ref().and_then(|shown| shown.site.as_ref()).map(output::site_json),
            "snapshot": shown.as_ref().map(|shown| &shown.snapshot),
        }));
    }
    let Some(shown) = shown else { return output::print(NOT_RUNNING) };
    match (shown.site, shown.kind) {
        (Some(site), _) => {
            output::print(format_args!(
                "Showing {} ({}): {}",
                site.title,
                output::readable(&site),
                site.status
            ))?;
            let mut told = site.problem.iter().chain(&site.sign_in_problem).chain(&site.notes);
            told.try_for_each(output::print)?;
            let mut troubles = site.findings.iter().filter(|it| it.level > Level::Note);
            troubles.try_for_each(check::print_finding)?;
        }
        (None, ShownKind::File) => output::print("Showing a snapshot file")?,
        (None, _) => output::print("Showing the demo site")?,
    }
    monitors.into_iter().try_for_each(|MonitorStatus { name, summary, frames, problem, .. }| {
        output::print(format_args!("{name}: {summary}, {frames} frames drawn"))?;
        problem.map_or(Ok(()), |problem| output::print(format_args!("  {problem}")))
    })
}

pub async fn reset(yes: bool) -> Result<()> {
    if !yes {
        let _ = write!(
            io::stderr(),
            "Remove all of Living Tree's sites, passwords and settings? [y/N] "
        );
        let mut answer = String::new();
        io::stdin().read_line(&mut answer)?;
        let agreed = matches!(answer.trim().to_lowercase().as_str(), "y" | "yes");
        ensure!(agreed, "Nothing was removed. Answer y, or pass --yes.");
    }
    let library = library()?;
    control()?.quit()?;
    settings::autostart::remove().context("Cannot turn off start at login")?;
    settings::launcher::remove();
    library.erase().await?.iter().for_each(output::warn);
    output::tell("Living Tree is reset.");
    Ok(())
}
