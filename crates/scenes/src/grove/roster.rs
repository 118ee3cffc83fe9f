//! Which sites have a tree today.

use growth::{Form, Identity, Snapshot, hash32};

use super::portrait::Likeness;
use super::{GroveSite, Standing};

/// More trees than this would be too small to be anyone's own.
pub(super) const MAX_TREES: usize = 200;

/// In a longer list, this many trees give way to others each day.
const NEWCOMERS: usize = 100;

/// The kind and the age in days of each tree that fills a grove of fewer than two sites.
const SAMPLES: [(Form, u32); 7] = [
    (Form::Oak, 3650),
    (Form::Birch, 2400),
    (Form::Willow, 3000),
    (Form::Pine, 3300),
    (Form::Oak, 1100),
    (Form::Birch, 900),
    (Form::Oak, 2200),
];

/// All that the grove shows of a site.
#[derive(Clone, PartialEq)]
pub(super) struct Entry {
    pub id: String,
    pub name: String,
    pub group: Option<String>,
    pub likeness: Likeness,
    pub state: Standing,
    pub trouble: Option<String>,
    pub has_news: bool,
    pub is_sample: bool,
}

impl Entry {
    fn of(site: &GroveSite) -> Self {
        let GroveSite { id, name, group, snapshot, form, state, trouble, has_news } = site.clone();
        let likeness = Likeness::of(snapshot, form);
        Self { id, name, group, likeness, state, trouble, has_news, is_sample: false }
    }

    fn sample(index: usize) -> Self {
        let ((form, age), id) = (SAMPLES[index], format!("sample-{}", index + 1));
        let snapshot = Snapshot {
            identity: Identity { site_name: id.clone(), ..Identity::default() },
            site_age_days: age,
            total_posts: age / 6,
            total_comments: age / 8,
            ..Snapshot::demo()
        };
        Self {
            id,
            name: "Sample tree".into(),
            group: None,
            likeness: Likeness::of(snapshot, form),
            state: Standing::Well,
            trouble: None,
            has_news: false,
            is_sample: true,
        }
    }
}

/// In the order of the list. `day` counts up by one each day.
pub(super) fn roster(sites: &[GroveSite], day: usize) -> Vec<Entry> {
    if sites.len() < 2 {
        let samples = (0..SAMPLES.len() - sites.len()).map(Entry::sample);
        return sites.iter().map(Entry::of).chain(samples).collect();
    }
    let mut queue: Vec<usize> = (0..sites.len()).collect();
    if sites.len() > MAX_TREES {
        // By lot, so that each day has some of every group.
        queue.sort_by_cached_key(|&index| hash32(&sites[index].id));
        queue.rotate_left(day * NEWCOMERS % sites.len());
        queue.sort_by_key(|&index| sites[index].state.urgency());
        queue.truncate(MAX_TREES);
        queue.sort_unstable();
    }
    queue.into_iter().map(|index| Entry::of(&sites[index])).collect()
}
