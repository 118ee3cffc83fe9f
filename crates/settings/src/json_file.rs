//! One JSON file: what we understand of it, and all else that it holds.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::lenient::{self, Skipped};
use crate::merge::merge;
use crate::{StoreError, files};

/// Of every stored file. One with no `version` is of the first.
pub(crate) const FORMAT_VERSION: u32 = 1;

/// What a JSON file can hold.
pub(crate) trait Stored: Serialize + DeserializeOwned {
    fn from_json(json: Value, skipped: &mut Vec<Skipped>) -> Result<Self, String> {
        lenient::read(json, skipped)
    }
}

pub(crate) struct JsonFile<T> {
    pub path: PathBuf,
    /// `None` if there is no file, or a newer version's from which nothing can be read.
    pub value: Option<T>,
    pub skipped: Vec<Skipped>,
    /// The file as it is, with all that `value` lacks.
    pub json: Value,
}

pub(crate) enum ReadError {
    /// With why. Nothing in it can be used.
    Damaged(String),
    Store(StoreError),
}

impl<T: Stored> JsonFile<T> {
    pub fn empty(path: &Path) -> Self {
        Self { path: path.into(), value: None, skipped: Vec::new(), json: json!({}) }
    }

    pub fn read(path: &Path) -> Result<Self, ReadError> {
        let bytes = match fs::read(path) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::empty(path)),
            Err(cause) => {
                return Err(ReadError::Store(StoreError::Read { path: path.into(), cause }));
            }
        };
        Self::parse(path, &bytes)
    }

    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, ReadError> {
        let (text, _, false) = encoding_rs::UTF_8.decode(bytes) else {
            return Err(ReadError::Damaged("it is not UTF-8 text".into()));
        };
        // serde would take a list for a struct's fields in order.
        let object = serde_json::from_str::<Map<String, Value>>(&text);
        let json = object.map_err(|error| ReadError::Damaged(error.to_string()))?.into();
        let mut file = Self { json, ..Self::empty(path) };
        match T::from_json(file.json.clone(), &mut file.skipped) {
            Ok(value) => file.value = Some(value),
            Err(_) if file.is_newer() => {}
            Err(why) => return Err(ReadError::Damaged(why)),
        }
        Ok(file)
    }

    /// Whether a later version wrote it, and may mean other things by the same keys.
    pub fn is_newer(&self) -> bool {
        let version = &self.json["version"];
        let number = version.as_f64().or_else(|| version.as_str()?.parse().ok());
        number.is_some_and(|number| number > FORMAT_VERSION.into())
    }

    /// Writes what differs between `before`, which is what this file was read as, and `after`.
    pub fn save(&mut self, before: &T, after: &T) -> Result<(), StoreError> {
        self.json = merge(self.json.take(), &json!(before), &json!(after));
        self.write()
    }

    pub fn write(&self) -> Result<(), StoreError> {
        self.check_writable()?;
        files::save(&self.path, format!("{:#}\n", self.json).as_bytes())
    }

    pub fn check_writable(&self) -> Result<(), StoreError> {
        if self.is_newer() { Err(StoreError::Newer { path: self.path.clone() }) } else { Ok(()) }
    }
}
