//! The files on disk. Every access holds one lock that all of our processes share, and every write
//! replaces a whole file at once.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use chrono::Utc;
use desktop::Backdrop;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use sources::Larder;

use crate::{APP_NAME, Record, Settings, SiteId, unknown_keys};

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("This user has no home folder to keep settings in. Set HOME.")]
    NoHome,
    #[error("Cannot read {path}: {cause}. Check its permissions.")]
    Read { path: PathBuf, cause: io::Error },
    #[error(
        "Cannot save {path}: {cause}. It is unchanged. \
         Check that the disk has room and the folder is writable."
    )]
    Write { path: PathBuf, cause: io::Error },
}

pub struct Store {
    config_dir: PathBuf,
    data_dir: PathBuf,
    report: Box<dyn Fn(String) + Send + Sync>,
}

impl Store {
    /// The store in the OS's usual place. `report` hears of each file that is set aside as damaged.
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
        Self { config_dir, data_dir, report: Box::new(report) }
    }

    pub fn settings_path(&self) -> PathBuf {
        self.config_dir.join("settings.json")
    }

    /// Where the webview keeps its own files, so that they go with the rest.
    pub fn webview_dir(&self) -> PathBuf {
        self.data_dir.join("webview")
    }

    /// For things that mean nothing once the app has ended.
    pub fn runtime_dir(&self) -> PathBuf {
        dirs::runtime_dir().map_or_else(|| self.data_dir.join("run"), |dir| dir.join(APP_NAME))
    }

    pub fn settings(&self) -> Result<Settings, StoreError> {
        // A home that cannot be written to can still be read.
        let _lock = self.lock().ok();
        Ok(self.read_settings()?.0)
    }

    /// Applies `change` to the settings as they are on disk now, and saves them unless it fails.
    pub fn update<T, E: From<StoreError>>(
        &self,
        change: impl FnOnce(&mut Settings) -> Result<T, E>,
    ) -> Result<T, E> {
        let _lock = self.lock()?;
        let (mut settings, original) = self.read_settings()?;
        let understood = to_json(&settings);
        let result = change(&mut settings)?;
        let mut json = to_json(&settings);
        if json != understood {
            unknown_keys::carry_over(&original, &understood, &mut json);
            write(&self.settings_path(), &json)?;
            if let Err(error) = write(&self.backup_path(), &json) {
                (self.report)(error.to_string());
            }
        }
        Ok(result)
    }

    /// [`Self::update`], for a change that cannot fail.
    pub fn edit(&self, change: impl FnOnce(&mut Settings)) -> Result<(), StoreError> {
        self.update(|settings| {
            change(settings);
            Ok(())
        })
    }

    pub fn record(&self, id: &SiteId) -> Result<Record, StoreError> {
        Ok(self.read_if_good(&self.record_path(id))?.unwrap_or_default())
    }

    pub fn save_record(&self, id: &SiteId, record: &Record) -> Result<(), StoreError> {
        self.save(&self.record_path(id), record)
    }

    pub fn remove_record(&self, id: &SiteId) -> Result<(), StoreError> {
        let path = self.record_path(id);
        removed(fs::remove_file(&path), path)
    }

    /// `key` is letters, digits and hyphens.
    pub fn larder(&self, key: &str) -> Result<Larder, StoreError> {
        Ok(self.read_if_good(&self.larder_path(key))?.unwrap_or_default())
    }

    pub fn save_larder(&self, key: &str, larder: &Larder) -> Result<(), StoreError> {
        self.save(&self.larder_path(key), larder)
    }

    /// A monitor's Undergrowth painting, as a PNG.
    pub fn garden(&self, monitor: &str) -> Option<Vec<u8>> {
        fs::read(self.garden_path(monitor)).ok()
    }

    pub fn save_garden(&self, monitor: &str, png: &[u8]) -> Result<(), StoreError> {
        let _lock = self.lock()?;
        write_bytes(&self.garden_path(monitor), png)
    }

    /// What the user's wallpaper was, while ours is in its place.
    pub fn backdrop(&self) -> Result<Option<Backdrop>, StoreError> {
        self.read_if_good(&self.backdrop_path())
    }

    pub fn save_backdrop(&self, backdrop: &Backdrop) -> Result<(), StoreError> {
        self.save(&self.backdrop_path(), backdrop)
    }

    /// With the stills, which nothing shows any more.
    pub fn remove_backdrop(&self) -> Result<(), StoreError> {
        let stills = self.data_dir.join("stills");
        removed(fs::remove_file(self.backdrop_path()), self.backdrop_path())?;
        removed(fs::remove_dir_all(&stills), stills)
    }

    /// Desktops ignore a path that they already show, so each monitor has two that take turns.
    pub fn save_still(&self, monitor: &str, png: &[u8]) -> Result<PathBuf, StoreError> {
        let _lock = self.lock()?;
        let stem = format!("stills/{}{}", Backdrop::PICTURE_PREFIX, file_name(monitor));
        let [first, second] =
            ["a", "b"].map(|turn| self.data_dir.join(format!("{stem}-{turn}.png")));
        let written = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
        let older = if written(&first) <= written(&second) { first } else { second };
        write_bytes(&older, png).map(|()| older)
    }

    /// Removes every file that the app has stored.
    pub fn erase(&self) -> Result<(), StoreError> {
        let erase = || {
            [&self.config_dir, &self.data_dir]
                .into_iter()
                .try_for_each(|dir| removed(fs::remove_dir_all(dir), dir.clone()))
        };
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

    fn record_path(&self, id: &SiteId) -> PathBuf {
        self.data_dir.join("sites").join(format!("{id}.json"))
    }

    fn larder_path(&self, key: &str) -> PathBuf {
        self.data_dir.join("feeds").join(format!("{}.json", file_name(key)))
    }

    fn garden_path(&self, monitor: &str) -> PathBuf {
        self.data_dir.join("gardens").join(format!("garden-{}.png", file_name(monitor)))
    }

    fn lock(&self) -> Result<File, StoreError> {
        let path = self.data_dir.join("lock");
        let lock = || {
            fs::create_dir_all(&self.data_dir)?;
            let file = File::create(&path)?;
            file.lock().map(|()| file)
        };
        lock().map_err(|cause| StoreError::Write { path, cause })
    }

    fn save(&self, path: &Path, value: &impl Serialize) -> Result<(), StoreError> {
        let _lock = self.lock()?;
        write(path, &to_json(value))
    }

    fn read_settings(&self) -> Result<(Settings, Value), StoreError> {
        let path = self.settings_path();
        match self.read(&path)? {
            Contents::Good(settings, json) => return Ok((settings, json)),
            Contents::Missing => {}
            Contents::Damaged => {
                if let Contents::Good(settings, json) = self.read(&self.backup_path())? {
                    // Unlike a write, a link needs no room on the disk.
                    write(&path, &json)
                        .or_else(|error| fs::hard_link(self.backup_path(), &path).or(Err(error)))?;
                    (self.report)("The settings that were last saved are in use again.".into());
                    return Ok((settings, json));
                }
            }
        }
        Ok(Default::default())
    }

    fn read_if_good<T: DeserializeOwned>(&self, path: &Path) -> Result<Option<T>, StoreError> {
        let _lock = self.lock().ok();
        Ok(match self.read(path)? {
            Contents::Good(value, _) => Some(value),
            Contents::Missing | Contents::Damaged => None,
        })
    }

    fn read<T: DeserializeOwned>(&self, path: &Path) -> Result<Contents<T>, StoreError> {
        let bytes = match fs::read(path) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Contents::Missing),
            Err(cause) => return Err(StoreError::Read { path: path.into(), cause }),
        };
        parse(&bytes).or_else(|why| {
            let time = Utc::now().format("%Y%m%d-%H%M%S%.3f");
            let aside = path.with_extension(format!("damaged-{time}.json"));
            fs::rename(path, &aside)
                .map_err(|cause| StoreError::Write { path: aside.clone(), cause })?;
            let (path, aside) = (path.display(), aside.display());
            (self.report)(format!("{path} could not be read ({why}). It is kept as {aside}."));
            Ok(Contents::Damaged)
        })
    }
}

fn file_name(text: &str) -> String {
    text.replace(|c: char| !c.is_ascii_alphanumeric(), "-")
}

enum Contents<T> {
    /// With the JSON that it was read from.
    Good(T, Value),
    Missing,
    /// The file has been moved aside.
    Damaged,
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<Contents<T>, Box<dyn std::error::Error>> {
    let (text, _, false) = encoding_rs::UTF_8.decode(bytes) else {
        return Err("it is not UTF-8 text".into());
    };
    // serde would take a list for a struct's fields in order.
    let json = Value::Object(serde_json::from_str(&text)?);
    Ok(Contents::Good(serde_json::from_str(&text)?, json))
}

fn to_json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("stored types have only string keys")
}

fn write(path: &Path, json: &Value) -> Result<(), StoreError> {
    write_bytes(path, format!("{json:#}\n").as_bytes())
}

fn write_bytes(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    // People link their settings into a dotfiles repository.
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    // The lock makes one name enough, so crashes leave no growing litter.
    let draft = path.with_extension("new");
    let replace = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = File::create(&draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&draft, &path)
    };
    replace().map_err(|cause| {
        let _ = fs::remove_file(&draft);
        StoreError::Write { path, cause }
    })
}

fn removed(result: io::Result<()>, path: PathBuf) -> Result<(), StoreError> {
    match result {
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(StoreError::Write { path, cause }),
        _ => Ok(()),
    }
}
