//! One site's tree, painted once into a picture of its own.

use glam::{Affine2, IVec2, UVec2, Vec2, vec2};
use growth::{Form, Hormones, Skeleton, Snapshot};
use paint::{Frame, Group, Image, Packed, Shared};
use raster::Painter;

use super::bounds::Bounds;
use super::watch::Watch;
use crate::Placement;
use crate::chance::Dice;
use crate::easing::{along, lerp, smoothstep};
use crate::plant::{Mood, Plant, Stand};
use crate::sky::Air;
use crate::view::View;
use crate::wind::Wind;

/// How tall a plant draws a grown tree, in design units.
const GROWN_HEIGHT: f32 = 785.0;

/// By age in days: its size beside its elders. Alone, a young tree is seen from closer by.
const SIZE_BY_AGE: [(f32, f32); 3] = [(0.0, 0.72), (120.0, 0.95), (400.0, 1.0)];

/// A tree of fewer pixels than this is painted at twice its size and shrunk. A larger one is kept a
/// little finer than the screen, so that it stays sharp as it sways.
const SMALL: f32 = 300.0;
const FINER: f32 = 1.35;
const TALLEST: f32 = 1700.0;

/// How many places on the crown are noted, for news to glint at.
const PERCHES: usize = 7;

/// The figures that show in a tree, rounded so that it is not painted again for a change too small to see.
#[derive(Clone, PartialEq)]
pub(super) struct Likeness {
    pub site: Snapshot,
    pub form: Form,
}

impl Likeness {
    pub fn of(site: Snapshot, form: Form) -> Self {
        // Keeps the five leading bits.
        let rounded = |count: u32| count & (u32::MAX << (count | 16).ilog2().saturating_sub(4));
        let Hormones { health01, vitality01, .. } = Hormones::of(&site);
        let site = Snapshot {
            site_age_days: rounded(site.site_age_days.min(3712)),
            total_posts: rounded(site.total_posts),
            total_pages: rounded(site.total_pages),
            total_comments: rounded(site.total_comments),
            seo_health: (20.0 * health01).round() / 20.0,
            performance: (10.0 * vitality01).round() / 10.0,
            identity: site.identity,
            ..Snapshot::default()
        };
        Self { site, form }
    }
}

/// All that a portrait depends on.
#[derive(Clone, PartialEq)]
pub(super) struct Order {
    pub likeness: Likeness,
    /// Of a grown tree, in pixels.
    pub height: f32,
    pub watch: Watch,
    pub handedness: f32,
    pub snow: f32,
}

/// Points are from the foot, in heights of a grown tree.
pub(super) struct Portrait {
    pub order: Order,
    pub image: Shared<Packed>,
    /// In texels.
    pub size: UVec2,
    /// Where the texture's corners lie.
    pub bounds: Bounds,
    /// The left and right ends of evenly spaced rows, in texels, between which all its ink lies.
    pub outline: Vec<[Vec2; 2]>,
    pub perches: Vec<Vec2>,
}

impl Portrait {
    pub fn paint(order: Order) -> Self {
        let is_small = order.height < SMALL;
        let texels = if is_small { order.height } else { (FINER * order.height).min(TALLEST) };
        let (image, foot) = if is_small {
            let (image, foot) = render(&order, 2.0 * texels);
            (halved(&image), foot / 2.0)
        } else {
            render(&order, texels)
        };
        let (image, corner) = cropped(&image);
        let size = UVec2::new(image.width, image.height);
        let from_foot = |texel: Vec2| (texel + corner - foot) / texels;
        let perches = perches(&image, order.likeness.site.identity.seed());
        Self {
            bounds: Bounds { low: from_foot(Vec2::ZERO), high: from_foot(size.as_vec2()) },
            outline: outline(&image),
            perches: perches.into_iter().map(from_foot).collect(),
            image: Shared::new(Packed::of(&image)),
            size,
            order,
        }
    }

    /// How much of a point it hides, 0 to 1.
    pub fn cover(&self, at: Vec2) -> f32 {
        let texel = ((at - self.bounds.low) / self.bounds.size() * self.size.as_vec2()).as_uvec2();
        // Its rim is clear, and stands for all that lies beyond.
        let texel = texel.min(self.size - 1);
        f32::from(self.image.pixel(texel.x, texel.y)[3]) / 255.0
    }
}

/// The tree in still air, and where its foot is. A grown one would be `height` texels tall.
fn render(order: &Order, height: f32) -> (Image, Vec2) {
    let Likeness { site, form } = &order.likeness;
    let age = site.site_age_days as f32;
    // A far tree has larger leaves for its size, as a painter would give it.
    let stature = (order.height / 620.0).powf(0.4).clamp(0.5, 1.0);
    let stature = lerp(1.0, stature, smoothstep(100.0, 1500.0, age));
    let unit = (height * along(&SIZE_BY_AGE, age) / GROWN_HEIGHT / stature).max(0.02);
    let room = Vec2::splat(4000.0 * unit);
    let view = View { size: room, unit, ..View::new(UVec2::ONE, Placement::Right) };
    let stand = Stand { view, foot: (room / 2.0).round(), stature, snow: order.snow };
    let skeleton = Skeleton::grow(site.identity.seed(), *form);
    let mut plant = Plant::new(&skeleton, *form, site, [0; 2], &stand);
    plant.settle();
    let mood = Mood {
        health: site.seo_health as f32,
        vitality: site.performance as f32,
        shade: plant.shade(),
        air: Air::default(),
    };
    plant.relight(&order.watch.light(order.handedness), &mood, true);

    let mut frame = Frame::default();
    plant.draw(&mut frame, &Wind::new(0.0, 0.0, 0.0, &view), lerp(0.74, 1.08, mood.vitality));
    let (body, margin) = (&plant.body, 110.0 * unit + 1.2 * plant.body.leaf_length);
    let corner = ((body.low.truncate() - margin - body.foot) / 2.0).floor() * 2.0 + body.foot;
    let size = (body.high.truncate() + vec2(margin, 0.4 * margin) - corner).ceil().as_uvec2() + 2;
    for group in &mut frame.groups {
        *group = Group::new(Affine2::from_translation(-corner) * group.transform(), group.opacity);
    }
    (Painter::default().paint(&frame, size).0, body.foot - corner)
}

fn halved(image: &Image) -> Image {
    let (width, height) = (image.width / 2, image.height / 2);
    let pixel = |index: u32| {
        let (x, y) = (2 * (index % width), 2 * (index / width));
        let four = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|it| image.pixel(x + it.0, y + it.1));
        [0, 1, 2, 3].map(|channel| {
            ((four.iter().map(|it| u32::from(it[channel])).sum::<u32>() + 2) / 4) as u8
        })
    };
    Image { width, height, pixels: (0..width * height).map(pixel).collect() }
}

/// The first column with ink in some rows, and the one after the last.
fn span(image: &Image, rows: std::ops::Range<u32>) -> Option<[u32; 2]> {
    let is_inked = |&x: &u32| rows.clone().any(|y| image.pixel(x, y)[3] > 0);
    Some([(0..image.width).find(is_inked)?, (0..image.width).rfind(is_inked)? + 1])
}

/// Cut down to its ink and one clear texel, with the corner that it was cut at.
fn cropped(image: &Image) -> (Image, Vec2) {
    let is_inked = |&y: &u32| span(image, y..y + 1).is_some();
    let top = (0..image.height).find(is_inked).unwrap_or(0);
    let bottom = (0..image.height).rfind(is_inked).unwrap_or(0) + 1;
    let [left, right] = span(image, top..bottom).unwrap_or([0, 1]);
    let corner = IVec2::new(left as i32, top as i32) - 1;
    let mut cut = Image::clear(right - left + 2, bottom - top + 2);
    cut.paste(image, -corner);
    (cut, corner.as_vec2())
}

fn outline(image: &Image) -> Vec<[Vec2; 2]> {
    let strips = (image.height / 20).clamp(5, 20);
    let row = |edge: u32| image.height * edge.min(strips) / strips;
    let ends = |edge: u32| {
        let beside = span(image, row(edge.saturating_sub(1))..row(edge + 1));
        let [left, right] = beside.unwrap_or([image.width / 2; 2]);
        // Filtering carries the ink one texel further.
        [left.saturating_sub(1), right + 1].map(|x| vec2(x as f32, row(edge) as f32))
    };
    (0..=strips).map(ends).collect()
}

/// Points on the upper part, which nearer trees are least likely to hide. The first is in its midst.
fn perches(image: &Image, seed: u32) -> Vec<Vec2> {
    let (mut dice, size) =
        (Dice::new(seed, "perches"), vec2(image.width as f32, image.height as f32));
    let mut perches = vec![size * vec2(0.5, 0.26)];
    for _ in 0..200 {
        let at = size * vec2(dice.within(0.05..0.95), dice.within(0.04..0.5));
        let has_room = perches.iter().all(|it| it.distance(at) > 0.13 * size.min_element());
        if perches.len() < PERCHES && has_room && image.pixel(at.x as u32, at.y as u32)[3] > 200 {
            perches.push(at);
        }
    }
    perches
}
