//! The `site` commands, which change and show the list.

use std::fs;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use checkup::FindingId;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use engine::control::Request;
use engine::{Connection, Credentials, Incoming, Library, Outcome, Remedy, SignIn, SiteSummary};
use settings::{Site, SiteId};

use crate::home::{library, tell_app};
use crate::{importing, output};

const MAX_PASSWORD_BYTES: u64 = 4096;

#[derive(Subcommand)]
pub enum Command {
    /// Add a site and show it, or add several. For a site that is in the list, this signs in
    #[command(after_help = ADD_HELP)]
    Add {
        /// The site's address, such as myblog.com
        #[arg(value_name = "URL", required = true)]
        urls: Vec<String>,
        /// Keep a site that cannot be read just now, and watch it
        #[arg(long, conflicts_with = "user")]
        anyway: bool,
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
    /// Add the sites of a file: one address a line, a CSV with a column of them, or an export
    Import {
        file: PathBuf,
        /// Keep those that cannot be read just now, and watch them
        #[arg(long)]
        anyway: bool,
    },
    /// Write every site to a .json, to move them, or to a .csv, as a report
    Export {
        /// The file to write
        #[arg(long, short, value_name = "FILE")]
        output: PathBuf,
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
    /// Give a site a name of your own or, with no NAME, its own again
    Rename {
        /// The address of a site in the list
        url: String,
        #[arg(allow_hyphen_values = true)]
        name: Option<String>,
    },
    /// Put a site in a group or, with no GROUP, in none. A group's trees stand together
    Group {
        /// The address of a site in the list
        url: String,
        group: Option<String>,
    },
    /// Leave sites out when sites take turns on the wallpaper
    Skip(Several),
    /// Have them take their turns again
    Unskip(Several),
    /// Remove sites with their passwords, stored figures and journals
    Remove(Several),
    /// Bring back the sites that were last removed, signed out
    Undo,
}

#[derive(Args)]
pub struct Several {
    /// Addresses of sites in the list
    #[arg(value_name = "URL", required = true)]
    urls: Vec<String>,
}

impl Several {
    async fn find(&self, library: &Library) -> Result<(Vec<SiteId>, Vec<Site>)> {
        let mut sites: Vec<Site> = Vec::new();
        for url in &self.urls {
            let site = library.find(&url.parse()?).await?;
            sites.retain(|other| other.id != site.id);
            sites.push(site);
        }
        Ok((sites.iter().map(|site| site.id.clone()).collect(), sites))
    }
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

/// Says whether every site that was to be added is in the list.
pub async fn run(command: Command) -> Result<bool> {
    let library = library()?;
    let is_on = matches!(command, Command::Mute(_) | Command::Watch { .. } | Command::Unskip(_));
    let request = match command {
        Command::List { json } => return list(&library, json).map(|()| true),
        Command::Export { output } => return importing::export(&library, &output).map(|()| true),
        Command::Import { file, anyway } => {
            return importing::add(&library, Incoming::from_file(&file)?, anyway).await;
        }
        Command::Add { urls, anyway, user, certificate, .. } if urls.len() > 1 => {
            ensure!(
                user.is_none() && certificate.is_none(),
                "--user and --certificate are for one site. Add that one by itself."
            );
            return importing::add(&library, Incoming::from_addresses(&urls), anyway).await;
        }
        Command::Add { mut urls, anyway, user, certificate, .. } => {
            let read = |path: PathBuf| {
                fs::read_to_string(&path).with_context(|| format!("Cannot read {}", path.display()))
            };
            let connection = Connection {
                address: urls.remove(0),
                certificate: certificate.map(read).transpose()?,
            };
            let added = match anyway {
                true => library.add_anyway(connection).await,
                false => library.add(connection, user.map(credentials).transpose()?).await,
            };
            let (added, warnings) = added.map_err(|error| match error.remedy() {
                None | Some(Remedy::TryHttp { .. }) if error.can_add_anyway() => {
                    anyhow::Error::new(error).context(output::MayBeDown)
                }
                _ => error.into(),
            })?;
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
        Command::Rename { url, name } => {
            library.rename(&library.find(&url.parse()?).await?.id, name.as_deref())?;
            Request::Reload
        }
        Command::Group { url, group } => {
            library.set_group(&[library.find(&url.parse()?).await?.id], group.as_deref())?;
            Request::Reload
        }
        Command::Skip(several) | Command::Unskip(several) => {
            library.set_takes_turns(&several.find(&library).await?.0, is_on)?;
            Request::Reload
        }
        Command::Remove(several) => {
            let (ids, sites) = several.find(&library).await?;
            library.remove_several(&ids).await?.iter().for_each(output::warn);
            for site in sites {
                output::tell(format_args!("Removed {}.", site.address.readable()));
            }
            output::tell("`living-tree site undo` undoes this.");
            Request::Reload
        }
        Command::Undo => {
            for arrival in library.undo().await? {
                let is_back = arrival.outcome == Outcome::Added;
                let how = if is_back { "is back" } else { "is in the list already" };
                output::tell(format_args!("{} {how}.", arrival.text));
            }
            Request::Reload
        }
    };
    tell_app(&request).map(|()| true)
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
    for site @ SiteSummary { active, title: name, group, status, sign_in, .. } in &sites {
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
        let group =
            group.as_ref().map(|it| format!(" [{}]", text::one_line(it))).unwrap_or_default();
        output::print(format_args!("{star} {url:width$}  {name}{group} ({status}{account})"))?;
    }
    Ok(())
}
