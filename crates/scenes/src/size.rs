//! The size of a picture, within the limits.

use std::str::FromStr;

use glam::UVec2;

pub(crate) const MAX_SIDE: u32 = 16_384;
const MAX_PIXELS: u64 = 150_000_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    #[error("write the size as width x height in pixels, such as 1920x1080")]
    Malformed,
    #[error("a picture must be 1 to 16384 pixels on each side")]
    Side,
    #[error("a picture can have at most 150 megapixels; choose a smaller size")]
    Area,
}

/// A width and a height in pixels that a scene can be drawn at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size(UVec2);

impl Size {
    pub fn new(width: u32, height: u32) -> Result<Self, SizeError> {
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(SizeError::Side);
        }
        if u64::from(width) * u64::from(height) > MAX_PIXELS {
            return Err(SizeError::Area);
        }
        Ok(Self(UVec2::new(width, height)))
    }

    /// Its width and height.
    pub fn pixels(self) -> UVec2 {
        self.0
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (width, height) = text.split_once(['x', 'X', '×']).ok_or(SizeError::Malformed)?;
        let side = |text: &str| {
            text.trim().parse::<u32>().map_err(|error| match error.kind() {
                std::num::IntErrorKind::PosOverflow => SizeError::Side,
                _ => SizeError::Malformed,
            })
        };
        Self::new(side(width)?, side(height)?)
    }
}
