//! One cover as draws, and how it grows in.

use std::iter::repeat_n;

use glam::{Vec2, vec2};
use growth::{Blossom, Line};
use paint::{Draw, Frame, Group, Image, Pose, Rgb, Sprite, Stamp, Texture, Tint};
use raster::{Atlas, Canvas, Ink, Outline, Typesetter};

use super::layout::{BLOSSOM_RIM, Layout};
use crate::chance::Dice;
use crate::easing::smoothstep;

/// The branches grow depth by depth, and then the blossoms open.
const BRANCHING_SECONDS: f32 = 6.0;
pub(super) const GROWING_SECONDS: f32 = 8.0;

/// Discs are baked at these radii, as shares of the unit square.
const BLOSSOM_RADII: [f64; 3] = [0.0053, 0.007, 0.009];

pub(super) struct Plate {
    paper: Draw,
    /// By depth.
    branches: Vec<Draw>,
    blossoms: Draw,
    /// When each blossom starts to open, from 0 to 1.
    delays: Vec<f32>,
    words: Draw,
}

impl Plate {
    pub fn new(layout: &Layout, typesetter: &mut Typesetter) -> Self {
        let Layout { cover, colors, scale, .. } = layout;
        let mut atlas = Atlas::new((0.3 * scale) as u32);
        let deepest = cover.lines.iter().map(|line| line.depth).max().unwrap_or(0);
        let at_depth = |depth| cover.lines.iter().filter(move |line| line.depth == depth);
        let strokes: Vec<Vec<Sprite>> = (0..=deepest)
            .map(|depth| strokes(&at_depth(depth).collect::<Vec<_>>(), layout, &mut atlas))
            .collect();
        let discs = BLOSSOM_RADII.map(|radius| {
            let mut canvas = Canvas::around((radius as f32 + BLOSSOM_RIM) * scale + 1.0);
            let disc = Outline::oval(Vec2::ZERO, Vec2::splat(radius as f32 * scale));
            canvas.fill(&disc, Ink::tone(1.0));
            canvas.stroke(&disc, BLOSSOM_RIM * scale, Ink::tone(0.0));
            atlas.add(canvas)
        });
        let words = layout.texts.each_ref().map(|text| {
            let stamp = atlas.add(typesetter.set(&text.words, &text.style));
            (Sprite::new(stamp, text.corner), Tint::new(Rgb::WHITE, Rgb::BLACK, text.opacity))
        });
        let texture = Texture::from(atlas.finish());

        let branches = |sprites: Vec<Sprite>| {
            let ink = Tint::flat(colors.ink, 1.0);
            Draw::tinted(sprites.into_iter().map(|sprite| (sprite, ink)), &texture)
        };
        let blossom = |blossom: &Blossom| {
            let size = BLOSSOM_RADII.partition_point(|&radius| radius < blossom.radius);
            let sprite = Sprite::new(discs[size], layout.place(blossom.at))
                .scaled((blossom.radius / BLOSSOM_RADII[size]) as f32);
            let color = if blossom.is_accent { colors.accent } else { colors.bloom };
            (sprite, Tint::new(color, colors.rim, 1.0))
        };
        let mut dice = Dice::new(0, "opening");
        let delay =
            |blossom: &Blossom| 0.6 * (1.0 - blossom.at.y as f32).min(1.0) + 0.4 * dice.unit();
        Self {
            paper: paper(layout),
            branches: strokes.into_iter().map(branches).collect(),
            blossoms: Draw::tinted(cover.blossoms.iter().map(blossom), &texture),
            delays: cover.blossoms.iter().map(delay).collect(),
            words: Draw::tinted(words, &texture),
        }
    }

    pub fn draw(&self, seconds: f32) -> Frame {
        let mut frame = Frame::default();
        frame.add(&self.paper, 0);
        let grown = self.branches.len() as f32 * (seconds / BRANCHING_SECONDS).powf(1.25);
        for (depth, draw) in self.branches.iter().enumerate() {
            match grown - depth as f32 {
                1.0.. => frame.add(draw, 0),
                share @ 0.0.. => {
                    frame.add_posed(draw, 0, repeat_n(Pose::scaled(share), draw.geometry.count()))
                }
                _ => {}
            }
        }
        let opening = (seconds - BRANCHING_SECONDS) / (GROWING_SECONDS - BRANCHING_SECONDS);
        if opening >= 1.0 {
            frame.add(&self.blossoms, 0);
        } else if opening > 0.0 {
            let pose = |delay: &f32| Pose::scaled(smoothstep(0.0, 0.3, opening - 0.7 * delay));
            frame.add_posed(&self.blossoms, 0, self.delays.iter().map(pose));
        }
        frame.add_in(&self.words, Group::faded(smoothstep(0.9, 2.6, seconds)));
        frame
    }
}

/// The lines of one depth, which share a width and so a round-capped stamp.
fn strokes(lines: &[&Line], layout: &Layout, atlas: &mut Atlas) -> Vec<Sprite> {
    let span = |line: &Line| layout.place(line.to) - layout.place(line.from);
    let longest = lines.iter().map(|line| span(line).length()).fold(1e-3, f32::max);
    let width = lines[0].width as f32 * layout.scale;
    let mut canvas = Canvas::new(Vec2::splat(-width - 1.0), vec2(longest, 0.0) + width + 1.0);
    canvas.stroke(&Outline::from(Vec2::ZERO).line((longest, 0.0)), width, Ink::tone(1.0));
    let stamp = atlas.add(canvas);
    let sprite = |line: &&Line| {
        let sprite = Sprite::new(stamp, layout.place(line.from))
            .stretched(vec2(span(line).length() / longest, 1.0));
        sprite.turned(span(line).to_angle())
    };
    lines.iter().map(sprite).collect()
}

/// The background, with a texel for each cell of the glow's dither.
fn paper(layout: &Layout) -> Draw {
    let colors = &layout.colors;
    let cell = if colors.glow.is_some() { layout.cell() } else { layout.size.max_element() };
    let cells = (layout.size / cell).ceil().as_uvec2();
    let reaches = [0.0, 1.0].map(|tone| layout.glow_reaches(tone));
    let texel = |index: u32| {
        let (x, y) = (index % cells.x, index / cells.x);
        let distance = ((vec2(x as f32, y as f32) + 0.5) * cell).distance(layout.glow_centre);
        let tones = colors.glow.into_iter().flatten().zip(&reaches);
        let lit = tones.filter(|(_, reaches)| distance < reaches[(y % 4 * 4 + x % 4) as usize]);
        let [r, g, b] = lit.last().map_or(colors.paper, |(color, _)| color).bytes();
        [r, g, b, 255]
    };
    let image = Image {
        width: cells.x,
        height: cells.y,
        pixels: (0..cells.element_product()).map(texel).collect(),
    };
    let sprite = Sprite::new(Stamp::whole(cells), Vec2::ZERO).scaled(cell);
    let mut draw = Draw::tinted([(sprite, Tint::PLAIN)], &image.into());
    draw.style.nearest = true;
    draw.style.opaque = true;
    draw
}
