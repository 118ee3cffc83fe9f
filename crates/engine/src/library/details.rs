//! What only some scenes need of a site, and so is read only for them.

use scenes::{Options, SceneKind};
use settings::Record;
use sources::{Client, Failure};

use super::Library;
use super::accounts::stored_login;
use super::polling::log_unsaved;
use crate::Tree;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// The titles and sizes of the latest.
    Posts,
    /// The dates of many.
    History,
}

impl Detail {
    /// A creature with other food needs none either.
    pub fn needed_for(options: &Options) -> Option<Self> {
        match options.scene {
            SceneKind::Cover if options.cover.title.is_none() => Some(Self::Posts),
            SceneKind::Creature => Some(Self::History),
            _ => None,
        }
    }

    /// Whether it has ever been asked for.
    pub fn is_in(self, record: &Record) -> bool {
        match self {
            Self::Posts => record.posts.is_some(),
            Self::History => record.history.is_some(),
        }
    }
}

impl Library {
    /// Brings a detail of a site that has just been polled up to date, if it may have changed.
    /// After a failure the old one stands, and the next attempt waits for the next poll.
    pub async fn update(&self, tree: &mut Tree, detail: Detail) -> Result<(), Failure> {
        let Tree { site, record } = tree;
        let Some(reading) = record.reading.clone().filter(|_| record.failure.is_none()) else {
            return Ok(());
        };
        let stamp = Some((reading.snapshot.total_posts, reading.surveyed_at));
        let login = if reading.api.closed { stored_login(site).await } else { None };
        let client = || Client::new(site.certificate.as_deref());
        match detail {
            Detail::Posts if record.posts_stamp != stamp => {
                let posts = record.posts.get_or_insert_default();
                *posts = client()?.read_posts(reading, login.as_ref()).await?;
                record.posts_stamp = stamp;
            }
            Detail::History if record.history_stamp != stamp => {
                let history = record.history.get_or_insert_default();
                *history =
                    client()?.read_history(reading, login.as_ref(), history, self.now()).await?;
                record.history_stamp = stamp;
                if site.is_guest() {
                    log_unsaved(self.store.save_record(&site.id, record));
                }
            }
            _ => return Ok(()),
        }
        self.save(tree);
        Ok(())
    }
}
