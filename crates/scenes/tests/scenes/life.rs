//! A site's past, and its milestones.

use super::*;
use chrono::{Days, NaiveDate};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn day(text: &str) -> NaiveDate {
    text.parse().unwrap()
}

fn counts(posts: u32, comments: u32) -> Counts {
    Counts { posts, pages: 0, comments }
}

fn leapling() -> Life {
    Life {
        name: "Leap".into(),
        began: day("2020-02-29"),
        today: day("2022-03-01"),
        counts: vec![
            (day("2020-03-09"), counts(10, 0)),
            (day("2020-03-19"), counts(110, 40)),
            (day("2021-06-01"), counts(90, 40)),
            (day("2021-06-02"), counts(120, 1000)),
        ],
        is_estimated: false,
    }
}

#[test]
fn totals_grow_evenly_between_the_known_days_and_then_hold() {
    let posts = ["2020-02-28", "2020-02-29", "2020-03-09", "2020-03-14", "2030-01-01"]
        .map(|it| leapling().counts_on(day(it)).posts);
    assert_eq!(posts, [0, 1, 10, 60, 120]);
}

#[test]
fn each_milestone_comes_once_on_its_day() {
    let found =
        leapling().milestones().into_iter().map(|(day, it)| format!("{day} {}", it.words()));
    let expected = [
        "2020-03-18 100th post",
        "2021-02-28 1 year old",
        "2021-06-02 1,000th comment",
        "2022-02-28 2 years old",
    ];
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

#[test]
fn a_steady_life_is_a_guess_that_ends_on_the_snapshot() {
    let (site, today) = (Snapshot::demo(), day("2026-09-05"));
    let life = Life::steady("Demo", &site, today);
    assert!(life.is_estimated && (today - life.began).num_days() == 3900);
    assert_eq!(life.counts_on(today), Counts { posts: 640, pages: 26, comments: 1300 });
    assert_eq!(life.counts_on(life.began + Days::new(1950)).posts, 320);
}

#[test]
fn a_milestone_is_stored_by_its_kind() {
    let stored = serde_json::to_string(&Milestone::Birthday(10)).unwrap();
    assert_eq!(stored, r#"{"birthday":10}"#);
    assert_eq!(Milestone::Posts(1_000_002).words(), "1,000,002nd post");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn no_round_number_is_lost_or_repeated_between_two_polls(
        mut totals in proptest::array::uniform3(prop_oneof![0..1200_u32, Just(100), any::<u32>()]),
    ) {
        totals.sort_unstable();
        let [a, b, c] = totals.map(|posts| counts(posts, 0));
        let in_two = [Milestone::between(a, b), Milestone::between(b, c)].concat();
        prop_assert_eq!(in_two, Milestone::between(a, c));
        prop_assert!(Milestone::between(c, a).is_empty());
    }
}
