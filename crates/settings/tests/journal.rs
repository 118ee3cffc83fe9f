//! The journal, through crashes and ten years.

use std::fs;

use checkup::{FindingId, Level, Tally};
use chrono::{DateTime, TimeDelta, Utc};
use living_tree_settings::{Entry, Journal, SiteId, Store};
use serde_json::json;
use tempfile::TempDir;
use wordpress::Field;

const START: DateTime<Utc> = DateTime::from_timestamp(1_800_000_000, 0).unwrap();

fn journal(home: &TempDir) -> (Journal, std::path::PathBuf) {
    let store = Store::at(home.path().into(), home.path().into(), |it| panic!("{it}"));
    (store.journal(&SiteId::try_from("a".to_owned()).unwrap()), home.path().join("journal/a.jsonl"))
}

fn tally(day: i64, down_seconds: u32) -> Tally {
    let day = (START + TimeDelta::days(day)).date_naive();
    Tally {
        day,
        up_seconds: 36_000 - down_seconds,
        down_seconds,
        visits: 120,
        waited_ms: 120 * 250,
    }
}

#[test]
fn a_line_that_is_torn_anywhere_loses_only_itself() {
    let home = TempDir::new().unwrap();
    let (journal, path) = journal(&home);
    let [first, torn, next] = [0, 1, 2].map(|day| Entry::Day(tally(day, 0)));
    journal.append(&[first.clone(), torn]).unwrap();
    let whole = fs::read(&path).unwrap();
    for end in whole.len() / 2..whole.len() - 1 {
        fs::write(&path, [&whole[..end], b"\xff\0"].concat()).unwrap();
        journal.append(std::slice::from_ref(&next)).unwrap();
        assert_eq!(journal.entries().unwrap().collect::<Vec<_>>(), [first.clone(), next.clone()]);
    }
}

#[test]
fn uptime_is_of_the_time_watched_in_thirty_days() {
    let home = TempDir::new().unwrap();
    let (journal, _) = journal(&home);
    let now = START + TimeDelta::days(40);
    assert_eq!(journal.reliability(None, now).unwrap(), None);
    journal.append(&[tally(10, 36_000), tally(11, 720)].map(Entry::Day)).unwrap();
    let month = journal.reliability(Some(tally(40, 0)), now).unwrap().unwrap();
    assert_eq!((month.uptime, month.watched_seconds, month.response_ms), (0.99, 72_000, Some(250)));
}

#[test]
fn ten_years_of_a_huge_and_flapping_site_stay_under_two_megabytes() {
    let home = TempDir::new().unwrap();
    let (journal, path) = journal(&home);
    let counts = [
        "siteAgeDays",
        "totalPosts",
        "totalPages",
        "totalCategories",
        "totalTags",
        "totalComments",
        "activeUsers",
        "traffic",
    ];
    let scores = ["seoHealth", "performance"].map(|key| (key.to_owned(), json!(0.35)));
    let figures: serde_json::Map<_, _> =
        counts.map(|key| (key.to_owned(), json!(u32::MAX))).into_iter().chain(scores).collect();
    for day in 0..3653 {
        let (at, finding) = (START + TimeDelta::days(day), FindingId::CertificateInvalid);
        let estimated = vec![Field::SiteAgeDays, Field::Traffic, Field::ActiveUsers];
        journal
            .append(&[
                Entry::Figures { day: at.date_naive(), estimated, figures: figures.clone() },
                Entry::Day(tally(day, 18_000)),
            ])
            .unwrap();
        for _ in 0..3 {
            journal
                .append(&[
                    Entry::Began { finding, level: Level::Critical, at },
                    Entry::Ended { finding, at },
                ])
                .unwrap();
        }
    }
    assert!(path.metadata().unwrap().len() < 2_000_000);
    assert_eq!(
        journal.entries().unwrap().filter(|it| matches!(it, Entry::Figures { .. })).count(),
        3653
    );
}
