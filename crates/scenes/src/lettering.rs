//! Single lines of text as stamps.

use glam::vec2;
use paint::Stamp;
use raster::{Atlas, Type, Typesetter};

/// One line, cut short if it is longer than its measure. Its pivot is at the left of its ink and halfway
/// down its line, so that any two share a baseline.
pub(crate) fn line(
    text: &str,
    style: &Type,
    typesetter: &mut Typesetter,
    atlas: &mut Atlas,
) -> Stamp {
    let text = typesetter.shortened(text, style);
    let stamp = atlas.add(typesetter.set(&text, style));
    Stamp { pivot: vec2(0.0, stamp.pivot.y + (0.5 * style.line_height()).round()), ..stamp }
}
