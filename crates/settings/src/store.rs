//! The files on disk. A write replaces a whole file at once, so reading takes no lock. A change to a
//! JSON file holds one lock that all of our processes share, and starts from the file as it is then.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use chrono::Utc;
use desktop::Backdrop;
use feeds::FeedCache;
use parking_lot::Mutex;
use serde_json::Value;
use text::one_line;
use wordpress::Past;

use crate::json_file::{JsonFile, ReadError, Stored};
use crate::{APP_NAME, Journal, PreferenceError, Record, Settings, SiteId, StoreError, files};

/// A warning names no more of a file's unknown values than this.
const MAX_VALUES_NAMED: usize = 5;

impl Stored for Record {}
impl Stored for Past {}
impl Stored for FeedCache {}
impl Stored for Backdrop {}

/// One user's folders. Every method blocks on the disk, and those that change a JSON file may wait
/// for another process.
#[derive(Clone)]
pub struct Store {
    config_dir: PathBuf,
    data_dir: PathBuf,
    report: Arc<dyn Fn(String) + Send + Sync>,
    /// What has been reported, so that each thing is said once however often a file is read.
    reported: Arc<Mutex<HashSet<String>>>,
    /// Each visit to each site reads the settings, which grow with the list and seldom change.
    parsed: Arc<Mutex<Option<Parsed>>>,
}

/// The settings, with the bytes that they were read from.
type Parsed = (Vec<u8>, Settings);

/// Proof that the lock is held.
struct Lock(#[expect(dead_code, reason = "closing it unlocks")] File);

impl Store {
    /// The store in the OS's usual place. `report` hears of damaged files and unknown values.
    pub fn open(report: impl Fn(String) + Send + Sync + 'static) -> Result<Self, StoreError> {
        let (config, data) =
            dirs::config_dir().zip(dirs::data_local_dir()).ok_or(StoreError::NoHome)?;
        Ok(Self::at(config.join(APP_NAME), data.join(APP_NAME), report))
    }

    pub fn at(
        config_dir: PathBuf,
        data_dir: PathBuf,
        report: impl Fn(String) + Send + Sync + 'static,
    ) -> Self {
        let (reported, parsed) = Default::default();
        Self { config_dir, data_dir, report: Arc::new(report), reported, parsed }
    }

    pub fn settings_path(&self) -> PathBuf {
        self.config_dir.join("settings.json")
    }

    /// Where the webview keeps its own files, so that they go with the rest.
    pub fn webview_dir(&self) -> PathBuf {
        self.data_dir.join("webview")
    }

    pub fn log_path(&self) -> PathBuf {
        self.data_dir.join("living-tree.log")
    }

    /// For things that mean nothing once the app has ended.
    pub fn runtime_dir(&self) -> PathBuf {
        dirs::runtime_dir().map_or_else(|| self.data_dir.join("run"), |dir| dir.join(APP_NAME))
    }

    pub fn settings(&self) -> Result<Settings, StoreError> {
        match self.sound_settings() {
            Some(settings) => Ok(settings),
            None => self.read(&self.settings_path()).map(Option::unwrap_or_default),
        }
    }

    /// Applies `change` to the settings as they are on disk now, and saves them unless it fails.
    pub fn update<T, E: From<StoreError>>(
        &self,
        change: impl FnOnce(&mut Settings) -> Result<T, E>,
    ) -> Result<T, E> {
        self.update_locked(&self.lock()?, change)
    }

    /// [`Self::update`], for a change that cannot fail.
    pub fn edit(&self, change: impl FnOnce(&mut Settings)) -> Result<(), StoreError> {
        self.update(|settings| {
            change(settings);
            Ok(())
        })
    }

    /// Sets one preference by its path, such as `rules.locked`. The user has chosen, so this also
    /// replaces a value that we do not know with the very default that stood in for it.
    pub fn set_preference<E>(&self, path: &str, value: &Value) -> Result<(), E>
    where
        E: From<StoreError> + From<PreferenceError>,
    {
        let lock = self.lock()?;
        let mut file = self.read_locked::<Settings>(&self.settings_path(), &lock)?;
        let before = file.value.take().unwrap_or_default();
        let mut after = before.clone();
        after.preferences.set(path, value)?;
        if let Some(old) =
            file.json.pointer_mut(&format!("/preferences/{}", path.replace('.', "/")))
        {
            old.clone_from(value);
        }
        Ok(self.save_settings(file, &before, &after)?)
    }

    pub fn record(&self, id: &SiteId) -> Result<Record, StoreError> {
        self.read(&self.record_path(id)).map(Option::unwrap_or_default)
    }

    /// The one way in which a record changes. `change` has it and the settings as they are on disk
    /// now, and whichever it alters is saved, unless it fails.
    pub fn change_record<T, E: From<StoreError>>(
        &self,
        id: &SiteId,
        change: impl FnOnce(&mut Settings, &mut Record) -> Result<T, E>,
    ) -> Result<T, E> {
        let lock = self.lock()?;
        self.update_locked(&lock, |settings| {
            let mut file = self.read_locked::<Record>(&self.record_path(id), &lock)?;
            let before = file.value.take().unwrap_or_default();
            let mut after = before.clone();
            let result = change(settings, &mut after)?;
            if after != before {
                file.save(&before, &after)?;
            }
            Ok(result)
        })
    }

    /// The sites that were last removed, as an export, so that they can be brought back.
    pub fn removed_path(&self) -> PathBuf {
        self.data_dir.join("removed.json")
    }

    pub fn past(&self, id: &SiteId) -> Result<Past, StoreError> {
        self.read(&self.past_path(id)).map(Option::unwrap_or_default)
    }

    pub fn save_past(&self, id: &SiteId, past: &Past) -> Result<(), StoreError> {
        self.save(&self.past_path(id), past)
    }

    /// With its journal and its past.
    pub fn remove_record(&self, id: &SiteId) -> Result<(), StoreError> {
        files::remove(&self.journal(id).path)?;
        files::remove(&self.past_path(id))?;
        files::remove(&self.record_path(id))
    }

    pub fn journal(&self, id: &SiteId) -> Journal {
        Journal { path: self.data_dir.join("journal").join(format!("{id}.jsonl")) }
    }

    /// `key` is letters, digits and hyphens.
    pub fn feed_cache(&self, key: &str) -> Result<FeedCache, StoreError> {
        self.read(&self.feed_path(key)).map(Option::unwrap_or_default)
    }

    pub fn save_feed_cache(&self, key: &str, cache: &FeedCache) -> Result<(), StoreError> {
        self.save(&self.feed_path(key), cache)
    }

    /// A monitor's Undergrowth painting, as a PNG.
    pub fn garden(&self, monitor: &str) -> Option<Vec<u8>> {
        fs::read(self.garden_path(monitor)).ok()
    }

    pub fn save_garden(&self, monitor: &str, png: &[u8]) -> Result<(), StoreError> {
        files::save(&self.garden_path(monitor), png)
    }

    /// What a monitor last showed, as a PNG.
    pub fn last_picture(&self, monitor: &str) -> Option<Vec<u8>> {
        fs::read(self.last_picture_path(monitor)).ok()
    }

    pub fn save_last_picture(&self, monitor: &str, png: &[u8]) -> Result<(), StoreError> {
        files::save(&self.last_picture_path(monitor), png)
    }

    /// What the user's wallpaper was, while ours is in its place.
    pub fn backdrop(&self) -> Result<Option<Backdrop>, StoreError> {
        self.read(&self.backdrop_path())
    }

    pub fn save_backdrop(&self, backdrop: &Backdrop) -> Result<(), StoreError> {
        self.save(&self.backdrop_path(), backdrop)
    }

    /// With the stills, which nothing shows any more.
    pub fn remove_backdrop(&self) -> Result<(), StoreError> {
        files::remove(&self.backdrop_path())?;
        files::remove(&self.data_dir.join("stills"))
    }

    /// Desktops ignore a path that they already show, so each monitor has two that take turns.
    pub fn save_still(&self, monitor: &str, png: &[u8]) -> Result<PathBuf, StoreError> {
        let stem = format!("stills/{}{}", Backdrop::PICTURE_PREFIX, file_name(monitor));
        let [first, second] =
            ["a", "b"].map(|turn| self.data_dir.join(format!("{stem}-{turn}.png")));
        let written = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
        let older = if written(&first) <= written(&second) { first } else { second };
        files::save(&older, png).map(|()| older)
    }

    /// Keeps the app's icon where the entry that starts it at login can name it.
    pub fn save_icon(&self, png: &[u8]) -> Result<PathBuf, StoreError> {
        let path = self.data_dir.join("icon.png");
        files::save(&path, png).map(|()| path)
    }

    /// Removes every file that the app has stored.
    pub fn erase(&self) -> Result<(), StoreError> {
        let erase = || files::remove(&self.config_dir).and_then(|()| files::remove(&self.data_dir));
        // WebView2 holds its files open for some seconds after the app has ended.
        for _ in 0..10 {
            if !cfg!(windows) || erase().is_ok() {
                break;
            }
            thread::sleep(Duration::from_secs(1));
        }
        erase()
    }

    fn backup_path(&self) -> PathBuf {
        self.data_dir.join("settings.backup.json")
    }

    fn backdrop_path(&self) -> PathBuf {
        self.data_dir.join("own-wallpaper.json")
    }

    pub(crate) fn record_path(&self, id: &SiteId) -> PathBuf {
        self.data_dir.join("sites").join(format!("{id}.json"))
    }

    pub(crate) fn past_path(&self, id: &SiteId) -> PathBuf {
        self.data_dir.join("past").join(format!("{id}.json"))
    }

    fn feed_path(&self, key: &str) -> PathBuf {
        self.data_dir.join("feeds").join(format!("{}.json", file_name(key)))
    }

    fn last_picture_path(&self, monitor: &str) -> PathBuf {
        self.data_dir.join("last-pictures").join(format!("monitor-{}.png", file_name(monitor)))
    }

    fn garden_path(&self, monitor: &str) -> PathBuf {
        self.data_dir.join("gardens").join(format!("garden-{}.png", file_name(monitor)))
    }

    fn lock(&self) -> Result<Lock, StoreError> {
        let path = self.data_dir.join("lock");
        let lock = || {
            fs::create_dir_all(&self.data_dir)?;
            let file = File::create(&path)?;
            file.lock().map(|()| Lock(file))
        };
        lock().map_err(|cause| StoreError::Write { path, cause })
    }

    fn update_locked<T, E: From<StoreError>>(
        &self,
        lock: &Lock,
        change: impl FnOnce(&mut Settings) -> Result<T, E>,
    ) -> Result<T, E> {
        let read = || self.read_locked::<Settings>(&self.settings_path(), lock);
        let before = match self.sound_settings() {
            Some(settings) => settings,
            None => read()?.value.unwrap_or_default(),
        };
        let mut after = before.clone();
        let result = change(&mut after)?;
        if after != before {
            self.save_settings(read()?, &before, &after)?;
        }
        Ok(result)
    }

    /// `None` if the file is missing or needs mending.
    fn sound_settings(&self) -> Option<Settings> {
        let path = self.settings_path();
        let (bytes, mut parsed) = (fs::read(&path).ok()?, self.parsed.lock());
        if parsed.as_ref().is_none_or(|(old, _)| *old != bytes) {
            let settings = self.reviewed(JsonFile::parse(&path, &bytes).ok()?).value?;
            *parsed = Some((bytes, settings));
        }
        parsed.as_ref().map(|(_, settings)| settings.clone())
    }

    fn save_settings(
        &self,
        mut file: JsonFile<Settings>,
        before: &Settings,
        after: &Settings,
    ) -> Result<(), StoreError> {
        file.save(before, after)?;
        let path = self.backup_path();
        let is_newer = JsonFile::<Settings>::read(&path).is_ok_and(|backup| backup.is_newer());
        if !is_newer && let Err(error) = (JsonFile { path, ..file }).write() {
            self.report_once(error.to_string());
        }
        Ok(())
    }

    fn save<T: Stored>(&self, path: &Path, value: &T) -> Result<(), StoreError> {
        let mut file = self.read_locked::<T>(path, &self.lock()?)?;
        let before = file.value.take();
        file.save(before.as_ref().unwrap_or(value), value)
    }

    fn read<T: Stored>(&self, path: &Path) -> Result<Option<T>, StoreError> {
        let why = match JsonFile::read(path) {
            Ok(file) => return Ok(self.reviewed(file).value),
            Err(ReadError::Store(error)) => return Err(error),
            Err(ReadError::Damaged(why)) => why,
        };
        // A home that cannot be written to can still be read.
        let mended = self.lock().and_then(|lock| self.read_locked(path, &lock));
        let file = mended.unwrap_or_else(|error| {
            self.report_once(format!("{} could not be read ({why}). {error}", path.display()));
            self.stand_in(path)
        });
        Ok(file.value)
    }

    /// Sets a damaged file aside, and puts the last saved settings or nothing in its place.
    fn read_locked<T: Stored>(&self, path: &Path, _: &Lock) -> Result<JsonFile<T>, StoreError> {
        let why = match JsonFile::read(path) {
            Ok(file) => return Ok(self.reviewed(file)),
            Err(ReadError::Store(error)) => return Err(error),
            Err(ReadError::Damaged(why)) => one_line(&why),
        };
        let time = Utc::now().format("%Y%m%d-%H%M%S%.3f");
        let aside = path.with_extension(format!("damaged-{time}.json"));
        let stand_in = self.stand_in(path);
        // The settings are copied and written over, so that their link and their mode stay.
        let set_aside = match path == self.settings_path() {
            true => fs::copy(path, &aside).and_then(|_| {
                files::replace_file(path, format!("{:#}\n", stand_in.json).as_bytes())
            }),
            false => fs::rename(path, &aside),
        };
        if let Err(cause) = set_aside {
            let _ = fs::remove_file(aside);
            return Err(StoreError::Write { path: path.into(), cause });
        }
        let (path, aside) = (path.display(), aside.display());
        (self.report)(format!("{path} could not be read ({why}). It is kept as {aside}."));
        if stand_in.value.is_some() {
            (self.report)("The settings that were last saved are in use again.".into());
        }
        Ok(stand_in)
    }

    fn stand_in<T: Stored>(&self, path: &Path) -> JsonFile<T> {
        let backup =
            (path == self.settings_path()).then(|| JsonFile::read(&self.backup_path()).ok());
        backup
            .flatten()
            .map_or_else(|| JsonFile::empty(path), |it| JsonFile { path: path.into(), ..it })
    }

    /// Gives one warning for whatever is new among the values that were passed over.
    fn reviewed<T: Stored>(&self, file: JsonFile<T>) -> JsonFile<T> {
        if let Err(newer) = file.check_writable() {
            self.report_once(newer.to_string());
            return file;
        }
        let path = file.path.display();
        let values = file.skipped.iter().map(|it| one_line(&format!("{}: {}", it.path, it.cause)));
        let news: Vec<_> =
            values.filter(|it| self.reported.lock().insert(format!("{path} {it}"))).collect();
        if !news.is_empty() {
            let more = if news.len() > MAX_VALUES_NAMED { "; and more" } else { "" };
            let named = news[..news.len().min(MAX_VALUES_NAMED)].join("; ");
            (self.report)(format!(
                "Part of {path} is not understood. It stays in the file, but is not used ({named}{more})."
            ));
        }
        file
    }

    fn report_once(&self, message: String) {
        let is_new = self.reported.lock().insert(message.clone());
        if is_new {
            (self.report)(message);
        }
    }
}

fn file_name(text: &str) -> String {
    text.replace(|c: char| !c.is_ascii_alphanumeric(), "-")
}
