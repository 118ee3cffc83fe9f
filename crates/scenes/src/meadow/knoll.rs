//! The rise of ground that the tree stands on.

use std::ops::Range;

use glam::{Vec2, vec2};

use crate::chance::Noise;
use crate::easing::{along, bell, lerp, smoothstep};
use crate::view::View;

/// By the tree's age in days: how much higher the knoll stands in the view, and how much the meadow
/// is magnified. A sprout is seen from low and close by, against the sky.
const LIFT: [(f32, f32); 5] =
    [(0.0, 112.0), (7.0, 96.0), (30.0, 46.0), (180.0, 14.0), (1825.0, 0.0)];
const CLOSENESS: [(f32, f32); 4] = [(0.0, 2.0), (30.0, 1.5), (365.0, 1.12), (1825.0, 1.0)];

/// How the near ground lies in one land. Depths are as [`View::row`] counts them.
#[derive(Clone)]
pub(crate) struct Lie {
    pub foot: f32,
    /// The depth of the crest behind the tree, and how far it falls on the open side and the other.
    pub crest: f32,
    pub falls: [f32; 2],
    /// How much of a young tree's lift it takes.
    pub lift: f32,
    /// By the share of the way from the open edge: how much further the crest falls, and the depth at
    /// which the ground ends towards the viewer.
    pub brink: fn(f32) -> f32,
    pub shore: Option<fn(f32) -> f32>,
    /// The shares of the way across, and of the way to the bottom edge, that have room for flowers.
    pub beds: (Range<f32>, f32),
    /// How tall its grass is.
    pub sward: f32,
    /// Whether sea pinks grow there.
    pub is_salty: bool,
}

pub(crate) struct Knoll {
    pub view: View,
    /// Where the tree meets the ground.
    pub foot: Vec2,
    pub lie: Lie,
    /// The foot and the half-axes of each rock that stands on it.
    pub rocks: Vec<(Vec2, Vec2)>,
    lift: f32,
    closeness: f32,
    noise: Noise,
}

impl Knoll {
    pub fn new(view: &View, lie: &Lie, age_days: u32, seed: u32) -> Self {
        let (lift, closeness) =
            (lie.lift * along(&LIFT, age_days as f32), along(&CLOSENESS, age_days as f32));
        let foot = vec2(view.focus, view.row(lie.foot - 1.12 * lift));
        let (lie, noise) = (lie.clone(), Noise::smooth(seed));
        Self { view: *view, foot, lie, rocks: Vec::new(), lift, closeness, noise }
    }

    /// How much closer a sprout would be seen than this tree is.
    pub fn closeness_to_sprout(&self) -> f32 {
        CLOSENESS[0].1 / self.closeness
    }

    /// The row from which nearness counts.
    fn crest(&self, x: f32) -> f32 {
        let aside = (x - self.foot.x) * self.view.handedness / self.view.unit;
        let fall = if aside < 0.0 {
            self.lie.falls[0] * (1.0 - bell(aside / 760.0))
        } else {
            self.lie.falls[1] * (1.0 - bell(aside / 620.0))
        };
        let swell = 5.0 * self.noise.at(aside / 330.0, 0.0);
        self.view.row(self.lie.crest + fall - self.lift * bell(aside / 640.0) + swell)
    }

    /// The share of the way from the open edge, counted so that the tree always stands at 0.625.
    pub fn share(&self, x: f32) -> f32 {
        along(&[(0.0, 0.0), (self.view.share(self.foot.x), 0.625), (1.0, 1.0)], self.view.share(x))
    }

    /// The inverse of [`Self::share`].
    pub fn column(&self, share: f32) -> f32 {
        let shares = [(0.0, 0.0), (0.625, self.view.share(self.foot.x)), (1.0, 1.0)];
        self.view.column(along(&shares, share))
    }

    /// The rows that the ground takes in a column. The range is empty where there is none.
    pub fn rows(&self, x: f32) -> Range<f32> {
        let (view, share) = (&self.view, self.share(x));
        let ragged = self.noise.rough(x / view.unit / 70.0, 4.0, 0.4);
        let brink = (self.lie.brink)(share);
        let top = self.crest(x) + view.row(brink + ragged * (0.3 * brink).min(7.0)) - view.horizon;
        let bottom =
            self.lie.shore.map_or(view.row(400.0), |it| view.row(it(share) + 5.0 * ragged));
        top.min(bottom)..bottom
    }

    pub fn holds(&self, at: Vec2) -> bool {
        self.rows(at.x).contains(&at.y)
    }

    /// Whether something that grows at `at` would stand behind a rock.
    pub fn is_behind_rock(&self, at: Vec2) -> bool {
        self.rocks.iter().any(|&(foot, size)| {
            (at.x - foot.x).abs() < 1.15 * size.x && (foot.y - 1.5 * size.y..foot.y).contains(&at.y)
        })
    }

    /// The point that lies a share of the way from the crest to the bottom edge.
    pub fn point(&self, x: f32, nearness: f32) -> Vec2 {
        vec2(x, lerp(self.crest(x), self.view.size.y, nearness))
    }

    pub fn nearness(&self, at: Vec2) -> f32 {
        let crest = self.crest(at.x);
        (at.y - crest) / (self.view.size.y - crest)
    }

    /// Pixels for each design unit of something that grows this near.
    pub fn scale(&self, nearness: f32) -> f32 {
        self.view.unit * self.closeness * lerp(0.42, 1.75, nearness.max(0.0).powf(1.15))
    }

    /// Flowers are magnified less than grass, or they would outshine a seedling.
    pub fn flower_scale(&self, nearness: f32) -> f32 {
        0.84 * self.scale(nearness) / self.closeness.powf(0.45) / self.lie.beds.1.powf(0.35)
    }

    /// The light and dark of the turf, about 0: broad swells, and a foreground in shade.
    pub fn relief(&self, at: Vec2, light_from: f32) -> f32 {
        let nearness = self.nearness(at);
        let (x, y) =
            (at.x / self.view.unit / lerp(260.0, 520.0, nearness), 4.2 * nearness.max(0.0).sqrt());
        let mound = |x: f32, y: f32| self.noise.rough(x + 0.3 * y, y + 9.0, 0.35);
        let facing = mound(x - 0.15 * light_from, y + 0.2) - mound(x, y);
        let corner = smoothstep(0.2, 0.5, (at.x / self.view.size.x - 0.5).abs());
        0.12 * mound(x, y) + 0.36 * facing + 0.13 * smoothstep(0.3, 0.0, nearness)
            - (0.26 + 0.14 * corner) * smoothstep(0.5, 1.12, nearness)
    }
}
