//! The data creature.

use living_tree_growth::{Creature, Random, Row, Series, Tank};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const DAY_MS: i64 = 86_400_000;
const WIDE: f64 = 16.0 / 9.0;

/// Showers that come in spells, a prevailing wind and a yearly swing of temperature.
fn weather(seed: u32, days: usize) -> Vec<Row> {
    let (mut random, mut veer, mut wetness) = (Random::new(seed), 0.0, 0.0);
    let day = |day: usize| {
        veer = 0.6 * veer + 240.0 * (random.unit() - 0.5);
        wetness = 0.5 * wetness + random.unit() - 0.55;
        let rain = f64::max(wetness, 0.0) * -30.0 * libm::log(1.0 - random.unit());
        Row {
            time_ms: day as i64 * DAY_MS,
            direction: seed.is_multiple_of(2).then_some(240.0 + veer),
            energy: rain,
            mass: rain.sqrt() + random.unit(),
            colour: 9.0 * libm::sin(day as f64 / 58.0) + 6.0 * random.unit(),
        }
    };
    (0..days).map(day).collect()
}

fn with_energies(energies: impl IntoIterator<Item = f64>) -> Series {
    let row = |(energy, day): (f64, i64)| Row {
        time_ms: day * DAY_MS,
        direction: None,
        energy,
        mass: 1.0,
        colour: 1.0,
    };
    Series::whole(energies.into_iter().zip(0..).map(row).collect())
}

fn live_tips(creature: &Creature, step: usize) -> usize {
    creature.branches.iter().filter(|branch| (branch.born..branch.end()).contains(&step)).count()
}

fn is_sound(creature: &Creature) -> bool {
    let is_inside = |at: &glam::DVec2| at.is_finite() && creature.tank.clearance(*at) > -1e-9;
    let has_sound_steps = creature.steps.iter().all(|step| {
        let shares = [step.energy, step.mass, step.colour, step.youth, step.shock.unwrap_or(0.0)];
        step.push.is_finite() && shares.iter().all(|share| (0.0..=1.0).contains(share))
    });
    has_sound_steps
        && creature.branches.iter().all(|branch| {
            let mut pieces =
                (0..branch.vertices.len() - 1).map(|index| branch.piece(index, &creature.tank));
            branch.vertices.len() >= 2 && pieces.all(|piece| piece.iter().all(is_inside))
        })
}

fn any_series() -> impl Strategy<Value = Series> {
    let extremes = vec![0.0, 1.0, 1e308, -1e308, f64::MAX, f64::MIN, 5e-324];
    let number = prop_oneof![-100.0..100.0, prop::sample::select(extremes)];
    let row = (any::<i64>(), [number.clone(), number.clone(), number.clone(), number]);
    let rows =
        prop_oneof![prop::collection::vec(row.clone(), 0..4), prop::collection::vec(row, 4..1500),];
    let stem = prop_oneof![0..4usize, 0..2000usize, Just(usize::MAX)];
    (rows, stem, any::<bool>()).prop_map(|(rows, stem, has_direction)| {
        let row = |(time_ms, [direction, energy, mass, colour]): (i64, [f64; 4])| Row {
            time_ms,
            direction: has_direction.then_some(direction),
            energy,
            mass,
            colour,
        };
        Series { rows: rows.into_iter().map(row).collect(), stem }
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn equal_data_gives_an_equal_creature_inside_its_frame(
        series in any_series(),
        aspect in 0.4..3.6,
    ) {
        let creature = Creature::grow(&series, aspect);
        prop_assert!(creature == Creature::grow(&series.clone(), aspect));
        prop_assert!(is_sound(&creature) && is_sound(&creature.withered()));
    }

    #[test]
    fn appended_rows_only_extend_the_creature(
        seed: u32,
        stem in prop_oneof![1..30usize, 30..1500usize],
        (earlier, added) in (0..3usize, 1..200usize),
    ) {
        let rows = weather(seed, stem + earlier + added);
        let before = Creature::grow(&Series { rows: rows[..stem + earlier].to_vec(), stem }, WIDE);
        let after = Creature::grow(&Series { rows, stem }, WIDE);
        prop_assert!(after.steps.len() > before.steps.len());
        prop_assert!(after.steps.starts_with(&before.steps));
        prop_assert!(after.shocks.starts_with(&before.shocks));
        prop_assert!(after.branches.len() >= before.branches.len());
        for (after, before) in after.branches.iter().zip(&before.branches) {
            prop_assert!(after.born == before.born && after.vertices.starts_with(&before.vertices));
        }
    }
}

#[test]
fn the_smallest_and_flattest_series_grow_in_any_tank() {
    let cases: [&[f64]; 5] = [&[], &[3.0], &[1e308, -1e308], &[0.1; 50], &[f64::MAX; 3001]];
    for (energies, stem) in cases.iter().flat_map(|case| [0, 5000].map(|stem| (case, stem))) {
        for aspect in [0.0, 32.0 / 9.0, f64::NAN] {
            let series = Series { stem, ..with_energies(energies.iter().copied()) };
            let creature = Creature::grow(&series, aspect);
            assert!(is_sound(&creature) && creature.branches.is_empty() == energies.is_empty());
        }
    }
}

#[test]
fn flat_data_has_middling_channels_and_no_shocks() {
    let creature = Creature::grow(&with_energies([0.1; 500]), WIDE);
    assert!(creature.shocks.is_empty());
    assert!(creature.steps.iter().all(|step| [step.energy, step.mass, step.colour] == [0.5; 3]));
}

#[test]
fn short_series_are_stretched_and_long_ones_merged() {
    for (rows, steps) in [(1, 400), (3, 402), (399, 798), (400, 400), (1300, 1300), (1461, 731)] {
        assert_eq!(Creature::grow(&Series::whole(weather(1, rows)), 1.0).steps.len(), steps);
    }
}

#[test]
fn an_outlier_shocks_once_and_does_not_flatten_the_rest() {
    let creature = Creature::grow(&with_energies((0..200).map(f64::from).chain([1e9])), WIDE);
    // Each of the 201 rows lasts two steps. The band is 2 to 198, and the threshold 190.
    assert_eq!(creature.steps[200].energy, 0.5);
    let struck: Vec<usize> = creature.shocks.iter().map(|shock| shock.step).collect();
    assert_eq!(struck, Vec::from_iter((191..=200).map(|row| 2 * row)));
    assert!(creature.shocks[8].severity < 1e-6 && creature.shocks[9].severity == 1.0);
}

#[test]
fn a_condensed_series_grows_the_same_creature() {
    for (rows, stem) in [(900, 900), (1301, 1301), (4000, 3990), (100_000, 0)] {
        let series = Series { rows: weather(2, rows), stem };
        let condensed = series.clone().condensed();
        assert!(condensed.stem <= 1300 && condensed.rows.len() <= 1310);
        assert!(Creature::grow(&condensed, WIDE) == Creature::grow(&series, WIDE));
    }
}

#[test]
fn merged_rows_keep_the_peak_the_mean_bearing_and_the_last_time() {
    let pair = [(350.0, 7.0, 1.0), (30.0, 2.0, 4.0)];
    let rows = (0..1400).zip(pair.iter().cycle()).map(|(time_ms, &(direction, energy, mass))| {
        Row { time_ms, direction: Some(direction), energy, mass, colour: -mass }
    });
    let Series { rows, stem } = Series::whole(rows.collect()).condensed();
    let Row { time_ms, direction, energy, mass, colour } = rows[0];
    assert_eq!((stem, time_ms, energy, mass, colour), (700, 1, 7.0, 2.5, -2.5));
    assert!((direction.unwrap() - 10.0).abs() < 1e-9);
}

#[test]
fn shocks_branch_and_pruning_thins_within_the_limits() {
    let creature = Creature::grow(&Series::whole(weather(4, 1200)), WIDE);
    let counts: Vec<usize> = (0..1200).map(|step| live_tips(&creature, step)).collect();
    assert!(counts.iter().all(|count| (8..=14).contains(count)) && counts.contains(&14));
    assert!(counts.windows(2).any(|pair| pair[1] < pair[0]));
    for child in creature.branches.iter().filter(|branch| branch.generation > 0) {
        let parent = &creature.branches[child.parent.unwrap()];
        assert!(creature.steps[child.born].shock.is_some());
        assert_eq!(child.generation, parent.generation + 1);
        assert_eq!(child.vertices[0], parent.vertices[child.born - parent.born]);
    }
}

#[test]
fn weather_fills_the_tank_without_hugging_its_walls() {
    for (seed, aspect) in (0..12).zip([9.0 / 16.0, WIDE, 32.0 / 9.0].into_iter().cycle()) {
        // Half of them have been fed for as long as a stem lasts.
        let series = Series { rows: weather(seed, if seed < 6 { 730 } else { 1300 }), stem: 730 };
        let Creature { tank, branches, .. } = Creature::grow(&series, aspect);
        let vertices = Vec::from_iter(branches.into_iter().flat_map(|branch| branch.vertices));
        let near = vertices.iter().filter(|&&at| tank.clearance(at) < 15.0).count();
        assert!(near * 10 < vertices.len(), "seed {seed}: {near} of {}", vertices.len());
        let (low, high) = vertices
            .iter()
            .fold((tank.size, glam::DVec2::ZERO), |(low, high), &at| (low.min(at), high.max(at)));
        let filled = (high - low) / (tank.size - 2.0 * Tank::MARGIN);
        assert!(filled.min_element() > 0.75, "seed {seed}: {filled}");
    }
}

#[test]
fn death_shortens_only_the_last_step() {
    let living = Creature::grow(&Series::whole(weather(3, 500)), WIDE);
    for (dead, living) in living.clone().withered().branches.iter().zip(&living.branches) {
        let last = living.vertices.len() - 1;
        let [stub, shoot] =
            [dead, living].map(|branch| branch.vertices[last].distance(branch.vertices[last - 1]));
        let share = if living.end() == 500 { 0.35 } else { 1.0 };
        assert!(dead.vertices[..last] == living.vertices[..last]);
        assert!((stub - share * shoot).abs() < 1e-9);
    }
}

#[test]
fn a_month_of_one_wind_bends_every_first_arm_and_the_opposite_wind_bends_them_back() {
    for seed in [2, 4, 6, 8] {
        let turns = |wind: f64| {
            let mut rows = weather(seed, 730);
            for (day, row) in rows.iter_mut().enumerate() {
                let fickle = 90.0 + 30.0 * libm::sin(2.4 * day as f64);
                row.direction = Some(if (60..90).contains(&day) { wind } else { fickle });
            }
            let Creature { branches, .. } = Creature::grow(&Series::whole(rows), WIDE);
            let founders = branches.into_iter().filter(|it| it.parent.is_none() && it.end() > 170);
            // From before the month to well after it, when no single day's push is left.
            let turn = |arm: living_tree_growth::Branch| {
                let [before, after] = [35, 135].map(|it| arm.vertices[it + 25] - arm.vertices[it]);
                before.angle_to(after)
            };
            founders.map(turn).collect::<Vec<f64>>()
        };
        let mean = |turns: &[f64]| turns.iter().sum::<f64>() / turns.len() as f64;
        let (south, north, none) = (turns(180.0), turns(0.0), turns(90.0));
        assert!(
            south.iter().all(|&it| it > 0.4) && north.iter().all(|&it| it < -0.4),
            "{south:?} {north:?}"
        );
        assert!(
            mean(&south) - mean(&north) > 2.0 && mean(&south) > mean(&none).abs(),
            "{seed}: {south:?} {north:?} {none:?}"
        );
    }
}
