//! Mountains, a lake and farmland, each step back paler than the last.

mod windmill;

use glam::{Vec2, vec2};
use paint::Rgb;

use super::countryside::Habit;
use super::relief::{Range, Relief};
use super::water::Water;
use super::woods::{self, Woodland};
use super::{Composition, Setting, cloud_shadows, farms, thicket};
use crate::meadow::Lie;

pub(super) const COMPOSITION: Composition = Composition {
    ground: 1.0,
    stature: 1.0,
    lie: Lie {
        foot: 198.0,
        crest: 138.0,
        falls: [52.0, 26.0],
        lift: 1.0,
        brink: |_| 0.0,
        shore: None,
        beds: (0.0..1.0, 1.0),
        sward: 1.0,
        is_salty: false,
    },
    milky_way: 0.3,
    compose,
};

const MOUNTAINS: [Range; 2] =
    [Range::new(-16.0, 135.0, 10.0, 1.0, 0.0), Range::new(2.0, 72.0, 30.0, 0.86, 0.0)];
const FAR_SHORE: Range = Range::new(22.0, 40.0, 35.0, 0.76, 7.0);

/// Each with how far it sinks for the lake.
const FARMLAND: [(Range, f32); 4] = [
    (Range::new(44.0, 40.0, 126.0, 0.64, 11.0), 62.0),
    (Range::new(72.0, 38.0, 134.0, 0.52, 16.0), 46.0),
    (Range::new(108.0, 38.0, 160.0, 0.4, 25.0), 18.0),
    (Range::new(152.0, 40.0, 208.0, 0.28, 40.0), 0.0),
];

const LAKE: Water = Water {
    depths: 27.0..128.0,
    body: (Rgb::hex(0x5c98cc), [0.4, 0.0]),
    reach: 0.4,
    ripples: (1.0, 0.6),
    chop: 0.3,
    freezes: 1.0,
};

fn compose(setting: &mut Setting) {
    let (view, mut dice) = (setting.view, setting.dice("valley"));
    let (grandeur, wildness) = (dice.within(0.8..1.7), dice.within(-0.25..0.12));
    let lake = if dice.chance(0.7) { dice.within(0.08..0.32) } else { dice.within(0.84..0.96) };
    let (breadth, other) = (dice.within(0.12..0.24), dice.pick(&[Habit::Poplar, Habit::Spruce]));
    let woodland = |range: &Range| Woodland {
        density: 0.7 * (range.distance - 0.5) + wildness,
        other: (other, -0.5),
        has_hedges: range.distance < 0.6,
    };

    for range in MOUNTAINS {
        let range =
            Range { rise: range.rise * grandeur, wavelength: 400.0 * grandeur.powf(0.7), ..range };
        let relief = Relief::new(range, &view, &mut dice);
        relief.lay(setting, &mut dice);
        setting.scenery.skyline.fill_below(|x| relief.crest(x));
    }
    let shore = Relief::new(FAR_SHORE, &view, &mut dice);
    shore.lay(setting, &mut dice);
    let trees = woods::along(&shore, woodland(&FAR_SHORE), &mut dice);
    woods::plant(setting, trees, FAR_SHORE.tree_height, FAR_SHORE.distance);
    LAKE.pour(setting);
    LAKE.ripple(setting);

    for (index, (range, sinks)) in FARMLAND.into_iter().enumerate() {
        let range = Range { bay: (sinks, lake + 0.0012 * range.foot, breadth), ..range };
        let relief = Relief::new(range, &view, &mut dice);
        relief.lay(setting, &mut dice);
        let mut trees = woods::along(&relief, woodland(&range), &mut dice);
        let mut place = |shares| {
            let x = view.column(dice.within(shares));
            vec2(x, relief.crest(x) + 0.2 * range.tree_height * view.unit)
        };
        let houses: Vec<Vec2> = match index {
            0 => vec![place(0.4..0.56), place(0.72..0.82)],
            1 => vec![place(0.3..0.5), place(0.8..0.96)],
            2 => vec![place(0.06..0.3)],
            _ => Vec::new(),
        };
        let mill = (index == 2).then(|| place(if lake < 0.5 { 0.78..0.92 } else { 0.32..0.44 }));
        let clearing = 1.7 * range.tree_height * view.unit;
        trees.retain(|it| houses.iter().chain(&mill).all(|at| (at.x - it.at.x).abs() > clearing));
        woods::plant(setting, trees, range.tree_height, range.distance);
        farms::build(setting, &houses, 0.62 * range.tree_height, range.distance);
        mill.into_iter().for_each(|at| windmill::build(setting, at, range.distance));
    }
    thicket::plant(setting, Habit::Broad);
    cloud_shadows::cast(setting, &[(84.0, 520.0), (150.0, 800.0)]);
}
