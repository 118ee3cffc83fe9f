//! A headland over a wide sea, with cliffs, stacks and a lighthouse.

mod cliffs;
mod lighthouse;
mod surf;

use glam::vec2;
use paint::Rgb;

use self::cliffs::Headland;
use super::water::Water;
use super::{Composition, Setting, boulders, cloud_shadows};
use crate::easing::smoothstep;
use crate::meadow::Lie;

pub(super) const COMPOSITION: Composition = Composition {
    ground: 1.32,
    stature: 0.97,
    lie: Lie {
        foot: 196.0,
        crest: 142.0,
        falls: [24.0, -10.0],
        lift: 0.7,
        brink: |share| 230.0 * smoothstep(0.52, 0.08, share).powf(1.5),
        shore: None,
        beds: (0.3..1.0, 1.0),
        sward: 0.85,
        is_salty: true,
    },
    milky_way: 0.45,
    compose,
};

const SEA: Water = Water {
    depths: 0.0..326.0,
    body: (Rgb::hex(0x0a70b0), [0.5, 0.85]),
    reach: 0.7,
    ripples: (3.2, 3.6),
    chop: 0.42,
    freezes: 0.0,
};

/// Each is bluer than the one before it.
const FAR: [Headland; 2] = [
    Headland { front: 20.0, tip: 0.46, length: 9000.0, height: 28.0, distance: 0.84, stacks: &[] },
    Headland {
        front: 76.0,
        tip: 0.7,
        length: 9000.0,
        height: 66.0,
        distance: 0.62,
        stacks: &[(40.0, 18.0, 0.6)],
    },
];
const MIDDLE: Headland = Headland {
    front: 140.0,
    tip: 0.16,
    length: 560.0,
    height: 92.0,
    distance: 0.34,
    stacks: &[(34.0, 22.0, 0.8), (112.0, 16.0, 0.52), (160.0, 10.0, 0.16)],
};

fn compose(setting: &mut Setting) {
    let (view, mut dice) = (setting.view, setting.dice("coast"));
    SEA.pour(setting);
    SEA.ripple(setting);
    setting.scenery.skyline.fill_below(|_| view.horizon);
    for far in FAR {
        Headland { tip: far.tip + dice.spread(0.05), ..far }.raise(setting, &mut dice);
    }
    // On a narrow screen it moves out from behind the tree.
    let narrow = smoothstep(1500.0, 900.0, view.breadth());
    let middle = Headland {
        tip: MIDDLE.tip + dice.spread(0.025) - 0.12 * narrow,
        height: MIDDLE.height * (1.0 - 0.4 * narrow),
        ..MIDDLE
    };
    let brow = middle.raise(setting, &mut dice);
    lighthouse::build(setting, brow, middle.distance);
    surf::roll(setting);

    // Rock shows through the turf along the brink.
    let knoll = &*setting.knoll;
    let count = (view.breadth() / 90.0) as usize;
    let rock = |index: usize| {
        let along = (index as f32 + dice.spread(0.45)) / count as f32;
        let x = knoll.column(0.17 + 0.28 * along);
        let width = view.unit * (104.0 - 84.0 * along) * dice.within(0.25..1.15);
        (vec2(x, knoll.rows(x).start + width * dice.within(0.3..0.6)), width)
    };
    let rocks = (0..count).map(rock).collect();
    boulders::strew(setting, rocks, Rgb::hex(0xdcc8ac));
    cloud_shadows::cast(setting, &[(150.0, 700.0)]);
}
