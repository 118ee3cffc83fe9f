//! The kinds of file that a clip can be.

use std::path::Path;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Error, mp4};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "ClipFormat")]
pub enum Format {
    Gif,
    Webp,
    Mp4,
}

impl Format {
    /// By the extension, in any case.
    pub fn of(path: &Path) -> Result<Self, Error> {
        let given = path.extension().unwrap_or_default();
        let is_given = |format: &Self| given.eq_ignore_ascii_case(format.extension());
        [Self::Gif, Self::Webp, Self::Mp4].into_iter().find(is_given).ok_or(Error::UnknownFormat)
    }

    /// Without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Gif => "gif",
            Self::Webp => "webp",
            Self::Mp4 => "mp4",
        }
    }

    /// A rate that the format keeps exactly. GIF and WebP cannot say that something has moved, so
    /// their size goes with the rate.
    pub const fn frames_a_second(self) -> u32 {
        match self {
            Self::Gif | Self::Webp => 20,
            Self::Mp4 => 30,
        }
    }

    /// Whether this computer has what the format needs. For an MP4 that runs `ffmpeg`.
    pub fn check_available(self) -> Result<(), Error> {
        if self == Self::Mp4 { mp4::check_ffmpeg() } else { Ok(()) }
    }
}
