//! Keeps the file or the feed that is on screen fresh.

use std::path::Path;
use std::time::SystemTime;

use chrono::{DateTime, TimeDelta, Utc};
use feeds::Feed;
use settings::{SeriesKind, SeriesSource};

use crate::library::OpenFeed;
use crate::state::State;
use crate::{Library, LoadedSeries};

/// Between looks at whether a file has changed.
const FILE_INTERVAL: TimeDelta = TimeDelta::seconds(5);

/// A source, and the place for its weather.
type Chosen = (SeriesSource, Option<String>);

#[derive(Default)]
pub(crate) struct SeriesWatcher {
    chosen: Option<Chosen>,
    /// Goes up with each choice, so that a slow look at an earlier one can be told apart.
    serial: u64,
    /// `None` while it is away, being made.
    next_look: Option<Look>,
}

/// One look at a source, with what is remembered from the last.
pub(crate) struct Look {
    chosen: Chosen,
    serial: u64,
    /// `None` if there is nothing more to see.
    due_at: Option<DateTime<Utc>>,
    made_at: DateTime<Utc>,
    feed: Option<OpenFeed>,
    file: Option<FileVersion>,
    /// What this look has found, if that is news.
    found: Option<LoadedSeries>,
    /// What was shown when it began.
    shown: Option<LoadedSeries>,
}

/// A file's length and time, or `None` for one that is not there.
type FileVersion = Option<(u64, Option<SystemTime>)>;

impl SeriesWatcher {
    /// Follows the user's choice. Says whether it has taken the old series off the screen.
    pub fn follow(&mut self, state: &mut State, now: DateTime<Utc>) -> bool {
        let chosen = state.series_source_on_screen();
        if chosen == self.chosen {
            return false;
        }
        // Other columns of the same file take the place of the old without a gap.
        let origin =
            |it: &Option<Chosen>| it.as_ref().map(|(source, _)| (source.food, source.file.clone()));
        let is_other = origin(&chosen) != origin(&self.chosen);
        self.serial += 1;
        self.next_look = chosen.clone().map(|chosen| Look {
            chosen,
            serial: self.serial,
            due_at: Some(now),
            made_at: now,
            feed: None,
            file: None,
            found: None,
            shown: None,
        });
        self.chosen = chosen;
        state.series.take_if(|_| is_other).is_some()
    }

    pub fn start(&mut self, state: &State, now: DateTime<Utc>) -> Option<Look> {
        let is_due =
            |look: &mut Look| look.due_at.is_some_and(|due| due <= now || now < look.made_at);
        Some(Look { shown: state.series.clone(), ..self.next_look.take_if(is_due)? })
    }

    /// Takes a look back, and gives the series to show if it has found a new one.
    pub fn finish(&mut self, mut look: Look) -> Option<LoadedSeries> {
        let found = look.found.take();
        (look.serial == self.serial).then(|| self.next_look = Some(look))?;
        found
    }

    pub fn deadline(&self) -> Option<DateTime<Utc>> {
        self.next_look.as_ref()?.due_at
    }
}

impl Look {
    /// It blocks between its requests.
    pub async fn make(mut self, library: &Library) -> Self {
        let source = self.chosen.0.clone();
        self.due_at = None;
        match (source.food.feed(), &source.file) {
            (Some(feed), _) => self.look_at_feed(feed, library).await,
            (None, Some(path)) if source.food == SeriesKind::File => {
                self.look_at_file(path.as_ref());
                self.due_at = Some(library.now() + FILE_INTERVAL);
            }
            _ => self.found = Some(LoadedSeries::notice("Choose a data file in the settings.")),
        }
        Self { made_at: library.now(), shown: None, ..self }
    }

    /// The first look shows what is stored, so that nobody waits for the network.
    async fn look_at_feed(&mut self, feed: Feed, library: &Library) {
        let (source, place) = &self.chosen;
        self.found = match &mut self.feed {
            None => Some(match library.open_feed(feed, place.as_deref(), &source.addresses) {
                Ok(open) => self.feed.insert(open).series(),
                Err(error) => LoadedSeries::with_error(None, &error),
            }),
            Some(open) => match library.refresh_feed(open, &source.addresses).await {
                Ok(has_asked) => has_asked.then(|| open.series()),
                Err(error) => Some(LoadedSeries::with_error(Some(open.series()), &error)),
            },
        };
        self.due_at = self.feed.as_ref().map(|open| open.due_at(library.now()));
    }

    fn look_at_file(&mut self, path: &Path) {
        let version = path.metadata().ok().map(|file| (file.len(), file.modified().ok()));
        if self.file == Some(version) {
            return;
        }
        self.file = Some(version);
        let grown = self.shown.take().filter(|shown| shown.specimen.notice.is_none());
        self.found = Some(match LoadedSeries::of_file(path, &self.chosen.0.columns) {
            Ok(series) => series.condensed(),
            Err(error) => LoadedSeries::with_error(grown, &error),
        });
    }
}
