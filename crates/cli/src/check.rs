//! `check`: how sites are now.

use anyhow::{Context, Result, ensure};
use checkup::{Condition, Finding};
use chrono::Local;
use clap::Args;
use engine::control::Request;
use engine::{Library, SiteState};
use serde_json::{Value, json};
use settings::Site;

use crate::home::{library, tell_app};
use crate::output;

#[derive(Args)]
#[command(after_help = "The exit status is 0 if every site is well, and 1 otherwise.")]
pub struct CheckArgs {
    /// Any sites' addresses, in the list or not [default: the active site]
    #[arg(value_name = "URL")]
    urls: Vec<String>,
    /// Check every site in the list
    #[arg(long)]
    all: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// Says whether every site is well.
pub async fn run(args: CheckArgs) -> Result<bool> {
    let library = library()?;
    let states = library.check(&sites(&library, &args).await?).await?;
    if states.iter().any(|it| !it.site.is_guest()) {
        tell_app(&Request::Reload)?;
    }
    if args.json {
        output::print_json(&states.iter().map(|it| report(&library, it)).collect::<Vec<_>>())?;
    } else {
        states.iter().try_for_each(print)?;
    }
    Ok(states.iter().all(|it| it.condition() == Condition::Well))
}

async fn sites(library: &Library, CheckArgs { urls, all, .. }: &CheckArgs) -> Result<Vec<Site>> {
    let settings = library.settings()?;
    let mut sites = if *all { settings.sites.clone() } else { Vec::new() };
    for url in urls {
        let site =
            library.find_or_guest(&url.parse().with_context(|| text::one_line(url))?).await?;
        if sites.iter().all(|other| other.id != site.id) {
            sites.push(site);
        }
    }
    if sites.is_empty() {
        sites.extend(settings.active().cloned());
    }
    ensure!(
        !sites.is_empty(),
        "There is no site to check. Give an address, as in `living-tree check myblog.com`."
    );
    Ok(sites)
}

fn report(library: &Library, state: &SiteState) -> Value {
    json!({
        "url": state.site.address.to_string(),
        "name": state.title(),
        "state": state.condition(),
        "responseMs": state.record.checkup.response_ms(),
        "certificateExpires": state.record.checkup.certificate_expires(),
        "findings": state.findings().into_iter().map(output::finding_json).collect::<Vec<_>>(),
        "last30Days": library.reliability(&state.site.id).map_err(output::warn).ok().flatten(),
    })
}

fn print(state: &SiteState) -> Result<()> {
    let checkup = &state.record.checkup;
    let how = match state.condition() {
        Condition::Unknown if checkup.offline_since().is_some() => {
            "cannot be checked: this computer seems to be offline".into()
        }
        Condition::Unknown => "cannot be checked".into(),
        condition => format!("is {condition}"),
    };
    let speed =
        checkup.response_ms().map(|ms| format!(", and answers in {ms} ms")).unwrap_or_default();
    output::print(format_args!(
        "{} ({}) {how}{speed}.",
        state.title(),
        state.site.address.readable()
    ))?;
    state.findings().into_iter().try_for_each(print_finding)
}

pub fn print_finding(finding: &Finding) -> Result<()> {
    let Finding { id, level, message, since, .. } = finding;
    let since = since.with_timezone(&Local).format("%F %R");
    output::print(format_args!(
        "  {level} ({id}, since {since}): {message}\n    {}",
        output::advice(finding)
    ))
}
