//! The promises of growth, for every form.

use glam::DVec3;
use living_tree_growth::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn form() -> impl Strategy<Value = Form> {
    proptest::sample::select(<Form as strum::VariantArray>::VARIANTS)
}

/// Any day, with the eves of unlocks far more often than chance would give.
fn day() -> impl Strategy<Value = u32> {
    prop_oneof![0..60_u32, 0..4000_u32, proptest::sample::select(&[29, 179, 729, 1824, 3649][..])]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 240, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_seed_grows_one_tree_and_another_seed_another(seed: u32, form in form()) {
        let skeleton = Skeleton::grow(seed, form);
        prop_assert!(skeleton == Skeleton::grow(seed, form));
        prop_assert!(skeleton != Skeleton::grow(seed ^ 1, form));
    }

    #[test]
    fn tomorrows_tree_contains_todays(seed: u32, form in form(), today in day(), wait in 1..400_u32) {
        let skeleton = Skeleton::grow(seed, form);
        for later in [today + 1, today + wait] {
            let later = skeleton.shown(later);
            prop_assert!(skeleton.shown(today).iter().all(|node| later.binary_search(node).is_ok()));
        }
    }

    #[test]
    fn what_shows_is_one_tree_within_its_depth(seed: u32, form in form(), days in day()) {
        let skeleton = Skeleton::grow(seed, form);
        let joints = skeleton.reveal(days);
        prop_assert!(joints.len() >= 2 && joints[0].position == DVec3::ZERO);
        for (index, joint) in joints.iter().enumerate().skip(1) {
            let parent = joint.parent.expect("the parent of a shown node is shown");
            prop_assert!(parent < index && joint.radius <= joints[parent].radius);
            prop_assert!(skeleton.nodes()[joint.number].depth <= depth_cap(days));
        }
    }

    #[test]
    fn depth_counts_the_forks_from_the_root(seed: u32, form in form()) {
        let skeleton = Skeleton::grow(seed, form);
        let mut has_child = vec![false; skeleton.nodes().len()];
        for node in &skeleton.nodes()[1..] {
            let parent = node.parent.unwrap();
            let is_fork = std::mem::replace(&mut has_child[parent], true);
            prop_assert_eq!(node.depth, skeleton.nodes()[parent].depth + u8::from(is_fork));
        }
    }

    #[test]
    fn hormones_stay_in_range(counts: [u32; 7], seo_health: f64, performance in proptest::num::f64::ANY) {
        let [site_age_days, total_posts, total_pages, total_tags, total_comments, active_users, traffic] = counts;
        let site = Snapshot {
            site_age_days, total_posts, total_pages, total_tags, total_comments, active_users, traffic,
            total_categories: total_tags, seo_health, performance, ..Snapshot::default()
        };
        let hormones = serde_json::to_value(Hormones::of(&site)).unwrap();
        for (name, value) in hormones.as_object().unwrap() {
            let most = if name == "spark" { 40.0 } else { 1.0 };
            prop_assert!((0.0..=most).contains(&value.as_f64().unwrap()), "{name} is {value}");
        }
        let Budgets { leaves, flowers, butterflies } = Budgets::of(&site);
        prop_assert!((6..=3200).contains(&leaves) && flowers <= 80 && butterflies <= 8);
    }
}
