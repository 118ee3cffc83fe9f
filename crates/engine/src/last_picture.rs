//! The picture that a monitor last had. It is on screen first at the next start, and a page that takes
//! over from it begins with it.

use std::hash::{DefaultHasher, Hash, Hasher};

use chrono::{DateTime, TimeDelta, Utc};
use parking_lot::Mutex;
use raster::Picture;
use scenes::{Options, Size, Standing, Tone, Wanted};
use settings::{Store, StoreError};

const KEY: &str = "living-tree-key";
const SECONDS: &str = "living-tree-seconds";

pub(crate) struct LastPicture {
    store: Store,
    monitor: String,
    /// The key of what this run has saved, and when.
    saved: Mutex<Option<(String, DateTime<Utc>)>>,
}

impl LastPicture {
    pub fn new(store: Store, monitor: &str) -> Self {
        Self { store, monitor: monitor.into(), saved: Mutex::default() }
    }

    /// With its scene's clock. `None` unless it is of what is wanted, at this size and in this health.
    pub fn load(&self, wanted: &Wanted, size: Size) -> Option<(Picture, f64)> {
        let (picture, texts) =
            Picture::from_png(&self.store.last_picture(&self.monitor)?, size.pixels())?;
        let text = |name| texts.iter().find(|(keyword, _)| keyword == name).map(|(_, text)| text);
        let seconds = text(SECONDS)?.parse().ok().filter(|it| (0.0..1e9).contains(it))?;
        let is_whole = (picture.0.width, picture.0.height) == size.pixels().into();
        (is_whole && *text(KEY)? == key(wanted)).then_some((picture, seconds))
    }

    /// Each save writes megabytes, so one that would differ only in its light waits for `age`.
    pub fn is_due(&self, wanted: &Wanted, age: TimeDelta, now: DateTime<Utc>) -> bool {
        self.saved
            .lock()
            .as_ref()
            .is_none_or(|(old, at)| *old != key(wanted) || (now - *at).abs() >= age)
    }

    pub fn save(
        &self,
        wanted: &Wanted,
        picture: &Picture,
        seconds: f64,
        now: DateTime<Utc>,
    ) -> Result<(), StoreError> {
        let key = key(wanted);
        let png = picture.png_with(&[(KEY, &key), (SECONDS, &seconds.to_string())]);
        *self.saved.lock() = Some((key, now));
        self.store.save_last_picture(&self.monitor, &png)
    }
}

/// Equal for two pictures of which one can stand in for the other for a second without misleading.
fn key(Wanted { subject, options, .. }: &Wanted) -> String {
    let Options { still, frame_rate, quality, transport, .. } = Options::default();
    let options = Options { still, frame_rate, quality, transport, ..options.clone() };
    let tone = subject.remark.as_ref().map(|it| it.tone).filter(|&it| it != Tone::News);
    let is_troubled =
        |it: &&scenes::GroveSite| matches!(it.state, Standing::Down | Standing::Ailing);
    let troubled: Vec<_> =
        subject.grove.iter().filter(is_troubled).map(|it| (&it.id, it.state)).collect();
    let tree = (&subject.snapshot.identity, subject.form, subject.land, subject.grove.len());
    let mut hasher = DefaultHasher::new();
    format!("{:?}", (options, tree, subject.weather, tone, troubled)).hash(&mut hasher);
    format!("{:x}", hasher.finish())
}
