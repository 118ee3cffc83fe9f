//! A finished, opaque picture.

use std::io::Cursor;

use glam::UVec2;
use paint::Image;

/// What a painter shows: an image whose alpha is ignored, as a WebGL canvas without alpha does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture(pub Image);

impl Picture {
    pub fn rgb(&self) -> Vec<u8> {
        self.0.pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect()
    }

    /// Reads what [`Self::png_with`] wrote, with its texts. `None` for anything else, and for a picture
    /// that is wider or higher than `most`.
    pub fn from_png(bytes: &[u8], most: UVec2) -> Option<(Self, Vec<(String, String)>)> {
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
        let (width, height) = reader.info().size();
        let chunks = reader.info().uncompressed_latin1_text.iter();
        let texts = chunks.map(|chunk| (chunk.keyword.clone(), chunk.text.clone())).collect();
        let length = 3 * width as usize * height as usize;
        (width <= most.x && height <= most.y && reader.output_buffer_size()? == length)
            .then_some(())?;
        let mut rgb = vec![0; length];
        reader.next_frame(&mut rgb).ok()?;
        let pixels = rgb.chunks_exact(3).map(|rgb| [rgb[0], rgb[1], rgb[2], 255]).collect();
        Some((Self(Image { width, height, pixels }), texts))
    }

    pub fn png(&self) -> Vec<u8> {
        self.png_with(&[])
    }

    /// With text chunks: each a keyword and its text, both ASCII.
    pub fn png_with(&self, texts: &[(&str, &str)]) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.0.width, self.0.height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        // Dithered skies barely shrink under slower settings.
        encoder.set_compression(png::Compression::Fast);
        texts
            .iter()
            .try_for_each(|&(keyword, text)| encoder.add_text_chunk(keyword.into(), text.into()))
            .and_then(|()| encoder.write_header())
            .and_then(|mut writer| writer.write_image_data(&self.rgb()))
            .expect("a picture is never empty, and memory takes any write");
        bytes
    }
}
