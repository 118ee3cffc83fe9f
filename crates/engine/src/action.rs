//! Everything that the user can ask of the running app, from the settings window or the tray.

use std::path::Path;

use growth::Form;
use scenes::{Place, SceneKind, Transport};
use serde::Deserialize;
use settings::{Diet, Food, Pin, Preferences, SiteId};
use sources::Columns;
use ts_rs::TS;

use crate::state::Tuning;
use crate::{Connection, Credentials, Engine, Error, Mode, Warning};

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
    Relocate {
        site: SiteId,
        connection: Connection,
    },
    SetForm {
        site: SiteId,
        form: Form,
    },
    Regrow {
        site: SiteId,
        form: Form,
    },
    Remove {
        site: SiteId,
    },
    /// Stores only what differs between the two, so that other changes and this run's flags do not
    /// slip into the file with it.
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
}

impl Engine {
    pub async fn act(&self, action: Action) -> Result<Vec<Warning>, Error> {
        let library = self.library();
        let mut warnings = Vec::new();
        let mut follow_up: fn(&Self) = Self::reload;
        match action {
            Action::Add { connection, credentials } => {
                (_, warnings) = library.add(connection, credentials).await?;
                self.state().launch.source = None;
            }
            Action::Select { site } => {
                library.select(&site)?;
                self.state().launch.source = None;
            }
            Action::Refresh { site } => {
                library.refresh(&library.stored_tree(&site)?.site).await?;
            }
            Action::SignOut { site } => warnings = library.sign_out(&site).await?,
            Action::Relocate { site, connection } => {
                warnings = library.relocate(&site, connection).await?;
            }
            Action::SetForm { site, form } => library.set_form(&site, form)?,
            Action::Regrow { site, form } => library.regrow(&site, form)?,
            Action::Remove { site } => {
                let was_shown = self.state().shown_site().is_some_and(|shown| shown.id == site);
                warnings = library.remove(&site).await?;
                self.state().launch.source.take_if(|_| was_shown);
            }
            Action::Prefer { from, to } => self.prefer(&from, &to)?,
            Action::Pin { monitor, pin } => library.store.edit(|settings| {
                settings.preferences.pins.insert(monitor, pin);
                settings.preferences.pins.retain(|_, pin| *pin != Pin::default());
            })?,
            Action::Pause { paused } => {
                self.state().paused = paused;
                follow_up = Self::publish;
            }
            Action::Tune { tuning } => {
                self.state().tuning = tuning;
                follow_up = Self::cue_screens;
            }
            Action::Play { transport } => {
                self.state().transport = transport;
                follow_up = Self::publish;
            }

            Action::DismissNotices => self.state().notices.clear(),
        }
        follow_up(self);
        Ok(warnings)
    }

    /// Shows the creature that grows from a file. It blocks.
    pub fn feed_on(&self, path: &Path) -> Result<(), Error> {
        let file = Some(path.to_str().ok_or(Error::OddPath)?.into());
        let from = self.overview().preferences;
        let diet =
            Diet { food: Food::File, file, columns: Columns::default(), ..from.diet.clone() };
        self.prefer(&from, &Preferences { scene: SceneKind::Creature, diet, ..from.clone() })?;
        self.reload();
        Ok(())
    }

    fn prefer(&self, from: &Preferences, to: &Preferences) -> Result<(), Error> {
        if from.place != to.place
            && to.place.as_deref().is_some_and(|it| Place::named(it).is_none())
        {
            return Err(Error::UnknownPlace);
        }
        self.library().store.edit(|settings| settings.preferences.apply(from, to))?;
        let launch = &mut self.state().launch;
        launch.scene.take_if(|_| from.scene != to.scene);
        if from.still != to.still || from.icons != to.icons {
            launch.mode = Mode::Auto;
        }
        Ok(())
    }
}
