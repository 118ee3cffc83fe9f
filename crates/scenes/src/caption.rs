//! A quiet line of text over any scene.

use glam::{UVec2, Vec2, vec2};
use paint::{Draw, Frame, Rgb, Sprite, Stamp, Tint};
use raster::{Atlas, Canvas, Face, Ink, Type, Typesetter};

use crate::Tone;
use crate::task::Task;

pub(crate) const PLAQUE: Rgb = Rgb::hex(0x0a1814);
pub(crate) const LETTERING: Rgb = Rgb::hex(0xf8f6ea);

/// A stage's caption. Setting one reads the system's fonts, so that is done on another thread.
#[derive(Default)]
pub(crate) struct Caption {
    /// The text, its tone if it is a remark, and the size of the surface.
    wanted: Option<(String, Option<Tone>, UVec2)>,
    coming: Option<Task<Draw>>,
    draw: Option<Draw>,
}

impl Caption {
    pub fn set(&mut self, line: Option<(&str, Option<Tone>)>, size: UVec2, may_wait: bool) {
        let wanted = line.map(|(text, tone)| (text.to_owned(), tone, size));
        if wanted != self.wanted {
            self.coming = wanted
                .clone()
                .map(|(text, tone, size)| Task::start(move || plate(&text, tone, size)));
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

/// The text on a dark plate, centred above where docks and taskbars lie. A remark is set as in a book,
/// after a bead of its tone's colour.
fn plate(text: &str, tone: Option<Tone>, size: UVec2) -> Draw {
    let size = size.as_vec2();
    let (face, lines_a_screen, darkness) =
        if tone.is_some() { (Face::Serif, 46.0, 0.66) } else { (Face::Sans, 56.0, 0.52) };
    let height = (size.min_element() / lines_a_screen).max(10.0);
    let style =
        Type { face, size: height, color: LETTERING, measure: 0.8 * size.x, is_centred: true };
    let mut atlas = Atlas::new(1);
    let words = Stamp { pivot: Vec2::ZERO, ..atlas.add(Typesetter::default().set(text, &style)) };
    let indent = if tone.is_some() { 0.45 * height } else { 0.0 };
    let half = words.size() / 2.0 + vec2(0.85 * height + indent, 0.42 * height);
    let plate = atlas.add(plaque(half, 0.8 * height, Ink(PLAQUE, darkness)));
    let centre = vec2(size.x / 2.0, 0.945 * size.y - half.y).round();
    let mut sprites = vec![
        Sprite::new(plate, centre),
        Sprite::new(words, (centre - words.size() / 2.0 + Vec2::X * indent).round()),
    ];
    if let Some(tone) = tone {
        let bead = bead(0.23 * height, tone);
        sprites.push(Sprite::new(atlas.add(bead), centre + Vec2::X * (height - half.x)));
    }
    Draw::tinted(sprites.into_iter().map(|sprite| (sprite, Tint::PLAIN)), &atlas.finish().into())
}

/// A plate with rounded corners, which reaches `half` each way from its pivot.
pub(crate) fn plaque(half: Vec2, rounding: f32, ink: Ink) -> Canvas {
    Canvas::new(-half - 1.0, half + 1.0).shade(|at| {
        let outside = (at.abs() - half + rounding).max(Vec2::ZERO).length() - rounding;
        ink.faded((0.5 - outside).clamp(0.0, 1.0))
    })
}

pub(crate) fn bead(radius: f32, tone: Tone) -> Canvas {
    let color = Rgb::hex(match tone {
        Tone::Down => 0xff7a66,
        Tone::Warning => 0xf5bd4f,
        Tone::Unknown => 0xb4bec6,
        Tone::News => 0xc8ee78,
    });
    Canvas::around(radius + 1.0)
        .shade(|at| Ink(color, (0.5 + radius - at.length()).clamp(0.0, 1.0)))
}
