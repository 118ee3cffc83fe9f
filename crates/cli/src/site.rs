//! The `site` commands, which change and show the list.

use std::fs;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::PathBuf;

use anyhow::{Context, Result};
use checkup::FindingId;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use engine::control::Request;
use engine::{Connection, Credentials, Library, SignIn, SiteSummary};

use crate::home::{control, library};
use crate::output;

const MAX_PASSWORD_BYTES: u64 = 4096;

#[derive(Subcommand)]
pub enum Command {
    /// Add a site and show it. For a site that is in the list, this signs in
    #[command(after_help = ADD_HELP)]
    Add {
        /// The site's address, such as myblog.com
        url: String,
        /// Sign in with this WordPress user name or e-mail address
        #[arg(long, value_name = "NAME", requires = "password_stdin")]
        user: Option<String>,
        /// Read the user's Application Password from standard input
        #[arg(long, requires = "user")]
        password_stdin: bool,
        /// Trust this PEM certificate, for this site only
        #[arg(long, value_name = "FILE")]
        certificate: Option<PathBuf>,
    },
    /// List the sites. The active one has a star
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Make a site the active one
    Use {
        /// The address of a site in the list
        url: String,
    },
    /// Have one kind of finding count for nothing on a site
    Mute(Muting),
    /// Have it count again
    Unmute(Muting),
    /// Visit a site's home page every few minutes, as is done for a new site
    Watch {
        /// The address of a site in the list
        url: String,
    },
    /// Stop those visits
    Unwatch {
        /// The address of a site in the list
        url: String,
    },
    /// Remove a site with its password, its stored figures and its journal
    Remove {
        /// The address of a site in the list
        url: String,
    },
}

#[derive(Args)]
pub struct Muting {
    /// The address of a site in the list
    url: String,
    /// The finding's id, as `check` prints it. Muting `emptied` accepts the loss
    #[arg(value_parser = PossibleValuesParser::new(FindingId::ALL.iter().map(<&str>::from)).try_map(|id| id.parse::<FindingId>()))]
    finding: FindingId,
}

const ADD_HELP: &str = "\
Most sites need no password. To make one, open Users > Profile > Application Passwords in
WordPress. A subscriber's opens a closed site. Site Health and most counters' visits need an
administrator's. It is kept in the system keyring and nowhere else.";

pub async fn run(command: Command) -> Result<()> {
    let library = library()?;
    let is_on = matches!(command, Command::Mute(_) | Command::Watch { .. });
    let request = match command {
        Command::List { json } => return list(&library, json),
        Command::Add { url, user, certificate, .. } => {
            let read = |path: PathBuf| {
                fs::read_to_string(&path).with_context(|| format!("Cannot read {}", path.display()))
            };
            let connection =
                Connection { address: url, certificate: certificate.map(read).transpose()? };
            let (added, warnings) =
                library.add(connection, user.map(credentials).transpose()?).await?;
            warnings.iter().for_each(output::warn);
            output::tell(format_args!(
                "Added {} ({}).",
                added.title(),
                added.site.address.readable()
            ));
            Request::ShowActiveSite
        }
        Command::Use { url } => {
            library.select(&library.find(&url.parse()?).await?.id)?;
            Request::ShowActiveSite
        }
        Command::Mute(Muting { url, finding }) | Command::Unmute(Muting { url, finding }) => {
            library.set_muted(&library.find(&url.parse()?).await?.id, finding, is_on)?;
            Request::Reload
        }
        Command::Watch { url } | Command::Unwatch { url } => {
            library.set_watched(&library.find(&url.parse()?).await?.id, is_on)?;
            Request::Reload
        }
        Command::Remove { url } => {
            let site = library.find(&url.parse()?).await?;
            library.remove(&site.id).await?.iter().for_each(output::warn);
            output::tell(format_args!("Removed {}.", site.address.readable()));
            Request::Reload
        }
    };
    if let Err(error) = control()?.ask(&request) {
        output::warn(error);
    }
    Ok(())
}

fn credentials(user: String) -> Result<Credentials> {
    let mut password = String::new();
    if io::stdin().is_terminal() {
        password = rpassword::prompt_password("Application Password: ")?;
    } else {
        let mut input = io::stdin().lock().take(MAX_PASSWORD_BYTES);
        input.read_line(&mut password).context("Cannot read the password")?;
    }
    Ok(Credentials { user, password: password.into() })
}

fn list(library: &Library, json: bool) -> Result<()> {
    let settings = library.settings()?;
    let summary = |site| {
        let is_active = settings.active() == Some(site);
        Ok(SiteSummary::new(&library.state_of(site)?, is_active, library.now()))
    };
    let sites = settings.sites.iter().map(summary).collect::<Result<Vec<_>>>()?;
    if json {
        return output::print_json(&sites.iter().map(output::site_json).collect::<Vec<_>>());
    }
    if sites.is_empty() {
        output::tell("No sites yet. Add one with `living-tree site add myblog.com`.");
    }
    let width = sites.iter().map(|site| output::readable(site).chars().count()).max().unwrap_or(0);
    for site @ SiteSummary { active, name, status, sign_in, .. } in &sites {
        let url = output::readable(site);
        let star = if *active { '*' } else { ' ' };
        let account = match sign_in {
            SignIn::SignedOut => "",
            SignIn::SignedIn => ", signed in",
            SignIn::Refused => ", password refused",
            SignIn::AwaitingKeyring => ", keyring locked or missing",
            SignIn::PasswordMissing => ", password not on this computer: sign in again",
            SignIn::Blocked => ", cannot sign in",
        };
        output::print(format_args!("{star} {url:width$}  {name} ({status}{account})"))?;
    }
    Ok(())
}
