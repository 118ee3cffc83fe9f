//! A quiet line of text over any scene.

use glam::{UVec2, Vec2, vec2};
use paint::{Draw, Frame, Rgb, Sprite, Stamp, Tint};
use raster::{Atlas, Canvas, Face, Ink, Type, Typesetter};

use crate::task::Task;

/// A stage's caption. Setting one reads the system's fonts, so that is done on another thread.
#[derive(Default)]
pub(crate) struct Caption {
    /// The text, and the size of the surface.
    wanted: Option<(String, UVec2)>,
    coming: Option<Task<Draw>>,
    draw: Option<Draw>,
}

impl Caption {
    pub fn set(&mut self, text: Option<&str>, size: UVec2, may_wait: bool) {
        let wanted = text.map(|text| (text.to_owned(), size));
        if wanted != self.wanted {
            self.coming =
                wanted.clone().map(|(text, size)| Task::start(move || plate(&text, size)));
            self.wanted = wanted;
            self.draw = None;
        }
        if let Some(task) = self.coming.take_if(|task| may_wait || task.is_done()) {
            self.draw = Some(task.wait());
        }
    }

    pub fn is_coming(&self) -> bool {
        self.coming.is_some()
    }

    pub fn draw(&self, frame: &mut Frame) {
        if let Some(draw) = &self.draw {
            frame.add(draw, 0);
        }
    }
}

/// The text on a dark plate, centred above where docks and taskbars lie.
fn plate(text: &str, size: UVec2) -> Draw {
    let size = size.as_vec2();
    let height = (size.min_element() / 56.0).max(10.0);
    let style = Type {
        face: Face::Sans,
        size: height,
        color: Rgb::hex(0xf8f6ea),
        measure: 0.8 * size.x,
        is_centred: true,
    };
    let mut atlas = Atlas::new(1);
    let words = Stamp { pivot: Vec2::ZERO, ..atlas.add(Typesetter::default().set(text, &style)) };
    let (half, rounding) = (words.size() / 2.0 + vec2(0.85, 0.42) * height, 0.8 * height);
    let plate = atlas.add(Canvas::new(-half - 1.0, half + 1.0).shade(|at| {
        let outside = (at.abs() - half + rounding).max(Vec2::ZERO).length() - rounding;
        Ink(Rgb::hex(0x0a1814), 0.52 * (0.5 - outside).clamp(0.0, 1.0))
    }));
    let centre = vec2(size.x / 2.0, 0.945 * size.y - half.y).round();
    let sprites =
        [Sprite::new(plate, centre), Sprite::new(words, (centre - words.size() / 2.0).round())];
    Draw::tinted(sprites.map(|sprite| (sprite, Tint::PLAIN)), &atlas.finish().into())
}
