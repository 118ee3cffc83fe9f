//! The shape of the ground that the wood stands on, and how large things are on it.

use glam::{Vec2, vec2};
use paint::Rgb;

use crate::Land;
use crate::easing::{lerp, smoothstep};
use crate::land::Colors;
use crate::meadow::{Knoll, Lie};
use crate::view::View;

/// Shapes the land. It is no site's, so that the land stays as sites come and go.
pub(super) const SEED: u32 = 11;

/// How far back the view has stepped to take in the trees.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Vantage {
    /// How many trees it has at least, and how many it has room for.
    pub fewest: usize,
    pub plots: usize,
    /// From 0, standing in the meadow, to 1, looking down from a hill.
    pub loft: f32,
}

/// The most trees, the plots and the loft of each vantage. Spare plots become glades, and let a tree
/// come or go without moving the others.
const VANTAGES: [(usize, usize, f32); 9] = [
    (2, 2, 0.0),
    (4, 4, 0.1),
    (7, 7, 0.3),
    (14, 15, 0.62),
    (26, 29, 0.74),
    (48, 53, 0.84),
    (90, 99, 0.92),
    (150, 164, 0.97),
    (usize::MAX, 216, 1.0),
];

impl Vantage {
    pub fn of(trees: usize) -> Self {
        let index = VANTAGES.partition_point(|it| it.0 < trees);
        let (_, plots, loft) = VANTAGES[index];
        Self { fewest: VANTAGES[..index].last().map_or(2, |it| it.0 + 1), plots, loft }
    }
}

/// A place on it is a share of the way from the open edge, and one from the crest to the bottom edge.
pub(super) struct Hillside {
    pub view: View,
    pub vantage: Vantage,
    /// The land's own knoll, in a view that ends above the bottom edge. The hillside begins at its crest.
    pub knoll: Knoll,
    summit: f32,
}

impl Hillside {
    pub fn new(view: View, land: Land, vantage: Vantage) -> Self {
        let (loft, zoom) = (vantage.loft, lerp(1.0, 0.8, vantage.loft));
        let spare = (view.size.y - 1080.0 * view.unit).max(0.0);
        let lift = lerp(0.045, 0.33, loft) * view.size.y + 0.16 * (1.0 - 0.6 * loft) * spare;
        let size = vec2(view.size.x, (view.size.y - lift).round().max(1.0));
        let horizon = size.y - zoom * (view.size.y - view.horizon);
        let far = View { size, unit: zoom * view.unit, horizon, ..view };

        let mut lie = Lie { shore: None, ..land.composition().lie };
        // A wood climbs a hill on the side away from the view.
        lie.falls[1] = lerp(lie.falls[1], -170.0, loft * loft);
        if matches!(land, Land::Coast | Land::River) {
            (lie.crest, lie.falls[0]) = (142.0, 24.0);
            lie.brink = |share| 148.0 * smoothstep(0.56, 0.04, share).powf(1.2);
        }
        let knoll = Knoll::new(&far, &lie, 3650, SEED);
        let summit = knoll.rows(view.column(0.9)).start;
        Self { view, vantage, knoll, summit }
    }

    pub fn crest(&self, x: f32) -> f32 {
        self.knoll.rows(x).start.min(self.knoll.view.size.y - 2.0 * self.view.unit)
    }

    pub fn point(&self, place: Vec2) -> Vec2 {
        let x = self.view.column(place.x);
        vec2(x, lerp(self.crest(x), self.view.size.y, place.y))
    }

    /// The inverse of [`Self::point`].
    pub fn place(&self, at: Vec2) -> Vec2 {
        let crest = self.crest(at.x);
        vec2(self.view.share(at.x), (at.y - crest) / (self.view.size.y - crest))
    }

    /// From 0 at the summit to 1 at the bottom edge.
    pub fn nearness(&self, at: Vec2) -> f32 {
        let down = (at.y - self.summit) / (self.view.size.y - self.summit).max(1e-3);
        lerp(self.place(at).y, down, 0.45).max(0.0)
    }

    /// A colour as it looks through the air before it.
    pub fn aired(&self, color: Rgb, at: Vec2, nearness: f32, colors: &Colors) -> Rgb {
        let farness = (1.0 - nearness / 0.75).max(0.0).powf(1.55);
        let share = lerp(0.16, 0.8, self.vantage.loft.powi(2)) * farness;
        color.mix(colors.hazed(color, at, 0.58, 0.0), share)
    }

    /// How tall a grown tree is, in pixels. All the plots together fill the ground.
    pub fn tree_height(&self, nearness: f32) -> f32 {
        let Self { view, vantage: Vantage { plots, loft, .. }, .. } = *self;
        let area = view.size.x * (view.size.y - self.crest(view.column(0.5)));
        let perspective = lerp(lerp(0.8, 0.56, loft), lerp(1.3, 1.9, loft), nearness);
        lerp(1.64, 1.38, smoothstep(0.62, 1.0, loft)) * (area / plots as f32).sqrt() * perspective
    }

    /// Pixels for each design unit of grass and flowers.
    pub fn herb_scale(&self, nearness: f32) -> f32 {
        let loft = self.vantage.loft;
        self.view.unit * lerp(lerp(0.42, 0.3, loft), lerp(1.7, 0.95, loft), nearness.powf(1.15))
    }

    /// The middle of the path, and its half-width in pixels, a share of the way down.
    pub fn path(&self, down: f32) -> (Vec2, f32) {
        let (down, loft) = (down.max(0.0), self.vantage.loft);
        let bends = (lerp(5.6, 8.6, loft) * down.powf(0.72) + 0.4).sin();
        let at = self.point(vec2(lerp(0.52, 0.43, down) + lerp(0.02, 0.062, down) * bends, down));
        let widest = lerp(104.0, 62.0, loft) * (self.view.breadth() / 1500.0).min(1.0);
        (at, self.view.unit * lerp(5.0, widest, down.powf(1.3)))
    }

    /// How far a point is to the side of the path's edge, in pixels; negative on it.
    pub fn off_path(&self, at: Vec2) -> f32 {
        let (middle, half_width) = self.path(self.place(at).y);
        (at.x - middle.x).abs() - half_width
    }
}
