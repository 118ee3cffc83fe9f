//! A picture to share, on a mount that says whose it is.

use chrono::{DateTime, Utc};
use glam::{IVec2, UVec2, Vec2, vec2};
use paint::{Draw, Frame, Image, Rgb, Sprite, Stamp, Tint};
use raster::{Atlas, Canvas, Face, Ink, Painter, Picture, Type, Typesetter};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Options, Size, Subject, lettering, picture};

const PAPER: Rgb = Rgb::hex(0xf7f2e4);
const INK: Rgb = Rgb::hex(0x1d3328);
const PALE_INK: Rgb = Rgb::hex(0x5e6e5c);
const RULE: Rgb = Rgb::hex(0xd2ccb4);

/// More would crowd out the name.
const MAX_FIGURES: usize = 4;

/// A long name is set smaller, down to this share of its size, before it is cut short.
const LEAST_NAME: f32 = 0.6;

/// What a shared picture is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Shape {
    #[default]
    Screen,
    Square,
    Phone,
    LinkPreview,
}

impl Shape {
    pub fn size(self, screen: Size) -> Size {
        let (width, height) = match self {
            Self::Screen => return screen,
            Self::Square => (2048, 2048),
            Self::Phone => (1170, 2532),
            Self::LinkPreview => (1200, 630),
        };
        Size::new(width, height).expect("each is within the limits")
    }
}

/// The words under a shared picture. All are plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Card {
    pub name: String,
    pub address: String,
    /// Each a value and its label, as `("640", "posts")`. The first four are shown.
    pub figures: Vec<(String, String)>,
}

/// The scene without the day's trouble and news. A card takes the foot of the picture, and the scene is
/// composed for the rest, so nothing is covered.
pub fn picture_to_share(
    subject: &Subject,
    options: &Options,
    size: Size,
    card: Option<&Card>,
    now: DateTime<Utc>,
) -> Picture {
    let (subject, whole) = (subject.clone().fit_to_publish(), size.pixels());
    let layout = Layout::of(whole.as_vec2());
    let band = UVec2::new(whole.x, (layout.height * layout.unit) as u32);
    let above = Size::new(whole.x, whole.y - band.y);
    let (Some(card), Ok(above), 1..) = (card, above, band.y) else {
        return picture(&subject, options, size, now);
    };
    let scene = picture(&Subject { caption: None, ..subject }, options, above, now);
    let mut image = Image::clear(whole.x, whole.y);
    image.paste(&scene.0, IVec2::ZERO);
    image.paste(&card.paint(&layout, band), IVec2::new(0, scene.0.height as i32));
    Picture(image)
}

struct Layout {
    /// Pixels for each unit of the lengths in this file.
    unit: f32,
    height: f32,
    /// Whether the figures are under the name, and not beside it.
    is_stacked: bool,
}

impl Layout {
    fn of(size: Vec2) -> Self {
        if size.x < 0.85 * size.y {
            Self { unit: size.x / 560.0, height: 226.0, is_stacked: true }
        } else {
            Self { unit: (size.x / 940.0).min(size.y / 660.0), height: 116.0, is_stacked: false }
        }
    }
}

/// The card as it is being set.
struct Forme {
    unit: f32,
    typesetter: Typesetter,
    atlas: Atlas,
}

impl Forme {
    fn style(&self, face: Face, size: f32, measure: f32, color: Rgb) -> Type {
        Type { face, size: size * self.unit, color, measure: measure * self.unit, is_centred: true }
    }

    /// With its width.
    fn line(&mut self, text: &str, style: &Type) -> (Stamp, f32) {
        let stamp = lettering::line(text, style, &mut self.typesetter, &mut self.atlas);
        (stamp, stamp.size().x / self.unit)
    }

    fn name(&mut self, text: &str, measure: f32) -> (Stamp, f32) {
        let styles = [1.0, 0.9, 0.8, 0.7, LEAST_NAME]
            .map(|it| self.style(Face::Serif, 38.0 * it, measure, INK));
        let fitting = styles.into_iter().find(|it| self.typesetter.lines(text, it).len() <= 1);
        self.line(text, &fitting.unwrap_or(styles[4]))
    }
}

impl Card {
    fn paint(&self, layout: &Layout, size: UVec2) -> Image {
        const MARGIN: f32 = 40.0;
        const GUTTER: f32 = 40.0;
        let Layout { unit, is_stacked, .. } = *layout;
        let mut forme =
            Forme { unit, typesetter: Typesetter::default(), atlas: Atlas::new(size.x) };
        let (breadth, figures) =
            (size.x as f32 / unit, &self.figures[..self.figures.len().min(MAX_FIGURES)]);
        let room = if is_stacked { breadth - MARGIN } else { 0.56 * breadth };
        let measure = room / figures.len() as f32 - GUTTER;
        let styles = [
            forme.style(Face::Serif, 28.0, measure, INK),
            forme.style(Face::Sans, 14.0, measure, PALE_INK),
        ];
        let figures: Vec<[(Stamp, f32); 2]> = figures
            .iter()
            .map(|(value, label)| [forme.line(value, &styles[0]), forme.line(label, &styles[1])])
            .collect();
        let cell = |figure: &[(Stamp, f32); 2]| figure[0].1.max(figure[1].1) + GUTTER;
        let span: f32 = figures.iter().map(cell).sum();
        let measure = breadth - 2.0 * MARGIN - if is_stacked { 0.0 } else { span };
        let name = forme.name(&self.name, measure);
        let address = forme.line(&self.address, &forme.style(Face::Sans, 16.0, measure, PALE_INK));
        let rule = Canvas::new(Vec2::ZERO, vec2(1.0, 46.0) * unit).primed(Ink(RULE, 1.0));
        let rule = (forme.atlas.add(rule), 0.0);

        let (mut sprites, is_mirrored) = (Vec::new(), reads_from_right(&self.name));
        let mut put = |(stamp, width): (Stamp, f32), middle: f32, y: f32| {
            let middle = if is_mirrored { breadth - middle } else { middle };
            sprites.push(Sprite::new(stamp, (vec2(middle - width / 2.0, y) * unit).round()));
        };
        let top = if is_stacked && figures.is_empty() {
            90.0
        } else if is_stacked {
            54.0
        } else {
            44.0
        };
        for (line, y) in [(name, top), (address, top + 38.0)] {
            put(line, if is_stacked { breadth / 2.0 } else { MARGIN + line.1 / 2.0 }, y);
        }
        let (mut x, y) = match is_stacked {
            true => ((breadth - span) / 2.0, 148.0),
            false => (breadth - MARGIN - span + GUTTER / 2.0, 48.0),
        };
        for (index, figure) in figures.iter().enumerate() {
            if index > 0 {
                put(rule, x, y - 10.0);
            }
            put(figure[0], x + cell(figure) / 2.0, y);
            put(figure[1], x + cell(figure) / 2.0, y + 30.0);
            x += cell(figure);
        }

        let mut frame = Frame::default();
        let paper = Sprite::new(Stamp::whole(UVec2::ONE), Vec2::ZERO).stretched(size.as_vec2());
        frame.add(&Draw::tinted([(paper, Tint::flat(PAPER, 1.0))], &Image::white().into()), 0);
        let words = sprites.into_iter().map(|sprite| (sprite, Tint::PLAIN));
        frame.add(&Draw::tinted(words, &forme.atlas.finish().into()), 0);
        Painter::default().paint(&frame, size).0
    }
}

/// Whether its first letter is Hebrew, Arabic or of a script between those in Unicode.
fn reads_from_right(text: &str) -> bool {
    text.chars()
        .find(|it| it.is_alphabetic())
        .is_some_and(|it| ('\u{590}'..='\u{8ff}').contains(&it))
}
