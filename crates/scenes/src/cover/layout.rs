//! Where a cover's tree, words and glow go. The wallpaper, the PNG and the SVG all follow it.

use glam::{DVec2, UVec2, Vec2, vec2};
use growth::{Cover, Post};
use raster::{Face, Type, Typesetter};

use super::options::Colors;
use crate::{Options, Placement};

/// Ordered dither thresholds, row by row.
const BAYER: [u8; 16] = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

/// The width of the line round each blossom, as a share of the unit square. Without it, a thousand
/// blossoms merge into one blot.
pub(super) const BLOSSOM_RIM: f32 = 0.0011;

pub(super) struct Text {
    pub words: String,
    pub lines: Vec<String>,
    pub style: Type,
    /// The top left of its measure.
    pub corner: Vec2,
    pub opacity: f32,
}

pub(super) struct Layout {
    pub size: Vec2,
    pub cover: Cover,
    pub colors: Colors,
    /// Pixels for the side of the cover's unit square.
    pub scale: f32,
    foot: Vec2,
    pub glow_centre: Vec2,
    pub texts: [Text; 2],
}

impl Layout {
    pub fn new(
        post: &Post,
        byline: &str,
        options: &Options,
        size: UVec2,
        typesetter: &mut Typesetter,
    ) -> Self {
        let (mut cover, colors) =
            (Cover::grow(post, options.cover.influence), options.cover.theme.colors());
        let size = size.as_vec2();
        // The boxes that the tree and the words may fill, as shares of the picture.
        let is_stacked = options.placement == Placement::Centre || size.x < 1.25 * size.y;
        let (tree_middle, tree_room, words_left, words_room) = match options.placement {
            _ if is_stacked => (0.5, vec2(0.9, 0.66), 0.1, vec2(0.8, 0.2)),
            Placement::Left => (0.325, vec2(0.57, 0.87), 0.655, vec2(0.3, 0.5)),
            _ => (0.68, vec2(0.57, 0.87), 0.075, vec2(0.3, 0.5)),
        };

        let ends = cover.blossoms.iter().map(|blossom| blossom.at.as_vec2() - vec2(0.5, 1.0));
        let (low, high) =
            ends.fold((Vec2::ZERO, Vec2::ZERO), |(low, high), at| (low.min(at), high.max(at)));
        let scale = (tree_room * size / (high - low + 0.02)).min_element();
        let foot = vec2(tree_middle * size.x - scale * (low.x + high.x) / 2.0, size.y);

        // A long title is set smaller, until it fits.
        let measure = (words_room.x * size.x).min(1.4 * size.y);
        let mut style = Type {
            face: Face::Serif,
            size: (0.062 * size.y).min(0.125 * measure),
            color: colors.ink,
            measure,
            is_centred: is_stacked,
        };
        let mut lines = typesetter.lines(&post.title, &style);
        while lines.len() as f32 * style.line_height() > words_room.y * size.y && style.size > 6.0 {
            style.size *= 0.88;
            lines = typesetter.lines(&post.title, &style);
        }
        let title_height = lines.len() as f32 * style.line_height();
        let middle = if is_stacked { 0.47 * (size.y + scale * low.y) } else { 0.46 * size.y };
        let left = if is_stacked { (size.x - measure) / 2.0 } else { words_left * size.x };
        let corner = vec2(left, middle - title_height / 2.0).round();

        let small = Type { face: Face::Sans, size: (0.019 * size.min_element()).max(9.0), ..style };
        let byline = Text {
            words: byline.to_owned(),
            lines: typesetter.lines(byline, &small),
            style: small,
            corner: (corner + Vec2::Y * (title_height + 0.9 * small.size)).round(),
            opacity: 0.62,
        };
        let title = Text { words: post.title.clone(), lines, style, corner, opacity: 1.0 };
        let glow_centre = vec2(tree_middle * size.x, size.y + 0.62 * scale * low.y);
        // Small blossoms lie on large ones.
        cover.blossoms.sort_by(|a, b| b.radius.total_cmp(&a.radius));
        Self { size, cover, colors, scale, foot, glow_centre, texts: [title, byline] }
    }

    pub fn place(&self, point: DVec2) -> Vec2 {
        self.foot + (point.as_vec2() - vec2(0.5, 1.0)) * self.scale
    }

    /// The side of a dither cell: a whole number of pixels.
    pub fn cell(&self) -> f32 {
        (self.size.min_element() / 360.0).round().max(1.0)
    }

    /// For each cell of the dither, how far from the glow's centre it has a tone: 0 for the outer
    /// and 1 for the inner.
    pub fn glow_reaches(&self, tone: f32) -> [f32; 16] {
        BAYER.map(|threshold| self.glow_reach(tone + (f32::from(threshold) + 0.5) / 16.0))
    }

    /// The glow's level runs from 0 at its rim to 2 at its heart.
    fn glow_reach(&self, level: f32) -> f32 {
        // The inverse of a smoothstep, which starts a little way out so that the heart is solid.
        let share = 0.5 + ((1.0 - level).asin() / 3.0).sin();
        0.7 * self.size.y.min(1.1 * self.size.x) * (0.06 + 0.94 * share)
    }
}
