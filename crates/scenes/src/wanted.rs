//! What a stage is asked to show.

use crate::{Options, Subject};

/// A stage moves towards this with each batch. New figures for the same tree ease in, with new posts
/// and comments as news. Another tree or scene cross-fades in and grows.
#[derive(Clone, Debug, PartialEq)]
pub struct Wanted {
    pub subject: Subject,
    pub options: Options,
    pub is_paused: bool,
    /// Shows each change of subject at once and finished, so that the picture follows a slider.
    pub is_tuning: bool,
}

impl Wanted {
    pub fn new(subject: Subject, options: Options) -> Self {
        Self { subject, options, is_paused: false, is_tuning: false }
    }
}
