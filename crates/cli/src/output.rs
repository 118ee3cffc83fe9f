//! Results go to standard output, and messages to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;
use checkup::Finding;
use chrono::SecondsFormat;
use engine::{Error, Remedy, SiteSummary};
use serde::Serialize;
use serde_json::{Value, json};
use wordpress::Address;

/// A reader that has gone, such as `head`, is no reason to leave the work undone.
pub fn print(line: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print(escaped(&serde_json::to_string_pretty(value)?))
}

/// JSON lets through some characters that steer a terminal. They can stand only in its strings.
pub fn escaped(json: &str) -> String {
    let mut safe = String::with_capacity(json.len());
    for character in json.chars() {
        if character != '\n' && text::is_steering(character) {
            safe += &format!("\\u{:04x}", u32::from(character));
        } else {
            safe.push(character);
        }
    }
    safe
}

/// Unlike `eprintln!`, this does not panic when nobody is listening.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn warn(message: impl Display) {
    tell(format_args!("warning: {message}"));
}

/// A site's address with no punycode.
pub fn readable(site: &SiteSummary) -> String {
    site.url.parse().map_or_else(|_| site.url.clone(), |address| Address::readable(&address))
}

/// The context of a failure to add a site.
#[derive(Debug)]
pub struct MayBeDown;

impl Display for MayBeDown {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("If it is only down just now, --anyway keeps it and watches it.")
    }
}

pub fn report_error(whole @ error: &anyhow::Error) {
    match error.downcast_ref() {
        Some(error @ Error::Site { address, .. }) => {
            tell(format_args!("error: {}: {error}", address.readable()));
            match error.remedy() {
                Some(Remedy::TryHttp { address }) => {
                    tell(format_args!("If the site has no https, use the address {address}"));
                }
                Some(Remedy::SignIn) => {
                    tell("Use: living-tree site add URL --user NAME --password-stdin");
                }
                Some(Remedy::TrustCertificate) => {
                    tell("Use: living-tree site add URL --certificate FILE");
                }
                None => {}
            }
            if let Some(hint) = whole.downcast_ref::<MayBeDown>() {
                tell(hint);
            }
        }
        Some(Error::UnknownSite) => {
            tell(format_args!("error: {error} See `living-tree site list`."))
        }
        _ => tell(format_args!("error: {error:#}")),
    }
}

/// Scripts rely on these keys, so they are not simply what the settings window happens to need.
pub fn site_json(site: &SiteSummary) -> Value {
    json!({
        "id": site.id,
        "url": site.url,
        "name": site.title,
        "group": site.group,
        "milestone": site.milestone,
        "takesTurns": site.takes_turns,
        "active": site.active,
        "form": site.form,
        "land": site.land,
        "status": site.status,
        "problem": site.problem,
        "user": site.user,
        "signIn": site.sign_in,
        "signInProblem": site.sign_in_problem,
        "notes": site.notes,
        "state": site.state,
        "findings": site.findings.iter().map(finding_json).collect::<Vec<_>>(),
        "muted": site.muted.iter().map(|(id, _)| id).collect::<Vec<_>>(),
    })
}

pub fn finding_json(finding: &Finding) -> Value {
    let Finding { id, level, message, since, .. } = finding;
    let since = since.to_rfc3339_opts(SecondsFormat::Secs, true);
    json!({ "id": id, "level": level, "message": message, "advice": advice(finding), "since": since })
}

/// With its link, if it has one.
pub fn advice(Finding { advice, link, .. }: &Finding) -> String {
    link.as_ref().map_or(advice.clone(), |link| format!("{advice} {link}"))
}
