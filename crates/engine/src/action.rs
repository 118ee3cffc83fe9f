//! Everything that the user can ask of the running app, from the settings window or the tray.

use std::path::Path;

use checkup::FindingId;
use chrono::NaiveDate;
use growth::Form;
use places::Place;
use scenes::{Feature, Land, Needs, Options, SceneKind, Transport};
use serde::Deserialize;
use serde_json::{Value, json};
use series::Columns;
use settings::{Pin, Preferences, SeriesKind, SiteId};
use ts_rs::TS;

use crate::hub::{Hub, Records};
use crate::state::Tuning;
use crate::{Connection, Credentials, Error, Event, Incoming, Mode, Warning, batches};

/// Something that the user asks for.
#[derive(Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Action {
    /// Also signs in to a site that is already in the list.
    Add {
        connection: Connection,
        credentials: Option<Credentials>,
    },
    Select {
        site: SiteId,
    },
    Refresh {
        site: SiteId,
    },
    SignOut {
        site: SiteId,
    },
    Mute {
        site: SiteId,
        finding: FindingId,
        muted: bool,
    },
    Watch {
        site: SiteId,
        watched: bool,
    },
    Relocate {
        site: SiteId,
        connection: Connection,
    },
    SetForm {
        site: SiteId,
        form: Form,
    },
    SetLand {
        site: SiteId,
        land: Land,
    },
    Regrow {
        site: SiteId,
        form: Form,
    },
    Remove {
        site: SiteId,
    },
    RemoveSeveral {
        sites: Vec<SiteId>,
    },
    /// Brings back the sites that were last removed.
    Undo,
    /// Addresses as they were typed or pasted.
    AddSeveral {
        text: String,
        anyway: bool,
    },
    /// Keeps the sites of these failed lines of the last list.
    AddAnyway {
        lines: Vec<usize>,
    },
    StopAdding,
    DismissAdding,
    /// Visits these sites or, for `None`, all.
    CheckNow {
        sites: Option<Vec<SiteId>>,
    },
    Rename {
        site: SiteId,
        name: Option<String>,
    },
    SetGroup {
        sites: Vec<SiteId>,
        group: Option<String>,
    },
    #[serde(rename_all = "camelCase")]
    SetTakesTurns {
        sites: Vec<SiteId>,
        takes_turns: bool,
    },
    /// Has the preview show a site's tree, and leaves the wallpaper alone.
    Look {
        site: Option<SiteId>,
        /// Shows it as it was then, once its lifetime has been asked for.
        #[ts(optional = nullable, as = "Option<String>")]
        day: Option<NaiveDate>,
    },
    StopSaving,
    /// Picks out one thing of the preview's tree.
    Spotlight {
        feature: Option<Feature>,
    },
    /// `path` is the preference's stored keys joined with dots, as in `cover.theme`.
    SetPreference {
        path: String,
        #[ts(type = "unknown")]
        value: Value,
    },
    /// Sets each preference in which the two differ.
    #[deprecated(note = "use `SetPreference`")]
    Prefer {
        from: Box<Preferences>,
        to: Box<Preferences>,
    },
    Pin {
        monitor: String,
        pin: Pin,
    },
    Pause {
        paused: bool,
    },
    Tune {
        tuning: Option<Tuning>,
    },
    /// The creature's player.
    Play {
        transport: Transport,
    },
    DismissNotices,
    /// Some desktops have no tray.
    Quit,
}

impl Action {
    /// It blocks between its requests.
    pub(crate) async fn perform(self, hub: &Hub) -> Result<Vec<Warning>, Error> {
        let library = &hub.library;
        let mut warnings = Vec::new();
        match self {
            Self::Add { connection, credentials } => {
                let looked = hub.state().looked.clone();
                let (added, told) =
                    library.add_unless_looked_at(connection, credentials, looked.as_ref()).await?;
                warnings = told;
                hub.state().launch.source.take_if(|_| looked.as_ref() != Some(&added.site.id));
                hub.reload(Records::NewAnd(&added.site.id));
            }
            Self::Select { site } => {
                library.select(&site)?;
                hub.state().launch.source = None;
                hub.reload(Records::New);
            }
            Self::Refresh { site } => {
                let known = hub.state().site(&site).cloned().ok_or(Error::UnknownSite)?;
                hub.adopt(library.look_again(library.as_listed(known)?).await);
            }
            Self::Mute { site, finding, muted } => {
                library.set_muted(&site, finding, muted)?;
                hub.reload(Records::NewAnd(&site));
            }
            Self::Watch { site, watched } => {
                library.set_watched(&site, watched)?;
                hub.reload(Records::NewAnd(&site));
            }
            Self::SignOut { site } => {
                warnings = library.sign_out(&site).await?;
                hub.reload(Records::NewAnd(&site));
            }
            Self::Relocate { site, connection } => {
                warnings = library.relocate(&site, connection).await?;
                hub.reload(Records::NewAnd(&site));
            }
            Self::SetForm { site, form } => {
                library.set_form(&site, form)?;
                hub.reload(Records::New);
            }
            Self::SetLand { site, land } => {
                library.set_land(&site, land)?;
                hub.reload(Records::New);
            }
            Self::Regrow { site, form } => {
                library.regrow(&site, form)?;
                hub.reload(Records::New);
            }
            Self::Remove { site } => warnings = remove(hub, &[site]).await?,
            Self::RemoveSeveral { sites } => warnings = remove(hub, &sites).await?,
            Self::Undo => {
                library.undo().await?;
                hub.state().removed.clear();
                hub.reload(Records::New);
            }
            Self::AddSeveral { text, anyway } => {
                batches::add(hub, Incoming::from_text(&text)?, anyway).await?
            }
            Self::AddAnyway { lines } => batches::add_anyway(hub, &lines).await?,
            Self::StopAdding => hub.stop_adding.notify_waiters(),
            Self::DismissAdding => {
                hub.change(|state| drop(state.adding.take_if(|it| !it.is_running)))
            }
            Self::CheckNow { sites } => batches::check(hub, sites).await?,
            Self::Rename { site, name } => {
                library.rename(&site, name.as_deref())?;
                hub.reload(Records::New);
            }
            Self::SetGroup { sites, group } => {
                library.set_group(&sites, group.as_deref())?;
                hub.reload(Records::New);
            }
            Self::SetTakesTurns { sites, takes_turns } => {
                library.set_takes_turns(&sites, takes_turns)?;
                hub.reload(Records::New);
            }
            Self::Spotlight { feature } => {
                hub.state().spotlight = feature;
                hub.update_surfaces();
            }
            Self::Look { site, day } => {
                hub.change(|state| (state.looked, state.looked_day) = (site, day))
            }
            Self::StopSaving => hub.state().saving.iter_mut().for_each(|it| it.is_stopped = true),
            Self::SetPreference { path, value } => set_preferences(hub, [(path, value)])?,
            #[expect(deprecated, reason = "it was released")]
            Self::Prefer { from, to } => {
                set_preferences(hub, differences(&json!(from), &json!(to), ""))?
            }
            Self::Pin { monitor, pin } => {
                library.files().edit(|settings| {
                    settings.preferences.pins.insert(monitor, pin);
                    settings.preferences.pins.retain(|_, pin| *pin != Pin::default());
                })?;
                hub.reload(Records::New);
            }
            Self::Pause { paused } => hub.change(|state| state.paused = paused),
            Self::Tune { tuning } => {
                hub.state().tuning = tuning;
                hub.update_surfaces();
            }
            Self::Play { transport } => hub.change(|state| state.transport = transport),
            Self::Quit => hub.emit(Event::Quit),
            Self::DismissNotices => hub.change(|state| state.notices.clear()),
        }
        Ok(warnings)
    }
}

async fn remove(hub: &Hub, ids: &[SiteId]) -> Result<Vec<Warning>, Error> {
    let (names, was_shown) = {
        let state = hub.state();
        let names = ids.iter().filter_map(|id| Some(state.site(id)?.distinct_title()));
        (names.collect(), state.shown_site().is_some_and(|shown| ids.contains(&shown.site.id)))
    };
    let warnings = hub.library.remove_several(ids).await?;
    hub.state().launch.source.take_if(|_| was_shown);
    hub.state().removed = names;
    hub.reload(Records::New);
    Ok(warnings)
}

pub(crate) fn show_data_file(hub: &Hub, path: &Path) -> Result<(), Error> {
    let shows_series =
        |&scene: &SceneKind| Options { scene, ..Options::default() }.needs() == Needs::Series;
    let changes = [
        ("diet.file", json!(path.to_str().ok_or(Error::OddPath)?)),
        ("diet.columns", json!(Columns::default())),
        ("diet.food", json!(SeriesKind::File)),
        ("scene", json!(SceneKind::ALL.into_iter().find(shows_series))),
    ];
    set_preferences(hub, changes.map(|(path, value)| (path.to_owned(), value)))
}

/// A choice ends this run's flag for the same thing.
fn set_preferences(
    hub: &Hub,
    changes: impl IntoIterator<Item = (String, Value)>,
) -> Result<(), Error> {
    let outcome = changes.into_iter().try_for_each(|(path, value)| {
        if path == "place" && value.as_str().is_some_and(|it| Place::named(it).is_none()) {
            return Err(Error::UnknownPlace);
        }
        hub.library.files().set_preference::<Error>(&path, &value)?;
        match path.as_str() {
            "scene" => hub.state().launch.scene = None,
            "still" | "icons" => hub.state().launch.mode = Mode::Auto,
            _ => {}
        }
        Ok(())
    });
    hub.reload(Records::New);
    outcome
}

/// The paths at which two values differ, each with what `to` has there. A monitor's name may hold a
/// dot, so the pins count as one.
fn differences(from: &Value, to: &Value, path: &str) -> Vec<(String, Value)> {
    match to.as_object().filter(|_| path != "pins") {
        _ if from == to => Vec::new(),
        None => vec![(path.to_owned(), to.clone())],
        Some(entries) => {
            let below =
                |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
            entries.iter().flat_map(|(key, to)| differences(&from[key], to, &below(key))).collect()
        }
    }
}
