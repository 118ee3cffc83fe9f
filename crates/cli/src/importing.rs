//! Adding many sites, and exporting them all.

use std::path::Path;

use anyhow::{Context, Result, bail};
use engine::control::Request;
use engine::{Arrival, Incoming, Library, Outcome};
use indicatif::{ProgressBar, ProgressStyle};

use crate::home::tell_app;
use crate::output;

/// Prints what becomes of each line, and says whether all are now in the list.
pub async fn add(library: &Library, incoming: Incoming, anyway: bool) -> Result<bool> {
    let progress = ProgressBar::new(incoming.count() as u64)
        .with_style(ProgressStyle::with_template("Reading sites {wide_bar} {pos}/{len}")?);
    let mut arrivals = Vec::new();
    let tell = |arrival: Arrival| {
        // The sites are worth adding even if nobody can be told.
        let _ = progress.suspend(|| output::print(words(&arrival)));
        progress.inc(1);
        arrivals.push(arrival);
    };
    let outcome = tokio::select! {
        outcome = library.add_several(incoming, anyway, tell) => outcome.map(|()| true),
        Ok(()) = tokio::signal::ctrl_c() => Ok(false),
    };
    progress.finish_and_clear();
    tell_app(&Request::Reload)?;
    let is_finished = outcome?;

    let count = |of: &[Outcome]| arrivals.iter().filter(|it| of.contains(&it.outcome)).count();
    let failed = count(&[Outcome::Failed, Outcome::NotAnAddress]);
    output::tell(format_args!(
        "{}{} added, {} already in the list, {failed} not added.",
        if is_finished { "" } else { "Stopped. " },
        count(&[Outcome::Added, Outcome::AddedAnyway]),
        count(&[Outcome::Duplicate]),
    ));
    if arrivals.iter().any(|it| it.can_add_anyway) {
        output::tell("To keep and watch those that are down just now, run it again with --anyway.");
    }
    Ok(is_finished && failed == 0)
}

fn words(Arrival { line, text, outcome, message, .. }: &Arrival) -> String {
    let what = match outcome {
        Outcome::Added => "added.",
        Outcome::AddedAnyway => "added anyway.",
        Outcome::Duplicate => "skipped, already in the list.",
        Outcome::Failed | Outcome::NotAnAddress => "not added.",
    };
    let why = message.as_ref().map(|it| format!(" {it}")).unwrap_or_default();
    format!("Line {line}, {text}: {what}{why}")
}

pub fn export(library: &Library, path: &Path) -> Result<()> {
    let bytes = match path.extension().map(|it| it.to_string_lossy().to_lowercase()).as_deref() {
        Some("json") => library.export()?,
        Some("csv") => library.report()?,
        _ => bail!(
            "{} should end in .json, to move your sites to another computer, or in .csv, for a report.",
            path.display()
        ),
    };
    settings::replace_file(path, &bytes).with_context(|| format!("Cannot write {}", path.display()))
}
