//! A line of small monospaced figures in a corner. It changes often, so it is made of glyph sprites.

use glam::{UVec2, Vec2, vec2};
use paint::{Draw, Frame, Rgb, Sprite, Stamp, Tint};
use raster::{Atlas, Canvas, Face, Ink, Type, Typesetter};

const CHARACTERS: &str = "abcdefghijklmnopqrstuvwxyz0123456789.·";

pub(crate) struct Readout {
    glyphs: Vec<(char, Stamp)>,
    plate: Stamp,
    corner: Vec2,
    advance: f32,
    text: String,
    draw: Draw,
}

impl Readout {
    pub fn new(surface: UVec2) -> Self {
        let size = (surface.min_element() as f32 / 76.0).max(9.0);
        let style = Type {
            face: Face::Mono,
            size,
            color: Rgb::WHITE,
            measure: 2.0 * size,
            is_centred: false,
        };
        let (mut atlas, mut typesetter) = (Atlas::new(512), Typesetter::default());
        let glyphs = CHARACTERS
            .chars()
            .map(|glyph| (glyph, atlas.add(typesetter.set(&glyph.to_string(), &style))))
            .collect();
        let solid = atlas.add(Canvas::around(2.0).primed(Ink::tone(1.0)));
        // Its very middle, so that stretching it does not blur the edges.
        let plate =
            Stamp { region: [solid.region[0] + 2, solid.region[1] + 2, 1, 1], pivot: Vec2::ZERO };
        // At the bottom right, away from desktop icons and above a taskbar.
        let corner = (surface.as_vec2() - vec2(3.0, 6.0) * size).round();
        Self {
            glyphs,
            plate,
            corner,
            advance: (0.66 * size).round(),
            text: String::new(),
            draw: Draw::sprites([], &atlas.finish().into()),
        }
    }

    /// Characters other than small letters, digits, `.` and `·` are spaces.
    pub fn set(&mut self, text: String) {
        if text == self.text {
            return;
        }
        let placed = text.chars().rev().zip(1..).filter_map(|(wanted, place)| {
            let (_, stamp) = self.glyphs.iter().find(|(glyph, _)| *glyph == wanted)?;
            Some(Sprite::new(*stamp, self.corner - Vec2::X * self.advance * place as f32))
        });
        // A dark plate keeps it legible over flowers.
        let (length, padding) =
            (self.advance * text.chars().count() as f32, vec2(1.0, 0.3) * self.advance);
        let size = vec2(length, 2.0 * self.advance) + 2.0 * padding;
        let plate = Sprite::new(self.plate, self.corner - Vec2::X * length - padding)
            .stretched(size / self.plate.size());
        let letters = placed.map(|sprite| (sprite, Tint::flat(Rgb::hex(0xc8d4c4), 1.0)));
        let plate = (plate, Tint::flat(Rgb::hex(0x0a100c), 0.88));
        self.draw = Draw::tinted([plate].into_iter().chain(letters), &self.draw.texture);
        self.text = text;
    }

    pub fn draw(&self, frame: &mut Frame) {
        frame.add(&self.draw, 0);
    }
}
