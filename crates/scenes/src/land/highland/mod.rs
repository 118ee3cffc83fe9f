//! A high pasture under snowy peaks, with a tarn, and cloud in the valley below.

mod cloud_sea;
mod peaks;

use glam::{Vec2, vec2};
use paint::Rgb;

use super::countryside::Habit;
use super::relief::{Range, Relief};
use super::water::Water;
use super::woods::{self, Tree, Woodland};
use super::{Composition, Setting, boulders, cloud_shadows, farms, thicket};
use crate::meadow::Lie;

pub(super) const COMPOSITION: Composition = Composition {
    ground: 1.0,
    stature: 0.98,
    lie: Lie {
        foot: 204.0,
        crest: 150.0,
        falls: [128.0, -74.0],
        lift: 0.8,
        brink: |_| 0.0,
        shore: None,
        beds: (0.06..1.0, 1.0),
        sward: 0.75,
        is_salty: false,
    },
    milky_way: 1.0,
    compose,
};

const fn pasture(range: Range, bay: (f32, f32, f32)) -> Range {
    Range { has_fields: false, bay, ..range }
}

const FAR_RANGE: Range = Range { wavelength: 300.0, ..Range::new(-20.0, 170.0, 90.0, 0.97, 0.0) };
const SPUR: Range = pasture(Range::new(88.0, 84.0, 190.0, 0.54, 15.0), (78.0, 0.3, 0.24));
const SHELF: Range = pasture(Range::new(164.0, 24.0, 188.0, 0.3, 28.0), (0.0, 0.0, 1.0));
const BANK: Range = pasture(Range::new(176.0, 26.0, 310.0, 0.2, 38.0), (110.0, 0.2, 0.2));

const TARN: Water = Water {
    depths: 180.0..300.0,
    body: (Rgb::hex(0x2090a8), [0.3, 0.62]),
    reach: 0.6,
    ripples: (1.4, 0.5),
    chop: 0.35,
    freezes: 1.0,
};

/// Each boulder's share of the way from the open edge, its nearness and its half-width.
const BOULDERS: [(f32, f32, f32); 9] = [
    (0.05, 0.75, 74.0),
    (0.1, 0.9, 36.0),
    (0.36, 0.14, 44.0),
    (0.395, 0.2, 22.0),
    (0.5, 0.8, 20.0),
    (0.8, 0.2, 40.0),
    (0.9, 0.5, 84.0),
    (0.85, 0.58, 34.0),
    (0.965, 0.62, 44.0),
];

fn compose(setting: &mut Setting) {
    let (view, mut dice) = (setting.view, setting.dice("highland"));
    let far = Relief::new(FAR_RANGE, &view, &mut dice);
    far.lay(setting, &mut dice);
    setting.scenery.skyline.fill_below(|x| far.crest(x));
    peaks::raise(setting);
    cloud_sea::fill(setting);

    for (range, density) in [(SPUR, 0.95), (SHELF, -0.1), (BANK, -0.45)] {
        let relief = Relief::new(range, &view, &mut dice);
        relief.lay(setting, &mut dice);
        // Larches stand among the spruces, and turn with the year.
        let woodland = Woodland { density, other: (Habit::Spruce, 1.0), has_hedges: false };
        let mut trees = woods::along(&relief, woodland, &mut dice);
        trees
            .iter_mut()
            .filter(|it| it.habit == Habit::Broad)
            .for_each(|it| it.size *= vec2(0.55, 0.9));
        trees.retain(|it| range.foot < BANK.foot || it.at.y < view.row(BANK.foot + 30.0));
        woods::plant(setting, trees, range.tree_height, range.distance);
        if range.foot == SHELF.foot {
            let x = view.column(dice.within(0.13..0.24));
            farms::build(setting, &[vec2(x, view.row(172.0))], 14.0, range.distance);
            TARN.pour(setting);
            let spruce = |_| {
                let along = dice.pick(&[0.04, 0.07, 0.29, 0.33, 0.36]) + dice.spread(0.03);
                let at = vec2(view.column(along), view.row(TARN.depths.start + 1.0));
                Tree { habit: Habit::Spruce, at, size: Vec2::splat(dice.within(0.45..1.0)) }
            };
            let shore = (0..(view.breadth() / 40.0) as usize).map(spruce).collect();
            woods::plant(setting, shore, 44.0, range.distance);
            setting.scenery.reflect(view.row(TARN.depths.start + 1.0), 0.8, 0.45);
            TARN.ripple(setting);
        }
    }
    thicket::plant(setting, Habit::Spruce);

    let knoll = &*setting.knoll;
    let rock = |(share, nearness, width): (f32, f32, f32)| {
        let at = knoll.point(knoll.column(share + dice.spread(0.02)), nearness + dice.spread(0.05));
        (
            at,
            width * view.unit * dice.within(0.75..1.15) * (view.breadth() / 1920.0).min(1.0).sqrt(),
        )
    };
    let rocks = BOULDERS.map(rock).into();
    boulders::strew(setting, rocks, Rgb::hex(0xd4ccc0));
    cloud_shadows::cast(setting, &[(230.0, 760.0)]);
}
