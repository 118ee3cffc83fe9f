//! Names, set where they hide neither each other nor a tree in trouble.

use glam::{Mat2, Vec2, vec2};
use paint::{Draw, Rgb, Sprite, Stamp, Texture, Tint};
use raster::{Atlas, Canvas, Face, Ink, Type, Typesetter};

use super::Standing;
use super::bounds::Bounds;
use super::planting::Tree;
use super::storms::Storms;
use crate::caption::{LETTERING, PLAQUE, bead, plaque};
use crate::easing::along;
use crate::view::View;
use crate::{Tone, lettering};

/// In a grove of no more sites, all can be named.
const ALL_NAMED: usize = 12;
/// With no more in trouble, each label says what the trouble is.
const ALL_EXPLAINED: usize = 10;

/// In a wood of more trees, a name at a foot could be any tree's.
const THICK: usize = 14;

/// By the number in trouble: the size of their names, in design units.
const SIZES: [(f32, f32); 3] = [(6.0, 18.5), (40.0, 14.5), (200.0, 11.5)];
const QUIET_SIZE: f32 = 15.5;
/// The longest line, in sizes of its type.
const MEASURE: f32 = 14.0;

/// A label looks this far for room. The last ring spans the screen.
const RINGS: usize = 44;

const SAMPLE: &str = "Sample trees. Add your sites, and each will grow here.";
/// A picture of fewer pixels across is a thumbnail, with no room for that line.
const SAMPLE_WIDTH: f32 = 280.0;

/// Stamps with their offsets from its middle.
struct Label {
    /// The index of the tree that it names.
    tree: Option<usize>,
    half: Vec2,
    parts: Vec<(Stamp, Vec2)>,
}

pub(super) struct Labels {
    view: View,
    texture: Texture,
    /// The most urgent first.
    labels: Vec<Label>,
    thread: Stamp,
}

struct Press {
    atlas: Atlas,
    typesetter: Typesetter,
}

impl Press {
    /// One line, cut short if it is longer than `measure`.
    fn line(&mut self, text: &str, size: f32, measure: f32, color: Rgb) -> Stamp {
        let style =
            Type { face: Face::Serif, size, color, measure: measure * size, is_centred: true };
        lettering::line(text, &style, &mut self.typesetter, &mut self.atlas)
    }

    fn label(&mut self, tree: Option<usize>, lines: &[Stamp], size: f32, state: Standing) -> Label {
        let (tone, ink) = match state {
            Standing::Down => (Some(Tone::Down), Ink(Rgb::hex(0x54141c), 0.88)),
            Standing::Ailing => (Some(Tone::Warning), Ink(Rgb::hex(0x34280c), 0.84)),
            Standing::Unknown => (Some(Tone::Unknown), Ink(PLAQUE, 0.46)),
            Standing::Well => (None, Ink(PLAQUE, 0.46)),
        };
        let indent = if tone.is_some() { 0.85 * size } else { 0.0 };
        let width = lines.iter().map(|it| it.size().x).fold(0.0, f32::max);
        let leading = 1.08 * size;
        let half = (vec2(width + indent + 1.2 * size, leading * lines.len() as f32 + 0.5 * size)
            / 2.0)
            .ceil();
        let mut parts = vec![(self.atlas.add(plaque(half, 0.7 * size, ink)), Vec2::ZERO)];
        let start = vec2(0.6 * size, 0.25 * size + 0.5 * leading) - half;
        parts.extend(
            tone.map(|it| (self.atlas.add(bead(0.25 * size, it)), start + Vec2::X * 0.25 * size)),
        );
        let placed = |(index, line): (usize, &Stamp)| {
            (*line, (start + vec2(indent, leading * index as f32)).round())
        };
        parts.extend(lines.iter().enumerate().map(placed));
        Label { tree, half, parts }
    }
}

impl Labels {
    /// It reads the system's fonts. `names_all` is the user's wish.
    pub fn new(trees: &[Tree], view: &View, names_all: bool) -> Self {
        let mut press = Press {
            atlas: Atlas::new((1024.0 * view.unit) as u32),
            typesetter: Typesetter::default(),
        };
        let troubled = trees.iter().filter(|it| it.entry.state.is_trouble()).count();
        let pixels = |size: f32| (size * view.unit).max(9.0);
        let mut labels = Vec::new();
        if view.size.x >= SAMPLE_WIDTH && trees.iter().any(|it| it.entry.is_sample) {
            let line = press.line(SAMPLE, pixels(20.0), 40.0, LETTERING);
            labels.push(press.label(None, &[line], pixels(20.0), Standing::Well));
        }
        let mut named: Vec<_> = trees.iter().map(|it| &it.entry).enumerate().collect();
        let names_all = names_all && trees.len() <= ALL_NAMED;
        named.retain(|(_, it)| it.state.is_trouble() || names_all && !it.is_sample);
        named.sort_by_key(|(_, it)| it.state.urgency());
        for (index, entry) in named {
            let is_trouble = entry.state.is_trouble();
            let size = pixels(if is_trouble { along(&SIZES, troubled as f32) } else { QUIET_SIZE });
            let mut lines = vec![press.line(&entry.name, size, MEASURE, LETTERING)];
            let trouble =
                entry.trouble.as_ref().filter(|_| is_trouble && troubled <= ALL_EXPLAINED);
            let small = (0.76 * size).max(9.0);
            lines
                .extend(trouble.map(|it| press.line(it, small, 1.4 * MEASURE, Rgb::hex(0xf4dcc8))));
            labels.push(press.label(Some(index), &lines, size, entry.state));
        }
        let thread = press
            .atlas
            .add(Canvas::new(vec2(0.0, -1.0), vec2(64.0, 1.0)).primed(Ink(LETTERING, 0.75)));
        Self { view: *view, texture: press.atlas.finish().into(), labels, thread }
    }

    /// Where a label would touch its tree, and 1 if it hangs below that or −1 if it stands above. It
    /// lies at the foot, unless it would there seem to name a nearer tree.
    fn anchor(&self, label: &Label, tree: &Tree, trees: &[Tree], storms: &Storms) -> (Vec2, f32) {
        let crown = tree.bounds();
        let foot = vec2(tree.foot.x, crown.high.y + 3.0 * self.view.unit);
        let is_on_another = || {
            let points = [-0.8, -0.4, 0.0, 0.4, 0.8].map(|it| foot + label.half * vec2(it, 1.0));
            let nearer = trees.iter().filter(|it| it.depth > tree.depth);
            nearer.flat_map(|it| points.map(|at| it.cover(at))).sum::<f32>() > 1.5
        };
        if trees.len() <= THICK && !is_on_another() {
            (foot, 1.0)
        } else if tree.entry.state.is_trouble() {
            (storms.cloud(tree).at(0.5, 0.0), -1.0)
        } else {
            (crown.at(0.5, 0.06), -1.0)
        }
    }

    /// Each label's box, or none if the screen has no room left for it.
    fn place(&self, trees: &[Tree], storms: &Storms) -> Vec<Option<Bounds>> {
        let (size, gap) = (self.view.size, 3.0 * self.view.unit);
        let troubled = trees.iter().filter(|it| it.entry.state.is_trouble());
        let kept_clear = |tree: &Tree| {
            let whole = tree.bounds();
            let crown = Bounds { high: whole.at(1.0, 0.72), ..whole };
            let half = Vec2::X * 0.14 * whole.size().x;
            let trunk =
                Bounds { low: tree.foot.with_y(crown.high.y) - half, high: tree.foot + half };
            [crown, trunk, storms.cloud(tree)]
        };
        let mut taken: Vec<Bounds> = troubled.flat_map(kept_clear).collect();
        // The stage writes its remark here.
        let remark = vec2(0.24, 0.03) * size.min_element();
        taken.push(Bounds::around(vec2(0.5 * size.x, 0.945 * size.y - 0.7 * remark.y), remark));
        let place = |label: &Label| {
            let half = label.half + gap;
            let tree = label.tree.map(|index| &trees[index]);
            let wish = tree.map_or(size * vec2(0.5, 0.07), |tree| {
                let (anchor, side) = self.anchor(label, tree, trees, storms);
                anchor + Vec2::Y * (half.y + 1.0) * side
            });
            let goal = tree.map_or(wish, |it| wish.lerp(it.bounds().at(0.5, 0.6), 0.3));
            let on_screen = |at: Vec2| at.min(size * vec2(1.0, 0.96) - half).max(half).round();
            let is_free = |at: &Vec2| !taken.iter().any(|it| it.meets(&Bounds::around(*at, half)));
            // In widening rings, until one has room.
            let ring = |ring: usize| {
                let radius = (ring * (ring + 16)) as f32 * 0.04 * half.y;
                let count = 1 + 6 * ring.min(12);
                let turn = |step: usize| std::f32::consts::TAU * step as f32 / count as f32;
                let places = (0..count)
                    .map(|it| wish + Vec2::from_angle(turn(it)) * vec2(1.6, 1.0) * radius);
                let free = places.map(on_screen).filter(is_free);
                free.min_by(|a, b| a.distance(goal).total_cmp(&b.distance(goal)))
            };
            let at = (0..RINGS).find_map(ring)?;
            taken.push(Bounds::around(at, label.half));
            taken.last().copied()
        };
        self.labels.iter().map(place).collect()
    }

    pub fn arrange(&self, trees: &[Tree], storms: &Storms) -> Draw {
        let (mut threads, mut plates) = (Vec::new(), Vec::new());
        for (label, bounds) in self.labels.iter().zip(self.place(trees, storms)) {
            let Some(bounds) = bounds else { continue };
            let middle = bounds.at(0.5, 0.5);
            plates.extend(label.parts.iter().map(|&(stamp, at)| Sprite::new(stamp, middle + at)));
            // A thread ties a label to its tree if it had to lie away from it.
            let Some(tree) = label.tree.map(|index| &trees[index]) else { continue };
            let (anchor, side) = self.anchor(label, tree, trees, storms);
            if bounds.nearest(anchor).distance(anchor) > label.half.y {
                let to = anchor - Vec2::Y * side * 1.2 * label.half.y;
                let (from, girth) = (bounds.nearest(to), (0.7 * self.view.unit).max(0.5));
                let axes = Mat2::from_cols(
                    (to - from) / 64.0,
                    (to - from).normalize_or_zero().perp() * girth,
                );
                threads
                    .push(Sprite { axes: axes.to_cols_array(), ..Sprite::new(self.thread, from) });
            }
        }
        Draw::tinted(threads.into_iter().chain(plates).map(|it| (it, Tint::PLAIN)), &self.texture)
    }
}
