//! A site's past, which cannot be fetched later: one JSON object a line, only ever appended.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use checkup::{FindingId, Level, Tally};
use chrono::{DateTime, NaiveDate, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;
use wordpress::Field;

use crate::StoreError;

/// Findings are left out while the file is larger than this and so much for each day of its age. A
/// day's other lines take less than that, so ten years of a flapping site stay under 2 MB.
const ALLOWANCE_BYTES: u64 = 200_000;
const BYTES_A_DAY: u64 = 480;
const SUMMED_DAYS: i64 = 30;

/// One line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "is", rename_all = "lowercase")]
pub enum Entry {
    /// A day's first reading, without the figures that are only defaults.
    Figures {
        day: NaiveDate,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        estimated: Vec<Field>,
        #[serde(flatten)]
        figures: Map<String, Value>,
    },
    /// A day that is over.
    Day(Tally),
    /// Also when its level changes.
    Began {
        finding: FindingId,
        level: Level,
        at: DateTime<Utc>,
    },
    Ended {
        finding: FindingId,
        at: DateTime<Utc>,
    },
}

/// How a site has done over the last 30 days, while it was watched.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Reliability {
    /// From 0 to 1.
    pub uptime: f64,
    pub watched_seconds: u32,
    /// The mean wait for the first byte.
    pub response_ms: Option<u32>,
}

/// One site's file.
pub struct Journal {
    pub(crate) path: PathBuf,
}

impl Entry {
    pub fn day(&self) -> NaiveDate {
        match self {
            Self::Figures { day, .. } | Self::Day(Tally { day, .. }) => *day,
            Self::Began { at, .. } | Self::Ended { at, .. } => at.date_naive(),
        }
    }
}

impl Journal {
    /// Oldest first. A line that is torn, or that a later version wrote, is passed over.
    pub fn entries(&self) -> Result<impl Iterator<Item = Entry> + use<>, StoreError> {
        let file = match File::open(&self.path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => None,
            file => {
                Some(file.map_err(|cause| StoreError::Read { path: self.path.clone(), cause })?)
            }
        };
        let lines = file
            .into_iter()
            .flat_map(|file| BufReader::new(file).split(b'\n').map_while(Result::ok));
        Ok(lines.filter_map(|line| serde_json::from_slice(&line).ok()))
    }

    pub fn append(&self, entries: &[Entry]) -> Result<(), StoreError> {
        let Some(today) = entries.iter().map(Entry::day).max() else { return Ok(()) };
        let age = self.entries()?.next().map_or(0, |first| (today - first.day()).num_days());
        let room = ALLOWANCE_BYTES + BYTES_A_DAY * u64::try_from(age).unwrap_or(0);
        self.write(entries, room)
            .map_err(|cause| StoreError::Write { path: self.path.clone(), cause })
    }

    /// `None` until the site has been watched. `running` is the day that is not yet in the file.
    pub fn reliability(
        &self,
        running: Option<Tally>,
        now: DateTime<Utc>,
    ) -> Result<Option<Reliability>, StoreError> {
        let past = self.entries()?.filter_map(|entry| match entry {
            Entry::Day(tally) => Some(tally),
            _ => None,
        });
        let first_day = (now - TimeDelta::days(SUMMED_DAYS - 1)).date_naive();
        let days: Vec<_> = past.chain(running).filter(|it| it.day >= first_day).collect();
        let sum = |of: fn(&Tally) -> f64| days.iter().map(of).sum::<f64>();
        let (up, down) = (sum(|it| it.up_seconds.into()), sum(|it| it.down_seconds.into()));
        let (visits, waited) = (sum(|it| it.visits.into()), sum(|it| it.waited_ms as f64));
        Ok((up + down > 0.0).then(|| Reliability {
            uptime: up / (up + down),
            watched_seconds: (up + down) as u32,
            response_ms: (visits > 0.0).then(|| (waited / visits).round() as u32),
        }))
    }

    fn write(&self, entries: &[Entry], room: u64) -> io::Result<()> {
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = File::options().read(true).append(true).create(true).open(&self.path)?;
        let (size, mut last) = (file.metadata()?.len(), [b'\n']);
        if size > 0 {
            file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last))?;
        }
        // A torn line is closed, or it would take the next one with it.
        let mut lines = if last == [b'\n'] { Vec::new() } else { vec![b'\n'] };
        for entry in entries
            .iter()
            .filter(|it| size < room || matches!(it, Entry::Figures { .. } | Entry::Day(_)))
        {
            serde_json::to_writer(&mut lines, entry)?;
            lines.push(b'\n');
        }
        file.write_all(&lines)
    }
}
