//! The araucaria forest.

use glam::{DVec2, ivec2};
use living_tree_growth::Distribution::{self, Chance, Mothers, Plantation, Room};
use living_tree_growth::{Araucaria, Area, Forest};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn forest(seed: u32, distribution: Distribution) -> Forest {
    Forest { seed, distribution, young_mean: 0.22, survival_age: 0.3, burned_share: 0.3 }
}

fn square(low: f64, high: f64) -> Area {
    Area { low: DVec2::splat(low), high: DVec2::splat(high) }
}

fn is_adult(tree: &&Araucaria) -> bool {
    tree.age >= Araucaria::ADULT_AGE
}

#[test]
fn densities_match_the_table() {
    // Trees and adults a hectare in the concept, and exact counts for seed 1 in two squares.
    for (distribution, trees, adults, counts) in [
        (Chance, 1468.0, 18.0, [2143, 2097]),
        (Plantation, 619.0, 69.0, [317, 920]),
        (Room, 790.0, 51.0, [1200, 1020]),
        (Mothers, 253.0, 54.0, [298, 416]),
    ] {
        let exact = [square(0.0, 120.0), square(-60.0, 60.0)]
            .map(|area| forest(1, distribution).trees(area).len());
        assert_eq!(exact, counts, "{distribution:?}");
        let all: Vec<Araucaria> = (1..=50)
            .flat_map(|seed| forest(seed, distribution).trees(square(0.0, 120.0)))
            .collect();
        let error = |count: usize, given: f64| (count as f64 / 50.0 / 1.44 / given - 1.0).abs();
        assert!(
            error(all.len(), trees) < 0.1
                && error(all.iter().filter(is_adult).count(), adults) < 0.15,
            "{distribution:?}"
        );
    }
}

#[test]
fn in_room_the_youngest_lose_to_their_elders() {
    let mut bands = [0; 5];
    for tree in (1..=10).flat_map(|seed| forest(seed, Room).trees(square(0.0, 120.0))) {
        bands.get_mut((10.0 * tree.age) as usize).into_iter().for_each(|band| *band += 1);
    }
    assert_eq!(
        bands.map(|count| (f64::from(count) / 14.4).round()),
        [242.0, 289.0, 149.0, 56.0, 26.0]
    );
}

#[test]
fn a_fire_leaves_only_the_old_and_the_new() {
    let burned = Forest { burned_share: 1.0, survival_age: 0.5, ..forest(1, Chance) };
    let is_middle_aged = |tree: &Araucaria| (0.4..0.6).contains(&tree.age);
    assert!(
        burned.is_burned(DVec2::ZERO)
            && !burned.trees(square(0.0, 200.0)).iter().any(is_middle_aged)
    );
    let spared = Forest { burned_share: 0.0, ..burned };
    assert!(
        !spared.is_burned(DVec2::ZERO)
            && spared.trees(square(0.0, 200.0)).iter().any(is_middle_aged)
    );
}

#[test]
fn most_young_stand_near_a_mother() {
    let trees = forest(1, Mothers).trees(square(-20.0, 220.0));
    let young: Vec<_> = trees
        .iter()
        .filter(|tree| !is_adult(tree) && square(0.0, 200.0).contains(tree.at))
        .collect();
    let is_near = |young: &&&Araucaria| {
        trees.iter().any(|tree| tree.is_mother() && tree.at.distance(young.at) <= 12.0)
    };
    assert!(young.len() > 400 && young.iter().filter(is_near).count() * 100 > young.len() * 97);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn chunks_in_any_order_equal_the_whole_and_no_seam_has_a_clash(
        seed: u32, distribution in proptest::sample::select(&[Chance, Plantation, Room, Mothers][..]),
        young_mean in 0.05..0.6, (x, y) in (-3..3, -900..900), order in Just((0..9).collect::<Vec<i32>>()).prop_shuffle(),
    ) {
        let forest = Forest { young_mean, ..forest(seed, distribution) };
        let chunk = |index: i32| Area::chunk(ivec2(x + index % 3, y + index / 3));
        let mut trees: Vec<Araucaria> = order.into_iter().flat_map(|index| forest.trees(chunk(index))).collect();
        trees.sort_by(|a, b| a.at.y.total_cmp(&b.at.y).then(a.at.x.total_cmp(&b.at.x)));
        let whole = Area { low: chunk(0).low, high: chunk(8).high };
        prop_assert!(trees == forest.trees(whole));

        let keeps_distance = |tree: &&Araucaria| distribution != Chance && (distribution != Mothers || is_adult(tree));
        let spaced: Vec<(DVec2, f64)> = trees.iter().filter(keeps_distance).map(|tree| (tree.at, Araucaria::room(tree.age))).collect();
        for (index, a) in spaced.iter().enumerate() {
            prop_assert!(spaced[..index].iter().all(|b| a.0.distance(b.0) >= a.1.max(b.1)));
        }
    }
}
