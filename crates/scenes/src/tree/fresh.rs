//! How many posts and comments the tree marks as new.

use growth::Snapshot;

use crate::Subject;

/// How long a gain stays marked if the subject does not count it, as one from a snapshot does not.
const STAYS_SECONDS: f32 = 1800.0;

/// Each is of posts and of comments.
pub(super) struct Fresh {
    told: [u32; 2],
    noticed: [u32; 2],
    seconds_left: f32,
}

impl Fresh {
    pub fn of(subject: &Subject) -> Self {
        Self { told: subject.fresh, noticed: [0; 2], seconds_left: 0.0 }
    }

    pub fn follow(&mut self, before: &Snapshot, subject: &Subject) {
        let totals = |site: &Snapshot| [site.total_posts, site.total_comments];
        for kind in (0..2).filter(|&kind| subject.fresh[kind] == 0) {
            let gain = totals(&subject.snapshot)[kind].saturating_sub(totals(before)[kind]);
            if gain > 0 {
                self.noticed[kind] = self.noticed[kind].saturating_add(gain);
                self.seconds_left = STAYS_SECONDS;
            }
        }
        self.told = subject.fresh;
    }

    /// Says whether the counts have changed.
    pub fn step(&mut self, seconds: f32) -> bool {
        self.seconds_left = (self.seconds_left - seconds).max(0.0);
        self.seconds_left == 0.0 && std::mem::take(&mut self.noticed) != [0; 2]
    }

    pub fn counts(&self) -> [u32; 2] {
        [0, 1].map(|kind| self.told[kind].max(self.noticed[kind]))
    }
}
