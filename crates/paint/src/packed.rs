//! An image as scenes keep it and as it crosses the wire.

use crate::Image;

/// An image in as few channels as it has. Most are two-tone stamps, which need one or two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packed {
    pub(crate) width: u32,
    pub(crate) height: u32,
    /// 1 is an opaque grey, 2 a grey and its alpha, and 4 RGBA.
    pub(crate) channels: usize,
    pub(crate) bytes: Vec<u8>,
}

impl Packed {
    pub fn of(image: &Image) -> Self {
        let &Image { width, height, ref pixels } = image;
        if pixels.iter().any(|&[r, g, b, _]| r != g || r != b) {
            Self::rgba(image)
        } else if pixels.iter().any(|pixel| pixel[3] < 255) {
            let bytes = pixels.iter().flat_map(|pixel| [pixel[0], pixel[3]]).collect();
            Self { width, height, channels: 2, bytes }
        } else {
            Self {
                width,
                height,
                channels: 1,
                bytes: pixels.iter().map(|pixel| pixel[0]).collect(),
            }
        }
    }

    /// Keeps all four channels, as an image that will be patched needs.
    pub(crate) fn rgba(&Image { width, height, ref pixels }: &Image) -> Self {
        Self { width, height, channels: 4, bytes: pixels.as_flattened().to_vec() }
    }

    pub fn to_image(&self) -> Image {
        let pixels = self.bytes.chunks_exact(self.channels).map(unpack).collect();
        Image { width: self.width, height: self.height, pixels }
    }

    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let index = y as usize * self.width as usize + x as usize;
        unpack(&self.bytes[index * self.channels..][..self.channels])
    }
}

fn unpack(channels: &[u8]) -> [u8; 4] {
    match *channels {
        [r, g, b, a] => [r, g, b, a],
        [grey, alpha] => [grey, grey, grey, alpha],
        _ => [channels[0], channels[0], channels[0], 255],
    }
}
