//! The small pictures in the list of sites, and those that a choice is made from.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use chrono::{DateTime, Utc};
use growth::{Form, Snapshot};
use parking_lot::Mutex;
use scenes::{Land, Options, SceneKind, Season, Size, Subject};
use serde::Deserialize;
use settings::SiteId;
use ts_rs::TS;

use crate::LoadedSeries;

const SIZE_PX: (u32, u32) = (128, 104);
/// Thumbnails are all in daylight, so that the trees can be told apart at night too.
pub(crate) const HOUR: f64 = 10.5;

const SAMPLE_PX: (u32, u32) = (240, 160);
const YOUNG_DAYS: u32 = 500;

/// One thing that the user may choose from pictures.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Choice {
    Form(Form),
    Land(Land),
    Season(Season),
    Scene(SceneKind),
}

impl Choice {
    /// A PNG of the subject's tree with this choice made, in good health.
    pub(crate) fn png(self, subject: &Subject, options: &Options, now: DateTime<Utc>) -> Vec<u8> {
        let snapshot = Snapshot { identity: subject.snapshot.identity.clone(), ..Snapshot::demo() };
        let mut subject = Subject { land: subject.land, ..Subject::new(snapshot, subject.form) };
        let mut sample = Options { hour: Some(HOUR), ..Options::default() };
        match self {
            Self::Form(form) => subject.form = form,
            Self::Land(land) => subject.land = land,
            Self::Season(Season::Auto) => {
                sample = Options { place: options.place, ..sample }.dated(now);
            }
            Self::Season(season) => sample.season = season,
            Self::Scene(scene) => {
                sample.scene = scene;
                // Words would be cut off at this size.
                (sample.undergrowth.readout, sample.creature.label) = (false, false);
                sample.grove.land = options.grove.land;
                subject.specimen = LoadedSeries::sample().specimen;
            }
        }
        if matches!(self, Self::Land(_) | Self::Season(_)) {
            // A grown tree would hide the land.
            subject.snapshot.site_age_days = YOUNG_DAYS;
        }
        let size = Size::new(SAMPLE_PX.0, SAMPLE_PX.1).expect("a sample is within the limits");
        scenes::picture(&subject, &sample, size, now).png()
    }
}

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
    format!("{}-{}-{:x}", subject.form, subject.land, hasher.finish())
}
