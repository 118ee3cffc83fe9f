//! Sites with all that is stored of them, in one file: to move them, or to undo their removal.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::json_file::FORMAT_VERSION;
use crate::{Site, SiteId, Store, StoreError, files, lenient};

const KIND: &str = "living-tree sites";

/// It holds no password, and no account.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Export {
    kind: String,
    version: u32,
    #[serde(default)]
    pub active_site: Option<SiteId>,
    pub sites: Vec<PackedSite>,
}

/// Records and journals pass through unread, so that what a later version wrote stays.
#[derive(Debug, Serialize, Deserialize)]
pub struct PackedSite {
    #[serde(default)]
    site: Value,
    #[serde(default)]
    record: Option<Box<RawValue>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    past: Option<Box<RawValue>>,
    #[serde(default)]
    journal: Vec<Box<RawValue>>,
}

/// Each message says what to do.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("The file is larger than 500 MB, which is the limit for an export.")]
    TooLarge,
    #[error(
        "This is not a whole export of Living Tree ({0}). Export the sites again, or give a CSV file."
    )]
    Unreadable(String),
    #[error("This export is from a newer version of Living Tree. Upgrade to import it.")]
    Newer,
}

impl Export {
    pub const MAX_BYTES: u64 = 500_000_000;

    /// Whether a file that begins so is JSON, and so no list of addresses.
    pub fn begins_like_one(start: &[u8]) -> bool {
        let (text, ..) = encoding_rs::UTF_8.decode(&start[..start.len().min(1024)]);
        text.trim_start().trim_start_matches('[').trim_start().starts_with('{')
    }

    pub fn read(bytes: &[u8]) -> Result<Self, ExportError> {
        #[derive(Deserialize)]
        struct Label {
            kind: String,
            version: u32,
        }
        let unreadable = |error: serde_json::Error| {
            ExportError::Unreadable(format!("at line {}, column {}", error.line(), error.column()))
        };
        let (text, _, false) = encoding_rs::UTF_8.decode(bytes) else {
            return Err(ExportError::Unreadable("it is not UTF-8 text".into()));
        };
        match serde_json::from_str(&text).map_err(unreadable)? {
            Label { kind, .. } if kind != KIND => {
                Err(ExportError::Unreadable("it is another kind of JSON".into()))
            }
            Label { version, .. } if version > FORMAT_VERSION => Err(ExportError::Newer),
            _ => serde_json::from_str(&text).map_err(unreadable),
        }
    }

    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("it is all JSON already")
    }

    pub fn save(&self, path: &Path) -> Result<(), StoreError> {
        files::save(path, &self.to_json())
    }
}

impl PackedSite {
    /// `None` without a usable id and address.
    pub fn site(&self) -> Option<Site> {
        let site: Site = lenient::read(self.site.clone(), &mut Vec::new()).ok()?;
        // An account would have a password of this computer's sent wherever the file says.
        Some(Site { account: None, ..site })
    }
}

impl Store {
    pub fn pack(&self, sites: &[Site], active: Option<&SiteId>) -> Result<Export, StoreError> {
        let pack = |site: &Site| {
            // Reading it first sets a damaged one aside.
            self.record(&site.id)?;
            let lines = read_if_there(&self.journal(&site.id).path)?;
            Ok(PackedSite {
                site: serde_json::json!(Site { account: None, ..site.clone() }),
                record: compact(&read_if_there(&self.record_path(&site.id))?),
                past: compact(&read_if_there(&self.past_path(&site.id))?),
                journal: lines.lines().filter_map(|it| serde_json::from_str(it).ok()).collect(),
            })
        };
        Ok(Export {
            kind: KIND.into(),
            version: FORMAT_VERSION,
            active_site: active.filter(|id| sites.iter().any(|it| it.id == **id)).cloned(),
            sites: sites.iter().map(pack).collect::<Result<_, StoreError>>()?,
        })
    }

    /// Writes the record and the journal of a site that is about to join the list under `id`.
    pub fn unpack(&self, packed: &PackedSite, id: &SiteId) -> Result<(), StoreError> {
        self.remove_record(id)?;
        for (json, path) in
            [(&packed.record, self.record_path(id)), (&packed.past, self.past_path(id))]
        {
            json.iter().try_for_each(|json| files::save(&path, json.get().as_bytes()))?;
        }
        // An editor may have spread an entry over several lines. No JSON string holds a line break.
        let lines = packed.journal.iter().map(|it| it.get().replace(['\r', '\n'], "") + "\n");
        match lines.collect::<String>() {
            lines if lines.is_empty() => Ok(()),
            lines => files::save(&self.journal(id).path, lines.as_bytes()),
        }
    }
}

/// Without its line breaks and indents.
fn compact(json: &str) -> Option<Box<RawValue>> {
    serde_json::value::to_raw_value(&serde_json::from_str::<Value>(json).ok()?).ok()
}

fn read_if_there(path: &Path) -> Result<String, StoreError> {
    match fs::read(path) {
        Ok(bytes) => Ok(encoding_rs::UTF_8.decode(&bytes).0.into()),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(String::new()),
        Err(cause) => Err(StoreError::Read { path: path.into(), cause }),
    }
}
