//! A water meadow under a great sky: poplars, a stone bridge, reeds, and the tree in slow water.

mod bridge;
mod reeds;

use glam::{Vec2, vec2};
use paint::{Draw, Image, Rgb, Tint, Vertex};

use super::countryside::Habit;
use super::relief::{Range, Relief};
use super::scenery::{Mirror, flipped};
use super::water::Water;
use super::woods::{self, Tree, Woodland};
use super::{Composition, Setting, Stratum, cloud_shadows, farms};
use crate::chance::Noise;
use crate::easing::{bell, smoothstep};
use crate::meadow::Lie;
use crate::mosaic::Mosaic;

pub(super) const COMPOSITION: Composition = Composition {
    ground: 0.88,
    stature: 0.88,
    lie: Lie {
        foot: 132.0,
        crest: 98.0,
        falls: [4.0, 0.0],
        lift: 0.3,
        brink: |share| 60.0 * smoothstep(0.5, 0.24, share).powi(2),
        shore: Some(|share| {
            136.0 + 26.0 * smoothstep(0.26, 0.55, share) + 34.0 * smoothstep(0.72, 1.05, share)
        }),
        beds: (0.36..1.0, 0.27),
        sward: 1.1,
        is_salty: false,
    },
    milky_way: 0.3,
    compose,
};

const DOWNS: Range = Range { wavelength: 620.0, ..Range::new(4.0, 44.0, 24.0, 0.76, 7.0) };
const PLAIN: Range = Range::new(16.0, 9.0, 40.0, 0.62, 13.0);
const FAR_BANK: Range = Range::new(32.0, 6.0, 46.0, 0.42, 30.0);

const BRIDGE_DEPTH: f32 = 82.0;

const RIVER: Water = Water {
    depths: 44.0..326.0,
    body: (Rgb::hex(0x2c7080), [0.1, 0.4]),
    reach: 0.62,
    ripples: (3.0, 0.7),
    chop: 0.3,
    freezes: 0.5,
};

/// The tree's image is this much shorter than the tree, so that the water has room for its crown.
const FORESHORTENING: f32 = 0.46;

fn compose(setting: &mut Setting) {
    let (view, mut dice) = (setting.view, setting.dice("river"));
    for (range, density) in [(DOWNS, 0.3), (PLAIN, 0.3)] {
        let relief = Relief::new(range, &view, &mut dice);
        relief.lay(setting, &mut dice);
        setting.scenery.skyline.fill_below(|x| relief.crest(x));
        let trees = woods::along(
            &relief,
            Woodland { density, other: (Habit::Poplar, -0.6), has_hedges: true },
            &mut dice,
        );
        woods::plant(setting, trees, range.tree_height, range.distance);
    }
    RIVER.pour(setting);
    let (bank, waterline) = (Relief::new(FAR_BANK, &view, &mut dice), view.row(FAR_BANK.bottom));
    bank.lay(setting, &mut dice);
    setting.scenery.reflect(waterline, 0.6, 0.6);
    let village = [0.4, 0.425, 0.45]
        .map(|it| vec2(setting.knoll.column(it + dice.spread(0.008)), view.row(33.0)));
    farms::build(setting, &village, 12.0, FAR_BANK.distance);
    let mut trees = woods::along(
        &bank,
        Woodland { density: 0.1, other: (Habit::Poplar, -0.8), has_hedges: false },
        &mut dice,
    );
    trees.retain(|it| (it.at.x - village[1].x).abs() > 80.0 * view.unit);
    woods::plant(setting, trees, FAR_BANK.tree_height, FAR_BANK.distance);
    setting.scenery.reflect(waterline, 0.9, 0.5);

    // A row of poplars, which grows taller towards the edge of the picture.
    let row = |step: usize| {
        let along = step as f32 / 9.0;
        let x = setting.knoll.column(0.8 + 0.19 * along.powf(1.3));
        let size = Vec2::splat(0.55 + 0.45 * along) * dice.within(0.9..1.05);
        Tree { habit: Habit::Poplar, at: vec2(x, waterline - 3.0 * view.unit), size }
    };
    let poplars = (0..10).map(row).collect();
    woods::plant(setting, poplars, 104.0, 0.36);
    setting.scenery.reflect(waterline, 0.9, 0.5);

    RIVER.ripple(setting);
    let middle = dice.within(0.15..0.2);
    let ends = bridge::ends(setting, middle, BRIDGE_DEPTH);
    banks(setting, ends);
    bridge::build(setting, middle, BRIDGE_DEPTH);
    let grove = |(index, step): (usize, f32)| {
        let (end, outward) = (ends[index % 2], [-1.0, 1.0][index % 2] * view.handedness);
        let at = end + vec2(outward * (20.0 + 19.0 * step), -3.0) * view.unit;
        let is_poplar = index % 2 == 0 && step > 0.5 && dice.chance(0.6);
        let size = dice.within(0.4..0.62) * (0.5 + 0.7 * bell((step - 1.5) / 3.0));
        Tree {
            habit: if is_poplar { Habit::Poplar } else { Habit::Broad },
            at,
            size: Vec2::splat(if is_poplar { size + 0.4 } else { size }),
        }
    };
    let groves = (0..14).map(|index| (index, (index / 2) as f32)).map(grove).collect();
    woods::plant(setting, groves, 112.0, 0.26);
    setting.scenery.reflect(ends[0].y + 1.0, 0.9, 0.4);
    cloud_shadows::cast(setting, &[(24.0, 420.0)]);
    if setting.knoll.lie.shore.is_some() {
        lap_shore(setting);
    }
}

/// What belongs to the water between the knoll and the viewer.
fn lap_shore(setting: &mut Setting) {
    shade_bank(setting);
    let (view, knoll) = (setting.view, &*setting.knoll);
    let shore = knoll.rows(knoll.foot.x).end;
    // The bank hides the image of the foot.
    let axis = knoll.foot.y + 0.5 * (shore - knoll.foot.y);
    let open = view.columns(16.0).map(|x| knoll.rows(x).end).fold(0.0, f32::max);
    let transform = flipped(axis, FORESHORTENING);
    setting.scenery.mirror =
        Some(Mirror { transform, rows: open.min(shore + 14.0 * view.unit)..view.size.y });
    reeds::plant(setting);
}

/// The earth of the near bank, and its dark image, which seat the knoll in the water.
fn shade_bank(setting: &mut Setting) {
    /// Each row's distance below the turf in design units, its tone and its opacity.
    const ROWS: [(f32, f32, f32); 5] =
        [(-2.0, 0.2, 1.0), (2.0, 0.08, 0.9), (5.0, 0.3, 0.6), (15.0, 0.45, 0.4), (24.0, 0.5, 0.0)];
    let (view, knoll, noise) = (setting.view, &*setting.knoll, Noise::smooth(setting.seed));
    let column = |x: f32| {
        let rows = knoll.rows(x);
        let ragged = 1.0 + 0.35 * noise.rough(x / view.unit / 40.0, 0.0, 0.7);
        let bulk = ragged * smoothstep(0.0, 26.0 * view.unit, rows.end - rows.start);
        ROWS.map(|(below, tone, opacity)| {
            (vec2(x, rows.end + below * bulk * view.unit), tone, opacity)
        })
    };
    let parts: Vec<_> = view.columns(8.0).flat_map(column).collect();
    let draw =
        Draw::grid(ROWS.len(), parts.iter().map(|it| Vertex::plain(it.0)), &Image::white().into());
    setting.scenery.add(Stratum::Far, Mosaic { draw, parts }, |&(_, tone, opacity), colors| {
        Tint::flat(
            colors.meadow.at(tone).mix(colors.snow.at(tone), 0.7 * colors.year.snow),
            opacity,
        )
    });
}

/// The two tongues of land that the bridge joins. Each runs from one of its ends to beyond the edge of
/// the picture, or behind the knoll, and back to the far bank.
fn banks(setting: &mut Setting, ends: [Vec2; 2]) {
    /// Each row's share of the way from the far bank to the water, its tone and its opacity.
    const ROWS: [(f32, f32, f32); 5] =
        [(0.0, 0.62, 1.0), (0.75, 0.66, 1.0), (0.94, 0.36, 1.0), (1.02, 0.1, 0.9), (1.2, 0.3, 0.0)];
    let view = setting.view;
    let far = view.row(FAR_BANK.bottom) - 2.0 * view.unit;
    let column = |x: f32| {
        let [open, other] = ends.map(|end| (x - end.x) * view.handedness / view.unit);
        let reach = smoothstep(70.0, -10.0, open)
            .max(smoothstep(-70.0, 10.0, other) * smoothstep(620.0, 150.0, other));
        let near = far + (ends[0].y + 8.0 * view.unit - far) * reach.sqrt();
        ROWS.map(|(share, tone, opacity)| (vec2(x, far + (near - far) * share), tone, opacity))
    };
    let parts: Vec<_> = view.columns(8.0).flat_map(column).collect();
    let draw =
        Draw::grid(ROWS.len(), parts.iter().map(|it| Vertex::plain(it.0)), &Image::white().into());
    setting.scenery.add(Stratum::Far, Mosaic { draw, parts }, |&(at, tone, opacity), colors| {
        let tone = tone - 0.14 * colors.light.low_sun.max(colors.light.night);
        Tint::flat(colors.hazed(colors.ground(tone), at, 0.3, 0.0), opacity)
    });
}
