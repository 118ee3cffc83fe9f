//! Text in the system's fonts, shaped for any script.

use std::sync::LazyLock;

use cosmic_text::fontdb::Database;
use cosmic_text::{
    Align, Attrs, Buffer, Color, Family, FontSystem, Metrics, Shaping, SwashCache, Wrap,
};
use glam::Vec2;
use paint::Rgb;

use crate::{Canvas, Ink};

/// More than any title needs; it bounds the work that a site's text can cause.
const MAX_CHARACTERS: usize = 240;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Sans,
    Serif,
    Mono,
}

impl Face {
    /// Best first: those of Windows and macOS, then the usual ones on Linux.
    pub fn families(self) -> &'static [&'static str] {
        match self {
            Self::Sans => &["Segoe UI", "Helvetica Neue", "Noto Sans", "DejaVu Sans"],
            Self::Serif => &["Georgia", "Noto Serif", "Liberation Serif", "DejaVu Serif"],
            Self::Mono => &["Consolas", "Menlo", "DejaVu Sans Mono", "Noto Sans Mono"],
        }
    }
}

/// How text is set. Lengths are pixels.
#[derive(Clone, Copy, Debug)]
pub struct Type {
    pub face: Face,
    pub size: f32,
    /// Emoji keep their own.
    pub color: Rgb,
    /// Lines wrap at this width.
    pub measure: f32,
    pub is_centred: bool,
}

impl Type {
    pub fn line_height(&self) -> f32 {
        1.3 * self.size
    }
}

/// Making the first reads the list of the system's fonts. Without any, all text comes out blank.
pub struct Typesetter {
    fonts: FontSystem,
    glyphs: SwashCache,
}

impl Default for Typesetter {
    fn default() -> Self {
        // Reading it can take a second.
        static LISTED: LazyLock<(String, Database)> =
            LazyLock::new(|| FontSystem::new().into_locale_and_db());
        let (locale, list) = LISTED.clone();
        Self { fonts: FontSystem::new_with_locale_and_db(locale, list), glyphs: SwashCache::new() }
    }
}

impl Typesetter {
    pub fn has_fonts(&self) -> bool {
        !self.fonts.db().is_empty()
    }

    /// The pivot is the top left of the first line's full measure.
    pub fn set(&mut self, text: &str, style: &Type) -> Canvas {
        let Some(mut buffer) = self.shape(text, style) else { return Canvas::around(1.0) };
        // Swashes and stacked accents reach beyond their line.
        let margin = (0.5 * style.size).ceil();
        let extent =
            Vec2::new(style.measure, buffer.layout_runs().count() as f32 * style.line_height())
                .ceil();
        let size = (extent + 2.0 * margin).as_usizevec2();
        let mut inks = vec![Color(0); size.x * size.y];
        let [r, g, b] = style.color.bytes();
        buffer.draw(&mut self.fonts, &mut self.glyphs, Color::rgb(r, g, b), |x, y, _, _, color| {
            let [x, y] = [x, y].map(|at| (at + margin as i32) as usize);
            if x < size.x && y < size.y {
                inks[y * size.x + x] = std::cmp::max_by_key(inks[y * size.x + x], color, Color::a);
            }
        });
        Canvas::new(Vec2::splat(-margin), extent + margin).shade(|at| {
            let at = (at + margin).as_usizevec2();
            let color = inks[at.y * size.x + at.x];
            Ink(Rgb::hex(color.0), f32::from(color.a()) / 255.0)
        })
    }

    /// The text of each line, as [`Self::set`] breaks it.
    pub fn lines(&mut self, text: &str, style: &Type) -> Vec<String> {
        let Some(buffer) = self.shape(text, style) else { return vec![one_paragraph(text)] };
        let line = |run: cosmic_text::LayoutRun| {
            let start = run.glyphs.iter().map(|glyph| glyph.start).min()?;
            Some(run.text[start..run.glyphs.iter().map(|glyph| glyph.end).max()?].trim().to_owned())
        };
        buffer.layout_runs().filter_map(line).collect()
    }

    /// As much of the text as fits on one line, with an ellipsis if that is not all of it.
    pub fn shortened(&mut self, text: &str, style: &Type) -> String {
        let text = one_paragraph(text);
        if self.lines(&text, style).len() <= 1 {
            return text;
        }
        let cut = |end: usize| format!("{}…", text[..end].trim_end());
        let ends: Vec<usize> = text.char_indices().map(|(end, _)| end).collect();
        let fitting = ends.partition_point(|&end| self.lines(&cut(end), style).len() <= 1);
        cut(ends[fitting.saturating_sub(1)])
    }

    fn shape(&mut self, text: &str, style: &Type) -> Option<Buffer> {
        let faces = self.fonts.db().faces().flat_map(|face| &face.families);
        let installed: Vec<&str> = faces.map(|(name, _)| name.as_str()).collect();
        if installed.is_empty() {
            return None;
        }
        let preferred = style.face.families().iter().find(|family| installed.contains(family));
        let family = preferred.map_or(Family::SansSerif, |name| Family::Name(name));
        let mut buffer = Buffer::new(
            &mut self.fonts,
            Metrics::new(style.size.max(1.0), style.line_height().max(1.0)),
        );
        buffer.set_size(Some(style.measure), None);
        buffer.set_wrap(Wrap::WordOrGlyph);
        let align = if style.is_centred { Align::Center } else { Align::Left };
        buffer.set_text(
            &one_paragraph(text),
            &Attrs::new().family(family),
            Shaping::Advanced,
            Some(align),
        );
        buffer.shape_until_scroll(&mut self.fonts, false);
        Some(buffer)
    }
}

/// Line breaks, and characters that neither fonts nor XML take, become single spaces.
fn one_paragraph(text: &str) -> String {
    let is_gap = |c: char| {
        c == ' ' || c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{FFFE}' | '\u{FFFF}')
    };
    let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    let mut paragraph = words.join(" ");
    if let Some((end, _)) = paragraph.char_indices().nth(MAX_CHARACTERS) {
        paragraph.replace_range(end.., "…");
    }
    paragraph
}
