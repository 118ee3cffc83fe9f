//! The small pictures in the list of sites.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use chrono::{DateTime, Utc};
use parking_lot::Mutex;
use scenes::{Options, Size, Subject};
use settings::SiteId;

const SIZE_PX: (u32, u32) = (128, 104);
/// Thumbnails are all in daylight, so that the trees can be told apart at night too.
const HOUR: f64 = 10.5;

/// Each site's PNG, with the key of what it shows.
#[derive(Default)]
pub(crate) struct Thumbnails(Mutex<HashMap<SiteId, (String, Vec<u8>)>>);

impl Thumbnails {
    pub fn png(&self, id: &SiteId, subject: &Subject, now: DateTime<Utc>) -> Vec<u8> {
        let key = key(subject);
        // The lock is held while painting, so that a long list takes one core and not all of them.
        let mut painted = self.0.lock();
        if let Some((_, png)) = painted.get(id).filter(|(old, _)| *old == key) {
            return png.clone();
        }
        let options = Options { hour: Some(HOUR), ..Options::default() };
        let size = Size::new(SIZE_PX.0, SIZE_PX.1).expect("a thumbnail is within the limits");
        let png = scenes::picture(subject, &options, size, now).png();
        painted.insert(id.clone(), (key, png.clone()));
        png
    }
}

/// Changes whenever the picture may. It covers the whole snapshot, so no figure can be forgotten.
pub(crate) fn key(subject: &Subject) -> String {
    let mut hasher = DefaultHasher::new();
    serde_json::to_string(&subject.snapshot).unwrap_or_default().hash(&mut hasher);
    format!("{}-{:x}", subject.form, hasher.finish())
}
